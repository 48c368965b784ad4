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
    """The strongest bot for Star Maker. Two trained networks tell it what to win and when to stop.

    It wins the challenges that leave it the best chance in the rest of the journey. It may stop
    answering early, to leave good cards on top for the next visit or to time a reshuffle.

    Args:
        view: The player's view.
        actions: The legal actions.
        rng: A `random.Random`, which every bot is given. This one makes no use of it.
        budget: How hard to think. When the bot is unsure whether to stop answering, it looks ahead
            to at most this many hands. The default is 30.

    Raises:
        InvalidArgument: If the view is not of Star Maker, or there are no actions.

    Examples:
        >>> from random import Random
        >>> from cardrites import starmaker
        >>> state = starmaker.new_game(seed=8)
        >>> starmaker.bots.expert(starmaker.view(state), starmaker.legal_actions(state), Random(0))
        <answer>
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
            return ways[max(ways, key=lambda won: worth[won])]
    return heuristic(view, actions, rng)


def expert_values(
    view: View, actions: Sequence[Action], rng: Random, *, budget: int | None = None
) -> dict[Action, ActionValue]:
    """Return what `expert` thinks of each action. The arguments and errors are the same.

    Once the challenges are face up, a value is the chance of winning the journey after the action.
    While answering, `answer` has the value 0, and `face` has the change in that chance from
    stopping now.

    The result is that of `heuristic_values` wherever the expert plays as the heuristic does. That
    is before the second answer of a visit, when it can answer no more, in the Final, and when the
    journey can no longer be won.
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
