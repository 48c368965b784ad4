"""What makes a table good for a seat, at the end of a turn.

Be as few turns as you can from a vision, with as many cards as you can that would complete it.
Keep your rivals further off than that. As the decks run out, hold the highest score.
"""

from functools import lru_cache
from itertools import combinations
from operator import mul
from typing import TypeAlias

from cardrites.dream.bots.lookahead import turns_left
from cardrites.dream.bots.supply import Supply, sums_by_count, supply_of
from cardrites.dream.model.state import Seat, State
from cardrites.tarot import Card

_HORIZON = 3

# One weight for each of the signs that `worth` lists, in its order. They were fitted to self-play.
_SOLO_WEIGHTS = (
    -0.73,
    *(1.17, -0.01, 0.24, 0.6, 0.94, 0.94),  # The seat's nearness to a vision.
    *(0.06, 0.0, -0.98, -2.99, -1.19),  # Its turns, curses, size and hand.
    0.54,  # Its turns again, with no limit.
)
_TABLE_WEIGHTS = (
    -1.22,
    *(0.62, 1.81, 0.2, 0.86, -0.01, 0.21),  # The seat's nearness to a vision.
    *(0.35, 0.54, -0.22, -0.84, -0.27),  # Its turns, curses, size and hand.
    *(-2.25, -4.6, -0.21, -5.7, 0.13, 1.46),  # The rivals' nearness to a vision.
    *(-0.84, -1.08),  # Their room for curses.
    *(0.38, 1.5, 0.05),  # The lead: at any time, with under two turns left, and with none.
)

_Nearness: TypeAlias = tuple[float, ...]
"""Six numbers, which `_chances` explains."""


class Outlook:
    """The seat to act at `start`, looking ahead. It counts on none of the cards still `unseen`."""

    def __init__(self, start: State) -> None:
        assert start.to_act is not None
        self.seat, self.target = start.to_act, start.rules.target
        self.supply = supply_of(start.rules)
        self.unseen: set[Card] = set()
        for seat in start.seats:
            self.unseen.update(seat.deck, [entry.card for entry in seat.bridge if entry.dealt])
        self._last: dict[int, tuple[object, tuple[_Nearness, int]]] = {}

    def of_rival(self, number: int, rival: Seat, turns: int) -> tuple[_Nearness, int]:
        """Give a rival's nearness to a vision, and its score. Most actions change neither."""
        shown = rival.bridge, rival.curses, rival.known, turns
        last = self._last.get(number)
        if last is None or last[0] != shown:
            found = _nearness(rival, rival.known, turns, self), rival.score
            last = self._last[number] = shown, found
        return last[1]


def worth(state: State, outlook: Outlook) -> float:
    """Weigh the signs at a table where the seat is still playing, for the log odds of a win."""
    seat, turn = outlook.seat, state.turn
    me = state.seats[seat]
    turns = turns_left(me, turn == seat)
    signs = [
        1,
        *_nearness(me, me.hand, turns, outlook),
        min(turns, _HORIZON),
        len(me.curses),
        me.size == 2,
        me.size == 1,
        len(me.hand) < me.size,
    ]
    if len(state.seats) == 1:
        return sum(map(mul, _SOLO_WEIGHTS, [*signs, turns]), 0.0)
    threats: _Nearness = ()
    best_score = -outlook.target
    fewest_curses = state.rules.most_curses
    for number, rival in enumerate(state.seats):
        if number != seat and not rival.imploded:
            its_turns = turns_left(rival, turn == number)
            theirs, score = outlook.of_rival(number, rival, its_turns)
            threats = tuple(map(max, threats, theirs)) if threats else theirs
            if score > best_score:
                best_score = score
            if its_turns < turns:
                turns = its_turns
            if len(rival.curses) < fewest_curses:
                fewest_curses = len(rival.curses)
    room_for_curses = state.rules.most_curses - fewest_curses
    lead = max(-1, min((me.score - best_score) / 20, 1))
    signs += [*threats, room_for_curses == 0, room_for_curses == 1]
    signs += [lead, lead if turns < 2 else 0, lead if turns < 1 else 0]
    return sum(map(mul, _TABLE_WEIGHTS, signs), 0.0)


def _nearness(seat: Seat, hand: tuple[Card, ...], turns: int, outlook: Outlook) -> _Nearness:
    value, unseen, goal = outlook.supply.value, outlook.unseen, outlook.target
    # This is the hottest path, and for so few cards, loops are quicker than comprehensions.
    up, held = [], []
    for curse in seat.curses:
        goal += value[curse]
    for entry in seat.bridge:
        if entry.face_up and entry.card not in unseen:
            up.append(value[entry.card])
    for card in hand:
        if card not in unseen:
            held.append(value[card])
    up.sort()
    held.sort()
    can_ascend = seat.size > 1 and len(seat.bridge) >= seat.size
    if turns > _HORIZON:
        turns = _HORIZON
    return _chances(tuple(up), tuple(held), seat.size, can_ascend, goal, turns, outlook.supply)


@lru_cache(maxsize=1 << 16)
def _chances(
    up: tuple[int, ...],
    held: tuple[int, ...],
    size: int,
    can_ascend: bool,
    goal: int,
    turns: int,
    supply: Supply,
) -> _Nearness:
    """Give two numbers each for a vision within one, two and three turns.

    The first is 1 if the seat has the cards for it, or else 0. The second is the share of all cards
    that would complete it.
    """
    # The sums of a full bridge, and of all but its last card, by the turns that they take.
    full, one_short = [0] * (size + _HORIZON), [0] * (size + _HORIZON)
    kept = sums_by_count(up)
    for plays, sums in enumerate(_sums(held)[: size + 1]):
        keeps = size - plays
        all_kept = one_gone = two_gone = 0
        for played in sums:
            all_kept |= kept[keeps] << played
            one_gone |= kept[keeps - 1] << played
            two_gone |= kept[keeps - 2] << played
        full[plays] |= all_kept
        one_short[plays] |= one_gone
        if can_ascend:
            full[plays + 1] |= one_gone
            one_short[plays + 1] |= two_gone
    chances: list[float] = []
    made, wanting = full[0], 0
    for within in range(1, _HORIZON + 1):
        if within > turns:
            # The seat won't have this turn, so its chances stay as they were.
            chances += chances[-2:] if chances else [0, 0]
            continue
        made, wanting = made | full[within], wanting | one_short[within - 1]
        completing = supply.completing(wanting, goal).bit_count()
        chances += [made >> goal & 1, completing / supply.count]
    return tuple(chances)


@lru_cache(maxsize=1 << 12)
def _sums(held: tuple[int, ...]) -> list[set[int]]:
    """Give the sums of none of these values, of any one, of any two, and so on."""
    return [set(map(sum, combinations(held, n))) for n in range(min(len(held), _HORIZON) + 1)]
