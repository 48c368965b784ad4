"""The commands that write a document: `journal`, `print`, `pack` and `schema`."""

import json
from argparse import Namespace
from pathlib import Path

from cardrites import dream, json_schema, starmaker
from cardrites.cli import saves
from cardrites.cli.console import Console
from cardrites.cli.packs import pack_path
from cardrites.cli.registry import GAMES, configured, entry_for, entry_for_save
from cardrites.core.errors import InvalidArgument
from cardrites.core.files import is_special, write_file
from cardrites.core.records.record import Record
from cardrites.hosting.players import names_for
from cardrites.hosting.sitting import sitting_in


def journal(options: Namespace, console: Console) -> None:
    """Export a save as a book: a journey, or the readings of a dream."""
    entry = entry_for_save(options.file, None)
    record = Record.load(options.file, entry.loader)
    options.pack = pack_path(record, options.file, options.pack, entry.schema)
    book: starmaker.Journal | dream.Journal
    if isinstance(entry.standard, starmaker.Game):
        journey = Record.load(options.file, starmaker.Game)
        book = starmaker.journal(journey, options.pack and starmaker.load_pack(options.pack))
    else:
        sitting = sitting_in(record, None, None)
        names = dict(enumerate(names_for(sitting.players, None)))
        read = {seat: names[seat] for seat in sitting.people} or names
        book = dream.journal(
            Record.load(options.file, dream.Game),
            options.pack and dream.load_pack(options.pack),
            read,
        )
    suffix = options.output.suffix.casefold() if options.output else ""
    as_html = options.format == "html" if options.format else suffix in (".html", ".htm")
    deliver(
        book.html() if as_html else book.markdown(keep_markdown=options.keep_markdown),
        options,
        console,
    )


def print_cards(options: Namespace, console: Console) -> None:
    """Write the sheets to print."""
    if options.what == "starmaker":
        options.output = options.output or Path("starmaker-sheets.html")
        prose = options.pack and starmaker.load_pack(options.pack)
        sheets = starmaker.play_sheets(
            options.paper, configured(starmaker.Game(), options).rules, prose
        )
    else:
        options.output = options.output or Path(f"dream-{options.what}.html")
        rules, pack = (
            configured(dream.Game(1), options).rules,
            options.pack and dream.load_pack(options.pack),
        )
        if options.what == "deck":
            sheets = dream.deck_sheets(options.paper, rules, pack, backs=options.backs)
        else:
            sheets = dream.marking_sheet(options.paper, rules)
    deliver(sheets, options, console)


def pack(options: Namespace, console: Console) -> None:
    """Write a pack to start from, or check one."""
    prose = GAMES[options.game].schema
    assert prose is not None
    if options.check is None:
        deliver(prose.template, options, console)
    else:
        prose.load(options.check)
        console.say(f"{options.check} is a good pack for {options.game}.")


def schema(options: Namespace, console: Console) -> None:
    """Write the JSON Schema of a game's documents."""
    deliver(
        json.dumps(json_schema(entry_for(options.game).game), indent=2) + "\n", options, console
    )


def deliver(text: str, options: Namespace, console: Console) -> None:
    """Write a document to `--output`, or print it."""
    path: Path | None = options.output
    if path is None or str(path) == "-":
        console.write_document(text)
        return
    for source in (getattr(options, name, None) for name in ("file", "pack", "orders")):
        if source is not None and path.exists() and path.samefile(source):
            raise InvalidArgument(f"{path} is this command's own input: choose another name")
    saves.check_free(path, options.force)
    (write_file if options.force or is_special(path) else saves.create)(path, text)
    if not is_special(path):
        console.say(f"Wrote {path}.")
