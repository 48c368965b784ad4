"""Typed values to and from JSON's plain data, led by the annotations of attrs classes."""

import math
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Literal, TypeAlias, TypeVar, Union, get_args, get_origin, get_type_hints

import attrs

from cardrites.core.cards import Face
from cardrites.core.errors import FormatError, InvalidArgument
from cardrites.core.validation import one_of
from cardrites.core.wording import hint, quoted

T = TypeVar("T")
Json: TypeAlias = "bool | int | float | str | list[Json] | dict[str, Json] | None"

LONGEST_LIST = 200
_PLAIN = {bool: "true or false", int: "a whole number", str: "text"}


def encode(value: object) -> Json:
    """Return a value as plain data."""
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if isinstance(value, tuple):
        return [encode(item) for item in value]
    if isinstance(value, Face):
        return str(value)
    if isinstance(value, Mapping):
        return {str(key): encode(item) for key, item in value.items()}
    return dict(encode_fields(value))


def encode_fields(value: object) -> Mapping[str, Json]:
    """Return the fields of an attrs instance as plain data."""
    return {name: encode(getattr(value, name)) for name in _annotations(type(value))}


def field_names(kind: type) -> Iterable[str]:
    """Name the fields of an attrs class."""
    return _annotations(kind)


@attrs.frozen
class Decoder:
    """Reads plain data as a given type, and names the path to whatever does not fit."""

    cards: Mapping[str, Face]

    def decode(self, kind: type[T], data: Json, path: str = "") -> T:
        """Read an attrs class."""
        names = _annotations(kind)
        if not isinstance(data, dict):
            raise _misfit(path, "an object", data)
        for name in data:
            if name not in names:
                raise _fault(path, f"there is no field {quoted(name)}: {hint(name, names)}")
        for name in names:
            if name not in data:
                raise _fault(path, f"the field {name!r} is missing")
        fields = {
            name: self._value(annotation, data[name], f"{path}.{name}".lstrip("."))
            for name, annotation in names.items()
        }
        try:
            return kind(**fields)
        except InvalidArgument as error:
            raise _fault(path, str(error)) from None

    def _value(self, kind: object, data: Json, path: str) -> object:
        origin, parts = get_origin(kind), get_args(kind)
        if origin in (Union, UnionType):
            (other,) = (part for part in parts if part is not NoneType)
            return None if data is None else self._value(other, data, path)
        if origin is tuple:
            if not isinstance(data, list):
                raise _misfit(path, "a list", data)
            if len(data) > LONGEST_LIST:
                raise _fault(path, f"a list may have at most {LONGEST_LIST} items")
            return tuple(self._value(parts[0], x, f"{path}[{i}]") for i, x in enumerate(data))
        if origin is Literal:
            try:
                return one_of(data, parts, "a choice")
            except InvalidArgument as error:
                raise _fault(path, str(error)) from None
        assert isinstance(kind, type)
        return self._instance(kind, data, path)

    def _instance(self, kind: type[object], data: Json, path: str) -> object:
        if issubclass(kind, Face):
            if not isinstance(data, str) or data not in self.cards:
                raise _misfit(path, "a card's notation", data)
            return self.cards[data]
        if kind is float:
            if type(data) not in (int, float) or not isinstance(data, int | float):
                raise _misfit(path, "a number", data)
            return float(data)
        if kind is int and isinstance(data, float) and math.isfinite(data) and data.is_integer():
            # JSON has one kind of number, and some languages write 3 as 3.0.
            return int(data)
        if kind in _PLAIN:
            if type(data) is not kind:
                raise _misfit(path, _PLAIN[kind], data)
            return data
        return self.decode(kind, data, path)


def _read_annotations(kind: type) -> Mapping[str, object]:
    hints = get_type_hints(kind)
    return {field.name: hints[field.name] for field in attrs.fields(kind)}


_annotations: Callable[[type], Mapping[str, object]] = cache(_read_annotations)


def _fault(path: str, reason: str) -> FormatError:
    return FormatError(f"{path}: {reason}" if path else reason)


def _misfit(path: str, wanted: str, data: Json) -> FormatError:
    found = {NoneType: "null", list: "a list", dict: "an object"}.get(type(data)) or quoted(data)
    return _fault(path, f"expected {wanted}, found {found}")
