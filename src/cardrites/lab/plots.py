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
    measures = {line.name: [line] for line in table if line.group == "measures"}
    groups = {line.group: [row for row in table if row.group == line.group] for line in table}
    lines = (measures | groups)[exactly_one_of(of, measures | groups, "a part of this table")]
    if ax is None:
        ax = pyplot.subplots(figsize=(6.4, 1.3 + 0.35 * len(lines)), layout="constrained")[1]
    estimates, rows = [line.estimate for line in lines], range(len(lines))
    whiskers = [[e.mean - e.low for e in estimates], [e.high - e.mean for e in estimates]]
    ax.errorbar([e.mean for e in estimates], rows, xerr=whiskers, fmt="o", markersize=4, capsize=3)
    # Names are the user's text, and not TeX. Matplotlib's own wrapping would parse them as TeX.
    ax.set_yticks(rows, [visible(line.name) for line in lines], parse_math=False)
    ax.set_ylim(len(lines) - 0.5, -0.5)
    ax.set_title(textwrap.fill(visible(title), 70), fontsize="medium", parse_math=False)
    ax.set_xlabel(f"{visible(of)}, with 95% intervals", parse_math=False)
    if all(line.spec == SHARE for line in lines):
        ax.xaxis.set_major_formatter(ticker.PercentFormatter(1))
    ax.grid(axis="x", alpha=0.3)
    return ax
