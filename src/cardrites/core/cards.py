"""What the two decks share: one object per face, canonical order, and a forgiving parser."""

import operator
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import total_ordering
from typing import Generic, NoReturn, Self, TypeVar

from attrs.exceptions import FrozenInstanceError

from cardrites.core.arguments import each, type_name
from cardrites.core.errors import InvalidArgument, UnknownCard
from cardrites.core.words import nearest, quoted

NUMBER_WORDS = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")

LONGEST_LIST = 100_000
_MOST_WORDS = 5
_FILLERS = frozenset({"the", "of"})
_WORD_BREAK = re.compile(r"(?:\s|(?<=\w)[-_](?=\w))+")
_CARD_BREAK = re.compile(r"[,;]")
_EMOJI_STYLES = {0xFE0E: None, 0xFE0F: None}


@total_ordering
class Face:
    """A card. There is one object for each face, so `is` and `==` agree, even through pickle."""

    __slots__ = ("_text", "index", "name", "rank", "suit")

    index: int
    """The card's place in canonical order, from 0. Cards sort by it."""
    rank: int
    """The card's number within its suit. What that is worth is a game's business."""
    name: str
    """The card's name in English."""
    _text: str

    def __init__(self, *_: object, **__: object) -> None:
        kind = type_name(type(self))
        raise InvalidArgument(f"a {kind} is looked up, not made: use {kind.lower()}(text)")

    @classmethod
    def _mint(cls, index: int, text: str, rank: int, suit: str, name: str) -> Self:
        face = object.__new__(cls)
        for field, value in zip(Face.__slots__, (text, index, name, rank, suit), strict=True):
            object.__setattr__(face, field, value)
        return face

    def __setattr__(self, name: str, value: NoReturn) -> NoReturn:
        raise FrozenInstanceError

    def __delattr__(self, name: str) -> NoReturn:
        raise FrozenInstanceError

    def __lt__(self, other: Self) -> bool:
        return self.index < other.index if type(other) is type(self) else NotImplemented

    def __repr__(self) -> str:
        return self._text

    def _repr_svg_(self) -> str:
        from cardrites.display import pictures

        return pictures.picture(self).svg


C = TypeVar("C", bound=Face)

index_of: Callable[[Face], int] = operator.attrgetter("index")


def canonical(cards: Iterable[C]) -> tuple[C, ...]:
    """Sort cards into canonical order."""
    return tuple(sorted(cards, key=index_of))


def adding(cards: tuple[C, ...], card: C) -> tuple[C, ...]:
    """Add a card to cards in canonical order."""
    grown, place, index = [*cards], 0, card.index
    for other in cards:
        if other.index > index:
            break
        place += 1
    grown.insert(place, card)
    return tuple(grown)


def removing(cards: tuple[C, ...], card: C) -> tuple[C, ...]:
    """Remove a card. For a few cards, a plain loop is the quickest way."""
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


class Lexicon(Generic[C]):
    """Reads one deck's cards from text, given the ways to spell each."""

    def __init__(self, deck_name: str, spellings: Mapping[C, Iterable[str]]) -> None:
        self._deck_name = deck_name
        self._kind = type(next(iter(spellings)))
        self._by_notation = {str(card): card for card in spellings}
        self._by_key = {
            spelling.replace(" ", ""): card for card, ways in spellings.items() for spelling in ways
        }

    def card(self, text: object) -> C:
        """Read one card."""
        if isinstance(text, self._kind):
            return text
        if not isinstance(text, str):
            given = f"{text} is a {type_name(type(text))}" if isinstance(text, Face) else None
            raise UnknownCard(f"{given or quoted(text) + ' is not text'}, not a {self._deck_name}")
        if known := self._by_notation.get(text):
            return known
        words = _words(text)
        return self._find(words) or self._refuse(text.strip(), words)

    def find(self, text: str) -> C | None:
        """Read one card, or return `None` without looking for the nearest."""
        return self._find(_words(text))

    def cards(self, cards: str | Iterable[object]) -> tuple[C, ...]:
        """Read several cards, from one text or from a sequence."""
        if isinstance(cards, Face):
            return (self.card(cards),)
        if not isinstance(cards, str):
            return tuple([self.card(card) for card in each(cards, "the cards")])
        found: list[C] = []
        for part in _CARD_BREAK.split(_within_limit(cards)):
            words = _words(part)
            start = 0
            while start < len(words):
                card, length = self._longest(words[start : start + _MOST_WORDS])
                found.append(card)
                start += length
        return tuple(found)

    def _longest(self, words: list[str]) -> tuple[C, int]:
        for length in range(len(words), 0, -1):
            if card := self._find(words[:length]):
                return card, length
        # Guess how far the misspelt name runs: "ace of spads", "the fol" or just "7x".
        first, second = (*map(str.casefold, words), "")[:2]
        length = 3 if second == "of" else 2 if first == "the" else 1
        return self._refuse(" ".join(words[:length]), words[:length])

    def _find(self, words: list[str]) -> C | None:
        if not words or len(words) > _MOST_WORDS or words[-1].casefold() in _FILLERS:
            return None
        return self._by_key.get(_key(words))

    def _refuse(self, typed: str, words: list[str]) -> NoReturn:
        key = _key(words[:_MOST_WORDS])
        # "7x" is a seven of some suit, and not the Roman numeral.
        rank = key[:1] if key[:1].isdigit() else ""
        guess = nearest(key, [k for k in self._by_key if k.startswith(rank)], cutoff=0.5)
        if guess is None:
            advice = f"write one like {list(self._by_notation)[35]}"
        else:
            advice = f"did you mean {self._by_key[guess]} ({self._by_key[guess].name})?"
        raise UnknownCard(f"{quoted(typed)} is not a {self._deck_name}: {advice}")


def _within_limit(text: str) -> str:
    if len(text) > LONGEST_LIST:
        raise UnknownCard(f"the text of cards may have at most {LONGEST_LIST:,} characters")
    return text


def _words(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKC", _within_limit(text)).translate(_EMOJI_STYLES)
    return [word for word in _WORD_BREAK.split(plain) if word]


def _key(words: list[str]) -> str:
    key = ""
    for word in map(str.casefold, words):
        if word not in _FILLERS:
            # Digits stay apart, so that "M1 2" is not read as M12.
            key += " " + word if key[-1:].isdigit() and word[0].isdigit() else word
    return key


def spoken(card: Face) -> str:
    """Name a card inside a sentence: "the Seven of Wands (7W)", but "Death (M13)"."""
    article = "the " if " " in card.name else ""
    return f"{article}{card.name.removeprefix('The ')} ({card})"
