"""Refusing a position that no game could reach, by name."""

from collections.abc import Iterator
from itertools import chain

from cardrites import french
from cardrites.core.cards import repeated
from cardrites.core.errors import ImpossiblePosition
from cardrites.core.wording import a_few, counted
from cardrites.starmaker.engine.resampling import challenges_ahead, final_ahead
from cardrites.starmaker.engine.transitions import EPIPHANY, FADED, HOMECOMING, earned_final
from cardrites.starmaker.model.state import (
    LEAST_DRAW,
    SECTIONS,
    WORLD_CARDS,
    State,
    open_challenges,
)


def checked(state: State) -> State:
    """Return the state, or raise `ImpossiblePosition` for the first fault in it."""
    fault = next(_faults(state), None)
    if fault is not None:
        raise ImpossiblePosition(fault)
    return state


def _faults(state: State) -> Iterator[str]:
    """Yield faults. Only the first is read, so each check may count on those before it."""
    yield from _stage_faults(state)
    yield from _face_up_faults(state)
    yield from _card_faults(state)
    yield from _win_faults(state)
    yield from _stack_faults(state)
    yield from _player_pile_faults(state)
    yield from _section_faults(state)


def _faces_a_world(state: State) -> bool:
    """Say whether this visit's Crisis and Companion have been turned up."""
    return state.phase == "facing" and state.visit < state.rules.visits


def _won_before_this_visit(state: State) -> tuple[int, int]:
    """Count the Crisis cards, and the Companions, that were won on earlier visits."""
    crises, companions = state.crises_won, state.companions_won
    if _faces_a_world(state) and state.crisis is None:
        crises -= 1
    if _faces_a_world(state) and state.companion is None:
        companions -= 1
    return crises, companions


def _stage_faults(state: State) -> Iterator[str]:
    if not 0 <= state.visit <= state.rules.visits:
        yield f"visit is from 0 to {state.rules.visits}, not {state.visit}"
    if not 0 <= state.answers <= state.rules.questions:
        most = state.rules.questions
        yield f"a visit has at most {most} answers, and so cards drawn, not {state.answers}"
    if (state.phase == "over") != (state.outcome is not None):
        yield "a game has an outcome exactly when its phase is over"
    if state.outcome not in (None, EPIPHANY, FADED, HOMECOMING):
        yield f"no journey ends in {state.outcome}"
    if state.outcome is not None and state.visit < state.rules.visits:
        yield "a journey ends only after its last visit"
    reached_final = state.outcome != HOMECOMING
    if state.visit == state.rules.visits and reached_final != earned_final(state):
        needed = state.rules.needed
        yield f"the Final is reached exactly when {needed} cards of each kind have been won"


def _face_up_faults(state: State) -> Iterator[str]:
    allowed = {"final"} if state.visit == state.rules.visits else {"crisis", "companion"}
    for challenge in open_challenges(state):
        if state.phase != "facing" or challenge not in allowed:
            yield f"the {challenge.title()} can't be face up at this point"
    if state.phase == "facing" and state.visit == state.rules.visits and state.final is None:
        yield "the Final must be face up"


def _card_faults(state: State) -> Iterator[str]:
    owned = state.hand + state.draw + state.discard
    stacks = state.crisis_stack + state.companion_stack + state.final_stack
    second_deck = [*owned, *stacks, *state.lost, *open_challenges(state).values()]
    first_deck = [*state.world, *state.seen_worlds, *chain.from_iterable(state.world_stack)]
    if any(card in french.JOKERS for card in first_deck + second_deck):
        yield "Star Maker uses no jokers"
    if twice := repeated(second_deck):
        yield f"{twice} is in two places"
    if twice := repeated(first_deck):
        yield f"the World card {twice} is in two places"
    if missing := [card for card in state.rules.starter if card not in owned]:
        yield f"the player's cards lack {a_few(missing)}, of the starter deck"


def _win_faults(state: State) -> Iterator[str]:
    visit = state.visit
    for name, won in zip(("Crisis", "Companion"), _won_before_this_visit(state), strict=True):
        if not 0 <= won <= visit:
            yield f"{counted(won, name + ' card')} can't be won in {counted(visit, 'visit')}"
    won = state.crises_won + state.companions_won
    if state.outcome == EPIPHANY:
        won += 1
    gained = len(state.hand + state.draw + state.discard) - len(state.rules.starter)
    if gained != won:
        yield f"the player has {counted(gained, 'card')} beyond the starter deck, but won {won}"


def _stack_faults(state: State) -> Iterator[str]:
    visit, visits = state.visit, state.rules.visits
    lost = 2 * visit - sum(_won_before_this_visit(state))
    if state.outcome == FADED:
        lost += 1
    ahead = challenges_ahead(state)
    for name, cards, due in (
        ("lost challenges", state.lost, lost),
        ("cards in the Crisis stack", state.crisis_stack, ahead),
        ("cards in the Companion stack", state.companion_stack, ahead),
        ("Final cards face down", state.final_stack, 1 if final_ahead(state) else 0),
        ("World cards face up", state.world, WORLD_CARDS if visit < visits else 0),
        ("World cards of earlier visits", state.seen_worlds, WORLD_CARDS * visit),
        ("worlds to come", state.world_stack, max(0, visits - 1 - visit)),
        *(("cards in each world", world, WORLD_CARDS) for world in state.world_stack),
    ):
        if len(cards) != due:
            yield f"at this point the number of {name} must be {due}, not {len(cards)}"


def _player_pile_faults(state: State) -> Iterator[str]:
    won_here = _faces_a_world(state) and (state.crisis is None or state.companion is None)
    has_spent = won_here or state.outcome == EPIPHANY
    # A spend gives up at least one card, and gains exactly one.
    least_in_hand = 1 if has_spent else state.answers
    if not least_in_hand <= len(state.hand) <= state.answers:
        yield f"a hand of {len(state.hand)} can't follow {counted(state.answers, 'answer')}"
    if state.outcome in (FADED, HOMECOMING) and state.hand:
        yield "the hand is discarded on departing"
    if len(state.draw) < LEAST_DRAW:
        yield f"the Draw stack never has fewer than {LEAST_DRAW} cards, and has {len(state.draw)}"
    if not all(state.draw_layers) or sum(map(len, state.draw_layers[:-1])) >= LEAST_DRAW:
        yield f"a layer goes under the Draw stack only when that has fewer than {LEAST_DRAW} cards"
    just_shuffled = state.visit in (0, state.rules.visits) and state.outcome != HOMECOMING
    may_have_discards = has_spent or state.outcome is not None
    if just_shuffled and len(state.draw_layers) > 1:
        yield "all the player's cards were just shuffled together, so the Draw stack has one layer"
    if just_shuffled and state.discard and not may_have_discards:
        yield "all the player's cards were just shuffled together, so none can have been discarded"


def _section_faults(state: State) -> Iterator[str]:
    visit = min(state.visit, state.rules.visits - 1)
    index = SECTIONS.index(state.section)
    _, before = _won_before_this_visit(state)
    # The last visit's Companion leads nowhere, and by now it can't be told from the others.
    counts = (before, before - 1) if state.visit == state.rules.visits else (before,)
    fitting = [won for won in counts if 0 <= won <= visit and index == min(won, len(SECTIONS) - 1)]
    if not fitting:
        yield f"winning {counted(before, 'Companion')} does not lead to the section {state.section}"
    least = visit if index == 0 else min(fitting) - index
    if not least <= state.section_visit <= visit - index:
        yield f"section_visit must be from {least} to {visit - index}, not {state.section_visit}"
