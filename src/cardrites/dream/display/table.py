"""A Dream table as text and as SVG. Both are drawn from a view, and so show no more than it."""

from collections.abc import Iterator, Sequence

from cardrites import tarot
from cardrites.core.game.events import Names
from cardrites.core.wording import listed, spaced
from cardrites.display import faces, svg
from cardrites.display.escaping import visible
from cardrites.display.measuring import bold_ems, ems
from cardrites.display.pictures import WIDTH, CardFace, Picture, labelled
from cardrites.display.wrapping import fill, wrap
from cardrites.dream.model.rules import Rules, as_rules
from cardrites.dream.model.state import State
from cardrites.dream.model.views import BridgeCardView, SeatView, View, as_view
from cardrites.tarot import Card

_WIDE, _TALL = faces.TAROT_SIZE
_STEP = _WIDE + 6
_MARGIN = 12


def picture(table: State | View, names: Sequence[str] | None = None) -> Picture:
    """Draw a view, or a state with every hand and bridge open. `names` has one for each seat."""
    return Picture(as_text(table, names), as_svg(table, names))


def card_face(card: Card | str, rules: Rules | None = None) -> CardFace:
    """Return a card to draw, with the order and the value that it has under some rules."""
    face, rules = tarot.card(card), as_rules(rules)
    return CardFace(face, text=rules.orders[face], corner=rules.values[face])


def as_text(table: State | View, names: Sequence[str] | None = None) -> str:
    """Draw a table in text, a card to a line."""
    view, called = as_view(table), Names(names)
    lines = [fill(visible(_status(view, called)), WIDTH)]
    for number, seat in enumerate(view.seats):
        lines += ["", fill(visible(_heading(view, number, called)), WIDTH)]
        bridge = [f"{at}: {entry_text(view, entry)}" for at, entry in enumerate(seat.bridge)]
        curses = [f"   {card_text(view, card, -1)}" for card in seat.curses]
        hand = [f"   {card_text(view, card)}" for card in seat.hand or ()]
        for label, rows in (("bridge", bridge or ["-"]), ("curses", curses), ("hand", hand)):
            lines += [f"  {'' if at else label:9}{row}".rstrip() for at, row in enumerate(rows)]
        lines += [labelled(label, words) for label, words in _remarks(seat)]
    return "\n".join(lines)


def as_svg(table: State | View, names: Sequence[str] | None = None) -> str:
    """Draw a table in SVG, a seat to a row."""
    view, called = as_view(table), Names(names)
    curses_at = (
        _MARGIN + _STEP * max(3, view.rules.size, *(len(seat.bridge) for seat in view.seats)) + 12
    )
    hand_at = curses_at + max(len(seat.curses) for seat in view.seats) * (_TALL + 6) + 12
    width = max(600, hand_at + _STEP * max(seat.hand_count for seat in view.seats) + 6)
    status = _status(view, called)
    parts, top, room = [], 8, width - 2 * _MARGIN
    for line in wrap(visible(status), room / 15, bold_ems):
        parts.append(svg.text(line, _MARGIN + 8, top + 18, 15, svg.GOLD, bold=True))
        top += 20
    top += 8
    for number, seat in enumerate(view.seats):
        remarks = ".  ".join(f"{label.title()}: {words}" for label, words in _remarks(seat))
        lines = wrap(remarks, room / 12, ems)
        heading = wrap(visible(_heading(view, number, called)), room / 13, bold_ems)
        lowered = 16 * (len(heading) - 1)
        height = 52 + lowered + _TALL + 16 * len(lines)
        acting = svg.GOLD if number == view.to_act else "none"
        row = [
            svg.box(0, 0, width, height, svg.PANEL, acting),
            *(
                svg.text(line, _MARGIN, 20 + 16 * at, 13, bold=True)
                for at, line in enumerate(heading)
            ),
        ]
        below = "".join(
            [
                *_seat_cards(view, seat, curses_at, hand_at),
                *(svg.text(line, _MARGIN, 60 + _TALL + 16 * at) for at, line in enumerate(lines)),
            ]
        )
        row.append(svg.moved(below, 0, lowered) if lowered else below)
        parts.append(svg.moved("".join(row), 8, top))
        top += height + 8
    return svg.document(parts, width + 16, top, status)


def _seat_cards(view: View, seat: SeatView, curses_at: int, hand_at: int) -> Iterator[str]:
    def face(card: Card, face_down: bool = False) -> str:
        return faces.tarot_face(card, view.rules.orders[card], face_down, view.rules.values[card])

    for at in range(max(seat.size, len(seat.bridge))):
        drawing = faces.gap(faces.TAROT_SIZE)
        if at < len(seat.bridge):
            entry = seat.bridge[at]
            unknown = faces.back(faces.TAROT_SIZE, "dealt" if entry.dealt else "played")
            drawing = unknown if entry.card is None else face(entry.card, not entry.face_up)
        label = f"bridge {at}" if at < seat.size else f"{at}: over size"
        yield svg.text(label, _MARGIN + at * _STEP, 37, 10, svg.DIM)
        yield svg.moved(drawing, _MARGIN + at * _STEP, 42)
    for at, card in enumerate(seat.curses):
        left = curses_at + at * (_TALL + 6)
        yield svg.text(f"curse: -{view.rules.values[card]}", left, 52, 10, svg.DIM)
        yield svg.moved(face(card), left, 57 + _WIDE, sideways=True)
    yield svg.text("hand" if seat.hand_count else "", hand_at, 37, 10, svg.DIM)
    for at in range(seat.hand_count):
        drawing = faces.back(faces.TAROT_SIZE) if seat.hand is None else face(seat.hand[at])
        yield svg.moved(drawing, hand_at + at * _STEP, 42)


def _status(view: View, names: Names) -> str:
    if view.outcome is not None:
        winners = listed([names[seat] for seat in view.outcome.winners] or ["nobody"])
        return f"The game is over: {view.outcome.ending}, won by {winners}."
    duties = {"opening": "show a card: the lowest starts", "move": "move", "cleanup": "clean up"}
    duty = duties.get(view.phase, f"perform the {view.order} order")
    last = " This turn is the last." if view.called else ""
    return names.sentence(
        f"{names[view.to_act or 0]} must {duty}. The target is {view.rules.target}.{last}"
    )


def _heading(view: View, number: int, names: Names) -> str:
    seat = view.seats[number]
    name = f"Seat {number}"
    if names[number] != name.lower():
        name += f", {names[number]}"
    facts = (
        f"score {seat.score}, size {seat.size}, {seat.hand_count} in hand, deck {seat.deck_count}"
    )
    out = " (resigned)" if seat.resigned else " (imploded)"
    mark = out if seat.imploded else " (to act)" if number == view.to_act else ""
    return f"{name}{mark}: {facts}"


def _remarks(seat: SeatView) -> Iterator[tuple[str, str]]:
    if seat.pick is not None:
        yield "pick", str(seat.pick)
    if seat.discard:
        yield "discard", spaced(seat.discard)
    if seat.known:
        places = {c: [at for at, e in enumerate(seat.bridge) if c in e.may_be] for c in seat.known}
        notes = (
            f"{c} (now perhaps at bridge {listed(at, 'or')})" if at else str(c)
            for c, at in places.items()
        )
        yield "known", f"seen in this hand: {listed(notes)}"


def card_text(view: View, card: Card, sign: int = 1) -> str:
    """Write a card in columns: its short name, its name, its value and its order."""
    return (
        f"{card!s:4}{card.name:20}{sign * view.rules.values[card]:3}  {view.rules.orders[card]:9}"
    )


def entry_text(view: View, entry: BridgeCardView) -> str:
    """Write a bridge card likewise, and how it lies."""
    lying = "" if entry.face_up else f"face down, {'dealt' if entry.dealt else 'played'}"
    return f"?   {lying}" if entry.card is None else f"{card_text(view, entry.card)}  {lying}"
