"""The parts of a page as lines of text."""

from collections.abc import Iterable, Iterator, Sequence

from cardrites.core.cards import BaseCard
from cardrites.display.columns import WIDTH, clipped, columns, padded, right_aligned, wrap
from cardrites.display.escaping import visible
from cardrites.pages.parts import Card, Prose, Tally, Zone

_LONGEST_NAME = 20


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
    for zone in parts:
        if not isinstance(zone, Zone):
            continue
        if deserves_rows(zone) and not zone.minor:
            yield from lines(zone.label, width, indent)
            for card in zone.cards:
                yield from lines(in_a_row(card), width, indent + "  ")
        else:
            yield from lines(in_a_line(zone), width, indent)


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
    if any(card.text or card.corner for card in zone.cards):
        return True
    # Hidden cards that have keys can be told apart only by their descriptions.
    return bool(zone.cards) and all(card.key and not card.name for card in zone.cards)


def in_a_line(zone: Zone, *, captions: bool = True) -> str:
    """Write a zone's label, and the notation of each card."""
    names = []
    for card in zone.cards:
        name = str(card.face) if card.name else "?"
        names.append(f"{name} ({card.caption})" if captions and card.caption else name)
    return f"{zone.label}: {' '.join(names) or '-'}"


def in_a_row(card: Card) -> str:
    """Write all that a card says, in columns."""
    if not card.name:
        return f"?   {card.description}"
    known = card.face.name
    name = f"{card.name:4}{known.name:19}" if isinstance(known, BaseCard) else padded(card.name, 23)
    return f"{name}{right_aligned(card.corner, 3)} {padded(card.text, 9)} {card.caption}".rstrip()
