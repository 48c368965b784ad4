"""Estimates as dots, with their intervals as whiskers."""

import textwrap
from collections.abc import Sequence

from cardrites.core.lazy import needing
from cardrites.core.validation import exactly_one_of
from cardrites.display.escaping import visible
from cardrites.lab.tables import SHARE, Line

with needing("lab"):
    from matplotlib import pyplot, ticker
    from matplotlib.axes import Axes


def plot(title: str, table: Sequence[Line], of: str, ax: Axes | None) -> Axes:
    """Draw one group of a table, or one measure."""
    parts = {line.name: [line] for line in table if line.group == "measures"}
    for group in dict.fromkeys(line.group for line in table):
        parts[group] = [line for line in table if line.group == group]
    lines = parts[exactly_one_of(of, parts, "a part of this table")]
    if ax is None:
        _, ax = pyplot.subplots(figsize=(6.4, 1.3 + 0.35 * len(lines)), layout="constrained")
    rows = range(len(lines))
    means = [line.estimate.mean for line in lines]
    below = [line.estimate.mean - line.estimate.low for line in lines]
    above = [line.estimate.high - line.estimate.mean for line in lines]
    ax.errorbar(means, rows, xerr=[below, above], fmt="o", markersize=4, capsize=3)
    # Names are the user's text, and not TeX. Matplotlib's own wrapping would parse them as TeX.
    ax.set_yticks(rows, [visible(line.name) for line in lines], parse_math=False)
    ax.set_ylim(len(lines) - 0.5, -0.5)
    ax.set_title(textwrap.fill(visible(title), 70), fontsize="medium", parse_math=False)
    ax.set_xlabel(f"{visible(of)}, with 95% intervals", parse_math=False)
    if all(line.spec == SHARE for line in lines):
        ax.xaxis.set_major_formatter(ticker.PercentFormatter(1))
    ax.grid(axis="x", alpha=0.3)
    return ax
