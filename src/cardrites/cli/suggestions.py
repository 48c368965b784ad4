"""The commands that a player may want next, written so that they can be pasted."""

import os
import re
import shlex
from collections.abc import Sequence
from pathlib import Path

from cardrites.cli.console import Console

_ON_WINDOWS = os.name == "nt"


def suggest_resuming(console: Console, save: Path, flags: Sequence[str]) -> None:
    """Say how to go on with a game."""
    console.say("\nSaved. To go on:")
    _suggest(console, "resume", str(save), *flags)


def suggest_exporting(console: Console, save: Path, flags: Sequence[str]) -> None:
    """Say how to export a game's journal."""
    console.say("\nTo keep it as a book:")
    _suggest(console, "journal", str(save), *flags, "-o", str(save.with_suffix(".html")))


def command_line(*words: str) -> str:
    """Write a `cardrites` command, quoted for this system's shell."""
    quote = _quoted_for_cmd if _ON_WINDOWS else shlex.quote
    return " ".join(["cardrites", *map(quote, words)])


def _suggest(console: Console, *words: str) -> None:
    console.show("  " + command_line(*words))


def _quoted_for_cmd(word: str) -> str:
    """Quote a word for cmd.exe. No name of a file on Windows has a double quote in it."""
    if re.fullmatch(r"[\w.:/\\-]+", word):
        return word
    # %NAME% is expanded even within quotes, unless a quote breaks up the name.
    return '"' + re.sub(r"(%\w+)%", r'\1"%"', word) + '"'
