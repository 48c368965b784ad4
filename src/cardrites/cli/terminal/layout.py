"""A page's prose and cards as lines of text, so that one's cards and the question fit 24 lines."""

from collections.abc import Sequence

from cardrites.cli.console import Console
from cardrites.cli.terminal.grids import CARD_WIDTH, Grid
from cardrites.core.cards import BaseCard
from cardrites.display import Picture
from cardrites.display.measuring import padded, right_aligned
from cardrites.display.wrapping import clipped, shortened
from cardrites.hosting.players import default_name
from cardrites.pages import Card, Page, Prose, Tally, Zone
from cardrites.pages.page import offered_keys

_MOST_ROWS = 6
_CARD_AND_CAPTION_WIDTH = CARD_WIDTH + 11
_LONGEST_NAME = 20


def read_out(console: Console, prose: Prose) -> None:
    """Print something to read."""
    if prose.card is not None:
        console.say()
        text = "\n".join([prose.heading, *prose.paragraphs]).strip()
        console.say(text, lead=f"{right_aligned(prose.card.name or '?', 4)}  ")
        return
    if prose.heading:
        console.say("\n" + prose.heading, "heading")
    console.paragraphs(*prose.paragraphs)


def show_table(console: Console, page: Page, grid: Grid) -> None:
    """Print the cards and numbers that matter now. Each rival gets one line."""
    _show_pictures(console, page)
    for seat in _reading_order(page):
        parts = [part for part in _parts_of(page, seat) if _matters_now(part, page)]
        zones = [part for part in parts if isinstance(part, Zone)]
        tallies = _tallies(parts)
        if _is_rival(page, seat):
            facts = [tallies] if tallies else []
            facts += [_in_a_line(zone, captions=False) for zone in zones]
            if facts:
                console.say("; ".join(facts), lead=_seat_name(page, seat))
            continue
        if tallies:
            console.say(tallies, lead=_seat_name(page, seat))
        for zone in zones:
            is_in_grid = any(grid.cells_of(card) for card in zone.cards)
            if is_in_grid or (_deserves_rows(zone) and len(zone.cards) <= _MOST_ROWS):
                _show_rows(console, zone, grid)
            else:
                console.say(_in_a_line(zone, captions=True))


def show_whole_table(console: Console, page: Page) -> None:
    """Print every card and number, however many lines that takes."""
    _show_pictures(console, page)
    for seat in _reading_order(page):
        parts = _parts_of(page, seat)
        tallies = _tallies(parts)
        if tallies or (parts and _is_rival(page, seat)):
            console.say(tallies or "-", lead=_seat_name(page, seat))
        for zone in parts:
            if not isinstance(zone, Zone):
                continue
            if _deserves_rows(zone):
                _show_rows(console, zone, Grid())
            else:
                console.say(_in_a_line(zone, captions=True))


def _show_pictures(console: Console, page: Page) -> None:
    for part in page.parts:
        if isinstance(part, Picture):
            console.show(part.text)


def _reading_order(page: Page) -> list[int | None]:
    """List the rivals, then the middle of the table (`None`), and last the reader's own seat."""
    seats: list[int | None] = [seat for seat in range(len(page.names)) if seat != page.seat]
    seats.append(None)
    if page.seat is not None:
        seats.append(page.seat)
    return seats


def _is_rival(page: Page, seat: int | None) -> bool:
    return seat is not None and seat != page.seat


def _parts_of(page: Page, seat: int | None) -> list[Zone | Tally]:
    return [part for part in page.parts if isinstance(part, Zone | Tally) and part.seat == seat]


def _matters_now(part: Zone | Tally, page: Page) -> bool:
    if not part.minor:
        return True
    offered = offered_keys(page)
    return isinstance(part, Zone) and any(card.key in offered for card in part.cards)


def _tallies(parts: Sequence[Zone | Tally]) -> str:
    return ", ".join(str(part) for part in parts if isinstance(part, Tally))


def _seat_name(page: Page, seat: int | None) -> str:
    if seat is None:
        return ""
    if seat == page.seat:
        return "You: "
    if page.names[seat] == default_name(seat):
        return f"Seat {seat}: "
    return f"Seat {seat}, {shortened(page.names[seat], _LONGEST_NAME)}: "


def _deserves_rows(zone: Zone) -> bool:
    """Say whether a zone's cards have more to tell than their names would on one line."""
    if any(card.text or card.corner for card in zone.cards):
        return True
    # Hidden cards that have keys can be told apart only by their descriptions.
    return bool(zone.cards) and all(card.key and not card.name for card in zone.cards)


def _in_a_line(zone: Zone, *, captions: bool) -> str:
    names = []
    for card in zone.cards:
        name = card.name or "?"
        if card.name and card.deck == "own":
            name = f"[{name}]"  # It may have spaces in it.
        if captions and card.caption:
            name += f" ({card.caption})"
        names.append(name)
    return f"{zone.label}: {' '.join(names) or '-'}"


def _show_rows(console: Console, zone: Zone, grid: Grid) -> None:
    heading = grid.heading(zone)
    console.show((padded(zone.label, CARD_WIDTH) + heading).rstrip())
    for card in zone.cards:
        if heading:
            row = padded(clipped(_in_a_row(card), CARD_WIDTH), CARD_WIDTH) + grid.row(zone, card)
        else:
            row = padded(_in_a_row(card), _CARD_AND_CAPTION_WIDTH)
            row += "".join(f"{cell:>4} {key}" for key, cell in grid.cells_of(card).items())
        console.show(row.rstrip())


def _in_a_row(card: Card) -> str:
    if not card.name:
        return f" ?   {card.description}"
    known = card.face.name
    name = f"{card.name:4}{known.name:19}" if isinstance(known, BaseCard) else padded(card.name, 23)
    return f" {name}{right_aligned(card.corner, 3)} {padded(card.text, 9)} {card.caption}".rstrip()
