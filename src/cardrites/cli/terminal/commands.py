"""The words that can be typed at a list of choices, besides those that work at every prompt."""

from pathlib import Path

from cardrites.cli.editor import edited
from cardrites.cli.terminal import layout, menus
from cardrites.cli.terminal.keyboard import Keyboard, StartOver
from cardrites.cli.terminal.writing import pieces
from cardrites.core.errors import InvalidArgument
from cardrites.core.game.protocols import A, S, V
from cardrites.core.validation import as_int, parse_int
from cardrites.core.wording import nearest
from cardrites.pages import Field, Prose

_WORDS = ("help", "rules", "look", "hint", "undo", "read", "edit", "resign", "quit")


def run_command(keyboard: Keyboard[S, A, V], line: str) -> bool:
    """Carry out a line if it is a command, and say whether it was."""
    word, _, rest = line.partition(" ")
    word, rest = word.casefold(), rest.strip()
    match word:
        case "save" if rest or not _is_offered(keyboard, "save"):
            _save_as(keyboard, rest)
        case "look" if not rest:
            _look(keyboard)
        case "hint" if not rest:
            hint = keyboard.table.hint(keyboard.seat)
            keyboard.console.say(f"Hint: {hint.action}. {hint.reason}")
        case "resign" if not rest:
            _resign(keyboard)
        case "read" if not rest:
            _read(keyboard)
        case "edit":
            field = _numbered_piece(pieces(keyboard), rest)
            keyboard.console.release()
            with edited(field.text) as text:
                _replace(keyboard, field, text)
        case _:
            # A field may have a word of its own, as in "title Far Out".
            fields = [field for field in keyboard.page.fields if field.word == word]
            if not (fields and rest):
                return False
            _replace(keyboard, fields[-1], rest)
    return True


def command_meant(line: str) -> str | None:
    """Return the command that a line seems to misspell."""
    word = nearest(line.casefold(), _WORDS, cutoff=0.7)
    return None if word == line.casefold().split()[0] else word


def _is_offered(keyboard: Keyboard[S, A, V], word: str) -> bool:
    """A game of a user's own may have an action that is spelt like a command."""
    return bool(menus.offers_meant(keyboard.page, word))


def _save_as(keyboard: Keyboard[S, A, V], name: str) -> None:
    if not name:
        raise InvalidArgument("the game is always saved: to go on in a new file, type save FILE")
    try:
        path = Path(name).expanduser()
    except RuntimeError:
        raise InvalidArgument(f"{name} begins with ~, but that names no home folder") from None
    try:
        keyboard.keeper.save_as(path)
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise InvalidArgument(f"can't save to {path}: {reason}.") from None
    keyboard.console.say(f"Saved. This game goes on in {path}.", "warning")


def _look(keyboard: Keyboard[S, A, V]) -> None:
    console, page = keyboard.console, keyboard.page
    for part in page.parts:
        if isinstance(part, Prose):
            layout.read_out(console, part)
    console.say()
    layout.show_whole_table(console, page)
    console.say(page.question, "heading")
    menus.show_in_full(console, page, page.offers)


def _resign(keyboard: Keyboard[S, A, V]) -> None:
    cost = keyboard.table.confirmation(keyboard.seat, "resign")
    if keyboard.confirm(cost, "Resign"):
        keyboard.change(lambda table: table.resign(keyboard.seat))
        raise StartOver


def _read(keyboard: Keyboard[S, A, V]) -> None:
    for number, piece in enumerate(pieces(keyboard), 1):
        keyboard.console.say(piece.question, "heading", lead=f"{number:3}  ")
        keyboard.console.say(piece.text, lead="     ")
    keyboard.console.say("To change a piece, type edit and its number.", "aside")


def _numbered_piece(written: list[Field], typed: str) -> Field:
    if not written:
        raise InvalidArgument("nothing has been written yet")
    number = parse_int(typed, "the piece") if typed else len(written)
    return written[as_int(number, "the number of a piece", 1, len(written)) - 1]


def _replace(keyboard: Keyboard[S, A, V], field: Field, text: str) -> None:
    console = keyboard.console
    keyboard.change(lambda table: table.write(keyboard.seat, field.key, text, was=field.text))
    if keyboard.table.writing(keyboard.seat).get(field.key, "") == text:
        console.say("Kept.")
    else:
        console.say("That piece was also changed in the file, so both texts are kept.", "warning")
