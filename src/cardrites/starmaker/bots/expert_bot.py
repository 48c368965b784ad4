"""Star Maker played by two small networks: one values a deck, and one says when to stop drawing."""

from collections.abc import Sequence
from random import Random

from cardrites.bots.turns import check_turn
from cardrites.bots.values import ActionValue
from cardrites.core.validation import as_instance, as_int
from cardrites.starmaker.bots.expert_value import gain_by_stopping, worth_of_leaving
from cardrites.starmaker.bots.heuristic_bot import heuristic, heuristic_values
from cardrites.starmaker.bots.winnable import by_action, prizes
from cardrites.starmaker.model.actions import FACE, Action
from cardrites.starmaker.model.views import View

# With fewer cards than this in hand, it all but never pays to stop.
FEWEST_ANSWERS = 2
_BUDGET = 30


def expert(
    view: View, actions: Sequence[Action], rng: Random, *, budget: int | None = None
) -> Action:
    """Win the challenges that leave the best prospects, and stop answering when that pays.

    It may stop early to leave good cards on top for the next visit, or to time a reshuffle.

    Args:
        view: The player's view.
        actions: What it may do.
        rng: It is not used.
        budget: The most hands that it may look ahead to, when it is unsure whether to stop. The
            default is 30.
    """
    check_turn(as_instance(view, View, "the view"), actions, rng)
    budget = _BUDGET if budget is None else as_int(budget, "budget", 1)
    if len(actions) > 1 and view.visit < view.rules.visits:
        if view.phase == "answering":
            stops = view.answers >= FEWEST_ANSWERS and gain_by_stopping(view, budget) > 0
            return FACE if stops else actions[0]
        ways = prizes(view, actions)
        worth = worth_of_leaving(view, ways)
        if any(worth.values()):
            return ways[max(ways, key=worth.__getitem__)]
    return heuristic(view, actions, rng)


def expert_values(
    view: View, actions: Sequence[Action], rng: Random, *, budget: int | None = None
) -> dict[Action, ActionValue]:
    """Give the expert's chance of a win after each action.

    While answering, `answer` is 0, and `face` is what stopping adds to that chance. Where the
    expert does not ask its networks, the values are the heuristic's.
    """
    check_turn(as_instance(view, View, "the view"), actions, rng)
    budget = _BUDGET if budget is None else as_int(budget, "budget", 1)
    if view.visit < view.rules.visits:
        if view.phase == "facing":
            worth = worth_of_leaving(view, prizes(view, actions))
            if any(worth.values()):
                return by_action(view, actions, worth)
        elif len(actions) > 1 and view.answers >= FEWEST_ANSWERS:
            gain = gain_by_stopping(view, budget)
            return {action: ActionValue(gain if action == FACE else 0.0) for action in actions}
    return heuristic_values(view, actions, rng)
