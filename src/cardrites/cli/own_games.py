"""Finding a user's game, which is named as MODULE:NAME on the command line, and never in a save."""

import re
import sys
import traceback
from importlib import import_module
from pathlib import Path

from cardrites.core.errors import InvalidArgument
from cardrites.core.game.protocols import Game, GameState, as_game
from cardrites.core.wording import hint, quoted
from cardrites.lab.sources import is_library

_PATH = re.compile(r"([^\W\d]\w*(?:\.\w+)*):(\w+)")


def is_own_game(name: str) -> bool:
    """Say whether a name on the command line is that of a user's game, and not one of ours."""
    return ":" in name or name.endswith(".py")


def import_game(path: str) -> Game[GameState, object, object]:
    """Import a game, or its class, searching the current folder first."""
    # People also type the file's path, as in games/mine.py:MyGame.
    dotted = path.strip().replace(".py:", ":").replace("/", ".").replace("\\", ".")
    match = _PATH.fullmatch(dotted)
    if match is None:
        raise InvalidArgument(f"a game of your own is named like mygame:MyGame, not {quoted(path)}")
    module, name = match.groups()
    here = str(Path.cwd())
    if here not in sys.path:
        sys.path.insert(0, here)
    try:
        names = vars(import_module(module))
        found = names.get(name)
        game = found() if isinstance(found, type) else found
    except Exception as error:
        raise InvalidArgument(f"can't load {path}: {type(error).__name__}: {error}") from error
    if found is None:
        classes = [key for key, value in names.items() if isinstance(value, type)]
        raise InvalidArgument(f"{module} has no {name}: {hint(name, classes)}")
    return as_game(game)


def place_of(error: BaseException | None) -> str:
    """Name the last line of the user's own code that an error passed through, if there is one."""
    frames = [] if error is None else traceback.walk_tb(error.__traceback__)
    own = [
        f" ({frame.f_code.co_filename}, line {line})"
        for frame, line in frames
        if not is_library(frame.f_globals.get("__name__", "cardrites"))
    ]
    return own[-1] if own else ""
