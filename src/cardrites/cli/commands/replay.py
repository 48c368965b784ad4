"""The `replay` command."""

from argparse import Namespace

from cardrites.cli.console import Console
from cardrites.cli.registry import entry_for_save
from cardrites.core.game.protocols import A, S, V
from cardrites.core.records.notes import Note, is_bookkeeping
from cardrites.core.records.record import Record
from cardrites.core.validation import as_int
from cardrites.hosting.players import names_for
from cardrites.hosting.sitting import sitting_in
from cardrites.pages.guides import guide_of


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
    points = [record]
    for _ in record.lines:
        points.append(points[-1].undo())
    if guide_of(game).holds(record):
        del points[0]  # Its last cards are stand-ins.
    if not points:
        console.say("Nothing has happened in this game yet.")
        return
    first, last = next(record.replay()), points[0].state
    headings = () if entry.ours is None else entry.ours.headings
    console.show(first if options.open else game.view(first, seat))
    console.say()
    for done, point in enumerate(reversed(points)):
        for event in point._events(min(1, done)):
            told = (event if options.open else event.seen_by(seat)).tell(names)
            if isinstance(event, headings):
                console.say("\n" + told, "heading")
            else:
                console.say(told, lead="  ")
        _show_notes(console, notes.pop(point._last.actions, []))
    for later in notes.values():
        _show_notes(console, later)
    console.say()
    console.show(last if options.open else game.view(last, seat))


def _notes_by_place(record: Record[S, A, V], seat: int | None) -> dict[int, list[Note]]:
    """Gather the writing, less any other seat's if just one seat's story is told."""
    others = [] if seat is None else [n for n in range(record.game.players) if n != seat]
    hidden = tuple(f"seat {other} " for other in others)
    notes: dict[int, list[Note]] = {}
    for note in record.notes:
        if note.text and not is_bookkeeping(note) and not note.label.startswith(hidden):
            notes.setdefault(note.after, []).append(note)
    return notes


def _show_notes(console: Console, notes: list[Note]) -> None:
    for note in notes:
        console.say(f"{note.label}: {note.text}" if note.label else note.text, lead="    | ")
