"""Real cards: putting the cards that a player names where the next action will turn them up.

Only unseen cards move, so the view stays as it was. The exception is the first world, which the
deal turns up, and which can be named until the first action.
"""

from collections.abc import Sequence
from typing import Literal, TypeAlias, get_args

import attrs

from cardrites import french
from cardrites.core.cards import canonical, repeated
from cardrites.core.errors import IllegalAction
from cardrites.core.game.judge import Judge
from cardrites.core.game.notation import reading_action, split_verb
from cardrites.core.validation import as_instance, one_of
from cardrites.core.wording import counted, spaced
from cardrites.french import Card
from cardrites.starmaker.engine.resampling import unseen_challenges
from cardrites.starmaker.model.actions import ANSWER, DEPART, FACE, Action
from cardrites.starmaker.model.events import Event
from cardrites.starmaker.model.state import WORLD_CARDS, State

Batch: TypeAlias = Literal["draw", "challenges", "final", "world"]
"""Cards that are turned up together."""

SIZES: dict[Batch, int] = {"draw": 1, "challenges": 2, "final": 1, "world": WORLD_CARDS}


def turned_up_by(state: State, action: Action | None) -> Batch | None:
    """Say what an action would turn up. `None` stands for the deal that led to this state."""
    facing, worlds_left = state.phase == "facing", state.rules.visits - state.visit
    if action is None:
        just_dealt = state.visit == 0 and state.answers == 0 and not facing
        return "world" if just_dealt else None
    if action == DEPART:
        return "world" if facing and worlds_left > 1 else None
    if state.phase != "answering":
        return None
    if action == FACE:
        return "challenges" if worlds_left else "final"
    return "draw" if action == ANSWER and state.answers < state.rules.questions else None


def may_come(state: State, batch: Batch) -> Sequence[Card]:
    """List what a batch is drawn from. Each card is as likely as another, and none comes twice."""
    if batch == "draw":
        return canonical(state.draw_layers[0])
    if batch == "world":
        gone = {*state.seen_worlds, *state.world} if state.phase == "facing" else ()
        return [card for card in french.DECK if card not in gone]
    return unseen_challenges(state)


def intervene(state: State, text: str) -> tuple[State, tuple[Event, ...], str]:
    """Put the cards that a player names where the next action will turn them up.

    For a record, `starmaker.name_cards` is easier: you call it after the cards are turned up.

    Args:
        state: A game that is not over.
        text: What comes next: `draw 8H`, `challenges 6H KS`, `final 3D`, or `world` and five cards.

    Returns:
        The new state, no events, and the text as a record keeps it.

    Raises:
        IllegalAction: If those cards can't be the next to be turned up.
    """
    Judge.check_open(as_instance(state, State, "the state"), ...)
    verb, words = split_verb(text, get_args(Batch))
    batch = one_of(verb, SIZES, "a batch of cards")
    if batch not in [turned_up_by(state, action) for action in (None, ANSWER, FACE, DEPART)]:
        raise IllegalAction("wrong_phase", f"the {batch} can't be turned up next")
    with reading_action():
        cards = french.cards(" ".join(words))
    _check(state, batch, cards)
    return arranged(state, batch, cards), (), f"{batch} {spaced(cards)}"


def _check(state: State, batch: Batch, cards: tuple[Card, ...]) -> None:
    if len(cards) != SIZES[batch]:
        wanted = counted(SIZES[batch], "card", in_words=True)
        raise IllegalAction("bad_notation", f"name {wanted} for the {batch}, not {len(cards)}")
    if twice := repeated(cards):
        raise IllegalAction("cannot_be_there", f"{twice} is named twice")
    possible = may_come(state, batch)
    for card in cards:
        if card not in possible:
            why = _why_not_next(state, batch, card)
            raise IllegalAction("cannot_be_there", f"{card} can't come now: {why}")


def _why_not_next(state: State, batch: Batch, card: Card) -> str:
    if card in french.JOKERS:
        return "Star Maker uses no jokers"
    if batch == "world":
        return "it has already been seen on a world"
    where = _whereabouts(state, batch, card)
    if batch == "draw":
        return f"{where}. The next card is one of {spaced(may_come(state, batch))}"
    return where


def _whereabouts(state: State, batch: Batch, card: Card) -> str:
    if card in state.hand:
        return "it is in your hand"
    if card in state.discard:
        return "it is in the Discard stack"
    if card in state.lost:
        return "it was lost"
    if card not in state.draw:
        return "it is not one of your cards"
    if batch == "draw":
        return "it went under the Draw stack in a later shuffle"
    return "it is in the Draw stack"


def arranged(state: State, batch: Batch, cards: tuple[Card, ...]) -> State:
    """Return the state with these cards where the batch will be turned up from."""
    if batch == "draw":
        layer, *below = state.draw_layers
        return attrs.evolve(state, draw_layers=(_swapped(layer, cards, [0]), *below))
    if batch == "world" and state.phase == "facing":
        return attrs.evolve(state, world_stack=_with_first_world(state.world_stack, cards))
    if batch == "world":
        # The deal has already turned up the first world.
        worlds = _with_first_world((state.world, *state.world_stack), cards)
        return attrs.evolve(state, world=worlds[0], world_stack=worlds[1:])
    # In one pile, the next Crisis is at 0 and the next Companion at `ahead`. Once both of their
    # stacks are empty, the Final is at 0.
    ahead = len(state.crisis_stack)
    pile = state.crisis_stack + state.companion_stack + state.final_stack
    pile = _swapped(pile, cards, [0, ahead])
    return attrs.evolve(
        state, crisis_stack=pile[:ahead], companion_stack=pile[ahead:-1], final_stack=pile[-1:]
    )


def _with_first_world(
    worlds: tuple[tuple[Card, ...], ...], cards: tuple[Card, ...]
) -> tuple[tuple[Card, ...], ...]:
    pile = _swapped(sum(worlds, ()), cards, range(WORLD_CARDS))
    return tuple(pile[at : at + WORLD_CARDS] for at in range(0, len(pile), WORLD_CARDS))


def _swapped(
    pile: tuple[Card, ...], cards: tuple[Card, ...], places: Sequence[int]
) -> tuple[Card, ...]:
    """Swap each card into its place. A card from outside the pile puts the other one out of it."""
    swapped = list(pile)
    for card, place in zip(cards, places, strict=False):
        if card in swapped:
            swapped[swapped.index(card)] = swapped[place]
        swapped[place] = card
    return tuple(swapped)
