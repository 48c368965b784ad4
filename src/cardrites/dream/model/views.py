"""What one seat, or a spectator, may know."""

from typing import final

import attrs

from cardrites import tarot
from cardrites.core.game.drafts import Draftable, by_draft
from cardrites.core.game.outcome import Outcome
from cardrites.core.validation import as_instance, as_int
from cardrites.core.wording import spaced
from cardrites.dream.model.bases import Pictured
from cardrites.dream.model.orders import Order
from cardrites.dream.model.rules import Rules
from cardrites.dream.model.state import (
    BridgeCard,
    Phase,
    Seat,
    State,
    bridge_card_repr,
    seat_repr,
    table_repr,
)
from cardrites.tarot import Card


@final
@attrs.frozen(repr=False)
class BridgeCardView(Draftable):
    """A card on a bridge, as one viewer knows it.

    `card` is `None` if the viewer can't see the card. The other attributes are the same as in
    `BridgeCard`.
    """

    card: Card | None
    face_up: bool
    dealt: bool
    may_be: tuple[Card, ...]

    def __repr__(self) -> str:
        return bridge_card_repr(self.card, self.face_up, self.dealt)


@final
@attrs.frozen(repr=False)
class SeatView(Draftable):
    """One seat's cards, as one viewer knows them. Get one from `view.seats`.

    The attributes that are not described here are the same as in `Seat`.

    Attributes:
        hand: The cards in the hand, if this is the viewer's own seat. Otherwise `None`.
        hand_count: How many cards are in the hand.
        deck_count: How many cards are in the seat's deck. Nobody may see the cards themselves.
        bridge: The bridge, from left to right, with the cards that the viewer can't see left blank.
        pick: The card picked in the opening, if this is the viewer's own seat. Otherwise `None`.
    """

    hand: tuple[Card, ...] | None
    hand_count: int
    deck_count: int
    bridge: tuple[BridgeCardView, ...]
    curses: tuple[Card, ...]
    discard: tuple[Card, ...]
    size: int
    score: int
    imploded: bool
    known: tuple[Card, ...]
    pick: Card | None
    resigned: bool = False

    def __repr__(self) -> str:
        hand = ["?"] * self.hand_count if self.hand is None else self.hand
        return seat_repr(self, spaced(hand))


@final
@attrs.frozen(repr=False)
class View(Draftable, Pictured):
    """The part of a state that one seat may know. Get one from `view`.

    A view is safe to send to its seat, and it is all that a bot is given. The attributes that are
    not described here are the same as in `State`.

    Attributes:
        seat: The seat whose view this is, or `None` for a spectator.
        seats: What the viewer knows of each seat's cards, by seat number.
    """

    seat: int | None
    rules: Rules
    seats: tuple[SeatView, ...]
    turn: int
    to_act: int | None
    phase: Phase
    order: Order | None
    called: bool
    outcome: Outcome | None

    @property
    def hand(self) -> tuple[Card, ...]:
        """The viewer's own hand. It is empty for a spectator."""
        if self.seat is None:
            return ()
        return self.seats[self.seat].hand or ()

    def __repr__(self) -> str:
        viewer = "a spectator" if self.seat is None else f"seat {self.seat}"
        return f"<dream.View for {viewer}: {table_repr(self)}>"


_FACE_UP = {card: BridgeCardView(card, True, False, ()) for card in tarot.DECK}
_DEALT = BridgeCardView(None, False, True, ())
_new_view = by_draft(View)
_new_seat_view = by_draft(SeatView)
_new_card_view = by_draft(BridgeCardView)


def view(state: State, seat: int | None) -> View:
    """Return the part of a state that one seat may know.

    Args:
        state: The whole state.
        seat: The seat that is looking, counted from 0, or `None` for a spectator.

    Raises:
        InvalidArgument: If the game has no such seat, or `state` is not a state of Dream.

    Examples:
        >>> from cardrites import dream
        >>> state = dream.new_game(players=2, seed=7)
        >>> dream.view(state, 1).hand
        (AC, 2C, QP)
    """
    as_instance(state, State, "the state")
    viewer = None if seat is None else as_int(seat, "seat", 0, len(state.seats) - 1)
    over = state.outcome is not None
    seats = [_seat_view(cards, number == viewer, over) for number, cards in enumerate(state.seats)]
    return _new_view(
        viewer,
        state.rules,
        tuple(seats),
        state.turn,
        state.to_act,
        state.phase,
        state.order,
        state.called,
        state.outcome,
    )


def as_view(table: State | View) -> View:
    """Return a view as it is, or a state as a view with every hand and bridge open."""
    if isinstance(table, View):
        return table
    spectator = view(table, None)
    seats = []
    for seen, seat in zip(spectator.seats, table.seats, strict=True):
        bridge = tuple(
            attrs.evolve(shown, card=entry.card)
            for shown, entry in zip(seen.bridge, seat.bridge, strict=True)
        )
        seats.append(attrs.evolve(seen, hand=seat.hand, pick=seat.pick, bridge=bridge))
    return attrs.evolve(spectator, seats=tuple(seats))


def cards_seen(table: View) -> set[Card]:
    """Return the cards whose exact place the viewer can see."""
    seen = set(table.hand)
    for seat in table.seats:
        on_bridge = [entry.card for entry in seat.bridge if entry.card is not None]
        seen.update(seat.curses, seat.discard, on_bridge)
    return seen


def reveals(before: State, after: State) -> bool:
    """Say whether an action showed any seat a card, or the place of one, that it did not know."""
    if before.phase == "opening" and after.phase != "opening":
        return True  # The picks have been shown.
    viewers = range(len(before.seats))
    return any(cards_seen(view(after, seat)) - cards_seen(view(before, seat)) for seat in viewers)


def _seat_view(seat: Seat, own: bool, over: bool) -> SeatView:
    bridge = []
    for entry in seat.bridge:
        bridge.append(_card_view(entry, own, over))
    known = seat.known
    if over:
        # At the end the bridges are open, so only the known cards in hand are still to remember.
        known = tuple(card for card in known if card in seat.hand)
    return _new_seat_view(
        seat.hand if own else None,
        len(seat.hand),
        len(seat.deck),
        tuple(bridge),
        seat.curses,
        seat.discard,
        seat.size,
        seat.score,
        seat.imploded,
        known,
        seat.pick if own else None,
        seat.resigned,
    )


def _card_view(entry: BridgeCard, own: bool, over: bool) -> BridgeCardView:
    if entry.face_up:
        return _FACE_UP[entry.card]
    if over:
        return _new_card_view(entry.card, False, entry.dealt, ())
    if entry.dealt:
        return _DEALT
    return _new_card_view(entry.card if own else None, False, False, entry.may_be)
