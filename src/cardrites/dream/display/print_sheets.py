"""Sheets to print: the whole deck, and a guide to marking a deck that one already owns."""

from numbers import Real
from typing import Literal

import attrs

from cardrites import tarot
from cardrites.core.errors import InvalidArgument
from cardrites.core.validation import as_bool, as_tuple, is_bool, one_of
from cardrites.core.wording import quoted
from cardrites.display import art, svg
from cardrites.display.escaping import in_html
from cardrites.display.faces import BACK_COLOUR
from cardrites.display.fitting import LEADING, Fitted, fit, lines_within
from cardrites.display.imposition import UNITS, Grid
from cardrites.display.paper import Paper, html_page, read_style, sheet_style
from cardrites.dream.display.rules_summary import rules_in_brief
from cardrites.dream.model.events import DUTIES
from cardrites.dream.model.orders import ORDERS
from cardrites.dream.model.rules import Rules, as_rules
from cardrites.dream.story.pack import Pack
from cardrites.dream.story.readings import meaning
from cardrites.tarot import Card

_TITLE = "Dream into the Void"
_CREDIT = "The game: wurrm.com/div. Cards and rulings: cardrites."
_MOST_BLEED, _MOST_OFFSET = 10, 5
# Every card is drawn this wide, and then scaled to its size.
_WIDE = 252
_MIDDLE = _WIDE / 2


@attrs.frozen
class _Size:
    """A size of card, and where its picture goes when the card is drawn `_WIDE` units wide."""

    millimetres: tuple[int, int]
    emblem_top: float
    emblem_scale: float

    @property
    def tall(self) -> float:
        return _WIDE * self.millimetres[1] / self.millimetres[0]

    def scaled(self, drawing: str) -> str:
        return f'<g transform="scale({UNITS * self.millimetres[0] / _WIDE:g})">{drawing}</g>'


_SIZES = {"poker": _Size((63, 88), 30, 1.55), "tarot": _Size((70, 120), 62, 1.9)}


def deck_sheets(
    paper: Paper = "a4",
    rules: Rules | None = None,
    pack: Pack | None = None,
    *,
    backs: bool = False,
    size: Literal["poker", "tarot"] = "poker",
    bleed: float = 0,
    back_offset: tuple[float, float] = (0, 0),
) -> str:
    """Return a page of HTML that prints as a deck to cut out, with a card of the rules.

    Save the text in a file, open that in a browser, and print it at its actual size.

    Args:
        paper: `"a4"` or `"letter"`.
        rules: House rules, which decide the cards in play and each card's value and order.
        pack: Your own meanings for the cards, from `load_pack`.
        backs: Whether to follow each sheet with a sheet of backs, for printing on both sides.
        size: A `"poker"` card is 63 by 88 mm, and a `"tarot"` card is 70 by 120 mm.
        bleed: A margin around each card, of up to 10 mm. The backs' colour fills the margin, so
            that a cut that is a little off leaves no white edge.
        back_offset: How many millimetres to move the backs right and down, each from -5 to 5.
            Use it if your printer does not line up the two sides.

    Raises:
        InvalidArgument: If a number is out of range, or if `back_offset` is given without `backs`.
    """
    rules = as_rules(rules)
    shape = _SIZES[one_of(size, _SIZES, "a size of card")]
    spare = UNITS * _millimetres(bleed, "the bleed", 0, _MOST_BLEED)
    right, down = _offset(back_offset)
    back = _back(shape, spare) if as_bool(backs, "backs") else None
    if back is None and (right or down):
        raise InvalidArgument("back_offset moves the backs, so it needs backs=True")
    cards = [*(_card(card, rules, pack, shape) for card in rules.cards), _rules_card(rules, shape)]
    width, height = shape.millimetres
    grid = Grid.fullest(paper, (UNITS * width, UNITS * height), spare)
    sheets = grid.sheets(
        [shape.scaled(card) for card in cards], back, (UNITS * right, UNITS * down)
    )
    return html_page(_TITLE, sheet_style(paper), "\n".join(sheets))


def overlong_entries(pack: Pack) -> list[str]:
    """Name the entries of a pack that a printed card, of either size, would cut short."""
    return [f"cards.{card}" for card in tarot.DECK if _meaning(card, pack).cut]


def marking_sheet(paper: Paper = "a4", rules: Rules | None = None) -> str:
    """Return a page of HTML that lists each card's value and order, and prints on one sheet.

    Use it to mark a tarot deck that you already own.

    Args:
        paper: `"a4"` or `"letter"`.
        rules: House rules, which decide the cards in play and each card's value and order.
    """
    rules = as_rules(rules)
    rows = "".join(
        f"<li><span>{card.name}</span><i>{rules.values[card]}</i><b>{rules.orders[card]}</b></li>"
        for card in rules.cards
    )
    duties = "".join(f"<p><b>{order}</b>: {DUTIES[order]}.</p>" for order in ORDERS)
    body = (
        f'<div class="sheet marking"><h1>{_TITLE}: marking your own deck</h1>'
        "<p>Write each card's value and order on its face. Go by the names, since some decks "
        "number Strength and Justice the other way round.</p>"
        f'<ul>{rows}</ul><div class="orders">{duties}</div><p>{in_html(_CREDIT)}</p></div>'
    )
    style = sheet_style(paper) + read_style("cardrites.dream.display", "marking_sheet.css")
    return html_page(_TITLE, style, body)


def _millimetres(value: object, name: str, least: int, most: int) -> float:
    # A `Real` has only `<` and `<=`. NaN fails the second.
    if isinstance(value, Real) and not is_bool(value) and not value < least and value <= most:
        return float(value)
    raise InvalidArgument(f"{name} must be from {least} to {most} millimetres, not {quoted(value)}")


def _offset(given: tuple[float, float]) -> list[float]:
    pair = as_tuple(given, "back_offset")
    if len(pair) != 2:
        raise InvalidArgument(f"back_offset must be two numbers, x and y, not {quoted(given)}")
    return [_millimetres(one, "the backs' offset", -_MOST_OFFSET, _MOST_OFFSET) for one in pair]


def _meaning(card: Card, pack: Pack | None) -> Fitted:
    return fit(meaning(card, pack), _WIDE - 28, 38, (9.3, 8))


def _card(card: Card, rules: Rules, pack: Pack | None, size: _Size) -> str:
    order, foot = rules.orders[card], size.tall
    words = _meaning(card, pack)
    meaning_lines = []
    for at, line in enumerate(words.lines):
        baseline = foot - 86 + LEADING * words.size * at
        meaning_lines.append(svg.text(line, _MIDDLE, baseline, words.size, "#333", "middle"))
    parts = [
        svg.box(10, 10, _WIDE - 20, foot - 20, "none", svg.INK),
        svg.inked(
            art.emblem(card), _MIDDLE - 50 * size.emblem_scale, size.emblem_top, size.emblem_scale
        ),
        svg.text(rules.values[card], 17, 38, 28, svg.INK, bold=True),
        svg.inked(art.order_mark(order), 18, 45, 1),
        svg.text(card, _WIDE - 17, 29, 13, svg.INK, "end"),
        svg.text(card.name, _MIDDLE, foot - 102, 17, svg.INK, "middle", bold=True),
        *meaning_lines,
        f'<path d="M10 {foot - 52:g}H{_WIDE - 10}" stroke="{svg.INK}"/>',
        svg.inked(art.order_mark(order), 18, foot - 43, 1.2),
        svg.text(order.upper(), 50, foot - 33, 15, svg.INK, bold=True),
        svg.text(DUTIES[order], 50, foot - 19, 9.3, svg.INK),
    ]
    # The art hides what lies behind a figure with the colour of a card on a screen.
    return "".join(parts).replace(svg.PAPER, "white")


def _rules_card(rules: Rules, size: _Size) -> str:
    # House rules can make the text longer, and a taller card has room for larger letters.
    for font in (10, 9.5, 9, 8.5, 8, 7.5):
        parts = [svg.text(_TITLE, _MIDDLE, 26, 14, svg.INK, "middle", bold=True)]
        top = 42.0
        for paragraph in rules_in_brief(rules):
            for line in lines_within(paragraph, (_WIDE - 26) / font):
                parts.append(svg.text(line, 13, top, font, svg.INK))
                top += 1.2 * font
            top += 4
        if top <= size.tall - 8:
            break
    return "".join([*parts, svg.text(_CREDIT, _MIDDLE, size.tall - 11, 7.5, "#444", "middle")])


def _back(size: _Size, bleed: float) -> str:
    """Draw the back: lines alone, to spare ink, or with bleed on a colour that runs into it."""
    ink = svg.DIM if bleed else svg.INK
    lines = size.scaled(svg.inked(art.card_back(), 11, size.tall / 2 - 161, 2.3, ink))
    if not bleed:
        return lines
    width, height = (UNITS * side + 2 * bleed for side in size.millimetres)
    return svg.box(-bleed, -bleed, width, height, BACK_COLOUR, corner=0) + lines
