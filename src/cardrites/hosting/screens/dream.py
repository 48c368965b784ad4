"""Dream's screen: click a card, and then what to do with it."""

from collections.abc import Iterator
from typing import TypeAlias

from cardrites import dream
from cardrites.core.wording import capitalized, spaced
from cardrites.display import faces
from cardrites.dream.display.wording import question, standing
from cardrites.dream.story.journals import entries_by
from cardrites.hosting.screens import parts
from cardrites.hosting.screens.parts import Sight, element, pile, text
from cardrites.hosting.screens.plain import status
from cardrites.tarot import Card

_Sight: TypeAlias = Sight[dream.State, dream.Action, dream.View]


def dream_screen(sight: _Sight, pack: dream.Pack | None) -> str:
    """Draw the rivals, then the seat's own cards, and then what it is asked."""
    seats, own = range(len(sight.view.seats)), sight.seat
    onwards = seats if own is None else [(own + step) % len(seats) for step in seats[1:]]
    rivals = element("div", *(_seat(sight, number) for number in onwards), kind="rivals")
    if own is None:
        return rivals + text("p", status(sight), "prompt", data_say="")
    written = {entry: note.text for entry, note in entries_by(sight.record, own).items()}
    asked = written.get("question", "")
    asking = parts.form("What would you ask of the dream?", "question", "Keep it", asked, rows=2)
    below = _menu(sight)
    if sight.outcome:
        below = _reading(sight, own, pack, asked)
        below += parts.form(
            "What do you make of it?", "response", "Keep it", written.get("response", "")
        )
    return (
        rivals + _seat(sight, own) + below + parts.folded("Your question for the reading", asking)
    )


def _handle(action: dream.Action) -> str:
    """Name the card that is clicked on the way to an action."""
    if isinstance(action, dream.Reveal):
        return f"bridge {action.position}"
    if isinstance(action, dream.TakeBack | dream.Sacrifice):
        return f"bridge {action.target}" if isinstance(action.target, int) else str(action.target)
    return str(action.card)


def _selected(sight: _Sight) -> str:
    return sight.selected if sight.hinted is None else _handle(sight.hinted)


def _menu(sight: _Sight) -> str:
    if not sight.choices:
        picked = f"You will {sight.picked}. " if sight.picked else ""
        return text("p", picked + status(sight), "prompt", data_say="")
    offered = [choice for choice in sight.choices if _handle(choice.action) == _selected(sight)]
    buttons = [
        parts.choice_button(choice, sight.hinted, not at) for at, choice in enumerate(offered)
    ]
    menu = element(
        "div", *buttons or [text("span", "Choose a card with a gold edge.", "aside")], kind="menu"
    )
    return text("p", question(sight.view), "prompt", data_say="") + menu


def _seat(sight: _Sight, number: int) -> str:
    view, own = sight.view, number == sight.seat
    seat = view.seats[number]
    facts = f"{capitalized(standing(seat, view.rules))}. {seat.deck_count} to draw"
    facts += "." if own else f", {seat.hand_count} in hand."
    head = element(
        "div",
        text("h3", capitalized(sight.names[number])),
        text("span", f"score {seat.score}", "score"),
        text("span", facts, "aside"),
        kind="head",
    )
    exhuming = own and view.order == "exhume" and bool(sight.choices)
    piles = element(
        "div",
        pile("Vision Bridge", _bridge(sight, seat, own)),
        pile("Curses", (_card(sight, curse, own, kind="curse") for curse in seat.curses)),
        pile("Your hand", (_card(sight, held, own) for held in seat.hand or ())),
        pile("Discards", (_card(sight, old, own) for old in seat.discard * exhuming)),
        kind="piles",
    )
    remarks = {"Discards": seat.discard * (not exhuming), "Seen in this hand": seat.known}
    said = " ".join(f"{label}: {spaced(cards)}." for label, cards in remarks.items() if cards)
    kind = "seat" + " own" * own + " out" * seat.imploded + " acting" * (number == view.to_act)
    return element("div", head, piles, text("p", said, "aside"), kind=kind)


def _bridge(sight: _Sight, seat: dream.SeatView, own: bool) -> Iterator[str]:
    for at, entry in enumerate(seat.bridge):
        handle = f"bridge {at}"
        if entry.card is not None:
            yield _card(sight, entry.card, own, handle, face_down=not entry.face_up)
        else:
            name = f"Card {at + 1} of the bridge, {'dealt' if entry.dealt else 'played'} face down"
            back = faces.back(faces.TAROT_SIZE, "" if entry.dealt else "played")
            yield _clickable(sight, back, name, handle if own else None, "")
    for _ in range(seat.size - len(seat.bridge)):
        yield parts.card(faces.gap(faces.TAROT_SIZE), faces.TAROT_SIZE, "An empty place")


def _card(
    sight: _Sight,
    card: Card,
    own: bool,
    handle: str = "",
    *,
    face_down: bool = False,
    kind: str = "",
) -> str:
    value, order = sight.view.rules.values[card], sight.view.rules.orders[card]
    name = f"{card.name}, worth {value}, of the {order} order" + ", face down" * face_down
    face = faces.tarot_face(card, order, face_down, value)
    return _clickable(sight, face, name, (handle or str(card)) if own else None, kind)


def _clickable(sight: _Sight, face: str, name: str, handle: str | None, kind: str) -> str:
    if handle not in [_handle(choice.action) for choice in sight.choices]:
        return parts.card(face, faces.TAROT_SIZE, name, kind=kind)
    selected = handle == _selected(sight)
    return parts.card(
        face, faces.TAROT_SIZE, name, "" if selected else handle, kind=kind + " selected" * selected
    )


def _reading(sight: _Sight, seat: int, pack: dream.Pack | None, asked: str) -> str:
    reading = dream.reading(sight.view, seat, pack)
    omens = (
        element(
            "div",
            _card(sight, omen.card, own=False),
            element(
                "div",
                text("h4", f"{omen.place}: {omen.card.name}"),
                parts.paragraphs(omen.meaning, omen.remark),
            ),
            kind="omen",
        )
        for omen in (*reading.bridge, *reading.curses)
    )
    story = element(
        "div",
        text("h3", "Your reading"),
        parts.paragraphs(asked and f"You asked: {asked}", reading.opening),
        *omens,
        parts.paragraphs(reading.closing),
        kind="story",
    )
    return text("p", status(sight), "prompt", data_say="") + story
