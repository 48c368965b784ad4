"""A view as the numbers that the expert's two networks read."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from math import comb, log

from cardrites.french import Card
from cardrites.starmaker.engine.resampling import unseen_challenges
from cardrites.starmaker.model.payments import makes, reach, widened
from cardrites.starmaker.model.rules import QUESTIONS
from cardrites.starmaker.model.values import RankValues
from cardrites.starmaker.model.views import View


@lru_cache(maxsize=64)
def _kinds(values: RankValues) -> dict[Card, int]:
    """Cards of one value and colour pay alike. One above a king is taken for a king."""
    return {card: min(value, 13) - 1 + 13 * card.is_red for card, value in values.of.items()}


def shortfall(view: View) -> list[int]:
    """Count the cards of each kind that are still needed, the smaller number first."""
    return sorted(max(0, view.rules.needed - won) for won in (view.crises_won, view.companions_won))


def prospects(view: View) -> list[float]:
    """Describe the tally and the deck, and which cards come next."""
    left, (fewer, more) = view.rules.visits - view.visit, shortfall(view)
    piles = [*view.draw_layers, view.discard + view.hand]
    kinds, hand = _kinds(view.rules.values), view.rules.questions
    size = sum(map(len, piles))
    return [
        *_standing(left, fewer, more),
        size / 10 - 1.5,
        min(size - len(piles[-1]), 15) / 5 - 2,
        *_expected(kinds, [sum(piles, ())], 0, hand),
        *_expected(kinds, piles, 0, hand),
        *_expected(kinds, piles, hand, 2 * hand),
    ]


def stopping(view: View) -> list[float]:
    """Describe that, and also the hand and what more answers would add to it."""
    values, kinds = view.rules.values, _kinds(view.rules.values)
    unseen = Counter([values.of[card] for card in unseen_challenges(view)])

    def chance(sums: int) -> float:
        return sum([cards for cost, cards in unseen.items() if makes(sums, cost)]) / unseen.total()

    sums, top = reach(view.hand, values), view.draw_layers[0]
    now, red = chance(sums), [card for card in view.hand if card.is_red]
    return [
        *prospects(view),
        *_expected(kinds, [view.hand], 0, QUESTIONS),
        *_expected(kinds, view.draw_layers, 0, 1),
        *[float(view.answers == answers) for answers in range(1, QUESTIONS)],
        3 * now,
        6 * (sum([chance(widened(sums, card, values)) for card in top]) / len(top) - now),
        len(red) / 2,
        sum([values.of[card] for card in red]) / 15,
    ]


def _expected(
    kinds: Mapping[Card, int], piles: Iterable[tuple[Card, ...]], start: int, stop: int
) -> list[float]:
    """Count the cards of each kind to expect between two depths of a stack of shuffled piles."""
    counts, depth = [0.0] * 26, 0
    for pile in piles:
        within = min(stop, depth + len(pile)) - max(start, depth)
        depth += len(pile)
        if within > 0:
            share = within / len(pile)
            for card in pile:
                counts[kinds[card]] += share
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
