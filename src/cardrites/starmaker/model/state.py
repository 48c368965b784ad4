"""The whole truth about a game of Star Maker. `core.game.drafts` explains the draft."""

from typing import TYPE_CHECKING, Final, Literal, TypeAlias, final, get_args

import attrs

from cardrites.core.game.bases import HasOldLabels
from cardrites.core.game.drafts import HasLegalActions, blank
from cardrites.core.game.outcome import Outcome
from cardrites.core.rng import Rng
from cardrites.core.wording import spaced
from cardrites.french import Card
from cardrites.starmaker.model.actions import Action, Challenge
from cardrites.starmaker.model.bases import Pictured
from cardrites.starmaker.model.rules import Rules

if TYPE_CHECKING:
    from cardrites.starmaker.model.events import Event
    from cardrites.starmaker.model.views import View

Section: TypeAlias = Literal[
    "earths", "creatures", "symbiotes", "collectives", "vegetatives", "unimaginables"
]
"""The name of a section, which is a stage of the journey with its own kind of inhabitants.

Winning a Companion moves the next visit on to the next section.
"""

SECTIONS: Final[tuple[Section, ...]] = get_args(Section)
"""The names of the six sections, from the first to the last."""

Phase: TypeAlias = Literal["answering", "facing", "over"]

WORLD_CARDS = 5
# A Draw stack with fewer cards than this has the discards shuffled and put underneath it.
LEAST_DRAW = 5


@attrs.define(eq=False, repr=False)
class StateFields(HasLegalActions[Action], Pictured):
    # What a `State` and its draft share. `State` describes the fields.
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
        """The seat that must decide. It is 0, or `None` when the game is over."""
        return 0 if self.outcome is None else None

    @property
    def seed(self) -> str:
        """The seed that the game was dealt from."""
        return self.rng.seed


@final
class Draft(StateFields):
    __slots__ = ()


@final
@attrs.frozen(repr=False)
class State(StateFields, HasOldLabels):
    """Everything about one moment of a game of Star Maker, with every hidden card.

    Get a state from `new_game` or `position`. A state never changes: `apply` returns a new one.
    Show a player only a `view` of it. `print(state)` draws it as text.

    The hand and the Discard stack are sorted by suit and then by rank.

    Attributes:
        rules: The rules being played.
        rng: The random generator that will make the game's later shuffles.
        world_stack: The five cards of each world that is still to be visited.
        crisis_stack: The Crisis cards that are still face down, top first.
        companion_stack: The Companion cards that are still face down, top first.
        final_stack: The Final card while it is face down. Afterwards this is empty.
        draw_layers: The Draw stack, top first, divided into layers. A layer is a group of cards
            that were shuffled together, and each reshuffle puts a new layer underneath.
        world: The five cards that describe the present world. It is empty after the last visit.
        hand: The cards in the player's hand.
        discard: The Discard stack.
        visit: The number of the present visit, counted from 0. Once the player has left the last
            world, it equals `rules.visits`.
        section: The name of the present section of the journey.
        section_visit: How many visits to this section came before the present one.
        phase: `answering` until the challenges are turned up, and then `facing`. When the game
            has ended, it is `over`.
        answers: How many questions have been answered on this visit.
        crisis: The Crisis card, if it is face up and not yet won. Otherwise `None`.
        companion: The Companion card, if it is face up and not yet won. Otherwise `None`.
        final: The Final card, if it is face up and not yet won. Otherwise `None`.
        crises_won: How many Crisis cards have been won.
        companions_won: How many Companion cards have been won.
        lost: The challenges that the player left without winning, from first to last.
        seen_worlds: The World cards of the earlier visits, from first to last.
        outcome: How the game ended, or `None` while it goes on.
    """

    _old_labels_module = "cardrites.starmaker.story.old_labels"

    if TYPE_CHECKING:
        # This gives `Record.step` the type of this game's events.
        def _event_type_(self) -> "Event": ...

    def __repr__(self) -> str:
        return f"<starmaker.State: {journey_repr(self)}>"


def open_challenges(journey: "StateFields | View") -> dict[Challenge, Card]:
    """Return the challenges that are face up and not yet won."""
    challenges: dict[Challenge, Card] = {}
    if journey.crisis is not None:
        challenges["crisis"] = journey.crisis
    if journey.companion is not None:
        challenges["companion"] = journey.companion
    if journey.final is not None:
        challenges["final"] = journey.final
    return challenges


def journey_repr(journey: "State | View") -> str:
    """Say where the traveller is, with what, and what has been won."""
    won = f"won {journey.crises_won}+{journey.companions_won}"
    if journey.outcome is not None:
        return f"{journey.outcome.ending}, {won}"
    facing = "".join(f", {name} {card}" for name, card in open_challenges(journey).items())
    hand = spaced(journey.hand) or "-"
    return f"visit {journey.visit}, {journey.section}, hand {hand}{facing}, {won}"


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
