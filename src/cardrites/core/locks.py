"""Keeping other processes from a file."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from errno import EBUSY
from pathlib import Path

from cardrites.core.files import remove_strays


@contextmanager
def locked(path: Path, seconds: float) -> Iterator[None]:
    """Hold a file, or raise `TimeoutError` if another has held it for so many seconds."""
    import filelock  # It is slow to import, and only a file needs it.

    file = path.resolve()
    file.parent.stat()  # The lock would make a folder that is gone.
    lock_file = file.with_name(f".{file.name[:50]}.lock")
    try:
        lock = filelock.FileLock(lock_file).acquire(seconds, poll_interval=0.005)
    except filelock.Timeout:
        raise TimeoutError(EBUSY, "another program is holding it", str(path)) from None
    with lock:
        try:
            remove_strays(file)
            yield
        finally:
            # A waiter that has opened this file sees that it is gone, and makes another. Windows
            # refuses, and there the lock removes its own file.
            with suppress(OSError):
                lock_file.unlink()
