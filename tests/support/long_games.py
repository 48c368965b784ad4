"""Games that a search can't play to the end."""

import attrs

from cardrites import IllegalAction, Outcome, Rng


@attrs.frozen
class Patience:
    stock: tuple[int, ...]
    built: int = 0

    @property
    def to_act(self):
        return 0 if self.stock else None

    @property
    def outcome(self):
        return None if self.stock else Outcome.shared("out", [0], 1)


@attrs.frozen
class Redeals:
    """Turn an open stock three cards at a time, as often as you like, and build from 0 upward.

    Some deals can never come out, and so never end.
    """

    name, players = "redeals", 1

    def new(self, seed):
        return Patience(Rng(seed).shuffle(range(4))[0])

    def legal_actions(self, state):
        if not state.stock:
            return ()
        return ("turn", "build") if state.stock[0] == state.built else ("turn",)

    def apply(self, state, action):
        if action not in self.legal_actions(state):
            raise IllegalAction("not_legal", "that card does not come next")
        if action == "build":
            return Patience(state.stock[1:], state.built + 1)
        turned = 3 % len(state.stock)
        return Patience(state.stock[turned:] + state.stock[:turned], state.built)

    def view(self, state, seat):
        return state

    def resample(self, view, rng):
        return view


@attrs.frozen
class Scores:
    points: tuple[int, int] = (0, 0)
    to_act: int | None = 0
    outcome: Outcome | None = None


@attrs.frozen
class Marathon:
    """Each seat in turn takes fewer than `width` points, until one has the `target`."""

    name, players = "marathon", 2
    width: int = 3
    target: int = 10**9

    def new(self, seed):
        return Scores()

    def legal_actions(self, state):
        return range(0 if state.outcome else self.width)

    def apply(self, state, action):
        if action not in self.legal_actions(state):
            raise IllegalAction("not_legal", "take fewer points")
        seat, (first, second) = state.to_act, state.points
        points = (first, second + action) if seat else (first + action, second)
        if points[seat] >= self.target:
            return Scores(points, None, Outcome.shared("reached", [seat], 2))
        return Scores(points, 1 - seat)

    def view(self, state, seat):
        return state

    def resample(self, view, rng):
        return view
