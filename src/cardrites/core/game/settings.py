"""A game's settings as text, for a record's header and for the command line.

A game whose settings are the int, bool and str fields of an attrs class or a dataclass needs no
code for this. Any other implements `Configurable`.
"""

import dataclasses
from collections.abc import Mapping
from typing import TypeVar

import attrs

from cardrites.core.errors import InvalidArgument
from cardrites.core.game.protocols import Configurable
from cardrites.core.validation import one_of, parse_flag, parse_whole
from cardrites.core.wording import quoted

T = TypeVar("T")


def settings_of(game: object) -> Mapping[str, str]:
    """Write down the settings of a game."""
    if isinstance(game, Configurable):
        return game.settings()
    fields = fields_of(game)
    for name, default in fields_of(with_default_settings(game)).items():
        # A setting is read back as the type of its default.
        if type(fields[name]) is not type(default):
            raise _not_plain(name, f"{quoted(fields[name])}, but its default is {quoted(default)}")
    return {name: setting_text(name, value) for name, value in fields.items()}


def with_default_settings(game: T) -> T:
    """Return the game with its default settings, if it has them."""
    try:
        return type(game)()
    except TypeError:
        return game


def with_setting(game: T, name: str, text: str) -> T:
    """Return the game with one setting changed."""
    if isinstance(game, Configurable):
        return game.with_setting(name, text)
    return with_field(game, name, text)


def with_field(settings: T, name: str, text: str) -> T:
    """Return a copy with one field read from text, as the type that the field has now."""
    fields = fields_of(settings)
    name = one_of(name, fields, "a setting")
    setting_text(name, fields[name])  # It refuses a field that text can't stand for.
    value: object = text
    if isinstance(fields[name], bool):
        value = parse_flag(text, name)
    elif isinstance(fields[name], int):
        value = parse_whole(text, name)
    return type(settings)(**{**fields, name: value})


def setting_text(name: str, value: object) -> str:
    """Write a plain setting."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if type(value) in (int, str):
        return str(value)
    raise _not_plain(name, f"{quoted(value)}, not an int, a bool or a str")


def _not_plain(name: str, fault: str) -> InvalidArgument:
    advice = "give the game the methods settings() and with_setting(name, text)"
    return InvalidArgument(f"the setting {name} is {fault}: {advice}")


def fields_of(settings: object) -> dict[str, object]:
    """Return the arguments that would make this attrs instance or dataclass again."""
    kind = type(settings)
    if attrs.has(kind):
        return {f.alias: getattr(settings, f.name) for f in attrs.fields(kind) if f.init}
    if dataclasses.is_dataclass(kind):
        return {f.name: getattr(settings, f.name) for f in dataclasses.fields(kind) if f.init}
    return {}


def changed_fields(settings: T, standard: T) -> dict[str, object]:
    """Return the fields in which `settings` differs from the standard."""
    plain = fields_of(standard)
    return {name: value for name, value in fields_of(settings).items() if value != plain[name]}


def short_repr(settings: T, standard: T) -> str:
    """Write a repr that leaves out whatever is standard."""
    changes = (f"{name}={value!r}" for name, value in changed_fields(settings, standard).items())
    return f"{type(settings).__name__}({', '.join(changes)})"
