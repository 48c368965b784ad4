"""The `replay` command."""

from argparse import Namespace
from collections.abc import Mapping

from cardrites import catalog
from cardrites.cli.console import Console
from cardrites.cli.games import maker_for_save
from cardrites.cli.readers import seats_shown
from cardrites.core.game.protocols import A, GameState, S, V
from cardrites.core.records.history import Moment
from cardrites.core.records.labels import seat_named
from cardrites.core.records.notes import Piece
from cardrites.core.records.players import names_for
from cardrites.core.records.record import Record, papers_of
from cardrites.core.records.sitting import sitting_in
from cardrites.pages.guides import guide_of
from cardrites.pages.paging import Reader


def replay(options: Namespace, console: Console) -> None:
    """Tell a record from its start, with its notes."""
    record = Record.load(options.file, maker_for_save(options))
    game, sitting = record.game, sitting_in(record)
    writers = names_for(sitting.players, None)
    shown = {seat: writers[seat] for seat in seats_shown(options, sitting)}
    writing = _writing_by_place(record, shown)
    seat = 0 if game.players == 1 else options.seat
    names = names_for(sitting.players, seat)
    history = list(record.history)
    if guide_of(game).steward.holds(record):
        history.pop()  # Its last cards are stand-ins for real ones.
    if not history:
        console.say("Nothing has happened in this game yet.")
        return

    def show_table(moment: Moment[GameState, object, object]) -> None:
        table = moment.state if options.open else game.view(moment.state, seat)
        # A view that prints itself has the whole table, without the story that a page may tell.
        if not options.open and type(table).__str__ is object.__str__:
            guide = guide_of(game)
            then = record.undo(record.history[-1].steps - moment.steps)
            _, pack = guide.steward.prepare(then, None)
            table = Reader(guide, pack, seat, names).past_page(then)
        console.show(table)

    ours = catalog.entry_of(game)
    headings = () if ours is None else ours.headings
    show_table(history[0])
    console.say()
    for moment in history:
        for event in moment.events:
            told = event.tell(names) if options.open else event.seen_by(seat).tell(names)
            if isinstance(event, headings):
                console.say("\n" + told, "heading")
            else:
                console.say(told, lead="  ")
        _show_writing(console, writing.pop(moment.actions, []))
    for later in writing.values():
        _show_writing(console, later)
    console.say()
    show_table(history[-1])


def _writing_by_place(record: Record[S, A, V], seats: Mapping[int, str]) -> dict[int, list[str]]:
    """Gather the notes, and some seats' pieces, by the number of actions before them."""
    by_place: dict[int, list[str]] = {}
    others = [seat for seat in sitting_in(record).peoples_seats if seat not in seats]
    for entry in papers_of(record).entries:
        if isinstance(entry, Piece):
            is_shown, heading = entry.seat in seats, entry.key
            if is_shown and record.game.players > 1:
                heading = f"{seats[entry.seat]}, {heading}"
        else:
            is_shown, heading = seat_named(entry.label) not in others, entry.label
        if is_shown and entry.text:
            told = f"{heading}: {entry.text}" if heading else entry.text
            by_place.setdefault(entry.after, []).append(told)
    return by_place


def _show_writing(console: Console, texts: list[str]) -> None:
    for text in texts:
        console.say(text, lead="    | ")
