"""Paying a challenge: each card stands for one of its divisors, and they must sum exactly.

For speed, a set of sums is kept as an int that has one bit for each sum. Adding a number to every
sum in the set is then a shift.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations
from typing import final

import attrs

from cardrites.core.errors import InvalidArgument
from cardrites.core.validation import as_int
from cardrites.french import Card
from cardrites.starmaker.model.rules import Rules, as_rules, distinct_cards
from cardrites.starmaker.model.values import HIGHEST_VALUE, RankValues

LARGEST_HAND = 12
# The bit that stands for a sum of 0. It leaves room below it for the lowest sum.
_ZERO = HIGHEST_VALUE * (LARGEST_HAND + 1)


@final
@attrs.frozen(repr=False)
class Payment:
    """A set of cards that pays for a challenge, with the number that each card stands for.

    `str(payment)` shows the sum, as in `8H as 4 + AS as -1`.

    Attributes:
        cards: The cards, sorted by suit and then by rank.
        values: The number that each card stands for. These add up to the challenge's cost.
    """

    cards: tuple[Card, ...]
    values: tuple[int, ...]

    def __str__(self) -> str:
        pairs = zip(self.cards, self.values, strict=False)
        return " + ".join(f"{card} as {value}" for card, value in pairs)

    def __repr__(self) -> str:
        return f"<{self}>"


def payments(
    hand: str | Iterable[Card | str], target: int | Card | str, rules: Rules | None = None
) -> tuple[Payment, ...]:
    """List every set of cards in a hand that can pay for a challenge.

    A card stands for one of its value's divisors, 2 or more, which is positive if the card is red
    and negative if it is black. An ace stands for 1 or -1. The numbers must add up to the cost
    exactly. The payments with the fewest cards come first, and those of one size come by the suits
    and then the ranks of their cards.

    Args:
        hand: At most 12 cards, or their text.
        target: The cost as a number, or the challenge's card.
        rules: House rules, which matter only if they change the cards' `values`.

    Raises:
        InvalidArgument: If the hand has more than 12 cards, a joker, or the same card twice.

    Examples:
        >>> from cardrites import starmaker
        >>> starmaker.payments("8H 2D AS", 3)
        (<8H as 4 + AS as -1>, <2D as 2 + 8H as 2 + AS as -1>)
    """
    cards = distinct_cards(hand, "the hand")
    if len(cards) > LARGEST_HAND:
        raise InvalidArgument(f"a hand may have at most {LARGEST_HAND} cards, not {len(cards)}")
    values = as_rules(rules).values
    if isinstance(target, Card | str):
        (challenge,) = distinct_cards([target], "the challenge")
        total = values.of[challenge]
    else:
        total = as_int(target, "the target")
    if abs(total) > values.highest * LARGEST_HAND:
        return ()
    return tuple(as_payment(paid, total, values) for paid in paying_sets(cards, total, values))


def paying_sets(hand: tuple[Card, ...], target: int, values: RankValues) -> list[tuple[Card, ...]]:
    """List the non-empty subsets of a hand that can make the target."""
    bit = 1 << (_ZERO + target)
    return [
        cards
        for size in range(1, len(hand) + 1)
        for cards in combinations(hand, size)
        if _sum_bits(cards, values) & bit
    ]


def sums(cards: tuple[Card, ...], values: RankValues) -> list[int]:
    """List the sums that these cards can make, all of them being used."""
    bits = _sum_bits(cards, values)
    return [bit - _ZERO for bit in range(bits.bit_length()) if (bits >> bit) & 1]


def as_payment(cards: Sequence[Card], target: int, values: RankValues) -> Payment:
    """Choose what each card stands for to make the target, as near its full value as it can be."""
    numbers = []
    for index, card in enumerate(cards):
        sums_of_rest = _sum_bits(tuple(cards[index + 1 :]), values)
        number = next(n for n in values.readings[card] if makes(sums_of_rest, target - n))
        numbers.append(number)
        target -= number
    return Payment(tuple(cards), tuple(numbers))


def can_pay(hand: tuple[Card, ...], challenge: Card, values: RankValues) -> bool:
    """Say whether some of a hand pays for a challenge."""
    return makes(reach(hand, values), values.of[challenge])


@lru_cache(maxsize=1 << 14)
def reach(hand: tuple[Card, ...], values: RankValues) -> int:
    """Return the set of sums that any part of a hand can make."""
    if not hand:
        return 1 << _ZERO
    return widened(reach(hand[:-1], values), hand[-1], values)


def leftovers(hand: tuple[Card, ...], values: RankValues) -> dict[int, int]:
    """Map each cost that a hand can pay to the set of sums that the rest of it can then make."""
    found: dict[int, int] = {}
    possible_costs = (2 << values.highest) - 2  # The bits from 1 to the highest value.
    for size in range(1, len(hand) + 1):
        # In this order, each set of cards that is paid meets the set that is kept.
        kept = reversed([*combinations(hand, len(hand) - size)])
        for paid, rest in zip(combinations(hand, size), kept, strict=True):
            costs = (_sum_bits(paid, values) >> _ZERO) & possible_costs
            while costs:
                cost = costs.bit_length() - 1
                found[cost] = found.get(cost, 0) | reach(rest, values)
                costs ^= 1 << cost
    return found


def widened(sums: int, card: Card, values: RankValues) -> int:
    """Return a hand's `reach` once it has another card."""
    return sums | _plus(sums, values.readings[card])


def makes(sums: int, target: int) -> bool:
    """Say whether a set of sums has the target."""
    return (sums >> (_ZERO + target)) & 1 == 1


@lru_cache(maxsize=1 << 16)
def _sum_bits(cards: tuple[Card, ...], values: RankValues) -> int:
    """Return the set of sums that these cards can make, all of them being used."""
    if not cards:
        return 1 << _ZERO
    return _plus(_sum_bits(cards[:-1], values), values.readings[cards[-1]])


def _plus(sums: int, readings: tuple[int, ...]) -> int:
    """Return the set of sums that comes of adding any one of `readings` to any of `sums`."""
    bits = 0
    for number in readings:
        bits |= sums << number if number > 0 else sums >> -number
    return bits
