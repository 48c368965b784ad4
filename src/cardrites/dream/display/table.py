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
    """Draw a game as text and as SVG.

    Args:
        table: A view, which shows only what its seat may know. Or a state, which shows every hand
            and every bridge card.
        names: A name for each seat.

    Examples:
        >>> from cardrites import dream
        >>> state = dream.new_game(players=2, seed=7)
        >>> print(dream.picture(dream.view(state, 0), names=["Ann", "Bo"]))
        Ann must show a card: the lowest starts. The target is 21.
        ...
    """
    return Picture(as_text(table, names), as_svg(table, names))


def card_face(card: Card | str, rules: Rules | None = None) -> CardFace:
    """Return a card for `display.picture` to draw, marked with its order and its value in Dream.

    Args:
        card: A tarot card, or its name.
        rules: House rules, if they change the card's order or value.
    """
    face, rules = tarot.card(card), as_rules(rules)
    return CardFace(face, text=rules.orders[face], corner=rules.values[face])


def as_text(table: State | View, names: Sequence[str] | None = None) -> str:
    """Draw a table in text, a card to a line."""
    view, seat_names = as_view(table), Names(names)
    lines = [fill(visible(_status(view, seat_names)), WIDTH)]
    for number, seat in enumerate(view.seats):
        lines += ["", fill(visible(_heading(view, number, seat_names)), WIDTH)]
        bridge = [f"{at}: {_bridge_text(view, card)}" for at, card in enumerate(seat.bridge)]
        curses = [f"   {_card_text(view, card, sign=-1)}" for card in seat.curses]
        hand = [f"   {_card_text(view, card)}" for card in seat.hand or ()]
        lines += _under_label("bridge", bridge or ["-"])
        lines += _under_label("curses", curses)
        lines += _under_label("hand", hand)
        lines += [labelled(label, words) for label, words in _remarks(seat)]
    return "\n".join(lines)


def _under_label(label: str, rows: list[str]) -> Iterator[str]:
    """Write some rows, with the label beside the first."""
    for row in rows:
        yield f"  {label:9}{row}".rstrip()
        label = ""


def as_svg(table: State | View, names: Sequence[str] | None = None) -> str:
    """Draw a table in SVG, a seat to a row."""
    view, seat_names = as_view(table), Names(names)
    longest_bridge = max(3, view.rules.size, *(len(seat.bridge) for seat in view.seats))
    most_curses = max(len(seat.curses) for seat in view.seats)
    largest_hand = max(seat.hand_count for seat in view.seats)
    curses_at = _MARGIN + _STEP * longest_bridge + 12
    hand_at = curses_at + most_curses * (_TALL + 6) + 12
    width = max(600, hand_at + _STEP * largest_hand + 6)
    room = width - 2 * _MARGIN
    status = _status(view, seat_names)
    parts, top = [], 8
    for line in wrap(visible(status), room / 15, bold_ems):
        parts.append(svg.text(line, _MARGIN + 8, top + 18, 15, svg.GOLD, bold=True))
        top += 20
    top += 8
    for number, seat in enumerate(view.seats):
        heading = wrap(visible(_heading(view, number, seat_names)), room / 13, bold_ems)
        remarks = ".  ".join(f"{label.title()}: {words}" for label, words in _remarks(seat))
        remark_lines = wrap(remarks, room / 12, ems)
        # A heading of several lines pushes the cards down.
        lowered = 16 * (len(heading) - 1)
        height = 52 + lowered + _TALL + 16 * len(remark_lines)
        border = svg.GOLD if number == view.to_act else "none"
        panel = svg.box(0, 0, width, height, svg.PANEL, border)
        for at, line in enumerate(heading):
            panel += svg.text(line, _MARGIN, 20 + 16 * at, 13, bold=True)
        below = "".join(_seat_cards(view, seat, curses_at, hand_at))
        for at, line in enumerate(remark_lines):
            below += svg.text(line, _MARGIN, 60 + _TALL + 16 * at)
        panel += svg.moved(below, 0, lowered) if lowered else below
        parts.append(svg.moved(panel, 8, top))
        top += height + 8
    return svg.document(parts, width + 16, top, status)


def _seat_cards(view: View, seat: SeatView, curses_at: int, hand_at: int) -> Iterator[str]:
    def face(card: Card, face_down: bool = False) -> str:
        return faces.tarot_face(card, view.rules.orders[card], face_down, view.rules.values[card])

    for at in range(max(seat.size, len(seat.bridge))):
        placed = seat.bridge[at] if at < len(seat.bridge) else None
        if placed is None:
            drawing = faces.gap(faces.TAROT_SIZE)
        elif placed.card is None:
            drawing = faces.back(faces.TAROT_SIZE, _how_placed(placed))
        else:
            drawing = face(placed.card, face_down=not placed.face_up)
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
    if view.phase == "opening":
        duty = "show a card: the lowest starts"
    elif view.phase == "move":
        duty = "move"
    elif view.phase == "cleanup":
        duty = "clean up"
    else:
        duty = f"perform the {view.order} order"
    status = f"{names[view.to_act or 0]} must {duty}. The target is {view.rules.target}."
    if view.called:
        status += " This turn is the last."
    return names.sentence(status)


def _heading(view: View, number: int, names: Names) -> str:
    seat = view.seats[number]
    name = f"Seat {number}"
    if names[number] != name.lower():
        name += f", {names[number]}"
    if seat.imploded:
        name += " (resigned)" if seat.resigned else " (imploded)"
    elif number == view.to_act:
        name += " (to act)"
    cards = f"{seat.hand_count} in hand, deck {seat.deck_count}"
    return f"{name}: score {seat.score}, size {seat.size}, {cards}"


def _remarks(seat: SeatView) -> Iterator[tuple[str, str]]:
    if seat.pick is not None:
        yield "pick", str(seat.pick)
    if seat.discard:
        yield "discard", spaced(seat.discard)
    if seat.known:
        notes = [_known_card(seat, card) for card in seat.known]
        yield "known", f"seen in this hand: {listed(notes)}"


def _known_card(seat: SeatView, card: Card) -> str:
    places = [at for at, placed in enumerate(seat.bridge) if card in placed.may_be]
    return f"{card} (now perhaps at bridge {listed(places, 'or')})" if places else str(card)


def _card_text(view: View, card: Card, sign: int = 1) -> str:
    """Write a card in columns: its notation, its name, its value and its order."""
    value, order = sign * view.rules.values[card], view.rules.orders[card]
    return f"{card!s:4}{card.name:20}{value:3}  {order:9}"


def _bridge_text(view: View, placed: BridgeCardView) -> str:
    """Write a bridge card in the same columns, and then how it lies."""
    lying = "" if placed.face_up else f"face down, {_how_placed(placed)}"
    if placed.card is None:
        return f"?   {lying}"
    return f"{_card_text(view, placed.card)}  {lying}"


def _how_placed(placed: BridgeCardView) -> str:
    return "dealt" if placed.dealt else "played"
