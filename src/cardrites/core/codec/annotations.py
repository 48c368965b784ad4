"""Reading what a class or a function declares about its types."""

import dataclasses
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from types import UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints

import attrs

from cardrites.core.errors import InvalidArgument


@attrs.frozen
class DeclaredField:
    """A field, as its class declares it.

    Attributes:
        name: Its name as an attribute.
        argument: Its name in the constructor.
        optional: Whether it has a default.
        default: Makes the default of an attrs field. For any other, it makes a value like no other.
    """

    name: str
    argument: str
    optional: bool
    default: Callable[[], object]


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


def declared_fields(kind: type) -> list[DeclaredField] | None:
    """List the fields of an attrs class, a dataclass or a named tuple."""
    if attrs.has(kind):
        return [
            DeclaredField(f.name, f.alias, f.default is not attrs.NOTHING, partial(_default, f))
            for f in attrs.fields(kind)
            if f.init
        ]
    if dataclasses.is_dataclass(kind):
        # With no default of either sort, both of these are `MISSING`.
        needed = {f.name for f in dataclasses.fields(kind) if f.default is f.default_factory}
        names = [f.name for f in dataclasses.fields(kind) if f.init]
    elif issubclass(kind, tuple) and hasattr(kind, "_fields"):
        names = kind._fields
        needed = set(names) - set(getattr(kind, "_field_defaults", ()))
    else:
        return None
    return [DeclaredField(name, name, name not in needed, object) for name in names]


def _default(field: "attrs.Attribute[object]") -> object:
    return field.converter(field.default) if callable(field.converter) else field.default
