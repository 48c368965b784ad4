"""Counting cards quickly. A set of sums is an int with a bit for each, and so is a set of cards."""

from collections.abc import Iterable
from functools import lru_cache

from cardrites.dream.model.rules import LARGEST_SIZE, STANDARD_RULES, Rules
from cardrites.tarot import Card

# These orders can remove a curse, even the one that sets them off.
LIFTING = ("return", "sacrifice")


class Supply:
    """The cards in play under some rules, with quick ways to find those that give a vision."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.is_variant = rules != STANDARD_RULES
        self.value = rules.values.of
        self.order = {card: rules.orders[card] for card in rules.cards}
        self.cards, self.count = set_of(rules.cards), len(rules.cards)
        self.lifting = set_of(card for card in rules.cards if self.order[card] in LIFTING)
        self.exhuming = set_of(card for card in rules.cards if self.order[card] == "exhume")
        of_value = [0] * (1 + max(self.value.values()))
        for card in rules.cards:
            of_value[self.value[card]] |= 1 << card.index
        self._highest = len(of_value) - 1
        self._rising, self._falling = _union_tables(of_value), _union_tables(of_value[::-1])
        self.completing = lru_cache(maxsize=1 << 15)(self._completing)
        self.absorbed = lru_cache(maxsize=1 << 15)(self._absorbed)

    def _completing(self, sums: int, goal: int) -> int:
        """Give the cards that would bring one of these sums to the goal."""
        # After the shifts, bit n is set if a sum needs a card of the value `highest - n`.
        return _union(self._falling, (sums << self._highest) >> goal)

    def _absorbed(self, sums: int, goal: int) -> int:
        """Give the cards that, as a new curse, would make one of these sums the goal."""
        return _union(self._rising, sums >> goal)


def _union_tables(sets: list[int]) -> list[list[int]]:
    """Make a table for each eight of these sets, from a byte to the union that its bits pick."""
    tables = []
    for start in range(0, len(sets), 8):
        table = [0]
        for cards in sets[start : start + 8]:
            table += [others | cards for others in table]
        tables.append(table * (256 // len(table)))
    return tables


def _union(tables: list[list[int]], picked: int) -> int:
    """Unite the sets whose bits are on in `picked`, looking them up a byte at a time."""
    cards = 0
    for table in tables:
        cards |= table[picked & 255]
        picked >>= 8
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
