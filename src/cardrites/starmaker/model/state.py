"""The whole truth about a game of Star Maker. `core.game.drafts` explains the draft."""

from typing import TYPE_CHECKING, Final, Literal, TypeAlias, final, get_args

import attrs

from cardrites.core.game.drafts import Listing, blank
from cardrites.core.game.outcome import Outcome
from cardrites.core.rng import Rng
from cardrites.french import Card
from cardrites.starmaker.model.actions import Action
from cardrites.starmaker.model.forms import Pictured
from cardrites.starmaker.model.reprs import journey_repr
from cardrites.starmaker.model.rules import Rules

if TYPE_CHECKING:
    from cardrites.starmaker.model.events import Event

Section: TypeAlias = Literal[
    "earths", "creatures", "symbiotes", "collectives", "vegetatives", "unimaginables"
]
"""A stage of the journey, named for who lives there."""

SECTIONS: Final[tuple[Section, ...]] = get_args(Section)
"""The six sections, in the order of the journey."""

Phase: TypeAlias = Literal["answering", "facing", "over"]

WORLD_CARDS = 5
LEAST_DRAW = 5


@attrs.define(eq=False, repr=False)
class Fields(Listing[Action], Pictured):
    rules: Rules
    rng: Rng
    world_stack: tuple[tuple[Card, ...], ...]
    crisis_stack: tuple[Card, ...]
    companion_stack: tuple[Card, ...]
    final_stack: tuple[Card, ...]
    draw_layers: tuple[tuple[Card, ...], ...]
    world: tuple[Card, ...]
    hand: tuple[Card, ...] = ()
    discard: tuple[Card, ...] = ()
    visit: int = 0
    section: Section = "earths"
    section_visit: int = 0
    phase: Phase = "answering"
    answers: int = 0
    crisis: Card | None = None
    companion: Card | None = None
    final: Card | None = None
    crises_won: int = 0
    companions_won: int = 0
    lost: tuple[Card, ...] = ()
    seen_worlds: tuple[Card, ...] = ()
    outcome: Outcome | None = None

    @property
    def draw(self) -> tuple[Card, ...]:
        """The Draw stack, top first."""
        return sum(self.draw_layers, ())

    @property
    def to_act(self) -> int | None:
        """0, or `None` when the game is over."""
        return 0 if self.outcome is None else None

    @property
    def seed(self) -> str:
        """What the game was dealt from."""
        return self.rng.seed


@final
class Draft(Fields):
    __slots__ = ()


@final
@attrs.frozen(repr=False)
class State(Fields):
    """A journey at one moment, hidden cards and all. Get one from `new_game` or `position`.

    Piles whose order does not matter are in canonical order.

    Attributes:
        rules: The variant being played.
        rng: The generator for the shuffles to come.
        world_stack: The five cards of each world still to be visited.
        crisis_stack: The Crisis cards still face down, top first.
        companion_stack: The Companion cards still face down, top first.
        final_stack: The Final card, while it is face down.
        draw_layers: The Draw stack, top first, in the batches that were shuffled together.
        world: The five cards of this world. Empty after the last visit.
        hand: The cards in hand.
        discard: The Discard stack.
        visit: From 0. It equals `rules.visits` once the last world has been left.
        section: The section's name.
        section_visit: How many visits to this section came before this one.
        phase: `answering`, `facing` or `over`.
        answers: How many questions have been answered on this visit.
        crisis: The Crisis card, if it is face up and not yet won.
        companion: The Companion card, likewise.
        final: The Final card, likewise.
        crises_won: How many Crisis cards have been won.
        companions_won: How many Companion cards have been won.
        lost: The challenges that were left behind, first to last.
        seen_worlds: The World cards of earlier visits, first to last.
        outcome: How the game ended, or `None`.
    """

    if TYPE_CHECKING:
        # This gives `Record.step` the type of this game's events.
        def _event_type_(self) -> "Event": ...

    def __repr__(self) -> str:
        return f"<starmaker.State: {journey_repr(self)}>"


def thaw(state: State) -> Draft:
    """Copy a state into a draft."""
    game = blank(Draft)
    game.rules = state.rules
    game.rng = state.rng
    game.world_stack = state.world_stack
    game.crisis_stack = state.crisis_stack
    game.companion_stack = state.companion_stack
    game.final_stack = state.final_stack
    game.draw_layers = state.draw_layers
    game.world = state.world
    game.hand = state.hand
    game.discard = state.discard
    game.visit = state.visit
    game.section = state.section
    game.section_visit = state.section_visit
    game.phase = state.phase
    game.answers = state.answers
    game.crisis = state.crisis
    game.companion = state.companion
    game.final = state.final
    game.crises_won = state.crises_won
    game.companions_won = state.companions_won
    game.lost = state.lost
    game.seen_worlds = state.seen_worlds
    game.outcome = state.outcome
    return game
