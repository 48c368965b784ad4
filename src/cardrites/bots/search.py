"""Information-set Monte Carlo tree search, as Cowling, Powley and Whitehouse (2012) give it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import inf, isnan, log, nan, sqrt
from numbers import Real
from random import Random
from typing import Generic, final

import attrs

from cardrites.bots.turns import check_turn
from cardrites.bots.values import ActionValue, favourite
from cardrites.core.errors import InvalidArgument
from cardrites.core.game.protocols import (
    A,
    Bot,
    ResamplingGame,
    S,
    SupportsEstimate,
    V,
    check_game_object,
)
from cardrites.core.game.settings import settings_of
from cardrites.core.rng import Rng
from cardrites.core.validation import as_int, as_tuple, type_name
from cardrites.core.wording import counted, quoted

# Work is counted, and not timed, so that a seed keeps its game. A unit is one action listed.
_WORK_OF_A_STEP = 15
_WORK_OF_A_GUESS = 500
_MOST_WORK_ON_A_GUESS = 30_000
_GUESSES_IN_A_BUDGET = 40
QUICK_BUDGET = 200_000
"""The budget of a search that a person is waiting for."""


@attrs.define
class _Node:
    """An action by a seat, after the actions on the way to it."""

    children: dict[tuple[int, object], _Node] = attrs.Factory(dict)
    tries: int = 0
    times_legal: int = 0
    total_payoff: float = 0
    unscored: int = 0

    def mean_payoff(self, neutral: float) -> float:
        return (self.total_payoff + self.unscored * neutral) / self.tries

    def upper_bound(self, exploration: float, neutral: float) -> float:
        """UCB1: the mean payoff, and more for an action that has often been passed over."""
        doubt = exploration * sqrt(log(self.times_legal) / self.tries)
        return self.mean_payoff(neutral) + doubt


@final
@attrs.frozen
class ISMCTS(Generic[S, A, V]):
    """A bot that searches ahead, in any game that has a `resample` method.

    The name stands for information-set Monte Carlo tree search. For each decision, the bot guesses
    the hidden cards many times and plays each guess to the end. It keeps the results in one tree of
    actions, and tries the actions that did well more often. It assumes that every seat plays for
    its own payoff. Once a guess leaves the tree, all the seats play at random, unless you give a
    `rollout` or a `value`.

    A guess that goes on for too long is cut short. It is then scored by the game's `estimate`, or
    as halfway between the worst payoff and the best if the game has none.

    Attributes:
        game: The game to search. When `play_out`, the lab or a table seats the bot at another
            variant of the same class, it searches that variant. If you call the bot yourself, as
            from inside another bot, give it only views of this game.
        iterations: How many guesses it plays for each decision. More is stronger, and slower.
        budget: The work after which it makes no new guess, even with iterations left. A guess
            counts 500, each action taken counts 15, and each action listed counts 1. A guess is cut
            short after a fortieth of the budget, or after 30,000 if there is no budget.
        exploration: How much it favours actions that it has seldom tried. This is the constant of
            the UCB1 formula, and is scaled to the range of the payoffs.
        rollout: A bot that plays every seat once a guess leaves the tree.
        value: A function that takes a guessed state and estimates the payoff of every seat. It is
            used in place of playing to the end.

    Raises:
        InvalidArgument: If the game has no `resample`, or both `rollout` and `value` are given.

    Examples:
        >>> from cardrites import bots, dream, play_out
        >>> game = dream.Game(players=2)
        >>> searcher = bots.ISMCTS(game, iterations=10)
        >>> play_out(game, [searcher, bots.random], seed=7).state.phase
        'over'
    """

    game: ResamplingGame[S, A, V]
    iterations: int = attrs.field(default=1000, kw_only=True)
    budget: int | None = attrs.field(default=None, kw_only=True)
    exploration: float = attrs.field(default=0.7, kw_only=True)
    rollout: Bot[V, A] | None = attrs.field(default=None, kw_only=True)
    value: Callable[[S], Sequence[float]] | None = attrs.field(default=None, kw_only=True)

    def __attrs_post_init__(self) -> None:
        check_game_object(self.game)
        if not hasattr(self.game, "resample"):
            raise InvalidArgument(f"{self.game.name} can't be searched: it has no 'resample'")
        as_int(self.iterations, "iterations", 1)
        if self.budget is not None:
            as_int(self.budget, "budget", 1)
        if not (isinstance(self.exploration, Real) and 0 <= self.exploration < inf):
            raise InvalidArgument(f"exploration must be 0 or more, not {quoted(self.exploration)}")
        given = [part for part in (self.rollout, self.value) if part is not None]
        if len(given) > 1 or not all(map(callable, given)):
            raise InvalidArgument("give either a bot as the rollout, or a function as the value")

    def __call__(self, view: V, actions: Sequence[A], rng: Random) -> A:
        """Search from a seat's view, and return the action that the search tried most."""
        if len(actions) == 1:
            self._check(view, actions, rng)
            return actions[0]
        values = self.values(view, actions, rng)
        if all(isnan(found.value) for found in values.values()):
            # Always taking the first action could keep a game from ever ending.
            return rng.choice(actions)
        return favourite(values)

    def values(self, view: V, actions: Sequence[A], rng: Random) -> dict[A, ActionValue]:
        """Search as the bot does, and return what it found for every action.

        `visits` is how often the action was tried. `value` is the mean payoff of those tries, or
        `nan` if there were none. Every value is `nan` if no guess ended or could be estimated.

        Raises:
            InvalidArgument: If the view is of another game, or the actions are not legal in it.
        """
        self._check(view, actions, rng)
        root, guesses = _Node(), Rng(rng.getrandbits(64))
        lowest, highest, neutral = inf, -inf, 0.5
        budget, allowance = inf, _MOST_WORK_ON_A_GUESS
        if self.budget is not None:
            budget, allowance = self.budget, max(1, self.budget // _GUESSES_IN_A_BUDGET)
        for iteration in range(self.iterations):
            state = self.game.resample(view, guesses.split(iteration))
            if iteration == 0 and not set(actions).issubset(self.game.legal_actions(state)):
                raise InvalidArgument(
                    f"these actions don't fit this view: seat {state.to_act} is to act"
                )
            # Payoffs may be points, so exploration is scaled to the range that has been seen.
            scale = highest - lowest if highest > lowest else 1
            path, state, left = self._descend(root, state, allowance, scale, neutral, rng)
            state, left = self._roll_out(state, left, rng)
            payoffs = self._payoffs(state)
            for seat, node in path:
                node.tries += 1
                if payoffs:
                    node.total_payoff += payoffs[seat]
                else:
                    node.unscored += 1
            if payoffs:
                lowest, highest = min(lowest, *payoffs), max(highest, *payoffs)
                # The range takes in 0 and 1, or a game seen to end in one way would seem settled.
                neutral = (min(lowest, 0) + max(highest, 1)) / 2
            budget -= _WORK_OF_A_GUESS + allowance - left
            if budget <= 0:
                break
        tried = {
            action: ActionValue(node.mean_payoff(neutral) if lowest < inf else nan, node.tries)
            for (_, action), node in root.children.items()
        }
        return {action: tried.get(action, ActionValue(nan, 0)) for action in actions}

    def _for_game(self, game: ResamplingGame[S, A, V]) -> ISMCTS[S, A, V]:
        """Return the bot that searches the game in play, whose settings a view may not show."""
        if type(game) is type(self.game):
            return self if game is self.game else attrs.evolve(self, game=game)
        # Another class may be the same game, with a better `resample` or `estimate`.
        if game.name != self.game.name or settings_of(game) != settings_of(self.game):
            raise InvalidArgument(
                f"this bot searches {self.game.name}, with other rules than the game in play: "
                "make an ISMCTS for each game"
            )
        return self

    def _check(self, view: V, actions: Sequence[A], rng: Random) -> None:
        own = type(self.game.view(self.game.new(0), 0))
        # A game from elsewhere may have views of several types.
        ours = any(kind.__module__.startswith("cardrites.") for kind in (own, type(view)))
        if ours and type(view) is not own:
            wanted = f"the view must be of type {type_name(own)}, not {type_name(type(view))}"
            raise InvalidArgument(f"this bot searches {self.game.name}, so {wanted}")
        check_turn(view, actions, rng)

    def _payoffs(self, state: S) -> Sequence[float]:
        """Score the state at which a guess stopped. The result is empty if nothing can."""
        game, estimate = self.game, self.value
        if state.outcome is not None:
            return state.outcome.payoffs
        if estimate is None:
            if not isinstance(game, SupportsEstimate):
                return ()
            estimate = game.estimate
        name = "the value function" if self.value else "the game's estimate"
        payoffs = as_tuple(estimate(state), f"what {name} returns")
        if len(payoffs) != self.game.players:
            seats = counted(self.game.players, "seat")
            raise InvalidArgument(f"{name} must give a payoff for each of {seats}")
        return payoffs

    def _roll_out(self, state: S, work: int, rng: Random) -> tuple[S, int]:
        """Play on outside the tree, and return the state reached and the work that is left."""
        game, bot = self.game, self.rollout
        while self.value is None and work > 0 and state.outcome is None:
            legal = game.legal_actions(state)
            action = bot(game.view(state, state.to_act), legal, rng) if bot else rng.choice(legal)
            state = game.apply(state, action)
            work -= _WORK_OF_A_STEP + len(legal)
        return state, work

    def _descend(
        self, node: _Node, state: S, work: int, scale: float, neutral: float, rng: Random
    ) -> tuple[list[tuple[int, _Node]], S, int]:
        """Follow the most promising actions until one is new, and list the nodes passed."""
        path: list[tuple[int, _Node]] = []
        exploration = self.exploration * scale
        while work > 0 and (seat := state.to_act) is not None:
            untried, tried = [], []
            legal = self.game.legal_actions(state)
            work -= _WORK_OF_A_STEP + len(legal)
            for action in legal:
                child = node.children.get((seat, action))
                if child is None:
                    untried.append(action)
                else:
                    child.times_legal += 1
                    tried.append((child.upper_bound(exploration, neutral), action, child))
            if untried:
                action = rng.choice(untried)
                child = _Node(times_legal=1)
                node.children[seat, action] = child
            else:
                _, action, child = max(tried, key=lambda option: option[0])
            node = child
            path.append((seat, node))
            state = self.game.apply(state, action)
            if untried:
                break
        return path, state, work
