"""Reading cards from text, as people type them."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Generic, NoReturn

from cardrites.core.cards import BaseCard, C
from cardrites.core.errors import UnknownCard
from cardrites.core.validation import as_tuple, type_name
from cardrites.core.wording import nearest, quoted

LONGEST_LIST = 100_000
_MOST_WORDS = 7
_FILLERS = frozenset({"the", "of", "playing", "card"})
_WORD_BREAK = re.compile(r"(?:\s|(?<=\w)[-_](?=\w))+")
_CARD_BREAK = re.compile(r"[,;]")
_EMOJI_STYLES = {0xFE0E: None, 0xFE0F: None}
# What stands between two names of one card, as in "0. The Fool" or "The Tower (XVI)".
_TIE = ":"
_TIES = re.compile(r"[.:\u2013\u2014](?=\s*\w)|(?<=\s)-(?=\s)|\((?=[\w ]{1,30}\))")
_ROMAN = re.compile("[ivx]+")


class Lexicon(Generic[C]):
    """Reads one deck's cards from text, given the ways to spell each.

    `numbers` has the numerals that may stand before a card's name, but are no card by themselves.
    """

    def __init__(
        self,
        deck_name: str,
        spellings: Mapping[C, Iterable[str]],
        numbers: Mapping[str, C] | None = None,
    ) -> None:
        self._deck_name = deck_name
        self._kind = type(next(iter(spellings)))
        self._by_notation = {str(card): card for card in spellings}
        self._by_key = {w.replace(" ", ""): card for card, ways in spellings.items() for w in ways}
        self._numbers = numbers or {}

    def card(self, text: object) -> C:
        """Read one card."""
        if isinstance(text, self._kind):
            return text
        if not isinstance(text, str):
            given = f"{text} is a {type_name(type(text))}" if isinstance(text, BaseCard) else None
            raise UnknownCard(f"{given or quoted(text) + ' is not text'}, not a {self._deck_name}")
        return self.find(text) or self._refuse(text.strip(), _words(text))

    def find(self, text: str) -> C | None:
        """Read one card, or return `None` without looking for the nearest."""
        return self._by_notation.get(text) or self._find(_words(text))

    def cards(self, cards: str | Iterable[object]) -> tuple[C, ...]:
        """Read several cards, from one text or from a sequence."""
        if isinstance(cards, BaseCard):
            return (self.card(cards),)
        if not isinstance(cards, str):
            return tuple([self.card(card) for card in as_tuple(cards, "the cards")])
        if None not in (plain := [self._by_notation.get(w) for w in _within_limit(cards).split()]):
            return tuple(filter(None, plain))
        found: list[C] = []
        for part in _CARD_BREAK.split(cards):
            words, start = _words(part), 0
            while start < len(words):
                some, length = self._first(words[start : start + _MOST_WORDS + 1])
                found += some
                start += length
        return tuple(found)

    @cached_property
    def _code(self) -> re.Pattern[str]:
        """Match one of the short codes, which poker players write with no space between."""
        short = (key for key in self._by_key if len(key) <= 3 - key.isalpha())
        codes = sorted((key for key in short if not _ROMAN.fullmatch(key)), key=len, reverse=True)
        return re.compile("|".join(map(re.escape, codes)))

    def _first(self, words: list[str]) -> tuple[list[C], int]:
        """Read the cards that these words begin with, and count the words that they take."""
        for length in range(len(words), 0, -1):
            if card := self._find(words[:length]):
                if words[length : length + 1] == [_TIE]:
                    self._refuse_two_names(words)
                return [card], length
        codes = self._code.findall(words[0].casefold())
        if "".join(codes) == words[0].casefold():
            return [self._by_key[code] for code in codes], 1
        self._refuse_two_names(words)
        # Guess how far the misspelt name runs: "ace of spads", "the fol" or just "7x".
        first, second = (*map(str.casefold, words), "")[:2]
        length = 3 if second == "of" else 2 if first == "the" else 1
        return self._refuse(" ".join(words[:length]), words[:length])

    def _find(self, words: list[str]) -> C | None:
        if not words or len(words) > _MOST_WORDS or words[-1].casefold() in ("the", "of"):
            return None
        if _TIE not in words:
            return self._by_key.get(_key(words))
        label, name = words[: words.index(_TIE)], words[words.index(_TIE) + 1 :]
        card = self._find(name)
        return card if card is self._labelled(label) else None

    def _labelled(self, words: list[str]) -> C | None:
        return self._numbers.get(_key(words)) or self._find(words)

    def _refuse_two_names(self, words: list[str]) -> None:
        """Refuse a numeral that stands with the name of another card."""
        label = words[: words.index(_TIE)] if _TIE in words else words[:1]
        rest = [word for word in words[len(label) :] if word != _TIE]
        numbered = self._labelled(label)
        named = next(filter(None, (self._find(rest[:n]) for n in range(len(rest), 0, -1))), None)
        if numbered and named and named is not numbered:
            both = f"{quoted(' '.join(label))} is {numbered.name}, but {named.name} is {named}"
            raise UnknownCard(f"this names two cards where one is expected: {both}")

    def _refuse(self, typed: str, words: list[str]) -> NoReturn:
        words = words[:_MOST_WORDS]
        self._refuse_two_names(words)
        beginnings = (self._find(words[:length]) for length in range(len(words) - 1, 0, -1))
        guess = self._slip_for(_key(words)) or next(filter(None, beginnings), None)
        advice = f"did you mean {guess} ({guess.name})?" if guess else self._example()
        raise UnknownCard(f"{quoted(typed)} is not a {self._deck_name}: {advice}")

    def _slip_for(self, key: str) -> C | None:
        """Find a card that is spelt within one letter of this, or two if it is long."""
        # "7x" is a seven of some suit, and not the Roman numeral.
        rank = key[:1] if key[:1].isdigit() else ""
        guess = nearest(key, [k for k in self._by_key if k.startswith(rank)], cutoff=0.5) or ""
        blocks = difflib.SequenceMatcher(None, guess, key[:60]).get_matching_blocks()
        slips = max(len(guess), len(key)) - sum(block.size for block in blocks)
        return self._by_key.get(guess) if slips <= 1 + (len(key) > 6) else None

    def _example(self) -> str:
        card = list(self._by_notation.values())[35]
        return f"write one like {card} or {card.name}"


def _within_limit(text: str) -> str:
    if len(text) > LONGEST_LIST:
        raise UnknownCard(f"the text of cards may have at most {LONGEST_LIST:,} characters")
    return text


def _words(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKC", _within_limit(text)).translate(_EMOJI_STYLES)
    tied, ties = _TIES.subn(f" {_TIE} ", plain)
    return [word for word in _WORD_BREAK.split(tied.replace(")", " ") if ties else tied) if word]


def _key(words: list[str]) -> str:
    key = last = ""
    for word in map(str.casefold, words):
        if word not in _FILLERS:
            # Numbers stay apart, so that "M1 2" is not read as M12, nor "I II" as III.
            digits = key[-1:].isdigit() and word[0].isdigit()
            apart = digits or (_ROMAN.fullmatch(last) and _ROMAN.fullmatch(word))
            key, last = f"{key} {word}" if apart else key + word, word
    return key
