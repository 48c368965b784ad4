"""A save's file, which an editor or another process may change too."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from errno import EBUSY
from itertools import count
from pathlib import Path

from cardrites.core.files import create_file, read_file, remove_strays
from cardrites.core.records.syntax import LARGEST_RECORD

_SECONDS_TO_WAIT = 10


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


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep every other keeper from this save."""
    import filelock  # It is slow to import, and only a file needs it.

    save = path.resolve()
    save.parent.stat()  # The lock would make a folder that is gone.
    lock_file = save.with_name(f".{save.name[:50]}.lock")
    try:
        lock = filelock.FileLock(lock_file).acquire(_SECONDS_TO_WAIT, poll_interval=0.005)
    except filelock.Timeout:
        raise OSError(EBUSY, "another program is holding it", str(path)) from None
    with lock:
        try:
            remove_strays(save)
            yield
        finally:
            # A waiter that has opened this file sees that it is gone, and makes another. Windows
            # refuses, and there the lock removes its own file.
            with suppress(OSError):
                lock_file.unlink()
