"""What one seat, or a spectator, may know."""

from typing import final

import attrs

from cardrites import tarot
from cardrites.core.game.drafts import Draftable, by_draft
from cardrites.core.game.outcome import Outcome
from cardrites.core.validation import as_instance, as_int
from cardrites.core.wording import spaced
from cardrites.dream.model.forms import Pictured
from cardrites.dream.model.orders import Order
from cardrites.dream.model.reprs import entry_repr, seat_repr, table_repr
from cardrites.dream.model.rules import Rules
from cardrites.dream.model.state import BridgeCard, Phase, Seat, State
from cardrites.tarot import Card


@final
@attrs.frozen(repr=False)
class BridgeCardView(Draftable):
    """A `BridgeCard` as a viewer knows it: `card` is `None` if they can't see it."""

    card: Card | None
    face_up: bool
    dealt: bool
    may_be: tuple[Card, ...]

    def __repr__(self) -> str:
        return entry_repr(self.card, self.face_up, self.dealt)


@final
@attrs.frozen(repr=False)
class SeatView(Draftable):
    """A `Seat` as a viewer knows it.

    `hand` and `pick` are `None` for any seat but the viewer's own. `hand_count` and `deck_count`
    give the number of cards in the hand and the deck.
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
        return seat_repr(self, spaced("?" * self.hand_count if self.hand is None else self.hand))


@final
@attrs.frozen(repr=False)
class View(Draftable, Pictured):
    """All that `seat` may know, or a spectator if it is `None`. The rest is named as in `State`."""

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
        """The viewer's own hand. A spectator's is empty."""
        return () if self.seat is None else self.seats[self.seat].hand or ()

    def __repr__(self) -> str:
        viewer = "a spectator" if self.seat is None else f"seat {self.seat}"
        return f"<dream.View for {viewer}: {table_repr(self)}>"


_FACE_UP = {card: BridgeCardView(card, True, False, ()) for card in tarot.DECK}
_DEALT = BridgeCardView(None, False, True, ())
_view, _seat_view, _entry_view = by_draft(View), by_draft(SeatView), by_draft(BridgeCardView)


def view(state: State, seat: int | None) -> View:
    """Return what a seat may know, or a spectator if `seat` is `None`.

    Examples:
        >>> from cardrites import dream
        >>> state = dream.new_game(players=2, seed=7)
        >>> dream.view(state, 1).hand
        (AC, 2C, QP)
    """
    as_instance(state, State, "the state")
    viewer = None if seat is None else as_int(seat, "seat", 0, len(state.seats) - 1)
    over = state.outcome is not None
    seats = [_seat(each, number == viewer, over) for number, each in enumerate(state.seats)]
    return _view(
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
    seats = tuple(
        attrs.evolve(
            seen,
            hand=seat.hand,
            pick=seat.pick,
            bridge=tuple(
                attrs.evolve(shown, card=entry.card)
                for shown, entry in zip(seen.bridge, seat.bridge, strict=True)
            ),
        )
        for seen, seat in zip(spectator.seats, table.seats, strict=True)
    )
    return attrs.evolve(spectator, seats=seats)


def cards_seen(table: View) -> set[Card]:
    """Return the cards whose exact place the viewer can see."""
    seen = set(table.hand)
    for seat in table.seats:
        seen.update(seat.curses, seat.discard, [e.card for e in seat.bridge if e.card is not None])
    return seen


def reveals(before: State, after: State) -> bool:
    """Say whether an action showed any seat a card, or the place of one, that it did not know."""
    if before.phase == "opening" != after.phase:
        return True
    viewers = range(len(before.seats))
    return any(cards_seen(view(after, seat)) - cards_seen(view(before, seat)) for seat in viewers)


def _seat(seat: Seat, own: bool, over: bool) -> SeatView:
    return _seat_view(
        seat.hand if own else None,
        len(seat.hand),
        len(seat.deck),
        tuple([_entry(entry, own, over) for entry in seat.bridge]),
        seat.curses,
        seat.discard,
        seat.size,
        seat.score,
        seat.imploded,
        # At the end the bridges are open, so only the known cards in hand are still to remember.
        tuple([card for card in seat.known if card in seat.hand]) if over else seat.known,
        seat.pick if own else None,
        seat.resigned,
    )


def _entry(entry: BridgeCard, own: bool, over: bool) -> BridgeCardView:
    if entry.face_up:
        return _FACE_UP[entry.card]
    if over:
        return _entry_view(entry.card, False, entry.dealt, ())
    if entry.dealt:
        return _DEALT
    return _entry_view(entry.card if own else None, False, False, entry.may_be)
