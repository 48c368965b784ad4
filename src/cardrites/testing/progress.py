"""A line that says how far a slow check has come. The lab's bar would need an extra."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

_QUIET_SECONDS = 2
_SECONDS_BETWEEN_LINES = 0.25


@contextmanager
def progress_line() -> Iterator[Callable[[str], None]]:
    """Give a function that shows a text in place of the last, in a terminal or a notebook."""
    has_screen = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    due, width = monotonic() + _QUIET_SECONDS, 0

    def show(text: str) -> None:
        nonlocal due, width
        if has_screen and monotonic() >= due:
            due, width = monotonic() + _SECONDS_BETWEEN_LINES, max(width, len(text))
            print(f"\r{text:{width}}", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if width:
            print(f"\r{'':{width}}\r", end="", file=sys.stderr, flush=True)
