"""A page's prose and cards as lines of text, so that one's cards and the question fit 24 lines."""

from collections.abc import Iterator

import attrs

from cardrites.cli.console import Console
from cardrites.cli.terminal.grids import CARD_WIDTH, Grid
from cardrites.display import Picture
from cardrites.display.columns import clipped, padded, right_aligned
from cardrites.pages import Card, Page, Prose, Tally, Zone
from cardrites.pages.page import by_seat, offered_keys
from cardrites.pages.printing import (
    by_group,
    deserves_rows,
    group_lines,
    heading,
    in_a_line,
    in_a_row,
    runs,
    seat_lines,
)

_MOST_ROWS = 6
_CARD_AND_CAPTION_WIDTH = CARD_WIDTH + 11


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
    for seat, name, all_parts in by_seat(page):
        parts = [part for part in all_parts if _matters_now(part, page)]
        zones = [_open_to_pick(part, page) for part in parts if isinstance(part, Zone)]
        tallies, lead = heading("", parts), name and f"{name}: "
        if seat not in (None, page.seat):
            facts = [tallies, *(in_a_line(zone, captions=False) for zone in zones)]
            if parts:
                console.say("; ".join(filter(None, facts)), lead=lead)
            continue
        if tallies:
            console.say(tallies, lead=lead)
        for group in by_group(zones):
            zone = group[0]
            is_in_grid = any(grid.cells_of(card) for card in zone.cards)
            if zone.group:
                console.show("\n".join(group_lines(group, console.width)))
            elif is_in_grid or (deserves_rows(zone) and len(runs(zone)) <= _MOST_ROWS):
                _show_rows(console, zone, grid)
            else:
                console.say(in_a_line(zone))


def show_whole_table(console: Console, page: Page) -> None:
    """Print every card and number, however many lines that takes."""
    _show_pictures(console, page)
    for _, name, parts in by_seat(page):
        unfolded = [_spread_out(part) if isinstance(part, Zone) else part for part in parts]
        console.show("\n".join(seat_lines(name, unfolded, console.width)))


def _spread_out(zone: Zone) -> Zone:
    return attrs.evolve(zone, minor=False, shape="row" if zone.shape == "stack" else zone.shape)


def _open_to_pick(zone: Zone, page: Page) -> Zone:
    """Spread out a stack if a card under its top can be picked."""
    is_stack = zone.shape == "stack"
    if is_stack and offered_keys(page).intersection(card.key for card in zone.cards[:-1]):
        return _spread_out(zone)
    return zone


def _rows(zone: Zone, grid: Grid) -> Iterator[tuple[Card, int]]:
    """Yield a card and a count for each row. Twins share one, unless each has its own offers."""
    for run in runs(zone):
        offered = [card for card in run if grid.cells_of(card)]
        if len(offered) > 1:
            yield from ((card, 1) for card in run)
        else:
            yield (offered or run)[0], len(run)


def _show_pictures(console: Console, page: Page) -> None:
    for part in page.parts:
        if isinstance(part, Picture):
            console.show(part.text)


def _matters_now(part: Zone | Tally, page: Page) -> bool:
    if not part.minor:
        return True
    offered = offered_keys(page)
    return isinstance(part, Zone) and any(card.key in offered for card in part.cards)


def _show_rows(console: Console, zone: Zone, grid: Grid) -> None:
    titles = grid.heading(zone)
    console.show((padded(zone.label, CARD_WIDTH) + titles).rstrip())
    for card, count in _rows(zone, grid):
        row = f" {in_a_row(card, count)}"
        if titles:
            row = padded(clipped(row, CARD_WIDTH), CARD_WIDTH) + grid.row(zone, card)
        else:
            row = padded(row, _CARD_AND_CAPTION_WIDTH)
            row += "".join(f"{cell:>4} {key}" for key, cell in grid.cells_of(card).items())
        console.show(row.rstrip())
