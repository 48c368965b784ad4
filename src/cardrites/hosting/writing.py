"""Keeping a seat's writing: under its question, from two screens at once, and within limits."""

import re
from collections.abc import Mapping

import attrs

from cardrites.core.errors import InvalidArgument
from cardrites.core.game.protocols import A, S, V
from cardrites.core.records.record import Record, papers_of, with_piece, with_text
from cardrites.core.validation import as_instance
from cardrites.core.wording import quoted
from cardrites.display.escaping import as_in_a_box
from cardrites.hosting.referee import Referee
from cardrites.pages import Steward

# The seats share these equally. A save can hold this much even if every character needs escaping.
MOST_CHARACTERS = 1_000_000
MOST_LINES = 100_000
_LONGEST_KEY = 100

_BETWEEN_SCREENS = "\n\n* * *\n\n"
_SURROGATE = re.compile("[\ud800-\udfff]")


def written(
    steward: Steward[S, A, V],
    record: Record[S, A, V],
    seat: int,
    key: str,
    text: str,
    was: str | None,
) -> Record[S, A, V]:
    """Keep a change to a piece that the writer last saw as `was`."""
    if not 0 < len(as_instance(key, str, "a field's key")) <= _LONGEST_KEY:
        raise InvalidArgument(f"a field's key has from 1 to {_LONGEST_KEY} characters")
    if _SURROGATE.search(key + as_instance(text, str, "the text")):
        raise InvalidArgument("the text has half of a character (a lone surrogate): delete it")
    if not steward.has_field(record, key):
        raise InvalidArgument(f"this game has no place to write that is called {quoted(key)}")
    before = record.writing(seat)
    kept = before.get(key, "")
    if was is not None:
        text = _with_change(kept, as_instance(was, str, "was"), text)
    if text == kept:
        return record
    _check_room(before, {**before, key: text}, record.game.players)
    return with_text(record, seat, key, text)


def with_question_asked(referee: Referee[S, A, V], seat: int, key: str) -> Record[S, A, V]:
    """Have a piece keep the question that its field now asks."""
    piece = papers_of(referee.record).pieces.get((seat, key))
    if piece is None:  # The names of real cards are no piece.
        return referee.record
    # A page would repeat a question that the piece still has.
    record = with_piece(referee.record, attrs.evolve(piece, question=""))
    fields = attrs.evolve(referee, record=record).page(seat).fields
    asked = next((field.question for field in fields if field.key == key), "")
    return with_piece(record, attrs.evolve(piece, question=asked))


def _with_change(kept: str, was: str, text: str) -> str:
    """Make the change from `was` to `text` in a piece that now holds `kept`.

    If another screen has written meanwhile, the piece holds both texts whole, and each screen's
    later text replaces its own. Making the same change again does nothing more.
    """
    if was in (kept, as_in_a_box(kept)):
        return text
    if text == was:
        return kept
    # A screen may be showing several texts already. Only those that it changed are replaced.
    held, old, new = (each.split(_BETWEEN_SCREENS) if each else [] for each in (kept, was, text))
    replaced = {*old} - {*new}
    # A text that this screen left alone is not put back if the other screen has only added to it.
    known = {*held, *(each for each in old if each in kept)}
    place = next((at for at, each in enumerate(held) if each in replaced), len(held))
    added = [each for each in new if each not in known]
    later = [each for each in held[place:] if each not in replaced]
    return _BETWEEN_SCREENS.join([*held[:place], *added, *later])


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
