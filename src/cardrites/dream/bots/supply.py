"""Counting cards quickly. A set of sums is an int with a bit for each, and so is a set of cards."""

from collections.abc import Iterable
from functools import lru_cache

from cardrites.dream.model.rules import LARGEST_SIZE, STANDARD_RULES, Rules
from cardrites.tarot import Card

# These orders can remove a curse, even the one that sets them off.
LIFTING = ("return", "sacrifice")


class Supply:
    """The cards in play under some rules."""

    def __init__(self, rules: Rules) -> None:
        self.rules, self.is_variant = rules, rules != STANDARD_RULES
        self.value = rules.values.of
        self.order = {card: rules.orders[card] for card in rules.cards}
        self.cards, self.count = set_of(rules.cards), len(rules.cards)
        self.lifting = set_of(card for card in rules.cards if self.order[card] in LIFTING)
        self.exhuming = set_of(card for card in rules.cards if self.order[card] == "exhume")
        self._of_value = {
            number: set_of(card for card in rules.cards if self.value[card] == number)
            for number in set(self.value.values())
        }
        self.completing = lru_cache(maxsize=1 << 15)(self._completing)
        self.absorbed = lru_cache(maxsize=1 << 15)(self._absorbed)

    def _completing(self, sums: int, goal: int) -> int:
        """Give the cards that would bring one of these sums to the goal."""
        return self._worth_the_gaps(sums & ((2 << goal) - 1), goal)

    def _absorbed(self, sums: int, goal: int) -> int:
        """Give the cards that, as a new curse, would make one of these sums the goal."""
        return self._worth_the_gaps(sums >> goal, 0)

    def _worth_the_gaps(self, sums: int, goal: int) -> int:
        cards = 0
        while sums:
            highest = sums.bit_length() - 1
            cards |= self._of_value.get(abs(goal - highest), 0)
            sums ^= 1 << highest
        return cards


supply_of = lru_cache(maxsize=8)(Supply)


@lru_cache(maxsize=1 << 15)
def sums_by_count(values: tuple[int, ...]) -> tuple[int, ...]:
    """Give the sums that none of these values make, that any one makes, that any two do, and so on.

    It ends with empty sets, so that a count of -1 or -2 also has none.
    """
    by_count = [1] + [0] * (LARGEST_SIZE + 2)
    for seen, value in enumerate(values, 1):
        for count in range(min(seen, LARGEST_SIZE), 0, -1):
            by_count[count] |= by_count[count - 1] << value
    return tuple(by_count)


def set_of(cards: Iterable[Card]) -> int:
    """Turn distinct cards into a set."""
    return sum([1 << card.index for card in cards])
