"""The note by which a record knows the pack that it was played with."""

from collections.abc import Iterable

import attrs

from cardrites.core.records.notes import Note

PACK_LABEL = "cardrites pack"


@attrs.frozen
class PackMark:
    """Where a pack was, seen from the save's folder, and a digest of its questions."""

    path: str
    questions: str

    def as_text(self) -> str:
        """Write the text of the note."""
        return f"{self.path}\nquestions {self.questions}"


def pack_mark(notes: Iterable[Note]) -> PackMark | None:
    """Find the mark among a record's notes."""
    for note in notes:
        if note.label == PACK_LABEL:
            path, _, questions = note.text.partition("\nquestions ")
            return PackMark(path, questions.strip())
    return None
