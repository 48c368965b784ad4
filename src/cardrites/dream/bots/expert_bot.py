"""Dream played with a trained judgement of each table, on many guesses at the hidden cards."""

from collections.abc import Sequence
from random import Random
from statistics import fmean

import attrs

from cardrites.bots.values import ActionValue, favourite
from cardrites.core.rng import Rng
from cardrites.core.validation import as_int
from cardrites.dream.bots.chances import Judge, chances
from cardrites.dream.bots.heuristic_bot import check_own_turn, heuristic_values
from cardrites.dream.bots.lookahead import stand_in, worths
from cardrites.dream.engine.api import apply
from cardrites.dream.engine.resampling import resample
from cardrites.dream.model.actions import Action
from cardrites.dream.model.views import View

_BUDGET = 3000
# A guess counts as at least this many tables, since a small choice gains little from many guesses.
_LEAST_COST = 50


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
    if len(actions) == 1:
        return actions[0]
    if view.phase == "opening":
        return favourite(heuristic_values(view, actions, rng))
    return favourite(_values(view, actions, rng, budget))


def expert_values(
    view: View, actions: Sequence[Action], rng: Random, *, budget: int | None = None
) -> dict[Action, ActionValue]:
    """Return what `expert` thinks of each action. The arguments and errors are the same.

    `value` is the chance of a win after the action, and `visits` is the number of guesses on which
    the action was tried. In the opening the expert shows its lowest card, whatever the values.
    """
    check_own_turn(view, actions, rng)
    budget = _BUDGET if budget is None else as_int(budget, "budget", 1)
    if view.phase == "opening":
        return _opening_values(view, actions, rng, budget)
    return _values(view, actions, rng, budget)


def _opening_values(
    view: View, actions: Sequence[Action], rng: Random, budget: int
) -> dict[Action, ActionValue]:
    """Guess that every rival shows its lowest card, even one that has already picked."""
    guesses, value = [], view.rules.values.of.__getitem__
    for _ in range(budget // _LEAST_COST + 1):
        state = resample(view, Rng(rng.getrandbits(64)))
        seats = [attrs.evolve(s, pick=min(s.hand, key=value)) if s.pick else s for s in state.seats]
        guesses.append(attrs.evolve(state, seats=tuple(seats)))
    seat = view.to_act or 0
    return {
        action: ActionValue(fmean(chances(apply(guess, action))[seat] for guess in guesses))
        for action in actions
    }


def _values(
    view: View, actions: Sequence[Action], rng: Random, budget: int
) -> dict[Action, ActionValue]:
    stand_ins = {action: stand_in(view, action) for action in actions}
    totals = dict.fromkeys(stand_ins.values(), 0.0)
    guesses = dict.fromkeys(totals, 0)
    leaders, spent = list(totals), 0
    while spent < budget:
        state = resample(view, Rng(rng.getrandbits(64)))
        judge = Judge(state, view.to_act or 0)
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
