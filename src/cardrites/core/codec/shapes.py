"""The shapes of stored values. Each writes plain data, and reads it back or names what is wrong."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from types import NoneType
from typing import TypeAlias

import attrs

from cardrites.core.cards import Face
from cardrites.core.errors import FormatError, InvalidArgument
from cardrites.core.game.values import Values
from cardrites.core.validation import instance, one_of
from cardrites.core.wording import hint, quoted

Json: TypeAlias = "bool | int | float | str | list[Json] | dict[str, Json] | None"

LONGEST_LIST = 200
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
        assert isinstance(value, bool | int | float | str)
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
    """One of some words."""

    words: tuple[str, ...]

    def write(self, value: object) -> Json:
        return str(value)

    def read(self, data: Json, path: str) -> object:
        try:
            return one_of(data, self.words, "a choice")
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
    """A tuple of values of one type."""

    item: Shape

    def write(self, value: object) -> Json:
        return [self.item.write(item) for item in instance(value, tuple, "a pile")]

    def read(self, data: Json, path: str) -> tuple[object, ...]:
        if not isinstance(data, list):
            raise misfit(path, "a list", data)
        if len(data) > LONGEST_LIST:
            raise fault(path, f"a list may have at most {LONGEST_LIST} items")
        return tuple(self.item.read(item, f"{path}[{at}]") for at, item in enumerate(data))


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
        except InvalidArgument as error:
            raise fault(path, str(error)) from None


def fault(path: str, reason: str) -> FormatError:
    """Make the error for a place in a document."""
    return FormatError(f"{path}: {reason}" if path else reason)


def misfit(path: str, wanted: str, data: Json) -> FormatError:
    """Make the error for data of the wrong kind."""
    found = {NoneType: "null", list: "a list", dict: "an object"}.get(type(data)) or quoted(data)
    return fault(path, f"expected {wanted}, found {found}")
