"""Small pieces of English for messages."""

import difflib
import reprlib
from collections.abc import Iterable, Sequence

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_LONGEST_QUOTE = 60
_short = reprlib.Repr()
_short.maxstring = _short.maxother = _LONGEST_QUOTE


def quoted(value: object) -> str:
    """Show a user's value in a message: short, and with control characters escaped."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    return _short.repr(value)


def listed(items: Iterable[object], last: str = "and") -> str:
    """Join items as in "4, 6 or 10"."""
    words = [str(item) for item in items]
    if not words:
        return "nothing"
    if len(words) == 1:
        return words[0]
    return f"{', '.join(words[:-1])} {last} {words[-1]}"


def counted(number: int, noun: str, *, in_words: bool = False) -> str:
    """Write "1 card" or "2 cards", or "two cards"."""
    count = spelt(number) if in_words else number
    return f"{count} {noun}" if number == 1 else f"{count} {noun}s"


def spelt(number: int) -> str:
    """Write a number from 0 to 10 as a word."""
    return _NUMBERS[number]


def spaced(items: Iterable[object]) -> str:
    """Write cards in their notation, as in "2D 8H"."""
    return " ".join(map(str, items))


def a_few(items: Sequence[object]) -> str:
    """Write the first few of what may be many cards."""
    return spaced(items[:8]) + (" ..." if len(items) > 8 else "")


def capitalized(sentence: str) -> str:
    """Raise the first letter, and unlike `str.capitalize` leave the others alone."""
    return sentence[:1].upper() + sentence[1:]


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """Find the choice that `word` is most likely a slip for."""
    typed = word[:_LONGEST_QUOTE]

    def likeness(choice: str) -> tuple[float, bool]:
        # People seldom get the first letter wrong.
        return difflib.SequenceMatcher(None, choice, typed).ratio(), choice[:1] == typed[:1]

    close = difflib.get_close_matches(typed, list(choices), n=30, cutoff=cutoff)
    return max(close, key=likeness, default=None)


def hint(word: str, choices: Iterable[str]) -> str:
    """End a message with the nearest choice or, if none is near, with the first few."""
    options = list(choices)
    if guess := nearest(word, options):
        return f"did you mean {guess!r}?"
    if len(options) > 14:
        return f"the choices begin {', '.join(options[:6])}"
    return f"choose from {listed(options, 'or')}"
