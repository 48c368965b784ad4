"""Reading cards from text, as people type them.

A text is first split into words. The marks between them become words too: every dash is `-`, dots
in a row are `to`, a comma or a semicolon is `,`, and whatever else joins a card's number to its
name is `:`.
"""

import difflib
import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Generic, NoReturn

from cardrites.core.cards import BaseCard, C
from cardrites.core.errors import UnknownCard
from cardrites.core.validation import as_tuple, type_name
from cardrites.core.wording import quoted

LONGEST_LIST = 100_000
# The marks count as words. A list of bare codes is quick to read, so it may have more.
_MOST_WORDS_IN_LIST = 5000
_MOST_WORDS_IN_CARD = 13
# A card is suggested if it is this alike, from 0 to 1, and this far ahead of any other.
_LEAST_LIKENESS, _LEAST_LEAD = 0.82, 0.1

_DASH, _TO, _COLON, _COMMA = "-", "to", ":", ","
# These may stand between two names of one card, as in "0. The Fool" or "XVI - The Tower".
_LABEL_MARKS = (_DASH, _COLON)
_FILLERS = frozenset({"the", "of", "playing", "card", *_LABEL_MARKS})
_EMOJI_STYLES = {0xFE0E: None, 0xFE0F: None}

_MARKS = {
    " ": re.compile(r"(?<=\w)_(?=\w)|\)"),
    f" {_DASH} ": re.compile(r"[-\u2010-\u2015\u2212]+"),
    f" {_TO} ": re.compile(r"\.{2,}|\b[Tt][Oo]\b"),
    f" {_COLON} ": re.compile(r"[.:(](?=\s*\w)"),
    f" {_COMMA} ": re.compile("[,;]"),
}
_ROMAN = re.compile("[ivx]+")
_NUMERAL = re.compile("m[0-9]+|[ivx]+")


class Lexicon(Generic[C]):
    """Reads one deck's cards from text: by code, by name, or by another spelling.

    Args:
        deck_name: What a message calls one of the cards, such as "tarot card".
        deck: Every card, in the order of their `index`.
        spellings: Lists other ways to write a card. A way that two cards share is not read.
    """

    def __init__(
        self,
        deck_name: str,
        deck: Sequence[C],
        spellings: Callable[[C], Iterable[str]] = lambda card: (),
    ) -> None:
        self._deck_name = deck_name
        self._deck = tuple(deck)
        self._spellings = spellings
        self._by_code = {str(card): card for card in deck}

    def card(self, text: object) -> C:
        """Read one card."""
        if isinstance(text, BaseCard):
            if (own := self._by_code.get(str(text))) is text:
                return own
            raise UnknownCard(f"{text} is a {type_name(type(text))}, not a {self._deck_name}")
        if not isinstance(text, str):
            raise UnknownCard(f"{quoted(text)} is neither a {self._deck_name} nor its text")
        return self.find(text) or self._refuse(text.strip())

    def find(self, text: str) -> C | None:
        """Read one card, or return `None`."""
        return self._by_code.get(text) or self._find(_words(text))

    def cards(self, cards: str | Iterable[object]) -> tuple[C, ...]:
        """Read several cards, from a sequence or from one text, which may have ranges."""
        if isinstance(cards, BaseCard):
            return (self.card(cards),)
        if not isinstance(cards, str):
            return tuple([self.card(card) for card in as_tuple(cards, "the cards")])
        codes = _within_limit(cards).replace(",", " ").split()
        if all(code in self._by_code for code in codes):
            return tuple([self._by_code[code] for code in codes])
        words = _words(cards)
        if len(words) > _MOST_WORDS_IN_LIST:
            raise UnknownCard(f"a list of cards may have at most {_MOST_WORDS_IN_LIST:,} words")
        found: list[C] = []
        while words:
            if words[0] == _COMMA:
                del words[0]
            else:
                found += self._take_item(words)
        return tuple(found)

    # Each `_take_` method reads from the start of the words, and removes those that it used.

    def _take_item(self, words: list[str]) -> Sequence[C]:
        """Take a card, some codes with no space between, or a range."""
        firsts, first_words = self._take_cards(words)
        if words[:1] not in ([_DASH], [_TO]):
            return firsts
        mark = words.pop(0)
        if not words:
            raise UnknownCard(f"the range from {firsts[-1]} has no end")
        lasts, last_words = self._take_cards(words)
        first, last = firsts[-1], lasts[0]
        if len(firsts) > 1 or len(lasts) > 1 or words[:1] in ([_DASH], [_TO]):
            fault = "must have one card at each end"
        elif first.suit != last.suit:
            fault = "crosses suits"
        elif last.index < first.index:
            fault = "runs backwards"
        elif mark == _DASH and _is_numeral(first_words) != _is_numeral(last_words):
            # "VIII - Justice" is one card, numbered as in another deck, and not a range of four.
            fault = "has a numeral at one end and a name at the other"
        else:
            return self._deck[first.index : last.index + 1]
        raise UnknownCard(f"the range {first}-{last} {fault}")

    def _take_cards(self, words: list[str]) -> tuple[list[C], list[str]]:
        """Take the card with the longest name, or else some codes with no space between.

        Return the cards, and the words that named them.
        """
        for length in range(min(len(words), _MOST_WORDS_IN_CARD), 0, -1):
            if card := self._find(words[:length]):
                return [card], [words.pop(0) for _ in range(length)]
        codes = self._short_code.findall(words[0].casefold())
        if "".join(codes) != words[0].casefold():
            self._refuse(_first_name(words))
        return [self._by_key[code] for code in codes], [words.pop(0)]

    def _find(self, words: list[str]) -> C | None:
        """Find the one card that these words name, perhaps twice over as in "Death (M13)"."""
        if not words or len(words) > _MOST_WORDS_IN_CARD or words[0] in _LABEL_MARKS:
            return None
        if words[-1].casefold() in ("the", "of", *_LABEL_MARKS):
            return None
        if card := self._by_key.get(_key(words)):
            return card
        for at, word in enumerate(words):
            if word in _LABEL_MARKS:
                card = self._by_key.get(_key(words[:at]))
                if card and self._find(words[at + 1 :]) is card:
                    return card
        return None

    @cached_property
    def _by_key(self) -> dict[str, C]:
        claims: dict[str, set[C]] = {}
        for card in self._deck:
            ways = [_words(str(card)), _words(card.name), *map(str.split, self._spellings(card))]
            for way in ways:
                claims.setdefault(_key(way), set()).add(card)
        return {key: cards.pop() for key, cards in claims.items() if key and len(cards) == 1}

    @cached_property
    def _short_code(self) -> re.Pattern[str]:
        """Match one of the codes that poker players write with no space between."""
        codes = [key for key, card in self._by_key.items() if _is_short_code(key, card)]
        return re.compile("|".join(map(re.escape, sorted(codes, key=len, reverse=True))))

    def _refuse(self, typed: str) -> NoReturn:
        if guess := self._clearly_meant(_key(_words(typed[:60]))):
            advice = f"did you mean {guess} ({guess.name})?"
        else:
            example = self._deck[len(self._deck) // 2]
            advice = f"write one like {example} or {example.name}"
        raise UnknownCard(f"{quoted(typed)} is not a {self._deck_name}: {advice}")

    def _clearly_meant(self, typed: str) -> C | None:
        likeness: dict[C, float] = {}
        rival_likeness = _LEAST_LIKENESS - _LEAST_LEAD
        for key in difflib.get_close_matches(typed, self._by_key, 100, rival_likeness):
            likeness.setdefault(self._by_key[key], difflib.SequenceMatcher(a=key, b=typed).ratio())
        best = max(likeness.values(), default=0)
        likely = [card for card in likeness if likeness[card] > best - _LEAST_LEAD]
        return likely[0] if len(likely) == 1 and best >= _LEAST_LIKENESS else None


def _within_limit(text: str) -> str:
    if len(text) > LONGEST_LIST:
        raise UnknownCard(f"the text of cards may have at most {LONGEST_LIST:,} characters")
    return text


def _words(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", _within_limit(text)).translate(_EMOJI_STYLES)
    for mark, pattern in _MARKS.items():
        text = pattern.sub(mark, text)
    return text.split()


def _is_numeral(words: list[str]) -> bool:
    return _NUMERAL.fullmatch(_key(words)) is not None


def _first_name(words: list[str]) -> str:
    """Guess how far a misspelt name runs: "ace of spads", "the fol" or just "7x"."""
    if words[1:] and words[1].casefold() == "of":
        return " ".join(words[:3])
    return " ".join(words[:2]) if words[0].casefold() == "the" else words[0]


def _is_short_code(key: str, card: BaseCard) -> bool:
    """Say whether a spelling is as short as `qd` or `10h`, and unlikely to be part of a word."""
    if key.isalpha():
        return len(key) == 2 and key[-1] == str(card)[-1].casefold()
    return len(key) <= 3


def _key(words: list[str]) -> str:
    """Run words together, as the spellings are kept: "Ace of Cups" becomes "acecups"."""
    key = last = ""
    for word in map(str.casefold, words):
        if word in _FILLERS:
            continue
        # Numbers stay apart, so that "M1 2" is not read as M12, nor "I II" as III.
        both_digits = last[-1:].isdigit() and word[0].isdigit()
        if both_digits or (_ROMAN.fullmatch(last) and _ROMAN.fullmatch(word)):
            key += " "
        key += word
        last = word
    return key
