"""The parts of a page as blocks of SVG."""

import base64
from collections.abc import Sequence

from cardrites.display import blocks, faces, svg
from cardrites.display.blocks import Block
from cardrites.display.pictures import Picture, drawn
from cardrites.pages.parts import Card, Prose, Tally, Zone
from cardrites.pages.printing import heading, in_a_line

_BETWEEN_ZONES = 24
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
    cards = blocks.flowed([_zone(zone) for zone in zones if not zone.minor], _BETWEEN_ZONES)
    remarks = [blocks.words(in_a_line(zone)) for zone in zones if zone.minor]
    return blocks.stacked([title, cards, *remarks])


def _zone(zone: Zone) -> Block:
    is_large = any(card.deck != "french" for card in zone.cards)
    gap = drawn(None, faces.TAROT_SIZE if is_large else faces.FRENCH_SIZE)
    gaps = [gap] * (max(1, zone.places) - len(zone.cards))
    return blocks.pile(zone.label, [*map(_card, zone.cards), *gaps])


def _card(card: Card) -> Block:
    face = drawn(card.face)
    return blocks.stacked([face, blocks.words(card.caption, 10, svg.DIM, room=face.width)], gap=2)
