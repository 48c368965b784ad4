"""What each rank is worth, and so what each card can stand for."""

from collections.abc import Mapping
from typing import final

from cardrites import french
from cardrites.core.game.values import Values
from cardrites.core.validation import as_int, one_of
from cardrites.french import Card

HIGHEST_VALUE = 30

_LETTERS = {card.rank: str(card)[:-1] for card in french.DECK}


def _ranks_by_name() -> dict[str, tuple[int, ...]]:
    """Map each name that a value can be given to, such as `j`, `jack`, `jacks` or `11`."""
    ranks: dict[str, tuple[int, ...]] = {}
    for card in french.DECK[:13]:
        word = card.name.split()[0].casefold()
        plural = "sixes" if word == "six" else f"{word}s"
        for name in (_LETTERS[card.rank].casefold(), word, plural, str(card.rank)):
            ranks[name] = (card.rank,)
    ranks["court"] = ranks["courts"] = ranks["jack"] + ranks["queen"] + ranks["king"]
    return ranks


_RANKS = _ranks_by_name()


@final
class RankValues(Values[int]):
    """A value for each of the 13 ranks.

    Attributes:
        of: Each card's value, which is also what it costs as a challenge.
        readings: The numbers that each card can stand for, furthest from 0 first.
        highest: The highest value.
    """

    _bounds = (1, HIGHEST_VALUE)

    def __init__(self, changes: Mapping[int, int]) -> None:
        super().__init__(changes)
        self.of: Mapping[Card, int] = {card: self._all[card.rank] for card in french.DECK}
        self.readings = {card: _readings(value, card.is_red) for card, value in self.of.items()}
        self.highest = max(self._all.values())

    @staticmethod
    def _usual() -> Mapping[int, int]:
        return {rank: rank for rank in _LETTERS}

    @staticmethod
    def _keys(name: object) -> tuple[int, ...]:
        if isinstance(name, str):
            return _RANKS[one_of(name, _RANKS, "a rank")]
        return (as_int(name, "a rank", 1, len(_LETTERS)),)

    @staticmethod
    def _name(key: int) -> str:
        return _LETTERS[key]


def _readings(value: int, is_red: bool) -> tuple[int, ...]:
    divisors = [divisor for divisor in range(value, 1, -1) if value % divisor == 0] or [1]
    return tuple(divisor if is_red else -divisor for divisor in divisors)


def as_values(
    given: Mapping[int, int] | Mapping[str, int] | Mapping[int | str, int] | None,
) -> RankValues:
    """Check a `values` argument."""
    return given if isinstance(given, RankValues) else RankValues.given(given)
