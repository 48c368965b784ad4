"""Changing a piece of writing in the player's own editor."""

import os
import shlex
import subprocess
import tempfile
from pathlib import Path

from cardrites.core.errors import InvalidArgument
from cardrites.core.files import as_text, read_file, split_lines
from cardrites.core.records.notes import LONGEST_NOTE, Note


def edited(text: str) -> str:
    """Open some text in `$VISUAL` or `$EDITOR`, and return it as it was saved."""
    if not (editor := os.environ.get("VISUAL") or os.environ.get("EDITOR")):
        raise InvalidArgument("set the environment variable EDITOR to your editor, such as nano")
    handle, name = tempfile.mkstemp(".md", "cardrites-")
    with os.fdopen(handle, "w", encoding="utf-8", errors="replace") as file:
        file.write(text + "\n")
    try:
        subprocess.run([*shlex.split(editor, posix=os.name == "posix"), name], check=True)
        saved = read_file(
            name, 4 * LONGEST_NOTE, lambda data: as_text(data, 4 * LONGEST_NOTE, "a note")
        )
        note = Note(0, "\n".join(split_lines(saved)).removesuffix("\n"))
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        raise InvalidArgument(f"nothing was changed ({error}). Your text is in {name}") from error
    Path(name).unlink()
    return note.text
