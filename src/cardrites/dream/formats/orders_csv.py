"""Reading an assignment of orders from a spreadsheet."""

import csv
import io
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeAlias

from cardrites import tarot
from cardrites.core.errors import FormatError, InvalidArgument
from cardrites.core.files import FilePath, as_text, read_file
from cardrites.core.wording import quoted
from cardrites.dream.model.orders import ORDERS, Order, as_orders, assign
from cardrites.tarot import Card

LARGEST_CSV = 1_000_000
_MOST_CELLS = 100_000
_SEPARATORS = ",;\t|"
_CARD_HEADINGS = ("card", "cards", "name", "card name")
_ORDER_HEADINGS = ("order", "orders")

_Cells: TypeAlias = dict[int, str]
"""A row's filled cells, by column."""


class _Row(NamedTuple):
    line: int
    cells: _Cells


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
    each_way = (list(_rows(text, separator)) for separator in _SEPARATORS)
    header, rows = _split_header(max(each_way, key=_count_usable))
    card_columns = _card_columns(header, rows)
    order_columns = _order_columns(header, rows)
    width = 1 + max([*header, *card_columns, *order_columns]) if header else LARGEST_CSV
    found: dict[Card, Order] = {}
    for line, cells in rows:
        try:
            card, order = _card_and_order(cells, card_columns, order_columns, width)
            assign(found, card, order)
        except InvalidArgument as error:
            raise FormatError(str(error), line) from None
    try:
        return as_orders(found)
    except InvalidArgument as error:
        raise FormatError(str(error)) from None


def _rows(text: str, separator: str) -> Iterator[_Row]:
    """Yield the rows that are neither blank nor comments."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    line, count = 1, 0
    try:
        for row in reader:
            cells = {column: cell.strip() for column, cell in enumerate(row) if cell.strip()}
            count += len(cells)
            if count > _MOST_CELLS:
                raise FormatError(f"a table of orders may have at most {_MOST_CELLS:,} cells")
            # A header may begin with "#" too, as the name of a column of numbers.
            if cells and (not cells[min(cells)].startswith("#") or _is_header(cells)):
                yield _Row(line, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        raise FormatError(f"this is not valid CSV: {error}", line) from None


def _count_usable(rows: list[_Row]) -> int:
    return len([row for row in rows if _has_order(row.cells) and _has_card(row.cells)])


def _split_header(rows: list[_Row]) -> tuple[_Cells, list[_Row]]:
    """Return the last row before the data, if there is one, and then the rows of data."""
    header: _Cells = {}
    for at, (_, cells) in enumerate(rows):
        if len(cells) >= 2 and (_has_card(cells) or _has_order(cells)) and not _is_header(cells):
            return header, rows[at:]
        header = cells
    return header, []


def _card_columns(header: _Cells, rows: list[_Row]) -> list[int]:
    # A column of ticks is all "x", which is a Roman numeral, so each card counts only once.
    found = {(column, _find_card(cell)) for row in rows for column, cell in row.cells.items()}
    counts = Counter(column for column, card in found if card is not None)
    return _fullest_columns(counts, header, _CARD_HEADINGS)


def _order_columns(header: _Cells, rows: list[_Row]) -> list[int]:
    counts: Counter[int] = Counter()
    for row in rows:
        counts.update(column for column, cell in row.cells.items() if _is_order(cell))
    return _fullest_columns(counts, header, _ORDER_HEADINGS)


def _fullest_columns(counts: Counter[int], header: _Cells, headings: tuple[str, ...]) -> list[int]:
    """List the columns with over half the highest count. The header may choose among them."""
    highest = max(counts.values(), default=0)
    full = sorted(column for column in counts if 2 * counts[column] > highest)
    headed = [column for column in full if header.get(column, "").casefold() in headings]
    return headed or full


def _card_and_order(
    cells: _Cells, card_columns: list[int], order_columns: list[int], width: int
) -> tuple[str, str]:
    """Return a row's card and order, as they are written. The header has `width` cells."""
    cards = [cells[column] for column in card_columns if column in cells]
    orders = [cells[column] for column in order_columns if column in cells]
    if not (cards and orders and _find_card(cards[0])):
        # In a list typed by hand, one row may be the other way round.
        strays = [cell for cell in cells.values() if _find_card(cell)]
        if len(cells) == 2 and len(strays) == 1:
            cards = strays
            orders = [cell for cell in cells.values() if cell != strays[0]]
    # An order beyond the header's last column must not be dropped in silence.
    orders += [cell for column, cell in cells.items() if column >= width and _is_order(cell)]
    readable = [cell for cell in cards if _find_card(cell)]
    different_cards = {_find_card(cell) for cell in readable}
    different_orders = {cell.casefold() for cell in orders}
    if not cards or len(different_cards) > 1 or len(different_orders) != 1:
        advice = ": head the right columns 'card' and 'order'" if cards and orders else ""
        raise InvalidArgument(
            f"expected a card and an order, found {quoted([*cells.values()])}{advice}"
        )
    return (readable or cards)[0], orders[0]


def _find_card(cell: str) -> Card | None:
    return tarot.LEXICON.find(cell)


def _is_order(cell: str) -> bool:
    return cell.casefold() in ORDERS


def _has_card(cells: _Cells) -> bool:
    return any(_find_card(cell) for cell in cells.values())


def _has_order(cells: _Cells) -> bool:
    return any(_is_order(cell) for cell in cells.values())


def _is_header(cells: _Cells) -> bool:
    names_the_orders = any(cell.casefold() in _ORDER_HEADINGS for cell in cells.values())
    return names_the_orders and not _has_order(cells)
