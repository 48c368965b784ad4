"""What the two decks share: one object for each card, and canonical order, which is `DECK`'s."""

import operator
from collections.abc import Callable, Iterable, Mapping
from functools import total_ordering
from importlib import import_module
from typing import ClassVar, NoReturn, Self, TypeVar

from attrs.exceptions import FrozenInstanceError

from cardrites.core.errors import InvalidArgument
from cardrites.core.pydantic_fields import PydanticField
from cardrites.core.validation import type_name

NUMBER_WORDS = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


@total_ordering
class BaseCard(PydanticField):
    """A card of either deck. Each card is one object, so `is` and `==` agree, even after pickle."""

    __slots__ = ("_text", "index", "name", "rank", "suit")

    index: int
    """The card's place in `DECK`, from 0. Cards sort by it, so `sorted(hand)` goes suit by suit."""
    rank: int
    """The card's number within its suit. A game may give the card a value that differs from it."""
    suit: str
    name: str
    """The card's name in English, such as "Queen of Hearts". `str(card)` is its short notation."""
    _text: str
    _picture_module: ClassVar[str]  # A deck names the module whose `picture` draws its cards.

    def __init__(self, *_: object, **__: object) -> None:
        kind = type_name(type(self))
        raise InvalidArgument(f"a {kind} is looked up, not made: use {kind.lower()}(text)")

    @classmethod
    def _deck(cls) -> Mapping[str, "BaseCard"]:
        """Return every card of this class, by its notation."""
        return _minted[cls]

    @classmethod
    def _mint(cls, index: int, text: str, rank: int, suit: str, name: str) -> Self:
        """Make the one object for a card. Only `french` and `tarot` call this."""
        card = object.__new__(cls)
        for field, value in zip(BaseCard.__slots__, (text, index, name, rank, suit), strict=True):
            object.__setattr__(card, field, value)
        _minted.setdefault(cls, {})[text] = card
        return card

    def __setattr__(self, name: str, value: NoReturn) -> NoReturn:
        raise FrozenInstanceError

    def __delattr__(self, name: str) -> NoReturn:
        raise FrozenInstanceError

    def __lt__(self, other: Self) -> bool:
        return self.index < other.index if type(other) is type(self) else NotImplemented

    def __repr__(self) -> str:
        return self._text

    def _repr_svg_(self) -> str:
        svg: str = import_module(self._picture_module).picture(self).svg
        return svg


_minted: dict[type, dict[str, BaseCard]] = {}

C = TypeVar("C", bound=BaseCard)

index_of: Callable[[BaseCard], int] = operator.attrgetter("index")


def canonical(cards: Iterable[C]) -> tuple[C, ...]:
    """Sort cards into canonical order."""
    return tuple(sorted(cards, key=index_of))


def adding(cards: tuple[C, ...], card: C) -> tuple[C, ...]:
    """Insert a card into sorted cards. For a few cards, a plain loop is the quickest way."""
    if not cards or cards[-1].index <= card.index:
        return (*cards, card)
    grown, place, index = [*cards], 0, card.index
    for other in cards:
        if other.index > index:
            break
        place += 1
    grown.insert(place, card)
    return tuple(grown)


def removing(cards: tuple[C, ...], card: C) -> tuple[C, ...]:
    """Return the cards without one of them."""
    rest = []
    for other in cards:
        if other is not card:
            rest.append(other)
    return tuple(rest)


def repeated(cards: Iterable[C]) -> C | None:
    """Find the first card that comes twice."""
    seen: set[C] = set()
    for card in cards:
        if card in seen:
            return card
        seen.add(card)
    return None


def with_article(card: BaseCard) -> str:
    """Name a card inside a sentence: "the Seven of Wands", but "Death"."""
    if " " not in card.name:
        return card.name
    return "the " + card.name.removeprefix("The ")


def in_sentence(card: BaseCard) -> str:
    """Name a card inside a sentence, with its notation: "the Seven of Wands (7W)"."""
    return f"{with_article(card)} ({card})"
