"""A game's settings as text, for a record's header and for the command line.

A game whose settings are the int, bool and str fields of an attrs class or a dataclass needs no
code for this. Any other implements `SupportsSettings`.
"""

from collections.abc import Mapping
from typing import Protocol, Self, TypeVar, runtime_checkable

from cardrites.core.errors import InvalidArgument
from cardrites.core.fields import fields_of
from cardrites.core.game.protocols import SupportsSettings
from cardrites.core.validation import as_instance, one_of, parse_flag, parse_int
from cardrites.core.wording import quoted

T = TypeVar("T")
Settable = TypeVar("Settable", bound=SupportsSettings)

LONGEST_SETTING = 100_000


@runtime_checkable
class _HasNotation(Protocol):
    """The value of a rule that has a notation of its own."""

    def as_text(self) -> str: ...

    @classmethod
    def from_text(cls, text: str, /) -> Self: ...


@runtime_checkable
class _ChangedTogether(Protocol):
    """One of our games, which judges several changes at once."""

    def _with_settings(self, texts: Mapping[str, str], /) -> Self: ...


def settings_of(game: object) -> Mapping[str, str]:
    """Write down the settings of a game."""
    if isinstance(game, SupportsSettings):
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


def with_settings(game: T, texts: Mapping[str, str]) -> T:
    """Return the game with some settings changed. Their order does not matter."""
    if isinstance(game, _ChangedTogether):
        return game._with_settings(texts)
    if isinstance(game, SupportsSettings):
        return _one_by_one(game, texts)
    fields = fields_of(game)
    if "players" in texts and "players" not in fields:
        others = {name: text for name, text in texts.items() if name != "players"}
        game = with_settings(game, others)
        check_players(game, texts["players"])
        return game
    return type(game)(**fields | read_settings(texts, fields)) if texts else game


def _one_by_one(game: Settable, texts: Mapping[str, str]) -> Settable:
    """A setting that is refused may fit once another has changed, so it is tried again."""
    waiting = dict(texts)
    while waiting:
        refusals = []
        waiting_before = len(waiting)
        for name, text in list(waiting.items()):
            try:
                game = game.with_setting(name, text)
                del waiting[name]
            except InvalidArgument as refusal:
                refusals.append(refusal)
        if waiting == {"players": str(getattr(game, "players", ""))}:
            break  # The number of players has followed from the other settings.
        if len(waiting) == waiting_before:
            raise refusals[0]
    return game


def check_players(game: object, text: str) -> None:
    """Refuse a number of players that is not the number which a game's settings give."""
    wanted, players = parse_int(text, "players"), getattr(game, "players", None)
    if wanted != players:
        raise InvalidArgument(
            f"with its other settings, the game has {players} players, not {wanted}"
        )


def read_settings(texts: Mapping[str, str], current: Mapping[str, object]) -> dict[str, object]:
    """Read each setting as the kind of value that it has now."""
    found = {}
    for typed, text in texts.items():
        name = one_of(typed, current, "a setting")
        if len(as_instance(text, str, name)) > LONGEST_SETTING:
            raise InvalidArgument(f"{name} may have at most {LONGEST_SETTING:,} characters")
        found[name] = _read_setting(name, text, current[name])
    return found


def _read_setting(name: str, text: str, current: object) -> object:
    if isinstance(current, _HasNotation):
        return current.from_text(text)
    if isinstance(current, bool):
        return parse_flag(text, name)
    setting_text(name, current)  # It refuses a value that text can't stand for.
    return parse_int(text, name) if isinstance(current, int) else text


def setting_text(name: str, value: object) -> str:
    """Write a setting's value."""
    if isinstance(value, _HasNotation):
        return value.as_text()
    if isinstance(value, bool):
        return "yes" if value else "no"
    if type(value) in (int, str):
        return str(value)
    raise _not_plain(name, f"{quoted(value)}, not an int, a bool or a str")


def _not_plain(name: str, fault: str) -> InvalidArgument:
    advice = "give the game the methods settings() and with_setting(name, text)"
    return InvalidArgument(f"the setting {name} is {fault}: {advice}")
