"""Star Maker played by two small networks: one values a deck, and one says when to stop drawing."""

from collections.abc import Sequence
from random import Random
from statistics import fmean

from cardrites.bots.turns import check_turn
from cardrites.bots.values import ActionValue
from cardrites.core.rng import Rng
from cardrites.core.validation import as_instance, as_int
from cardrites.starmaker.analysis.odds import odds
from cardrites.starmaker.bots.chances import FEWEST_ANSWERS, chance
from cardrites.starmaker.bots.expert_features import Prospects
from cardrites.starmaker.bots.expert_value import (
    gain_by_stopping,
    worth_of_facing,
    worth_of_leaving,
)
from cardrites.starmaker.bots.heuristic_bot import heuristic
from cardrites.starmaker.bots.winnable import by_action, prizes
from cardrites.starmaker.engine.api import answer
from cardrites.starmaker.engine.resampling import resample
from cardrites.starmaker.model.actions import ANSWER, DEPART, FACE, Action
from cardrites.starmaker.model.views import View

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

    A value is the chance of winning the journey after the action.
    """
    check_turn(as_instance(view, View, "the view"), actions, rng)
    budget = _BUDGET if budget is None else as_int(budget, "budget", 1)
    if view.visit < view.rules.visits and view.phase == "facing":
        return by_action(view, actions, worth_of_leaving(view, prizes(view, actions)))
    if view.phase != "answering":
        return {action: ActionValue(float(action != DEPART)) for action in actions}
    if view.visit == view.rules.visits:
        facing, going_on = odds(view), odds(view, view.rules.questions - view.answers)
        return {
            action: ActionValue(float(facing if action == FACE else going_on)) for action in actions
        }
    values: dict[Action, float] = {FACE: worth_of_facing(view, Prospects(view))}
    if ANSWER in actions and view.answers >= FEWEST_ANSWERS:
        values[ANSWER] = min(max(values[FACE] - gain_by_stopping(view, budget), 0), 1)
    elif ANSWER in actions:
        guesses = [resample(view, Rng(rng.getrandbits(64))) for _ in range(budget)]
        values[ANSWER] = max(values[FACE], fmean(chance(answer(guess)) for guess in guesses))
    return {action: ActionValue(values[action]) for action in actions}
