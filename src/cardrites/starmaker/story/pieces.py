"""Each piece of a journey's writing has a key, such as `world 3 question 2`, that never changes.

A piece is usually a note with a label such as `question 2`, placed within its visit. A piece that
can't stand there yet is a draft: an answer that has drawn no card, a fate that is being told, or
anything of a visit that an undo has taken back. A draft's label is `draft` and then its key.
"""

import re
from collections.abc import Sequence

import attrs

from cardrites.core.errors import InvalidArgument
from cardrites.core.records.notes import Note, is_bookkeeping
from cardrites.core.wording import quoted
from cardrites.starmaker.model.rules import Rules
from cardrites.starmaker.model.state import State
from cardrites.starmaker.story.writing import (
    DRAFT,
    FATE,
    TITLE_PAGE,
    StarMakerRecord,
    fated_visit,
    place_name,
    question_of,
)

_KEY = re.compile(
    r"(?:world ([1-9]|10)|final) (question [1-5]|fate|name|companion|note [1-9][0-9]{0,5})"
)
_NUMBERED_NOTE = re.compile(r"note [1-9][0-9]{0,5}")


@attrs.frozen
class Piece:
    """Where a piece of writing belongs.

    Attributes:
        visit: Its visit, or `None` for the title page.
        what: `question 2`, `fate`, `name`, `companion`, `note 1`, or an entry of the title page.
    """

    visit: int | None
    what: str

    def key(self, rules: Rules) -> str:
        """Write the piece's key."""
        return self.what if self.visit is None else f"{place_name(self.visit, rules)} {self.what}"

    @property
    def label(self) -> str:
        """The label of its note, unless that is a draft."""
        return "world" if self.what == "name" else self.what


def piece_named(key: str, rules: Rules) -> Piece | None:
    """Read a key."""
    if key in TITLE_PAGE:
        return Piece(None, key)
    parts = _KEY.fullmatch(key)
    if parts is None:
        return None
    world_number, what = parts.groups()
    piece = Piece(int(world_number) - 1 if world_number else rules.visits, what)
    return piece if piece.key(rules) == key else None


def drafted_piece(note: Note, rules: Rules) -> Piece | None:
    """Return the piece that a note is a draft of, if it is one."""
    if not note.label.startswith(DRAFT):
        return None
    return piece_named(note.label.removeprefix(DRAFT), rules)


def pieces_in(record: StarMakerRecord) -> dict[Piece, int]:
    """Find each piece of writing, with the index of its note in the record's notes."""
    states = list(record.replay())
    found: dict[Piece, int] = {}
    # Each note that is no piece of its own, as its index and its visit. These become `note 1`, ...
    others: list[tuple[int, int]] = []
    for index, note in enumerate(record.notes):
        if is_bookkeeping(note):
            continue
        piece = _piece_of(note, states[note.after])
        if piece is None:
            others.append((index, states[note.after].visit))
        elif piece in found and piece.visit is not None and piece.what not in ("name", "companion"):
            others.append((index, piece.visit))
        else:
            found[piece] = index  # Of two titles or names, a journal prints the later.
    last_numbers: dict[int, int] = {}
    for index, visit in others:
        number = last_numbers.get(visit, 0) + 1
        while Piece(visit, f"note {number}") in found:
            number += 1
        found[Piece(visit, f"note {number}")] = index
        last_numbers[visit] = number
    return dict(sorted(found.items(), key=lambda pair: pair[1]))


def with_piece(record: StarMakerRecord, key: str, text: str) -> StarMakerRecord:
    """Keep the text of a piece, in place of any that it had."""
    piece = piece_named(key, record.state.rules)
    if piece is None:
        raise InvalidArgument(f"a journey has no place to write that is called {quoted(key)}")
    notes = list(record.notes)
    index = pieces_in(record).get(piece)
    if index is not None:
        notes[index] = attrs.evolve(notes[index], text=text)
        return record.with_notes(notes)
    place = _place_for(piece, list(record.replay()))
    if place is None:
        return record.with_notes([*notes, Note(len(record.actions), text, DRAFT + key)])
    return record.with_notes([*notes, Note(place, text, piece.label)])


def _piece_of(note: Note, state: State) -> Piece | None:
    if drafted := drafted_piece(note, state.rules):
        return drafted
    if note.label in TITLE_PAGE:
        return Piece(None, note.label)
    if number := question_of(note):
        return Piece(state.visit, f"question {number}")
    if note.label.casefold() == FATE:
        return Piece(max(0, fated_visit(state)), FATE)
    if note.label == "world":
        return Piece(state.visit, "name")
    if note.label == "companion" or _NUMBERED_NOTE.fullmatch(note.label):
        return Piece(state.visit, note.label)
    return None


def _place_for(piece: Piece, states: Sequence[State]) -> int | None:
    """Say after how many actions a new piece stands, or give `None` if it must be a draft."""
    if piece.visit is None:
        return 0
    if piece.what == FATE or piece.what.startswith("question"):
        return None
    places = [place for place, state in enumerate(states) if state.visit == piece.visit]
    return places[-1] if places else None
