"""A game as a tree in which chance is explicit: one card at a time, each as likely as another."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Generic, Self

import attrs

from cardrites.core.game.dealers import Dealer
from cardrites.core.game.protocols import A, S, V
from cardrites.core.records.recall import first_key, next_key


@attrs.frozen(eq=False)
class Node(Generic[S, A, V]):
    """A point in the tree. While cards are being drawn, `state` is the last that was complete."""

    dealer: Dealer[S, A, V]
    state: S | None = None
    options: Sequence[int] = ()
    _action: A | None = None
    _drawn: tuple[int, ...] = ()
    _came_from: tuple[Node[S, A, V], A] | None = None
    _keys: dict[int, str] = attrs.Factory(dict)

    @classmethod
    def root(cls, dealer: Dealer[S, A, V]) -> Node[S, A, V]:
        """Return the node before the deal."""
        return Node(dealer)._toward(None, ())

    def after_action(self, action: A) -> Node[S, A, V]:
        """Take a seat's action."""
        return self._toward(action, ())

    def after_outcome(self, outcome: int) -> Node[S, A, V]:
        """Take one of chance's `options`."""
        return self._toward(self._action, (*self._drawn, outcome))

    def key(self, seat: int) -> str:
        """Return a seat's information state, which is empty before the deal."""
        if self.state is None:
            return ""
        game, unknown = self.dealer.game, [self]
        while seat not in unknown[-1]._keys and (step := unknown[-1]._came_from):
            unknown.append(step[0])
        for node in reversed(unknown):
            assert node.state is not None
            if seat in node._keys:
                continue
            if node._came_from is None:
                node._keys[seat] = first_key(game, node.state, seat)
                continue
            last, action = node._came_from
            assert last.state is not None
            node._keys[seat] = next_key(
                last._keys[seat], game, last.state, action, node.state, seat
            )
        return self._keys[seat]

    def _toward(self, action: A | None, drawn: tuple[int, ...]) -> Node[S, A, V]:
        if options := self.dealer.options(self.state, action, drawn):
            return attrs.evolve(self, options=options, action=action, drawn=drawn)
        state = self.dealer.arranged(self.state, action, drawn)
        if action is None:
            return Node(self.dealer, state)
        before = attrs.evolve(self, state=state) if drawn else self
        return Node(self.dealer, self.dealer.game.apply(state, action), came_from=(before, action))

    def __deepcopy__(self, memo: object) -> Self:
        # OpenSpiel clones a state by deep copy, and a node never changes.
        return self
