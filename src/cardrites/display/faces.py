"""One card in SVG, drawn at the origin."""

from cardrites import french, tarot
from cardrites.display import art, svg
from cardrites.display.fitting import LEADING, fit

FRENCH_SIZE = (46, 64)
TAROT_SIZE = (78, 108)
BACK_COLOUR = "#3d4178"

# The parts of a French card are measured from its centre.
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
    middle = _pips(card, ink) if card.rank in _PIPS else _figure(card, ink)
    paper = svg.box(0, 0, width, height, svg.PAPER, svg.INK, corner=4, line=0.8)
    return paper + svg.moved(middle + _at_both_ends(_corner(card, ink)), width / 2, height / 2)


def _corner(card: french.Card, ink: str) -> str:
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


def _figure(card: french.Card, ink: str) -> str:
    emblem = svg.inked(art.french_emblem(card), 0, 0, _ART_SCALE, ink)
    if card.rank == 1:
        return emblem + svg.suit(card.suit, 0, 0, 20, ink)
    return emblem + _at_both_ends(svg.suit(card.suit, _HELD_X, _HELD_Y, 10, ink))


def _at_both_ends(drawing: str) -> str:
    return drawing + _turned(drawing)


def _turned(drawing: str) -> str:
    return f'<g transform="rotate(180)">{drawing}</g>'


def tarot_face(card: tarot.Card, order: str = "", value: int | str = "") -> str:
    """Draw a tarot card, and any order."""
    width, height = TAROT_SIZE
    middle, name_size = width / 2, min(8.5, 138 / len(card.name))
    parts = [
        svg.box(0, 0, width, height, svg.PAPER, svg.INK, line=1),
        svg.inked(art.emblem(card), 14, 17 if order else 22, 0.5),
        _fitted_line(str(card.rank if value == "" else value), 4, 17, 46, (16, 12, 9)),
        svg.text(card, width - 4, 13, 9, svg.INK, "end"),
        svg.text(card.name, middle, 90.5 if order else 100, name_size, svg.INK, "middle"),
    ]
    if order:
        parts.append(svg.box(2, height - 15, width - 4, 13, svg.INK, corner=4))
        if order in art.ORDERS:
            parts.append(svg.inked(art.order_mark(order), 6, height - 13.5, 0.5, svg.PAPER))
            parts.append(
                svg.text(order, middle + 6, height - 5, 10, svg.PAPER, "middle", bold=True)
            )
        else:
            parts.append(
                _fitted_line(
                    order, middle, height - 5, width - 8, (10, 8.5, 7), svg.PAPER, "middle"
                )
            )
    return "".join(parts)


def own_face(name: str, text: str, corner: str, colour: str) -> str:
    """Draw a card of a user's game, at the size of a tarot card."""
    width, height = TAROT_SIZE
    parts = [
        svg.box(0, 0, width, height, svg.PAPER, svg.INK),
        f'<path d="M6 42H{width - 6}" stroke="{colour}" stroke-width="4"/>',
        _fitted_line(corner, 6, height - 7, width - 12, (15, 12, 9)),
    ]
    heading = fit(name, width - 6, 29, (11, 9.5, 8), bold=True)
    for row, line in enumerate(heading.lines):
        baseline = 8 + heading.size * (1 + LEADING * row)
        parts.append(
            svg.text(line, width / 2, baseline, heading.size, svg.INK, "middle", bold=True)
        )
    body = fit(text, width - 6, 38, (10, 9, 8, 7))
    for row, line in enumerate(body.lines):
        baseline = 48 + body.size * (1 + LEADING * row)
        parts.append(svg.text(line, width / 2, baseline, body.size, svg.INK, "middle"))
    return "".join(parts)


def _fitted_line(
    words: str,
    x: float,
    y: float,
    width: float,
    sizes: tuple[float, ...],
    ink: str = svg.INK,
    anchor: str = "start",
) -> str:
    """Write one bold line, made smaller or cut short to keep within a width."""
    fitted = fit(words, width, 0, sizes, bold=True)
    return svg.text("".join(fitted.lines), x, y, fitted.size, ink, anchor, bold=True)


def back(size: tuple[int, int]) -> str:
    """Draw the back of a card."""
    width, height = size
    card = svg.box(0, 0, width, height, BACK_COLOUR, svg.DIM, corner=width / 13, line=1)
    return card + svg.inked(art.card_back(), 0, (height - 1.4 * width) / 2, width / 100, svg.DIM)


def gap(size: tuple[int, int]) -> str:
    """Draw the outline of a place with no card in it."""
    return svg.box(0, 0, *size, "none", svg.RULE, dashed=True)
