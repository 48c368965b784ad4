"""The `play` and `resume` commands."""

from argparse import Namespace
from typing import TypeAlias

import attrs

from cardrites import catalog
from cardrites.cli import saves
from cardrites.cli.console import Console
from cardrites.cli.games import game_for, maker_for_save
from cardrites.cli.own_games import is_own_game
from cardrites.cli.packs import load_pack, pack_for
from cardrites.cli.suggestions import command_line, suggest_resuming
from cardrites.cli.terminal.session import Session
from cardrites.core.errors import InvalidArgument
from cardrites.core.files import read_file
from cardrites.core.game.protocols import GameState
from cardrites.core.records.players import parse_seats
from cardrites.core.records.record import Record, facts_of, with_facts
from cardrites.core.records.sitting import sitting_in, with_sitting
from cardrites.core.records.syntax import LARGEST_RECORD
from cardrites.hosting import Keeper, Table
from cardrites.pages.guides import ready_bots

_AnyRecord: TypeAlias = Record[GameState, object, object]
_AnyTable: TypeAlias = Table[GameState, object, object]


def play(options: Namespace, console: Console) -> None:
    """Start a game, and play it."""
    seats = options.seats
    game = game_for(options, seated=None if seats is None else len(parse_seats(seats, kinds=None)))
    record, pack = Record(game, options.seed), load_pack(game, options.pack)
    if seats is None:
        table = Table(record, pack=pack, follow=False)
    else:
        table = _seated(record, seats, pack)
    if options.real_cards:
        table = _with_real_cards(table)
    if options.question is not None:
        table = _with_question(table, options.question)
    try:
        keeper = Keeper.create(table, options.save, follows_moves=options.browser)
    except FileExistsError:
        advice = f"choose another name, or go on with: {command_line('resume', str(options.save))}"
        raise InvalidArgument(f"{options.save} already exists: {advice}") from None
    _play_on(options, console, keeper)


def resume(options: Namespace, console: Console) -> None:
    """Play on from a save."""
    make_game = maker_for_save(options)
    content, record = read_file(
        options.file, LARGEST_RECORD, lambda data: (data, Record.loads(data, make_game))
    )
    pack = pack_for(record, options.file, options.pack)
    table = _seated(record, options.seats, pack)
    if not table.people and table.pending is None and record.state.outcome is None:
        raise InvalidArgument("this game waits for a person: use --seats")
    keeper = Keeper(table, options.file, content, follows_moves=options.browser)
    is_changed = options.seats is not None or options.pack is not None
    # A keeper saves any new table, and so the file learns of the new seats or pack.
    keeper.change(lambda same: same.with_record(same.record) if is_changed else same)
    saves.tell_news(console, keeper)
    _play_on(options, console, keeper)


def _play_on(
    options: Namespace, console: Console, keeper: Keeper[GameState, object, object]
) -> None:
    flags = _flags_naming(options.game)
    if not options.browser:
        Session(console, keeper, flags).run()
        return
    from cardrites.cli import browser  # Only this needs a server loaded.

    try:
        browser.serve(console, keeper)
    except KeyboardInterrupt:
        suggest_resuming(console, saves.ensure_saved(console, keeper), [*flags, "--browser"])
        raise


def _seated(record: _AnyRecord, seats: str | None, pack: object) -> _AnyTable:
    bots = ready_bots(record.game)
    players = None if seats is None else parse_seats(seats, bots)
    sitting = sitting_in(record, bots=bots, players=players)
    sitting = attrs.evolve(sitting, lent=sitting.lent - {*sitting.people})
    return Table(with_sitting(record, sitting), pack=pack, follow=False)


def _with_real_cards(table: _AnyTable) -> _AnyTable:
    if not (isinstance(table.record.state, catalog.starmaker.State) and table.people):
        raise InvalidArgument("--real-cards is for a person who plays Star Maker")
    record = table.record
    return table.with_record(with_facts(record, attrs.evolve(facts_of(record), real_cards=True)))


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
