"""A French card in SVG, drawn at the origin."""

from cardrites import french
from cardrites.display import svg

FRENCH_SIZE = (46, 64)

# Where a number card's pips lie, as shares of its width and height from the middle.
_LEFT_AND_RIGHT = {4: (-1, 1), 6: (-1, 0, 1), 8: (-1, -1 / 3, 1 / 3, 1)}
_DOWN_THE_MIDDLE = {2: (-1, 1), 3: (-1, 0, 1), 5: (0,), 7: (-0.5,), 9: (0,), 10: (-2 / 3, 2 / 3)}


def french_face(card: french.Card) -> str:
    """Draw a playing card."""
    width, height = FRENCH_SIZE
    ink = svg.RED if card.is_red else svg.INK
    index = str(card)[:-1] if card.rank else str(card)
    parts = [
        svg.box(0, 0, width, height, svg.PAPER, svg.INK, corner=4, line=0.8),
        svg.text(index, 4, 14, 13, ink, bold=True),
        svg.suit(card.suit, width - 9, 9.5, 10, ink),
    ]
    if 2 <= card.rank <= 10:
        sides = _LEFT_AND_RIGHT.get(min(8, card.rank // 2 * 2), ())
        pips = [(x, y) for x in (-1, 1) for y in sides]
        pips += [(0, y) for y in _DOWN_THE_MIDDLE.get(card.rank, ())]
        size = 12 if card.rank < 6 else 9.5
        parts += [svg.suit(card.suit, 23 + 11.5 * x, 39 + 15 * y, size, ink) for x, y in pips]
    elif card.rank > 10:
        parts.append(f'<path d="{_HEADWEAR[card.rank]}" fill="{ink}"/>')
        parts.append(svg.suit(card.suit, 23, 49, 18, ink))
    else:
        parts.append(svg.suit(card.suit, 23, 39, 28, ink))
    return "".join(parts)


# A jack's feathered cap, a queen's diadem and a king's crown.
_HEADWEAR = {
    11: "M11 37Q12 27 23 28Q26 19 37 20Q34 26 29 29Q34 31 35 37Z",
    12: "M13 37L10 27Q16 33 23 22Q30 33 36 27L33 37ZM21 21a2 2 0 1 1 4 0a2 2 0 1 1-4 0Z",
    13: "M11 37L9 23L16 30L23 20L30 30L37 23L35 37Z",
}
