"""JSON for Star Maker. The forms at the end are the format: a key there never changes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeVar, cast, get_args

import attrs

from cardrites import french
from cardrites.core.cards import canonical
from cardrites.core.codec.documents import Codec, check_ranges, check_view
from cardrites.core.codec.envelope import LONGEST_LIST, Document
from cardrites.core.codec.forms import Form, Shapes
from cardrites.core.codec.shapes import Notation
from cardrites.core.errors import FormatError, IllegalAction, ImpossiblePosition
from cardrites.core.fields import fields_of
from cardrites.core.rng import Rng
from cardrites.core.wording import quoted
from cardrites.french import Card
from cardrites.starmaker.engine.position_checks import checked
from cardrites.starmaker.engine.resampling import resample
from cardrites.starmaker.engine.transitions import EPIPHANY, FADED, HOMECOMING
from cardrites.starmaker.model.actions import Action, parse_action
from cardrites.starmaker.model.events import Arrived, Ended, Event, Faced, Won
from cardrites.starmaker.model.payments import Payment
from cardrites.starmaker.model.rules import MOST_VISITS, QUESTIONS, Rules
from cardrites.starmaker.model.state import WORLD_CARDS, State
from cardrites.starmaker.model.values import HIGHEST_VALUE
from cardrites.starmaker.model.views import View, view
from cardrites.starmaker.story.scenes import Scene

if TYPE_CHECKING:
    from typing_extensions import TypeForm

NAME = "starmaker"
VERSION = 1

T = TypeVar(
    "T", bound=State | View | Action | Event | Sequence[Action] | IllegalAction | Scene | Payment
)


def to_json(
    value: State | View | Action | Event | Sequence[Action] | IllegalAction | Scene | Payment,
) -> str:
    """Write a value of Star Maker as one line of JSON.

    Args:
        value: A state, a view, an event, an action, a sequence of actions, an `IllegalAction`, a
            `Scene` or a `Payment`.

    Raises:
        InvalidArgument: If the value is none of these.

    Examples:
        >>> from cardrites import starmaker
        >>> state = starmaker.new_game(seed=8)
        >>> starmaker.from_json(starmaker.State, starmaker.to_json(state)) == state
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
        _check_event(value)
    return value


def _check_event(event: Event) -> None:
    if isinstance(event, Arrived):
        spans = {"visits": range(1, MOST_VISITS + 1), "visit": range(event.visits)}
        check_ranges(fields_of(event), {**spans, "world": [WORLD_CARDS]})
    if isinstance(event, Faced):
        check_ranges(fields_of(event), {"cost": range(1, HIGHEST_VALUE + 1)})
    if isinstance(event, Won):
        paid = {"values": [len(event.payment.cards)], "cards": range(1, QUESTIONS + 1)}
        check_ranges(fields_of(event.payment), paid)
    if isinstance(event, Ended) and event.outcome not in (EPIPHANY, FADED, HOMECOMING):
        raise FormatError(f"outcome: no journey ends in {quoted(event.outcome)}")


def _check_view(journey: View) -> None:
    """A view is possible if some possible state gives it."""
    if not 0 <= journey.visit <= journey.rules.visits:
        raise ImpossiblePosition(f"visit is from 0 to {journey.rules.visits}, not {journey.visit}")
    guess = checked(_tidied(resample(journey, Rng(0))))
    check_view(_SHAPES.of(View), journey, view(guess))


def _tidied(state: State) -> State:
    """Put the piles whose order does not matter in canonical order."""
    return attrs.evolve(state, hand=canonical(state.hand), discard=canonical(state.discard))


_SEEN = (
    "rules visit section section_visit phase answers world hand draw_layers discard "
    "crisis companion final crises_won companions_won lost seen_worlds outcome"
)
_HIDDEN = "world_stack crisis_stack companion_stack final_stack rng"
_SHAPES = Shapes(
    {
        Card: Notation({str(card): card for card in french.DECK}),
        Rules: Form("starter needed"),
        State: Form(f"{_SEEN} {_HIDDEN}", inline="rng"),
        View: Form(_SEEN),
        **dict.fromkeys(get_args(Event), Form()),
    },
    LONGEST_LIST,
)
CODEC = Codec(
    game=NAME,
    version=VERSION,
    shapes=_SHAPES,
    types={
        "state": State,
        "view": View,
        "action": Action,
        "event": Event,
        "scene": Scene,
        "payment": Payment,
    },
    parse_action=parse_action,
    check=_checked,
)
