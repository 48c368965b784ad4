"""Breaking text into lines by its width, in any script."""

import re
import textwrap
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

import attrs

from cardrites.display.escaping import visible
from cardrites.display.measuring import bold_ems, columns, ems, is_wide

Measure: TypeAlias = Callable[[str], float]

# The distance from one line to the next, as a multiple of the font's size.
LEADING = 1.18
_DOTS = "..."
_JOINER = "\N{ZERO WIDTH JOINER}"
# Beside all closing punctuation: the marks and small kana that lean on the character before.
_LEANING = "ー々〜ゝゞヽヾぁぃぅぇぉっゃゅょゎァィゥェォッャュョヮヵヶ"


def wrap(
    text: str,
    width: float,
    measure: Measure = columns,
    *,
    lead: str = "",
    hanging: str = "",
    whole_words: bool = False,
) -> list[str]:
    """Break a paragraph into lines. The first starts with `lead`, and the others with `hanging`.

    Chinese and Japanese break between characters. Other words break after a hyphen, or anywhere if
    they are longer than a line, unless `whole_words` keeps them whole.
    """
    lines: list[str] = []
    indent, line = lead, ""
    for piece in _pieces(text, whole_words):
        too_long = not whole_words and measure(hanging + piece) > width
        parts = _split(piece, _may_cut) if too_long else [piece]
        for part in parts:
            if line and measure(indent + line + part) > width:
                if line.strip(" "):
                    lines.append(indent + line.rstrip(" "))
                    indent = hanging
                line = ""
            # Spaces are dropped from the start of every line but the first.
            if line or not lines or part.strip(" "):
                line += part
    if line.strip(" "):
        lines.append(indent + line.rstrip(" "))
    return lines


def fill(text: str, width: int) -> str:
    """Wrap a paragraph within so many columns, as one string."""
    return "\n".join(wrap(text, width))


def clipped(text: str, width: float, measure: Measure = columns) -> str:
    """Return as much of a line's start as fits."""
    kept = ""
    for letter in _letters(text):
        if measure(kept + letter) > width:
            break
        kept += letter
    return kept


def shortened(text: str, width: float, measure: Measure = columns) -> str:
    """Return a line, or if it is too wide, its start and three dots."""
    if measure(text) <= width:
        return text
    return clipped(text, width - measure(_DOTS), measure) + _DOTS


@attrs.frozen
class Fitted:
    """Lines for a picture, their font's size, and whether any of the text had to be cut off."""

    lines: Sequence[str]
    size: float
    cut: bool = False


def fit(
    text: str, width: float, height: float, sizes: Sequence[float], *, bold: bool = False
) -> Fitted:
    """Set a text in a box, at the first size that holds it. At the last, it may be cut short."""
    text = visible(text)
    measure = bold_ems if bold else ems
    widest_word = max(map(measure, _pieces(text, whole_words=False)), default=0)
    for size in sizes:
        room = width / size
        rows = max(1, int(height / (size * LEADING)))
        lines = wrap(text, room, measure)
        # Smaller letters are better than a word in two halves.
        if len(lines) <= rows and (widest_word <= room or size == sizes[-1]):
            return Fitted(lines, size)
    last = shortened(lines[rows - 1] + _DOTS, room, measure)
    return Fitted([*lines[: rows - 1], last], sizes[-1], cut=True)


def _pieces(text: str, whole_words: bool) -> list[str]:
    """Split a text wherever a line may end. Each run of spaces is a piece too."""
    pieces: list[str] = []
    for word in re.findall(" +|[^ ]+", re.sub("[\n\v\f\r]", " ", text.expandtabs())):
        parts = [word]
        if "-" in word and not whole_words:
            # At a width of 1, this breaks at every hyphen that joins two words.
            parts = textwrap.wrap(word, 1, break_long_words=False)
        for part in parts:
            if part.isascii():
                pieces.append(part)
                continue
            first, *others = _split(part, _may_break)
            # Closing marks after a space, as in French, stay with the word before them.
            if len(pieces) > 1 and all(map(_closes, first)):
                first = "".join([*pieces[-2:], first])
                del pieces[-2:]
            pieces += [first, *others]
    return pieces


def _split(word: str, may_split: Callable[[str, str], bool]) -> Iterator[str]:
    piece = before = ""
    for letter in _letters(word):
        if piece and may_split(before, letter[0]):
            yield piece
            piece = ""
        piece, before = piece + letter, letter[0]
    yield piece


def _letters(text: str) -> Iterator[str]:
    """Yield each character together with its accents, and each joined emoji whole."""
    letter = ""
    for character in text:
        kind = unicodedata.category(character)
        skin_tone = kind == "Sk" and is_wide(character)
        attached = kind[0] == "M" or skin_tone or _JOINER in (character, letter[-1:])
        if letter and not attached:
            yield letter
            letter = ""
        letter += character
    yield letter


def _may_break(before: str, after: str) -> bool:
    unspaced = _needs_no_spaces(before) or _needs_no_spaces(after)
    return unspaced and not _opens(before) and not _closes(after)


def _may_cut(before: str, after: str) -> bool:
    """Say whether a word that is too long for any line may be cut here."""
    # A row of the same mark has to be cut somewhere.
    if before == after or (before + after).isascii():
        return True
    return not _opens(before) and not _closes(after)


def _needs_no_spaces(character: str) -> bool:
    # Korean is as wide as Chinese, but has spaces between its words.
    return is_wide(character) and not unicodedata.name(character, "").startswith("HANGUL")


def _opens(character: str) -> bool:
    return unicodedata.category(character) in ("Ps", "Pi") or character in "\"'¿¡"


def _closes(character: str) -> bool:
    return unicodedata.category(character) in ("Pe", "Pf", "Po") or character in _LEANING
