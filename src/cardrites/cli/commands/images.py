"""The `images` command."""

from argparse import Namespace
from pathlib import Path

from cardrites import catalog
from cardrites.cli import saves
from cardrites.cli.console import Console
from cardrites.cli.games import configured
from cardrites.core.errors import InvalidArgument
from cardrites.core.files import write_file
from cardrites.core.wording import counted
from cardrites.display import CardFace, card_picture

USUAL_HEIGHT = 550


def images(options: Namespace, console: Console) -> None:
    """Write a picture of each card of a game, named by its notation, and one of the back."""
    if options.height is not None and options.format != "png":
        raise InvalidArgument("--height is for --format png: an SVG fits any size")
    entry = catalog.named(options.game)
    faces = {str(face.name): face for face in entry.faces(configured(entry.game(1), options))}
    faces["back"] = CardFace(lying="face down")
    folder: Path = options.output or Path(f"{options.game}-cards")
    paths = {folder / f"{name}.{options.format}": face for name, face in faces.items()}
    if folder.exists() and not folder.is_dir():
        raise InvalidArgument(f"{folder} is a file: name a folder")
    if folder.exists():
        for path in paths:
            saves.check_free(path, options.force)
    # Every picture is made first, so that a fault leaves no folder half full.
    contents = {path: _content(face, options) for path, face in paths.items()}
    folder.mkdir(parents=True, exist_ok=True)
    for path, content in contents.items():
        write_file(path, content)
    console.say(f"Wrote {counted(len(contents), 'picture')} in {folder}.")


def _content(face: CardFace, options: Namespace) -> str | bytes:
    picture = card_picture(face)
    if options.format == "svg":
        return picture.svg
    return picture.png(USUAL_HEIGHT if options.height is None else options.height)
