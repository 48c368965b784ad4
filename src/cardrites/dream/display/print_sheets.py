"""Sheets to print: the whole deck, and a guide to marking a deck that one already owns."""

from typing import Literal

from cardrites import tarot
from cardrites.display import art, svg
from cardrites.display.escaping import in_html
from cardrites.display.fitting import LEADING, Fitted, fit, lines_within
from cardrites.display.paper import Paper, html_page, read_style, sheet_style
from cardrites.display.stock import WIDE, Stock, on_white
from cardrites.dream.display.rules_summary import rules_in_brief
from cardrites.dream.model.events import DUTIES
from cardrites.dream.model.orders import ORDERS
from cardrites.dream.model.rules import Rules, as_rules
from cardrites.dream.story.pack import Pack, entries_of
from cardrites.dream.story.readings import meaning
from cardrites.packs.themes import Theme
from cardrites.tarot import Card

_TITLE = "Dream into the Void"
_CREDIT = "The game: wurrm.com/div. Cards and rulings: cardrites."
_MIDDLE = WIDE / 2
# The top and the scale of the picture, on each size of card.
_EMBLEMS = {"poker": (30, 1.55), "tarot": (62, 1.9)}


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
        pack: Your own title, terms, names, pictures and meanings, from `load_pack`.
        backs: Whether to follow each sheet with a sheet of backs, for printing on both sides.
        size: A `"poker"` card is 63 by 88 mm, and a `"tarot"` card is 70 by 120 mm.
        bleed: A margin around each card, of up to 10 mm. The backs' colour fills the margin, so
            that a cut that is a little off leaves no white edge.
        back_offset: How many millimetres to move the backs right and down, each from -5 to 5.
            Use it if your printer does not line up the two sides.

    Raises:
        InvalidArgument: If a number is out of range, or if `back_offset` is given without `backs`.
    """
    rules, theme = as_rules(rules), entries_of(pack).theme
    stock = Stock(size, bleed)
    fronts = [printed_card(card, rules, pack, stock) for card in rules.cards]
    fronts.append(_rules_card(rules, theme, stock))
    title = theme.title or _TITLE
    return stock.sheets(title, fronts, paper, backs=backs, back_offset=back_offset, back=theme.back)


def overlong_entries(pack: Pack) -> list[str]:
    """Name the entries of a pack that a printed card, of either size, would cut short."""
    return [f"cards.{card}" for card in tarot.DECK if _meaning(card, pack).cut]


def marking_sheet(paper: Paper = "a4", rules: Rules | None = None, pack: Pack | None = None) -> str:
    """Return a page of HTML that lists each card's value and order, and prints on one sheet.

    Use it to mark a tarot deck that you already own.

    Args:
        paper: `"a4"` or `"letter"`.
        rules: House rules, which decide the cards in play and each card's value and order.
        pack: Your own title, terms and names, from `load_pack`.
    """
    rules, theme = as_rules(rules), entries_of(pack).theme
    title = theme.title or _TITLE

    def say(text: str) -> str:
        return in_html(theme.say(text))

    rows = "".join(
        f"<li><span>{say(card.name)}</span><i>{rules.values[card]}</i>"
        f"<b>{say(rules.orders[card])}</b></li>"
        for card in rules.cards
    )
    duties = "".join(f"<p><b>{say(order)}</b>: {say(DUTIES[order])}.</p>" for order in ORDERS)
    body = (
        f'<div class="sheet marking"><h1>{in_html(title)}: marking your own deck</h1>'
        "<p>Write each card's value and order on its face. Go by the names, since some decks "
        f"number {say('Strength and Justice')} the other way round.</p>"
        f'<ul>{rows}</ul><div class="orders">{duties}</div><p>{in_html(_CREDIT)}</p></div>'
    )
    style = sheet_style(paper) + read_style("cardrites.dream.display", "marking_sheet.css")
    return html_page(title, style, body)


def _meaning(card: Card, pack: Pack | None) -> Fitted:
    return fit(meaning(card, pack), WIDE - 28, 38, (9.3, 8))


def printed_card(card: Card, rules: Rules, pack: Pack | None, stock: Stock) -> str:
    """Draw a card with its value, its order and its meaning."""
    top, scale = _EMBLEMS[stock.size]
    order, foot = rules.orders[card], stock.tall
    words, theme = _meaning(card, pack), entries_of(pack).theme
    if picture := theme.pictures.get(card):
        # The picture keeps clear of the value on its left, and of the notation on its right.
        emblem = svg.image(picture.url, 54, 16, WIDE - 108, foot - 138)
    else:
        emblem = svg.inked(art.emblem(card), _MIDDLE - 50 * scale, top, scale)
    name = theme.title_of(card) or card.name
    meaning_lines = []
    for at, line in enumerate(words.lines):
        baseline = foot - 86 + LEADING * words.size * at
        meaning_lines.append(svg.text(line, _MIDDLE, baseline, words.size, "#333", "middle"))
    parts = [
        svg.box(10, 10, WIDE - 20, foot - 20, "none", svg.INK),
        emblem,
        svg.text(rules.values[card], 17, 38, 28, svg.INK, bold=True),
        svg.inked(art.order_mark(order), 18, 45, 1),
        svg.text(card, WIDE - 17, 29, 13, svg.INK, "end"),
        _line(name, _MIDDLE, foot - 102, 17, "middle", bold=True),
        *meaning_lines,
        f'<path d="M10 {foot - 52:g}H{WIDE - 10}" stroke="{svg.INK}"/>',
        svg.inked(art.order_mark(order), 18, foot - 43, 1.2),
        _line(theme.say(order).upper(), 50, foot - 33, 15, "start", bold=True),
        _line(theme.say(DUTIES[order]), 50, foot - 19, 9.3, "start"),
    ]
    return on_white("".join(parts))


def _line(text: str, x: float, y: float, size: float, anchor: str, *, bold: bool = False) -> str:
    """Write one line, in smaller letters if a pack's words are too long for the card."""
    room = WIDE - 24 if anchor == "middle" else WIDE - 12 - x
    words = fit(text, room, 0, (size, size * 0.85, size * 0.7, size * 0.55), bold=bold)
    return svg.text("".join(words.lines), x, y, words.size, svg.INK, anchor, bold=bold)


def _rules_card(rules: Rules, theme: Theme, stock: Stock) -> str:
    # House rules can make the text longer, and a taller card has room for larger letters.
    for font in (10, 9.5, 9, 8.5, 8, 7.5):
        parts = [_line(theme.title or _TITLE, _MIDDLE, 26, 14, "middle", bold=True)]
        top = 42.0
        for paragraph in rules_in_brief(rules):
            for line in lines_within(theme.say(paragraph), (WIDE - 26) / font):
                parts.append(svg.text(line, 13, top, font, svg.INK))
                top += 1.2 * font
            top += 4
        if top <= stock.tall - 8:
            break
    return "".join([*parts, svg.text(_CREDIT, _MIDDLE, stock.tall - 11, 7.5, "#444", "middle")])
