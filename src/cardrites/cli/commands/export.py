"""The commands that write a document: `journal`, `print`, `pack` and `schema`."""

import json
from argparse import Namespace
from pathlib import Path

from cardrites import dream, json_schema, starmaker
from cardrites.cli import saves
from cardrites.cli.console import Console
from cardrites.cli.packs import pack_path
from cardrites.cli.registry import GAMES, configured, entry_for
from cardrites.core.errors import InvalidArgument
from cardrites.core.files import is_special, write_file
from cardrites.core.records.record import Record


def journal(options: Namespace, console: Console) -> None:
    """Export a Star Maker save as a book."""
    record = Record.load(options.file, starmaker.Game)
    options.pack = pack_path(record, options.file, options.pack, GAMES["starmaker"].schema)
    book = starmaker.journal(record, options.pack and starmaker.load_pack(options.pack))
    suffix = options.output.suffix.casefold() if options.output else ""
    as_html = options.format == "html" if options.format else suffix in (".html", ".htm")
    deliver(book.html() if as_html else book.markdown(), options, console)


def print_cards(options: Namespace, console: Console) -> None:
    """Write the sheets to print."""
    rules = configured(dream.Game(1), options).rules
    pack = None if options.pack is None else dream.load_pack(options.pack)
    options.output = options.output or Path(f"dream-{options.what}.html")
    if options.what == "deck":
        deliver(dream.deck_sheets(options.paper, rules, pack), options, console)
    else:
        deliver(dream.marking_sheet(options.paper, rules), options, console)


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
