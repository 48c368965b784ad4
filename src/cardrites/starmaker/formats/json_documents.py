"""JSON for Star Maker. The `_Stored` classes are the format: change one only with its number."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, TypeVar, cast, get_args

import attrs

from cardrites import french
from cardrites.core.cards import canonical
from cardrites.core.codec.documents import Codec, Form, carry, event_names, same_view
from cardrites.core.codec.values import Decoder
from cardrites.core.errors import ImpossiblePosition, InvalidArgument
from cardrites.core.game.outcome import Outcome
from cardrites.core.rng import Rng, key_of, resume, seed_text
from cardrites.french import Card
from cardrites.starmaker.engine.position_checks import checked
from cardrites.starmaker.engine.resampling import resample
from cardrites.starmaker.model.actions import Action, parse_action
from cardrites.starmaker.model.events import Event
from cardrites.starmaker.model.rules import VISITS, Rules
from cardrites.starmaker.model.state import Phase, Section, State
from cardrites.starmaker.model.views import View, view

if TYPE_CHECKING:
    from typing_extensions import TypeForm

NAME = "starmaker"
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
    return cast("T", _CODEC.read(kind, text))


@attrs.frozen
class _StoredRules:
    starter: tuple[Card, ...]
    needed: int


@attrs.frozen
class _StoredView:
    rules: _StoredRules
    visit: int
    section: Section
    section_visit: int
    phase: Phase
    answers: int
    world: tuple[Card, ...]
    hand: tuple[Card, ...]
    draw_layers: tuple[tuple[Card, ...], ...]
    discard: tuple[Card, ...]
    crisis: Card | None
    companion: Card | None
    final: Card | None
    crises_won: int
    companions_won: int
    lost: tuple[Card, ...]
    seen_worlds: tuple[Card, ...]
    outcome: Outcome | None


@attrs.frozen
class _StoredState(_StoredView):
    world_stack: tuple[tuple[Card, ...], ...]
    crisis_stack: tuple[Card, ...]
    companion_stack: tuple[Card, ...]
    final_stack: tuple[Card, ...]
    seed: str
    rng: str


def _store_state(state: State) -> _StoredState:
    rules = carry(state.rules, _StoredRules)
    return carry(state, _StoredState, rules=rules, rng=key_of(state.rng).hex())


def _restore_state(stored: _StoredState) -> State:
    if not re.fullmatch("[0-9a-fA-F]{64}", stored.rng):
        raise InvalidArgument("rng: expected 64 hexadecimal digits")
    rng = resume(seed_text(stored.seed), bytes.fromhex(stored.rng))
    piles = {"hand": canonical(stored.hand), "discard": canonical(stored.discard)}
    return checked(carry(stored, State, rules=carry(stored.rules, Rules), rng=rng, **piles))


def _store_view(journey: View) -> _StoredView:
    return carry(journey, _StoredView, rules=carry(journey.rules, _StoredRules))


def _restore_view(stored: _StoredView) -> View:
    """A view is possible if some possible state gives it."""
    if not 0 <= stored.visit <= VISITS:
        raise ImpossiblePosition(f"visit is from 0 to {VISITS}, not {stored.visit}")
    journey = carry(stored, View, rules=carry(stored.rules, Rules))
    return same_view(journey, view(_restore_state(_store_state(resample(journey, Rng(0))))))


_CODEC = Codec(
    NAME,
    VERSION,
    Decoder({str(card): card for card in french.DECK}),
    Form(State, _StoredState, _store_state, _restore_state),
    Form(View, _StoredView, _store_view, _restore_view),
    get_args(Action),
    parse_action,
    event_names(get_args(Event)),
)
