"""Letting bots play a game to its end."""

import random
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from cardrites.core.errors import CardritesError, InvalidArgument
from cardrites.core.game.protocols import A, Bot, Game, GameState, S, V
from cardrites.core.records.record import Record
from cardrites.core.rng import Rng, Seed
from cardrites.core.validation import each, is_bool
from cardrites.core.wording import counted, quoted

Bots: TypeAlias = Bot[V, A] | Sequence[Bot[V, A]] | Mapping[str, Bot[V, A]]


class BotError(CardritesError):
    """A bot raised an error or chose an illegal action.

    Attributes:
        record: The game up to that decision.
    """

    def __init__(self, message: str, record: Record[S, A, V]) -> None:
        super().__init__(message, record)
        self.record: Record[GameState, object, object] = self.args[1]

    def __str__(self) -> str:
        return str(self.args[0])


def play_out(
    game: Game[S, A, V] | Record[S, A, V], bots: Bots[V, A], *, seed: Seed | None = None
) -> Record[S, A, V]:
    """Play a game to its end, and return its record.

    Args:
        game: The game and its table's settings, or a record to go on from.
        bots: One bot for all the seats, or a list or a dict with one for each.
        seed: Decides the deal and, on streams of their own, the bots' choices. With a record, it
            decides only those, and is the record's own seed by default.

    Raises:
        BotError: If a bot raises an error or chooses an illegal action.
    """
    record = game if isinstance(game, Record) else Record(game, seed)
    seated = seat_bots(bots, record.game.players)
    streams = Rng(record.seed if seed is None else seed).split("cardrites.play_out")
    rngs = [bot_rng(streams.split(seat)) for seat in range(len(seated))]
    while (seat := record.state.to_act) is not None:
        record = record.apply(ask_bot(record, seat, seated[seat], rngs[seat]))
    return record


def ask_bot(record: Record[S, A, V], seat: int, bot: Bot[V, A], rng: random.Random) -> A:
    """Return the legal action that a bot chooses, having shown it only its seat's view."""
    game, state = record.game, record.state
    view, actions = game.view(state, seat), game.legal_actions(state)
    try:
        choice = bot(view, actions, rng)
    except Exception as error:
        raise _blame(record, seat, bot, f"raised {type(error).__name__}: {error}") from error
    for action in actions:
        if action is choice:
            return action
    for action in actions:
        # An array compares item by item, and so gives no bool.
        same = (str(action) if isinstance(choice, str) else action) == choice
        if is_bool(same) and same:
            return action
    raise _blame(record, seat, bot, f"chose {quoted(choice)}, which is not a legal action")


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


def listed_bots(bots: Bots[V, A], players: int) -> tuple[Bot[V, A], ...]:
    """List the bots in order. One bot alone takes every seat."""
    if callable(bots):
        return (bots,) * players
    return each(bots.values() if isinstance(bots, Mapping) else bots, "the bots")


def bot_rng(stream: Rng) -> random.Random:
    """Make a bot's own generator, from which the seed can't be worked out."""
    return random.Random(stream.below(2**128)[0])


def bot_name(bot: object) -> str:
    """Name a bot, for tables and messages."""
    return str(getattr(bot, "__name__", None) or type(bot).__name__)


def _blame(record: Record[S, A, V], seat: int, bot: object, fault: str) -> BotError:
    when = f"after {counted(len(record.actions), 'action')}"
    return BotError(f"the bot {bot_name(bot)} in seat {seat}, {when}, {fault}", record)
