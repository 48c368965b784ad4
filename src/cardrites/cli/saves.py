"""Files that the command writes. They never overwrite another file, or an edit made elsewhere."""

from contextlib import suppress
from itertools import count
from pathlib import Path

from cardrites.cli.suggestions import command_line
from cardrites.core.errors import InvalidArgument
from cardrites.core.files import is_special, read_file, write_file
from cardrites.core.records.syntax import LARGEST_RECORD


class SaveFile:
    """A game's file, which an editor or another terminal may change too."""

    def __init__(self, path: Path, content: bytes) -> None:
        self.path = path
        self.content = content

    @classmethod
    def read(cls, path: Path) -> "SaveFile":
        """Take a file as it is now."""
        return cls(path, read_file(path, LARGEST_RECORD, bytes))

    @classmethod
    def create(cls, path: Path, text: str) -> "SaveFile":
        """Write a file that must not exist yet."""
        create(path, text)
        return cls(path, text.encode())

    @classmethod
    def create_numbered(cls, stem: Path, text: str) -> "SaveFile":
        """Write a file under the first name that is free: STEM-1.txt, STEM-2.txt and so on."""
        numbers = count(1)
        while True:
            with suppress(FileExistsError):
                return cls.create(stem.with_name(f"{stem.name[:50]}-{next(numbers)}.txt"), text)

    def changed(self) -> "SaveFile | None":
        """Return the file as it is now, if something else has changed it."""
        if not self.path.is_file():
            return None
        try:
            now = SaveFile.read(self.path)
        except FileNotFoundError:
            return None
        return None if now.content == self.content else now

    def write(self, text: str) -> None:
        """Replace the file."""
        write_file(self.path, text)
        self.content = text.encode()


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
    if path.is_dir():
        raise InvalidArgument(f"{path} is a folder: name a file")
    if not is_special(path) and path.exists() and not force:
        raise InvalidArgument(f"{path} already exists: add --force to replace it")
    if not path.parent.is_dir():
        raise InvalidArgument(f"there is no folder {path.parent} to write {path.name} in")


def create_save(path: Path | None, game: str, text: str) -> SaveFile:
    """Save a new game at `path`, or under the first free name in the current folder."""
    try:
        if path is None:
            return SaveFile.create_numbered(Path(game), text)
        return SaveFile.create(path, text)
    except FileExistsError:
        advice = f"choose another name, or go on with: {command_line('resume', str(path))}"
        raise InvalidArgument(f"{path} already exists: {advice}") from None
