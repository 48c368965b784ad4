"""The `play` and `resume` commands."""

from argparse import Namespace
from pathlib import Path
from typing import TypeAlias

import attrs

from cardrites import catalog
from cardrites.cli import saves
from cardrites.cli.console import Console
from cardrites.cli.own_games import is_own_game
from cardrites.cli.packs import pack_path, with_pack_noted
from cardrites.cli.registry import entry_for, entry_for_save
from cardrites.cli.suggestions import suggest_resuming
from cardrites.cli.terminal.session import Session
from cardrites.core.errors import InvalidArgument
from cardrites.core.files import remove_strays
from cardrites.core.game.protocols import GameState
from cardrites.core.records.record import Record
from cardrites.hosting import Table
from cardrites.hosting.players import HUMAN, parse_seats, ready_bots
from cardrites.hosting.sitting import sitting_in, with_sitting

_AnyRecord: TypeAlias = Record[GameState, object, object]
_AnyTable: TypeAlias = Table[GameState, object, object]


def play(options: Namespace, console: Console) -> None:
    """Start a game, and play it."""
    entry, seats = entry_for(options.game), options.seats
    if seats is None:
        game = entry.game_for(options, seated=None)
        usual_bot = next(iter(ready_bots(game)))
        seats = ",".join([HUMAN] + [usual_bot] * (game.players - 1))
    else:
        game = entry.game_for(options, seated=len(parse_seats(seats, kinds=None)))
    record = Record(game, options.seed)
    record = with_pack_noted(
        record, options.save or Path(game.name), options.pack, entry.pack_reader
    )
    table = _seated(record, seats, entry.load_pack(options.pack), options.browser)
    if options.real_cards:
        table = _with_real_cards(table)
    if options.question is not None:
        table = _with_question(table, options.question)
    file = saves.create_save(options.save, game.name, table.dumps())
    _play_on(options, console, table, file)


def resume(options: Namespace, console: Console) -> None:
    """Play on from a save."""
    entry, file = entry_for_save(options.file, options.game), saves.SaveFile.read(options.file)
    record = Record.load(options.file, entry.loader)
    pack = pack_path(record, options.file, options.pack, entry.pack_reader)
    record = with_pack_noted(record, options.file, options.pack, entry.pack_reader)
    table = _seated(record, options.seats, entry.load_pack(pack), options.browser)
    if not table.people and table.pending is None and record.state.outcome is None:
        raise InvalidArgument("this game waits for a person, as to name real cards: use --seats")
    remove_strays(options.file)
    if options.seats is not None or options.pack is not None:
        file.write(table.dumps())
    _play_on(options, console, table, file)


def _play_on(options: Namespace, console: Console, table: _AnyTable, file: saves.SaveFile) -> None:
    flags = _flags_naming(options.game)
    if not options.browser:
        Session(console, table, file, flags).run()
        return
    from cardrites.cli import browser  # Only this needs a server loaded.

    saved = browser.SavedTable(console, table, file)
    try:
        browser.serve(saved)
    except KeyboardInterrupt:
        saved.close()
        suggest_resuming(console, saved.autosave.path, [*flags, "--browser"])
        raise


def _seated(record: _AnyRecord, seats: str | None, pack: object, in_browser: bool) -> _AnyTable:
    bots = ready_bots(record.game)
    players = None if seats is None else parse_seats(seats, bots)
    sitting = sitting_in(record, bots=bots, players=players)
    sitting = attrs.evolve(sitting, lent=sitting.lent - {*sitting.people})
    # People at one screen agree on an undo among themselves. The terminal passes `agreed=True`
    # for that. The clickable table can't, so its table allows every undo, and its save says so.
    shared = in_browser and len(sitting.people) > 1
    return Table(with_sitting(record, sitting), allow_undo=shared, pack=pack, follow=False)


def _with_real_cards(table: _AnyTable) -> _AnyTable:
    if not (isinstance(table.record.state, catalog.starmaker.State) and table.people):
        raise InvalidArgument("--real-cards is for a person who plays Star Maker")
    # Loading it again gives a record that the type checker knows to be Star Maker's.
    journey = Record.loads(table.record.dumps(), catalog.starmaker.Game)
    marked = catalog.starmaker.with_real_cards(journey)
    return table.with_record(table.record.with_notes(marked.notes))


def _with_question(table: _AnyTable, question: str) -> _AnyTable:
    """Note the question for the first person at the table."""
    seat = table.people[0] if table.people else 0
    for field in table.page(seat).fields:
        if field.word == "question":
            return table.write(seat, field.key, question)
    raise InvalidArgument("--question is for Dream")


def _flags_naming(game: str | None) -> list[str]:
    """A save never names code, so a user's game must be named again."""
    if game is not None and is_own_game(game):
        return ["--game", game]
    return []
