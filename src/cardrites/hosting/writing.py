"""Keeping a seat's writing: from two screens at once, through an undo, and within limits."""

import re
from collections.abc import Mapping

from cardrites.core.errors import InvalidArgument
from cardrites.core.game.protocols import A, S, V
from cardrites.core.records.record import Record
from cardrites.core.validation import as_instance
from cardrites.hosting.merging import merged
from cardrites.pages import Guide

# The seats share these equally. A save can hold this much even if every character needs escaping.
MOST_CHARACTERS = 1_000_000
MOST_LINES = 100_000
_LONGEST_KEY = 100

_SURROGATE = re.compile("[\ud800-\udfff]")


def written(
    guide: Guide[S, A, V], record: Record[S, A, V], seat: int, key: str, text: str, was: str | None
) -> Record[S, A, V]:
    """Keep a change to a piece that the writer last saw as `was`."""
    if not 0 < len(as_instance(key, str, "a field's key")) <= _LONGEST_KEY:
        raise InvalidArgument(f"a field's key has from 1 to {_LONGEST_KEY} characters")
    if _SURROGATE.search(key + as_instance(text, str, "the text")):
        raise InvalidArgument("the text has half of a character (a lone surrogate): delete it")
    before = guide.writing(record, seat)
    kept = before.get(key, "")
    if was is not None:
        text = merged(kept, as_instance(was, str, "was"), text)
    if text == kept:
        return record
    _check_room(before, {**before, key: text}, record.game.players)
    return guide.write(record, seat, key, text)


def with_writing_of(
    guide: Guide[S, A, V], later: Record[S, A, V], earlier: Record[S, A, V]
) -> Record[S, A, V]:
    """Put back every seat's writing that an undo has taken out of a record."""
    for seat in range(later.game.players):
        left = guide.writing(earlier, seat)
        for key, text in guide.writing(later, seat).items():
            if text != left.get(key, ""):
                earlier = guide.write(earlier, seat, key, text)
    return earlier


def _check_room(before: Mapping[str, str], after: Mapping[str, str], seats: int) -> None:
    """Refuse writing that grows past a limit. Writing that is already past one may still shrink."""
    most_characters, most_lines = MOST_CHARACTERS // seats, MOST_LINES // seats
    if _characters(after) > max(most_characters, _characters(before)):
        raise _full(f"{most_characters:,} characters")
    if _lines(after) > max(most_lines, _lines(before)):
        raise _full(f"{most_lines:,} lines")


def _characters(writing: Mapping[str, str]) -> int:
    return sum(len(key) + len(text) for key, text in writing.items())


def _lines(writing: Mapping[str, str]) -> int:
    # In a save, each piece has a line for its label as well.
    return sum(1 + len(text.split("\n")) for text in writing.values())


def _full(limit: str) -> InvalidArgument:
    return InvalidArgument(f"your journal is full: it may have at most {limit}")
