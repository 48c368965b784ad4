"""JSON for Dream. The forms at the end are the format: a key there never changes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeVar, cast, get_args

import attrs

from cardrites import tarot
from cardrites.core.cards import canonical
from cardrites.core.codec.documents import Codec, check_ranges, check_view
from cardrites.core.codec.envelope import LONGEST_LIST, Document
from cardrites.core.codec.forms import Form, Shapes
from cardrites.core.codec.shapes import Choice, Items, Json, Nullable
from cardrites.core.errors import IllegalAction, ImpossiblePosition
from cardrites.core.fields import fields_of
from cardrites.core.rng import Rng, seed_text
from cardrites.dream.engine.position_checks import checked
from cardrites.dream.engine.resampling import resample
from cardrites.dream.model.actions import Action, parse_action
from cardrites.dream.model.events import Event
from cardrites.dream.model.orders import ORDERS, STANDARD, Orders
from cardrites.dream.model.rules import LARGEST_SIZE, MOST_PLAYERS, Rules
from cardrites.dream.model.state import BridgeCard, Seat, State
from cardrites.dream.model.views import SeatView, View, view
from cardrites.dream.story.readings import Reading

if TYPE_CHECKING:
    from typing_extensions import TypeForm

NAME = "dream"
VERSION = 1

T = TypeVar("T", bound=State | View | Action | Event | Sequence[Action] | IllegalAction | Reading)


def to_json(
    value: State | View | Action | Event | Sequence[Action] | IllegalAction | Reading,
) -> str:
    """Write a value of Dream as one line of JSON.

    Args:
        value: A state, a view, an event, an action, a sequence of actions, an `IllegalAction` or a
            `Reading`.

    Raises:
        InvalidArgument: If the value is none of these.

    Examples:
        >>> from cardrites import dream
        >>> state = dream.new_game(players=2, seed=7)
        >>> dream.from_json(dream.State, dream.to_json(state)) == state
        True
    """
    return CODEC.write(value)


def from_json(kind: TypeForm[T], text: Document) -> T:
    """Read back a value that `to_json` wrote.

    Args:
        kind: What you expect to read: `State`, `View`, `Action` or `Event`. It may also be
            the class of one action or event, such as `Drew`.
        text: The JSON text, or the dict that `json.loads` gives for it.

    Raises:
        FormatError: If the text does not hold a `kind`. The message names the field at fault.
        ImpossiblePosition: If the text holds a state or a view that could not arise in a game.
    """
    return cast("T", CODEC.read(kind, text))


def _checked(value: object) -> object:
    if isinstance(value, State):
        return checked(_tidied(value))
    if isinstance(value, View):
        _check_view(value)
    elif isinstance(value, Event):
        check_ranges(fields_of(value), _EVENT_RANGES)
    return value


# What each field of an event may be. For a list, it is the length.
_EVENT_RANGES = {
    "seat": range(MOST_PLAYERS),
    "target": range(MOST_PLAYERS),
    "first": range(MOST_PLAYERS),
    "position": range(len(tarot.DECK)),
    "size": range(1, LARGEST_SIZE + 1),
    "cards": range(1, MOST_PLAYERS + 1),
    "scores": range(1, MOST_PLAYERS + 1),
    "bridges": range(1, MOST_PLAYERS + 1),
}


def _check_view(table: View) -> None:
    """A view is possible if some possible state gives it."""
    counts = [count for seat in table.seats for count in (seat.hand_count, seat.deck_count)]
    if len(table.seats) > MOST_PLAYERS or not all(0 <= n <= len(tarot.DECK) for n in counts):
        raise ImpossiblePosition("the view has more seats or cards than a game can, or fewer")
    if table.seat is not None and not 0 <= table.seat < len(table.seats):
        raise ImpossiblePosition(f"there is no seat {table.seat} to have this view")
    guess = checked(_tidied(resample(table, Rng(0))))
    check_view(_SHAPES.of(View), table, view(guess, table.seat))


def _tidied(state: State) -> State:
    """Put the piles whose order does not matter in canonical order."""
    seats = tuple(
        attrs.evolve(
            seat,
            hand=canonical(seat.hand),
            bridge=tuple(
                attrs.evolve(entry, may_be=canonical(entry.may_be)) for entry in seat.bridge
            ),
            curses=canonical(seat.curses),
            discard=canonical(seat.discard),
            known=canonical(seat.known),
            values=state.rules.values,
        )
        for seat in state.seats
    )
    seed = None if state.seed is None else seed_text(state.seed)
    return attrs.evolve(state, seats=seats, out_of_play=canonical(state.out_of_play), seed=seed)


class _OrdersShape(Nullable):
    """`null` for the standard orders, or else each card's order in canonical order."""

    def write(self, value: object) -> Json:
        assert isinstance(value, Orders)
        return super().write(None if value == STANDARD else tuple(value.values()))

    def read(self, data: Json, path: str) -> object:
        orders = super().read(data, path)
        if not isinstance(orders, tuple):
            return STANDARD
        if len(orders) != len(tarot.DECK):
            raise ImpossiblePosition(f"the rules give {len(orders)} orders for the 78 cards")
        return Orders(orders)


_TABLE = "rules turn to_act phase order called outcome"
_SHAPES = Shapes(
    {
        Orders: _OrdersShape(Items(Choice({order: order for order in ORDERS}), LONGEST_LIST)),
        Rules: Form("chain implode_hidden ascend_to_bridge call_caps target orders"),
        BridgeCard: Form("card face_up dealt may_be"),
        Seat: Form("hand deck bridge curses discard size imploded known pick", derived="_values"),
        SeatView: Form(
            "hand hand_count deck_count bridge curses discard size score imploded known pick"
        ),
        State: Form(f"{_TABLE} seed seats out_of_play"),
        View: Form(f"{_TABLE} seat seats"),
        **dict.fromkeys(get_args(Event), Form()),
    },
    LONGEST_LIST,
)
CODEC = Codec(
    game=NAME,
    version=VERSION,
    shapes=_SHAPES,
    types={"state": State, "view": View, "action": Action, "event": Event, "reading": Reading},
    parse_action=parse_action,
    check=_checked,
)
