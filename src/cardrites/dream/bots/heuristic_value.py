"""What makes a table good for a seat, at the end of a turn.

Be as few turns as you can from a vision, with as many cards as you can that would complete it.
Keep your rivals further off than that. As the decks run out, hold the highest score.
"""

from collections import Counter
from collections.abc import Container, Iterator, Mapping
from functools import lru_cache
from itertools import combinations
from operator import mul

import attrs

from cardrites.bots.weights import tuned
from cardrites.dream.model.rules import Rules
from cardrites.dream.model.state import Seat, State
from cardrites.tarot import Card

_HORIZON = 3


@attrs.frozen(eq=False)
class Supply:
    """What each card is worth, and how many of the cards in play are worth each value."""

    value: Mapping[Card, int]
    cards_of_value: Counter[int]
    cards: int


@lru_cache(maxsize=64)
def supply_of(rules: Rules) -> Supply:
    """Return the supply of cards under some rules."""
    value = rules.values.of
    return Supply(value, Counter(value[card] for card in rules.cards), len(rules.cards))


class Outlook:
    """The seat to act at `start`, looking ahead. It counts on none of the cards still `unseen`."""

    def __init__(self, start: State) -> None:
        assert start.to_act is not None
        self.start, self.seat = start, start.to_act
        self.supply = supply_of(start.rules)
        self.unseen: set[Card] = set()
        for seat in start.seats:
            self.unseen.update(seat.deck, [entry.card for entry in seat.bridge if entry.dealt])


def worth(state: State, outlook: Outlook) -> float:
    """Judge a table at which the seat is still playing."""
    return weighed(state, signs(state, outlook))


def weighed(state: State, its_signs: list[float]) -> float:
    """Sum a table's signs, as the log odds of a win."""
    weights = tuned("dream")["solo" if len(state.seats) == 1 else "table"]
    return sum(map(mul, weights, its_signs), 0.0)


def signs(state: State, outlook: Outlook) -> list[float]:
    """List what `worth` weighs."""
    seat, unseen = outlook.seat, outlook.unseen
    me, target = state.seats[seat], state.rules.target
    turns = len(me.deck) + (state.turn == seat)
    mine = _nearness(me, me.hand, target, turns, unseen, outlook.supply)
    own = [
        1,
        *mine,
        min(turns, 3),
        len(me.curses),
        me.size == 2,
        me.size == 1,
        len(me.hand) < me.size,
    ]
    if len(state.seats) == 1:
        return [*own, turns]
    threats, best, uncursed = [0.0] * len(mine), -target, 0
    for number, rival in enumerate(state.seats):
        if number != seat and not rival.imploded:
            its_turns = len(rival.deck) + (state.turn == number)
            theirs = _nearness(rival, rival.known, target, its_turns, unseen, outlook.supply)
            threats = list(map(max, threats, theirs))
            best, turns = max(best, rival.score), min(turns, its_turns)
            uncursed = max(uncursed, state.rules.most_curses - len(rival.curses))
    lead = max(-1, min(1, (me.score - best) / 20))
    return [
        *own,
        *threats,
        uncursed == 0,
        uncursed == 1,
        lead,
        lead * (turns < 2),
        lead * (turns < 1),
    ]


def readiness(rival: Seat, target: int, supply: Supply) -> tuple[float, ...]:
    """Say how near a seat is to a vision, hand and all. Players keep the cards that fit."""
    return (
        *_nearness(rival, rival.hand, target, _HORIZON, (), supply),
        sum(supply.value[card] for card in rival.hand) / 21,
    )


def _nearness(
    seat: Seat,
    hand: tuple[Card, ...],
    target: int,
    turns: int,
    unseen: Container[Card],
    supply: Supply,
) -> tuple[float, ...]:
    value = supply.value
    for curse in seat.curses:
        target += value[curse]
    up = [value[e.card] for e in seat.bridge if e.face_up and e.card not in unseen]
    held = [value[card] for card in hand if card not in unseen]
    up.sort()
    held.sort()
    can_ascend = len(seat.bridge) >= seat.size > 1
    return _chances(
        tuple(up), tuple(held), seat.size, can_ascend, target, min(turns, _HORIZON), supply
    )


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
    soonest = _HORIZON + 1
    wanted: list[set[int]] = [set() for _ in range(_HORIZON + 2)]
    for ascents in range(1 + can_ascend):
        cards = size - ascents
        for plays, total in _sums(up, held, cards):
            if total == goal:
                soonest = min(soonest, max(1, plays + ascents))
        for plays, total in _sums(up, held, cards - 1):
            wanted[min(plays + 1 + ascents, _HORIZON + 1)].add(goal - total)
    chances: list[float] = []
    values: set[int] = set()
    for within in range(1, _HORIZON + 1):
        values |= wanted[within]
        outs = sum([supply.cards_of_value[value] for value in values]) / supply.cards
        chances += (soonest <= within, outs) if within <= turns else chances[-2:] or (0, 0)
    return tuple(chances)


def _sums(up: tuple[int, ...], held: tuple[int, ...], cards: int) -> Iterator[tuple[int, int]]:
    """Yield each way to choose so many cards: how many must be played from hand, and their sum."""
    for plays in range(cards + 1):
        for kept in combinations(up, cards - plays):
            for played in combinations(held, plays):
                yield plays, sum(kept) + sum(played)
