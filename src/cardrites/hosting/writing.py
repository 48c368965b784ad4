"""Keeping a seat's writing: from two screens at once, through an undo, and within limits."""

import re
from collections.abc import Mapping

from cardrites.core.errors import InvalidArgument
from cardrites.core.files import split_lines
from cardrites.core.game.protocols import A, S, V
from cardrites.core.records.record import Record
from cardrites.core.validation import instance
from cardrites.pages import Guide

# The seats share these equally. A save can hold this much, however it must be escaped.
MOST_CHARACTERS = 1_000_000
MOST_LINES = 100_000
_LONGEST_KEY = 100

_SURROGATE = re.compile("[\ud800-\udfff]")
_NOT_FOR_A_BOX = re.compile("[\0\ud800-\udfff]")


def as_in_a_box(text: str) -> str:
    """Return text as a browser's text box would hold it."""
    return _NOT_FOR_A_BOX.sub("\ufffd", "\n".join(split_lines(text)))


def written(
    guide: Guide[S, A, V], record: Record[S, A, V], seat: int, key: str, text: str, was: str | None
) -> Record[S, A, V]:
    """Keep a change to a piece that the writer last saw as `was`."""
    if not 0 < len(instance(key, str, "a field's key")) <= _LONGEST_KEY:
        raise InvalidArgument(f"a field's key has from 1 to {_LONGEST_KEY} characters")
    if _SURROGATE.search(key + instance(text, str, "the text")):
        raise InvalidArgument("the text has half of a character (a lone surrogate): delete it")
    before = guide.writing(record, seat)
    kept = before.get(key, "")
    if was is not None:
        text = _merged(kept, instance(was, str, "was"), text)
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


def _merged(kept: str, was: str, text: str) -> str:
    """Join two changes to the text `was`. What only one of them added is not written twice."""
    if was in (kept, as_in_a_box(kept)) or text.startswith(kept):
        return text
    if text == was or not text:
        return kept
    if kept.startswith(text) and text.startswith(was):
        return kept  # This change has come before, and more has been written since.
    first, second = kept, text
    if text.startswith(was):
        second = text.removeprefix(was).lstrip()
    elif kept.startswith(was) and was:
        first, second = text, kept.removeprefix(was).lstrip()
    if kept.startswith(f"{text}\n\n"):
        return kept
    if first is kept:
        if f"\n\n{second}\n\n" in f"\n\n{kept}\n\n":
            return kept
        # The beginning of this change may have been joined on already.
        earlier, _, last = kept.rpartition("\n\n")
        if earlier and second.startswith(last):
            first = earlier
    return f"{first}\n\n{second}"


def _check_room(before: Mapping[str, str], after: Mapping[str, str], seats: int) -> None:
    def characters(writing: Mapping[str, str]) -> int:
        return sum(len(key) + len(text) for key, text in writing.items())

    def lines(writing: Mapping[str, str]) -> int:
        return sum(text.count("\n") + 2 for text in writing.values())

    for size, most, unit in (
        (characters, MOST_CHARACTERS // seats, "characters"),
        (lines, MOST_LINES // seats, "lines"),
    ):
        if size(after) > max(most, size(before)):
            raise InvalidArgument(f"your journal is full: it may have at most {most:,} {unit}")
