"""Reading what a class or a function declares about its types."""

from collections.abc import Iterator, Mapping
from types import UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

from cardrites.core.errors import InvalidArgument


def hints_of(thing: object) -> Mapping[str, object]:
    """Return the annotations of a class or a function."""
    try:
        return get_type_hints(thing)
    except (NameError, TypeError) as error:
        name = getattr(thing, "__qualname__", thing)
        raise InvalidArgument(f"the annotations of {name} can't be read: {error}") from error


def unaliased(kind: object) -> object:
    """See through a `type` statement, or a `NewType`."""
    inner = getattr(kind, "__supertype__", getattr(kind, "__value__", None))
    return kind if inner is None else unaliased(inner)


def members_of(kind: object) -> Iterator[object]:
    """Yield the types of a union, or just the one type."""
    kind = unaliased(kind)
    if get_origin(kind) in (Union, UnionType):
        yield from (member for part in get_args(kind) for member in members_of(part))
    else:
        yield kind


def classes_of(kind: object) -> tuple[type, ...]:
    """Return the classes that a value with this annotation may have."""
    found: list[object] = []
    for member in members_of(kind):
        origin = get_origin(member)
        if origin is Literal:
            found += map(type, get_args(member))
        else:
            found.append(origin or member)
    return tuple(candidate for candidate in found if isinstance(candidate, type))
