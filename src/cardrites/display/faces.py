"""One card in SVG, drawn at the origin."""

import attrs

from cardrites import french, tarot
from cardrites.core.artwork import Artwork
from cardrites.display import art, svg
from cardrites.display.fitting import LEADING, Fitted, fit
from cardrites.display.measuring import bold_ems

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

# The sizes of type on a user's card. The last prints at about 6 points.
_TYPE = (11, 10, 9, 8, 7, 6, 5.5, 5, 4.5, 4, 3.5, 3)
_BAND, _BELOW_BAND = 22, 27
_HALF_A_CAPITAL = 0.36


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


def tarot_face(card: tarot.Card, name: str, order: str, value: str) -> str:
    """Draw a tarot card, and any order."""
    width, height = TAROT_SIZE
    # Our own names are known to fit at this size.
    label = Fitted([name], min(8.5, 138 / len(name))) if name == card.name else _tarot_name(name)
    foot = 90.5 if order else 100
    parts = [
        svg.box(0, 0, width, height, svg.PAPER, svg.INK, line=1),
        svg.inked(art.emblem(card), 14, 17 if order else 22, 0.5),
        _line(_number(value or str(card.rank)), 4, 17),
        svg.text(card, width - 4, 13, 9, svg.INK, "end"),
        svg.text("".join(label.lines), width / 2, foot, label.size, svg.INK, "middle"),
        _order_band(order, height),
    ]
    return "".join(parts)


def _tarot_name(name: str) -> Fitted:
    """Set a name of the user's own for a tarot card."""
    return fit(name, TAROT_SIZE[0] - 6, 0, (8.5, 7.5, 6.5, 5.5, 4.5, 3.5))


def _number(value: str) -> Fitted:
    return fit(value, 46, 0, (16, 12, 9), bold=True)


def _order_band(order: str, height: float) -> str:
    if not order:
        return ""
    width = TAROT_SIZE[0]
    band = svg.box(2, height - 15, width - 4, 13, svg.INK, corner=4)
    if order not in art.ORDERS:
        words = fit(order, width - 8, 0, (10, 8.5, 7), bold=True)
        return band + _line(words, width / 2, height - 5, svg.PAPER, "middle")
    mark = svg.inked(art.order_mark(order), 6, height - 13.5, 0.5, svg.PAPER)
    return band + mark + _line(Fitted([order], 10), width / 2 + 6, height - 5, svg.PAPER, "middle")


def pictured(picture: Artwork, size: tuple[float, float]) -> str:
    """Draw a card that is one picture, which keeps just clear of the rounded corners."""
    width, height = size
    edge = width / 39
    paper = svg.box(0, 0, width, height, svg.PAPER, svg.INK, corner=width / 13, line=width / 78)
    return paper + svg.image(picture.url, edge, edge, width - 2 * edge, height - 2 * edge)


def marks(order: str, value: str, height: float) -> str:
    """Draw a value and an order, each on a ground of its own, to lie over a picture."""
    if not value:
        return _order_band(order, height)
    number = _number(value)
    wide = max(18, 4 + number.size * bold_ems("".join(number.lines)))
    badge = svg.box(2, 2, wide, 18, svg.PAPER, svg.INK, corner=4, line=0.8)
    figure = _line(number, 2 + wide / 2, 11 + _HALF_A_CAPITAL * number.size, svg.INK, "middle")
    return badge + figure + _order_band(order, height)


@attrs.frozen
class OwnFace:
    """A card of a user's game: a band with its corner and name, any picture, and then its text."""

    name: str
    text: str
    corner: str
    colour: str
    picture: Artwork | None
    height: float

    @property
    def is_cut(self) -> bool:
        """Whether any of the words find no room."""
        return self._name.cut or self._corner.cut or self._text.cut

    def drawing(self) -> str:
        """Draw the card, as wide as a tarot card."""
        width, middle = TAROT_SIZE[0], 3 + _BAND / 2
        ink = svg.INK if _is_pale(self.colour) else svg.PAPER
        top: float = _BELOW_BAND
        parts = [
            svg.box(0, 0, width, self.height, svg.PAPER, svg.INK, line=1),
            svg.box(3, 3, width - 6, _BAND, self.colour, corner=3.5),
            _centred(self._name, (width + self._indent) / 2, middle, ink, bold=True),
        ]
        if self.corner:
            parts.append(svg.box(5, middle - 7, 14, 14, svg.PAPER, corner=7))
            parts.append(_centred(self._corner, 12, middle, svg.INK, bold=True))
        if self.picture is not None:
            needed = len(self._text.lines) * self._text.size * LEADING
            tall = self.height - top - needed - 12
            parts.append(svg.image(self.picture.url, 3, top, width - 6, tall))
            top += tall + 2
        foot = self.height - 3
        parts.append(
            svg.box(3, top, width - 6, foot - top, "none", self.colour, corner=3.5, line=0.5)
        )
        parts.append(_centred(self._text, width / 2, (top + foot) / 2, svg.INK))
        return "".join(parts)

    @property
    def _indent(self) -> float:
        return 15 if self.corner else 0

    @property
    def _name(self) -> Fitted:
        return fit(self.name, TAROT_SIZE[0] - 10 - self._indent, _BAND - 2, _TYPE, bold=True)

    @property
    def _corner(self) -> Fitted:
        return fit(self.corner, 11.5, 11, _TYPE, bold=True)

    @property
    def _text(self) -> Fitted:
        width, room = TAROT_SIZE[0] - 12, self.height - _BELOW_BAND - 8
        if self.picture is None:
            return fit(self.text, width, room, _TYPE[2:])
        # The picture gives up room only when the smallest letters need it.
        usual = fit(self.text, width, room / 3, _TYPE[4:])
        return fit(self.text, width, room - 25, _TYPE[-1:]) if usual.cut else usual


def _is_pale(colour: str) -> bool:
    red, green, blue = bytes.fromhex(colour[1:])
    return 0.3 * red + 0.59 * green + 0.11 * blue > 140


def _centred(words: Fitted, x: float, y: float, ink: str, *, bold: bool = False) -> str:
    first = y + words.size * (_HALF_A_CAPITAL - LEADING * (len(words.lines) - 1) / 2)
    return "".join(
        svg.text(line, x, first + row * LEADING * words.size, words.size, ink, "middle", bold)
        for row, line in enumerate(words.lines)
    )


def _line(words: Fitted, x: float, y: float, ink: str = svg.INK, anchor: str = "start") -> str:
    return svg.text("".join(words.lines), x, y, words.size, ink, anchor, bold=True)


def back(size: tuple[int, int]) -> str:
    """Draw the back of a card."""
    width, height = size
    card = svg.box(0, 0, width, height, BACK_COLOUR, svg.DIM, corner=width / 13, line=1)
    return card + svg.inked(art.card_back(), 0, (height - 1.4 * width) / 2, width / 100, svg.DIM)


def gap(size: tuple[int, int]) -> str:
    """Draw the outline of a place with no card in it."""
    return svg.box(0, 0, *size, "none", svg.RULE, dashed=True)
