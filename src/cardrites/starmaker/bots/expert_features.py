"""A view as the numbers that the expert's two networks read."""

from collections.abc import Iterable
from functools import cache
from math import comb, log

from cardrites import french
from cardrites.french import Card
from cardrites.starmaker.engine.resampling import unseen_challenges
from cardrites.starmaker.model.payments import makes, reach, widened
from cardrites.starmaker.model.rules import VISITS
from cardrites.starmaker.model.state import QUESTIONS
from cardrites.starmaker.model.views import View

# Cards of one rank and colour pay alike.
_KIND = {card: card.rank - 1 + 13 * card.is_red for card in french.DECK}
_RANKS = range(1, 14)


def shortfall(view: View) -> list[int]:
    """Count the cards of each kind that are still needed, the smaller number first."""
    return sorted(max(0, view.rules.needed - won) for won in (view.crises_won, view.companions_won))


def prospects(view: View) -> list[float]:
    """Describe the tally and the deck, and which cards come next."""
    left, (fewer, more) = VISITS - view.visit, shortfall(view)
    piles = [*view.draw_layers, view.discard + view.hand]
    size = sum(map(len, piles))
    return [
        *_standing(left, fewer, more),
        size / 10 - 1.5,
        min(size - len(piles[-1]), 15) / 5 - 2,
        *_expected([sum(piles, ())], 0, QUESTIONS),
        *_expected(piles, 0, QUESTIONS),
        *_expected(piles, QUESTIONS, 2 * QUESTIONS),
    ]


def stopping(view: View) -> list[float]:
    """Describe that, and also the hand and what more answers would add to it."""
    unseen = [0.0] * len(_RANKS)
    for card in (challenges := unseen_challenges(view)):
        unseen[card.rank - 1] += 1 / len(challenges)

    def chance(sums: int) -> float:
        return sum([unseen[rank - 1] for rank in _RANKS if makes(sums, rank)])

    sums, top = reach(view.hand), view.draw_layers[0]
    now, red = chance(sums), [card for card in view.hand if card.is_red]
    return [
        *prospects(view),
        *_expected([view.hand], 0, QUESTIONS),
        *_expected(view.draw_layers, 0, 1),
        *[float(view.answers == answers) for answers in range(1, QUESTIONS)],
        3 * now,
        6 * (sum([chance(widened(sums, card)) for card in top]) / len(top) - now),
        len(red) / 2,
        sum([card.rank for card in red]) / 15,
    ]


def _expected(piles: Iterable[tuple[Card, ...]], start: int, stop: int) -> list[float]:
    """Count the cards of each kind to expect between two depths of a stack of shuffled piles."""
    counts, depth = [0.0] * 26, 0
    for pile in piles:
        within = min(stop, depth + len(pile)) - max(start, depth)
        depth += len(pile)
        if within > 0:
            share = within / len(pile)
            for card in pile:
                counts[_KIND[card]] += share
    return counts


@cache
def _standing(left: int, fewer: int, more: int) -> tuple[float, ...]:
    """Give the log chance of making the tally, for a few rates of winning, and the tally itself."""

    def log_chance(wanted: int, rate: float) -> float:
        ways = (comb(left, n) * rate**n * (1 - rate) ** (left - n) for n in range(wanted, left + 1))
        return max(-2, log(sum(ways) + 1e-9) / 2)

    return (
        *(log_chance(wanted, rate) for wanted in (fewer, more) for rate in (0.6, 0.8)),
        *(float(wanted == 0) for wanted in (fewer, more)),
        *(float(left == visits) for visits in (0, 1, 2)),
        left / 5,
        fewer / 3,
        more / 3,
    )
