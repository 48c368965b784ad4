"""The fields of a value, whether its class is made by attrs, by dataclasses or as a named tuple."""

import dataclasses
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import attrs


class DeclaredField(NamedTuple):
    """A field, as its class declares it.

    Attributes:
        name: Its name as an attribute.
        argument: Its name in the constructor, or `None` if the class fills it in.
        optional: Whether it has a default.
        compared: Whether it counts when two values are compared.
    """

    name: str
    argument: str | None
    optional: bool
    compared: bool = True


@lru_cache(maxsize=1024)
def declared_fields(kind: type) -> Sequence[DeclaredField] | None:
    """List the fields of a class, or return `None` if it is not a class that declares them."""
    if attrs.has(kind):
        return [
            DeclaredField(
                f.name, f.alias if f.init else None, f.default is not attrs.NOTHING, bool(f.eq)
            )
            for f in attrs.fields(kind)
        ]
    if dataclasses.is_dataclass(kind):
        # With no default of either sort, both of them are `MISSING`.
        return [
            DeclaredField(
                f.name, f.name if f.init else None, f.default is not f.default_factory, f.compare
            )
            for f in dataclasses.fields(kind)
        ]
    if issubclass(kind, tuple) and hasattr(kind, "_fields"):
        defaults = getattr(kind, "_field_defaults", ())
        return [DeclaredField(name, name, name in defaults) for name in kind._fields]
    return None


def fields_of(value: object) -> dict[str, object]:
    """Return the arguments that would make this value again."""
    kind: type = type(value)
    return {f.argument: getattr(value, f.name) for f in declared_fields(kind) or () if f.argument}


def contents_of(value: object) -> dict[str, object]:
    """Return what any object holds, by name, less the caches that its class declares."""
    kind: type = type(value)
    if fields := declared_fields(kind):
        return {f.name: getattr(value, f.name) for f in fields if f.argument or f.compared}
    return {} if callable(value) else dict(getattr(value, "__dict__", {}))
