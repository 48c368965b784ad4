"""The `replay` command."""

from argparse import Namespace
from collections.abc import Sequence

from cardrites.cli.console import Console
from cardrites.cli.registry import entry_for_save
from cardrites.core.game.events import Event
from cardrites.core.game.protocols import A, GameState, S, V
from cardrites.core.records.notes import Note, is_bookkeeping
from cardrites.core.records.record import Record
from cardrites.core.validation import as_int
from cardrites.hosting.players import names_for
from cardrites.hosting.sitting import sitting_in
from cardrites.pages.guides import guide_of, writing_label


def replay(options: Namespace, console: Console) -> None:
    """Tell a record from its start, with its notes."""
    entry = entry_for_save(options.file, options.game)
    record = Record.load(options.file, entry.loader)
    game, seat = record.game, options.seat
    if seat is not None:
        as_int(seat, "--seat", 0, game.players - 1)
    elif game.players == 1:
        seat = 0
    names = names_for(sitting_in(record).players, seat)
    notes = _notes_by_place(record, options.seat)
    history = _history(record)
    if not history:
        console.say("Nothing has happened in this game yet.")
        return

    def show_table(moment: Record[GameState, object, object]) -> None:
        console.show(moment.state if options.open else game.view(moment.state, seat))

    headings = () if entry.ours is None else entry.ours.headings
    show_table(history[0])
    console.say()
    for moment in history:
        for event in _last_events(moment):
            told = event.tell(names) if options.open else event.seen_by(seat).tell(names)
            if isinstance(event, headings):
                console.say("\n" + told, "heading")
            else:
                console.say(told, lead="  ")
        _show_notes(console, notes.pop(moment._last.actions, []))
    for later in notes.values():
        _show_notes(console, later)
    console.say()
    show_table(history[-1])


def _history(record: Record[S, A, V]) -> list[Record[S, A, V]]:
    """Return the record as it stood at the deal, and after each step."""
    history = [record]
    for _ in record.lines:
        history.append(history[-1].undo())
    history.reverse()
    if guide_of(record.game).holds(record):
        history.pop()  # Its last cards are stand-ins for real ones.
    return history


def _last_events(record: Record[S, A, V]) -> Sequence[Event]:
    return record._events(min(1, record._last.steps))


def _notes_by_place(record: Record[S, A, V], seat: int | None) -> dict[int, list[Note]]:
    """Gather the notes by the number of actions before them. A seat gets no other's writing."""
    hidden: tuple[str, ...] = ()
    if seat is not None:
        others = [other for other in range(record.game.players) if other != seat]
        hidden = tuple(writing_label(other, "") for other in others)
    notes: dict[int, list[Note]] = {}
    for note in record.notes:
        if note.text and not is_bookkeeping(note) and not note.label.startswith(hidden):
            notes.setdefault(note.after, []).append(note)
    return notes


def _show_notes(console: Console, notes: list[Note]) -> None:
    for note in notes:
        console.say(f"{note.label}: {note.text}" if note.label else note.text, lead="    | ")
