"""A French card in SVG, drawn at the origin. Its parts are measured from its centre."""

from cardrites import french
from cardrites.display import art, svg

FRENCH_SIZE = (46, 64)

_INDEX_X = -16.6
_ART_SCALE = 0.41
# The top of the pike, flower or sceptre that a figure holds.
_HELD_X, _HELD_Y = 37 * _ART_SCALE, -55 * _ART_SCALE

# For each number: the size of a pip, the rows that have a pair, and the rows that have one alone.
_PIPS: dict[int, tuple[float, tuple[float, ...], tuple[float, ...]]] = {
    2: (13, (), (-18, 18)),
    3: (13, (), (-19, 0, 19)),
    4: (9, (-20, 20), ()),
    5: (9, (-20, 20), (0,)),
    6: (9, (-20, 0, 20), ()),
    7: (9, (-22, 0, 22), (-11,)),
    8: (9, (-22, 0, 22), (-11, 11)),
    9: (8, (-24, -9, 9, 24), (0,)),
    10: (7.5, (-24.5, -7, 7, 24.5), (-15.75, 15.75)),
}
_PAIR_X = 6


def french_face(card: french.Card) -> str:
    """Draw a playing card."""
    width, height = FRENCH_SIZE
    ink = svg.RED if card.is_red else svg.INK
    middle = _pips(card, ink) if card.rank in _PIPS else _picture(card, ink)
    paper = svg.box(0, 0, width, height, svg.PAPER, svg.INK, corner=4, line=0.8)
    return paper + svg.moved(middle + _at_both_ends(_index(card, ink)), width / 2, height / 2)


def _index(card: french.Card, ink: str) -> str:
    rank = str(card)[:-1] if card.rank else str(card)
    # Two characters are narrowed, not shrunk, so that they stay as tall as one.
    narrowed = 1 if len(rank) == 1 else 0.62
    letters = svg.text(rank, 0, -20.2, 12.5, ink, "middle", bold=True)
    placed = f'<g transform="translate({_INDEX_X:g} 0) scale({narrowed:g} 1)">{letters}</g>'
    return placed + svg.suit(card.suit, _INDEX_X, -13.2, 7.5, ink)


def _pips(card: french.Card, ink: str) -> str:
    size, pairs, singles = _PIPS[card.rank]
    places = [(x, y) for y in pairs for x in (-_PAIR_X, _PAIR_X)] + [(0, y) for y in singles]
    upper = "".join(svg.suit(card.suit, x, y, size, ink) for x, y in places if y <= 0)
    lower = "".join(svg.suit(card.suit, -x, -y, size, ink) for x, y in places if y > 0)
    return upper + _turned(lower)


def _picture(card: french.Card, ink: str) -> str:
    emblem = svg.inked(art.french_emblem(card), 0, 0, _ART_SCALE, ink)
    if card.rank == 1:
        return emblem + svg.suit(card.suit, 0, 0, 20, ink)
    return emblem + _at_both_ends(svg.suit(card.suit, _HELD_X, _HELD_Y, 10, ink))


def _at_both_ends(drawing: str) -> str:
    return drawing + _turned(drawing)


def _turned(drawing: str) -> str:
    return f'<g transform="rotate(180)">{drawing}</g>'
