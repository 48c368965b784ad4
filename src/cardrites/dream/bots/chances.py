"""Each seat's chance of a win, as the expert's network judges a table."""

from math import exp, fsum

from cardrites.bots.networks import network
from cardrites.dream.bots.expert_features import Describer
from cardrites.dream.bots.lookahead import worths
from cardrites.dream.engine.api import apply, legal_actions
from cardrites.dream.model.actions import Show
from cardrites.dream.model.state import State

# A seat ends its turn on the table that the network likes best, so that table is overrated. A guess
# also gives its rivals worse hidden cards than they would have kept. This was fitted to self-play.
_AFTER_A_TURN = 0.8


class Judge:
    """Gives the chance of a win for a seat, at each table that may follow a state."""

    def __init__(self, start: State, seat: int) -> None:
        self.tables = 0
        self._seat = seat
        self._describe = Describer(start, seat)
        self._network = network("dream", "table")

    def __call__(self, state: State) -> float:
        self.tables += 1
        if state.outcome is not None:
            return state.outcome.payoffs[self._seat]
        if state.seats[self._seat].imploded:
            return 0
        log_odds = self._network.output(self._network.weighted_sum(self._describe(state)))
        return 1 / (1 + exp(-log_odds))


def chances(state: State) -> tuple[float, ...]:
    """Finish the turn as the expert would, and judge the table for each seat."""
    while (seat := state.to_act) is not None and state.phase != "move":
        actions = legal_actions(state)
        if state.phase == "opening":
            values = state.rules.values.of
            choice = Show(min(state.seats[seat].hand, key=values.__getitem__))
            state = apply(state, choice)
        elif len(actions) == 1:
            state = apply(state, actions[0])
        else:
            found = worths(state, actions, Judge(state, seat), only_best=True)
            state = apply(state, max(found, key=lambda pair: pair[1])[0])
    if state.outcome is not None:
        return state.outcome.payoffs
    each = [Judge(state, seat)(state) for seat in range(len(state.seats))]
    if len(each) == 1:
        return tuple(each)
    each[state.turn - 1] *= _AFTER_A_TURN
    total = fsum(each)  # With rivals, somebody wins.
    return tuple([chance / total for chance in each])
