"""Dream played with a trained judgement of each table, on many guesses at the hidden cards."""

from collections.abc import Callable, Sequence
from math import exp
from random import Random
from typing import TypeAlias

from cardrites.bots.networks import network
from cardrites.bots.values import ActionValue, favourite
from cardrites.core.rng import Rng
from cardrites.core.validation import as_int
from cardrites.dream.bots.expert_features import Describer
from cardrites.dream.bots.heuristic_bot import check_own_turn, heuristic_values
from cardrites.dream.bots.lookahead import stand_in, worths
from cardrites.dream.engine.resampling import resample
from cardrites.dream.model.actions import Action
from cardrites.dream.model.state import State
from cardrites.dream.model.views import View

_BUDGET = 3000
# A guess counts as at least this many tables, since a small choice gains little from many guesses.
_LEAST_COST = 50

_Guess: TypeAlias = Callable[[View, Rng], State]


def expert(
    view: View, actions: Sequence[Action], rng: Random, *, budget: int | None = None
) -> Action:
    """The strongest bot for Dream. It judges each way to finish its turn with a trained network.

    It guesses the hidden cards many times, and tries its actions on every guess. As it goes, it
    stops trying the actions that are doing worst.

    Args:
        view: The view of the seat that must act.
        actions: That seat's legal actions.
        rng: A `random.Random`, with which the bot makes its guesses.
        budget: How hard to think. The bot makes no new guess once it has judged this many states.
            The default is 3,000.

    Raises:
        InvalidArgument: If the view is not that of the seat to act, or there are no actions.

    Examples:
        >>> from random import Random
        >>> from cardrites import dream
        >>> state = dream.new_game(players=1, seed=7)
        >>> dream.bots.expert(dream.view(state, 0), dream.legal_actions(state), Random(0))
        <play M11>
    """
    check_own_turn(view, actions, rng)
    budget = _BUDGET if budget is None else as_int(budget, "budget", 1)
    return choose_by_guessing(view, actions, rng, budget, resample)


def expert_values(
    view: View, actions: Sequence[Action], rng: Random, *, budget: int | None = None
) -> dict[Action, ActionValue]:
    """Return what `expert` thinks of each action. The arguments and errors are the same.

    `value` is the chance of a win after the action, and `visits` is the number of guesses on which
    the action was tried. In the opening, the result is that of `heuristic_values`.
    """
    check_own_turn(view, actions, rng)
    budget = _BUDGET if budget is None else as_int(budget, "budget", 1)
    return _values(view, actions, rng, budget, resample)


def choose_by_guessing(
    view: View, actions: Sequence[Action], rng: Random, budget: int, guess: _Guess
) -> Action:
    """Choose as the expert does, on the states that `guess` gives. The study gives the true one."""
    if len(actions) == 1:
        return actions[0]
    return favourite(_values(view, actions, rng, budget, guess))


def _values(
    view: View, actions: Sequence[Action], rng: Random, budget: int, guess: _Guess
) -> dict[Action, ActionValue]:
    if view.phase == "opening":
        return heuristic_values(view, actions, rng)
    stand_ins = {action: stand_in(view, action) for action in actions}
    totals = dict.fromkeys(stand_ins.values(), 0.0)
    guesses = dict.fromkeys(totals, 0)
    leaders, spent = list(totals), 0
    while spent < budget:
        state = guess(view, Rng(rng.getrandbits(64)))
        judge = _Judge(state)
        for action, chance in worths(state, leaders, judge):
            totals[action] += chance
            guesses[action] += 1
        spent += max(judge.tables, _LEAST_COST)
        # The share of actions that stay in is the square of the share of the budget that is left.
        kept = max(2, len(totals) * (budget - spent) ** 2 // budget**2 + 1)
        leaders = sorted(leaders, key=lambda action: totals[action], reverse=True)[:kept]
    return {
        action: ActionValue(totals[judged] / guesses[judged], guesses[judged])
        for action, judged in stand_ins.items()
    }


class _Judge:
    """Gives the chance of a win, at each table that may follow a state, for its seat to act."""

    def __init__(self, start: State) -> None:
        self.tables = 0
        self._seat = start.to_act or 0
        self._describe = Describer(start, self._seat)
        self._network = network("dream", "table")

    def __call__(self, state: State) -> float:
        self.tables += 1
        if state.outcome is not None:
            return state.outcome.payoffs[self._seat]
        if state.seats[self._seat].imploded:
            return 0
        log_odds = self._network.output(self._network.weighted_sum(self._describe(state)))
        return 1 / (1 + exp(-log_odds))
