"""Choices as a grid, with a row for each card and a column for each thing to do with a card.

Your hand                      play  play down  discard
 M3  The Empress                  1          2        3
"""

from collections.abc import Mapping, Sequence

import attrs

from cardrites.cli.terminal.menus import numbered, warning_sign
from cardrites.display.columns import columns, right_aligned
from cardrites.pages import Card, Offer, Page, Zone
from cardrites.pages.page import takes_several_cards

CARD_WIDTH = 37
_FEWEST_CELLS = 5


@attrs.frozen
class Grid:
    """Where the offers' numbers stand. An empty grid leaves them all to the menu.

    Attributes:
        cells: By a card's key, and then by an offer's key, the offer's number and any warning sign.
    """

    cells: Mapping[str, Mapping[str, str]] = attrs.field(factory=dict)

    def cells_of(self, card: Card) -> Mapping[str, str]:
        """Return the cell of each offer that takes a card, by the offer's key."""
        return self.cells.get(card.key, {})

    def verbs(self, zone: Zone) -> list[str]:
        """Name a zone's columns. It has none if no card of it has several offers."""
        if all(len(self.cells_of(card)) < 2 for card in zone.cards):
            return []
        verbs = (_verb(key, card) for card in zone.cards for key in self.cells_of(card))
        return list(dict.fromkeys(verbs))

    def heading(self, zone: Zone) -> str:
        """Write the titles of a zone's columns."""
        return "".join(_titles(self.verbs(zone)))

    def row(self, zone: Zone, card: Card) -> str:
        """Write a card's cells, each under the title of its column."""
        verbs = self.verbs(zone)
        cells = {_verb(key, card): cell for key, cell in self.cells_of(card).items()}
        row = ""
        for verb, title in zip(verbs, _titles(verbs), strict=True):
            row += cells.get(verb, "").rjust(columns(title))
        return row


def grid_for(page: Page, width: int) -> Grid:
    """Make a grid, if one picks a single card and then what to do with it, and if that fits."""
    if takes_several_cards(page):
        return Grid()
    cells: dict[str, dict[str, str]] = {}
    for number, offer in numbered(page).items():
        if isinstance(offer, Offer) and offer.cards:
            its_cells = cells.setdefault(offer.cards[0], {})
            its_cells[offer.key] = f"{number}{warning_sign(page, offer.warning)}"
    counts = [len(its_cells) for its_cells in cells.values()]
    if sum(counts) < _FEWEST_CELLS or max(counts) == 1:
        return Grid()
    zones = [part for part in page.parts if isinstance(part, Zone)]
    # A rival's cards are all on one line, and a group's stand side by side, so they have no rows.
    zones_with_rows = [zone for zone in zones if zone.seat in (None, page.seat) and not zone.group]
    cards_with_rows = {card.key for zone in zones_with_rows for card in zone.cards}
    if not cards_with_rows.issuperset(cells):
        return Grid()
    grid = Grid(cells)
    if any(CARD_WIDTH + columns(grid.heading(zone)) > width for zone in zones):
        return Grid()
    return grid


def _verb(offer_key: str, card: Card) -> str:
    """Take the card out of an offer's key, so that "curse 1 7W" becomes "curse 1"."""
    return " ".join(word for word in offer_key.split() if word != card.key)


def _titles(verbs: Sequence[str]) -> list[str]:
    """Shorten "curse 1" and "curse 2" to "curse 1" and "2", and pad each to its column."""
    titles, last_word = [], None
    for verb in verbs:
        word, _, rest = verb.partition(" ")
        title = rest if rest and word == last_word else verb
        titles.append(" " + right_aligned(title, 3))
        last_word = word
    return titles
