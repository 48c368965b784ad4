"""The commands that write a document: `journal`, `print`, `pack` and `schema`."""

import json
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from cardrites import catalog
from cardrites.cli import saves
from cardrites.cli.commands.images import file_name
from cardrites.cli.console import Console
from cardrites.cli.games import configured, game_named, maker_for_save
from cardrites.cli.own_cards import every_copy, report_cut_short
from cardrites.cli.own_games import is_own_game
from cardrites.cli.packs import pack_for
from cardrites.cli.readers import seats_shown
from cardrites.core.codec.games import json_schema
from cardrites.core.errors import InvalidArgument
from cardrites.core.files import create_file, is_special, write_file
from cardrites.core.records.players import names_for
from cardrites.core.records.record import Record
from cardrites.core.records.sitting import sitting_in
from cardrites.core.wording import listed
from cardrites.display.pictures import CardFace, title_of
from cardrites.display.stock import Stock
from cardrites.packs.marks import file_of, pack_warning
from cardrites.pages.guides import guide_of


def journal(options: Namespace, console: Console) -> None:
    """Export a save as the book that its game's guide makes."""
    record = Record.load(options.file, maker_for_save(options))
    pack = pack_for(record, options.file, options.pack)
    guide, sitting = guide_of(record.game), sitting_in(record)
    seats, names = seats_shown(options, sitting), names_for(sitting.players, None)
    if not seats:
        seats = sorted(sitting.peoples_seats)
        if any(text.strip() for seat in seats for text in record.writing(seat).values()):
            whose = listed([f"--seat {seat} for {names[seat]}" for seat in seats], "or")
            raise InvalidArgument(f"say whose journal you want: {whose}, or else --everyone")
    if warning := pack_warning(record, pack):
        console.complain(warning)
    record, prose = guide.steward.prepare(record, pack)
    book = guide.journal(record, {seat: sitting.writer(seat) for seat in seats}, prose)
    if _wants_html(options):
        text = book.html()
    else:
        text = book.markdown(keep_markdown=options.keep_markdown)
    _deliver(
        console, text, options.output, force=options.force, inputs=[options.file, file_of(pack)]
    )


def _wants_html(options: Namespace) -> bool:
    if options.format is not None:
        return bool(options.format == "html")
    return options.output is not None and options.output.suffix.casefold() in (".html", ".htm")


def print_cards(options: Namespace, console: Console) -> None:
    """Write the sheets to print."""
    _check_deck_flags(options)
    if is_own_game(options.what):
        _print_own_cards(options, console)
        return
    if options.what == "starmaker":
        output = options.output or Path("starmaker-sheets.html")
        sheets = _starmaker_sheets(options)
    else:
        output = options.output or Path(f"dream-{options.what}.html")
        sheets = _dream_sheets(options)
    _deliver(console, sheets, output, force=options.force, inputs=[options.pack, options.orders])
    if options.what == "deck" and options.pack:
        for warning in _overlong("dream", options.pack):
            console.complain(warning)


def _print_own_cards(options: Namespace, console: Console) -> None:
    if options.pack is not None:
        raise InvalidArgument("--pack is not for a game of your own, whose deck has its words")
    game = configured(game_named(options.what), options, options.players)
    faces = [CardFace(card) for card in every_copy(game)]
    stock = Stock(options.size or "poker", options.bleed or 0)
    fronts = {face: stock.front(face) for face in set(faces)}
    sheets = stock.sheets(
        game.name,
        [fronts[face] for face in faces],
        options.paper,
        backs=options.backs,
        back_offset=options.back_offset or (0, 0),
        back=faces[0].back,
    )
    output = options.output or Path(f"{file_name(game.name)}-deck.html")
    _deliver(console, sheets, output, force=options.force)
    report_cut_short(map(title_of, filter(stock.cuts_short, faces)), console)


def _check_deck_flags(options: Namespace) -> None:
    if options.players is not None and not is_own_game(options.what):
        raise InvalidArgument("--players is for a game of your own, whose deck may depend on it")
    if options.what == "deck" or is_own_game(options.what):
        if options.back_offset is not None and not options.backs:
            raise InvalidArgument("--back-offset moves the backs, so it needs --backs")
        return
    given = {"--size": options.size, "--bleed": options.bleed, "--back-offset": options.back_offset}
    for flag, value in given.items():
        if value is not None:
            raise InvalidArgument(f"{flag} is for print deck, not for print {options.what}")
    if options.backs:
        raise InvalidArgument(f"--backs is for print deck, not for print {options.what}")


def _overlong(game: str, path: Path) -> list[str]:
    return [
        f"{name} is too long for its printed card, and is cut short there."
        for name in catalog.named(game).overlong(path)
    ]


def _starmaker_sheets(options: Namespace) -> str:
    rules = configured(catalog.starmaker.Game(), options).rules
    prose = None if options.pack is None else catalog.starmaker.load_pack(options.pack)
    return catalog.starmaker.play_sheets(options.paper, rules, prose)


def _dream_sheets(options: Namespace) -> str:
    rules = configured(catalog.dream.Game(1), options).rules
    prose = None if options.pack is None else catalog.dream.load_pack(options.pack)
    if options.what == "deck":
        return catalog.dream.deck_sheets(
            options.paper,
            rules,
            prose,
            backs=options.backs,
            size=options.size or "poker",
            bleed=options.bleed or 0,
            back_offset=options.back_offset or (0, 0),
        )
    return catalog.dream.marking_sheet(options.paper, rules, prose)


def pack(options: Namespace, console: Console) -> None:
    """Write a pack to start from, or check one."""
    reader = catalog.named(options.game).pack_reader
    if options.check is None:
        _deliver(console, reader.template, options.output, force=options.force)
    else:
        reader.load(options.check)
        console.say(f"{options.check} is a good pack for {options.game}.")
        for warning in _overlong(options.game, options.check):
            console.say(warning, "warning")


def schema(options: Namespace, console: Console) -> None:
    """Write the JSON Schema of a game's documents."""
    document = json_schema(game_named(options.game))
    _deliver(console, json.dumps(document, indent=2) + "\n", options.output, force=options.force)


def _deliver(
    console: Console,
    text: str,
    path: Path | None,
    *,
    force: bool,
    inputs: Sequence[Path | None] = (),
) -> None:
    """Write a document to a file, or print it. Not even `force` replaces one of its `inputs`."""
    if path is None or str(path) == "-":
        console.write_document(text)
        return
    for source in inputs:
        if source is not None and path.exists() and path.samefile(source):
            raise InvalidArgument(f"{path} is this command's own input: choose another name")
    saves.check_free(path, force)
    if is_special(path):  # A pipe or a device.
        write_file(path, text)
        return
    if force:
        write_file(path, text)
    else:
        create_file(path, text)
    console.say(f"Wrote {path}.")
