"""A save's file, which an editor or another process may change too."""

from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path

from cardrites.core.files import create_file, read_file
from cardrites.core.records.syntax import LARGEST_RECORD


def content_of(path: Path) -> bytes | None:
    """Read a save, or give `None` if it is not there."""
    try:
        return read_file(path, LARGEST_RECORD, bytes) if path.is_file() else None
    except FileNotFoundError:
        return None


def create_numbered(stem: Path, content_for: Callable[[Path], bytes]) -> tuple[Path, bytes]:
    """Write a save under the first name that is free: STEM-1.txt, STEM-2.txt and so on."""
    numbers, content = count(1), content_for(stem)
    while True:
        path = stem.with_name(f"{stem.name[:50]}-{next(numbers)}.txt")
        with suppress(FileExistsError):
            create_file(path, content, private=True)
            return path, content
