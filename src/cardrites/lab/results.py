"""What a run found."""

from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from math import fsum
from numbers import Real
from types import NoneType
from typing import Generic, TypeVar, final

import attrs

from cardrites.core.errors import InvalidArgument
from cardrites.core.estimates import Estimate, mean_of, mean_of_groups, share_of
from cardrites.core.game.outcome import Outcome
from cardrites.core.game.protocols import A, Game, S, V
from cardrites.core.records.playing import BotError
from cardrites.core.records.record import Record
from cardrites.core.validation import as_int, exactly_one_of
from cardrites.lab.fingerprints import Fingerprint
from cardrites.lab.groups import Entry, Groups, grouped
from cardrites.lab.tables import NUMBER, SHARE, Line, Report, lines_of
from cardrites.lab.trials import NO_DIGEST, Batch, Played, Trial, unfinished

_T = TypeVar("_T")


@final
@attrs.frozen(repr=False)
class Results(Report, Generic[S, A, V]):
    """What `simulate` found. Print it to see a table of the wins, endings, length and measures.

    Each figure is an `Estimate`: a mean with its 95% interval. With rotation, the games of one deal
    are averaged and count as one sample, since they are not independent. Two results are equal if
    they have the same settings and their games went the same way.

    Examples:
        >>> from cardrites import bots, dream, lab
        >>> players = {"Ann": bots.random, "Bo": bots.random}
        >>> results = lab.simulate(dream.Game(players=2), players, games=50, seed=1)
        >>> results.wins["Ann"]
        0.500 (0.365 to 0.635)
        >>> results.record(3)
        <Record of dream: 32 actions, called>
    """

    _trial: Trial[S, A, V]
    _start: int
    _played: tuple[Played, ...]
    _measured: tuple[Mapping[str, object], ...] = attrs.field(hash=False)
    _digests: Sequence[int] = attrs.field(default=(), eq=False)
    _fingerprint: Fingerprint | None = attrs.field(default=None, eq=False)

    @property
    def game(self) -> Game[S, A, V]:
        """The game that was played, with its number of seats and its house rules."""
        return self._trial.game

    @property
    def seed(self) -> str:
        """The run's seed. Deal number `d` was dealt from the seed `f"{seed}/{d}"`."""
        return self._trial.seed

    @property
    def numbers(self) -> range:
        """The numbers of the games, which `record` takes. They begin at the run's `start`."""
        return range(self._start, self._start + len(self._played))

    @property
    def wins(self) -> dict[str, Estimate]:
        """Each bot's share of the wins, by the bot's name. In a tie, the winners split the win."""
        return {name: self._share_of(self._wins(bot)) for bot, name in enumerate(self._trial.names)}

    @property
    def seat_wins(self) -> tuple[Estimate, ...]:
        """Each seat's share of the wins, whichever bot sat there."""
        return tuple(self._share_of(self._seat_wins(seat)) for seat in range(self.game.players))

    @property
    def payoffs(self) -> dict[str, Estimate]:
        """Each bot's mean payoff. Unless the game is played for points, this equals `wins`."""
        if not self._for_points():
            return self.wins
        return {name: mean_of(self._payoffs(bot)) for bot, name in enumerate(self._trial.names)}

    @property
    def endings(self) -> dict[str, Estimate]:
        """The share of the games that had each ending. An ending that never came is left out."""
        names = sorted({played.outcome.ending for played in self._played})
        return {name: self._share_of(self._ending(name)) for name in names}

    @property
    def length(self) -> Estimate:
        """The mean number of actions in a game."""
        return mean_of(self._lengths())

    @property
    def measures(self) -> dict[str, Estimate]:
        """The mean of each number or bool that the `measure` function returned, by name.

        If the function returns one value and not a dict, the name is `"measure"`. A game that
        gave `None` is left out of the mean, which is NaN if every game did.
        """
        return {line.name: line.estimate for line in self._measure_lines()}

    def split(self, by: str = "measure", of: str = "wins") -> Groups:
        """Split the games by a measure, and set each group against the rest.

        Args:
            by: The name of a measure. Games with the same value form a group. If the value is a
                collection, such as a hand of cards, the game is in a group for each of its items.
            of: What to estimate: `"wins"` or `"payoffs"`, which are those of the first bot,
                `"length"`, or the name of a measure or an ending.

        Raises:
            InvalidArgument: If `by` or `of` names nothing that was found. Also if the first bot
                changes seats, and the measure is not told the `seating`.
        """
        exactly_one_of(by, list(dict.fromkeys(chain.from_iterable(self._measured))), "a measure")
        trial, is_a_bots = self._trial, of in ("wins", "payoffs")
        changes_seats = len(trial.bots) > 1 and (trial.rotate or trial.mix)
        if is_a_bots and changes_seats and not trial.tells_seating:
            raise InvalidArgument(
                f"these are the {of} of {trial.names[0]}, who changes seats, so a measure of one "
                "seat would mislead: define it as measure(record, *, seating)"
            )
        entries = [
            Entry(at // trial.games_per_deal, value, _groups_in(self._measured[at].get(by)))
            for at, value in enumerate(self._by_game(of))
            if value is not None
        ]
        whose = f"{of} of {trial.names[0]}" if is_a_bots else of
        caption = f"{self._title()}: {whose} by {by}, and the change from all other games"
        return grouped(entries, caption, of, SHARE if self._is_share(of) else NUMBER)

    def record(self, number: int) -> Record[S, A, V]:
        """Return the record of one game. The results keep no records, so it is played again.

        Args:
            number: One of `numbers`.

        Raises:
            InvalidArgument: If no game has that number.
            BotError: If the game goes differently this time. That happens when a bot remembers
                earlier games, or uses randomness other than its `rng`.
        """
        number = as_int(number, "the game's number", self.numbers[0], self.numbers[-1])
        record, kept = self._trial.play(number), self._played[number - self._start]
        outcome = record.state.outcome or unfinished(self.game.players)
        if (outcome, len(record.actions)) != (kept.outcome, kept.length):
            reason = "a bot must keep no memory, and use only the rng that it is given"
            raise BotError(f"game {number} went differently this time: {reason}", record)
        return record

    def rows(self) -> Iterator[dict[str, object]]:
        """Yield a dict for each game, with the keys `game`, `seed`, `ending` and `length`.

        `game` is the game's number. For each seat there are also the bot's name, its share of the
        win and its payoff, as `seat_0_bot`, `seat_0_win` and `seat_0_payoff`. The measures come
        last.
        """
        trial = self._trial
        for at, (number, played) in enumerate(zip(self.numbers, self._played, strict=True)):
            outcome = played.outcome
            row: dict[str, object] = {"game": number, "seed": trial.seed_of(number)}
            row |= {"ending": outcome.ending, "length": played.length}
            seated = {trial.seat_of(bot, number): name for bot, name in enumerate(trial.names)}
            for seat, payoff in enumerate(outcome.payoffs):
                row[f"seat_{seat}_bot"] = seated[seat]
                row[f"seat_{seat}_win"] = _share(outcome, seat)
                row[f"seat_{seat}_payoff"] = payoff
            if self._measured:
                row.update(self._measured[at])
            yield row

    def _by_game(self, of: str) -> list[float | None]:
        """Give a figure for each game, or `None` where a measure gave none."""
        measures = self.measures
        names = [*self.endings, *measures, "wins", "payoffs", "length"]
        exactly_one_of(of, list(dict.fromkeys(names)), "something that was measured")
        if of in ("wins", "payoffs"):
            return [_share(o, s) if of == "wins" else o.payoffs[s] for o, s in self._seated(0)]
        if of == "length":
            return [game.length for game in self._played]
        if of in measures:
            values = (measured.get(of) for measured in self._measured)
            return [float(value) if isinstance(value, Real) else None for value in values]
        return [game.outcome.ending == of for game in self._played]

    def _is_share(self, of: str) -> bool:
        if of == "payoffs":
            return not self._for_points()
        is_number = any(line.name == of and line.spec == NUMBER for line in self._measure_lines())
        return of != "length" and not is_number

    def _as_batch(self) -> Batch:
        digests = self._digests or [NO_DIGEST] * len(self._played)
        return Batch(self._played, self._measured, digests)

    def _deals(self, values: Iterable[_T]) -> Iterator[tuple[_T, ...]]:
        """Group a value for each game into a tuple for each deal."""
        # Every argument of `zip` is the same iterator, so each tuple takes the next few values.
        return zip(*[iter(values)] * self._trial.games_per_deal, strict=True)

    def _deal_means(self, values: Iterable[float]) -> Iterator[float]:
        return (fsum(deal) / len(deal) for deal in self._deals(values))

    def _share_of(self, values: Iterable[float]) -> Estimate:
        return share_of(values, of_single_games=self._trial.games_per_deal == 1)

    def _first_bots_wins(self) -> Estimate:
        return self._share_of(self._wins(0))

    def _seated(self, bot: int) -> Iterator[tuple[Outcome, int]]:
        """Yield each game's outcome, with the seat that a bot had in it."""
        for number, game in zip(self.numbers, self._played, strict=True):
            yield game.outcome, self._trial.seat_of(bot, number)

    def _wins(self, bot: int) -> Iterator[float]:
        return self._deal_means(_share(outcome, seat) for outcome, seat in self._seated(bot))

    def _seat_wins(self, seat: int) -> Iterator[float]:
        return self._deal_means(_share(game.outcome, seat) for game in self._played)

    def _payoffs(self, bot: int) -> Iterator[float]:
        return self._deal_means(outcome.payoffs[seat] for outcome, seat in self._seated(bot))

    def _lengths(self) -> Iterator[float]:
        return self._deal_means(game.length for game in self._played)

    def _ending(self, name: str) -> Iterator[float]:
        return self._deal_means(game.outcome.ending == name for game in self._played)

    def _measure(self, name: str) -> Iterator[list[float]]:
        """Yield the numbers that each deal's games gave."""
        for deal in self._deals(measured.get(name) for measured in self._measured):
            yield [float(value) for value in deal if isinstance(value, Real)]

    def _measure_lines(self) -> Iterator[Line]:
        for name in dict.fromkeys(chain.from_iterable(self._measured)):
            kinds = {type(measured.get(name)) for measured in self._measured} - {NoneType}
            if all(issubclass(kind, Real) for kind in kinds):
                deals, of_bools = [deal for deal in self._measure(name) if deal], kinds == {bool}
                mean = mean_of_groups(deals, of_bools=of_bools)
                yield Line("measures", name, mean, SHARE if of_bools else NUMBER)

    def _for_points(self) -> bool:
        """Say whether the payoffs tell more than the wins do."""
        outcomes = {played.outcome for played in self._played}
        return any(
            payoff != _share(outcome, seat)
            for outcome in outcomes
            for seat, payoff in enumerate(outcome.payoffs)
        )

    def _size(self) -> str:
        return "1 game" if len(self._played) == 1 else f"{len(self._played):,} games"

    def _title(self) -> str:
        title = f"{self.game!r}: {self._size()}, seed {self.seed}"
        if self._trial.rotate and self._trial.mix:
            return f"{title}, seats rotated and mixed"
        if self._trial.rotate:
            return f"{title}, seats rotated"
        if self._trial.mix:
            return f"{title}, seats mixed"
        return title

    def _lines(self) -> Sequence[Line]:
        lines = lines_of("wins", self.wins)
        if self._trial.games_per_deal > 1 or self._trial.mix:
            by_seat = {f"seat {seat}": wins for seat, wins in enumerate(self.seat_wins)}
            lines += lines_of("seat_wins", by_seat)
        if self._for_points():
            lines += lines_of("payoffs", self.payoffs, NUMBER)
        lines += lines_of("endings", self.endings)
        return [*lines, Line("length", "actions", self.length, NUMBER), *self._measure_lines()]


def _groups_in(value: object) -> Collection[Hashable]:
    items = value if isinstance(value, Collection) and not isinstance(value, str) else [value]
    try:
        return dict.fromkeys(item for item in items if item is not None)
    except TypeError as error:
        raise InvalidArgument(f"a group is named by a value that can be hashed: {error}") from None


def _share(outcome: Outcome, seat: int) -> float:
    return 1 / len(outcome.winners) if seat in outcome.winners else 0.0
