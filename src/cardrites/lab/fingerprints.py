"""Telling whether two bots, or two measures, are the same, though copies are seldom equal."""

import enum
import hashlib
from contextlib import suppress
from functools import partial
from types import BuiltinFunctionType, CodeType, FunctionType, MethodType

from cardrites.core.cards import Face
from cardrites.core.game.settings import fields_of

_DEEPEST = 6


def fingerprint(value: object) -> str:
    """Digest what a callable is: its name, its code, and the settings that it was made with.

    Lists, dicts, sets and arrays are left out, since they may be caches or counters.
    """
    return hashlib.sha256(ascii(_described(value, _DEEPEST)).encode()).hexdigest()[:16]


def _described(value: object, depth: int) -> object:
    if value is None or isinstance(value, int | float | str | bytes | enum.Enum | Face):
        return value
    if isinstance(value, type | FunctionType | BuiltinFunctionType):
        name = value.__qualname__
    else:
        name = type(value).__qualname__
    return name, [_described(part, depth - 1) for part in (_parts(value) if depth else ())]


def _parts(value: object) -> list[object]:
    if isinstance(value, tuple):
        return list(value)
    if isinstance(value, FunctionType):
        if str(value.__module__).startswith("cardrites.") and not value.__closure__:
            return []  # Its name is enough, and lets a checkpoint go on in a later release.
        parts: list[object] = [
            value.__code__,
            value.__defaults__,
            *(value.__kwdefaults__ or {}).items(),
        ]
        for cell in value.__closure__ or ():
            with suppress(ValueError):  # The variable has no value yet.
                parts.append(cell.cell_contents)
        return parts
    if isinstance(value, CodeType):
        return [value.co_code, value.co_names, value.co_consts]
    if isinstance(value, MethodType):
        return [value.__func__, value.__self__]
    if isinstance(value, partial):
        return [value.func, value.args, *sorted(value.keywords.items())]
    if isinstance(value, type):
        return []
    return list((fields_of(value) or getattr(value, "__dict__", {})).items())
