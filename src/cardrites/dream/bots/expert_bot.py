"""Dream played by trying the likeliest actions out, on many guesses at the hidden cards."""

from collections.abc import Mapping, Sequence
from math import exp, sqrt
from operator import mul
from random import Random

from cardrites.bots.values import ActionValue, favourite
from cardrites.bots.weights import tuned
from cardrites.core.rng import Rng
from cardrites.dream.bots.expert_value import finer_worth
from cardrites.dream.bots.heuristic_bot import CERTAIN, best, check_own_turn, stand_in, worths
from cardrites.dream.bots.heuristic_value import Outlook, readiness, supply_of, worth
from cardrites.dream.engine.api import apply, legal_actions
from cardrites.dream.engine.resampling import resample
from cardrites.dream.model.actions import Action, Ascend, Curse, Play
from cardrites.dream.model.state import State
from cardrites.dream.model.views import View

_OPINIONS = 4
_WIDTH = 6
_GUESSES_A_ROUND = 8
# For each decision at a table of two. With more seats a rollout is longer, so there are fewer.
_ROLLOUTS = 320
# A rollout goes on until the seat has had this many more turns, and then judges the table.
_TURNS_AHEAD = 2
# The first opinion counts as this many rollouts. Near even odds, a unit of it is 1/4 of a win.
_TRUST = 12
# An action is dropped once it lags by this many wins, times the root of the rollouts so far.
_DOUBT = 0.65
_GUESSES_TO_PICK_FROM = 6


def expert(view: View, actions: Sequence[Action], rng: Random) -> Action:
    """Rank the actions with a learned judgement, play on after the best, and take what wins most.

    The actions are tried on the same guesses at the hidden cards, with every seat playing well.
    The guesses lean towards hands that fit their owners' bridges, as kept hands do.
    """
    check_own_turn(view, actions, rng)
    return actions[0] if len(actions) == 1 else favourite(expert_values(view, actions, rng))


def expert_values(view: View, actions: Sequence[Action], rng: Random) -> dict[Action, ActionValue]:
    """Give the expert's rough chance of a win after each action, and its rollouts as visits.

    An action that soon lags gets few rollouts or none. In the opening, the values only rank.
    """
    check_own_turn(view, actions, rng)
    judged = {action: stand_in(view, action) for action in actions}
    opinions = _opinions(view, list(dict.fromkeys(judged.values())), rng)
    found = {action: ActionValue(1 / (1 + exp(-odds)), 0) for action, odds in opinions.items()}
    if view.phase != "opening" and CERTAIN not in opinions.values():
        found |= _tried(view, opinions, rng)
    return {action: found[judged[action]] for action in actions}


def _tried(view: View, opinions: Mapping[Action, float], rng: Random) -> dict[Action, ActionValue]:
    leaders = sorted(opinions, key=opinions.__getitem__, reverse=True)[:_WIDTH]
    wins = {action: _TRUST * opinions[action] / 4 for action in leaders}
    tries, budget = _TRUST, _ROLLOUTS * 2 // max(2, len(view.seats))
    found: dict[Action, ActionValue] = {}
    while True:
        least = max(wins.values()) - _DOUBT * sqrt(tries)
        wins = {action: won for action, won in wins.items() if won >= least}
        if len(wins) == 1 or budget <= 0:
            return found
        for state in _likely_states(view, _GUESSES_A_ROUND, rng):
            for action in wins:
                wins[action] += _prospect(apply(state, action), view.to_act or 0)
        tries, budget = tries + _GUESSES_A_ROUND, budget - _GUESSES_A_ROUND * len(wins)
        for action, won in wins.items():
            found[action] = ActionValue((won + _TRUST / 2) / tries, tries - _TRUST)


def _opinions(view: View, actions: Sequence[Action], rng: Random) -> dict[Action, float]:
    """Judge each action on several guesses, so that one lucky card does not flatter it."""
    judged = [dict(worths(s, actions, finer_worth)) for s in _likely_states(view, _OPINIONS, rng)]
    return {action: sum(each[action] for each in judged) / _OPINIONS for action in judged[0]}


def _likely_states(view: View, number: int, rng: Random) -> list[State]:
    supply = supply_of(view.rules)

    def likelihood(state: State) -> float:
        rivals = (seat for at, seat in enumerate(state.seats) if at != view.seat)
        tells = (
            readiness(seat, view.rules.target, supply)
            for seat in rivals
            if len(seat.deck) < view.rules.deck_size
        )
        return exp(sum(sum(map(mul, tuned("dream")["tells"], tell)) for tell in tells))

    def guess() -> State:
        states = [resample(view, Rng(rng.getrandbits(64))) for _ in range(_GUESSES_TO_PICK_FROM)]
        return rng.choices(states, list(map(likelihood, states)))[0]

    return [guess() for _ in range(number)]


def _prospect(state: State, seat: int) -> float:
    """Play on, and return the seat's chance of a win."""
    starts: list[State] = []
    while state.outcome is None and not state.seats[seat].imploded:
        actions = legal_actions(state)
        if state.phase == "move":
            if len(starts) == _TURNS_AHEAD:
                return 1 / (1 + exp(-finer_worth(state, Outlook(starts[-1]))))
            if state.turn == seat:
                starts.append(state)
            actions = tuple(filter(_is_common, actions))
        state = apply(state, best(state, actions, finer_worth if state.to_act == seat else worth))
    return state.outcome.payoffs[seat] if state.outcome else 0


def _is_common(move: Action) -> bool:
    """The heuristic seldom makes any other move, and rollouts are quicker without them."""
    return not move.down if type(move) is Play else isinstance(move, Curse | Ascend)
