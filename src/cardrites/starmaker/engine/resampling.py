"""From a view back to a state that it could be a view of."""

from cardrites import french
from cardrites.core.game.drafts import blank, freeze
from cardrites.core.rng import Rng
from cardrites.core.validation import as_instance
from cardrites.french import Card
from cardrites.starmaker.model.state import WORLD_CARDS, Draft, State
from cardrites.starmaker.model.views import View


def resample(view: View, rng: Rng) -> State:
    """Make a whole state from a view, by guessing at random the cards that the view hides.

    The state gives this same view, and every such state is equally likely. A bot can play on from
    the state to try an action out, and learns no secret by doing so.

    Args:
        view: What a seat knows.
        rng: The `Rng` that makes the guess. The same `Rng` always makes the same guess. In a bot,
            whose `rng` is a `random.Random`, pass `Rng(rng.getrandbits(128))`.
    """
    as_instance(view, View, "the view")
    seen = {*view.world, *view.seen_worlds}
    as_instance(rng, Rng, "rng")
    unseen, rng = rng.shuffle([card for card in french.DECK if card not in seen])
    worlds_ahead = view.rules.visits - 1 - view.visit
    world_starts = range(0, worlds_ahead * WORLD_CARDS, WORLD_CARDS)
    challenges, rng = rng.shuffle(unseen_challenges(view))
    ahead = challenges_ahead(view)
    layers = []
    for layer in view.draw_layers:
        shuffled, rng = rng.shuffle(layer)
        layers.append(shuffled)
    # With so many keywords, this is quicker than calling the class.
    draft = blank(Draft)
    Draft.__init__(
        draft,
        rules=view.rules,
        rng=rng.split("cardrites.resample"),
        world_stack=tuple([unseen[start : start + WORLD_CARDS] for start in world_starts]),
        crisis_stack=challenges[:ahead],
        companion_stack=challenges[ahead : 2 * ahead],
        final_stack=challenges[2 * ahead : 2 * ahead + 1] if final_ahead(view) else (),
        draw_layers=tuple(layers),
        world=view.world,
        hand=view.hand,
        discard=view.discard,
        visit=view.visit,
        section=view.section,
        section_visit=view.section_visit,
        phase=view.phase,
        answers=view.answers,
        crisis=view.crisis,
        companion=view.companion,
        final=view.final,
        crises_won=view.crises_won,
        companions_won=view.companions_won,
        lost=view.lost,
        seen_worlds=view.seen_worlds,
        outcome=view.outcome,
    )
    return freeze(draft, State)


def unseen_challenges(view: View | State) -> list[Card]:
    """List the cards that a challenge still face down may be."""
    face_up = (view.crisis, view.companion, view.final)
    seen = {*view.hand, *view.discard, *view.lost, *face_up}.union(*view.draw_layers)
    return [card for card in french.DECK if card not in seen]


def challenges_ahead(journey: View | State) -> int:
    """Count the cards in the Crisis stack, or equally in the Companion stack."""
    ahead = journey.rules.visits - journey.visit
    if journey.phase == "facing":
        ahead -= 1
    return max(0, ahead)


def final_ahead(journey: View | State) -> bool:
    """Say whether the Final card is still face down."""
    if journey.outcome is not None:
        return journey.outcome.ending == "homecoming"
    return journey.visit < journey.rules.visits or journey.phase == "answering"
