"""Reading text as people save it, and writing it so that a crash can't leave half a file."""

import codecs
import glob
import os
import re
import secrets
import shutil
import stat
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias, TypeVar

from cardrites.core.errors import FormatError, InvalidArgument
from cardrites.core.wording import quoted

T = TypeVar("T")
FilePath: TypeAlias = str | os.PathLike[str]

_LINE_END = re.compile(r"\r\n|\r|\n")
_OWNER_ONLY, _ANYONE = 0o600, 0o666
_PAUSES = (0.005, 0.02, 0.05, 0.1, 0.2, 0.5)
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def as_text(data: str | bytes, limit: int, what: str, errors: str = "strict") -> str:
    """Decode UTF-8, or UTF-16 with its mark, and drop the mark. Refuse more than `limit`."""
    if not isinstance(data, str | bytes):
        raise InvalidArgument(f"{what} must be given as text, not {quoted(data)}")
    if len(data) > limit:
        raise FormatError(f"this is too long: {what} may have at most {limit:,} bytes")
    if isinstance(data, str):
        return data.removeprefix("\ufeff")
    try:
        return data.decode("utf-16" if data.startswith(_UTF16_MARKS) else "utf-8-sig", errors)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise FormatError("this is not UTF-8 text: save it again as UTF-8", line) from None


def split_lines(text: str) -> list[str]:
    """Split at the line ends of any system, and not, as `splitlines` does, at anything else."""
    return _LINE_END.split(text)


def read_file(path: FilePath, limit: int, parse: Callable[[bytes], T]) -> T:
    """Parse a file, naming it in any `FormatError`. At most one byte past `limit` is read."""
    with as_path(path).open("rb") as file:
        data = file.read(limit + 1)
    try:
        return parse(data)
    except FormatError as error:
        raise FormatError(error.reason, error.line, os.fspath(path)) from error.__cause__


def write_file(path: FilePath, content: str | bytes, *, private: bool = False) -> None:
    """Replace a file with bytes or UTF-8 text in one step: it is either all old or all new.

    A pipe or a device is written to, and stays what it is. A file keeps its permissions, and a new
    one that is `private` is its owner's alone.
    """
    data = content.encode() if isinstance(content, str) else content
    if is_special(path):
        _write_through(as_path(path), data)
        return
    target = Path(os.path.realpath(path))
    scratch = target.with_name(f"{_scratch_prefix(target)}{secrets.token_hex(4)}.tmp")
    try:
        scratch.touch(_OWNER_ONLY if private else _ANYONE, exist_ok=False)
        with scratch.open("wb") as file:
            if target.exists():
                shutil.copymode(target, scratch)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _replace(scratch, target)
    except OSError as error:
        # The scratch file's name would only puzzle the user.
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        with suppress(OSError):
            scratch.unlink()
    _sync_folder(target.parent)


def _replace(scratch: Path, target: Path) -> None:
    """Windows refuses to replace a file while anything reads it, so wait for a reader to finish."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            scratch.replace(target)
            return
        time.sleep(pause)
    scratch.replace(target)


def create_file(path: Path, content: str | bytes, *, private: bool = False) -> None:
    """Write a file that must not exist yet."""
    # Claiming the name is atomic, so two new games can't both take it.
    path.touch(_OWNER_ONLY if private else _ANYONE, exist_ok=False)
    try:
        write_file(path, content, private=private)
    except BaseException:
        path.unlink()
        raise


def is_special(path: FilePath) -> bool:
    """Say whether a path is a stream, and no file to replace. A loop of links is an error."""
    try:
        is_regular = stat.S_ISREG(as_path(path).stat().st_mode)
    except FileNotFoundError:
        return False
    return not is_regular or _descriptor(as_path(path)) is not None


def _descriptor(path: Path) -> int | None:
    """Say which of this process's open files a path such as /dev/stdout stands for."""
    if path.name.isdecimal() and os.path.realpath(path.parent) == os.path.realpath("/dev/fd"):
        return int(path.name)
    return _descriptor(path.parent / path.readlink()) if path.is_symlink() else None


def _write_through(path: Path, data: bytes) -> None:
    descriptor = _descriptor(path)
    if descriptor is None:
        path.write_bytes(data)
        return
    # Opening the path anew would empty a file that the shell has redirected the stream to.
    sys.stdout.flush()
    with open(descriptor, "wb", closefd=False) as stream:
        stream.write(data)


def remove_strays(path: FilePath) -> None:
    """Remove the scratch files that a kill in the middle of `write_file` left beside a file."""
    target = Path(os.path.realpath(path))
    pattern = glob.escape(_scratch_prefix(target)) + "[0-9a-f]" * 8 + ".tmp"
    for stray in target.parent.glob(pattern):
        with suppress(OSError):
            stray.unlink()


def _scratch_prefix(target: Path) -> str:
    # A name's limit is in bytes, and 50 characters take at most 200.
    return f".{target.name[:50]}."


def _sync_folder(folder: Path) -> None:
    """Make a new name survive a loss of power. Windows, and some file systems, can't."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def as_path(path: FilePath) -> Path:
    """Check that this is a path."""
    if not isinstance(path, str | os.PathLike) or "\0" in os.fspath(path):
        raise InvalidArgument(f"{quoted(path)} is not the path of a file")
    return Path(path)


def check_format(found: int, known: int, what: str, line: int | None = None) -> None:
    """Refuse a format, or a version of a game's rules, that this release can't read."""
    if found == known:
        return
    saved = f"this was saved with {what} {quoted(found)}"
    if found > known:
        reason = f"{saved}, newer than the {known} that is known here: upgrade to open it"
    else:
        reason = f"{saved}, but only {known} is known"
    raise FormatError(reason, line)
