"""Converting a journey's writing from and to notes with labels such as `question 2`.

The place of such a note tells which visit it belongs to. Records of formats 1 and 2 hold them, and
`Record.note` and `Record.notes` take and give them. `core.records.labels` calls these functions.
"""

from collections.abc import Iterator, Sequence
from itertools import count

import attrs

from cardrites.core.records.notes import Note, Piece
from cardrites.core.records.papers import Entry, Papers
from cardrites.starmaker.model.state import State
from cardrites.starmaker.story.keys import FATE, TITLE_PAGE, Slot, fated_visit, slot_named

_DRAFT = "draft "


def entry_in(note: Note, state: State) -> Entry:
    """Return the piece that a note holds, or else the note. `state` is the state at its place."""
    key = _key(note.label, state)
    slot = slot_named(key, state.rules)
    if slot is None and key not in TITLE_PAGE:
        return note
    is_asked_for = slot is not None and slot.kind in ("question", FATE)
    given = is_asked_for and not note.label.startswith(_DRAFT)
    return Piece(0, key, note.text, note.question, given, note.after)


def note_of(piece: Piece, state: State) -> Note | None:
    """Return the note that `entry_in` takes for this piece, if there is one."""
    short = piece.key
    if slot := slot_named(piece.key, state.rules):
        short = f"{slot.kind} {slot.number}" if slot.number else slot.kind.replace("name", "world")
    labels = (short, _DRAFT + piece.key)
    notes = (Note(piece.after, piece.text, label, question=piece.question) for label in labels)
    return next((note for note in notes if entry_in(note, state) == piece), None)


def of_old_save(papers: Papers, states: Sequence[State]) -> Papers:
    """Finish converting a save, once `entry_in` has read each of its notes."""
    facts, entries = papers.facts, papers.entries
    if facts.edition or facts.seats:  # We wrote this save, so a bare note is the player's.
        entries = list(_with_free_notes(papers, states))
    if entries and not facts.edition:  # Release 0.1.0 named none.
        facts = attrs.evolve(facts, edition="1")
    return Papers.of(facts, entries)


def _key(label: str, state: State) -> str:
    if label.startswith(_DRAFT) or label in TITLE_PAGE:
        return label.removeprefix(_DRAFT)
    match label.casefold().split():
        case ["question", number] if len(number) == 1 and number in "12345":
            return Slot(state.visit, "question", int(number)).key(state.rules)
        case ["fate"]:
            return Slot(max(0, fated_visit(state)), FATE).key(state.rules)
    if label in ("world", "companion") or label.startswith("note "):
        return Slot(state.visit, "name" if label == "world" else label).key(state.rules)
    return ""


def _with_free_notes(papers: Papers, states: Sequence[State]) -> Iterator[Entry]:
    pieces = papers.pieces
    numbers: dict[int, Iterator[int]] = {}
    for entry in papers.entries:
        if isinstance(entry, Piece) or entry.label:
            yield entry
            continue
        state = states[entry.after]
        unused = numbers.setdefault(state.visit, count(1))
        keys = (Slot(state.visit, "note", number).key(state.rules) for number in unused)
        key = next(key for key in keys if (0, key) not in pieces)
        yield Piece(0, key, entry.text, after=entry.after)
