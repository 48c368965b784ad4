"""What may be done in a state. An action is legal exactly when it is listed here."""

from collections.abc import Mapping
from functools import partial
from operator import itemgetter

from cardrites import tarot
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
from cardrites.dream.model.orders import Order
from cardrites.dream.model.rules import MOST_PLAYERS
from cardrites.dream.model.state import SeatFields, StateFields
from cardrites.tarot import Card

_POSITIONS = range(len(tarot.DECK))

# Listing is the hottest path, so each action is made once, and then looked up.
_SHOW = {card: Show(card) for card in tarot.DECK}
_PLAY = {card: Play(card) for card in tarot.DECK}
_PLAY_DOWN = {card: Play(card, down=True) for card in tarot.DECK}
_ASCEND = {card: Ascend(card) for card in tarot.DECK}
_DISCARD = {card: Discard(card) for card in tarot.DECK}
_EXHUME = {card: Exhume(card) for card in tarot.DECK}
_CURSE = [{card: Curse(seat, card) for card in tarot.DECK} for seat in range(MOST_PLAYERS)]
_REVEAL = tuple(map(Reveal, _POSITIONS))
_RETURN_BRIDGE = tuple(map(TakeBack, _POSITIONS))
_RETURN_CURSE = {card: TakeBack(card) for card in tarot.DECK}
_SACRIFICE_BRIDGE = tuple(map(Sacrifice, _POSITIONS))
_SACRIFICE_CURSE = {card: Sacrifice(card) for card in tarot.DECK}


def list_actions(table: StateFields) -> tuple[Action, ...]:
    """List the legal actions, in the order that `legal_actions` documents."""
    if table.to_act is None:
        return ()
    seat, phase = table.seats[table.to_act], table.phase
    if phase == "move":
        return _moves(table, seat)
    if table.order is not None:
        return choices(seat, table.order)
    if phase == "opening":
        return _for_each(seat.hand, _SHOW)
    # What is left is the clean-up, in which the hand comes before the bridge.
    if len(seat.hand) > seat.size:
        return _for_each(seat.hand, _DISCARD)
    return _SACRIFICE_BRIDGE[: len(seat.bridge)]


def choices(seat: SeatFields, order: Order) -> tuple[Action, ...]:
    """List the ways in which a seat can perform an order. A draw offers no choice."""
    if order == "reveal":
        reveals: tuple[Action, ...] = ()
        position = 0
        for entry in seat.bridge:
            if not entry.face_up:
                reveals += (_REVEAL[position],)
            position += 1  # noqa: SIM113  `enumerate` costs more than these few cards do.
        return reveals
    if order == "discard":
        return _for_each(seat.hand, _DISCARD)
    if order == "return":
        return _RETURN_BRIDGE[: len(seat.bridge)] + _for_each(seat.curses, _RETURN_CURSE)
    if order == "sacrifice":
        return _SACRIFICE_BRIDGE[: len(seat.bridge)] + _for_each(seat.curses, _SACRIFICE_CURSE)
    return _for_each(seat.discard, _EXHUME) if order == "exhume" else ()


def _moves(table: StateFields, seat: SeatFields) -> tuple[Action, ...]:
    hand, rules = seat.hand, table.rules
    # `for_hand(actions)` looks up each hand card's action. An itemgetter is the quickest way, but
    # gives a tuple only for two cards or more.
    for_hand = itemgetter(*hand) if len(hand) > 1 else partial(_for_each, hand)
    reveals = choices(seat, "reveal")
    moves: tuple[Action, ...] = for_hand(_PLAY) + for_hand(_PLAY_DOWN) + reveals
    for other, curses in zip(table.seats, _CURSE):  # noqa: B905  A keyword would double its cost.
        if other is not seat and not other.imploded and len(other.curses) < rules.most_curses:
            moves += for_hand(curses)
    if len(seat.bridge) == seat.size and seat.size > 1:
        must_be_face_up = rules.clear_to_ascend and seat.size < rules.size
        if not (must_be_face_up and reveals):
            moves += for_hand(_ASCEND)
    return moves


def _for_each(cards: tuple[Card, ...], actions: Mapping[Card, Action]) -> tuple[Action, ...]:
    listed: tuple[Action, ...] = ()
    for card in cards:
        listed += (actions[card],)
    return listed
