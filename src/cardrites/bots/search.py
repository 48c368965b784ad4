"""Information-set Monte Carlo tree search, as Cowling, Powley and Whitehouse (2012) give it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import inf, log, nan, sqrt
from numbers import Real
from random import Random
from typing import Generic, final

import attrs

from cardrites.bots.turns import check_turn
from cardrites.bots.values import ActionValue, favourite
from cardrites.core.errors import InvalidArgument
from cardrites.core.game.protocols import A, Bot, ResamplingGame, S, V, check_game_object
from cardrites.core.rng import Rng
from cardrites.core.validation import as_int, as_tuple, type_name
from cardrites.core.wording import counted, quoted


@attrs.define
class _Node:
    """An action by a seat, after the actions on the way to it."""

    children: dict[tuple[int, object], _Node] = attrs.Factory(dict)
    tries: int = 0
    times_legal: int = 0
    total_payoff: float = 0

    def upper_bound(self, exploration: float) -> float:
        """UCB1: the mean payoff, and more for an action that has often been passed over."""
        doubt = exploration * sqrt(log(self.times_legal) / self.tries)
        return self.total_payoff / self.tries + doubt


@final
@attrs.frozen
class ISMCTS(Generic[S, A, V]):
    """A bot that searches ahead, in any game that has a `resample` method.

    The name stands for information-set Monte Carlo tree search. For each decision, the bot guesses
    the hidden cards many times and plays each guess to the end. It keeps the results in one tree of
    actions, and tries the actions that did well more often. It assumes that every seat plays for
    its own payoff. Once a guess leaves the tree, all the seats play at random, unless you give a
    `rollout` or a `value`.

    Attributes:
        game: The game that the bot will play, with the same seats and house rules.
        iterations: How many guesses it plays for each decision. More is stronger, and slower.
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
    exploration: float = attrs.field(default=0.7, kw_only=True)
    rollout: Bot[V, A] | None = attrs.field(default=None, kw_only=True)
    value: Callable[[S], Sequence[float]] | None = attrs.field(default=None, kw_only=True)

    def __attrs_post_init__(self) -> None:
        check_game_object(self.game)
        if not hasattr(self.game, "resample"):
            raise InvalidArgument(f"{self.game.name} can't be searched: it has no 'resample'")
        as_int(self.iterations, "iterations", 1)
        if not (isinstance(self.exploration, Real) and 0 <= self.exploration < inf):
            raise InvalidArgument(f"exploration must be 0 or more, not {quoted(self.exploration)}")
        given = [part for part in (self.rollout, self.value) if part is not None]
        if len(given) > 1 or not all(map(callable, given)):
            raise InvalidArgument("give either a bot as the rollout, or a function as the value")

    def __call__(self, view: V, actions: Sequence[A], rng: Random) -> A:
        """Search from a seat's view, and return the action that the search tried most."""
        self._check(view, actions, rng)
        return actions[0] if len(actions) == 1 else favourite(self.values(view, actions, rng))

    def values(self, view: V, actions: Sequence[A], rng: Random) -> dict[A, ActionValue]:
        """Search as the bot does, and return what it found for every action.

        `visits` is how often the action was tried. `value` is the mean payoff of those tries, or
        `nan` if there were none.

        Raises:
            InvalidArgument: If the view is of another game, or the actions are not legal in it.
        """
        self._check(view, actions, rng)
        root, guesses = _Node(), Rng(rng.getrandbits(64))
        lowest, highest = inf, -inf
        for iteration in range(self.iterations):
            state = self.game.resample(view, guesses.split(iteration))
            if iteration == 0 and not set(actions).issubset(self.game.legal_actions(state)):
                raise InvalidArgument(
                    f"these actions don't fit this view: seat {state.to_act} is to act"
                )
            # Payoffs may be points, so exploration is scaled to the range that has been seen.
            scale = highest - lowest if highest > lowest else 1
            state, path = self._descend(root, state, scale, rng)
            payoffs = self._payoffs(state, rng)
            lowest, highest = min(lowest, *payoffs), max(highest, *payoffs)
            for seat, node in path:
                node.tries += 1
                node.total_payoff += payoffs[seat]
        tried = {
            action: ActionValue(node.total_payoff / node.tries, node.tries)
            for (_, action), node in root.children.items()
        }
        return {action: tried.get(action, ActionValue(nan, 0)) for action in actions}

    def _check(self, view: V, actions: Sequence[A], rng: Random) -> None:
        own = type(self.game.view(self.game.new(0), 0))
        # A game from elsewhere may have views of several types.
        ours = any(kind.__module__.startswith("cardrites.") for kind in (own, type(view)))
        if ours and type(view) is not own:
            wanted = f"the view must be of type {type_name(own)}, not {type_name(type(view))}"
            raise InvalidArgument(f"this bot searches {self.game.name}, so {wanted}")
        check_turn(view, actions, rng)

    def _payoffs(self, state: S, rng: Random) -> Sequence[float]:
        game, bot = self.game, self.rollout
        if self.value is not None and state.outcome is None:
            payoffs = as_tuple(self.value(state), "what the value function returns")
            if len(payoffs) != game.players:
                seats = counted(game.players, "seat")
                raise InvalidArgument(f"the value function must give a payoff for each of {seats}")
            return payoffs
        while state.outcome is None:
            legal = game.legal_actions(state)
            action = bot(game.view(state, state.to_act), legal, rng) if bot else rng.choice(legal)
            state = game.apply(state, action)
        return state.outcome.payoffs

    def _descend(
        self, node: _Node, state: S, scale: float, rng: Random
    ) -> tuple[S, list[tuple[int, _Node]]]:
        """Follow the most promising actions until one is new, and return the nodes passed."""
        path: list[tuple[int, _Node]] = []
        while (seat := state.to_act) is not None:
            untried, tried = [], []
            for action in self.game.legal_actions(state):
                child = node.children.get((seat, action))
                if child is None:
                    untried.append(action)
                else:
                    child.times_legal += 1
                    tried.append((child.upper_bound(self.exploration * scale), action, child))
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
        return state, path
