"""Writing at the keyboard, a line at a time."""

from typing import Generic

import attrs

from cardrites.cli.terminal.keyboard import Keyboard, StartOver
from cardrites.core.errors import InvalidArgument
from cardrites.core.game.protocols import A, S, V
from cardrites.core.records.record import facts_of, with_facts
from cardrites.hosting import Table
from cardrites.pages import Field


def fill(keyboard: Keyboard[S, A, V], field: Field, *, from_menu: bool) -> None:
    """Take a field's text, and save it again after every line.

    If the player came here `from_menu`, an undo with nothing written goes back to that menu.
    """
    if field.brief:
        _fill_one_line(keyboard, keyboard.seat, field)
    else:
        _LongField(keyboard, keyboard.seat, field, from_menu).write()


def _fill_one_line(keyboard: Keyboard[S, A, V], seat: int, field: Field) -> None:
    keyboard.console.say()
    if field.text:
        keyboard.console.say(f"Press Enter to keep what you wrote: {field.text}", "aside")
    line = keyboard.ask(f"{field.question}: ").strip()
    if line or not field.text:
        keyboard.change(lambda table: table.write(seat, field.key, line))


def pieces(keyboard: Keyboard[S, A, V]) -> list[Field]:
    """List the reader's fields that have been written in, first to last."""
    if keyboard.reader is None:
        return []
    fields = {field.key: field for field in keyboard.page.fields}
    return [fields[key] for key in keyboard.table.writing(keyboard.reader) if key in fields]


def _with_unfinished(table: Table[S, A, V], piece: tuple[int, str] | None = None) -> Table[S, A, V]:
    """Note the seat and the key that a resumed game goes on with. Any move or edit clears this."""
    facts = attrs.evolve(facts_of(table.record), unfinished=piece)
    return table.with_record(with_facts(table.record, facts))


@attrs.frozen
class _LongField(Generic[S, A, V]):
    """A field of several lines that is being written."""

    keyboard: Keyboard[S, A, V]
    seat: int
    field: Field
    from_menu: bool

    @property
    def text(self) -> str:
        return self._text_in(self.keyboard.table)

    def _text_in(self, table: Table[S, A, V]) -> str:
        return table.writing(self.seat).get(self.field.key, "")

    def write(self) -> None:
        console = self.keyboard.console
        console.paragraphs(self.field.question)
        console.say("(Write, and end with a line of just '.', or press Enter to skip.)", "aside")
        if self.text:
            console.say(self.text, lead="| ")
        while True:
            line = self.keyboard.ask("| ", prose=True, undo=self._undo)
            is_skipped = not line and not self.text
            is_pasted = line.endswith("\n")
            if is_skipped or (line.rstrip() == "." and not is_pasted):
                break
            if not line and self.text.endswith("\n"):
                console.say("(A line of just '.' ends what you are writing.)", "aside")
            self._add(line.removesuffix("\n"))
        self.keyboard.change(_with_unfinished)

    def _add(self, line: str) -> None:
        def with_line(table: Table[S, A, V]) -> Table[S, A, V]:
            text = self._text_in(table)
            longer = f"{text}\n{line}" if text else line
            table = table.write(self.seat, self.field.key, longer)
            return _with_unfinished(table, (self.seat, self.field.key))

        try:
            self.keyboard.change(with_line)
        except InvalidArgument as error:
            what = "those lines were" if "\n" in line else "that line was"
            self.keyboard.warn(f"{error}, so {what} left out.")

    def _undo(self) -> None:
        """Erase the last line. If there is none, go back to whatever came before this field."""
        if self.text:
            last_line = self.text.rpartition("\n")[2]
            if self.keyboard.confirm(f'This erases the line "{last_line}".', prose=True):
                self.keyboard.change(self._without_last_line)
            return
        self.keyboard.change(_with_unfinished)
        if self.from_menu:
            raise StartOver
        self.keyboard.undo(prose=True)

    def _without_last_line(self, table: Table[S, A, V]) -> Table[S, A, V]:
        return table.write(self.seat, self.field.key, self._text_in(table).rpartition("\n")[0])
