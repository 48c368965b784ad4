"""How a state is built: the rules write on a private draft, and freezing it makes the state.

Each field of a frozen attrs class costs about ten times as much to set as a plain slot, and that
would be most of a step's time. So a state and its draft are two classes with the same base, which
holds all the fields, and a finished draft changes class. Neither class is a kind of the other, so
a type checker refuses to hand a state to a function that writes. No draft ever leaves the rules.
"""

from typing import Generic, TypeVar

A = TypeVar("A")
F = TypeVar("F")

# Filling a blank draft slot by slot takes half as long as calling its class.
blank = object.__new__


class Listing(Generic[A]):
    """A place for a state's legal actions, which stays out of its pickles and comparisons.

    The rules fill it. It is empty in a state that was loaded, unpickled or built by hand.
    """

    __slots__ = ("_legal",)
    _legal: tuple[A, ...]


def freeze(draft: object, kind: type[F]) -> F:
    """Turn a draft into its frozen counterpart, in place."""
    draft.__class__ = kind
    return draft  # type: ignore[return-value]  # Checking the class would slow every step.


def settle(draft: Listing[A], legal: tuple[A, ...], kind: type[F]) -> F:
    """Freeze the draft of a state, with its legal actions listed once and for all."""
    draft._legal = legal
    return freeze(draft, kind)
