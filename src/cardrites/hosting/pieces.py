"""The pieces of writing in a record, to reread and to change."""

from collections.abc import Sequence

import attrs

from cardrites.core.errors import InvalidArgument
from cardrites.core.game.protocols import A, S, V
from cardrites.core.records.notes import Note
from cardrites.core.records.record import Record
from cardrites.core.validation import whole


def chosen(pieces: Sequence[tuple[str, Note]], number: int) -> Note:
    """Return one of the pieces that a guide lists, counted from 1."""
    if not pieces:
        raise InvalidArgument("nothing has been written yet")
    return pieces[whole(number, "the number of a piece", 1, len(pieces)) - 1][1]


def rewritten(record: Record[S, A, V], piece: Note, text: str) -> Record[S, A, V]:
    """Replace the text of a note. If the record no longer has it, keep the text as a new one."""
    notes = list(record.notes)
    if piece not in notes:
        return record.note(text)
    notes[notes.index(piece)] = attrs.evolve(piece, text=text)
    return record.with_notes(notes)
