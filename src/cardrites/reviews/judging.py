"""Judging one decision, from what its seat could see."""

from collections.abc import Sequence
from math import ceil, log2
from random import Random
from typing import Generic

import attrs

from cardrites.core.errors import InvalidArgument
from cardrites.core.estimates import Estimate, difference_of, mean_of
from cardrites.core.game.protocols import A, Bot, ResamplingGame, S, SupportsEstimate, V
from cardrites.core.records.playing import SHORTCUTS
from cardrites.core.rng import Rng

# Work is counted in actions, and an estimate counts as several.
_WORK_OF_AN_ESTIMATE = 20
_LONGEST_ROLLOUT = 2000
_MOST_ACTIONS_PAID_FOR = 16
_FEWEST_GUESSES, _MOST_GUESSES = 10, 400


@attrs.define
class Judge(Generic[S, A, V]):
    """Tries a seat's actions on guesses at the state.

    Attributes:
        game: The game.
        seat: Who decides.
        view: What that seat saw.
        bot: Plays for the seats that choose at the same time, and in a rollout for every seat.
        plays_out: Whether a guess is played on by the bot, though the game has an estimate.
        rng: Makes the guesses.
    """

    game: ResamplingGame[S, A, V]
    seat: int
    view: V
    bot: Bot[V, A]
    plays_out: bool
    rng: Random
    _work: int = attrs.field(default=0, init=False)

    def verdict(self, played: A, actions: Sequence[A], budget: int) -> tuple[A, Estimate, Estimate]:
        """Find the best action, its payoff, and how much less the played one gives."""
        work = budget * min(len(actions), _MOST_ACTIONS_PAID_FOR) // 2
        best = self._best(played, actions, work)
        # The guesses that chose the best would flatter it, so these are new ones.
        compared = list(dict.fromkeys([best, played]))
        limit, payoffs = self._work + work * len(compared) ** 2 // 4, list[list[float]]()
        while len(payoffs) < _FEWEST_GUESSES or (
            self._work < limit and len(payoffs) < _MOST_GUESSES
        ):
            guess = self._guess()
            payoffs.append([self._payoff(*guess, action) for action in compared])
        loss = difference_of([(row[0], row[-1]) for row in payoffs], of_shares=False)
        if loss.mean <= 0:
            return played, mean_of(row[-1] for row in payoffs), Estimate(0.0, 0.0, 0.0)
        return best, mean_of(row[0] for row in payoffs), loss

    def _best(self, played: A, actions: Sequence[A], work: int) -> A:
        """Try the actions on the same guesses, and drop the worse half after each round."""
        others = [action for action in actions if action != played]
        self.rng.shuffle(others)
        rounds, first, totals = ceil(log2(len(actions))), self._guess(), dict[A, float]()
        for action in (played, *others):  # A very wide choice may be more than the work can cover.
            if len(totals) < 2 or self._work < work:
                totals[action] = self._payoff(*first, action)
        for done in range(1, rounds + 1):
            while len(totals) > 1 and self._work < work * done // rounds:
                guess = self._guess()
                for action in totals:
                    totals[action] += self._payoff(*guess, action)
            leaders = sorted(totals, key=lambda action: -totals[action])
            totals = {action: totals[action] for action in leaders[: ceil(len(leaders) / 2)]}
        return next(iter(totals))

    def _guess(self) -> tuple[S, int]:
        """Guess a state in which the seat is to act, and a seed for the play that follows."""
        state = self.game.resample(self.view, Rng(self.rng.getrandbits(64)))
        while state.to_act not in (self.seat, None):
            state = self._after_bot(state, self.rng)
        return state, self.rng.getrandbits(64)

    def _payoff(self, state: S, seed: int, action: A) -> float:
        game, state = self.game, self.game.apply(state, action)
        self._work += 1
        if self.plays_out:
            rng, limit = Random(seed), self._work + _LONGEST_ROLLOUT
            while state.outcome is None and self._work < limit:
                state = self._after_bot(state, rng)
        if state.outcome is not None:
            self._work += 0 if self.plays_out else _WORK_OF_AN_ESTIMATE
            return state.outcome.payoffs[self.seat]
        if not isinstance(game, SupportsEstimate):
            reason = f"{game.name} goes on for over {_LONGEST_ROLLOUT:,} actions"
            raise InvalidArgument(f"{reason}, so it needs an estimate method to be reviewed")
        self._work += _WORK_OF_AN_ESTIMATE
        return game.estimate(state)[self.seat]

    def _after_bot(self, state: S, rng: Random) -> S:
        game, shortcut = self.game, SHORTCUTS.get(id(self.bot))
        actions = game.legal_actions(state)
        self._work += 1
        if shortcut or len(actions) == 1:
            return game.apply(state, rng.choice(actions))
        return game.apply(state, self.bot(game.view(state, state.to_act), actions, rng))
