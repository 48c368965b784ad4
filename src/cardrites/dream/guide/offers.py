"""Each action in words: what it is, what will follow, and what to beware of."""

from collections.abc import Sequence
from typing import assert_never

from cardrites.core.cards import with_article
from cardrites.core.rng import Rng
from cardrites.dream.bots.dangers import certain_implosions
from cardrites.dream.display.table import bridge_key, bridge_zone, place_on_bridge
from cardrites.dream.engine.api import step
from cardrites.dream.engine.resampling import resample
from cardrites.dream.model.actions import (
    Action,
    Ascend,
    Curse,
    Discard,
    Exhume,
    Play,
    Reveal,
    Sacrifice,
    Show,
    TakeBack,
)
from cardrites.dream.model.events import DUTIES, Ordered
from cardrites.dream.model.views import SeatView, View
from cardrites.pages import Offer
from cardrites.tarot import Card


def offer(view: View, action: Action, names: Sequence[str]) -> Offer:
    """Describe an action of the viewer's."""
    ordered = _first_order(view, action)
    detail = _effect(view, action)
    if ordered is not None:
        detail += " " + _order_in_words(view, ordered)
    warning = ""
    if certain_implosions(view, [action]):
        warning = "You would implode."
    elif ordered is not None and _calls_the_game(view, ordered):
        warning = "The game will be called: this turn is the last."
    label = _label(view, action, names)
    cards, to = [_card_key(view, action)], _place(view, action)
    return Offer(label, action, detail=detail, warning=warning, cards=cards, to=to)


def _place(view: View, action: Action) -> str:
    """Name the bridge that the card may be put on: a rival's to curse, or one's own, face up."""
    match action:
        case Curse(target):
            return bridge_zone(target)
        case Play(_, False) | Exhume():
            return bridge_zone(_own_number(view))
    return ""


def own_seat(view: View) -> SeatView:
    """Return the viewer's seat. Only a player, and never a spectator, is asked or advised."""
    return view.seats[_own_number(view)]


def _own_number(view: View) -> int:
    assert view.seat is not None
    return view.seat


def _subject(action: Action) -> Card | int:
    """Return the card that an action is done with, or its position on the bridge."""
    if isinstance(action, Reveal):
        return action.position
    if isinstance(action, TakeBack | Sacrifice):
        return action.target
    return action.card


def _card_key(view: View, action: Action) -> str:
    subject = _subject(action)
    if isinstance(subject, Card):
        return str(subject)
    return bridge_key(_own_number(view), subject, own_seat(view).bridge[subject])


def _card_in_words(view: View, action: Action) -> str:
    subject = _subject(action)
    if isinstance(subject, Card):
        return with_article(subject)
    card = own_seat(view).bridge[subject].card
    if card is None:
        return f"your bridge's {place_on_bridge(subject)}"
    return with_article(card)


def _label(view: View, action: Action, names: Sequence[str]) -> str:
    card = _card_in_words(view, action)
    match action:
        case Show():
            return f"Show {card}"
        case Play(_, face_down):
            side = "down" if face_down else "up"
            return f"Play {card} face {side}"
        case Reveal():
            return f"Turn up {card}"
        case Curse(target):
            return f"Curse {_distinct_name(target, names)} with {card}"
        case Ascend():
            return f"Ascend with {card}"
        case Discard():
            return f"Discard {card}"
        case TakeBack():
            return f"Take {card} into your hand"
        case Sacrifice():
            return f"Sacrifice {card}"
        case Exhume():
            return f"Exhume {card}"
        case _:
            assert_never(action)


def _distinct_name(seat: int, names: Sequence[str]) -> str:
    """Name a seat, with its number if two people have that name."""
    if names.count(names[seat]) > 1:
        return f"{names[seat]} (seat {seat})"
    return names[seat]


def _effect(view: View, action: Action) -> str:
    own, values = own_seat(view), view.rules.values
    match action:
        case Show(card):
            return f"It is worth {values[card]}, and stays in your hand."
        case Play(_, True):
            return "It takes a place on your bridge, but scores nothing and gives no order."
        case Play(card) | Exhume(card):
            return f"It joins your bridge, so you score {own.score + values[card]}."
        case Reveal(position):
            return _effect_of_revealing(view, position)
        case Curse(target, card):
            after = view.seats[target].score - values[card]
            return f"It subtracts {values[card]}, so they score {after}."
        case Ascend():
            fate = "joins your bridge" if view.rules.ascend_to_bridge else "is discarded"
            return f"It {fate}, and your hand and bridge shrink to {own.size - 1} for good."
        case Discard():
            return "It goes from your hand to your discards."
        case TakeBack(target):
            return _effect_of_removing(view, target)
        case Sacrifice(target):
            return f"It goes to your discards. {_effect_of_removing(view, target)}"
        case _:
            assert_never(action)


def _effect_of_revealing(view: View, position: int) -> str:
    own = own_seat(view)
    card = own.bridge[position].card
    if card is None:
        return "Nobody has seen it. Its value is added to your score."
    return f"You then score {own.score + view.rules.values[card]}."


def _effect_of_removing(view: View, target: Card | int) -> str:
    own, values = own_seat(view), view.rules.values
    if isinstance(target, Card):
        return f"The curse is lifted, so you score {own.score + values[target]}."
    place = own.bridge[target]
    if place.face_up and place.card is not None:
        return f"You then score {own.score - values[place.card]}."
    return "Your score stays as it is."


def _first_order(view: View, action: Action) -> Ordered | None:
    """Ask the rules which order an action sets off, if the seat can know that."""
    if isinstance(action, Show):
        return None
    if isinstance(action, Reveal) and own_seat(view).bridge[action.position].card is None:
        return None
    # The first order depends on no hidden card, so any guess at those cards will do.
    _, events = step(resample(view, Rng(0)), action)
    return next((event for event in events if isinstance(event, Ordered)), None)


def _calls_the_game(view: View, ordered: Ordered) -> bool:
    return ordered.order == "draw" and view.seats[ordered.seat].deck_count == 0


def _order_in_words(view: View, ordered: Ordered) -> str:
    who = "You" if ordered.seat == view.seat else "They"
    if _calls_the_game(view, ordered):
        return f"{who} must then draw, from an empty deck."
    if ordered.skipped:
        return f"Its {ordered.order} order finds no card to act on."
    return f"{who} must then {DUTIES[ordered.order]}."
