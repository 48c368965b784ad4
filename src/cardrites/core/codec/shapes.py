"""The shapes of stored values. Each writes plain data, and reads it back or names what is wrong."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from contextlib import suppress
from types import NoneType
from typing import TypeAlias

import attrs

from cardrites.core.cards import Face
from cardrites.core.errors import FormatError, InvalidArgument
from cardrites.core.game.values import Values
from cardrites.core.validation import instance, one_of
from cardrites.core.wording import hint, quoted

Json: TypeAlias = "bool | int | float | str | list[Json] | dict[str, Json] | None"

PLAIN: Mapping[type, str] = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text",
}


class Shape(ABC):
    """How the values of one type are stored."""

    @abstractmethod
    def write(self, value: object) -> Json:
        """Return a value as plain data."""

    @abstractmethod
    def read(self, data: Json, path: str) -> object:
        """Read plain data. An error begins with `path`, which says where the data stands."""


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


class Hexadecimal(Shape):
    """Bytes."""

    def write(self, value: object) -> Json:
        return instance(value, bytes, "the value").hex()

    def read(self, data: Json, path: str) -> object:
        try:
            return bytes.fromhex(instance(data, str, path))
        except ValueError:
            raise misfit(path, "hexadecimal digits", data) from None


@attrs.frozen
class Choice(Shape):
    """One of some values, each stored as a word or a number."""

    values: Mapping[str | int, object]

    def write(self, value: object) -> Json:
        return next((key for key, each in self.values.items() if each == value), None)

    def read(self, data: Json, path: str) -> object:
        if isinstance(data, str | int) and data in self.values:
            return self.values[data]
        words = {str(key): value for key, value in self.values.items()}
        try:
            return words[one_of(data, words, "a choice")]
        except InvalidArgument as error:
            raise fault(path, str(error)) from None


@attrs.frozen
class Notation(Shape):
    """A card of one deck."""

    cards: Mapping[str, Face]

    def write(self, value: object) -> Json:
        return str(value)

    def read(self, data: Json, path: str) -> object:
        if not isinstance(data, str) or data not in self.cards:
            raise misfit(path, "a card's notation", data)
        return self.cards[data]


@attrs.frozen
class Nullable(Shape):
    """A value, or `None`."""

    present: Shape

    def write(self, value: object) -> Json:
        return None if value is None else self.present.write(value)

    def read(self, data: Json, path: str) -> object:
        return None if data is None else self.present.read(data, path)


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


@attrs.frozen
class Row(Shape):
    """A tuple of a fixed length, with a type for each place."""

    places: Sequence[Shape]

    def write(self, value: object) -> Json:
        items = instance(value, tuple, "a value that is annotated as one")
        return [place.write(item) for place, item in zip(self.places, items, strict=False)]

    def read(self, data: Json, path: str) -> object:
        if not isinstance(data, list) or len(data) != len(self.places):
            raise misfit(path, f"a list of {len(self.places)}", data)
        return tuple(place.read(data[at], f"{path}[{at}]") for at, place in enumerate(self.places))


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


@attrs.frozen
class Entry:
    """One field of an object.

    Attributes:
        key: Its name in the document.
        attribute: Its name in the class.
        argument: Its name in the class's constructor.
        shape: How its value is stored.
        optional: Whether the reader takes the default if the field is not there.
        unwritten: The value that the writer leaves out, as a tuple of one, or an empty tuple.
        inline: The value's own fields, if they stand among this object's, in place of the key.
    """

    key: str
    attribute: str
    argument: str
    shape: Shape
    optional: bool = False
    unwritten: tuple[object, ...] = ()
    inline: Sequence["Entry"] = ()


@attrs.define
class Fields(Shape):
    """An instance of a class, as an object."""

    make: Callable[..., object]
    entries: Sequence[Entry] = ()

    @property
    def keys(self) -> dict[str, Entry]:
        """Each key of the object, in the order of writing."""
        return {each.key: each for entry in self.entries for each in entry.inline or [entry]}

    def write(self, value: object) -> dict[str, Json]:
        data: dict[str, Json] = {}
        for entry in self.entries:
            if (field := getattr(value, entry.attribute)) not in entry.unwritten:
                written = entry.shape.write(field)
                data |= (
                    written if entry.inline and isinstance(written, dict) else {entry.key: written}
                )
        return data

    def read(self, data: Json, path: str) -> object:
        if not isinstance(data, dict):
            raise misfit(path, "an object", data)
        keys = self.keys
        for key in data:
            if key not in keys:
                raise fault(path, f"there is no field {quoted(key)}: {hint(key, keys)}")
        for key, entry in keys.items():
            if key not in data and not entry.optional:
                raise fault(path, f"the field {key!r} is missing")
        arguments = {}
        for entry in self.entries:
            if entry.inline:
                part = {each.key: data[each.key] for each in entry.inline}
                arguments[entry.argument] = entry.shape.read(part, path)
            elif entry.key in data:
                inner = f"{path}.{entry.key}".lstrip(".")
                arguments[entry.argument] = entry.shape.read(data[entry.key], inner)
        try:
            return self.make(**arguments)
        except ValueError as error:
            raise fault(path, str(error)) from None


@attrs.frozen
class Tagged(Shape):
    """An instance of one of several classes. The field `tag` names the class."""

    tag: str
    classes: Mapping[type, Shape]
    beside: Set[str] = frozenset()

    def write(self, value: object) -> dict[str, Json]:
        if type(value) not in self.classes:
            raise InvalidArgument(f"{quoted(value)} is of none of the types in its annotation")
        shape = self.classes[type(value)]
        return {
            self.tag: tag_of(type(value)),
            **flattened(shape, shape.write(value), {self.tag, *self.beside}),
        }

    def read(self, data: Json, path: str) -> object:
        if not isinstance(data, dict):
            raise misfit(path, "an object", data)
        shapes, rest = {tag_of(kind): shape for kind, shape in self.classes.items()}, dict(data)
        try:
            shape = shapes[one_of(rest.pop(self.tag, None), shapes, f"a known {self.tag}")]
        except InvalidArgument as error:
            raise fault(path, str(error)) from None
        return shape.read(unflattened(shape, rest, {self.tag, *self.beside}, path), path)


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


def is_flat(shape: Shape, beside: Set[str]) -> bool:
    """Say whether a value's fields can stand beside these keys. If not, it goes under `value`."""
    return isinstance(shape, Fields) and not shape.keys.keys() & beside


def flattened(shape: Shape, data: Json, beside: Set[str]) -> dict[str, Json]:
    """Return the fields that stand for a value, beside these keys."""
    return data if is_flat(shape, beside) and isinstance(data, dict) else {"value": data}


def unflattened(shape: Shape, fields: dict[str, Json], beside: Set[str], path: str) -> Json:
    """Undo `flattened`."""
    if is_flat(shape, beside):
        return fields
    if fields.keys() != {"value"}:
        raise fault(path, f"expected just the field 'value', found {quoted(list(fields))}")
    return fields["value"]


def tag_of(kind: type) -> str:
    """Name a class as JSON does: `TurnBegan` is `turn_began`."""
    return re.sub(r"\B([A-Z])", r"_\1", kind.__name__).lower()


def fault(path: str, reason: str) -> FormatError:
    """Make the error for a place in a document."""
    return FormatError(f"{path}: {reason}" if path else reason)


def misfit(path: str, wanted: str, data: Json) -> FormatError:
    """Make the error for data of the wrong kind."""
    found = {NoneType: "null", list: "a list", dict: "an object"}.get(type(data)) or quoted(data)
    return fault(path, f"expected {wanted}, found {found}")
