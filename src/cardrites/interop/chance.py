"""A game as a tree in which chance is explicit: one card at a time, each as likely as another."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Generic, NoReturn, Self, TypeAlias

import attrs

from cardrites.core.errors import FormatError, IllegalAction, InvalidArgument
from cardrites.core.game.dealers import Dealer, Memory
from cardrites.core.game.protocols import A, Game, ResamplingGame, S, V
from cardrites.core.game.rl_encoding import LONGEST_EPISODE
from cardrites.core.rng import Rng
from cardrites.interop.memories import ToldMemory

Step: TypeAlias = int | tuple[int, str]
"""The id of an action or of chance's outcome, or else the seat and the seed of a guess."""

_Trail: TypeAlias = "tuple[_Trail, Step] | tuple[()] | None"
"""The steps from the root, last step outermost. It begins with `None` if they are not known."""


@attrs.define(eq=False, repr=False, getstate_setstate=False, on_setattr=attrs.setters.NO_OP)
class Node(Generic[S, A, V]):
    """A point in the tree. While cards are being drawn, `state` is the last that was complete."""

    dealer: Dealer[S, A, V]
    state: S | None
    _trail: _Trail = None
    _decisions: int = 0
    _came_from: tuple[Node[S, A, V], A] | None = None
    options: Sequence[int] = ()
    _action: A | None = None
    _drawn: tuple[int, ...] = ()
    _wanted: int = 0
    _memories: dict[int, Memory[S, A]] = attrs.Factory(dict)
    _guessed: bool = False
    _by_id: dict[int, A] | None = None

    @classmethod
    def root(cls, dealer: Dealer[S, A, V]) -> Node[S, A, V]:
        """Return the node before the deal."""
        options, wanted = dealer.draw(None, None)
        return Node(dealer, None, (), options=options, wanted=wanted)

    @property
    def table(self) -> S:
        """The state, once there is one."""
        if self.state is None:
            raise InvalidArgument("the cards are still being dealt")
        return self.state

    @property
    def seat(self) -> int | None:
        """The seat to decide. There is none at a chance node, or if the game is over or cut off."""
        return None if self.options or self._decisions >= LONGEST_EPISODE else self.table.to_act

    def by_id(self) -> dict[int, A]:
        """Number the legal actions."""
        if self._by_id is None:
            game, encoding, seat = self.dealer.game, self.dealer.encoding, self.seat
            actions = () if seat is None else game.legal_actions(self.table)
            if encoding is None or seat is None:
                self._by_id = dict(enumerate(actions))
            else:
                view = game.view(self.table, seat)
                self._by_id = {encoding.action_id(view, action): action for action in actions}
        return self._by_id

    def after(self, step: Step) -> Node[S, A, V]:
        """Take a step."""
        dealer, trail = self.dealer, (self._trail, step)
        if isinstance(step, tuple):
            (seat, seed), game = step, resampling(dealer.game)
            guess = game.resample(game.view(self.table, seat), Rng(seed))
            memories = {seat: self.memory(seat)}
            return Node(dealer, guess, trail, self._decisions, memories=memories, guessed=True)
        if step in self.options:
            action, drawn, wanted = self._action, (*self._drawn, step), self._wanted
            options = list(self.options)
            if not dealer.puts_back:
                options.remove(step)
            return self._toward(trail, action, options, drawn, wanted)
        if step not in self.by_id():
            raise IllegalAction("not_legal", f"action {step} is not legal here")
        action = self.by_id()[step]
        pool, wanted = dealer.draw(self.state, action)
        return self._toward(trail, action, pool, (), wanted)

    def _toward(
        self,
        trail: _Trail,
        action: A | None,
        options: Sequence[int],
        drawn: tuple[int, ...],
        wanted: int,
    ) -> Node[S, A, V]:
        """Give a chance node if the action needs another card drawn, or else what follows it."""
        dealer, decisions, came_from = self.dealer, self._decisions, self._came_from
        if len(drawn) < wanted:
            return Node(
                dealer,
                self.state,
                trail,
                decisions,
                came_from,
                options,
                action,
                drawn,
                wanted,
                self._memories,
                self._guessed,
            )
        state = dealer.arranged(self.state, action, drawn) if drawn else self.table
        if action is None:
            return Node(dealer, state, trail)
        before = Node(
            dealer, state, came_from=came_from, memories=self._memories, guessed=self._guessed
        )
        return Node(
            dealer, dealer.game.apply(state, action), trail, decisions + 1, (before, action)
        )

    def memory(self, seat: int) -> Memory[S, A]:
        """Return a seat's information state, once the cards are dealt."""
        # Go back to a node that has it, and then forward. Recursion would overflow in a long game.
        unknown = []
        node = self
        while seat not in node._memories:
            unknown.append(node)
            if node._came_from is None:
                break
            node, _ = node._came_from
        for node in reversed(unknown):
            node._memories[seat] = node._remember(seat)
        return self._memories[seat]

    def _remember(self, seat: int) -> Memory[S, A]:
        if self._came_from is None:
            own = None if self._guessed else self.dealer.memory(self.table, seat)
            return own or ToldMemory[S, A, V].of_view(self.dealer.game, self.table, seat)
        last, action = self._came_from
        return last._memories[seat].after(last.table, action, self.table)

    def __deepcopy__(self, memo: object) -> Self:
        # OpenSpiel clones a state by deep copy, and what a node stands for never changes.
        return self

    def __reduce__(self) -> tuple[object, ...]:
        # OpenSpiel serializes a state by pickle, so a node is pickled as its steps alone.
        steps, trail = [], self._trail
        while trail:
            trail, step = trail
            steps.append(step)
        if trail is None:
            raise InvalidArgument("a state that as_our_bot guessed has no history to serialize")
        return tuple, (steps[::-1],)

    def __setstate__(self, state: object) -> NoReturn:
        raise FormatError("an older release wrote this: pass it through openspiel.upgrade_state")


def resampling(game: Game[S, A, V]) -> ResamplingGame[S, A, V]:
    """Return a game that can guess at hidden cards."""
    if not isinstance(game, ResamplingGame):
        raise InvalidArgument(f"{game.name} can't guess at hidden cards: it has no 'resample'")
    return game
