"""Moving one seat's cards, and keeping track of which of them everyone has seen."""

from cardrites.core.cards import adding, removing
from cardrites.dream.model.state import FACE_UP, BridgeCard, SeatDraft
from cardrites.tarot import Card


def open_from_hand(seat: SeatDraft, card: Card) -> None:
    """Take a card from the hand into the open."""
    seat.hand = removing(seat.hand, card)
    if card in seat.known:
        _forget(seat, card)


def lay_face_down(seat: SeatDraft, card: Card) -> None:
    """Move a card from hand to bridge, where it may, to the others, be any known card."""
    seat.hand = removing(seat.hand, card)
    seat.bridge += (BridgeCard(card, False, False, seat.known),)


def turn_up(seat: SeatDraft, position: int) -> Card:
    """Turn a bridge card face up."""
    bridge = seat.bridge
    card = bridge[position].card
    seat.bridge = (*bridge[:position], FACE_UP[card], *bridge[position + 1 :])
    if card in seat.known:
        _forget(seat, card)
    return card


def lift(seat: SeatDraft, target: int | Card) -> BridgeCard:
    """Pick up a bridge card, closing the gap, or a curse. Return it as it lay."""
    if not isinstance(target, int):
        seat.curses = removing(seat.curses, target)
        return FACE_UP[target]
    bridge = seat.bridge
    seat.bridge = bridge[:target] + bridge[target + 1 :]
    return bridge[target]


def put_in_hand(seat: SeatDraft, entry: BridgeCard) -> None:
    """Put a lifted card in the hand. If it lay face up, everyone remembers it."""
    seat.hand = adding(seat.hand, entry.card)
    if entry.face_up:
        seat.known = adding(seat.known, entry.card)


def put_on_discard(seat: SeatDraft, card: Card) -> None:
    """Put a card on the discard pile, which is open to all."""
    seat.discard = adding(seat.discard, card)
    if card in seat.known:
        _forget(seat, card)


def unearth(seat: SeatDraft, card: Card) -> None:
    """Move a card from the discard pile to the right end of the bridge, face up."""
    seat.discard = removing(seat.discard, card)
    seat.bridge += (FACE_UP[card],)


def _forget(seat: SeatDraft, card: Card) -> None:
    """A known card has come into the open, so there is no more to remember of it."""
    seat.known = removing(seat.known, card)
    bridge = []
    for entry in seat.bridge:
        if card in entry.may_be:
            bridge.append(BridgeCard(entry.card, False, False, removing(entry.may_be, card)))
        else:
            bridge.append(entry)
    seat.bridge = tuple(bridge)
