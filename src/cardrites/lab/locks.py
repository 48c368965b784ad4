"""A lock on an open file. The system keeps it, so it ends when its process does."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from cardrites.core.errors import InvalidArgument

if sys.platform == "win32":
    import msvcrt

    # Nobody else can read a locked byte, so this one lies far past the end of the file.
    _LOCKED_BYTE = 2**40

    def _set_lock(handle: int, *, held: bool) -> None:
        position = os.lseek(handle, 0, os.SEEK_CUR)
        os.lseek(handle, _LOCKED_BYTE, os.SEEK_SET)
        try:
            msvcrt.locking(handle, msvcrt.LK_NBLCK if held else msvcrt.LK_UNLCK, 1)
        finally:
            os.lseek(handle, position, os.SEEK_SET)

elif sys.platform == "emscripten":

    def _set_lock(handle: int, *, held: bool) -> None:
        """Python in a browser has one process, and no locks."""

else:
    import fcntl

    _held: set[int] = set()

    def _set_lock(handle: int, *, held: bool) -> None:
        if held:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            _held.add(handle)
        else:
            _held.discard(handle)
            fcntl.flock(handle, fcntl.LOCK_UN)

    def _let_go_in_child() -> None:
        """A forked worker shares its parent's locks, and may live on after the parent is killed."""
        while _held:
            nothing = os.open(os.devnull, os.O_RDWR)
            os.dup2(nothing, _held.pop(), inheritable=False)
            os.close(nothing)

    os.register_at_fork(after_in_child=_let_go_in_child)


@contextmanager
def locked(handle: int, name: str) -> Iterator[None]:
    """Hold a file for this run alone, or refuse at once if another has it."""
    try:
        _set_lock(handle, held=True)
    except (BlockingIOError, PermissionError):
        advice = "wait for that to end, or give this one a file of its own"
        raise InvalidArgument(f"{name} is in use by another run: {advice}") from None
    except OSError:
        pass  # Some clusters' file systems have no locks, and a study must still run there.
    try:
        yield
    finally:
        with suppress(OSError):
            _set_lock(handle, held=False)
