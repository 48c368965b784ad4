"""Results laid out: as text, as HTML, as CSV, for pandas, and as a plot."""

from __future__ import annotations

import csv
import io
import re
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

import attrs

from cardrites.core.estimates import Estimate
from cardrites.core.files import FilePath, write_file
from cardrites.core.lazy import needing
from cardrites.core.records.syntax import escape, seed_line
from cardrites.display.columns import WIDTH, columns, padded, right_aligned
from cardrites.display.escaping import in_csv, in_html, visible

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

SHARE, NUMBER = ".1%", ".2f"


@attrs.frozen
class Line:
    """One estimate of a summary."""

    group: str
    name: str
    estimate: Estimate
    spec: str = SHARE


class Report(ABC):
    """What results of every kind can do."""

    __slots__ = ()

    @abstractmethod
    def rows(self) -> Iterator[dict[str, object]]:
        """Yield a dict for each game."""

    @abstractmethod
    def _title(self) -> str: ...

    @abstractmethod
    def _lines(self) -> Sequence[Line]: ...

    def to_pandas(self) -> DataFrame:
        """Return `rows` as a pandas data frame, with a row for each game.

        Raises:
            MissingExtra: If pandas is not installed. None of the extras installs it.
        """
        with needing(None):
            import pandas
        return pandas.DataFrame(self.rows())

    def to_csv(self, path: FilePath) -> None:
        """Write `rows` to a CSV file, replacing any file that is there.

        Text that a spreadsheet would run as a formula gets an apostrophe in front. An apostrophe
        would change a seed, so such a seed is escaped instead, as in a record's `seed:` line.
        """
        names = list({name: None for row in self.rows() for name in row})
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(map(in_csv, names))
        writer.writerows([_csv_cell(name, row.get(name)) for name in names] for row in self.rows())
        write_file(path, text.getvalue())

    def plot(self, of: str = "wins", ax: Axes | None = None) -> Axes:
        """Draw some of the estimates as dots with their intervals, and return Matplotlib's axes.

        Args:
            of: A name from the first column of the printed table, such as `"wins"`, or the name of
                a measure that the table shows.
            ax: The axes to draw on. By default, a new figure is made.

        Raises:
            InvalidArgument: If the table has nothing of that name.
            MissingExtra: If the `lab` extra is not installed.
        """
        from cardrites.lab.plots import plot

        return plot(self._title(), self._lines(), of, ax)

    def __repr__(self) -> str:
        rows = [["", "", "mean", "95% interval"], *self._cells()]
        rows = [[" ".join(visible(cell).split()) for cell in row] for row in rows]
        widths = [max(map(columns, column)) for column in zip(*rows, strict=True)]
        lines = [textwrap.fill(visible(self._title()), WIDTH)]
        for group, name, mean, interval in rows:
            labels = f"{padded(group, widths[0])}  {padded(name, widths[1])}"
            lines.append(f"{labels}  {right_aligned(mean, widths[2])}  {interval}")
        return "\n".join(lines)

    def _repr_html_(self) -> str:
        head = "<tr><th></th><th></th><th>mean</th><th>95% interval</th></tr>"
        body = ""
        for row in self._cells():
            cells = "".join(f"<td dir=auto>{in_html(cell)}</td>" for cell in row)
            body += f"<tr>{cells}</tr>"
        return f"<table><caption>{in_html(self._title())}</caption>{head}{body}</table>"

    def _cells(self) -> Iterator[list[str]]:
        """Name each group only on its first line."""
        group = None
        for line in self._lines():
            mean, low, high = (format(number, line.spec) for number in attrs.astuple(line.estimate))
            yield ["" if line.group == group else line.group, line.name, mean, f"{low} to {high}"]
            group = line.group


def _csv_cell(name: str, value: object) -> object:
    if name != "seed" or not isinstance(value, str):
        return in_csv(value)
    text = seed_line(value)
    harmless = in_csv(text) == text or re.fullmatch("-[0-9/]+", text)
    return text if harmless else escape(text[0]) + text[1:]


def lines_of(group: str, estimates: Mapping[str, Estimate], spec: str = SHARE) -> list[Line]:
    """Make a group of lines."""
    return [Line(group, name, estimate, spec) for name, estimate in estimates.items()]
