"""The `play` and `resume` commands."""

from argparse import Namespace
from pathlib import Path

from cardrites import dream, starmaker
from cardrites.cli import saves
from cardrites.cli.console import Console
from cardrites.cli.packs import pack_path, with_pack_noted
from cardrites.cli.registry import GameEntry, entry_for, entry_for_save
from cardrites.core.errors import InvalidArgument
from cardrites.core.files import remove_strays
from cardrites.core.game.protocols import A, S, V
from cardrites.core.records.notes import with_bookkeeping
from cardrites.core.records.record import Record
from cardrites.hosting import Table
from cardrites.hosting.guides import guide_for
from cardrites.hosting.players import HUMAN, parse_seats
from cardrites.hosting.sitting import sitting_in
from cardrites.hosting.table import assemble
from cardrites.starmaker.story.real_cards import REAL_CARDS


def play(options: Namespace, console: Console) -> None:
    """Start a game, and play it."""
    entry = entry_for(options.game)
    game = entry.table(
        options, None if options.seats is None else len(parse_seats(options.seats, None))
    )
    record = Record(game, options.seed)
    record = with_pack_noted(record, options.save or Path(game.name), options.pack, entry.schema)
    if options.real_cards:
        record = record.with_notes(with_bookkeeping(record.notes, REAL_CARDS, "yes"))
    if options.question is not None:
        record = _with_question(record, options)
    others = [next(iter(guide_for(Record(game, 0)).bots))] * (game.players - 1)
    seats = ",".join([HUMAN, *others]) if options.seats is None else options.seats
    table = _seated(entry, record, seats, options.pack)
    if options.real_cards and not (isinstance(game, starmaker.Game) and table._sitting.people):
        raise InvalidArgument("--real-cards is for a person who plays Star Maker")
    file = saves.create_save(options.save, game.name, table.dumps())
    entry.session(console, table, file).run(_naming(options.game))


def resume(options: Namespace, console: Console) -> None:
    """Play on from a save."""
    entry, file = entry_for_save(options.file, options.game), saves.SaveFile.read(options.file)
    record = Record.load(options.file, entry.loader)
    pack = pack_path(record, options.file, options.pack, entry.schema)
    record = with_pack_noted(record, options.file, options.pack, entry.schema)
    table = _seated(entry, record, options.seats, pack)
    if table._guide.waits(record) and not table._sitting.people:
        raise InvalidArgument("this game waits for real cards, which only a person can name")
    remove_strays(options.file)
    if options.seats is not None or options.pack is not None:
        file.write(table.dumps())
    entry.session(console, table, file).run(_naming(options.game))


def _seated(
    entry: GameEntry, record: Record[S, A, V], seats: str | None, pack: Path | None
) -> Table[S, A, V]:
    guide = guide_for(record, entry.load_pack(pack) if pack and entry.load_pack else None)
    record = guide.prepared(record)
    players = None if seats is None else parse_seats(seats, guide.bots)
    return assemble(
        record, sitting_in(record, guide.bots, players), guide.bots, guide, by_steps=True
    )


def _with_question(record: Record[S, A, V], options: Namespace) -> Record[S, A, V]:
    """Note the question for the first person at the table."""
    if not isinstance(record.game, dream.Game):
        raise InvalidArgument("--question is for Dream")
    kinds = [player.kind for player in parse_seats(options.seats or HUMAN, None)]
    seat = kinds.index(HUMAN) if HUMAN in kinds else 0
    return guide_for(record).write(record, seat, "question", options.question)


def _naming(game: str | None) -> list[str]:
    """A save never names code, so a user's game must be named again."""
    return ["--game", game] if game and ":" in game else []
