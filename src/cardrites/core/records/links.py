"""A record's chain of steps. Records share their links, so a step costs the same at any length."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Generic

import attrs

from cardrites.core.game.protocols import A, S


@attrs.frozen
class Intervention:
    """A step that the host took, and no seat."""

    text: str

    def __str__(self) -> str:
        return f"! {self.text}"


@attrs.define(eq=False, repr=False)
class Link(Generic[S, A]):
    """One moment of a record, which points back to the moment before.

    Attributes:
        state: The state at this moment.
        actions: How many actions led here.
        steps: How many steps led here. A step is an action or an intervention.
        came_by: The link before, and the step from it.
    """

    state: S
    actions: int = 0
    steps: int = 0
    came_by: tuple[Link[S, A], A | Intervention] | None = None

    def then(self, step: A | Intervention, state: S) -> Link[S, A]:
        """Return the link that a step leads to."""
        if type(step) is Intervention:
            return Link(state, self.actions, self.steps + 1, (self, step))
        return Link(state, self.actions + 1, self.steps + 1, (self, step))

    def backwards(self) -> Iterator[Link[S, A]]:
        """Yield this link, and then each one before it."""
        link = self
        yield link
        while link.came_by:
            link = link.came_by[0]
            yield link
