"""A progress bar, for work that turns out to be long."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec

from cardrites.core.lazy import needing

_QUIET_SECONDS = 1


@contextmanager
def progress_bar(
    total: int | None, unit: str, wanted: bool | None = None
) -> Iterator[Callable[[int], object]]:
    """Give a function that counts the work. `None` shows a bar if there is tqdm and a screen."""
    if wanted is False or (wanted is None and find_spec("tqdm") is None):
        yield lambda done: None
        return
    with needing("lab"), warnings.catch_warnings():
        # In a notebook with no widgets, tqdm warns, and then draws a good bar in text.
        warnings.simplefilter("ignore")
        from tqdm.auto import tqdm
    # Its monitor is a thread that would outlive the bar, and make a later fork unsafe.
    unmonitored = type("Bar", (tqdm,), {"monitor_interval": 0})
    delay, disable = (0, False) if wanted else (_QUIET_SECONDS, None)
    with unmonitored(
        total=total, unit=f" {unit}", delay=delay, disable=disable, leave=False
    ) as bar:
        yield bar.update
