"""What decides each game of a run: nothing but the run's settings and the game's number."""

import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from inspect import signature
from numbers import Integral, Real
from typing import Generic, Protocol, TypeAlias, TypeGuard, cast

import attrs

from cardrites.core.errors import InvalidArgument
from cardrites.core.game.outcome import Outcome
from cardrites.core.game.protocols import A, Bot, Game, S, V, check_game_object, version_of
from cardrites.core.records.playing import (
    BotError,
    BotGame,
    Bots,
    as_max_actions,
    bot_name,
    listed_bots,
    seat_bots,
)
from cardrites.core.records.record import Record, begun
from cardrites.core.records.starts import Start
from cardrites.core.rng import Rng
from cardrites.core.validation import as_bool, as_instance, is_bool
from cardrites.core.wording import quoted


class _SeatedMeasure(Protocol[S, A, V]):
    def __call__(self, record: Record[S, A, V], /, *, seating: tuple[str, ...]) -> object: ...


Measure: TypeAlias = Callable[[Record[S, A, V]], object] | _SeatedMeasure[S, A, V]
Dealer: TypeAlias = Game[S, A, V] | Callable[[str], Record[S, A, V]]
"""A game, or a function that makes the record to start from for each deal's seed."""

_COLUMNS = ("game", "seed", "ending", "length", "variant", "match", "wins", "payoffs")


class OutOfDate(InvalidArgument):
    """A worker's copy of a user's module is not as this process has it."""


@attrs.frozen
class Played:
    """What is kept of a game. Equal ones are shared, so a run costs a few bytes a game."""

    outcome: Outcome
    length: int


NO_DIGEST = 0
"""Stands for the actions of a game that an earlier release kept."""


@attrs.frozen
class Batch:
    """Some games: how each ended, its measures if the run has any, and a digest of its actions."""

    played: Sequence[Played]
    measured: Sequence[Mapping[str, object]]
    digests: Sequence[int]


@attrs.frozen
class Trial(Generic[S, A, V]):
    """A run's settings. Bots compare by name, as a function need not equal its own copy."""

    game: Game[S, A, V]
    names: tuple[str, ...]
    seed: str
    rotate: bool
    bots: tuple[Bot[V, A], ...] = attrs.field(eq=False)
    measure: Measure[S, A, V] | None = attrs.field(eq=False)
    mix: bool = False
    tells_seating: bool = False
    max_actions: int | None = None
    opening: Callable[[str], Record[S, A, V]] | None = attrs.field(default=None, eq=False)

    @property
    def makings(self) -> tuple[object, ...]:
        """All that is the user's own, and may be changed under the same name."""
        return self.game, self.bots, self.measure, self.opening

    @property
    def is_mirror_match(self) -> bool:
        """Whether there are several seats, and all have the same bot."""
        return len(self.bots) > 1 and all(bot is self.bots[0] for bot in self.bots)

    def dealt(self, seed: str) -> Record[S, A, V]:
        """Return the record that a deal starts from."""
        if self.opening is None:
            # `Record` would check the game again for every deal.
            return begun(self.game, Start(self.game.new(seed), seed=seed))
        record = self.opening(seed)
        if record.game != self.game:
            raise InvalidArgument(f"every deal must be of {self.game!r}, not of {record.game!r}")
        return record

    @property
    def games_per_deal(self) -> int:
        """With rotation, each deal is played once from each seating."""
        return len(self.bots) if self.rotate else 1

    def seed_of(self, number: int) -> str:
        """Return the seed of a game."""
        return f"{self.seed}/{number // self.games_per_deal}"

    def seat_of(self, bot: int, number: int) -> int:
        """Say where a bot sits in a game."""
        deal, turn = divmod(number, self.games_per_deal)
        place = _mixed_places(self.seed, deal, len(self.bots))[bot] if self.mix else bot
        return (place + turn) % len(self.bots)

    def differs_from(self, other: "Trial[S, A, V]") -> str | None:
        """Name a part in which another run is set up differently, if there is one."""
        mine, theirs = self.parts(), other.parts()
        return next((name for name in mine if mine[name] != theirs[name]), None)

    def parts(self) -> dict[str, object]:
        """Name what can be compared without playing. Only a replay tells two bots apart."""
        return {
            "the game": self.game,
            "the game's version": version_of(self.game),
            "the seed": self.seed,
            "the seating": (self.names, self.rotate, self.mix),
            "the measure": self.measure is not None,
            "max_actions": self.max_actions,
        }

    def seating(self, number: int) -> list[int]:
        """List the bot in each seat of a game."""
        bots = range(len(self.bots))
        if not (self.rotate or self.mix):
            return list(bots)
        return sorted(bots, key=lambda bot: self.seat_of(bot, number))

    def play(self, number: int) -> Record[S, A, V]:
        """Play a game."""
        bot_game, _ = self._finished(number)
        return bot_game.record()

    def _finished(self, number: int) -> tuple[BotGame[S, A, V], Outcome]:
        seed = self.seed_of(number)
        bot_game = BotGame(self.dealt(seed))
        bots = [self.bots[bot] for bot in self.seating(number)]
        try:
            outcome = bot_game.finish(bots, seed, self.max_actions)
        except BotError as error:
            raise BotError(f"game {number}: {error}", error.record) from error.__cause__
        return bot_game, outcome or unfinished(self.game.players)

    def play_batch(self, numbers: Iterable[int]) -> Batch:
        """Play some games, and keep what the results need."""
        played, measured, digests = [], [], []
        for number in numbers:
            bot_game, outcome = self._finished(number)
            played.append(Played(outcome, bot_game.length))
            digests.append(_digest(bot_game.actions))
            if self.measure is not None:
                measured.append(self._measured(bot_game.record(), number))
        return Batch(played, measured, digests)

    def _measured(self, record: Record[S, A, V], number: int) -> Mapping[str, object]:
        assert self.measure is not None
        measure: Callable[..., object] = self.measure
        try:
            if self.tells_seating:
                names = tuple(self.names[bot] for bot in self.seating(number))
                found = measure(record, seating=names)
            else:
                found = measure(record)
        except Exception as error:
            error.add_note(f"while measuring game {number}, whose seed is {self.seed_of(number)!r}")
            raise
        values = dict(found) if isinstance(found, Mapping) else {"measure": found}
        for name in values:
            check_column_name(as_instance(name, str, "the name of a measure"), "measure")
        return {name: bool(value) if is_bool(value) else value for name, value in values.items()}


def unfinished(players: int) -> Outcome:
    """Stand in for the outcome of a game that was stopped."""
    return Outcome("unfinished", (), [0] * players)


def _digest(actions: Sequence[object]) -> int:
    notation = "\n".join(map(str, actions))
    return zlib.crc32(notation.encode(errors="backslashreplace"))


def plain_number(value: object) -> object:
    """Turn one of NumPy's numbers into Python's, and leave anything else as it is."""
    if is_bool(value):
        return bool(value)
    if not isinstance(value, Real):
        return value
    return int(value) if isinstance(value, Integral) else float(value)


def game_of(dealer: Dealer[S, A, V]) -> Game[S, A, V]:
    """Return a game, or the game of the records that a function makes."""
    if _is_opening(dealer):
        return as_instance(dealer("0"), Record, "what the function of a seed returns").game
    check_game_object(dealer)
    return cast("Game[S, A, V]", dealer)


def _is_opening(dealer: Dealer[S, A, V]) -> TypeGuard[Callable[[str], Record[S, A, V]]]:
    return callable(dealer) and not hasattr(dealer, "new")


def trial_of(
    dealer: Dealer[S, A, V],
    bots: Bots[V, A],
    seed: str,
    rotate: bool,
    mix: bool,
    measure: Measure[S, A, V] | None,
    max_actions: int | None,
) -> Trial[S, A, V]:
    """Check a run's settings."""
    game = game_of(dealer)
    opening = dealer if _is_opening(dealer) else None
    players = named_bots(bots, game.players)
    seated = seat_bots(list(players.values()), game.players)
    if measure is not None and not callable(measure):
        raise InvalidArgument(f"measure must be a function of a record, not {quoted(measure)}")
    rotate = as_bool(rotate, "rotate")
    # One seat has nothing to mix, and rotation alone gives two seats every order that there is.
    fewest_to_mix = 3 if rotate else 2
    mix = as_bool(mix, "mix") and game.players >= fewest_to_mix
    tells_seating = measure is not None and _requires_seating(measure)
    most = as_max_actions(max_actions)
    return Trial(
        game, tuple(players), seed, rotate, seated, measure, mix, tells_seating, most, opening
    )


def _requires_seating(measure: Callable[..., object]) -> bool:
    with suppress(ValueError, KeyError):
        seating = signature(measure).parameters["seating"]
        return seating.default is seating.empty and seating.kind is seating.KEYWORD_ONLY
    return False


@lru_cache(maxsize=64)
def _mixed_places(seed: str, deal: int, seats: int) -> tuple[int, ...]:
    places, _ = Rng(seed).split("cardrites.lab.seating").split(deal).shuffle(range(seats))
    return places


def check_column_name(name: str, kind: str) -> None:
    """Refuse a name for a measure or a setting that the results already use."""
    if name in _COLUMNS or name.startswith("seat_"):
        raise InvalidArgument(f"the results have a column {name!r}: rename the {kind}")


def named_bots(bots: Bots[V, A], players: int) -> dict[str, Bot[V, A]]:
    """Give each bot a name of its own. One bot alone takes every seat."""
    if isinstance(bots, Mapping):
        return {as_instance(name, str, "a bot's name"): bot for name, bot in bots.items()}
    listed = listed_bots(bots, players)
    return dict(zip(distinct_names([bot_name(bot) for bot in listed]), listed, strict=True))


def distinct_names(names: Sequence[str]) -> list[str]:
    """Tell namesakes apart by their places in the list."""
    return [f"{name} {at}" if names.count(name) > 1 else name for at, name in enumerate(names)]
