"""What each tarot card is worth."""

from collections.abc import Mapping
from typing import final

from cardrites import tarot
from cardrites.core.game.values import Values
from cardrites.tarot import Card

_RANKS = {"ace": 1, "page": 11, "knight": 12, "queen": 13, "king": 14}
_GROUPS = {
    name: tuple(card for card in tarot.DECK if card.suit != "majors" and card.rank == rank)
    for word, rank in _RANKS.items()
    for name in (word, f"{word}s", "n" if word == "knight" else word[0])
}
_GROUPS["court"] = _GROUPS["courts"] = sum((_GROUPS[letter] for letter in "pnqk"), ())


@final
class CardValues(Values[Card]):
    """A value for each of the 78 cards. `of` is the same as a plain dict, which is quicker."""

    _bounds = (0, 99)

    def __init__(self, changes: Mapping[Card, int]) -> None:
        super().__init__(changes)
        self.of: Mapping[Card, int] = self._all

    @staticmethod
    def _natural() -> Mapping[Card, int]:
        return {card: card.rank for card in tarot.DECK}

    @staticmethod
    def _keys(name: object) -> tuple[Card, ...]:
        group = _GROUPS.get(name.strip().casefold()) if isinstance(name, str) else None
        return group or (tarot.LEXICON.card(name),)


def as_values(
    given: Mapping[Card, int] | Mapping[str, int] | Mapping[Card | str, int] | None,
) -> CardValues:
    """Check a `values` argument."""
    return given if isinstance(given, CardValues) else CardValues.given(given)


STANDARD_VALUES = as_values(None)
