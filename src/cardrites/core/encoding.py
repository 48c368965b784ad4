"""A game as numbers, for learning agents."""

from collections.abc import Sequence
from typing import Protocol, TypeVar

A_contra = TypeVar("A_contra", contravariant=True)
V_contra = TypeVar("V_contra", contravariant=True)


class Encoding(Protocol[V_contra, A_contra]):
    """What a game's `encoding` must offer to get the environments of `interop`."""

    @property
    def version(self) -> int:
        """A number that changes whenever an action id or an observation does."""

    @property
    def action_count(self) -> int:
        """How many action ids there are."""

    @property
    def observation_size(self) -> int:
        """How many numbers an observation has."""

    def action_id(self, view: V_contra, action: A_contra, /) -> int:
        """Return the id of an action that is legal for this view's seat."""

    def observe(self, view: V_contra, /) -> Sequence[float]:
        """Return a seat's view as numbers from 0 to 1."""

    def is_out(self, view: V_contra, /) -> bool:
        """Say whether this view's seat is out of a game that goes on, and so has a payoff of 0."""


def one_hot(choice: object, choices: Sequence[object]) -> list[float]:
    """Mark which of the choices this is, if any."""
    return [float(choice == each) for each in choices]
