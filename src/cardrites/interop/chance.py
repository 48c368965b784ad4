"""A game as a tree in which chance is explicit: one card at a time, each as likely as another."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Generic, Self

import attrs

from cardrites.core.game.dealers import Dealer, Memory
from cardrites.core.game.protocols import A, S, V
from cardrites.interop.memories import ToldMemory


@attrs.frozen(eq=False)
class Node(Generic[S, A, V]):
    """A point in the tree. While cards are being drawn, `state` is the last that was complete."""

    dealer: Dealer[S, A, V]
    state: S | None = None
    options: Sequence[int] = ()
    _action: A | None = None
    _drawn: tuple[int, ...] = ()
    _came_from: tuple[Node[S, A, V], A] | None = None
    _memories: dict[int, Memory[S, A]] = attrs.Factory(dict)
    _guessed: bool = False

    @classmethod
    def root(cls, dealer: Dealer[S, A, V]) -> Node[S, A, V]:
        """Return the node before the deal."""
        return Node(dealer)._toward(None, ())

    @classmethod
    def guess(
        cls, dealer: Dealer[S, A, V], state: S, memories: dict[int, Memory[S, A]]
    ) -> Node[S, A, V]:
        """Return a node with no history. A seat that is given no memory knows only its view."""
        return Node(dealer, state, memories=memories, guessed=True)

    def after_action(self, action: A) -> Node[S, A, V]:
        """Take a seat's action."""
        return self._toward(action, ())

    def after_outcome(self, outcome: int) -> Node[S, A, V]:
        """Take one of chance's `options`."""
        return self._toward(self._action, (*self._drawn, outcome))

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
        assert self.state is not None
        if self._came_from is None:
            own = None if self._guessed else self.dealer.memory(self.state, seat)
            return own or ToldMemory[S, A, V].of_view(self.dealer.game, self.state, seat)
        last, action = self._came_from
        assert last.state is not None
        return last._memories[seat].after(last.state, action, self.state)

    def _toward(self, action: A | None, drawn: tuple[int, ...]) -> Node[S, A, V]:
        """Give a chance node if the action needs another card drawn, or else what follows it."""
        options = self.dealer.options(self.state, action, drawn)
        if options:
            return attrs.evolve(self, options=options, action=action, drawn=drawn)
        state = self.dealer.arranged(self.state, action, drawn)
        if action is None:
            return Node(self.dealer, state)
        before = attrs.evolve(self, state=state) if drawn else self
        return Node(self.dealer, self.dealer.game.apply(state, action), came_from=(before, action))

    def __deepcopy__(self, memo: object) -> Self:
        # OpenSpiel clones a state by deep copy, and a node never changes.
        return self
