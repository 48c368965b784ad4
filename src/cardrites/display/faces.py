"""One card in SVG, drawn at the origin."""

import textwrap

from cardrites import french, tarot
from cardrites.display import svg

FRENCH_SIZE = (46, 64)
TAROT_SIZE = (78, 108)


def french_face(card: french.Card) -> str:
    """Draw a playing card."""
    width, height = FRENCH_SIZE
    ink = svg.RED if card.is_red else svg.INK
    return (
        svg.box(0, 0, width, height, svg.PAPER, svg.INK)
        + svg.text(card, width / 2, 19, 15, ink, "middle", bold=True)
        + svg.suit(card.suit, width / 2, 42, 26, ink)
    )


def tarot_face(
    card: tarot.Card, footer: str = "", face_down: bool = False, value: int | None = None
) -> str:
    """Draw a tarot card. One that lies face down, but is known, is shaded and says so."""
    width, height = TAROT_SIZE
    middle = width / 2
    parts = [
        svg.box(0, 0, width, height, svg.SHADE if face_down else svg.PAPER, svg.INK, face_down),
        svg.text(card.rank if value is None else value, 6, 20, 18, svg.INK, bold=True),
        svg.text(card, width - 6, 17, 11, svg.INK, "end"),
        svg.text("face down", middle, 43, 11, svg.INK, "middle", bold=True)
        if face_down
        else svg.suit(card.suit, middle, 39, 26),
    ]
    for row, line in enumerate(textwrap.wrap(card.name, 11)):
        parts.append(svg.text(line, middle, 66 + 12 * row, 11, svg.INK, "middle"))
    if footer:
        parts.append(svg.box(4, height - 22, width - 8, 18, svg.INK))
        parts.append(svg.text(footer, middle, height - 9, 11, svg.PAPER, "middle", bold=True))
    return "".join(parts)


def own_face(name: str, text: str, corner: str, colour: str) -> str:
    """Draw a card of a user's game, at the size of a tarot card."""
    width, height = TAROT_SIZE
    parts = [
        svg.box(0, 0, width, height, svg.PAPER, svg.INK),
        f'<path d="M6 42H{width - 6}" stroke="{colour}" stroke-width="4"/>',
        svg.text(corner[:8], 6, height - 7, 15, svg.INK, bold=True),
    ]
    for row, line in enumerate(textwrap.wrap(name, 11, max_lines=2, placeholder="...")):
        parts.append(svg.text(line, width / 2, 19 + 13 * row, 11, svg.INK, "middle", bold=True))
    for row, line in enumerate(textwrap.wrap(text, 14, max_lines=3, placeholder="...")):
        parts.append(svg.text(line, width / 2, 58 + 12 * row, 10, svg.INK, "middle"))
    return "".join(parts)


def back(size: tuple[int, int], label: object = "") -> str:
    """Draw the back of a card."""
    width, height = size
    return (
        svg.box(0, 0, width, height, "#3d4178", svg.DIM)
        + svg.suit("majors", width / 2, height * 0.42, width * 0.45, svg.DIM)
        + svg.text(label, width / 2, height - 9, 11, svg.PALE, "middle")
    )


def gap(size: tuple[int, int], label: str = "") -> str:
    """Draw the outline of a place with no card in it."""
    width, height = size
    outline = svg.box(0, 0, width, height, "none", svg.RULE, dashed=True)
    return outline + svg.text(label, width / 2, height / 2 + 4, 11, svg.DIM, "middle")
