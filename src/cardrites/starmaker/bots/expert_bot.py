"""Star Maker played by two small networks: one values a deck, and one says when to stop drawing."""

from collections.abc import Sequence
from math import inf
from random import Random

from cardrites.bots.turns import check_turn
from cardrites.bots.values import ActionValue
from cardrites.bots.weights import network
from cardrites.core.rng import Rng
from cardrites.core.validation import instance
from cardrites.starmaker.bots import expert_features
from cardrites.starmaker.bots.heuristic_bot import heuristic, heuristic_values
from cardrites.starmaker.bots.winnable import by_action, prizes
from cardrites.starmaker.engine.api import apply, legal_actions
from cardrites.starmaker.engine.resampling import resample
from cardrites.starmaker.model.actions import FACE, Action
from cardrites.starmaker.model.state import State
from cardrites.starmaker.model.views import View
from cardrites.starmaker.model.views import view as view_of

# With fewer cards than this in hand, it never pays to stop.
FEWEST_ANSWERS = 2

# What the next visit shows of the deck does not depend on the cards that are guessed.
_ANY_GUESS = Rng(0)


def expert(view: View, actions: Sequence[Action], rng: Random) -> Action:
    """Win the challenges that leave the best prospects, and stop answering when that pays.

    It may stop early to leave good cards on top for the next visit, or to time a reshuffle.
    """
    instance(view, View, "the view")
    check_turn(view, actions, rng)
    if len(actions) == 1 or view.visit == view.rules.visits:
        return actions[0]
    if view.phase == "answering":
        early = view.answers < FEWEST_ANSWERS
        stops = not early and network("starmaker", "stop", expert_features.stopping(view)) >= 0
        return FACE if stops else actions[0]
    ways = departures(resample(view, _ANY_GUESS))
    hopeful = [way for way in ways if has_hope(way[1])]
    if not hopeful:
        return heuristic(view, actions, rng)
    return max(hopeful, key=lambda way: _value(way[1]))[0]


def expert_values(view: View, actions: Sequence[Action], rng: Random) -> dict[Action, ActionValue]:
    """Give the networks' scores, which are `-inf` for an action that leaves no way to win.

    While answering, `answer` is 0, and `face` is how much better it is to stop. Where the expert
    does not ask its networks, the values are the heuristic's.
    """
    check_turn(instance(view, View, "the view"), actions, rng)
    if view.phase == "answering" and len(actions) > 1 and view.visit < view.rules.visits:
        if view.answers >= FEWEST_ANSWERS:
            stop = network("starmaker", "stop", expert_features.stopping(view))
            return {action: ActionValue(stop if action == FACE else 0.0) for action in actions}
    elif view.phase == "facing" and view.visit < view.rules.visits:
        state = resample(view, _ANY_GUESS)
        ends = zip(prizes(view, legal_actions(state)), departures(state), strict=True)
        worth = {won: _value(end) if has_hope(end) else -inf for won, (_, end) in ends}
        if max(worth.values()) > -inf:
            return by_action(view, actions, worth)
    return heuristic_values(view, actions, rng)


def _value(state: State) -> float:
    return network("starmaker", "value", expert_features.prospects(view_of(state)))


def departures(state: State) -> list[tuple[Action, State]]:
    """For each set of challenges that can be won, give the first action and the next visit."""
    ways = []
    for won, first in prizes(view_of(state), legal_actions(state)).items():
        after = apply(state, first)
        if len(won) == 2:
            after = apply(after, legal_actions(after)[0])
        ways.append((first, apply(after, legal_actions(after)[-1]) if won else after))
    return ways


def has_hope(state: State) -> bool:
    """At the start of a visit: enough visits are left to reach the Final."""
    return (
        min(state.crises_won, state.companions_won) + state.rules.visits - state.visit
        >= state.rules.needed
    )
