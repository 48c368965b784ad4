"""Paying a challenge: each card stands for one of its divisors, and they must sum exactly."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Final, final

import attrs

from cardrites import french
from cardrites.core.errors import InvalidArgument
from cardrites.core.validation import whole
from cardrites.french import Card
from cardrites.starmaker.model.rules import distinct_cards

LARGEST_HAND = 12


def _values(card: Card) -> tuple[int, ...]:
    divisors = [d for d in range(card.rank, 1, -1) if card.rank % d == 0] or [1]
    return tuple(divisor if card.is_red else -divisor for divisor in divisors)


VALUES: Final = {card: _values(card) for card in french.DECK}

# A set of sums is an int with a bit for each. This is the bit for 0, clear of the lowest sum.
_ZERO = 13 * LARGEST_HAND


@final
@attrs.frozen(repr=False)
class Payment:
    """Cards that pay a challenge, and one way to read them. `str` shows the arithmetic.

    Attributes:
        cards: In canonical order.
        values: What each card stands for.
    """

    cards: tuple[Card, ...]
    values: tuple[int, ...]

    def __str__(self) -> str:
        return " + ".join(f"{c} as {v}" for c, v in zip(self.cards, self.values, strict=False))

    def __repr__(self) -> str:
        return f"<{self}>"


def payments(hand: str | Iterable[Card | str], target: int | Card | str) -> tuple[Payment, ...]:
    """List every set of cards that pays, fewest cards first, and then in canonical order.

    >>> payments("8H 2D AS", 3)
    (<8H as 4 + AS as -1>, <2D as 2 + 8H as 2 + AS as -1>)

    Args:
        hand: At most 12 cards, or their text.
        target: A number, or the challenge's card.
    """
    cards = distinct_cards(hand, "the hand")
    if len(cards) > LARGEST_HAND:
        raise InvalidArgument(f"a hand may have at most {LARGEST_HAND} cards, not {len(cards)}")
    total = target_of(target)
    if abs(total) > _ZERO:
        return ()
    return tuple(reading(paid, total) for paid in paying_sets(cards, total))


def target_of(target: int | Card | str) -> int:
    """Read a number, or a challenge's card, as the sum to be made."""
    if isinstance(target, Card | str):
        return distinct_cards([target], "the challenge")[0].rank
    return whole(target, "the target")


def paying_sets(hand: tuple[Card, ...], target: int) -> list[tuple[Card, ...]]:
    """List the non-empty subsets of a hand that can make the target."""
    bit = 1 << (_ZERO + target)
    return [
        cards
        for size in range(1, len(hand) + 1)
        for cards in combinations(hand, size)
        if _sum_bits(cards) & bit
    ]


def sums(cards: tuple[Card, ...]) -> list[int]:
    """List the sums that these cards can make, all of them being used."""
    bits = _sum_bits(cards)
    return [bit - _ZERO for bit in range(bits.bit_length()) if bits >> bit & 1]


def reading(cards: Sequence[Card], target: int) -> Payment:
    """Find values for cards that can make the target, keeping each as near its rank as it can."""
    values = []
    for index, card in enumerate(cards):
        rest = _sum_bits(tuple(cards[index + 1 :])) << 13
        values.append(next(v for v in VALUES[card] if rest >> (_ZERO + 13 + target - v) & 1))
        target -= values[-1]
    return Payment(tuple(cards), tuple(values))


def can_pay(hand: tuple[Card, ...], target: int) -> bool:
    """Say whether some of a hand makes a positive target."""
    return makes(reach(hand), target)


@lru_cache(maxsize=1 << 14)
def reach(hand: tuple[Card, ...]) -> int:
    """Return the set of sums that any part of a hand can make."""
    return widened(reach(hand[:-1]), hand[-1]) if hand else 1 << _ZERO


def widened(sums: int, card: Card) -> int:
    """Return a hand's `reach` once it has another card."""
    return sums | _plus(sums, card)


def makes(sums: int, target: int) -> bool:
    """Say whether a set of sums has the target."""
    return sums >> (_ZERO + target) & 1 == 1


@lru_cache(maxsize=1 << 16)
def _sum_bits(cards: tuple[Card, ...]) -> int:
    return _plus(_sum_bits(cards[:-1]), cards[-1]) if cards else 1 << _ZERO


def _plus(sums: int, card: Card) -> int:
    bits = 0
    for value in VALUES[card]:
        bits |= sums << value if value > 0 else sums >> -value
    return bits
