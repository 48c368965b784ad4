"""Setting text in a picture, where letters differ in width."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TypeAlias

import attrs

from cardrites.display.escaping import visible
from cardrites.display.measuring import bold_ems, ems

Measure: TypeAlias = Callable[[str], float]

# The distance from one line to the next, as a multiple of the font's size.
LEADING = 1.18
_DOTS = "..."


def lines_within(text: str, room: float, measure: Measure = ems) -> list[str]:
    """Break a paragraph into lines of so many ems. A word that is longer than a line is cut."""
    lines: list[str] = []
    for word in _words(text):
        for piece in [word] if measure(word.rstrip()) <= room else _letters(word):
            if lines and measure(lines[-1] + piece.rstrip()) <= room:
                lines[-1] += piece
            elif piece.strip():
                lines.append(piece)
    return [line.rstrip() for line in lines]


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
    widest_word = max((measure(word.rstrip()) for word in _words(text)), default=0)
    for size in sizes:
        room = width / size
        rows = max(1, int(height / (size * LEADING)))
        lines = lines_within(text, room, measure)
        # Smaller letters are better than a word in two halves.
        if len(lines) <= rows and (widest_word <= room or size == sizes[-1]):
            return Fitted(lines, size)
    last = lines[rows - 1]
    while last and measure(last + _DOTS) > room:
        last = "".join(_letters(last)[:-1])
    return Fitted([*lines[: rows - 1], last + _DOTS], sizes[-1], cut=True)


def _words(text: str) -> list[str]:
    """Split a text wherever a line may end."""
    import wcwidth

    text = text.replace("\n", " ").replace("\t", " ")
    ends = [place.index for place in wcwidth.iter_line_breaks(text)]
    return [text[start:end] for start, end in pairwise([0, *ends])]


def _letters(text: str) -> list[str]:
    """Split a text into letters, each with its accents, and each joined emoji whole."""
    import wcwidth

    return list(wcwidth.iter_graphemes(text))
