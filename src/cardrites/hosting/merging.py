"""Joining two changes that were made to one text, on two screens."""

import re

from cardrites.core.files import split_lines

_NOT_FOR_A_BOX = re.compile("[\0\ud800-\udfff]")
_WORD_OR_GAP = re.compile(r"\S+|\s+")
_BLANK_LINE = "\n\n"


def as_in_a_box(text: str) -> str:
    """Return text as a browser's text box would hold it."""
    return _NOT_FOR_A_BOX.sub("\ufffd", "\n".join(split_lines(text)))


def merged(kept: str, was: str, text: str) -> str:
    """Make the change from `was` to `text`, in a piece that now holds `kept`.

    Both changes are kept, and making the same change again does nothing more. If one of the two
    changes only adds words, the words that they share are not written twice. So a last paragraph
    that the new words begin with, as "Nobody" begins with "No", is taken to be half typed, and
    is replaced.
    """
    nobody_else_wrote = was in (kept, as_in_a_box(kept))
    if nobody_else_wrote or text.startswith(kept):
        return text
    already_merged = kept.startswith(text + _BLANK_LINE)
    if text in (was, "") or already_merged:
        return kept
    if text.startswith(was):  # This writer only added to the end.
        if kept.startswith(text):
            return kept
        return _with_paragraph(kept, text.removeprefix(was))
    if insertion := _insertion(was, text):
        return _with_insertion(kept, *insertion)
    if kept.startswith(was):  # The other writer only added to the end.
        return _with_paragraph(text, kept.removeprefix(was))
    return _with_paragraph(kept, text)


def _with_paragraph(text: str, addition: str) -> str:
    """Add a paragraph to the end of a text, unless the text already has that paragraph."""
    addition = addition.lstrip()
    if not addition or f"{_BLANK_LINE}{addition}{_BLANK_LINE}" in f"{text}{_BLANK_LINE}":
        return text
    earlier, _, last = text.rpartition(_BLANK_LINE)
    if earlier and addition.startswith(last):
        text = earlier  # The beginning of this addition was joined on already.
    return text + _BLANK_LINE + addition


def _insertion(was: str, text: str) -> tuple[str, str, str] | None:
    """If a change only puts words in at one place, return them with the text on each side."""
    old, new = _WORD_OR_GAP.findall(was), _WORD_OR_GAP.findall(text)
    place = 0
    while place < min(len(old), len(new)) and old[place] == new[place]:
        place += 1
    before, after = "".join(old[:place]), "".join(old[place:])
    if len(text) <= len(was) or not text.endswith(after):
        return None
    return before, text[len(before) : len(text) - len(after)], after


def _with_insertion(kept: str, before: str, added: str, after: str) -> str:
    if kept.startswith(before + added) or kept.endswith(added + after):
        return kept
    if kept.startswith(before):
        return before + added + kept.removeprefix(before)
    if kept.endswith(after):
        return kept.removesuffix(after) + added + after
    return _with_paragraph(kept, added)
