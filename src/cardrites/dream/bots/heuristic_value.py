"""What makes a table good for a seat, at the end of a turn.

Be as few turns as you can from a vision, with as many cards as you can that would complete it.
Keep your rivals further off than that. As the decks run out, hold the highest score.
"""

from functools import lru_cache
from itertools import combinations
from operator import mul

from cardrites.bots.weights import tuned
from cardrites.dream.bots.supply import Supply, sums_by_count, supply_of
from cardrites.dream.model.state import Seat, State
from cardrites.tarot import Card

_HORIZON = 3


class Outlook:
    """The seat to act at `start`, looking ahead. It counts on none of the cards still `unseen`."""

    def __init__(self, start: State) -> None:
        assert start.to_act is not None
        self.start, self.seat, self.target = start, start.to_act, start.rules.target
        self.supply = supply_of(start.rules)
        self.weights = tuned("dream")["solo" if len(start.seats) == 1 else "table"]
        self.unseen: set[Card] = set()
        for seat in start.seats:
            self.unseen.update(seat.deck, [entry.card for entry in seat.bridge if entry.dealt])
        self._last: dict[int, tuple[object, tuple[tuple[float, ...], int]]] = {}

    def of_rival(self, number: int, rival: Seat, turns: int) -> tuple[tuple[float, ...], int]:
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
    turns = len(me.deck) + (turn == seat)
    signs = [
        1,
        *_nearness(me, me.hand, turns, outlook),
        3 if turns > 3 else turns,
        len(me.curses),
        me.size == 2,
        me.size == 1,
        len(me.hand) < me.size,
    ]
    if len(state.seats) == 1:
        return sum(map(mul, outlook.weights, [*signs, turns]), 0.0)
    threats: tuple[float, ...] = ()
    best, most = -outlook.target, state.rules.most_curses
    fewest_curses = most
    for number, rival in enumerate(state.seats):
        if number != seat and not rival.imploded:
            its_turns = len(rival.deck) + (turn == number)
            theirs, score = outlook.of_rival(number, rival, its_turns)
            threats = tuple(map(max, threats, theirs)) if threats else theirs
            if score > best:
                best = score
            if its_turns < turns:
                turns = its_turns
            if len(rival.curses) < fewest_curses:
                fewest_curses = len(rival.curses)
    lead = (me.score - best) / 20
    lead = 1 if lead > 1 else -1 if lead < -1 else lead
    cursed = fewest_curses == most, fewest_curses == most - 1
    signs += *threats, *cursed, lead, lead * (turns < 2), lead * (turns < 1)
    return sum(map(mul, outlook.weights, signs), 0.0)


def _nearness(
    seat: Seat, hand: tuple[Card, ...], turns: int, outlook: Outlook
) -> tuple[float, ...]:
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
    can_ascend, turns = len(seat.bridge) >= seat.size > 1, _HORIZON if turns > _HORIZON else turns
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
) -> tuple[float, ...]:
    """For a vision within one, two and three turns: are the cards held, or might one come?"""
    # The sums of a whole bridge, and of all but its last card, by the turns that they take.
    whole, short = [0] * (size + _HORIZON), [0] * (size + _HORIZON)
    kept = sums_by_count(up)
    for plays, sums in enumerate(_sums(held)[: size + 1]):
        keeps = size - plays
        all_kept = one_gone = two_gone = 0
        for played in sums:
            all_kept |= kept[keeps] << played
            one_gone |= kept[keeps - 1] << played
            two_gone |= kept[keeps - 2] << played
        whole[plays] |= all_kept
        short[plays] |= one_gone
        if can_ascend:
            whole[plays + 1] |= one_gone
            short[plays + 1] |= two_gone
    chances: list[float] = []
    made, wanting = whole[0], 0
    for within in range(1, _HORIZON + 1):
        if within > turns:
            chances += chances[-2:] or (0, 0)
            continue
        made, wanting = made | whole[within], wanting | short[within - 1]
        chances += made >> goal & 1, supply.completing(wanting, goal).bit_count() / supply.count
    return tuple(chances)


@lru_cache(maxsize=1 << 12)
def _sums(held: tuple[int, ...]) -> list[set[int]]:
    """Give the sums of none of these values, of any one, of any two, and so on."""
    return [set(map(sum, combinations(held, n))) for n in range(min(len(held), _HORIZON) + 1)]
