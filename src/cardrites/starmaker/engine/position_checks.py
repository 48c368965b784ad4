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
    # Only the first fault is read, so each check may count on those before it.
    checks = (_stage_faults, _card_faults, _count_faults, _pile_faults, _section_faults)
    for fault in chain.from_iterable(check(state) for check in checks):
        raise ImpossiblePosition(fault)
    return state


def _won_here(state: State) -> tuple[bool, bool]:
    """Whether this visit's Crisis, and its Companion, have been won."""
    faced = state.phase == "facing" and state.visit < state.rules.visits
    return faced and state.crisis is None, faced and state.companion is None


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
    if state.visit == state.rules.visits and earned_final(state) == (state.outcome == HOMECOMING):
        needed = state.rules.needed
        yield f"the Final is reached exactly when {needed} cards of each kind have been won"
    allowed = {"final"} if state.visit == state.rules.visits else {"crisis", "companion"}
    for challenge in open_challenges(state):
        if state.phase != "facing" or challenge not in allowed:
            yield f"the {challenge.title()} can't be face up at this point"
    if state.phase == "facing" and state.visit == state.rules.visits and state.final is None:
        yield "the Final must be face up"


def _card_faults(state: State) -> Iterator[str]:
    owned = state.hand + state.draw + state.discard
    stacks = state.crisis_stack + state.companion_stack + state.final_stack
    second = [*owned, *stacks, *state.lost, *open_challenges(state).values()]
    first = [*state.world, *state.seen_worlds, *chain.from_iterable(state.world_stack)]
    if any(card in french.JOKERS for card in first + second):
        yield "Star Maker uses no jokers"
    if twice := repeated(second):
        yield f"{twice} is in two places"
    if twice := repeated(first):
        yield f"the World card {twice} is in two places"
    if missing := [card for card in state.rules.starter if card not in owned]:
        yield f"the player's cards lack {a_few(missing)}, of the starter deck"


def _count_faults(state: State) -> Iterator[str]:
    visit, here = state.visit, _won_here(state)
    earlier = (state.crises_won - here[0], state.companions_won - here[1])
    for name, won in zip(("Crisis", "Companion"), earlier, strict=True):
        if not 0 <= won <= visit:
            yield f"{counted(won, name + ' card')} can't be won in {counted(visit, 'visit')}"
    won = state.crises_won + state.companions_won + (state.outcome == EPIPHANY)
    gained = len(state.hand + state.draw + state.discard) - len(state.rules.starter)
    if gained != won:
        yield f"the player has {counted(gained, 'card')} beyond the starter deck, but won {won}"
    ahead = challenges_ahead(state)
    for name, cards, due in (
        ("lost challenges", state.lost, 2 * visit - sum(earlier) + (state.outcome == FADED)),
        ("cards in the Crisis stack", state.crisis_stack, ahead),
        ("cards in the Companion stack", state.companion_stack, ahead),
        ("Final cards face down", state.final_stack, int(final_ahead(state))),
        ("World cards face up", state.world, WORLD_CARDS * (visit < state.rules.visits)),
        ("World cards of earlier visits", state.seen_worlds, WORLD_CARDS * visit),
        ("worlds to come", state.world_stack, max(0, state.rules.visits - 1 - visit)),
        *(("cards in each world", world, WORLD_CARDS) for world in state.world_stack),
    ):
        if len(cards) != due:
            yield f"at this point the number of {name} must be {due}, not {len(cards)}"


def _pile_faults(state: State) -> Iterator[str]:
    # A spend gives up at least one card, and gains exactly one.
    spent = any(_won_here(state)) or state.outcome == EPIPHANY
    if not (1 <= len(state.hand) <= state.answers if spent else len(state.hand) == state.answers):
        yield f"a hand of {len(state.hand)} can't follow {counted(state.answers, 'answer')}"
    if state.outcome in (FADED, HOMECOMING) and state.hand:
        yield "the hand is discarded on departing"
    if len(state.draw) < LEAST_DRAW:
        yield f"the Draw stack never has fewer than {LEAST_DRAW} cards, and has {len(state.draw)}"
    if not all(state.draw_layers) or sum(map(len, state.draw_layers[:-1])) >= LEAST_DRAW:
        yield f"a layer goes under the Draw stack only when that has fewer than {LEAST_DRAW} cards"
    fresh = state.visit in (0, state.rules.visits) and state.outcome != HOMECOMING
    if fresh and (len(state.draw_layers) > 1 or (state.discard and not (spent or state.outcome))):
        yield "all the player's cards were just shuffled together, so none can have been discarded"


def _section_faults(state: State) -> Iterator[str]:
    visit, index = min(state.visit, state.rules.visits - 1), SECTIONS.index(state.section)
    before = state.companions_won - _won_here(state)[1]
    # The last visit's Companion leads nowhere, and by now it can't be told from the others.
    counts = (before, before - 1) if state.visit == state.rules.visits else (before,)
    fitting = [won for won in counts if 0 <= won <= visit and index == min(won, len(SECTIONS) - 1)]
    if not fitting:
        yield f"winning {counted(before, 'Companion')} does not lead to the section {state.section}"
    least = visit if index == 0 else min(fitting) - index
    if not least <= state.section_visit <= visit - index:
        yield f"section_visit must be from {least} to {visit - index}, not {state.section_visit}"
