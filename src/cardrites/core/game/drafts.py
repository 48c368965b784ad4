"""How a state is built: the rules write on a private draft, and freezing it makes the state.

Each field of a frozen attrs class costs about ten times as much to set as a plain slot, and that
would be most of a step's time. So a state class is a frozen subclass of its mutable draft, with
no slots of its own, and a finished draft changes class. No draft ever leaves the rules.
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
    """Turn a draft into its frozen subclass, in place."""
    draft.__class__ = kind
    assert isinstance(draft, kind)
    return draft
