"""How a state is built: the rules write on a private draft, and freezing it makes the state.

Each field of a frozen attrs class costs about ten times as much to set as a plain slot, and that
would be most of a step's time. So a state and its draft are two classes with the same base, which
holds all the fields, and a finished draft changes class. Neither class is a kind of the other, so
a type checker refuses to hand a state to a function that writes. No draft ever leaves the rules.
"""

from collections.abc import Callable
from typing import Generic, ParamSpec, TypeVar

import attrs

A = TypeVar("A")
F = TypeVar("F")
P = ParamSpec("P")

# Filling a blank draft slot by slot takes half as long as calling its class.
blank = object.__new__


class HasLegalActions(Generic[A]):
    """A place for a state's legal actions, which stays out of its pickles and comparisons.

    The rules fill it. It is empty in a state that was loaded, unpickled or built by hand.
    """

    __slots__ = ("_legal",)
    _legal: tuple[A, ...]


def freeze(draft: object, kind: type[F]) -> F:
    """Turn a draft into its frozen counterpart, in place."""
    draft.__class__ = kind
    return draft  # type: ignore[return-value]  # Checking the class would slow every step.


def settle(draft: HasLegalActions[A], legal: tuple[A, ...], kind: type[F]) -> F:
    """Freeze the draft of a state, with its legal actions listed once and for all."""
    draft._legal = legal
    frozen: object = draft
    frozen.__class__ = kind
    return frozen  # type: ignore[return-value]  # Calling `freeze` would slow every step.


class Draftable:
    """The base of a class for `by_draft`, since Python 3.11 needs the twins to share this slot."""

    __slots__ = ("__weakref__",)


def by_draft(kind: Callable[P, F]) -> Callable[P, F]:
    """Return a quicker way to call a frozen class. It takes every field, and checks none."""
    assert isinstance(kind, type)

    def become(draft: object) -> None:
        draft.__class__ = kind

    twin: Callable[P, F] = attrs.make_class(
        f"{kind.__name__}Draft",
        [field.name for field in attrs.fields(kind)],
        kind.__bases__,
        {"__attrs_post_init__": become},
        slots=True,
        eq=False,
        repr=False,
    )
    return twin
