"""The shapes of stored values. Each writes plain data, and reads it back or names what is wrong."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from contextlib import suppress
from typing import TypeAlias

import attrs

from cardrites.core.cards import BaseCard
from cardrites.core.errors import FormatError, InvalidArgument
from cardrites.core.game.values import Values
from cardrites.core.validation import as_instance, one_of
from cardrites.core.wording import quoted

Json: TypeAlias = "bool | int | float | str | list[Json] | dict[str, Json] | None"

PLAIN: Mapping[type, str] = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text",
}
_SCHEMA_TYPES = {bool: "boolean", int: "integer", float: "number", str: "string"}
JsonSchema: TypeAlias = "dict[str, Json]"
Named: TypeAlias = "Callable[[str, Shape, Callable[[], JsonSchema]], JsonSchema]"
"""Given a shape's name and a way to describe it, returns the description or a reference to it."""


class Shape(ABC):
    """How the values of one type are stored."""

    @abstractmethod
    def write(self, value: object) -> Json:
        """Return a value as plain data."""

    @abstractmethod
    def read(self, data: Json, path: str) -> object:
        """Read plain data. An error begins with `path`, which says where the data stands."""

    @abstractmethod
    def schema(self, named: "Named") -> JsonSchema:
        """Describe the plain data in JSON Schema."""


@attrs.frozen
class Plain(Shape):
    """A bool, a number or text."""

    kind: type

    def write(self, value: object) -> Json:
        if not isinstance(value, bool | int | float | str):
            raise InvalidArgument(
                f"{quoted(value)} is not {PLAIN[self.kind]}, as its annotation says"
            )
        return value

    def read(self, data: Json, path: str) -> object:
        # JSON has one kind of number, so some languages write 3 as 3.0, and others 3.0 as 3.
        if self.kind is float and type(data) is int:
            return float(data)
        if self.kind is int and type(data) is float and math.isfinite(data) and data.is_integer():
            return int(data)
        if type(data) is not self.kind:
            raise misfit(path, PLAIN[self.kind], data)
        return data

    def schema(self, named: Named) -> JsonSchema:
        return {"type": _SCHEMA_TYPES[self.kind]}


class Hexadecimal(Shape):
    """Bytes."""

    def write(self, value: object) -> Json:
        return as_instance(value, bytes, "the value").hex()

    def read(self, data: Json, path: str) -> object:
        try:
            return bytes.fromhex(as_instance(data, str, path))
        except ValueError:
            raise misfit(path, "hexadecimal digits", data) from None

    def schema(self, named: Named) -> JsonSchema:
        return {"type": "string", "pattern": "^([0-9a-fA-F]{2})*$"}


@attrs.frozen
class Choice(Shape):
    """One of some values, each stored as a word or a number."""

    values: Mapping[str | int, object]

    def write(self, value: object) -> Json:
        return next((key for key, choice in self.values.items() if choice == value), None)

    def read(self, data: Json, path: str) -> object:
        if isinstance(data, str | int) and data in self.values:
            return self.values[data]
        words = {str(key): value for key, value in self.values.items()}
        try:
            return words[one_of(data, words, "a choice")]
        except InvalidArgument as error:
            raise fault(path, str(error)) from None

    def schema(self, named: Named) -> JsonSchema:
        return {"enum": [*self.values]}


@attrs.frozen
class Notation(Shape):
    """A card of one deck."""

    cards: Mapping[str, BaseCard]

    def write(self, value: object) -> Json:
        return str(value)

    def read(self, data: Json, path: str) -> object:
        if not isinstance(data, str) or data not in self.cards:
            raise misfit(path, "a card's notation", data)
        return self.cards[data]

    def schema(self, named: Named) -> JsonSchema:
        return named("Card", self, lambda: {"type": "string", "enum": [*self.cards]})


@attrs.frozen
class Nullable(Shape):
    """A value, or `None`."""

    present: Shape

    def write(self, value: object) -> Json:
        return None if value is None else self.present.write(value)

    def read(self, data: Json, path: str) -> object:
        return None if data is None else self.present.read(data, path)

    def schema(self, named: Named) -> JsonSchema:
        return {"anyOf": [self.present.schema(named), {"type": "null"}]}


@attrs.frozen
class Items(Shape):
    """Values of one type, as a list. `gather` makes their collection, such as a tuple."""

    item: Shape
    longest: int
    gather: Callable[[Iterable[object]], object] = tuple

    def write(self, value: object) -> Json:
        if not isinstance(value, Iterable):
            raise InvalidArgument(f"{quoted(value)} is not a collection, as its annotation says")
        items = [self.item.write(item) for item in value]
        return sorted(items, key=repr) if isinstance(value, Set) else items

    def read(self, data: Json, path: str) -> object:
        if not isinstance(data, list):
            raise misfit(path, "a list", data)
        if len(data) > self.longest:
            raise fault(path, f"a list may have at most {self.longest:,} items")
        return self.gather(self.item.read(item, f"{path}[{at}]") for at, item in enumerate(data))

    def schema(self, named: Named) -> JsonSchema:
        return {"type": "array", "items": self.item.schema(named), "maxItems": self.longest}


@attrs.frozen
class Row(Shape):
    """A tuple of a fixed length, with a type for each place."""

    places: Sequence[Shape]

    def write(self, value: object) -> Json:
        items = as_instance(value, tuple, "a value that is annotated as one")
        return [place.write(item) for place, item in zip(self.places, items, strict=False)]

    def read(self, data: Json, path: str) -> object:
        if not isinstance(data, list) or len(data) != len(self.places):
            raise misfit(path, f"a list of {len(self.places)}", data)
        return tuple(place.read(data[at], f"{path}[{at}]") for at, place in enumerate(self.places))

    def schema(self, named: Named) -> JsonSchema:
        size = len(self.places)
        places: list[Json] = [place.schema(named) for place in self.places]
        return {"type": "array", "prefixItems": places, "minItems": size, "maxItems": size}


@attrs.frozen
class Pairs(Items):
    """A mapping, as a list of keys with their values, since JSON's own keys are only text."""

    def write(self, value: object) -> Json:
        return super().write(list(value.items()) if isinstance(value, Mapping) else value)


@attrs.frozen
class ChangedValues(Shape):
    """The values that a house rule changes, by name."""

    given: Callable[[object], object]

    def write(self, value: object) -> Json:
        assert isinstance(value, Values)
        return dict(value._changes.items())

    def read(self, data: Json, path: str) -> object:
        if not isinstance(data, dict):
            raise misfit(path, "an object", data)
        return self.given({name: Plain(int).read(value, path) for name, value in data.items()})

    def schema(self, named: Named) -> JsonSchema:
        return {"type": "object", "additionalProperties": {"type": "integer"}}


@attrs.frozen
class Either(Shape):
    """One of several types that JSON tells apart by itself, such as a number or a card."""

    options: Sequence[tuple[type | tuple[type, ...], Shape]]

    def write(self, value: object) -> Json:
        for kind, shape in self.options:
            if isinstance(value, kind):
                return shape.write(value)
        raise InvalidArgument(f"{quoted(value)} is of none of the types in its annotation")

    def read(self, data: Json, path: str) -> object:
        for _, shape in self.options[:-1]:
            with suppress(FormatError):
                return shape.read(data, path)
        return self.options[-1][1].read(data, path)

    def schema(self, named: Named) -> JsonSchema:
        return {"anyOf": [shape.schema(named) for _, shape in self.options]}


def fault(path: str, reason: str) -> FormatError:
    """Make the error for a place in a document."""
    return FormatError(f"{path}: {reason}" if path else reason)


def misfit(path: str, wanted: str, data: Json) -> FormatError:
    """Make the error for data of the wrong kind."""
    if data is None:
        found = "null"
    elif isinstance(data, list):
        found = "a list"
    elif isinstance(data, dict):
        found = "an object"
    else:
        found = quoted(data)
    return fault(path, f"expected {wanted}, found {found}")
