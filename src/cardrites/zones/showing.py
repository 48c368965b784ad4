"""A spread and a state's public fields, as the parts of a page."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from enum import Enum
from itertools import chain
from typing import TypeAlias

from cardrites import pages
from cardrites.core.cards import BaseCard, C
from cardrites.core.wording import capitalized
from cardrites.display import CardFace
from cardrites.zones.marks import FACE_DOWN
from cardrites.zones.places import HIDDEN, Zone
from cardrites.zones.spreads import Spread

SortKey: TypeAlias = tuple[int | str, ...]


def plain_page(seat: int | None, spread: Spread[C], fields: Mapping[str, object]) -> pages.Page:
    """Make the page that a view prints."""
    zones = [
        shown
        for zone, shown in shown_zones(spread, seat).items()
        if shown.cards or zone.seen_by == "all"
    ]
    seats = 1 + max(zone.seat or 0 for zone in spread.zones)
    return pages.Page([*shown_fields(fields, seats), *zones], seat=seat)


def shown_zones(
    spread: Spread[C],
    seat: int | None,
    sort_key: Callable[[C], SortKey] = lambda card: (card.index,),
) -> dict[Zone, pages.Zone]:
    """Show each zone of a view. Twins are numbered, with the seat's own first."""
    met: Counter[BaseCard] = Counter()
    shown = {}
    # All the cards of a deck have one back, so any card will do.
    any_card = next(chain(*spread._unseen, *map(spread.known, spread.zones)))
    face_down = pages.Card(CardFace(any_card, lying="face down"))
    for zone in sorted(spread.zones, key=lambda zone: seat is None or zone.seat != seat):
        cards = []
        lying = list(zip(*spread._opened(zone), strict=True))
        if zone.seen_by == "owner":
            known = len(spread.known(zone))
            lying[:known] = sorted(lying[:known], key=lambda pair: sort_key(pair[0]))
        for card, mark in lying:
            if card is HIDDEN or (zone.seen_by == "nobody" and zone.shape == "stack"):
                cards.append(face_down)
                continue
            met[card] += 1
            key = str(card) if met[card] == 1 else f"{card} #{met[card]}"
            is_face_down = mark & FACE_DOWN or zone.seen_by == "nobody"
            cards.append(pages.Card(card, key=key, caption="face down" if is_face_down else ""))
        shown[zone] = pages.Zone(
            zone.label, cards, seat=zone.seat, shape=zone.shape, group=zone.group, key=str(zone)
        )
    return {zone: shown[zone] for zone in spread.zones}


def shown_fields(fields: Mapping[str, object], seats: int) -> Iterator[pages.Tally | pages.Prose]:
    """Show a number, or a number for each seat, as tallies, and a word or a card in a sentence."""
    words = []
    for name, value in fields.items():
        label = name.replace("_", " ")
        if name == "to_act" or isinstance(value, bool):
            continue
        if isinstance(value, Enum | str | BaseCard):
            words.append(f"{capitalized(label)}: {getattr(value, 'name', value)}.")
        elif isinstance(value, int):
            yield pages.Tally(label, value)
        elif isinstance(value, tuple) and len(value) == seats:
            numbers = [(seat, each) for seat, each in enumerate(value) if type(each) is int]
            yield from (pages.Tally(label, number, seat=seat) for seat, number in numbers)
    if words:
        yield pages.Prose(" ".join(words))
