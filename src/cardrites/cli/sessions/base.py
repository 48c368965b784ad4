"""A table at the keyboard: prompts, the commands that work at every one, and saving."""

import shlex
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Generic

from cardrites.cli.autosave import Autosave
from cardrites.cli.console import Console
from cardrites.cli.editor import edited
from cardrites.cli.saves import SaveFile
from cardrites.core.errors import IllegalAction, InvalidArgument
from cardrites.core.game.events import Event
from cardrites.core.game.protocols import A, S, V
from cardrites.core.records.notes import Note
from cardrites.core.records.record import Record
from cardrites.core.validation import parse_whole
from cardrites.core.wording import capitalized, listed, nearest
from cardrites.hosting import Choice, Table
from cardrites.hosting.pieces import chosen, rewritten
from cardrites.hosting.undoing import plan_undo

_COMMANDS = ("help", "rules", "look", "hint", "undo", "read", "edit", "resign", "quit")
_COMMAND_HELP = (
    "help shows this, and rules the rules in brief. look shows the whole table. hint asks a bot, "
    "which sees only what you see. undo takes back the last thing. resign gives up a game of "
    "Dream. quit leaves the game, which is always saved. save FILE goes on in a new file. "
    "read lists what you have written, and edit 3 opens the third piece in your $EDITOR."
)


class Quit(Exception):
    """The player is leaving."""


class StartOver(Exception):
    """The prompt no longer applies: look at the table again."""


class Session(Generic[S, A, V]):
    """Plays any game on to its end. A subclass knows better how its own game looks."""

    help = "Type the number of a choice, or the choice itself."
    entries: Sequence[str] = ()

    def __init__(self, console: Console, table: Table[S, A, V], file: SaveFile) -> None:
        self.console, self.table = console, table
        self.file = Autosave(console, file, table)
        self.people = table._sitting.people
        # The person who is looking at the screen. Between people it is a spectator.
        self.reader = self.people[0] if len(self.people) == 1 else None
        self._told = dict.fromkeys([None, *self.people], table.point)

    @property
    def record(self) -> Record[S, A, V]:
        """The game so far."""
        return self.table.record

    @staticmethod
    def tell(console: Console, event: Event, names: Sequence[str]) -> None:
        """Tell an event, in play or in a replay."""
        console.say(event.tell(names), lead="  ")

    def narrate(self, event: Event) -> None:
        """Tell the reader an event, which is already filtered for them."""
        self.tell(self.console, event, self.table.names(self.reader))

    def set_scene(self) -> None:
        """Tell what has happened, and say or ask whatever comes between decisions."""
        self.catch_up()

    def look(self) -> None:
        """Show all that the reader may know."""
        self.console.show(self.table.view(self.reader))

    def decide(self, view: V, choices: Sequence[Choice[A]]) -> None:
        """Have the reader make one decision."""
        self.look()
        self.console.menu({number: choice.label for number, choice in enumerate(choices, 1)})
        self.choose(dict(enumerate((choice.action for choice in choices), 1)), self.take)

    def finish(self) -> None:
        """Close a game that is over."""
        self.look()
        if outcome := self.record.state.outcome:
            winners = listed(
                [self.table.names(self.reader)[n] for n in outcome.winners] or ["nobody"]
            )
            self.console.say(f"The game is over: {outcome.ending}, won by {winners}.", "heading")

    def command(self, line: str) -> bool:
        """Carry out a command that is typed at a list of choices, or return false if it is none."""
        word, _, rest = line.partition(" ")
        if word.casefold() == "save" and rest:
            self.file.save_as(Path(rest.strip()).expanduser(), self.table)
        elif word.casefold() == "read" and not rest:
            for number, (what, note) in enumerate(self._pieces(), 1):
                self.console.say(what, "heading", lead=f"{number:3}  ")
                self.console.say(note.text, lead="     ")
            self.console.say("To change a piece, type edit and its number.", "aside")
        elif word.casefold() == "edit":
            pieces = self._pieces()
            piece = chosen(pieces, parse_whole(rest, "the piece") if rest else len(pieces))
            text = edited(piece.text)
            self.amend(lambda record: rewritten(record, piece, text))
            self.console.say("Kept.")
        elif word.casefold() in self.entries and rest.strip():
            self.write(word.casefold(), rest.strip())
            self.console.say("Kept.")
        elif line.casefold() == "look":
            self.look()
        elif line.casefold() == "hint" and self.reader is not None:
            hint = self.table.hint(self.reader)
            self.console.say(f"The expert would choose: {hint.action}. {hint.reason}")
        elif line.casefold() == "resign" and (seat := self.reader) is not None:
            self.table.resign(seat)  # A game with no resigning refuses before it is asked.
            if self.confirm(["You will be out of the game."], "Resign"):
                self.keep(lambda table: table.resign(seat))
                raise StartOver
        else:
            return False
        return True

    def run(self, resume_flags: Sequence[str]) -> None:
        """Play until the game is over or the player leaves."""
        self.console.say(f"The game is saved after every step, in {self.file.path}.", "aside")
        self.console.say("You can type help, rules, look, hint, undo or quit.", "aside")
        if self.record.lines and (pieces := [p for p in self._pieces() if p[1].text]):
            what, note = pieces[-1]
            self.console.say(f"\nYou last wrote ({what}):", "aside")
            self.console.say(note.text, lead="  ")
        try:
            while self._go_on():
                pass
        except (Quit, EOFError, KeyboardInterrupt) as leaving:
            self.file.close(self.table)
            self.console.say("\nSaved. To go on:")
            self.console.show(
                "  " + shlex.join(["cardrites", "resume", str(self.file.path), *resume_flags])
            )
            if isinstance(leaving, KeyboardInterrupt):
                raise
        else:
            self.file.close(self.table)

    def keep(self, change: Callable[[Table[S, A, V]], Table[S, A, V]]) -> None:
        """Make a change to the game, on top of any that were made to its file, and save it."""
        self.table = self.file.take_up(self.table)
        self.table = change(self.table)
        self.file.save(self.table)

    def amend(self, change: Callable[[Record[S, A, V]], Record[S, A, V]]) -> None:
        """Keep a change to the record."""
        self.keep(lambda table: table.with_record(change(table.record)))

    def write(self, what: str, text: str) -> None:
        """Keep a piece of the reader's writing."""
        self.amend(lambda record: self.table._guide.write(record, self.reader or 0, what, text))

    def take(self, action: A | str) -> None:
        """Take the reader's action."""
        self.keep(lambda table: table.move(self.reader or 0, action))

    def ask(
        self, prompt: str, *, prose: bool = False, undo: Callable[[], None] | None = None
    ) -> str:
        """Read a line that is not a command. In prose, a leading space keeps a word as text."""
        while True:
            line = self.console.ask(prompt)
            match (line.rstrip() if prose else line.strip()).casefold():
                case "quit":
                    raise Quit
                case "help":
                    self.console.paragraphs(self.help, _COMMAND_HELP)
                case "rules":
                    self.console.paragraphs(*self.table._guide.rules())
                case "undo":
                    (undo or self.undo)()
                case _:
                    return line

    def choose(self, numbered: Mapping[int, A | str], take: Callable[[A | str], None]) -> None:
        """Read lines until `take` accepts a numbered choice, or a line of notation."""
        while True:
            line = self.ask("> ").strip()
            number = int(line) if line.isdecimal() and len(line) < 9 else None
            try:
                if not line or (number is not None and number not in numbered):
                    self.console.say("Type one of the numbers, or help.", "warning")
                elif not self.command(line):
                    return take(line if number is None else numbered[number])
            except (IllegalAction, InvalidArgument) as refusal:
                command = nearest(line.casefold(), _COMMANDS, cutoff=0.7)
                slip = command and command != line.casefold().split()[0]
                self.console.say(
                    capitalized(f"did you mean {command}?" if slip else str(refusal)), "warning"
                )

    def confirm(self, costs: Sequence[str], verb: str = "Undo", *, prose: bool = False) -> bool:
        """Ask before something costly. Amid prose, a line that is no reply is kept as prose."""
        self.console.say(" ".join(costs), "warning")
        line = self.console.ask(f"{verb} anyway? (y/n) ")
        reply = line.strip().casefold()
        if reply in ("y", "yes"):
            return True
        if reply not in ("n", "no") and (prose or reply == "quit"):
            self.console.put_back(line)
        self.console.say("Nothing was changed.")
        return False

    def undo(self, *, prose: bool = False) -> None:
        """Go back to a person's last choice. All are at one keyboard, so it is enough to ask."""
        try:
            plan = plan_undo(self.record, self.people)
        except IllegalAction as refusal:
            self.console.say(f"{capitalized(str(refusal))}.", "warning")
            return
        costs = plan.costs(self.reader, self.table.names(self.reader))
        if not costs or self.confirm(costs, prose=prose):
            steps = len(self.record.lines) - len(plan.record.lines)
            self.amend(lambda record: self.table._guide.after_undo(record.undo(steps)))
            self.count_as_told()
            self.console.say("Undone.")
            raise StartOver

    def catch_up(self) -> None:
        """Tell the reader all that has happened since they last looked."""
        news = self.table.news(self.reader, self._told[self.reader])
        self._told[self.reader] = self._told[None] = news.point
        for event in news.events:
            self.narrate(event)

    def count_as_told(self) -> None:
        """Go on from here, after the record has been changed further back."""
        self._told = dict.fromkeys(self._told, self.table.point)

    def _pieces(self) -> list[tuple[str, Note]]:
        return [] if self.reader is None else self.table._guide.pieces(self.record, self.reader)

    def _go_on(self) -> bool:
        try:
            self.set_scene()
            if (later := self.table._next()) is not None:
                before = self.table
                self.keep(lambda table: later if table is before else table)
            elif (seat := self.record.state.to_act) is None:
                self.console.say()
                self.finish()
                return False
            else:
                if seat != self.reader:
                    self._hand_over(seat)
                self.console.say()
                self.decide(self.table.view(seat), self.table.choices(seat))
        except StartOver:
            pass
        return True

    def _hand_over(self, seat: int) -> None:
        name = self.table.names()[seat]
        if self.reader is not None:
            self.ask(f"\nPress Enter to hide your cards and pass to {name}. ")
            self.reader = None
            self.console.clear()
        self.ask(capitalized(f"{name}: press Enter when nobody else is looking. "))
        self.reader = seat
        self.catch_up()
