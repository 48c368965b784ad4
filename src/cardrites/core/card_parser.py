"""Reading cards from text, as people type them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Generic, NoReturn

from cardrites.core.cards import C, Face
from cardrites.core.errors import UnknownCard
from cardrites.core.validation import each, type_name
from cardrites.core.wording import nearest, quoted

LONGEST_LIST = 100_000
_MOST_WORDS = 5
_FILLERS = frozenset({"the", "of"})
_WORD_BREAK = re.compile(r"(?:\s|(?<=\w)[-_](?=\w))+")
_CARD_BREAK = re.compile(r"[,;]")
_EMOJI_STYLES = {0xFE0E: None, 0xFE0F: None}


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
