"""Changing a piece of writing in the player's own editor."""

import os
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

from cardrites.core.errors import InvalidArgument
from cardrites.core.files import as_text, read_file, split_lines
from cardrites.core.records.notes import LONGEST_NOTE, Note

_ON_WINDOWS = os.name == "nt"


def edited(text: str) -> str:
    """Open some text in the player's editor, and return it as it was saved."""
    editor = _chosen_editor()
    handle, name = tempfile.mkstemp(".md", "cardrites-")
    with os.fdopen(handle, "w", encoding="utf-8", errors="replace") as file:
        file.write(text + "\n")
    try:
        subprocess.run([*_command_words(editor), name], check=True)
        saved = read_file(
            name, 4 * LONGEST_NOTE, lambda data: as_text(data, 4 * LONGEST_NOTE, "a note")
        )
        note = Note(0, "\n".join(split_lines(saved)).removesuffix("\n"))
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        raise InvalidArgument(f"nothing was changed ({error}). Your text is in {name}") from error
    Path(name).unlink()
    return note.text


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
