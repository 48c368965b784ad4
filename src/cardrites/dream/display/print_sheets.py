"""Sheets to print: the whole deck, and a guide to marking a deck that one already owns."""

import textwrap
from collections.abc import Iterator
from typing import Literal, TypeAlias

from cardrites.core.validation import one_of
from cardrites.display import svg
from cardrites.display.book import page
from cardrites.display.escaping import in_html
from cardrites.dream.display.rules_summary import rules_in_brief
from cardrites.dream.model.events import DUTIES
from cardrites.dream.model.orders import ORDERS
from cardrites.dream.model.rules import Rules, as_rules
from cardrites.dream.story.pack import Pack
from cardrites.dream.story.readings import meaning
from cardrites.tarot import Card

Paper: TypeAlias = Literal["a4", "letter"]

_PAPERS: dict[Paper, tuple[float, float]] = {"a4": (210, 297), "letter": (215.9, 279.4)}
_TITLE = "Dream into the Void"
_CREDIT = "The game: wurrm.com/div. Cards and rulings: cardrites."
# A card is 63 by 88 mm, to fit common sleeves, and is drawn at four units to the millimetre.
_UNITS, _WIDE, _TALL, _ACROSS = 4, 252, 352, 3
_MIDDLE = _WIDE / 2
# How many signs stand in each row of a numbered card.
_PIPS = (
    (1,),
    (1, 1),
    (1, 2),
    (2, 2),
    (2, 1, 2),
    (3, 3),
    (2, 3, 2),
    (3, 2, 3),
    (3, 3, 3),
    (3, 4, 3),
)


def deck_sheets(paper: Paper = "a4", rules: Rules | None = None, pack: Pack | None = None) -> str:
    """Return a page of HTML that prints as the cards in play and a rules card, with cut marks."""
    rules = as_rules(rules)
    width, height = (_UNITS * side for side in _size(paper))
    cards = [*(_card(card, rules, pack) for card in rules.cards), _rules_card(rules)]
    left, top = (width - _ACROSS * _WIDE) / 2, (height - _ACROSS * _TALL) / 2
    sheets = []
    for first in range(0, len(cards), _ACROSS**2):
        placed = (
            svg.moved(card, at % _ACROSS * _WIDE, at // _ACROSS * _TALL)
            for at, card in enumerate(cards[first : first + _ACROSS**2])
        )
        drawing = svg.moved(_cut_marks() + "".join(placed), left, top)
        sheets.append(f'<svg class="sheet" viewBox="0 0 {width:g} {height:g}">{drawing}</svg>')
    return page(_TITLE, _style(paper), "\n".join(sheets))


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
    return page(_TITLE, _style(paper) + _MARKING_STYLE, body)


def _size(paper: Paper) -> tuple[float, float]:
    return _PAPERS[one_of(paper, _PAPERS, "a size of paper")]


def _style(paper: Paper) -> str:
    width, height = _size(paper)
    return f"""
@page {{ size: {width}mm {height}mm; margin: 0 }}
body {{ margin: 0; color: {svg.INK}; font-family: {svg.SANS} }}
.sheet {{ display: block; box-sizing: border-box; width: {width}mm; height: {height - 0.5}mm;
  background: white }}
text {{ unicode-bidi: plaintext }}
.sheet + .sheet {{ break-before: page }}
@media screen {{ body {{ background: #777 }} .sheet {{ margin: 6mm auto }} }}
"""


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
    lines = textwrap.wrap(words, 42, max_lines=4, placeholder="...")
    parts = [
        svg.box(10, 10, _WIDE - 20, _TALL - 20, "none", svg.INK),
        svg.text(rules.values[card], 20, 44, 32, svg.INK, bold=True),
        svg.text(order, 20, 60, 12, svg.INK, bold=True),
        svg.text(card, _WIDE - 20, 34, 14, svg.INK, "end"),
        *_emblem(card),
        svg.text(card.name, _MIDDLE, 216, 18, svg.INK, "middle", bold=True),
        *(
            svg.text(line, _MIDDLE, 236 + 13 * at, 10, "#444", "middle")
            for at, line in enumerate(lines)
        ),
        f'<path d="M10 290H{_WIDE - 10}" stroke="{svg.INK}"/>',
        svg.text(order.upper(), _MIDDLE, 314, 19, svg.INK, "middle", bold=True),
        svg.text(DUTIES[order], _MIDDLE, 331, 10, svg.INK, "middle"),
    ]
    return "".join(parts)


def _emblem(card: Card) -> Iterator[str]:
    """Draw a major as a star with a ray for each point of its value, and a minor by its pips."""
    y = 128
    ring = f'<circle cx="{_MIDDLE}" cy="{y}" r="60" fill="none" stroke="{svg.INK}"/>'
    if card.suit == "majors":
        yield ring
        if card.rank == 1:
            yield svg.moved(f'<path d="M0-56L9 0L0 9L-9 0Z" fill="{svg.INK}"/>', _MIDDLE, y)
        elif card.rank:
            rays = svg.star(card.rank, 56, min(8 + card.rank, 24))
            yield svg.moved(f'<path d="{rays}" fill="{svg.INK}"/>', _MIDDLE, y)
    elif card.rank > len(_PIPS):
        yield ring + svg.suit(card.suit, _MIDDLE, y + 14, 60)
        crown = card.rank - len(_PIPS)
        for at in range(crown):
            yield svg.suit("jokers", _MIDDLE + 17 * (at - (crown - 1) / 2), y - 34, 15)
    else:
        rows = _PIPS[card.rank - 1]
        size = (90, 50, 34)[len(rows) - 1]
        for row, count in enumerate(rows):
            down = (size + 8) * (row - (len(rows) - 1) / 2)
            for at in range(count):
                yield svg.suit(
                    card.suit, _MIDDLE + (size + 10) * (at - (count - 1) / 2), y + down, size
                )


def _rules_card(rules: Rules) -> str:
    parts, top = [svg.text(_TITLE, _MIDDLE, 26, 14, svg.INK, "middle", bold=True)], 42.0
    for paragraph in rules_in_brief(rules):
        for line in textwrap.wrap(paragraph, 49):
            parts.append(svg.text(line, 13, top, 9, svg.INK))
            top += 10.8
        top += 4
    return "".join([*parts, svg.text(_CREDIT, _MIDDLE, _TALL - 11, 7.5, "#444", "middle")])
