"""What the command says about its files: a name that is taken, and how a save has fared."""

from pathlib import Path

from cardrites.cli.console import Console
from cardrites.core.errors import CardritesError, InvalidArgument
from cardrites.core.files import is_special
from cardrites.core.game.protocols import A, S, V
from cardrites.hosting import Keeper


def check_free(path: Path, force: bool) -> None:
    """Refuse, before any long work, a file that would be replaced or that has no folder."""
    if path.is_dir():
        raise InvalidArgument(f"{path} is a folder: name a file")
    if not is_special(path) and path.exists() and not force:
        raise InvalidArgument(f"{path} already exists: add --force to replace it")
    if not path.parent.is_dir():
        raise InvalidArgument(f"there is no folder {path.parent} to write {path.name} in")


def tell_news(console: Console, keeper: Keeper[S, A, V]) -> list[str]:
    """Print, and return, what has become of the game's file."""
    news = keeper.news()
    for sentence in news:
        console.say(sentence, "warning")
    return news


def ensure_saved(console: Console, keeper: Keeper[S, A, V]) -> Path:
    """Return the file that has the game, or else print the game whole and raise an error."""
    keeper.ensure_saved()
    tell_news(console, keeper)
    if keeper.fault is not None or keeper.path is None:
        console.say("\nHere is the whole game. Copy it into a file to go on with it.\n")
        console.write_document(keeper.table.dumps())
        raise CardritesError(keeper.fault)
    return keeper.path
