"""Writing at the keyboard: a line at a time, by a word, or in an editor."""

from cardrites.cli.editor import edited
from cardrites.cli.terminal.keyboard import Keyboard, StartOver
from cardrites.cli.terminal.unfinished import marked, unmarked
from cardrites.core.errors import InvalidArgument
from cardrites.core.game.protocols import A, S, V
from cardrites.core.validation import as_int, parse_int
from cardrites.hosting import Table
from cardrites.pages import Field


def fill(keyboard: Keyboard[S, A, V], field: Field, *, by_choice: bool) -> None:
    """Take a field's text, and save it again after every line.

    If the player came here `by_choice`, an undo with nothing written goes back to the choices.
    """
    console, seat = keyboard.console, keyboard.seat
    if field.brief:
        line = keyboard.ask(f"\n{field.question}: ").strip()
        keyboard.keep(lambda table: table.write(seat, field.key, line))
        return

    def text() -> str:
        return keyboard.table.writing(seat).get(field.key, "")

    def with_line(table: Table[S, A, V]) -> Table[S, A, V]:
        longer = f"{text()}\n{line}" if text() else line
        return marked(table.write(seat, field.key, longer), seat, field.key)

    def without_line(table: Table[S, A, V]) -> Table[S, A, V]:
        return table.write(seat, field.key, text().rpartition("\n")[0])

    def undo() -> None:
        if text():
            last = text().rpartition("\n")[2]
            if keyboard.confirm(f'This erases the line "{last}".', prose=True):
                keyboard.keep(without_line)
            return
        keyboard.keep(unmarked)
        if by_choice:
            raise StartOver
        keyboard.undo(prose=True)

    console.paragraphs(field.question)
    console.say("(Write, and end with a line of just '.', or press Enter to skip.)", "aside")
    if text():
        console.say(text(), lead="| ")
    while (line := keyboard.ask("| ", prose=True, undo=undo)).rstrip() != ".":
        if not line and not text():
            break
        if not line and text().endswith("\n"):
            console.say("(A line of just '.' ends what you are writing.)", "aside")
        try:
            keyboard.keep(with_line)
        except InvalidArgument as error:
            keyboard.warn(InvalidArgument(f"{error}, so that line was left out."))
    keyboard.keep(unmarked)


def pieces(keyboard: Keyboard[S, A, V]) -> list[Field]:
    """List the reader's fields that have been written in, in the order of the journal."""
    if keyboard.reader is None:
        return []
    fields = {field.key: field for field in keyboard.page.fields}
    return [fields[key] for key in keyboard.table.writing(keyboard.reader) if key in fields]


def writing_command(keyboard: Keyboard[S, A, V], word: str, rest: str) -> bool:
    """Carry out `read`, `edit` or a field's own word. Say whether the line was one of those."""
    console = keyboard.console
    if word == "read" and not rest:
        for number, piece in enumerate(pieces(keyboard), 1):
            console.say(piece.question, "heading", lead=f"{number:3}  ")
            console.say(piece.text, lead="     ")
        console.say("To change a piece, type edit and its number.", "aside")
        return True
    if word == "edit":
        field = _numbered_piece(pieces(keyboard), rest)
        text = edited(field.text)
    elif rest and (named := [field for field in keyboard.page.fields if field.word == word]):
        field, text = named[-1], rest
    else:
        return False
    keyboard.keep(lambda table: table.write(keyboard.seat, field.key, text, was=field.text))
    if keyboard.table.writing(keyboard.seat).get(field.key, "") == text:
        console.say("Kept.")
    else:
        console.say("That piece was also changed in the file, so both texts are kept.", "warning")
    return True


def _numbered_piece(written: list[Field], typed: str) -> Field:
    if not written:
        raise InvalidArgument("nothing has been written yet")
    number = parse_int(typed, "the piece") if typed else len(written)
    return written[as_int(number, "the number of a piece", 1, len(written)) - 1]
