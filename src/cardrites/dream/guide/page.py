"""Dream's page: each seat's cards, the question, and at the end the reading."""

from collections.abc import Iterator, Sequence

from cardrites import pages, tarot
from cardrites.core.cards import in_sentence
from cardrites.core.game.events import Event, Names
from cardrites.core.game.outcome import Outcome
from cardrites.core.wording import counted, listed
from cardrites.display import CardFace
from cardrites.dream.display.table import card_face
from cardrites.dream.guide.offers import bridge_key, place_on_bridge
from cardrites.dream.model.actions import Action, Exhume
from cardrites.dream.model.events import (
    DUTIES,
    Ended,
    Ordered,
    Revealed,
    Sacrificed,
    TookBack,
    TurnBegan,
)
from cardrites.dream.model.rules import Rules
from cardrites.dream.model.views import SeatView, View
from cardrites.dream.story.pack import Pack
from cardrites.dream.story.readings import reading
from cardrites.pages import Field, Offer, Page, Prose, Situation, Tally, Zone
from cardrites.pages.page import Part

_BACK = CardFace(tarot.DECK[0], lying="face down")


def page(situation: Situation[Action, View], offers: Sequence[Offer], pack: Pack | None) -> Page:
    """Make the page of a seat or a spectator."""
    view, seat = situation.view, situation.seat
    parts: list[Part] = []
    if view.outcome is None:
        beginning = view.phase == "opening" or len(situation.views) == 1
        parts.append(Prose(_goal(view), heading="How to win", minor=not beginning))
    exhuming = any(isinstance(action, Exhume) for action in situation.actions)
    for number in range(len(view.seats)):
        parts += _seat(view, number, exhuming and number == seat)
    asking = "What would you ask of the dream?"
    parts.append(Field("question", asking, word="question", minor=True))
    if view.outcome is None:
        return Page(parts, _question(view) if offers else "", offers)
    if seat is not None:
        parts += _reading(situation, seat, pack)
    return Page(parts, _ending(view, view.outcome, Names(situation.names)))


def tell(event: Event, names: Sequence[str]) -> str:
    """Tell an event with no bare notation, and with no position that counts from 0."""
    called = Names(names)
    match event:
        case TurnBegan(seat) if called[seat] == "you":
            return ""  # The question says so, and a small screen has room for few events.
        case Ended():
            return ""  # Likewise.
        case Ordered(seat, card, order, skipped):
            lack = ", but there is none" if skipped else ""
            duty = f"{called[seat]} must {DUTIES[order]}{lack}"
            return called.sentence(f"{in_sentence(card)} is of the {order} order: {duty}.")
        case Revealed(seat, card):
            return called.sentence(f"{called[seat]} turned up {in_sentence(card)}.")
        case TookBack(seat, card, position):
            taken = "a face-down card" if card is None else in_sentence(card)
            return called.sentence(f"{called[seat]} took {taken} from {_pile(position)} to hand.")
        case Sacrificed(seat, card, position):
            deed = f"sacrificed {in_sentence(card)} from {_pile(position)}"
            return called.sentence(f"{called[seat]} {deed}.")
    return event.tell(names)


def _pile(position: int | None) -> str:
    return "the curses" if position is None else "the bridge"


def _goal(view: View) -> list[str]:
    target, size = view.rules.target, view.rules.size
    if len(view.seats) == 1:
        late = "If your deck runs out first, you lose."
    else:
        late = "If a deck runs out first, the game is called, and the highest score wins."
    return [
        f"Fill your Vision Bridge with {counted(size, 'face-up card')} and score exactly {target}. "
        f"Going over {target} with a full bridge puts you out: you implode. {late}",
        "Your score is your face-up bridge cards, less any curses. The word on a card is its "
        "order, which you must carry out when you play it face up. Your size is how many cards "
        "your hand and your bridge may keep.",
    ]


def _question(view: View) -> str:
    seat, target = view.seats[view.seat or 0], view.rules.target
    if view.phase == "opening":
        return "Which card will you show? The lowest starts."
    if view.order is not None:
        return f"The {view.order} order: {DUTIES[view.order]}."
    if view.phase == "cleanup" and seat.hand_count > seat.size:
        return f"Discard from your hand, down to {seat.size}."
    if view.phase == "cleanup":
        return f"Sacrifice from your bridge, down to {seat.size}."
    return f"Your move. Aim for {seat.size} face up that score {target}."


def _ending(view: View, outcome: Outcome, names: Names) -> str:
    winners, target = listed(names[seat] for seat in outcome.winners), view.rules.target
    if outcome.ending == "vision":
        told = f"{winners} won, with a vision: a full bridge, face up, that scores {target}."
    elif outcome.ending == "implosion" and outcome.winners:
        told = f"{winners} won, as the last one left."
    elif outcome.ending == "implosion" and all(seat.resigned for seat in view.seats):
        told = f"nobody won, as {listed(names[seat] for seat in range(len(view.seats)))} resigned."
    elif outcome.ending == "implosion":
        told = f"nobody won, as no seat is left. A full bridge over {target} implodes."
    elif outcome.winners:
        best = view.seats[outcome.winners[0]].score
        told = f"{winners} won, with the highest score, {best}, when a deck ran out."
    else:
        told = f"nobody won, as a deck ran out before there was a vision of {target}."
    return f"The game is over. {names.sentence(told)}"


def _seat(view: View, number: int, exhuming: bool) -> Iterator[Part]:
    seat, rules = view.seats[number], view.rules
    yield Tally("score", seat.score, seat=number)
    yield Tally("size", seat.size, seat=number)
    yield Tally("deck", seat.deck_count, seat=number)
    if seat.hand is None:
        yield Tally("hand", seat.hand_count, seat=number, minor=True)
    yield Zone(
        _bridge_label(seat, rules, number == view.seat),
        _bridge(view, number),
        seat=number,
        places=seat.size,
    )
    if seat.curses:
        curses = [_card(card, rules, str(-rules.values[card])) for card in seat.curses]
        yield Zone("Curses", curses, seat=number)
    if seat.hand is not None:
        yield Zone("Your hand", [_card(card, rules) for card in seat.hand], seat=number)
    elif seat.known:
        down = any(entry.may_be for entry in seat.bridge)
        label = "Seen: in hand or face down" if down else "Seen"
        yield Zone(label, [_card(card, rules) for card in seat.known], seat=number, minor=True)
    if seat.discard:
        discards = [_card(card, rules) for card in seat.discard]
        label = "Your discards" if number == view.seat else "Discards"
        yield Zone(label, discards, seat=number, minor=not exhuming)


def _bridge_label(seat: SeatView, rules: Rules, own: bool) -> str:
    if seat.imploded:
        return "Resigned, and out" if seat.resigned else "Imploded, and out"
    if not own:
        return "Bridge"
    if seat.size == rules.size:
        return "Vision Bridge (Ground Floor)"
    return f"Vision Bridge ({'Final Floor' if seat.size == 1 else 'Next Level'})"


def _bridge(view: View, number: int) -> Iterator[pages.Card]:
    for position, entry in enumerate(view.seats[number].bridge):
        if entry.card is not None:
            yield _card(entry.card, view.rules, "" if entry.face_up else "face down")
            continue
        how = "dealt" if entry.dealt else "played"
        yield pages.Card(
            _BACK,
            key=bridge_key(number, position, entry),
            description=f"The {place_on_bridge(position)}, {how} face down",
            caption="" if entry.dealt else how,
        )


def _card(card: tarot.Card, rules: Rules, caption: str = "") -> pages.Card:
    value, order = rules.values[card], rules.orders[card]
    return pages.Card(
        card_face(card, rules),
        description=f"{card.name}, worth {value}, of the {order} order",
        caption=caption,
    )


def _reading(situation: Situation[Action, View], seat: int, pack: Pack | None) -> Iterator[Part]:
    view, asked = situation.view, situation.writing.get("question", "")
    read = reading(view, seat, pack)
    opening = [f"You asked: {asked}", read.opening] if asked.strip() else [read.opening]
    yield Prose(opening, heading=f"The reading for {situation.names[seat]}")
    for omen in (*read.bridge, *read.curses):
        yield Prose(
            f"{omen.meaning} {omen.remark}".strip(),
            heading=f"{omen.place}: {omen.card.name}",
            card=_card(omen.card, view.rules),
        )
    if read.closing:
        yield Prose(read.closing)
    yield Field("response", "What do you make of it?")
