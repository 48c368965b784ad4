"""JSON for Dream. The `_Stored` classes are the format: change one only with its number."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeVar, cast, get_args

import attrs

from cardrites import tarot
from cardrites.core.cards import canonical
from cardrites.core.codec.documents import Codec, Form, carry, event_names, same_view
from cardrites.core.codec.values import Decoder
from cardrites.core.errors import FormatError, ImpossiblePosition
from cardrites.core.game.outcome import Outcome
from cardrites.core.game.settings import fields_of
from cardrites.core.rng import Rng, seed_text
from cardrites.core.wording import quoted
from cardrites.dream.engine.position_checks import checked
from cardrites.dream.engine.resampling import resample
from cardrites.dream.model.actions import Action, parse_action
from cardrites.dream.model.events import Event
from cardrites.dream.model.orders import STANDARD, Order
from cardrites.dream.model.rules import MOST_PLAYERS, Rules
from cardrites.dream.model.state import GROUND_FLOOR, BridgeCard, Phase, Seat, State
from cardrites.dream.model.views import SeatView, View, view
from cardrites.tarot import Card

if TYPE_CHECKING:
    from typing_extensions import TypeForm

NAME = "dream"
VERSION = 1

T = TypeVar("T", bound=State | View | Action | Event)


def to_json(value: State | View | Action | Event) -> str:
    """Write a state, a view, an action or an event as one line of JSON."""
    return _CODEC.write(value)


def from_json(kind: TypeForm[T], text: str | bytes) -> T:
    """Read JSON as `State`, `View`, `Action` or `Event`, or as one class of action or event.

    Raises:
        FormatError: If the text is not such a document. The message names the field.
        ImpossiblePosition: If a state or a view could not arise in a game.
    """
    value = _CODEC.read(kind, text)
    if isinstance(value, Event):
        _check_event(value)
    return cast("T", value)


def _check_event(event: Event) -> None:
    for name, value in fields_of(event).items():
        if type(value) is int and name in _SPANS and value not in _SPANS[name]:
            raise FormatError(f"{name}: no game has the {name} {quoted(value)}")


_SPANS = dict.fromkeys(["seat", "target", "first"], range(MOST_PLAYERS)) | {
    "position": range(len(tarot.DECK)),
    "size": range(1, GROUND_FLOOR + 1),
}


@attrs.frozen
class _StoredRules:
    chain: bool
    implode_hidden: bool
    ascend_to_bridge: bool
    call_caps: bool
    target: int
    orders: tuple[Order, ...] | None


@attrs.frozen
class _StoredBridgeCard:
    card: Card
    face_up: bool
    dealt: bool
    may_be: tuple[Card, ...]


@attrs.frozen
class _StoredSeat:
    hand: tuple[Card, ...]
    deck: tuple[Card, ...]
    bridge: tuple[_StoredBridgeCard, ...]
    curses: tuple[Card, ...]
    discard: tuple[Card, ...]
    size: int
    imploded: bool
    known: tuple[Card, ...]
    pick: Card | None


@attrs.frozen
class _StoredTable:
    rules: _StoredRules
    turn: int
    to_act: int | None
    phase: Phase
    order: Order | None
    called: bool
    outcome: Outcome | None


@attrs.frozen
class _StoredState(_StoredTable):
    seed: str | None
    seats: tuple[_StoredSeat, ...]
    out_of_play: tuple[Card, ...]


@attrs.frozen
class _StoredView(_StoredTable):
    seat: int | None
    seats: tuple[SeatView, ...]


def _store_rules(rules: Rules) -> _StoredRules:
    orders = None if rules.orders == STANDARD else rules.orders._by_index
    return carry(rules, _StoredRules, orders=orders)


def _restore_rules(stored: _StoredRules) -> Rules:
    if stored.orders is None:
        return carry(stored, Rules, orders=STANDARD)
    if len(stored.orders) != len(tarot.DECK):
        raise ImpossiblePosition(f"the rules give {len(stored.orders)} orders for the 78 cards")
    return carry(stored, Rules, orders=dict(zip(tarot.DECK, stored.orders, strict=True)))


def _store_state(state: State) -> _StoredState:
    seats = tuple(
        carry(seat, _StoredSeat, bridge=tuple(carry(e, _StoredBridgeCard) for e in seat.bridge))
        for seat in state.seats
    )
    return carry(state, _StoredState, rules=_store_rules(state.rules), seats=seats)


def _restore_state(stored: _StoredState) -> State:
    return checked(
        carry(
            stored,
            State,
            rules=_restore_rules(stored.rules),
            seats=tuple(map(_restore_seat, stored.seats)),
            out_of_play=canonical(stored.out_of_play),
            seed=None if stored.seed is None else seed_text(stored.seed),
        )
    )


def _restore_seat(stored: _StoredSeat) -> Seat:
    bridge = tuple(carry(e, BridgeCard, may_be=canonical(e.may_be)) for e in stored.bridge)
    unordered = ("hand", "curses", "discard", "known")
    piles = {name: canonical(getattr(stored, name)) for name in unordered}
    return carry(stored, Seat, bridge=bridge, **piles)


def _store_view(table: View) -> _StoredView:
    return carry(table, _StoredView, rules=_store_rules(table.rules))


def _restore_view(stored: _StoredView) -> View:
    """A view is possible if some possible state gives it."""
    table = carry(stored, View, rules=_restore_rules(stored.rules))
    counts = [count for seat in table.seats for count in (seat.hand_count, seat.deck_count)]
    if len(table.seats) > MOST_PLAYERS or not all(0 <= n <= len(tarot.DECK) for n in counts):
        raise ImpossiblePosition("the view has more seats or cards than a game can, or fewer")
    if table.seat is not None and not 0 <= table.seat < len(table.seats):
        raise ImpossiblePosition(f"there is no seat {table.seat} to have this view")
    guess = _restore_state(_store_state(resample(table, Rng(0))))
    return same_view(table, view(guess, table.seat))


_CODEC = Codec(
    NAME,
    VERSION,
    Decoder({str(card): card for card in tarot.DECK}),
    Form(State, _StoredState, _store_state, _restore_state),
    Form(View, _StoredView, _store_view, _restore_view),
    get_args(Action),
    parse_action,
    event_names(get_args(Event)),
)
