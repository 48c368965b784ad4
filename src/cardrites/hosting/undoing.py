"""How far an undo goes back, and what it costs."""

import textwrap
from collections.abc import Collection, Sequence
from typing import Generic

import attrs

from cardrites.core.errors import IllegalAction
from cardrites.core.game.protocols import A, S, V
from cardrites.core.records.notes import Note, is_bookkeeping
from cardrites.core.records.record import Record
from cardrites.core.wording import listed


@attrs.frozen
class Undo(Generic[S, A, V]):
    """Going back to the last real choice that a person made.

    Attributes:
        record: The game as it was then.
        mover: Whose choice it was.
        reveals: Whether a card has been seen since.
        overrules: Whether the host has intervened since.
        erased: The writing since.
    """

    record: Record[S, A, V]
    mover: int
    reveals: bool
    overrules: bool
    erased: tuple[Note, ...]

    def costs(self, seat: int | None, names: Sequence[str]) -> list[str]:
        """Say what a seat should know before it undoes."""
        costs = {
            f"This takes back a move by {names[self.mover]}.": self.mover != seat,
            "This takes back a card that has been seen.": self.reveals,
            f"It erases {listed(map(named_note, self.erased))}.": bool(self.erased),
        }
        return [cost for cost, applies in costs.items() if applies]


def plan_undo(record: Record[S, A, V], people: Collection[int]) -> Undo[S, A, V]:
    """Find what an undo would do, or refuse if there is nothing to undo."""
    earlier, lines = record, record.lines
    for steps in range(1, len(lines) + 1):
        earlier = earlier.undo()
        mover = earlier.state.to_act
        if (
            mover is not None
            and mover in people
            and len(record.game.legal_actions(earlier.state)) > 1
        ):
            later = record.notes[len(earlier.notes) :]
            erased = tuple(note for note in later if note.text and not is_bookkeeping(note))
            overrules = len(record.actions) - len(earlier.actions) < steps
            return Undo(earlier, mover, record.undo_reveals(steps), overrules, erased)
    raise IllegalAction("nothing_to_undo", "there is nothing to undo")


def named_note(note: Note) -> str:
    """Name a piece of writing by what it is for, and by how it begins."""
    what = f"answer to {note.label}" if note.label.startswith("question") else note.label or "note"
    return f'your {what}, "{textwrap.shorten(note.text, 40, placeholder="...")}"'
