"""A search that answers a person quickly, in any game."""

from collections.abc import Sequence
from random import Random
from typing import Generic

import attrs

from cardrites.bots.search import ISMCTS
from cardrites.core.game.protocols import A, ResamplingGame, S, V
from cardrites.core.rng import Rng

# Work is counted, and not timed, so that a seed keeps its game. A unit is one action listed.
_WORK = 100_000
_WORK_OF_A_STEP = 15
_WORK_OF_A_GUESS = 100
_FEWEST_ITERATIONS, _MOST_ITERATIONS = 4, 1000


@attrs.frozen
class QuickSearch(Generic[S, A, V]):
    """ISMCTS with about the same work for each decision, however much of the game is left."""

    game: ResamplingGame[S, A, V]

    def __call__(self, view: V, actions: Sequence[A], rng: Random) -> A:
        affordable = _WORK // self._work_of_a_play_out(view, rng)
        iterations = min(max(affordable, _FEWEST_ITERATIONS), _MOST_ITERATIONS)
        return ISMCTS(self.game, iterations=iterations)(view, actions, rng)

    def _work_of_a_play_out(self, view: V, rng: Random) -> int:
        state = self.game.resample(view, Rng(rng.getrandbits(64)))
        work = _WORK_OF_A_GUESS
        while state.outcome is None and work < _WORK:
            actions = self.game.legal_actions(state)
            state = self.game.apply(state, rng.choice(actions))
            work += _WORK_OF_A_STEP + len(actions)
        return work
