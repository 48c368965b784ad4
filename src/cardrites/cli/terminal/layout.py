"""A page as lines of text, laid out so that one's own cards and the question fit 24 lines."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from cardrites.cli.console import Console
from cardrites.core.cards import BaseCard, with_article
from cardrites.display import Picture
from cardrites.display.measuring import columns, padded, right_aligned
from cardrites.display.wrapping import clipped, shortened
from cardrites.pages import Card, Field, Offer, Page, Prose, Tally, Zone

Numbered: TypeAlias = Mapping[int, Offer | Field]

_MOST_ROWS = 6
_LONGEST_MENU, _SHORTENED_MENU = 13, 9
_SMALLEST_GRID = 5
_CARD_WIDTH = 37


def numbered(page: Page) -> Numbered:
    """Number what can be chosen. A field keeps its number whether or not it still has an offer."""
    fields = [field for field in page.fields if not field.minor]
    with_fields = {offer.field: offer for offer in reversed(page.offers)}
    first = [with_fields.get(field.key, field) for field in fields]
    return dict(enumerate([*first, *(offer for offer in page.offers if offer not in first)], 1))


def read_out(console: Console, prose: Prose) -> None:
    """Print something to read."""
    if prose.card is not None:
        console.say()
        text = "\n".join([prose.heading, *prose.paragraphs]).strip()
        console.say(text, lead=f"{right_aligned(_short_name(prose.card), 4)}  ")
        return
    if prose.heading:
        console.say("\n" + prose.heading, "heading")
    console.paragraphs(*prose.paragraphs)


def show_table(console: Console, page: Page, *, everything: bool = False) -> bool:
    """Print the cards and the numbers. Say whether each offer's number stands beside its card."""
    marks = {} if everything else _grid_marks(page, console.width)
    for part in page.parts:
        if isinstance(part, Picture):
            console.show(part.text)
    parts = [
        part
        for part in page.parts
        if isinstance(part, Zone | Tally) and (everything or not part.minor or _is_live(part, page))
    ]
    others = [seat for seat in range(len(page.names)) if seat != page.seat]
    for seat in dict.fromkeys([*others, None, page.seat]):
        tallies = ", ".join(str(p) for p in parts if isinstance(p, Tally) and p.seat == seat)
        zones = [part for part in parts if isinstance(part, Zone) and part.seat == seat]
        if seat in others and not everything:
            facts = "; ".join(filter(None, [tallies, *map(_in_a_line, zones)]))
            if facts:
                console.say(facts, lead=_seat_name(page, seat))
            continue
        if tallies or (zones and seat in others):
            console.say(tallies or "-", lead=_seat_name(page, seat))
        for zone in zones:
            _show_zone(console, zone, marks, everything)
    return bool(marks)


def show_offers(console: Console, page: Page, in_grid: bool) -> None:
    """Print the question, and the offers that are not already beside their cards."""
    console.say(page.question, "heading")
    choices = numbered(page)
    listed = {
        number: choice
        for number, choice in choices.items()
        if not (in_grid and isinstance(choice, Offer) and choice.cards)
    }
    shown = listed
    if len(listed) > _LONGEST_MENU and any(offer.cards for offer in page.offers):
        shown = {
            number: choice
            for number, choice in listed.items()
            if number <= _SHORTENED_MENU or isinstance(choice, Field) or not choice.cards
        }
    if shown:
        console.menu({number: _label(page, choice) for number, choice in shown.items()})
    if len(shown) < len(listed):
        more = len(listed) - len(shown)
        console.say(f"Or type the cards that you choose. look lists {more} more choices.", "aside")
    warnings = list(dict.fromkeys(offer.warning for offer in page.offers if offer.warning))
    for warning in warnings:
        console.say(f"{_mark(page, warning)} {warning}", "warning")


def show_in_full(console: Console, page: Page, offers: Sequence[Offer]) -> None:
    """Print some offers, each with what will follow."""
    for number, choice in numbered(page).items():
        if isinstance(choice, Offer) and choice in offers:
            told = f"{choice.label}. {choice.detail} {choice.warning}"
            console.say(" ".join(told.split()), lead=f"{number:3}  ")


def _is_live(part: Zone | Tally, page: Page) -> bool:
    offered = {key for offer in page.offers for key in offer.cards}
    return isinstance(part, Zone) and any(card.key in offered for card in part.cards)


def _seat_name(page: Page, seat: int | None) -> str:
    if seat is None:
        return ""
    if seat == page.seat:
        return "You: "
    name = page.names[seat]
    # A long name would leave no room beside it.
    short = shortened(name, 20)
    return f"Seat {seat}: " if name == f"seat {seat}" else f"Seat {seat}, {short}: "


def _short_name(card: Card) -> str:
    return card.name or "?"


def _in_a_line(zone: Zone, *, captions: bool = False) -> str:
    names = []
    for card in zone.cards:
        name = f"[{card.name}]" if card.deck == "own" and card.name else _short_name(card)
        names.append(f"{name} ({card.caption})" if captions and card.caption else name)
    return f"{zone.label}: {' '.join(names) or '-'}"


def _in_a_row(card: Card) -> str:
    face = card.face.name
    if not card.name:
        return f" ?   {card.description}"
    name = f"{card.name:4}{face.name:19}" if isinstance(face, BaseCard) else padded(card.name, 23)
    return f" {name}{right_aligned(card.corner, 3)} {padded(card.text, 9)} {card.caption}".rstrip()


def _show_zone(
    console: Console, zone: Zone, marks: Mapping[str, Mapping[str, str]], everything: bool
) -> None:
    offered = [marks.get(card.key, {}) for card in zone.cards]
    detailed = any(card.text or card.corner for card in zone.cards)
    hidden = bool(zone.cards) and all(card.key and not card.name for card in zone.cards)
    in_rows = (detailed or hidden) and (everything or len(zone.cards) <= _MOST_ROWS)
    if not (in_rows or any(offered)):
        console.say(_in_a_line(zone, captions=True))
        return
    heads = _heads(zone, marks)
    titles = _titles(heads)
    console.show((padded(zone.label, _CARD_WIDTH) + "".join(titles)).rstrip())
    for card, its_marks in zip(zone.cards, offered, strict=True):
        if heads:
            cells = zip(heads, titles, strict=True)
            by_head = {_head(action, card): mark for action, mark in its_marks.items()}
            beside = "".join(by_head.get(head, "").rjust(columns(title)) for head, title in cells)
            row = padded(clipped(_in_a_row(card), _CARD_WIDTH), _CARD_WIDTH)
        else:
            beside = "".join(f"{mark:>4} {action}" for action, mark in its_marks.items())
            row = padded(_in_a_row(card), _CARD_WIDTH + 11)
        console.show((row + beside).rstrip())


def _grid_marks(page: Page, width: int) -> dict[str, dict[str, str]]:
    """Where one picks a card and then what to do with it, map each card to its offers' numbers."""
    marks: dict[str, dict[str, str]] = {}
    for number, offer in numbered(page).items():
        if isinstance(offer, Offer) and offer.cards:
            if len(offer.cards) > 1:
                return {}
            marks.setdefault(offer.cards[0], {})[offer.key] = (
                f"{number}{_mark(page, offer.warning)}"
            )
    counts = [len(its_marks) for its_marks in marks.values()]
    if sum(counts) < _SMALLEST_GRID or max(counts) == 1:
        return {}
    zones = [part for part in page.parts if isinstance(part, Zone)]
    in_rows = {card.key for zone in zones if zone.seat in (None, page.seat) for card in zone.cards}
    widest = max((columns("".join(_titles(_heads(zone, marks)))) for zone in zones), default=0)
    return marks if in_rows >= marks.keys() and _CARD_WIDTH + widest <= width else {}


def _heads(zone: Zone, marks: Mapping[str, Mapping[str, str]]) -> list[str]:
    """Name a zone's columns. It has none if no card of it has several offers."""
    if all(len(marks.get(card.key, ())) < 2 for card in zone.cards):
        return []
    heads = (_head(action, card) for card in zone.cards for action in marks.get(card.key, ()))
    return list(dict.fromkeys(heads))


def _head(action: str, card: Card) -> str:
    return " ".join(word for word in action.split() if word != card.key)


def _titles(heads: Sequence[str]) -> list[str]:
    """Shorten "curse 1" and "curse 2" to "curse 1" and "2", and pad each to its column."""
    titles, last_verb = [], None
    for head in heads:
        verb, _, rest = head.partition(" ")
        titles.append(" " + right_aligned(rest if verb == last_verb and rest else head, 3))
        last_verb = verb
    return titles


def _mark(page: Page, warning: str) -> str:
    """Return the sign that stands for a warning: "!" for the page's first, and "*" for others."""
    if not warning:
        return ""
    first = next(offer.warning for offer in page.offers if offer.warning)
    return "!" if warning == first else "*"


def _label(page: Page, choice: Offer | Field) -> str:
    if isinstance(choice, Field):
        return f"(Add to this) {choice.question}"
    label = choice.label
    sharing = [offer for offer in page.offers if offer.field == choice.field]
    for field in page.fields:
        if field.key == choice.field and len(sharing) == 1:
            label = f"{field.question} (begun)" if field.text else field.question
    if any(len(offer.cards) > 1 for offer in page.offers):
        for name, notation in _names_and_notations(page, choice):
            label = label.replace(name, notation)
    return f"{label} {_mark(page, choice.warning)}".strip()


def _names_and_notations(page: Page, offer: Offer) -> Iterator[tuple[str, str]]:
    for card in page.cards:
        if card.key in offer.cards and card.name and isinstance(face := card.face.name, BaseCard):
            yield with_article(face), card.name
            yield face.name, card.name
