"""Games and bots as plain data, from which another library's registry can make them again."""

from collections.abc import Mapping
from contextlib import suppress
from pkgutil import resolve_name

from cardrites.core.errors import InvalidArgument
from cardrites.core.game.protocols import Game, GameState, as_game
from cardrites.core.game.settings import settings_of, with_settings


def name_of(thing: object) -> str | None:
    """Give the `module:name` that imports a function or a class, if there is one."""
    home = getattr(thing, "__module__", None) or ""
    name = getattr(thing, "__qualname__", "")
    parts = home.split(".")
    if parts[0] == "cardrites":
        # Our private modules may move, so the nearest public one is named.
        modules = [".".join(parts[:length]) for length in range(2, len(parts) + 1)]
    else:
        modules = [home]
    for module in modules:
        with suppress(ValueError, ImportError, AttributeError):
            if resolve_name(f"{module}:{name}") is thing:
                return f"{module}:{name}"
    return None


def describe(game: object) -> tuple[str, dict[str, str]] | None:
    """Give a game's class and settings as text, if those make an equal game."""
    with suppress(InvalidArgument, TypeError):
        name, settings = name_of(type(game)), dict(settings_of(game))
        if name and make(name, settings) == game:
            return name, settings
    return None


def make(name: str, settings: Mapping[str, str]) -> Game[GameState, object, object]:
    """Make the game that `describe` gave."""
    return as_game(with_settings(resolve_name(name)(), settings))
