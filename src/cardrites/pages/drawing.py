"""The parts of a page as blocks of SVG."""

import base64
from collections.abc import Sequence

from cardrites.display import blocks, faces, svg
from cardrites.display.blocks import Block
from cardrites.display.pictures import Picture, drawn
from cardrites.pages.parts import Card, Prose, Tally, Zone
from cardrites.pages.printing import by_group, heading, in_a_line, runs, times

_BETWEEN_ZONES = 24
_WITHIN_GROUP = 12
# How much of a covered card shows.
_OF_A_FACE, _OF_A_BACK = 26, 8
_PICTURE_SIZE = (blocks.WIDEST, 360)


def prose_block(prose: Prose) -> Block:
    """Draw something to read, beside its card."""
    cards = [] if prose.card is None else [_card(prose.card)]
    room = blocks.WIDEST - sum(card.width + _BETWEEN_ZONES for card in cards)
    paragraphs = [blocks.words(paragraph, room=room) for paragraph in prose.paragraphs]
    text = blocks.stacked([blocks.words(prose.heading, 13, bold=True, room=room), *paragraphs])
    return blocks.flowed([*cards, text], gap=12)


def picture_block(picture: Picture) -> Block:
    """Draw a game's own picture as an image, in which no script can run."""
    if not picture.svg:
        return blocks.stacked(map(blocks.words, picture.text.splitlines()), gap=1)
    source = base64.b64encode(picture.svg.encode(errors="replace")).decode()
    width, height = _PICTURE_SIZE
    image = f'<image width="{width}" height="{height}" href="data:image/svg+xml;base64,{source}"/>'
    return Block(image, width, height)


def seat_block(name: str, parts: Sequence[Zone | Tally]) -> Block:
    """Draw one seat's numbers and cards. A minor zone is only written."""
    zones = [part for part in parts if isinstance(part, Zone)]
    title = blocks.words(heading(name, parts), 13, bold=True)
    groups = by_group(zone for zone in zones if not zone.minor)
    rows = [blocks.flowed(map(_zone, group), _WITHIN_GROUP) for group in groups if group[0].group]
    loose = [_zone(group[0]) for group in groups if not group[0].group]
    cards = blocks.stacked([*rows, blocks.flowed(loose, _BETWEEN_ZONES)])
    remarks = [blocks.words(in_a_line(zone)) for zone in zones if zone.minor]
    return blocks.stacked([title, cards, *remarks])


def _zone(zone: Zone) -> Block:
    is_large = any(card.deck != "french" for card in zone.cards)
    gap = drawn(None, faces.TAROT_SIZE if is_large else faces.FRENCH_SIZE)
    gaps = [gap] * (max(1, zone.places) - len(zone.cards))
    label = zone.label
    if zone.shape == "stack":
        label += f" ({len(zone.cards)})" if zone.cards else ""
        cards = [_card(card) for card in zone.cards[-1:]]
    elif zone.shape == "column":
        cards = [_overlapped(zone.cards, downwards=True)] if zone.cards else []
    else:
        cards = []
        for run in runs(zone):
            if run[0].name:
                cards.append(_card(run[0], len(run)))
            else:
                cards += (
                    [_overlapped(run, downwards=False)] if zone.shape == "fan" else map(_card, run)
                )
    return blocks.pile(label, [*cards, *gaps])


def _overlapped(cards: Sequence[Card], *, downwards: bool) -> Block:
    drawing, width, height, offset = "", 0.0, 0.0, 0.0
    for card in cards:
        block = _card(card)
        x, y = (0, offset) if downwards else (offset, 0)
        drawing += svg.moved(block.drawing, x, y)
        width, height = max(width, x + block.width), max(height, y + block.height)
        offset += _OF_A_FACE if card.name else _OF_A_BACK
    return Block(drawing, width, height)


def _card(card: Card, count: int = 1) -> Block:
    face, caption = drawn(card.face), f"{card.caption}{times(count)}".strip()
    return blocks.stacked([face, blocks.words(caption, 10, svg.DIM, room=face.width)], gap=2)
