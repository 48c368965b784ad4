"""Information states: all that a seat has seen and done, as one short key."""

import hashlib
from collections.abc import Iterable, Mapping, Set
from enum import Enum

from cardrites.core.cards import BaseCard
from cardrites.core.fields import contents_of
from cardrites.core.game.events import Event
from cardrites.core.game.protocols import A, Game, S, SupportsStep, V
from cardrites.core.game.variants import Variant
from cardrites.core.records.record import Record
from cardrites.core.validation import as_instance, as_int


def information_state(record: Record[S, A, V], seat: int) -> str:
    """Return a short text that stands for all that one seat has seen and done so far.

    Two records of a game give the same text only if that seat could not tell them apart. Use the
    text as a key in a table of strategies. A view shows only the present, but this text covers
    every view and event that the seat has had, and every action that it took.

    The texts may change between releases.

    Raises:
        InvalidArgument: If the game has no such seat.
    """
    game = as_instance(record, Record, "the record").game
    seat = as_int(seat, "seat", 0, game.players - 1)
    states = list(record.replay())
    key = first_key(game, states[0], seat)
    for before, action, after in zip(states, record.actions, states[1:], strict=False):
        key = next_key(key, game, before, action, after, seat)
    interventions = []
    for moment in reversed(record.history):
        if moment.action is None:
            interventions += [(moment.actions, event.seen_by(seat)) for event in moment.events]
    return _digest([key, interventions]) if interventions else key


def first_key(game: Game[S, A, V], state: S, seat: int) -> str:
    """Return the key of a seat that has only just sat down."""
    return _digest([seat, game.view(state, seat)])


def next_key(key: str, game: Game[S, A, V], before: S, action: A, after: S, seat: int) -> str:
    """Add an action to a seat's key."""
    events: Iterable[Event] = game.step(before, action)[1] if isinstance(game, SupportsStep) else ()
    own = str(action) if before.to_act == seat else None
    return _digest([key, own, [event.seen_by(seat) for event in events], game.view(after, seat)])


def _digest(value: object) -> str:
    return hashlib.blake2b(_spelled(value).encode(), digest_size=16).hexdigest()


def _spelled(value: object) -> str:
    """Write a value in full, which a repr may not do."""
    if value is None or isinstance(value, int | str | BaseCard):
        return repr(value)
    if isinstance(value, Enum):
        return type(value).__name__ + _spelled([value.value])
    if isinstance(value, Variant):
        return "rules"  # They are long, and are the same throughout a game.
    if isinstance(value, tuple | list):
        return f"[{','.join(map(_spelled, value))}]"
    if isinstance(value, Mapping):
        return str(sorted(map(_spelled, value.items())))
    if isinstance(value, Set):
        return str(sorted(map(_spelled, value)))
    parts = list(contents_of(value).values())
    return type(value).__name__ + _spelled(parts) if parts else repr(value)
