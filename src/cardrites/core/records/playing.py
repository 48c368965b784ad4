"""Letting bots play a game to its end."""

import random
from collections.abc import Callable, Mapping, Sequence
from typing import Generic, Protocol, TypeAlias

from cardrites.core.errors import CardritesError, InvalidArgument
from cardrites.core.game.outcome import Outcome
from cardrites.core.game.protocols import A, Bot, Game, GameState, S, V
from cardrites.core.records.record import Record
from cardrites.core.rng import Rng, Seed
from cardrites.core.validation import BOTS_RNG, as_int, as_tuple, is_bool
from cardrites.core.wording import counted, quoted

Bots: TypeAlias = Bot[V, A] | Sequence[Bot[V, A]] | Mapping[str, Bot[V, A]]

MOST_ACTIONS = 100_000


class _Shortcut(Protocol):
    def __call__(self, rng: random.Random, actions: Sequence[A], /) -> A: ...


SHORTCUTS: dict[int, _Shortcut] = {}
"""For each bot of ours that needs no view, a way to get its choice without making one.

The key is the bot's `id`, since a user's bot may not be hashable.
"""


class BotError(CardritesError):
    """A bot raised an error or chose an illegal action, or the bots did not finish a game.

    Attributes:
        record: The game up to the moment when the bot was asked, so that you can ask it again.
    """

    def __init__(self, message: str, record: Record[S, A, V]) -> None:
        super().__init__(message, record)
        self.record: Record[GameState, object, object] = self.args[1]

    def __str__(self) -> str:
        return str(self.args[0])


def play_out(
    game: Game[S, A, V] | Record[S, A, V],
    bots: Bots[V, A],
    *,
    seed: Seed | None = None,
    max_actions: int | None = None,
) -> Record[S, A, V]:
    """Let bots play a game to its end, and return its record.

    Args:
        game: A game to deal, such as `dream.Game(players=2)`, or a record to go on from.
        bots: One bot for all the seats, or a list or a dict with a bot for each seat in order.
        seed: Text or an int, which decides the deal and the bots' random choices. A record is
            already dealt, so there it decides only the choices, and defaults to the record's seed.
        max_actions: Stop after so many actions, and return the game even if it is not over.

    Raises:
        BotError: If a bot raises an error or chooses an illegal action. Also if the game is not
            over after 100,000 actions, and you gave no `max_actions`.
        InvalidArgument: If the number of bots is not the number of seats.

    Examples:
        >>> from cardrites import bots, dream, play_out
        >>> record = play_out(dream.Game(players=2), bots.random, seed=7)
        >>> record.state.outcome.winners
        (1,)
    """
    record = game if isinstance(game, Record) else Record(game, seed)
    playing, seated = BotGame(record), seat_bots(bots, record.game.players)
    playing.finish(seated, record.seed if seed is None else seed, as_max_actions(max_actions))
    return playing.record()


def as_max_actions(max_actions: int | None) -> int | None:
    """Check a limit of actions."""
    return None if max_actions is None else as_int(max_actions, "max_actions", 1)


def endless(record: Record[S, A, V]) -> BotError:
    """Make the error for a game that bots would play for ever."""
    reason = f"the game is not over after {MOST_ACTIONS:,} actions, and may never end"
    return BotError(f"{reason}: give max_actions to count such games as unfinished", record)


def ask_bot(record: Record[S, A, V], seat: int, bot: Bot[V, A], rng: random.Random) -> A:
    """Return the legal action that a bot chooses, having shown it only its seat's view."""
    return BotGame(record).ask(record.state, seat, for_game(bot, record.game), rng)


class BotGame(Generic[S, A, V]):
    """A game that bots play on from a record. To save time, it makes a new record only if asked."""

    def __init__(self, start: Record[S, A, V]) -> None:
        self._start, self._game = start, start.game
        self.actions: list[A] = []
        self._states: list[S] = []

    def finish(
        self, bots: Sequence[Bot[V, A]], seed: Seed | None, most: int | None
    ) -> Outcome | None:
        """Play to the end, or for the `most` actions, with a bot for each seat."""
        streams = Rng(seed).split("cardrites.play_out")
        seated = [
            (for_game(bot, self._game), SHORTCUTS.get(id(bot)), bot_rng(streams.split(str(seat))))
            for seat, bot in enumerate(bots)
        ]
        state, legal_actions, apply = self._start.state, self._game.legal_actions, self._game.apply
        for _ in range(most or MOST_ACTIONS):
            if (seat := state.to_act) is None:
                break
            bot, shortcut, rng = seated[seat]
            if shortcut and (actions := legal_actions(state)):
                action = shortcut(rng, actions)
            else:
                action = self.ask(state, seat, bot, rng)
            state = apply(state, action)
            self.actions.append(action)
            self._states.append(state)
        if most is None and state.outcome is None:
            raise endless(self.record())
        return state.outcome

    @property
    def length(self) -> int:
        """How many actions the game has had, with those of the record that it went on from."""
        return self._start._last.actions + len(self.actions)

    def record(self) -> Record[S, A, V]:
        """Return the game so far."""
        link = self._start._last
        for action, state in zip(self.actions, self._states, strict=True):
            link = link.then(action, state)
        return self._start._at(link)

    def ask(self, state: S, seat: int, bot: Bot[V, A], rng: random.Random) -> A:
        """Return a bot's choice in the latest state."""
        actions, view = self._game.legal_actions(state), self._game.view(state, seat)
        try:
            choice = bot(view, actions, rng)
        except Exception as error:
            fault = f"raised {type(error).__name__}: {error}"
            if _took_for_an_rng(error, rng):
                fault += f": {BOTS_RNG}"
            raise self._blame(seat, bot, fault) from error
        for action in actions:
            if action is choice:
                return action
        for action in actions:
            same = str(action) == choice if isinstance(choice, str) else action == choice
            # An array compares item by item, and so gives no bool.
            if is_bool(same) and same:
                return action
        raise self._blame(seat, bot, f"chose {quoted(choice)}, which is not a legal action")

    def _blame(self, seat: int, bot: object, fault: str) -> BotError:
        record = self.record()
        when = f"after {counted(len(record.actions), 'action')}"
        return BotError(f"the bot {bot_name(bot)} in seat {seat}, {when}, {fault}", record)


def _took_for_an_rng(error: Exception, rng: random.Random) -> bool:
    """Say whether a bot failed by calling a method of `Rng` on its `random.Random`."""
    return isinstance(error, AttributeError) and error.obj is rng and hasattr(Rng, error.name or "")


def seat_bots(bots: Bots[V, A], players: int) -> tuple[Bot[V, A], ...]:
    """Return one bot for each seat."""
    seated = listed_bots(bots, players)
    if len(seated) != players:
        given = counted(len(seated), "bot")
        raise InvalidArgument(f"the game has {counted(players, 'seat')}, but was given {given}")
    for bot in seated:
        if not callable(bot):
            raise InvalidArgument(f"{quoted(bot)} is not a bot: it can't be called")
    return seated


def for_game(bot: Bot[V, A], game: Game[S, A, V]) -> Bot[V, A]:
    """Return the bot to ask in a game. One that holds a game of its own must use these rules."""
    fit: Callable[..., Bot[V, A]] | None = getattr(type(bot), "_for_game", None)
    return bot if fit is None else fit(bot, game)


def listed_bots(bots: Bots[V, A], players: int) -> tuple[Bot[V, A], ...]:
    """List the bots in order. One bot alone takes every seat."""
    if callable(bots):
        return (bots,) * players
    if isinstance(bots, str):
        raise InvalidArgument(f"{quoted(bots)} is not a bot: pass the function, and not its name")
    return as_tuple(bots.values() if isinstance(bots, Mapping) else bots, "the bots")


def bot_rng(stream: Rng) -> random.Random:
    """Make a bot's own generator, from which the seed can't be worked out."""
    return random.Random(stream.below(2**128)[0])


def bot_name(bot: object) -> str:
    """Name a bot, for tables and messages."""
    return str(getattr(bot, "__name__", None) or type(bot).__name__)
