"""A table, as one seat knows it at the end of a turn, as the inputs of the expert's network."""

from functools import lru_cache
from math import isqrt

from cardrites.bots.networks import Inputs
from cardrites.dream.bots.supply import LIFTING, Supply, set_of, sums_by_count, supply_of
from cardrites.dream.model.orders import ORDERS
from cardrites.dream.model.state import Seat, State
from cardrites.tarot import Card

# The trained weights follow the order in which the inputs are made.
INPUTS = Inputs()
_scale = INPUTS.scale
_NONE, _PLENTY = -1, 99


class _SeatInputs:
    def __init__(self) -> None:
        self.size, self.room, self.up = _scale(1, 4), _scale(-1, 2), _scale(0, 3)
        self.dealt, self.deck, self.hand = _scale(0, 3), _scale(0, 7), _scale(-2, 0)
        self.curses_left, self.burden = _scale(0, 2), _scale(-1, 31, 3)
        self.short, self.exposed = _scale(-3, 35, 2), _scale(-4, 20, 3)
        self.needed, self.highest = _scale(-1, 25, 2), _scale(-1, 21, 3)
        self.discards, self.best_discard = _scale(0, 4), _scale(-1, 20, 4)
        # Outs are the unseen cards that would complete a vision. Absorbed ones would, as a curse.
        self.next_turn, self.outs, self.absorbed = _scale(0, 2), _scale(0, 12), _scale(0, 12, 2)
        self.later, self.later_outs = _scale(0, 3), _scale(0, 18, 2)
        self.last_outs, self.later_absorbed = _scale(0, 20, 2), _scale(0, 16, 2)


_MINE, _FOLLOWING, _OTHERS = _SeatInputs(), _SeatInputs(), _SeatInputs()
_HELD = {order: _scale(0, 2) for order in ORDERS}
_HELD_VALUES = [_scale(-1, 21, 2) for _ in range(3)]
_WORST_CURSES = [_scale(-1, 21, 3) for _ in range(2)]
_LEAST_REVEAL, _BEST_LIFT, _BEST_EXHUME = _scale(0, 15, 3), _scale(-1, 19, 4), _scale(-1, 19, 4)
_UNKNOWN, _LAID_DOWN, _JUST_CURSED = _scale(0, 1), _scale(0, 1), _scale(0, 1)
_LEFT, _MY_TURN, _TURNS, _VARIANT = _scale(1, 6), _scale(0, 1), _scale(0, 6), _scale(0, 1)
_LEAD, _LATE_LEAD = _scale(-24, 24, 4), _scale(-12, 12, 3)


class Describer:
    """Describes the tables that may follow `start`, as the seat `viewer` will know them."""

    def __init__(self, start: State, viewer: int) -> None:
        self._start, self._viewer, self._supply = start, viewer, supply_of(start.rules)
        me = start.seats[viewer]
        # Counting on these would be choosing by a card that the seat has yet to see.
        self._unknown = {entry.card for entry in me.bridge if entry.dealt}
        if start.turn != viewer:
            self._unknown.update(me.deck)
        seen = {*me.hand, *[entry.card for entry in me.bridge if not entry.dealt]}
        for seat in start.seats:
            seen.update(seat.curses, seat.discard, seat.known)
            seen.update([entry.card for entry in seat.bridge if entry.face_up])
        self._unseen = self._supply.cards & ~set_of(seen)
        self._levels = _levels(self._unseen.bit_count())
        self._last: dict[int, tuple[object, list[int]]] = {}

    def __call__(self, state: State) -> list[int]:
        """List the inputs that are present."""
        seats, viewer = state.seats, self._viewer
        me, my_turn = seats[viewer], state.turn == viewer
        held = tuple([card for card in me.hand if card not in self._unknown])
        inputs = [0, *self._seat(me, held, my_turn, _MINE), *_hand(held, self._supply)]
        turns, scores = len(me.deck) + my_turn, list[int]()
        for number in (*range(state.turn, len(seats)), *range(state.turn)):
            rival, its_turn = seats[number], state.turn == number
            if number != viewer and not rival.imploded:
                inputs += self._rival(number, rival, its_turn, follows=not scores)
                turns = min(turns, len(rival.deck) + its_turn)
                scores.append(rival.score)
        lead = me.score - max(scores) if scores else 0
        return [
            *inputs,
            _UNKNOWN[len(me.hand) - len(held)],
            _LAID_DOWN[len([entry for entry in me.bridge if not (entry.face_up or entry.dealt)])],
            _LEFT[1 + len(scores)],
            _MY_TURN[my_turn],
            _TURNS[turns],
            _VARIANT[self._supply.is_variant],
            _LEAD[lead],
            _LATE_LEAD[lead if turns < 2 else 0],
        ]

    def _rival(self, number: int, seat: Seat, its_turn: bool, follows: bool) -> list[int]:
        """Describe a rival, or repeat the last description, since most actions leave it be."""
        counts = seat.size, len(seat.hand), len(seat.deck), its_turn, follows
        shown = seat.bridge, seat.curses, seat.discard, seat.known, counts
        last = self._last.get(number)
        if last is None or last[0] != shown:
            inputs = self._seat(seat, seat.known, its_turn, _FOLLOWING if follows else _OTHERS)
            if follows:
                before = self._start.seats[number]
                inputs.append(_JUST_CURSED[len(seat.curses) - len(before.curses)])
            last = self._last[number] = shown, inputs
        return last[1]

    def _seat(
        self, seat: Seat, held: tuple[Card, ...], its_turn: bool, inputs: _SeatInputs
    ) -> list[int]:
        supply, size, value = self._supply, seat.size, self._supply.value
        up = sorted([value[entry.card] for entry in seat.bridge if entry.face_up])
        dealt = len([entry for entry in seat.bridge if entry.dealt])
        burden, room = sum([value[card] for card in seat.curses]), size - len(seat.bridge)
        goal = supply.rules.target + burden
        sureness, made, outs = _next_turn(seat, held, sums_by_count(tuple(up)), goal, supply)
        readiness, makeable, later_outs, last_outs = _later_turns(seat, held, up, goal, supply)
        levels, unseen, short = self._levels, self._unseen, goal - sum(up)
        return [
            inputs.size[size],
            inputs.room[room],
            inputs.up[len(up)],
            inputs.dealt[dealt],
            inputs.deck[len(seat.deck) + its_turn],
            inputs.hand[len(seat.hand) - its_turn - size],
            inputs.curses_left[supply.rules.most_curses - len(seat.curses)],
            inputs.burden[burden if seat.curses else _NONE],
            inputs.short[short],
            inputs.exposed[short if dealt and not room else _PLENTY],
            inputs.needed[goal - sum(up[max(0, len(up) + 1 - size) :])],
            inputs.highest[up[-1] if up else _NONE],
            inputs.discards[len(seat.discard)],
            inputs.best_discard[max([_NONE, *[value[card] for card in seat.discard]])],
            inputs.next_turn[sureness],
            inputs.outs[levels[(outs & unseen).bit_count()]],
            inputs.absorbed[levels[(supply.absorbed(made, goal) & unseen).bit_count()]],
            inputs.later[readiness],
            inputs.later_outs[levels[(later_outs & unseen).bit_count()]],
            inputs.last_outs[levels[(last_outs & unseen).bit_count()]],
            inputs.later_absorbed[levels[(supply.absorbed(makeable, goal) & unseen).bit_count()]],
        ]


def _next_turn(
    seat: Seat, held: tuple[Card, ...], sums: tuple[int, ...], goal: int, supply: Supply
) -> tuple[int, int, int]:
    """Say how sure a vision is next turn, what sums can be made, and what draws would give one.

    1 is a vision from the cards held, and 2 is one that a new curse can't stop.
    """
    value, size, filled = supply.value, seat.size, len(seat.bridge) >= seat.size
    whole, one_short = sums[size], sums[size - 1]
    exhumed, one_short_exhumed = whole, one_short
    for card in seat.discard:
        exhumed |= one_short << value[card]
        one_short_exhumed |= sums[size - 2] << value[card]
    made, lifted = whole | one_short if len(seat.bridge) == size > 1 else whole, 0
    for card in held:
        if supply.order[card] == "exhume":
            made |= exhumed | one_short_exhumed << value[card]
        elif supply.order[card] in LIFTING:
            lifted |= whole | one_short << value[card]
        else:
            made |= one_short << value[card]
    # A card that lifts must take something away, so it adds nothing to a bridge that is not filled.
    if filled:
        made |= lifted
    sureness = (made >> goal & 1) + (filled and lifted >> goal & 1)
    outs = supply.completing(one_short, goal) & (supply.cards if filled else ~supply.lifting)
    outs |= supply.completing(one_short_exhumed, goal) & supply.exhuming
    if exhumed >> goal & 1:
        outs |= supply.exhuming
    for curse in seat.curses:
        sureness = sureness or lifted >> (goal - value[curse]) & 1
        outs |= supply.completing(one_short, goal - value[curse]) & supply.lifting
    return sureness, made, outs


def _later_turns(
    seat: Seat, held: tuple[Card, ...], up: list[int], goal: int, supply: Supply
) -> tuple[int, int, int, int]:
    """Give a readiness from 0 to 3, the sums that could be made, and the outs soon and at last."""
    size, values = seat.size, [supply.value[card] for card in held]
    sums, pool = sums_by_count(tuple(up)), sums_by_count(tuple(sorted(up + values)))
    with_one_played = 0
    for value in values:
        with_one_played |= sums[size - 2] << value
    makeable = pool[size] | pool[size - 1] if size > 1 else pool[size]
    readiness = (pool[size] >> goal & 1) + (makeable >> goal & 1)
    if with_one_played >> goal & 1 and len(seat.bridge) >= size - 1:
        readiness = 3
    ascended = sums[size - 2] if len(seat.bridge) == size else 0
    soon = supply.completing(with_one_played | sums[size - 1] | ascended, goal)
    return readiness, makeable, soon, supply.completing(pool[size - 1] | pool[size - 2], goal)


@lru_cache(maxsize=1 << 12)
def _hand(held: tuple[Card, ...], supply: Supply) -> list[int]:
    def values(*orders: str) -> list[int]:
        found = [supply.value[card] for card in held if supply.order[card] in orders]
        return sorted(found, reverse=True)

    curses = values(*[order for order in ORDERS if order not in LIFTING])
    ranked = [
        *zip(_HELD_VALUES, [*values(*ORDERS), _NONE, _NONE, _NONE], strict=False),
        *zip(_WORST_CURSES, [*curses, _NONE, _NONE], strict=False),
    ]
    return [
        *[scale[len(values(order))] for order, scale in _HELD.items()],
        *[scale[value] for scale, value in ranked],
        _LEAST_REVEAL[min(values("reveal"), default=_PLENTY)],
        _BEST_LIFT[max(values(*LIFTING), default=_NONE)],
        _BEST_EXHUME[max(values("exhume"), default=_NONE)],
    ]


@lru_cache(maxsize=128)
def _levels(unseen: int) -> list[int]:
    """Map a number of cards to a level from 0 to 20, which tells small numbers well apart."""
    return [isqrt(400 * cards // max(1, unseen)) for cards in range(unseen + 1)]
