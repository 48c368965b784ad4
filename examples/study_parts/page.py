"""Writing the tables and plots of docs/study.md."""

# Matplotlib leaves its keyword arguments untyped.
# pyright: reportUnknownMemberType=false

import re
from collections.abc import Generator, Iterable, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from matplotlib import pyplot, ticker
from matplotlib.axes import Axes

from cardrites import lab


def table(docs: Path, name: str, head: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Replace the table that follows a comment in the page."""
    lines = ["| " + " | ".join(map(str, row)) + " |\n" for row in (head, *rows)]
    lines.insert(1, "|---" * len(head) + "|\n")
    page, mark = docs / "study.md", f"<!-- {name} -->\n\n"
    old = re.escape(mark) + r"(\|.*\n)*"
    # A kill must not leave half a page.
    draft = page.with_suffix(".draft")
    draft.write_text(re.sub(old, mark + "".join(lines), page.read_text("utf-8")), "utf-8")
    draft.replace(page)


@contextmanager
def figure(
    docs: Path,
    name: str,
    x: str,
    y: str,
    of: Mapping[str, Mapping[float, lab.Estimate]],
    *,
    joined: bool = True,
) -> Generator[Axes]:
    """Draw a line of estimates for each label, let the caller finish the axes, and save them."""
    whole, ax = pyplot.subplots(figsize=(6.4, 3.2), layout="constrained")
    for (label, line), marker in zip(of.items(), "os^DvP", strict=False):
        means = [point.mean for point in line.values()]
        spans = [
            [p.mean - p.low for p in line.values()],
            [p.high - p.mean for p in line.values()],
        ]
        style = marker + "-" * joined
        ax.errorbar(list(line), means, spans, fmt=style, ms=4, lw=1, label=label)
    ax.set(xlabel=x, ylabel=y, ylim=(0, None))
    ax.yaxis.set_major_formatter(ticker.PercentFormatter(1, decimals=0))
    ax.grid(alpha=0.3)
    yield ax
    whole.legend(loc="outside right center", frameon=False)
    whole.savefig(docs / "images" / f"study-{name}.png", dpi=110)
    pyplot.close(whole)


def shares(estimates: Mapping[str, lab.Estimate], names: Iterable[str]) -> list[str]:
    return [f"{estimates[name].mean:.1%}" if name in estimates else "0%" for name in names]


def points(difference: lab.Estimate) -> str:
    """Write a difference of shares in percentage points."""
    return f"{difference:+.1%}".replace("%", "")
