"""What may be done in a state. An action is legal exactly when it is listed here."""

from functools import cache, partial

from cardrites.dream.actions import (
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
from cardrites.dream.orders import Order
from cardrites.dream.state import MOST_CURSES, Draft, SeatDraft, State
from cardrites.dream.variants import MOST_PLAYERS

# Each action is made once, when first needed, as listing them is the hottest path.
# There are fewer than 1,500 in all, which bounds these caches.
_show, _ascend, _discard, _exhume = cache(Show), cache(Ascend), cache(Discard), cache(Exhume)
_reveal, _take_back, _sacrifice = cache(Reveal), cache(TakeBack), cache(Sacrifice)
_play, _play_down = cache(Play), cache(partial(Play, down=True))
_curse = [cache(partial(Curse, seat)) for seat in range(MOST_PLAYERS)]


def legal(state: State) -> tuple[Action, ...]:
    """Return the list that the rules left on the state, or make it."""
    try:
        return state._legal
    except AttributeError:
        return list_actions(state)


def list_actions(table: Draft) -> tuple[Action, ...]:
    """List the legal actions, in the order that `legal_actions` documents."""
    if table.to_act is None:
        return ()
    seat = table.seats[table.to_act]
    if table.phase == "move":
        return _moves(table, seat)
    if table.order is not None:
        return choices(seat, table.order)
    if table.phase == "opening":
        return tuple(map(_show, seat.hand))
    if len(seat.hand) > seat.size:
        return tuple(map(_discard, seat.hand))
    return tuple(map(_sacrifice, range(len(seat.bridge))))


def choices(seat: SeatDraft, order: Order) -> tuple[Action, ...]:
    """List the ways in which a seat can perform an order. A draw offers no choice."""
    if order == "discard":
        return tuple(map(_discard, seat.hand))
    if order == "reveal":
        return tuple([_reveal(at) for at, entry in enumerate(seat.bridge) if not entry.face_up])
    if order == "exhume":
        return tuple(map(_exhume, seat.discard))
    if order == "draw":
        return ()
    targets = (*range(len(seat.bridge)), *seat.curses)
    return tuple(map(_take_back, targets)) if order == "return" else tuple(map(_sacrifice, targets))


def _moves(table: Draft, seat: SeatDraft) -> tuple[Action, ...]:
    hand = seat.hand
    moves: list[Action] = [*map(_play, hand), *map(_play_down, hand), *choices(seat, "reveal")]
    for number, other in enumerate(table.seats):
        if number != table.turn and not other.imploded and len(other.curses) < MOST_CURSES:
            moves += map(_curse[number], hand)
    if len(seat.bridge) == seat.size > 1:
        moves += map(_ascend, hand)
    return tuple(moves)
