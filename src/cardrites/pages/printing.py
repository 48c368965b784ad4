"""The parts of a page as lines of text."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, zip_longest

from cardrites.display.columns import WIDTH, clipped, columns, padded, right_aligned, wrap
from cardrites.display.escaping import visible
from cardrites.display.pictures import title_of
from cardrites.pages.parts import Card, Prose, Tally, Zone

_LONGEST_NAME = 20
_BETWEEN_ZONES = 2
# More face-down cards than this are easier to read as a count.
_MOST_BACKS = 4


def lines(text: str, width: int = WIDTH, lead: str = "") -> Iterator[str]:
    """Wrap a text. `lead` begins the first line, and the rest are indented as far."""
    lead = visible(lead)
    for paragraph in visible(text).split("\n"):
        yield from wrap(paragraph, width, lead)
        lead = " " * columns(lead)


def prose_lines(prose: Prose) -> Iterator[str]:
    """Write something to read, beside its card."""
    lead = "" if prose.card is None else f"{right_aligned(prose.card.name or '?', 4)}  "
    return lines("\n".join([prose.heading, *prose.paragraphs]).strip(), lead=lead)


def seat_lines(name: str, parts: Sequence[Zone | Tally], width: int = WIDTH) -> Iterator[str]:
    """Write one seat's numbers and cards, or with no name, those in the middle of the table."""
    yield from lines(heading(name, parts), width)
    indent = "  " if name else ""
    for zones in by_group(part for part in parts if isinstance(part, Zone)):
        zone = zones[0]
        if zone.group:
            yield from (indent + line for line in group_lines(zones, width - len(indent)))
        elif deserves_rows(zone) and not zone.minor:
            yield from lines(zone.label, width, indent)
            for run in runs(zone):
                yield from lines(in_a_row(run[0], len(run)), width, indent + "  ")
        else:
            yield from lines(in_a_line(zone), width, indent)


def by_group(zones: Iterable[Zone]) -> list[list[Zone]]:
    """Gather the zones of each group, at the place of its first. Any other zone stands alone."""
    groups: dict[str | int, list[Zone]] = {}
    for place, zone in enumerate(zones):
        groups.setdefault(zone.group or place, []).append(zone)
    return list(groups.values())


def group_lines(zones: Sequence[Zone], width: int) -> Iterator[str]:
    """Write zones side by side, as many as fit. A column runs down from its label."""
    row: list[list[str]] = []
    for zone in zones:
        texts = [zone.label, *_names(zone)] if zone.shape == "column" else [in_a_line(zone)]
        strip = [line for text in texts for line in lines(text, width)] or [""]
        widest = max(map(columns, strip))
        if sum(columns(other[0]) for other in row) + widest > width:
            yield from _side_by_side(row)
            row = []
        row.append([padded(line, widest + _BETWEEN_ZONES) for line in strip])
    yield from _side_by_side(row)


def _side_by_side(strips: Sequence[Sequence[str]]) -> Iterator[str]:
    widths = [columns(strip[0]) for strip in strips]
    for cells in zip_longest(*strips, fillvalue=""):
        yield "".join(map(padded, cells, widths)).rstrip()


def runs(zone: Zone) -> list[list[Card]]:
    """Gather the neighbours that differ only in their keys. A column gathers only its backs."""

    def look(card: Card) -> object:
        # A back that has a key is one that the reader can tell from the others.
        stands_apart = zone.shape == "column" if card.name else card.key
        if stands_apart:
            return object()
        return card.name, card.description, card.caption, card.text, card.corner, card.lying

    return [list(run) for _, run in groupby(zone.cards, look)]


def seat_name(seat: int | None, names: Sequence[str], reader: int | None) -> str:
    """Name a seat. The middle of the table has no name."""
    if seat is None:
        return ""
    if seat == reader:
        return "You"
    if seat >= len(names) or names[seat] == f"seat {seat}":
        return f"Seat {seat}"
    name = names[seat]
    if columns(name) > _LONGEST_NAME:
        name = clipped(name, _LONGEST_NAME - 3) + "..."
    return f"Seat {seat}, {name}"


def heading(name: str, parts: Iterable[Zone | Tally]) -> str:
    """Write a seat's name and its numbers, or whichever of the two it has."""
    tallies = ", ".join(str(part) for part in parts if isinstance(part, Tally))
    return ": ".join(filter(None, [name, tallies]))


def deserves_rows(zone: Zone) -> bool:
    """Say whether a zone's cards have more to tell than their names would on one line."""
    if zone.shape == "stack":
        return False
    if any(card.text or card.corner for card in zone.cards):
        return True
    # Hidden cards that have keys can be told apart only by their descriptions.
    return bool(zone.cards) and all(card.key and not card.name for card in zone.cards)


def in_a_line(zone: Zone, *, captions: bool = True) -> str:
    """Write a zone's label, and the notation of each card. A stack has its top card and count."""
    return f"{zone.label}: {' '.join(_names(zone, captions=captions))}"


def _names(zone: Zone, *, captions: bool = True) -> list[str]:
    def named(card: Card) -> str:
        name = str(card.face) if card.name else "?"
        if card.title and card.deck != "own":  # A player types the notation, whatever the title.
            name = card.name + name
        return f"{name} ({card.caption})" if captions and card.caption else name

    if zone.shape == "stack" and len(zone.cards) > 1:
        return [named(zone.cards[-1]), f"({len(zone.cards)} cards)"]
    names = []
    for run in runs(zone):
        if run[0].name or zone.shape == "column" or len(run) > _MOST_BACKS:
            names.append(named(run[0]) + times(len(run)))
        else:
            names += map(named, run)
    return names or ["-"]


def times(count: int) -> str:
    """Write how many copies a card stands for, if it is more than itself."""
    return f" x{count}" if count > 1 else ""


def in_a_row(card: Card, count: int = 1) -> str:
    """Write all that a card says, in columns."""
    if not card.name:
        return f"?   {card.description}{times(count)}"
    notation = "" if card.deck == "own" else f"{card.name:4}"
    name = padded(notation + title_of(card.face) + times(count), 23)
    return f"{name}{right_aligned(card.corner, 3)} {padded(card.text, 9)} {card.caption}".rstrip()
