"""Reading an assignment of orders from a spreadsheet."""

import csv
import io
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import TypeAlias

from cardrites import tarot
from cardrites.core.errors import FormatError, InvalidArgument
from cardrites.core.files import FilePath, as_text, read_file
from cardrites.core.wording import quoted
from cardrites.dream.model.orders import ORDERS, Order, as_orders, assign
from cardrites.tarot import Card

LARGEST_CSV = 100_000
_SEPARATORS = ",;\t|"
_HEADINGS = {"card": ("card", "cards", "name", "card name"), "order": ("order", "orders")}

_Row: TypeAlias = tuple[int, dict[int, str]]
"""The line that a row begins on, and its filled cells by column."""


def read_orders(path: FilePath) -> Mapping[Card, Order]:
    """Read each card's order from a CSV file, to pass as `Rules(orders=...)`.

    The file needs a column of cards and a column of orders, with a row for each of the 78 cards.
    It may also have a header, a title above the header, other columns, blank rows and `#`
    comments. Letter case does not matter. Commas, semicolons, tabs or bars may divide the columns.

    Raises:
        FormatError: If a row can't be read, or a card has no order. The message names the line or
            the cards.
        OSError: If the file can't be opened.
    """
    return read_file(path, LARGEST_CSV, _parse)


def _parse(data: bytes) -> Mapping[Card, Order]:
    # Cards and orders are ASCII, so a title in a legacy encoding need not stop us.
    text = as_text(data, LARGEST_CSV, "a table of orders", "replace")
    text = text.translate({0xFFFD: " ", 0x200B: None, 0xFEFF: None})
    rows = max((list(_rows(text, mark)) for mark in _SEPARATORS), key=_count_orders)
    start = next((at for at, row in enumerate(rows) if _is_entry(row[1])), len(rows))
    heading, rows = rows[start - 1][1] if start else {}, rows[start:]
    columns = _columns("card", tarot.LEXICON.find, heading, rows)
    order_columns = _columns("order", _order, heading, rows)
    width = 1 + max([*heading, *columns, *order_columns]) if heading else LARGEST_CSV
    found: dict[Card, Order] = {}
    for number, cells in rows:
        try:
            assign(found, *_entry(cells, columns, order_columns, width))
        except InvalidArgument as error:
            raise FormatError(str(error), number) from None
    try:
        return as_orders(found)
    except InvalidArgument as error:
        raise FormatError(str(error)) from None


def _rows(text: str, separator: str) -> Iterator[_Row]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    number = 1
    for row in reader:
        cells = {column: cell.strip() for column, cell in enumerate(row) if cell.strip()}
        # A header may begin with "#" too, as the name of a column of numbers.
        if cells and (not cells[min(cells)].startswith("#") or _is_heading(cells)):
            yield number, cells
        number = reader.line_num + 1


def _columns(
    what: str, read: Callable[[str], object], heading: Mapping[int, str], rows: list[_Row]
) -> list[int]:
    """Find the columns that are mostly cards, or orders. The header may choose among them."""
    values = [(column, read(cell)) for _, cells in rows for column, cell in cells.items()]
    # A column of ticks is all "x", which is a Roman numeral, so a card counts only once.
    counts = Counter(
        column for column, value in (set(values) if what == "card" else values) if value
    )
    full = sorted(column for column in counts if 2 * counts[column] > max(counts.values()))
    return [at for at in full if heading.get(at, "").casefold() in _HEADINGS[what]] or full


def _entry(
    cells: Mapping[int, str], columns: list[int], order_columns: list[int], width: int
) -> tuple[str, str]:
    """Return a row's card and order, as they are written. The header has `width` cells."""
    cards, orders = ([cells[at] for at in some if at in cells] for some in (columns, order_columns))
    if not (cards and orders and tarot.LEXICON.find(cards[0])):
        # In a list typed by hand, one row may be the other way round.
        strays = [cell for cell in cells.values() if tarot.LEXICON.find(cell)]
        if len(cells) == 2 and len(strays) == 1:
            cards, orders = strays, [cell for cell in cells.values() if cell != strays[0]]
    orders += [cell for at, cell in cells.items() if at >= width and _order(cell)]
    read = {tarot.LEXICON.find(cell) for cell in cards} - {None}
    if not cards or len(read) > 1 or len({cell.casefold() for cell in orders}) != 1:
        advice = ": head the right columns 'card' and 'order'" if cards and orders else ""
        raise InvalidArgument(
            f"expected a card and an order, found {quoted([*cells.values()])}{advice}"
        )
    return next(filter(tarot.LEXICON.find, cards), cards[0]), orders[0]


def _order(cell: str) -> bool:
    return cell.casefold() in ORDERS


def _count_orders(rows: list[_Row]) -> int:
    return sum(any(map(_order, cells.values())) and _has_card(cells) for _, cells in rows)


def _is_entry(cells: Mapping[int, str]) -> bool:
    found = _has_card(cells) or any(map(_order, cells.values()))
    return len(cells) >= 2 and found and not _is_heading(cells)


def _is_heading(cells: Mapping[int, str]) -> bool:
    return any(cell.casefold() in _HEADINGS["order"] for cell in cells.values()) and not any(
        map(_order, cells.values())
    )


def _has_card(cells: Mapping[int, str]) -> bool:
    return any(map(tarot.LEXICON.find, cells.values()))
