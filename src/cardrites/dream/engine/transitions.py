"""What an action does: the opening, the turn's move, orders, and clean-up.

Events are built only if there is a log to put them in.
"""

from typing import assert_never

from cardrites.core.cards import adding
from cardrites.dream.engine import seat_cards
from cardrites.dream.engine.endings import check_turn, end
from cardrites.dream.engine.legal_actions import choices
from cardrites.dream.model import events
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
from cardrites.dream.model.events import Log
from cardrites.dream.model.state import FACE_UP, Draft, SeatDraft, State, put_seat, thaw, thaw_seat
from cardrites.tarot import Card


def advance(state: State, action: Action, log: Log) -> Draft:
    """Take a legal action, and go on to the next decision."""
    table = thaw(state)
    if type(action) is Show:
        _pick(table, action.card, log)
        return table
    assert table.to_act is not None
    performer = table.to_act
    seat = thaw_seat(table.seats[performer])
    card_with_order = _act(table, performer, seat, action, log)
    if type(action) is Curse:
        # From here on it is the cursed seat that acts.
        put_seat(table, performer, seat)
        performer = action.target
        seat = thaw_seat(table.seats[performer])
        seat.curses = adding(seat.curses, action.card)
    table.order = None
    if card_with_order is not None:
        _start_order(table, performer, seat, card_with_order, log)
    put_seat(table, performer, seat)
    if table.order is None:
        clean_up(table, log)
    return table


def begin_turn(table: Draft, number: int, log: Log) -> None:
    """Start a seat's turn with its draw. An empty deck calls the game at once."""
    table.turn = table.to_act = number
    table.phase = "move"
    if log is not None:
        log.append(events.TurnBegan(number))
    seat = thaw_seat(table.seats[number])
    _draw(table, number, seat, log)
    put_seat(table, number, seat)
    if table.called:
        end(table, "called", log)


def _pick(table: Draft, card: Card, log: Log) -> None:
    """Pick a card for the opening."""
    seat = thaw_seat(table.seats[table.turn])
    seat.pick = card
    put_seat(table, table.turn, seat)
    if log is not None:
        log.append(events.Picked(table.turn, card))
    go_on_picking(table, log)


def go_on_picking(table: Draft, log: Log) -> None:
    """Ask the next seat that has no pick. After the last, all are shown and the lowest starts."""
    for number in range(table.turn, len(table.seats)):
        if table.seats[number].pick is None:
            table.turn = table.to_act = number
            return
    picks = tuple([seat.pick for seat in table.seats if seat.pick is not None])
    ranking = []
    for number, pick in enumerate(picks):
        seat = thaw_seat(table.seats[number])
        seat.pick, seat.known = None, (pick,)
        # A seat that has resigned comes last, and canonical order breaks a tie in value.
        ranking.append((seat.imploded, table.rules.values.of[pick], pick.index, number))
        put_seat(table, number, seat)
    _, _, _, first = min(ranking)
    if log is not None:
        log.append(events.Shown(picks, first))
    begin_turn(table, first, log)


def _act(  # noqa: C901  One flat branch for each action: calls would slow every step.
    table: Draft,
    number: int,
    seat: SeatDraft,
    action: Play | Reveal | Curse | Ascend | Discard | TakeBack | Sacrifice | Exhume,
    log: Log,
) -> Card | None:
    """Move the acting seat's cards, and return the card whose order this sets off, if any."""
    if type(action) is Play:
        if log is not None:
            log.append(events.Played(number, action.card, not action.down))
        if action.down:
            seat_cards.lay_face_down(seat, action.card)
            return None
        seat_cards.open_from_hand(seat, action.card)
        seat.bridge += (FACE_UP[action.card],)
        return action.card
    if type(action) is Sacrifice:
        card = seat_cards.lift(seat, action.target).card
        seat_cards.put_on_discard(seat, card)
        if log is not None:
            log.append(events.Sacrificed(number, card, _position(action.target)))
        return None
    if type(action) is Discard:
        seat_cards.open_from_hand(seat, action.card)
        seat_cards.put_on_discard(seat, action.card)
        if log is not None:
            log.append(events.Discarded(number, action.card))
        return None
    if type(action) is Curse:
        seat_cards.open_from_hand(seat, action.card)
        if log is not None:
            log.append(events.Cursed(number, action.card, action.target))
        return action.card
    if type(action) is Reveal:
        card = seat_cards.turn_up(seat, action.position)
        if log is not None:
            log.append(events.Revealed(number, card, action.position))
        return card if table.rules.chain else None
    if type(action) is Ascend:
        seat_cards.open_from_hand(seat, action.card)
        if table.rules.ascend_to_bridge:
            seat.bridge += (FACE_UP[action.card],)
        else:
            seat_cards.put_on_discard(seat, action.card)
        seat.size -= 1
        if log is not None:
            log.append(events.Ascended(number, action.card, seat.size))
        return None
    if type(action) is TakeBack:
        entry = seat_cards.lift(seat, action.target)
        seat_cards.put_in_hand(seat, entry)
        if log is not None:
            log.append(events.TookBack(number, entry.card, _position(action.target), entry.face_up))
        return None
    if type(action) is Exhume:
        seat_cards.unearth(seat, action.card)
        if log is not None:
            log.append(events.Exhumed(number, action.card))
        return action.card if table.rules.chain else None
    assert_never(action)


def _start_order(table: Draft, number: int, seat: SeatDraft, card: Card, log: Log) -> None:
    """Start a card's order. A draw just happens, and an order with no target is skipped."""
    order = table.rules.orders._by_index[card.index]
    skipped = order != "draw" and not choices(seat, order)
    if log is not None:
        log.append(events.Ordered(number, card, order, skipped))
    if order == "draw":
        _draw(table, number, seat, log)
    elif not skipped:
        table.phase, table.order, table.to_act = "order", order, number


def _draw(table: Draft, number: int, seat: SeatDraft, log: Log) -> None:
    if not seat.deck:
        table.called = True
        if log is not None:
            log.append(events.Called(number))
        return
    card, seat.deck = seat.deck[0], seat.deck[1:]
    seat.hand = adding(seat.hand, card)
    if log is not None:
        log.append(events.Drew(number, card))


def clean_up(table: Draft, log: Log) -> None:
    """Ask the turn's player to get down to size. Once they have, check and pass the turn on."""
    seats, turn = table.seats, table.turn
    seat = seats[turn]
    if (len(seat.hand) > seat.size or len(seat.bridge) > seat.size) and not seat.resigned:
        if log is not None and table.phase != "cleanup":
            log.append(events.CleanupBegan(turn, seat.size))
        table.phase, table.to_act = "cleanup", turn
    elif check_turn(table, log):
        turn = (turn + 1) % len(seats)
        while table.seats[turn].imploded:
            turn = (turn + 1) % len(seats)
        begin_turn(table, turn, log)


def _position(target: int | Card) -> int | None:
    return target if isinstance(target, int) else None
