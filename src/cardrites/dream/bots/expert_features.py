"""A table, as one seat knows it at the end of a turn, as the inputs of the expert's network."""

from functools import lru_cache
from math import isqrt

from cardrites.bots.networks import Inputs
from cardrites.dream.bots.lookahead import turns_left
from cardrites.dream.bots.supply import LIFTING, Supply, set_of, sums_by_count, supply_of
from cardrites.dream.model.orders import ORDERS
from cardrites.dream.model.state import Seat, State
from cardrites.tarot import Card

# The trained weights follow the order in which the inputs are made.
INPUTS = Inputs()
_scale = INPUTS.scale
# These are off the ends of every scale, and so count as its lowest and its highest input.
_NONE, _PLENTY = -1, 99


class _SeatInputs:
    """A scale for each thing that is said of a seat. `Describer._seat` works them out."""

    def __init__(self) -> None:
        self.size = _scale(1, 4)
        self.room = _scale(-1, 2)
        self.face_up = _scale(0, 3)
        self.dealt = _scale(0, 3)
        self.turns = _scale(0, 7)
        self.spare_cards = _scale(-2, 0)
        self.curses_left = _scale(0, 2)
        self.burden = _scale(-1, 31, 3)
        self.shortfall = _scale(-3, 35, 2)
        self.exposed = _scale(-4, 20, 3)
        self.needed = _scale(-1, 25, 2)
        self.highest = _scale(-1, 21, 3)
        self.discards = _scale(0, 4)
        self.best_discard = _scale(-1, 20, 4)
        self.next_turn = _scale(0, 2)
        # Outs are the unseen cards that would complete a vision. Absorbed ones would, as a curse.
        self.outs = _scale(0, 12)
        self.absorbed = _scale(0, 12, 2)
        self.later = _scale(0, 3)
        self.later_outs = _scale(0, 18, 2)
        self.last_outs = _scale(0, 20, 2)
        self.later_absorbed = _scale(0, 16, 2)


_MINE, _FOLLOWING, _OTHERS = _SeatInputs(), _SeatInputs(), _SeatInputs()
_HELD = {order: _scale(0, 2) for order in ORDERS}
_HELD_VALUES = [_scale(-1, 21, 2) for _ in range(3)]
_WORST_CURSES = [_scale(-1, 21, 3) for _ in range(2)]
_LEAST_REVEAL = _scale(0, 15, 3)
_BEST_LIFT = _scale(-1, 19, 4)
_BEST_EXHUME = _scale(-1, 19, 4)
_UNKNOWN = _scale(0, 1)
_LAID_DOWN = _scale(0, 1)
_JUST_CURSED = _scale(0, 1)
_SEATS_LEFT = _scale(1, 6)
_MY_TURN = _scale(0, 1)
_TURNS = _scale(0, 6)
_VARIANT = _scale(0, 1)
_LEAD = _scale(-24, 24, 4)
_LATE_LEAD = _scale(-12, 12, 3)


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
        turns = turns_left(me, my_turn)
        scores: list[int] = []
        for number in (*range(state.turn, len(seats)), *range(state.turn)):
            rival, its_turn = seats[number], state.turn == number
            if number != viewer and not rival.imploded:
                inputs += self._rival(number, rival, its_turn, follows=not scores)
                turns = min(turns, turns_left(rival, its_turn))
                scores.append(rival.score)
        lead = me.score - max(scores) if scores else 0
        return [
            *inputs,
            _UNKNOWN[len(me.hand) - len(held)],
            _LAID_DOWN[len([entry for entry in me.bridge if not (entry.face_up or entry.dealt)])],
            _SEATS_LEFT[1 + len(scores)],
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
        levels, unseen = self._levels, self._unseen
        up = sorted([value[entry.card] for entry in seat.bridge if entry.face_up])
        dealt = len([entry for entry in seat.bridge if entry.dealt])
        room = size - len(seat.bridge)
        # A seat whose turn has begun has drawn a card that it has yet to play.
        hand = len(seat.hand) - 1 if its_turn else len(seat.hand)
        burden = sum([value[card] for card in seat.curses])
        goal = supply.rules.target + burden
        shortfall = goal - sum(up)
        kept_beside_a_new_card = up[max(0, len(up) + 1 - size) :]
        sureness, made, outs = _next_turn(seat, held, sums_by_count(tuple(up)), goal, supply)
        readiness, makeable, later_outs, last_outs = _later_turns(seat, held, up, goal, supply)
        return [
            inputs.size[size],
            inputs.room[room],
            inputs.face_up[len(up)],
            inputs.dealt[dealt],
            inputs.turns[turns_left(seat, its_turn)],
            inputs.spare_cards[hand - size],
            inputs.curses_left[supply.rules.most_curses - len(seat.curses)],
            inputs.burden[burden if seat.curses else _NONE],
            inputs.shortfall[shortfall],
            inputs.exposed[shortfall if dealt and not room else _PLENTY],
            inputs.needed[goal - sum(kept_beside_a_new_card)],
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
    value, size = supply.value, seat.size
    filled = len(seat.bridge) >= size
    # These are sets of sums, and `sums << n` adds n to each.
    full, one_short = sums[size], sums[size - 1]
    exhumed, one_short_exhumed = full, one_short
    for card in seat.discard:
        exhumed |= one_short << value[card]
        one_short_exhumed |= sums[size - 2] << value[card]
    made, lifted = full, 0
    if size > 1 and len(seat.bridge) == size:
        made |= one_short  # By ascending.
    for card in held:
        if supply.order[card] == "exhume":
            made |= exhumed | (one_short_exhumed << value[card])
        elif supply.order[card] in LIFTING:
            lifted |= full | (one_short << value[card])
        else:
            made |= one_short << value[card]
    # A card that lifts must take something away, so it adds nothing to a bridge that is not filled.
    if filled:
        made |= lifted
    if filled and lifted >> goal & 1:
        sureness = 2
    else:
        lifts_a_curse = any(lifted >> (goal - value[curse]) & 1 for curse in seat.curses)
        sureness = 1 if made >> goal & 1 or lifts_a_curse else 0
    return sureness, made, _outs(seat, one_short, exhumed, one_short_exhumed, goal, supply)


def _outs(
    seat: Seat, one_short: int, exhumed: int, one_short_exhumed: int, goal: int, supply: Supply
) -> int:
    """Give the cards that would make a vision next turn, if the seat were to draw one."""
    outs = supply.completing(one_short, goal)
    if len(seat.bridge) < seat.size:
        outs &= ~supply.lifting
    outs |= supply.completing(one_short_exhumed, goal) & supply.exhuming
    if exhumed >> goal & 1:
        outs |= supply.exhuming
    for curse in seat.curses:
        outs |= supply.completing(one_short, goal - supply.value[curse]) & supply.lifting
    return outs


def _later_turns(
    seat: Seat, held: tuple[Card, ...], up: list[int], goal: int, supply: Supply
) -> tuple[int, int, int, int]:
    """Give a readiness from 0 to 3, the sums that could be made, and the outs soon and at last."""
    size, values = seat.size, [supply.value[card] for card in held]
    sums = sums_by_count(tuple(up))
    pool = sums_by_count(tuple(sorted(up + values)))  # Of the bridge and the hand together.
    with_one_played = 0
    for value in values:
        with_one_played |= sums[size - 2] << value
    makeable = pool[size] | pool[size - 1] if size > 1 else pool[size]
    if with_one_played >> goal & 1 and len(seat.bridge) >= size - 1:
        readiness = 3
    elif pool[size] >> goal & 1:
        readiness = 2
    else:
        readiness = makeable >> goal & 1
    ascended = sums[size - 2] if len(seat.bridge) == size else 0
    soon = supply.completing(with_one_played | sums[size - 1] | ascended, goal)
    at_last = supply.completing(pool[size - 1] | pool[size - 2], goal)
    return readiness, makeable, soon, at_last


@lru_cache(maxsize=1 << 12)
def _hand(held: tuple[Card, ...], supply: Supply) -> list[int]:
    """List the inputs for the seat's own hand: its orders, and its best cards for each use."""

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
