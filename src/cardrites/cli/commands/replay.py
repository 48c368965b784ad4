"""The `replay` command."""

from argparse import Namespace

from cardrites.cli.console import Console
from cardrites.cli.registry import entry_for_save
from cardrites.core.records.notes import Note, is_bookkeeping
from cardrites.core.records.record import Record
from cardrites.core.validation import whole
from cardrites.hosting.players import names_for
from cardrites.hosting.sitting import sitting_in


def replay(options: Namespace, console: Console) -> None:
    """Tell a record from its start, with its notes."""
    entry = entry_for_save(options.file, options.game)
    record = Record.load(options.file, entry.loader)
    game, seat = record.game, options.seat
    if seat is not None:
        whole(seat, "--seat", 0, game.players - 1)
    elif game.players == 1:
        seat = 0
    names = names_for(sitting_in(record, None, None).players, seat)
    notes: dict[int, list[Note]] = {}
    for note in record.notes:
        if note.text and not is_bookkeeping(note):
            notes.setdefault(note.after, []).append(note)
    points = [record]
    for _ in record.lines:
        points.append(points[-1].undo())
    first = next(record.replay())
    console.show(first if options.open else game.view(first, seat))
    console.say()
    for done, point in enumerate(reversed(points)):
        for event in point._events(min(1, done)):
            entry.session.tell(console, event if options.open else event.seen_by(seat), names)
        for note in notes.pop(point._last.actions, []):
            console.say(f"{note.label}: {note.text}" if note.label else note.text, lead="    | ")
    console.say()
    console.show(record.state if options.open else game.view(record.state, seat))
