"""Finding a user's game, which is named as MODULE:NAME on the command line, and never in a save."""

import re
import sys
import traceback
from importlib import import_module
from pathlib import Path

from cardrites.core.errors import InvalidArgument
from cardrites.core.game.protocols import Game, GameState, check_game_object
from cardrites.core.wording import hint, quoted

_PATH = re.compile(r"([^\W\d]\w*(?:\.\w+)*):(\w+)")


def import_game(path: str) -> Game[GameState, object, object]:
    """Import a game, or its class, searching the current folder first."""
    if (parts := _PATH.fullmatch(path.strip().replace(".py:", ":").replace("/", "."))) is None:
        raise InvalidArgument(f"a game of your own is named like mygame:MyGame, not {quoted(path)}")
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, here)
    try:
        names = vars(import_module(parts[1]))
        found = names.get(parts[2])
        game = found() if isinstance(found, type) else found
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)[1:]
        own = [frame for frame in frames if "importlib" not in frame.filename]
        where = f" ({own[-1].filename}, line {own[-1].lineno})" if own else ""
        raise InvalidArgument(
            f"can't load {path}: {type(error).__name__}: {error}{where}"
        ) from error
    if found is None:
        classes = [name for name, value in names.items() if isinstance(value, type)]
        raise InvalidArgument(f"{parts[1]} has no {parts[2]}: {hint(parts[2], classes)}")
    check_game_object(game)
    assert isinstance(game, Game)
    return game
