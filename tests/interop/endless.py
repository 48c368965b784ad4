"""A game that never ends, and whose name has a space."""

import attrs


@attrs.frozen
class Tally:
    total: int = 0
    to_act: int = 0
    outcome: None = None


class Numbers:
    version, action_count, observation_size = 1, 2, 1

    def action_id(self, view, action):
        return action

    def observe(self, view):
        return [view % 2]


@attrs.frozen
class Endless:
    """Seats 0 and 1 add to a tally by turns. Any other seat waits for ever."""

    players: int = 2
    name = "add and pass"
    encoding = Numbers()

    def new(self, seed):
        return Tally()

    def legal_actions(self, state):
        return (0, 1)

    def apply(self, state, action):
        return Tally(state.total + action, 1 - state.to_act)

    def view(self, state, seat):
        return state.total
