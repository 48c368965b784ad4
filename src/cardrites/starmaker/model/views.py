"""What the player, or a spectator, may know."""

from typing import final

import attrs

from cardrites.core.cards import canonical
from cardrites.core.game.drafts import Draftable, by_draft
from cardrites.core.game.outcome import Outcome
from cardrites.core.validation import as_instance, as_int
from cardrites.french import Card
from cardrites.starmaker.model.bases import Pictured
from cardrites.starmaker.model.rules import Rules
from cardrites.starmaker.model.state import Phase, Section, State, journey_repr


@final
@attrs.frozen(repr=False)
class View(Draftable, Pictured):
    """The part of a state that the player may know. Get one from `view`.

    A view is safe to send to the player, and it is all that a bot is given. Its attributes are the
    same as in `State`, without the face-down stacks, the seed and the random generator.

    The player knows which cards are in each layer of the Draw stack, but not which comes next. So
    each of a view's `draw_layers` is sorted by suit and then by rank, and a view has no `draw`.
    """

    rules: Rules
    draw_layers: tuple[tuple[Card, ...], ...]
    world: tuple[Card, ...]
    hand: tuple[Card, ...]
    discard: tuple[Card, ...]
    visit: int
    section: Section
    section_visit: int
    phase: Phase
    answers: int
    crisis: Card | None
    companion: Card | None
    final: Card | None
    crises_won: int
    companions_won: int
    lost: tuple[Card, ...]
    seen_worlds: tuple[Card, ...]
    outcome: Outcome | None

    @property
    def seat(self) -> int:
        """The seat whose view this is. It is always 0, since a spectator sees the same."""
        return 0

    @property
    def to_act(self) -> int | None:
        """The seat that must decide. It is 0, or `None` when the game is over."""
        return 0 if self.outcome is None else None

    def __repr__(self) -> str:
        return f"<starmaker.View: {journey_repr(self)}>"


_new_view = by_draft(View)


def view(state: State, seat: int | None = 0) -> View:
    """Return the part of a state that the player may know.

    Args:
        state: The whole state.
        seat: 0 for the player, or `None` for a spectator. Both get the same view.

    Raises:
        InvalidArgument: If `seat` is anything else, or `state` is not a state of Star Maker.

    Examples:
        >>> from cardrites import starmaker
        >>> state = starmaker.new_game(seed=8)
        >>> starmaker.view(starmaker.apply(state, "answer")).hand
        (AD,)
    """
    # The usual arguments are let through at once, since the checks would be much of the cost.
    if type(state) is not State:
        as_instance(state, State, "the state")
    if seat is not None and (type(seat) is not int or seat != 0):
        as_int(seat, "seat", 0, 0)
    return _new_view(
        state.rules,
        tuple(map(canonical, state.draw_layers)),
        state.world,
        state.hand,
        state.discard,
        state.visit,
        state.section,
        state.section_visit,
        state.phase,
        state.answers,
        state.crisis,
        state.companion,
        state.final,
        state.crises_won,
        state.companions_won,
        state.lost,
        state.seen_worlds,
        state.outcome,
    )


def reveals(before: State, after: State) -> bool:
    """Say whether an action drew a card or turned one up."""
    if before.phase == "answering":
        return True  # An answer draws a card, and facing turns up the challenges.
    return len(after.world_stack) < len(before.world_stack)
