"""Reading cards from text, as people type them.

A text is first split into words. The marks between them become words too: every dash is `-`, dots
in a row are `to`, and whatever else joins a card's number to its name is `:`.
"""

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
# No card is written in more words than this, counting the marks between them.
_MOST_WORDS = 13
_FILLERS = frozenset({"the", "of", "playing", "card"})
_EMOJI_STYLES = {0xFE0E: None, 0xFE0F: None}

_DASH, _TO, _COLON = "-", "to", ":"
_RANGE_MARKS = (_DASH, _TO)
# These may stand between two names of one card, as in "0. The Fool" or "XVI - The Tower".
_LABEL_MARKS = (_DASH, _COLON)

_IN_FULL = "write both of its ends in full, as in 2C-10C"

_DASHES = re.compile(r"[-\u2010-\u2015\u2212]+")
_DOTS_OR_TO = re.compile(r"\.{2,}|\b[Tt][Oo]\b")
_COLONS = re.compile(r"[.:](?=\s*\w)|\((?=[\w ]{1,30}\))")
_UNDERSCORE = re.compile(r"(?<=\w)_(?=\w)")
_CARD_BREAK = re.compile(r"[,;]")
_ROMAN = re.compile("[ivx]+")
_NUMBER_OF_A_MAJOR = re.compile("m[0-9]+|[ivx]+")


class Lexicon(Generic[C]):
    """Reads one deck's cards from text.

    Args:
        deck_name: What a message calls one of the cards, such as "tarot card".
        spellings: Each card, in the deck's order, with the ways to write it in lower case.
        numbers: The numbers that may stand before a card's name, but are no card by themselves.
    """

    def __init__(
        self,
        deck_name: str,
        spellings: Mapping[C, Iterable[str]],
        numbers: Mapping[str, C] | None = None,
    ) -> None:
        self._deck_name = deck_name
        self._deck = tuple(spellings)
        self._kind = type(self._deck[0])
        self._by_notation = {str(card): card for card in spellings}
        self._by_key = {
            way.replace(" ", ""): card for card, ways in spellings.items() for way in ways
        }
        self._numbers = numbers or {}

    def card(self, text: object) -> C:
        """Read one card."""
        if isinstance(text, self._kind):
            return text
        if isinstance(text, BaseCard):
            raise UnknownCard(f"{text} is a {type_name(type(text))}, not a {self._deck_name}")
        if not isinstance(text, str):
            raise UnknownCard(f"{quoted(text)} is neither a {self._deck_name} nor its text")
        return self.find(text) or self._refuse(text.strip(), _words(text))

    def find(self, text: str) -> C | None:
        """Read one card, or return `None` without looking for the nearest."""
        return self._by_notation.get(text) or self._find(_words(text))

    def cards(self, cards: str | Iterable[object]) -> tuple[C, ...]:
        """Read several cards, from a sequence or from one text, which may have ranges."""
        if isinstance(cards, BaseCard):
            return (self.card(cards),)
        if not isinstance(cards, str):
            return tuple([self.card(card) for card in as_tuple(cards, "the cards")])
        notations = _within_limit(cards).split()
        if all(notation in self._by_notation for notation in notations):
            return tuple([self._by_notation[notation] for notation in notations])
        found: list[C] = []
        for part in _CARD_BREAK.split(cards):
            words, start = _words(part), 0
            while start < len(words):
                # There is room for a range's two ends, and for a mark after each.
                some, length = self._read_item(words[start : start + 2 * _MOST_WORDS + 2])
                found += some
                start += length
        return tuple(found)

    # Each `_read_` method takes cards from the start of the words, and counts the words it used.

    def _read_item(self, words: list[str]) -> tuple[list[C], int]:
        """Read a card, some codes with no space between, or a range."""
        firsts, length = self._read_cards(words)
        if not _has_range_mark(words, length):
            return firsts, length
        mark, rest = words[length], words[length + 1 :]
        if not rest or self._is_bare_rank(rest):
            _refuse_range(words[: length + 2], _IN_FULL)
        lasts, rest_length = self._read_cards(rest)
        if len(firsts) > 1 or len(lasts) > 1 or _has_range_mark(rest, rest_length):
            advice = "a range has one card at each end. Put spaces between the cards of a list"
            _refuse_range(words[: length + rest_length + 3], advice)
        first, last = firsts[0], lasts[0]
        # "VIII - Justice" is one card, numbered as in another deck, and not a range of four.
        is_mixed = _is_number(words[:length]) != _is_number(rest[:rest_length])
        if mark == _DASH and is_mixed and first.suit == last.suit:
            _refuse_two_cards(words[:length], first, last)
        _check_range(first, last)
        return list(self._deck[first.index : last.index + 1]), length + 1 + rest_length

    def _read_cards(self, words: list[str]) -> tuple[list[C], int]:
        """Read a card, or some codes with no space between."""
        if leading := self._leading_card(words):
            card, length = leading
            if words[length : length + 1] == [_COLON]:
                self._check_label(words)
            return [card], length
        codes = self._code.findall(words[0].casefold())
        if "".join(codes) == words[0].casefold():
            return [self._by_key[code] for code in codes], 1
        return self._refuse_in_list(words)

    @cached_property
    def _code(self) -> re.Pattern[str]:
        """Match one of the short codes, which poker players write with no space between."""
        codes = sorted(filter(_is_code, self._by_key), key=len, reverse=True)
        return re.compile("|".join(map(re.escape, codes)))

    def _leading_card(self, words: list[str]) -> tuple[C, int] | None:
        """Find the card with the longest name that these words begin with, and that length."""
        for length in range(min(len(words), _MOST_WORDS), 0, -1):
            if card := self._find(words[:length]):
                return card, length
        return None

    def _find(self, words: list[str]) -> C | None:
        """Find the one card that these words name, perhaps twice over as in "0. The Fool"."""
        if not words or len(words) > _MOST_WORDS:
            return None
        if words[0] == _DASH or words[-1].casefold() in ("the", "of", _DASH):
            return None
        if card := self._by_key.get(_key(words)):
            return card
        for at, word in enumerate(words):
            if word in _LABEL_MARKS:
                card = self._by_label(words[:at])
                if card and self._find(words[at + 1 :]) is card:
                    return card
        return None

    def _by_label(self, words: list[str]) -> C | None:
        key = _key(words)
        return self._numbers.get(key) or self._by_key.get(key)

    def _check_label(self, words: list[str]) -> None:
        """Refuse a number that stands with the name of another card."""
        label = words[: words.index(_COLON)] if _COLON in words else words[:1]
        labelled = self._by_label(label)
        named = self._leading_card(_without_marks(words[len(label) :]))
        if labelled and named and named[0] is not labelled:
            _refuse_two_cards(label, labelled, named[0])

    def _refuse_in_list(self, words: list[str]) -> NoReturn:
        """Say why these words, which are the rest of a list, begin with no card."""
        if words[0] in _RANGE_MARKS:
            _refuse_range(words[:2], _IN_FULL)
        if _has_range_mark(words, 1) and words[2:] and self._is_bare_rank(words):
            last = self._leading_card(words[2:])
            # "8 - Justice" is no attempt at a range.
            is_label = last and last[0] in self._numbers.values() and words[2].isalpha()
            if not is_label and (last or self._is_bare_rank(words[2:])):
                _refuse_range(words[:3], _IN_FULL)
        self._check_label(words)
        # Guess how far the misspelt name runs: "ace of spads", "the fol" or just "7x".
        words = [word for word in words if word != _DASH]
        if words[1:] and words[1].casefold() == "of":
            length = 3
        elif words[0].casefold() == "the":
            length = 2
        else:
            length = 1
        self._refuse(" ".join(words[:length]), words[:length])

    def _is_bare_rank(self, words: list[str]) -> bool:
        """Say whether these words begin with a rank that has no suit, as "2-10C" does."""
        # Both decks have a suit whose letter is C.
        is_rank = words[0].isdigit() or f"{words[0].casefold()}c" in self._by_key
        has_of = "of" in map(str.casefold, _without_marks(words)[1:2])
        return is_rank and not has_of and not self._leading_card(words)

    def _refuse(self, typed: str, words: list[str]) -> NoReturn:
        """Refuse what is no card, and suggest a card if one is likely."""
        words = words[:_MOST_WORDS]
        self._check_label(words)
        guess = self._slip_for(_key(words))
        if guess is None and (leading := self._leading_card(words[:-1])):
            guess = leading[0]
        if guess:
            advice = f"did you mean {guess} ({guess.name})?"
        else:
            example = self._deck[35]
            advice = f"write one like {example} or {example.name}"
        raise UnknownCard(f"{quoted(typed)} is not a {self._deck_name}: {advice}")

    def _slip_for(self, key: str) -> C | None:
        """Find a card that is spelt within one letter of this, or two if it is long."""
        # "7x" is a seven of some suit, and not the Roman numeral.
        rank = key[:1] if key[:1].isdigit() else ""
        guess = nearest(key, [k for k in self._by_key if k.startswith(rank)], cutoff=0.5) or ""
        blocks = difflib.SequenceMatcher(None, guess, key[:60]).get_matching_blocks()
        slips = max(len(guess), len(key)) - sum(block.size for block in blocks)
        most_slips = 2 if len(key) > 6 else 1
        return self._by_key.get(guess) if slips <= most_slips else None


def _check_range(first: BaseCard, last: BaseCard) -> None:
    if first.suit != last.suit:
        fault = "crosses suits: write a range for each suit"
    elif last.index < first.index:
        fault = f"runs backwards: {last} comes before {first}"
    else:
        return
    advice = f"For just those two cards, write {first} {last}"
    raise UnknownCard(f"the range {first}-{last} {fault}. {advice}")


def _refuse_range(words: list[str], advice: str) -> NoReturn:
    typed = " ".join(words).replace(f" {_DASH} ", _DASH)
    raise UnknownCard(f"{quoted(typed)} is not a range of cards: {advice}")


def _refuse_two_cards(label: list[str], labelled: BaseCard, named: BaseCard) -> NoReturn:
    both = f"{quoted(' '.join(label))} is {labelled.name}, but {named.name} is {named}"
    raise UnknownCard(f"this names two cards where one is expected: {both}")


def _within_limit(text: str) -> str:
    if len(text) > LONGEST_LIST:
        raise UnknownCard(f"the text of cards may have at most {LONGEST_LIST:,} characters")
    return text


def _words(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", _within_limit(text)).translate(_EMOJI_STYLES)
    text = _DASHES.sub(f" {_DASH} ", _UNDERSCORE.sub(" ", text))
    text = _DOTS_OR_TO.sub(f" {_TO} ", text)
    text, colons = _COLONS.subn(f" {_COLON} ", text)
    if colons:
        text = text.replace(")", " ")
    return text.split()


def _without_marks(words: list[str]) -> list[str]:
    return [word for word in words if word not in _LABEL_MARKS]


def _has_range_mark(words: list[str], at: int) -> bool:
    return at < len(words) and words[at] in _RANGE_MARKS


def _is_number(words: list[str]) -> bool:
    """Say whether a card is written as `M8` or `VIII`, and not by its name."""
    return _NUMBER_OF_A_MAJOR.fullmatch(_key(words)) is not None


def _is_code(key: str) -> bool:
    """Say whether a spelling is as short as `qd` or `10h`. A word such as "sun" is no code."""
    longest = 2 if key.isalpha() else 3
    return len(key) <= longest and not _ROMAN.fullmatch(key)


def _key(words: list[str]) -> str:
    """Run words together, as the spellings are kept: "Ace of Cups" becomes "acecups"."""
    key = last = ""
    for word in map(str.casefold, words):
        if word in _FILLERS or word == _DASH:
            continue
        # Numbers stay apart, so that "M1 2" is not read as M12, nor "I II" as III.
        both_digits = last[-1:].isdigit() and word[0].isdigit()
        if both_digits or (_ROMAN.fullmatch(last) and _ROMAN.fullmatch(word)):
            key += " "
        key += word
        last = word
    return key
