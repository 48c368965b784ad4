"""The chance of winning a journey, as the expert judges it."""

import attrs

from cardrites.starmaker.analysis.odds import odds
from cardrites.starmaker.bots.expert_value import gain_by_stopping, worth_of_leaving
from cardrites.starmaker.bots.winnable import prizes
from cardrites.starmaker.engine.api import answer, face, legal_actions
from cardrites.starmaker.model.actions import Spend
from cardrites.starmaker.model.state import State
from cardrites.starmaker.model.views import view as view_of

# With fewer cards than this in hand, it all but never pays to stop.
FEWEST_ANSWERS = 2


def chance(state: State) -> float:
    """Answer as the expert would, turn up this state's challenges, and judge the best to be had."""
    if state.outcome is not None:
        return state.outcome.payoffs[0]
    rules = state.rules
    if state.phase == "answering" and state.visit and not state.answers:
        # This is the value that was given for leaving the last world, so the two can be compared.
        left = attrs.evolve(view_of(state), visit=state.visit - 1)
        return worth_of_leaving(left, [()])[()]
    if state.visit == rules.visits:
        if state.phase == "answering":
            return float(odds(view_of(state), rules.questions - state.answers))
        return float(any(isinstance(action, Spend) for action in legal_actions(state)))
    while state.phase == "answering" and state.outcome is None:
        goes_on = len(legal_actions(state)) > 1
        if goes_on and state.answers >= FEWEST_ANSWERS:
            goes_on = gain_by_stopping(view_of(state), 1) <= 0
        state = answer(state) if goes_on else face(state)
    view = view_of(state)
    return max(worth_of_leaving(view, prizes(view, legal_actions(state))).values())
