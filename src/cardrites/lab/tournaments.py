"""Round-robin tournaments, on the same deals."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import combinations
from math import fsum
from typing import Generic, TypeAlias, Unpack, final

import attrs

from cardrites.core.errors import InvalidArgument
from cardrites.core.estimates import Estimate, difference_of, mean_of, share_of
from cardrites.core.game.protocols import A, Game, S, V, check_game_object
from cardrites.core.records.playing import Bots
from cardrites.core.validation import exactly_one_of
from cardrites.core.wording import counted
from cardrites.lab.options import Options
from cardrites.lab.ratings import ratings_of
from cardrites.lab.results import Results
from cardrites.lab.running import run_all
from cardrites.lab.tables import NUMBER, Line, Report, lines_of
from cardrites.lab.trials import named_bots

_Values: TypeAlias = Callable[[Results[S, A, V], int], Iterator[float]]


@final
@attrs.frozen(repr=False)
class Tournament(Report, Generic[S, A, V]):
    """What `tournament` found. Print it to see the bots' wins, overall and in each match.

    Attributes:
        matches: The `Results` of each match. The key is a tuple of the names of its bots.
    """

    matches: Mapping[tuple[str, ...], Results[S, A, V]] = attrs.field(hash=False)

    @property
    def wins(self) -> dict[str, Estimate]:
        """Each bot's share of the wins over all its matches, best first."""
        alone = all(len(names) == 1 for names in self.matches)
        return self._ranked(Results._wins, partial(share_of, of_single_games=alone))

    @property
    def payoffs(self) -> dict[str, Estimate]:
        """Each bot's mean payoff over all its matches, best first."""
        if not self._for_points():
            return self.wins
        return self._ranked(Results._payoffs, mean_of)

    @property
    def ratings(self) -> dict[str, Estimate]:
        """Each bot's strength as one number, its Bradley-Terry rating, best first.

        The ratings sum to 0. The gap between two ratings is the log odds that the higher bot beats
        the lower, so a gap of 1 means that it wins about 73% of their games.

        Raises:
            InvalidArgument: If the game does not have exactly two seats.
        """
        if any(len(names) != 2 for names in self.matches):
            raise InvalidArgument("ratings need a game of two seats: use wins")
        shares = {}
        for (one, other), match in self.matches.items():
            # A deal that nobody won counts as a half for each.
            deals = zip(match._wins(0), match._wins(1), strict=True)
            shares[one, other] = [(1 + ours - theirs) / 2 for ours, theirs in deals]
        return _best_first(ratings_of(shares))

    def difference(self, bot: str, other: str, of: str = "wins") -> Estimate:
        """Estimate one bot's result minus another's, deal by deal, over all their matches.

        Args:
            bot: The name of a bot.
            other: The name of the bot to subtract.
            of: What to compare: `"wins"` or `"payoffs"`.

        Raises:
            InvalidArgument: If no bot has such a name, or `of` is anything else.
        """
        exactly_one_of(of, ("wins", "payoffs"), "something to compare")
        deals = self._by_deal(Results._wins if of == "wins" else Results._payoffs)
        ours = deals[exactly_one_of(bot, deals, "a bot")]
        theirs = deals[exactly_one_of(other, deals, "a bot")]
        of_shares = of == "wins" or not self._for_points()
        return difference_of(list(zip(ours, theirs, strict=True)), of_shares=of_shares)

    def _for_points(self) -> bool:
        return any(match._for_points() for match in self.matches.values())

    def _ranked(
        self, values: _Values[S, A, V], estimate: Callable[[Iterable[float]], Estimate]
    ) -> dict[str, Estimate]:
        return _best_first({name: estimate(deals) for name, deals in self._by_deal(values).items()})

    def _by_deal(self, values: _Values[S, A, V]) -> dict[str, list[float]]:
        """Give each bot's mean over its matches, for each deal."""
        by_bot: dict[str, list[Iterator[float]]] = {}
        for names, match in self.matches.items():
            for bot, name in enumerate(names):
                by_bot.setdefault(name, []).append(values(match, bot))
        return {
            name: [fsum(deal) / len(deal) for deal in zip(*matches, strict=True)]
            for name, matches in by_bot.items()
        }

    def rows(self) -> Iterator[dict[str, object]]:
        """Yield the `Results.rows` of every match, each with a `match` such as `"Ann v Bo"`."""
        for names, results in self.matches.items():
            yield from ({"match": " v ".join(names)} | row for row in results.rows())

    def _title(self) -> str:
        first = next(iter(self.matches.values()))
        return f"{first.game!r}: {first._size()} a match, seed {first.seed}"

    def _lines(self) -> Sequence[Line]:
        lines = lines_of("wins", self.wins)
        if self._for_points():
            lines += lines_of("payoffs", self.payoffs, NUMBER)
        for names, match in self.matches.items():
            if len(names) > 1:
                lines += lines_of(" v ".join(names), match.wins)
        return lines


def _best_first(found: Mapping[str, Estimate]) -> dict[str, Estimate]:
    return dict(sorted(found.items(), key=lambda pair: -pair[1].mean))


def tournament(
    game: Game[S, A, V],
    bots: Bots[V, A],
    **options: Unpack[Options[S, A, V, Tournament[S, A, V]]],
) -> Tournament[S, A, V]:
    """Rank some bots by playing a match for every group of them that fills the seats.

    All the matches use the same deals, with `rotate` and `mix` turned on. In a game for one seat,
    each bot plays alone.

    Args:
        game: The game to play, such as `dream.Game(players=2)`.
        bots: A list of bots, or a dict that also gives each bot a name.
        **options: Those of `simulate`. `games` is for each match, and must be a multiple of the
            number of seats.

    Raises:
        InvalidArgument: If there are fewer bots than seats. The errors of `simulate` apply too.

    Examples:
        >>> from cardrites import bots, dream, lab
        >>> def first(view, actions, rng):
        ...     return actions[0]
        >>> cup = lab.tournament(dream.Game(players=2), [first, bots.random], games=40, seed=1)
        >>> cup.wins
        {'random': 0.762 (0.575 to 0.862), 'first': 0.237 (0.138 to 0.425)}
    """
    check_game_object(game)
    entrants = named_bots(bots, 1)
    if len(entrants) < game.players:
        given = counted(len(entrants), "bot")
        raise InvalidArgument(
            f"the game has {counted(game.players, 'seat')}, but was given {given}"
        )
    matches = list(combinations(entrants, game.players))
    if chosen := options.keys() & {"rotate", "mix"}:
        raise TypeError(f"a tournament always rotates and mixes, so it takes no {min(chosen)}")
    options["rotate"] = options["mix"] = True
    tables = [(game, {name: entrants[name] for name in names}) for names in matches]
    return run_all(tables, lambda runs: Tournament(dict(zip(matches, runs, strict=True))), options)
