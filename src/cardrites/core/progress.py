"""A progress bar, for work that turns out to be long."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec
from math import inf
from time import monotonic

from cardrites.core.lazy import needing

_QUIET_SECONDS = 1


@contextmanager
def progress_bar(
    total: int | None, unit: str, wanted: bool | None = None
) -> Iterator[Callable[[int], object]]:
    """Give a function that counts the work. `None` shows a bar if there is tqdm and a screen."""
    if wanted:
        with _bar(total, unit, 0, disable=False) as update:
            yield update
        return
    # tqdm is slow to import, so short work never meets it.
    due = monotonic() + _QUIET_SECONDS if wanted is None and find_spec("tqdm") else inf
    done, shown = 0, list[Callable[[int], object]]()
    with ExitStack() as stack:

        def count(more: int) -> None:
            nonlocal done
            done += more
            if shown:
                shown[0](more)
            elif monotonic() >= due:
                shown.append(stack.enter_context(_bar(total, unit, done, disable=None)))

        yield count


@contextmanager
def _bar(
    total: int | None, unit: str, done: int, *, disable: bool | None
) -> Iterator[Callable[[int], object]]:
    with needing("lab"), warnings.catch_warnings():
        # In a notebook with no widgets, tqdm warns, and then draws a good bar in text.
        warnings.simplefilter("ignore")
        from tqdm.auto import tqdm
    # Its monitor is a thread that would outlive the bar, and make a later fork unsafe.
    unmonitored = type("Bar", (tqdm,), {"monitor_interval": 0})
    with unmonitored(
        total=total, initial=done, unit=f" {unit}", disable=disable, leave=False
    ) as bar:
        yield bar.update
