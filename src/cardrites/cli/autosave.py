"""Saving a game after every step, with no question asked, so that no typed line is misread."""

from pathlib import Path
from typing import Generic

from cardrites.cli.console import Console
from cardrites.cli.packs import noted_pack, with_pack_seen_from
from cardrites.cli.saves import SaveFile
from cardrites.core.errors import CardritesError
from cardrites.core.game.protocols import A, S, V
from cardrites.core.records.record import Record
from cardrites.core.wording import capitalized
from cardrites.hosting import Table


class Autosave(Generic[S, A, V]):
    """Keeps one game in its file or, where it can't, in a new one.

    Attributes:
        fault: Why the last save failed, or `None` if it did not.
    """

    def __init__(self, console: Console, file: SaveFile, table: Table[S, A, V]) -> None:
        self._console = console
        self._file = file
        self._saved = table
        self._pack = noted_pack(table.record, file.path)
        self.fault: str | None = None

    @property
    def path(self) -> Path:
        """Where the game was last saved."""
        return self._file.path

    def with_outside_writing(self, table: Table[S, A, V]) -> Table[S, A, V]:
        """Return the table with any changes that were made to the file's writing elsewhere."""
        if table is not self._saved:
            return table
        try:
            changed = self._file.changed()
            if changed is None:
                return table
            theirs = Record.loads(changed.content, table.record.game)
        except (CardritesError, OSError):
            return table
        only_notes_differ = theirs.with_notes([]) == table.record.with_notes([])
        if not only_notes_differ:
            return table
        self._file, self._saved = changed, table.with_record(theirs)
        self._console.say(f"The writing in {self.path} was changed, and is kept so.", "aside")
        return self._saved

    def save(self, table: Table[S, A, V]) -> None:
        """Save the game. If that fails, say so: it is tried again at the next step."""
        old = self.path
        text = self._text(table, old)
        try:
            if self._file.changed() is None:
                self._file.write(text)
            else:
                self._file = SaveFile.create_numbered(old.with_name(old.stem), text)
                self._moved(f"{old} was changed elsewhere, and is left as it is.")
        except OSError as error:
            fault = f"can't save to {old}: {error.strerror}"
            here = Path(table.record.game.name)
            try:
                self._file = SaveFile.create_numbered(here, self._text(table, here))
            except OSError:
                advice = (
                    "The game goes on, and the next step will try again. "
                    "In a terminal game, you can save elsewhere with: save FILE"
                )
                self._console.say(f"{capitalized(fault)}. {advice}", "warning")
                self.fault = fault
                return
            self._moved(f"{capitalized(fault)}.")
        self._saved, self.fault = table, None

    def save_as(self, path: Path, table: Table[S, A, V]) -> None:
        """Go on in a new file."""
        try:
            self._file = SaveFile.create(path, self._text(table, path))
        except (OSError, ValueError) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            self._console.say(f"Can't save to {path}: {reason}.", "warning")
            return
        self._saved, self.fault = table, None
        self._moved("Saved.")

    def ensure_saved(self, table: Table[S, A, V]) -> None:
        """Make sure that the game is saved, or else print it whole and raise an error."""
        if table is not self._saved or not self.path.exists():
            self.save(table)
        if self.fault is not None:
            self._console.say("\nHere is the whole game. Copy it into a file to go on with it.\n")
            self._console.write_document(table.dumps())
            raise CardritesError(self.fault)

    def _text(self, table: Table[S, A, V], path: Path) -> str:
        """Write the save for a file. A save names its pack by the way there from its own folder."""
        if self._pack is not None:
            table = table.with_record(with_pack_seen_from(table.record, path, self._pack))
        return table.dumps()

    def _moved(self, why: str) -> None:
        self._console.say(f"{why} This game goes on in {self.path}.", "warning")
