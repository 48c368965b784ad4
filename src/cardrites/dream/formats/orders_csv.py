"""Reading an assignment of orders from a spreadsheet."""

import csv
import re
from collections.abc import Iterator, Mapping

from cardrites import tarot
from cardrites.core.errors import FormatError, InvalidArgument
from cardrites.core.files import FilePath, as_text, read_file, split_lines
from cardrites.core.wording import quoted
from cardrites.dream.model.orders import ORDERS, Order, as_orders, assign
from cardrites.tarot import Card

LARGEST_CSV = 100_000
_SEPARATORS = ",;\t|"


def read_orders(path: FilePath) -> Mapping[Card, Order]:
    """Read a two-column CSV of card and order, for `Rules(orders=...)`.

    A header, a title above it, blank rows, `#` comments, any letter case and either order of the
    columns are all fine. Commas, semicolons, tabs or bars may separate them.

    Raises:
        FormatError: Naming the line, or the cards that have no order.
    """
    return read_file(path, LARGEST_CSV, _parse)


def _parse(data: bytes) -> Mapping[Card, Order]:
    # Cards and orders are ASCII, so a title in a legacy encoding need not stop us.
    text = as_text(data, LARGEST_CSV, "a table of orders", "replace").replace("\ufffd", " ")
    found: dict[Card, Order] = {}
    for number, cells in _rows(text):
        orders = [cell for cell in cells if cell.casefold() in ORDERS]
        cards = [cell for cell in cells if _is_card(cell)]
        if not found and not (len(cells) >= 2 and (orders or cards)):
            continue  # A title or a header.
        try:
            if len(cards) == len(orders) == 1:
                assign(found, cards[0], orders[0])
            elif len(cells) == 2:
                swapped = cells[0] in orders or cells[1] in cards
                assign(found, cells[swapped], cells[not swapped])
            else:
                raise InvalidArgument(f"expected a card and an order, found {quoted(cells)}")
        except InvalidArgument as error:
            raise FormatError(str(error), number) from None
    try:
        return as_orders(found)
    except InvalidArgument as error:
        raise FormatError(str(error)) from None


def _rows(text: str) -> Iterator[tuple[int, list[str]]]:
    """Yield each line's number and filled cells."""
    separator = max(_SEPARATORS, key=text.count)
    for number, line in enumerate(split_lines(text), 1):
        (row,) = csv.reader([line], delimiter=separator, skipinitialspace=True)
        cells = [cell for raw in row if (cell := re.sub(r"[\u200b\ufeff]", "", raw).strip())]
        if cells and not cells[0].startswith("#"):
            yield number, cells


def _is_card(cell: str) -> bool:
    return tarot.LEXICON.find(cell) is not None
