"""Information-set Monte Carlo tree search, as Cowling, Powley and Whitehouse (2012) give it."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf, log, sqrt
from random import Random
from typing import Generic, final

import attrs

from cardrites.bots.turns import check_turn
from cardrites.core.errors import InvalidArgument
from cardrites.core.game.protocols import A, ResamplingGame, S, V, check_game_object
from cardrites.core.rng import Rng
from cardrites.core.validation import whole

_EXPLORATION = 0.7


@attrs.define
class _Node:
    """An action by a seat, after the actions on the way to it."""

    children: dict[tuple[int, object], _Node] = attrs.Factory(dict)
    tries: int = 0
    offers: int = 0
    payoff: float = 0


@final
@attrs.frozen
class ISMCTS(Generic[S, A, V]):
    """A bot for any game that can resample. It searches one tree, on ever new guesses at the state.

    Each seat in the tree plays for its own payoff. Beyond the tree, all play at random.

    Attributes:
        game: The game that it plays.
        iterations: How many guesses it plays out for each decision.
    """

    game: ResamplingGame[S, A, V]
    iterations: int = attrs.field(default=1000, kw_only=True)

    def __attrs_post_init__(self) -> None:
        check_game_object(self.game)
        if not hasattr(self.game, "resample"):
            raise InvalidArgument(f"{self.game.name} can't be searched: it has no 'resample'")
        whole(self.iterations, "iterations", 1)

    def __call__(self, view: V, actions: Sequence[A], rng: Random) -> A:
        """Return the action that the search tried most."""
        check_turn(view, actions, rng)
        if len(actions) == 1:
            return actions[0]
        root, guesses = _Node(), Rng(rng.getrandbits(64))
        lowest, highest = inf, -inf
        for iteration in range(self.iterations):
            state = self.game.resample(view, guesses.split(iteration))
            if not iteration and not {*actions} <= {*self.game.legal_actions(state)}:
                raise InvalidArgument(
                    f"these actions don't fit this view: seat {state.to_act} is to act"
                )
            # Payoffs may be points, so exploration is scaled to the range that has been seen.
            state, path = self._descend(root, state, max(highest - lowest, 0) or 1, rng)
            while state.outcome is None:
                state = self.game.apply(state, rng.choice(self.game.legal_actions(state)))
            payoffs = state.outcome.payoffs
            lowest, highest = min(lowest, *payoffs), max(highest, *payoffs)
            for seat, node in path:
                node.tries += 1
                node.payoff += payoffs[seat]
        tried = {action: (node.tries, node.payoff) for (_, action), node in root.children.items()}
        return max(actions, key=lambda action: tried.get(action, (0, 0)))

    def _descend(
        self, node: _Node, state: S, scale: float, rng: Random
    ) -> tuple[S, list[tuple[int, _Node]]]:
        """Follow the most promising actions until one is new, and return the nodes passed."""
        path: list[tuple[int, _Node]] = []
        while (seat := state.to_act) is not None and (not path or node.tries):
            untried, tried = [], []
            for action in self.game.legal_actions(state):
                child = node.children.get((seat, action))
                if child is None:
                    untried.append(action)
                else:
                    child.offers += 1
                    doubt = _EXPLORATION * scale * sqrt(log(child.offers) / child.tries)
                    tried.append((child.payoff / child.tries + doubt, action, child))
            if untried:
                action = rng.choice(untried)
                node = node.children.setdefault((seat, action), _Node(offers=1))
            else:
                _, action, node = max(tried, key=lambda option: option[0])
            path.append((seat, node))
            state = self.game.apply(state, action)
        return state, path
