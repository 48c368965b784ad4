"""Changing a piece of writing in the player's own editor."""

import os
import shlex
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cardrites.core.errors import InvalidArgument
from cardrites.core.files import as_text, read_file, split_lines
from cardrites.core.records.notes import LONGEST_NOTE

_ON_WINDOWS = os.name == "nt"
_WAIT = (
    "nothing was changed. If your editor is still open, what you save there stays in {}, to be "
    "pasted here. To have the game wait for it, set EDITOR to a command such as: code --wait"
)


@contextmanager
def edited(text: str) -> Iterator[str]:
    """Give some text as the player saved it in an editor. Their draft stays if it isn't taken."""
    editor = _chosen_editor()
    handle, name = tempfile.mkstemp(".md", "cardrites-")
    with os.fdopen(handle, "w", encoding="utf-8", errors="replace") as file:
        file.write(text + "\n")
    try:
        _run([*_command_words(editor), name])
        saved = read_file(
            name, 4 * LONGEST_NOTE, lambda data: as_text(data, 4 * LONGEST_NOTE, "a note")
        )
        saved = "\n".join(split_lines(saved)).removesuffix("\n")
        if saved != text:
            yield saved
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        raise InvalidArgument(f"nothing was changed ({error}). Your text is in {name}") from error
    if saved == text:
        raise InvalidArgument(_WAIT.format(name))
    Path(name).unlink()


def _run(command: list[str]) -> None:
    # Ctrl-C is the editor's. A child would inherit SIG_IGN, but does not inherit a handler.
    handler = signal.signal(signal.SIGINT, lambda *_: None)
    try:
        subprocess.run(command, check=True)
    finally:
        signal.signal(signal.SIGINT, handler)


def _chosen_editor() -> str:
    for variable in ("VISUAL", "EDITOR"):
        if editor := os.environ.get(variable, "").strip():
            return editor
    if _ON_WINDOWS:
        return "notepad"
    raise InvalidArgument("set the environment variable EDITOR to your editor, such as nano")


def _command_words(editor: str) -> list[str]:
    """Split a setting such as `code --wait` into the program and its options."""
    if not _ON_WINDOWS:
        return shlex.split(editor)
    if Path(editor).is_file():
        return [editor]  # A path with spaces, such as Program Files, and no quotes.
    # Backslashes and apostrophes belong to the path, so only double quotes group words.
    words = shlex.shlex(editor, posix=True)
    words.whitespace_split = True
    words.quotes = '"'
    words.escape = words.commenters = ""
    program, *options = words
    # Windows finds only an .exe by itself, and `code` is code.cmd.
    return [shutil.which(program) or program, *options]
