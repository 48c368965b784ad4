"""The mark by which a resumed game goes on with the piece that was being written."""

from cardrites.core.game.protocols import A, S, V
from cardrites.core.records.notes import with_bookkeeping
from cardrites.hosting import Table

_LABEL = "cardrites unfinished"


def marked(table: Table[S, A, V], seat: int, key: str) -> Table[S, A, V]:
    """Note that a seat is in the middle of a piece."""
    notes = with_bookkeeping(table.record.notes, _LABEL, f"{seat} {key}")
    return table.with_record(table.record.with_notes(notes))


def unmarked(table: Table[S, A, V]) -> Table[S, A, V]:
    """Note that nobody is in the middle of a piece."""
    notes = [note for note in table.record.notes if note.label != _LABEL]
    return table.with_record(table.record.with_notes(notes))


def unfinished_key(table: Table[S, A, V], seat: int) -> str | None:
    """Return the key of the piece that a seat left unfinished, if it did."""
    for note in table.record.notes:
        if note.label == _LABEL and note.text.startswith(f"{seat} "):
            return note.text.removeprefix(f"{seat} ")
        if note.label == _LABEL and not note.text:
            # In a save of 0.2.0 the mark is empty, and follows its piece.
            keys = list(table.writing(seat))
            return keys[-1] if keys else None
    return None
