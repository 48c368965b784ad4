"""Prose that travels with a record: notes, and the players' pieces of writing."""

from typing import final

import attrs

from cardrites.core.errors import InvalidArgument
from cardrites.core.validation import as_instance, as_int

LONGEST_NOTE = 100_000
LONGEST_LABEL = 200


@attrs.frozen
class Note:
    """A text that is kept in a record. It never affects the game.

    `record.note(text)` adds one, and `record.notes` lists them.

    Attributes:
        after: How many actions had been taken when the note was written.
        text: Any text, of at most 100,000 characters.
        label: A name of your own for this kind of note, of at most 200 characters.
        question: What the writer was asked, if the note holds a `Piece`.
    """

    after: int
    text: str
    label: str = ""
    question: str = attrs.field(default="", kw_only=True, repr=False)

    def __attrs_post_init__(self) -> None:
        as_int(self.after, "a note's place", 0)
        _check_length(self.text, LONGEST_NOTE, "a note")
        _check_length(self.label, LONGEST_LABEL, "a note's label")
        _check_length(self.question, LONGEST_NOTE, "a question")


@final
@attrs.frozen
class Piece:
    """One piece of a player's writing, such as the answer to a question.

    `record.pieces` lists them. A table adds them, as do functions such as `write_answer`.

    Attributes:
        seat: Who wrote it.
        key: Its name, which is the key of its field on a page.
        text: What the player wrote.
        question: The question as it was asked. It is empty if the record was not told.
        given: Whether the player has handed it in, as an answer in Star Maker is for a card. An
            undo that takes back that move clears this, so that the piece can be given again.
        after: How many actions had been taken when it was begun, or handed in.
    """

    seat: int
    key: str
    text: str
    question: str = ""
    given: bool = False
    after: int = 0

    def __attrs_post_init__(self) -> None:
        _check_length(self.text, LONGEST_NOTE, "a note")
        _check_length(self.question, LONGEST_NOTE, "a question")


def as_note_text(text: str) -> str:
    """Check that a note could hold this."""
    _check_length(text, LONGEST_NOTE, "a note")
    return text


def joined(*texts: str) -> str:
    """Make paragraphs of some texts, less any that are blank."""
    return "\n\n".join(text for text in texts if text.strip())


def _check_length(text: str, limit: int, what: str) -> None:
    if len(as_instance(text, str, what)) > limit:
        raise InvalidArgument(f"{what} may have at most {limit:,} characters")
