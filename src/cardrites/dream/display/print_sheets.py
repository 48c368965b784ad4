"""Sheets to print: the whole deck, and a guide to marking a deck that one already owns."""

import textwrap

from cardrites.core.validation import flag
from cardrites.display import art, svg
from cardrites.display.book import page
from cardrites.display.escaping import in_html
from cardrites.display.paper import Paper, paper_size, sheet_style
from cardrites.dream.display.rules_summary import rules_in_brief
from cardrites.dream.model.events import DUTIES
from cardrites.dream.model.orders import ORDERS
from cardrites.dream.model.rules import Rules, as_rules
from cardrites.dream.story.pack import Pack
from cardrites.dream.story.readings import meaning
from cardrites.tarot import Card

_TITLE = "Dream into the Void"
_CREDIT = "The game: wurrm.com/div. Cards and rulings: cardrites."
# A card is 63 by 88 mm, to fit common sleeves, and is drawn at four units to the millimetre.
_UNITS, _WIDE, _TALL, _ACROSS = 4, 252, 352, 3
_MIDDLE = _WIDE / 2


def deck_sheets(
    paper: Paper = "a4",
    rules: Rules | None = None,
    pack: Pack | None = None,
    *,
    backs: bool = False,
) -> str:
    """Return a page of HTML that prints as the cards in play and a rules card, with cut marks.

    With `backs`, a sheet of backs follows each sheet, for printing on both sides.
    """
    rules = as_rules(rules)
    width, height = (_UNITS * side for side in paper_size(paper))
    cards = [*(_card(card, rules, pack) for card in rules.cards), _rules_card(rules)]
    left, top = (width - _ACROSS * _WIDE) / 2, (height - _ACROSS * _TALL) / 2
    back = svg.inked(art.card_back(), 11, 15, 2.3)

    def sheet(drawing: str) -> str:
        placed = svg.moved(drawing, left, top)
        return f'<svg class="sheet" viewBox="0 0 {width:g} {height:g}">{placed}</svg>'

    sheets = []
    for first in range(0, len(cards), _ACROSS**2):
        placed = (
            svg.moved(card, at % _ACROSS * _WIDE, at // _ACROSS * _TALL)
            for at, card in enumerate(cards[first : first + _ACROSS**2])
        )
        sheets.append(sheet(_cut_marks() + "".join(placed)))
        # The sheet is turned over sideways, so each row's backs run from right to left.
        places = range(len(cards[first : first + _ACROSS**2]))
        behind = (
            svg.moved(back, (_ACROSS - 1 - at % _ACROSS) * _WIDE, at // _ACROSS * _TALL)
            for at in places
        )
        sheets += [sheet("".join(behind))] * flag(backs, "backs")
    return page(_TITLE, sheet_style(paper), "\n".join(sheets))


def marking_sheet(paper: Paper = "a4", rules: Rules | None = None) -> str:
    """Return a page of HTML that prints as one sheet: each card's value and order, to tick off."""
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
    return page(_TITLE, sheet_style(paper) + _MARKING_STYLE, body)


_MARKING_STYLE = """
.marking { padding: 14mm; font-size: 9pt }
h1 { font-size: 16pt; margin: 0 }
ul { columns: 3; column-gap: 6mm; list-style: none; padding: 0; margin: 5mm 0 }
li { display: flex; align-items: center; gap: 1.5mm; height: 7mm; border-bottom: .2mm solid #bbb;
  break-inside: avoid; white-space: nowrap }
li::before { content: ""; flex: none; width: 2.4mm; height: 2.4mm; border: .2mm solid }
li span { flex: 1 } li i { font-style: normal } li b { width: 14mm }
.orders { columns: 2 } .orders p { margin: 0 0 1.5mm }
"""


def _cut_marks() -> str:
    right, bottom = _ACROSS * _WIDE, _ACROSS * _TALL
    path = ""
    for line in range(_ACROSS + 1):
        x, y = line * _WIDE, line * _TALL
        path += f"M{x} -2v-20M{x} {bottom + 2}v20M-2 {y}h-20M{right + 2} {y}h20"
        # Crosses at the corners still guide the knife once the margins are gone.
        path += "".join(f"M{x - 5} {row * _TALL}h10m-5-5v10" for row in range(_ACROSS + 1))
    return f'<path d="{path}" stroke="black" stroke-width="0.6" fill="none"/>'


def _card(card: Card, rules: Rules, pack: Pack | None) -> str:
    order, words = rules.orders[card], meaning(card, pack)
    lines = textwrap.wrap(words, 46, max_lines=3, placeholder="...")
    parts = [
        svg.box(10, 10, _WIDE - 20, _TALL - 20, "none", svg.INK),
        svg.inked(art.emblem(card), _MIDDLE - 77.5, 30, 1.55),
        svg.text(rules.values[card], 17, 38, 28, svg.INK, bold=True),
        svg.inked(art.order_mark(order), 18, 45, 1),
        svg.text(card, _WIDE - 17, 29, 13, svg.INK, "end"),
        svg.text(card.name, _MIDDLE, 250, 17, svg.INK, "middle", bold=True),
        *(
            svg.text(line, _MIDDLE, 266 + 11 * at, 9.3, "#333", "middle")
            for at, line in enumerate(lines)
        ),
        f'<path d="M10 300H{_WIDE - 10}" stroke="{svg.INK}"/>',
        svg.inked(art.order_mark(order), 18, 309, 1.2),
        svg.text(order.upper(), 50, 319, 15, svg.INK, bold=True),
        svg.text(DUTIES[order], 50, 333, 9.3, svg.INK),
    ]
    # The art hides what lies behind a figure with the colour of a card on a screen.
    return "".join(parts).replace(svg.PAPER, "white")


def _rules_card(rules: Rules) -> str:
    parts, top = [svg.text(_TITLE, _MIDDLE, 26, 14, svg.INK, "middle", bold=True)], 42.0
    for paragraph in rules_in_brief(rules):
        for line in textwrap.wrap(paragraph, 49):
            parts.append(svg.text(line, 13, top, 9, svg.INK))
            top += 10.8
        top += 4
    return "".join([*parts, svg.text(_CREDIT, _MIDDLE, _TALL - 11, 7.5, "#444", "middle")])
