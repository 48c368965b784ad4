"""The commands that write a document: `journal`, `print` and `pack`."""

from argparse import Namespace
from pathlib import Path

from cardrites import dream, starmaker
from cardrites.cli import saves
from cardrites.cli.console import Console
from cardrites.cli.packs import pack_path
from cardrites.cli.registry import GAMES, configured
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
    schema = GAMES[options.game].schema
    assert schema is not None
    if options.check is None:
        deliver(schema.template, options, console)
    else:
        schema.load(options.check)
        console.say(f"{options.check} is a good pack for {options.game}.")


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
