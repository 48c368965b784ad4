"""What each tarot card is worth."""

from collections.abc import Mapping
from typing import final

from cardrites import tarot
from cardrites.core.game.values import Values
from cardrites.tarot import Card

_NAMES_OF_RANKS = {
    1: ("ace", "aces", "a"),
    11: ("page", "pages", "p"),
    12: ("knight", "knights", "n"),
    13: ("queen", "queens", "q"),
    14: ("king", "kings", "k"),
}


def _groups_by_name() -> dict[str, tuple[Card, ...]]:
    """Map each name that gives a value to several cards at once, such as `kings`."""
    groups: dict[str, tuple[Card, ...]] = {}
    for rank, names in _NAMES_OF_RANKS.items():
        cards = tuple(card for card in tarot.DECK if card.suit != "majors" and card.rank == rank)
        groups |= dict.fromkeys(names, cards)
    courts = groups["pages"] + groups["knights"] + groups["queens"] + groups["kings"]
    return groups | {"court": courts, "courts": courts}


_GROUPS = _groups_by_name()


@final
class CardValues(Values[Card]):
    """A value for each of the 78 cards. `of` is the same as a plain dict, which is quicker."""

    _bounds = (0, 99)

    def __init__(self, changes: Mapping[Card, int]) -> None:
        super().__init__(changes)
        self.of: Mapping[Card, int] = self._all

    @staticmethod
    def _usual() -> Mapping[Card, int]:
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
