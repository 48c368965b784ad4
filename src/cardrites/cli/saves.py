"""Files that the command writes. A new one never replaces an old one."""

from itertools import count
from pathlib import Path

from cardrites.core.errors import InvalidArgument
from cardrites.core.files import write_file


def create(path: Path, text: str) -> None:
    """Write a file that must not exist yet."""
    # Claiming the name is atomic, so two new games can't both take it.
    path.touch(exist_ok=False)
    try:
        write_file(path, text)
    except BaseException:
        path.unlink()
        raise


def check_free(path: Path, force: bool) -> None:
    """Refuse, before any long work, a file that would be replaced or that has no folder."""
    if path.exists() and not force:
        raise InvalidArgument(f"{path} already exists: add --force to replace it")
    if not path.parent.is_dir():
        raise InvalidArgument(f"there is no folder {path.parent} to write {path.name} in")


def create_save(path: Path | None, game: str, text: str) -> Path:
    """Save a new game at `path`, or under the first free name in the current folder."""
    for number in count(1):
        try:
            create(chosen := path or Path(f"{game}-{number}.txt"), text)
            break
        except FileExistsError:
            if path is not None:
                advice = f"choose another name, or go on with: cardrites resume {path}"
                raise InvalidArgument(f"{path} already exists: {advice}") from None
    return chosen
