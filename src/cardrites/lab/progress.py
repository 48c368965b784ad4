"""A progress bar, for runs that turn out to be long."""

import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from cardrites.core.lazy import needing

_QUIET_SECONDS = 1


@contextmanager
def progress_bar(games: int | None, wanted: bool | None) -> Iterator[Callable[[int], object]]:
    """Give a function that counts games. `None` shows a bar if there is tqdm and a screen."""
    shown = wanted
    if wanted is None:
        has_screen = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
        shown = has_screen and find_spec("tqdm") is not None
    if not shown:
        yield lambda games: None
        return
    with needing("lab"), warnings.catch_warnings():
        # In a notebook with no widgets, tqdm warns, and then draws a good bar in text.
        warnings.simplefilter("ignore")
        from tqdm.auto import tqdm
    delay = 0 if wanted else _QUIET_SECONDS
    with tqdm(total=games, unit=" games", delay=delay, leave=False) as bar:
        yield bar.update
