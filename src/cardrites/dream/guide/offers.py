"""Each action in words: what it is, what will follow, and what to beware of."""

from collections.abc import Sequence
from typing import assert_never

from cardrites.core.cards import with_article
from cardrites.core.rng import Rng
from cardrites.dream.bots.dangers import certain_implosions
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
from cardrites.dream.model.views import BridgeCardView, SeatView, View
from cardrites.pages import Offer
from cardrites.tarot import Card

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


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
    return Offer(label, action, detail=detail, warning=warning, cards=[_key(view, action)])


def bridge_key(seat: int, position: int, entry: BridgeCardView) -> str:
    """Return a bridge card's key on a page. A hidden card has only its place to go by."""
    return f"seat {seat} bridge {position}" if entry.card is None else str(entry.card)


def place_on_bridge(position: int) -> str:
    """Name a bridge position as people count."""
    return f"{_ORDINALS[position]} card" if position < len(_ORDINALS) else f"card {position + 1}"


def _own_seat(view: View) -> SeatView:
    return view.seats[view.seat or 0]


def _subject(action: Action) -> Card | int:
    """Return the card that an action is done with, or its position on the bridge."""
    if isinstance(action, Reveal):
        return action.position
    return action.target if isinstance(action, TakeBack | Sacrifice) else action.card


def _key(view: View, action: Action) -> str:
    subject = _subject(action)
    if isinstance(subject, Card):
        return str(subject)
    return bridge_key(view.seat or 0, subject, _own_seat(view).bridge[subject])


def _name(view: View, action: Action) -> str:
    subject = _subject(action)
    if isinstance(subject, Card):
        return with_article(subject)
    card = _own_seat(view).bridge[subject].card
    return f"your bridge's {place_on_bridge(subject)}" if card is None else with_article(card)


def _label(view: View, action: Action, names: Sequence[str]) -> str:
    card = _name(view, action)
    match action:
        case Show():
            return f"Show {card}"
        case Play(_, down):
            return f"Play {card} face {'down' if down else 'up'}"
        case Reveal():
            return f"Turn up {card}"
        case Curse(target):
            # Two people may have one name.
            seat = f" (seat {target})" if names.count(names[target]) > 1 else ""
            return f"Curse {names[target]}{seat} with {card}"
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


def _effect(view: View, action: Action) -> str:
    own, values = _own_seat(view), view.rules.values
    match action:
        case Show(card):
            return f"It is worth {values[card]}, and stays in your hand."
        case Play(_, True):
            return "It takes a place on your bridge, but scores nothing and gives no order."
        case Play(card) | Exhume(card):
            return f"It joins your bridge, so you score {own.score + values[card]}."
        case Reveal(position):
            known = own.bridge[position].card
            if known is None:
                return "Nobody has seen it. Its value is added to your score."
            return f"You then score {own.score + values[known]}."
        case Curse(target, card):
            after = view.seats[target].score - values[card]
            return f"It subtracts {values[card]}, so they score {after}."
        case Ascend():
            fate = "joins your bridge" if view.rules.ascend_to_bridge else "is discarded"
            return f"It {fate}, and your hand and bridge shrink to {own.size - 1} for good."
        case Discard():
            return "It goes from your hand to your discards."
        case TakeBack(target):
            return _removal(view, target)
        case Sacrifice(target):
            return f"It goes to your discards. {_removal(view, target)}"
        case _:
            assert_never(action)


def _removal(view: View, target: Card | int) -> str:
    own, values = _own_seat(view), view.rules.values
    if isinstance(target, Card):
        return f"The curse is lifted, so you score {own.score + values[target]}."
    entry = own.bridge[target]
    if entry.face_up and entry.card is not None:
        return f"You then score {own.score - values[entry.card]}."
    return "Your score stays as it is."


def _first_order(view: View, action: Action) -> Ordered | None:
    """Ask the rules which order an action sets off, if the seat can know that."""
    if isinstance(action, Show):
        return None
    if isinstance(action, Reveal) and _own_seat(view).bridge[action.position].card is None:
        return None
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
