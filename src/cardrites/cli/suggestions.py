"""The commands that a player may want next, written so that they can be pasted."""

import shlex
from collections.abc import Sequence
from pathlib import Path

from cardrites.cli.console import Console


def suggest_resuming(console: Console, save: Path, flags: Sequence[str]) -> None:
    """Say how to go on with a game."""
    console.say("\nSaved. To go on:")
    _suggest(console, "resume", str(save), *flags)


def suggest_exporting(console: Console, save: Path, flags: Sequence[str]) -> None:
    """Say how to export a game's journal."""
    console.say("\nTo keep it as a book:")
    _suggest(console, "journal", str(save), *flags, "-o", str(save.with_suffix(".html")))


def _suggest(console: Console, *words: str) -> None:
    console.show("  " + shlex.join(["cardrites", *words]))
