"""The `images` command."""

import re
from argparse import Namespace
from collections import Counter
from pathlib import Path

from cardrites import catalog
from cardrites.catalog import AnyGame
from cardrites.cli import saves
from cardrites.cli.console import Console
from cardrites.cli.games import configured, game_named
from cardrites.cli.own_cards import every_copy, report_cut_short
from cardrites.cli.packs import load_pack
from cardrites.core.errors import InvalidArgument
from cardrites.core.files import write_file
from cardrites.core.validation import as_int
from cardrites.core.wording import counted
from cardrites.display import CardFace, card_picture
from cardrites.display.pictures import is_cut_short, title_of
from cardrites.display.stock import Stock
from cardrites.packs.entries import theme_of
from cardrites.pages.theming import themed_face

USUAL_HEIGHT, USUAL_DPI = 550, 300


def images(options: Namespace, console: Console) -> None:
    """Write a picture of each card of a game, named by its notation, and one of the back."""
    stock = _stock(options)
    # Our own decks are the same for any number, and every house rule allows one player.
    players = 1 if options.players is None and options.game in catalog.NAMES else options.players
    game = configured(game_named(options.game), options, players)
    pack = load_pack(game, options.pack)
    faces = {name: themed_face(theme_of(pack), face) for name, face in _faces(game).items()}
    faces["back"] = CardFace(lying="face down", back=next(iter(faces.values())).back)
    folder: Path = options.output or Path(f"{file_name(game.name)}-cards")
    paths = {folder / f"{name}.{options.format}": face for name, face in faces.items()}
    if folder.exists() and not folder.is_dir():
        raise InvalidArgument(f"{folder} is a file: name a folder")
    if folder.exists():
        for path in paths:
            saves.check_free(path, options.force)
    # Every picture is made first, so that a fault leaves no folder half full.
    contents = {face: _content(face, game, pack, stock, options) for face in set(faces.values())}
    folder.mkdir(parents=True, exist_ok=True)
    for path, face in paths.items():
        write_file(path, contents[face])
    console.say(f"Wrote {counted(len(paths), 'picture')} in {folder}.")
    cuts_short = is_cut_short if stock is None else stock.cuts_short
    report_cut_short(map(title_of, filter(cuts_short, faces.values())), console)


def file_name(text: str) -> str:
    """Spell a name so that it is one file's, on any system."""
    return re.sub(r"[^\w-]", lambda match: f"%{ord(match[0]):02X}", text)


def _stock(options: Namespace) -> Stock | None:
    """Return the size of card, if the pictures are for a printer."""
    for flag, value in {"--height": options.height, "--dpi": options.dpi}.items():
        if value is not None and options.format != "png":
            raise InvalidArgument(f"{flag} is for --format png: an SVG fits any size")
    if (options.size, options.bleed, options.dpi) == (None, None, None):
        return None
    if options.height is not None:
        raise InvalidArgument("--height is for a screen: with --size or --bleed, use --dpi")
    return Stock(options.size or "poker", options.bleed or 0)


def _faces(game: AnyGame) -> dict[str, CardFace]:
    """Give each copy of each card a file's name: `skiff`, `skiff.2` and so on."""
    if entry := catalog.entry_of(game):
        return {str(face.name): face for face in entry.faces(game)}
    faces, met = {}, Counter(["back"])
    for card in every_copy(game):
        name = file_name(str(card))
        met[name.casefold()] += 1
        number = met[name.casefold()]
        faces[name if number == 1 else f"{name}.{number}"] = CardFace(card)
    return faces


def _content(
    face: CardFace, game: AnyGame, pack: object, stock: Stock | None, options: Namespace
) -> str | bytes:
    if stock is None:
        picture = card_picture(face)
        height = USUAL_HEIGHT if options.height is None else options.height
        return picture.svg if options.format == "svg" else picture.png(height)
    drawing = _printed(face, game, pack, stock)
    if options.format == "svg":
        return stock.document(drawing, title_of(face))
    from cardrites.display.raster import as_png, with_dpi

    dpi = USUAL_DPI if options.dpi is None else as_int(options.dpi, "--dpi", 10, 1200)
    _, height = stock.pixels(dpi)
    return with_dpi(as_png(stock.document(drawing, title_of(face), dpi), height), dpi)


def _printed(face: CardFace, game: AnyGame, pack: object, stock: Stock) -> str:
    if face.lying == "face down":
        return stock.back(face.back)
    entry = catalog.entry_of(game)
    return stock.front(face) if entry is None else entry.printed(game, face, pack, stock)
