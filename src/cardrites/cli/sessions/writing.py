"""Prose that is typed a line at a time.

A piece that is not finished is a record's last note but one. The last is a mark, so that a game
which is resumed goes on with the same piece.
"""

import attrs

from cardrites.core.game.protocols import A, S, V
from cardrites.core.records.notes import Note, is_bookkeeping
from cardrites.core.records.record import Record

_OPEN = "cardrites unfinished"


def open_piece(record: Record[S, A, V]) -> Note | None:
    """Return the piece that is being written, if there is one."""
    match record.notes[-2:]:
        case piece, Note(after, _, label) if label == _OPEN and not is_bookkeeping(piece):
            return piece if piece.after == after == len(record.actions) else None
    return None


def left_open(record: Record[S, A, V]) -> Record[S, A, V]:
    """Mark the last note as not finished."""
    return record.note("", _OPEN)


def closed(record: Record[S, A, V]) -> Record[S, A, V]:
    """Mark no note as being written."""
    return record.with_notes([note for note in record.notes if note.label != _OPEN])


def rewritten(record: Record[S, A, V], text: str) -> Record[S, A, V]:
    """Replace the text of the piece that is being written."""
    *earlier, piece, mark = record.notes
    return record.with_notes([*earlier, attrs.evolve(piece, text=text), mark])
