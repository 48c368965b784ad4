"""Prose that travels with a record."""

from collections.abc import Iterable

import attrs

from cardrites.core.errors import InvalidArgument
from cardrites.core.validation import as_instance, as_int

LONGEST_NOTE = 100_000
LONGEST_LABEL = 200


@attrs.frozen
class Note:
    """A piece of writing that is kept in a record. It never affects the game.

    `record.note(text)` adds one, and `record.notes` lists them.

    Attributes:
        after: How many actions had been taken when the note was written.
        text: Any text, of at most 100,000 characters.
        label: A name of your own for this kind of note, of at most 200 characters.
    """

    after: int
    text: str
    label: str = ""

    def __attrs_post_init__(self) -> None:
        as_int(self.after, "a note's place", 0)
        if len(as_instance(self.text, str, "a note")) > LONGEST_NOTE:
            raise InvalidArgument(f"a note may have at most {LONGEST_NOTE:,} characters")
        if len(as_instance(self.label, str, "a note's label")) > LONGEST_LABEL:
            raise InvalidArgument(f"a note's label may have at most {LONGEST_LABEL} characters")


def is_bookkeeping(note: Note) -> bool:
    """Say whether a note is one that cardrites keeps for itself, and not a player's writing."""
    return note.label.startswith("cardrites ")


def with_bookkeeping(notes: Iterable[Note], label: str, text: str) -> list[Note]:
    """Set our note with this label. It goes before the first action, so no undo removes it."""
    return [Note(0, text, label), *(note for note in notes if note.label != label)]
