"""The expert's view of a table: the heuristic's, corrected by a network that sees more of it."""

from functools import lru_cache
from itertools import combinations

from cardrites.bots.weights import network
from cardrites.dream.bots.heuristic_value import Outlook, signs, weighed
from cardrites.dream.model.orders import ORDERS
from cardrites.dream.model.state import Seat, State


def finer_worth(state: State, outlook: Outlook) -> float:
    """Judge a table, as the log odds of a win."""
    its_signs = signs(state, outlook)
    if len(state.seats) == 1:
        return weighed(state, its_signs)
    return weighed(state, its_signs) + network(
        "dream", "table", its_signs + details(state, outlook)
    )


def details(state: State, outlook: Outlook) -> list[float]:
    """List what the heuristic overlooks: the orders in hand, and what this turn did to a rival."""
    me, target, unseen = state.seats[outlook.seat], state.rules.target, outlook.unseen
    orders, value = state.rules.orders._by_index, outlook.supply.value
    held = [(value[card], orders[card.index]) for card in me.hand if card not in unseen]
    up = tuple([value[e.card] for e in me.bridge if e.face_up and e.card not in unseen])
    goal = target + sum([value[curse] for curse in me.curses])
    short, discarded = _sums(up, me.size - 1), [value[card] for card in me.discard]
    completing = lifting = 0
    by_order = dict.fromkeys(ORDERS, 0)
    for rank, order in held:
        by_order[order] += 1
        if order in ("return", "sacrifice") and len(me.bridge) < me.size:
            continue
        completing += goal - rank in short
        if order in ("return", "sacrifice"):
            lifting += any(goal - value[c] in _sums((*up, rank), me.size) for c in me.curses)
        elif order == "exhume":
            completing += any(goal - old in _sums((*up, rank), me.size - 1) for old in discarded)
    following = state.turn if state.turn != outlook.seat else outlook.start.turn
    rival, before = state.seats[following], outlook.start.seats[following]
    return [
        min(completing, 1),
        completing > 1,
        min(lifting, 1),
        any(goal - old in short for old in discarded),
        *[count / 2 for count in by_order.values()],
        sum([rank for rank, _ in held]) / 21,
        len(up) / 2,
        *_standing(me, target),
        *_standing(rival, target),
        rival.size / 2,
        len(rival.deck) / 4,
        len(rival.hand) < rival.size,
        rival.score != before.score,
        len(rival.curses) > len(before.curses),
        state.turn == outlook.seat,
        (sum([not seat.imploded for seat in state.seats]) - 2) / 2,
    ]


def _standing(seat: Seat, target: int) -> tuple[float, ...]:
    short = target - seat.score
    return (
        max(-1, min(2, short / 21)),
        short == 0,
        max(-1, min(2, seat.size - len(seat.bridge))),
        sum([not entry.face_up for entry in seat.bridge]) / 2,
        min(len(seat.discard), 6) / 4,
    )


@lru_cache(maxsize=1 << 14)
def _sums(ranks: tuple[int, ...], cards: int) -> frozenset[int]:
    return frozenset(map(sum, combinations(ranks, cards)))
