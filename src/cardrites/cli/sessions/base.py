"""A game at the keyboard: turns, the commands that work at every prompt, and saving."""

import shlex
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Generic, TypeVar

from cardrites.cli.autosave import Autosave
from cardrites.cli.console import Console
from cardrites.cli.saves import SaveFile
from cardrites.cli.seats import HUMAN, Player, names_for
from cardrites.core.errors import IllegalAction
from cardrites.core.game.events import Event
from cardrites.core.game.protocols import A, Bot, S, V
from cardrites.core.records.notes import Note, is_bookkeeping
from cardrites.core.records.playing import ask_bot, bot_rng
from cardrites.core.records.record import Record
from cardrites.core.rng import Rng
from cardrites.core.wording import capitalized, listed, nearest

P = TypeVar("P")

_COMMANDS = ("help", "rules", "hint", "undo", "quit")


class Quit(Exception):
    """The player is leaving."""


class StartOver(Exception):
    """The prompt no longer applies: look at the record again."""


class Session(ABC, Generic[S, A, V, P]):
    """Plays a record on to its end. A subclass says how its game looks and what it asks."""

    help: str

    def __init__(
        self,
        console: Console,
        record: Record[S, A, V],
        file: SaveFile,
        players: Sequence[Player],
        bots: Mapping[str, Bot[V, A]],
        pack: P | None,
    ) -> None:
        self.pack = pack
        self.console = console
        self.record = record
        self.file = Autosave(console, file, record)
        self.players = players
        self.people = [seat for seat, player in enumerate(players) if player.kind == HUMAN]
        # The person who is looking at the screen. Between people it is a spectator.
        self.reader = self.people[0] if len(self.people) == 1 else None
        self._bots = bots
        self._told = dict.fromkeys([None, *self.people], len(record.lines))

    @abstractmethod
    def rules(self) -> Iterable[str]:
        """Return the rules in brief."""

    @abstractmethod
    def decide(self, view: V, actions: Sequence[A]) -> None:
        """Draw the table, and have the reader make one decision."""

    @abstractmethod
    def finish(self) -> None:
        """Close a game that is over."""

    @staticmethod
    @abstractmethod
    def tell(console: Console, event: Event, names: Sequence[str]) -> None:
        """Tell an event, in play or in a replay."""

    def narrate(self, event: Event) -> None:
        """Tell the reader an event, which is already filtered for them."""
        self.tell(self.console, event, self.names)

    def hint(self, seat: int) -> str:
        """Give advice, from nothing but the seat's view."""
        bot = "expert" if "expert" in self._bots else "ismcts"
        if bot not in self._bots:
            return "This game has no bot that could advise you."
        who = "expert" if bot == "expert" else "search"
        return f"The {who} would choose: {self.consult(bot, seat)}"

    def prepare(self) -> None:
        """Ask whatever must be known before the last events are told."""

    def set_scene(self) -> None:
        """Say or ask whatever comes between decisions."""

    @property
    def names(self) -> list[str]:
        """What the reader calls each seat."""
        return names_for(self.players, self.reader)

    def run(self, resume_flags: Sequence[str]) -> None:
        """Play until the game is over or the player leaves."""
        self.console.say(f"The game is saved after every step, in {self.file.path}.", "aside")
        self.console.say(
            "At any prompt you can type help, rules, undo or quit. For advice, hint.", "aside"
        )
        try:
            while self._go_on():
                pass
        except (Quit, EOFError, KeyboardInterrupt) as leaving:
            self.file.close(self.record)
            self.console.say("\nSaved. To go on:")
            self.console.show(
                "  " + shlex.join(["cardrites", "resume", str(self.file.path), *resume_flags])
            )
            if isinstance(leaving, KeyboardInterrupt):
                raise
        else:
            self.file.close(self.record)

    def keep(self, change: Callable[[Record[S, A, V]], Record[S, A, V]]) -> None:
        """Make a change to the game, on top of any that were made to its file, and save it."""
        self.record = self.file.take_up(self.record)
        self.record = change(self.record)
        self.file.save(self.record)

    def take(self, action: A | str) -> None:
        """Take an action."""
        self.keep(lambda record: record.apply(action))

    def confirm(self, costs: Sequence[str], *, prose: bool = False) -> bool:
        """Ask whether to undo. Amid prose, a line that is no reply is kept as prose."""
        self.console.say(" ".join(costs), "warning")
        line = self.console.ask("Undo anyway? (y/n) ")
        reply = line.strip().casefold()
        if reply in ("y", "yes"):
            return True
        if reply not in ("n", "no") and (prose or reply == "quit"):
            self.console.put_back(line)
        self.console.say("Nothing was undone.")
        return False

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
                    self.console.paragraphs(*self.rules())
                case "undo":
                    (undo or self.undo)()
                case _:
                    return line

    def choose(self, labels: Mapping[int, str], take: Callable[[int | str], None]) -> None:
        """Offer numbered choices until `take` accepts a number, or a line of notation."""
        self.console.say()
        self.console.menu(labels)
        while True:
            line = self.ask("> ").strip()
            if line.casefold() == "hint" and self.reader is not None:
                self.console.say(self.hint(self.reader))
                continue
            if line.casefold().startswith("save "):
                self.file.save_as(Path(line[5:].strip()).expanduser(), self.record)
                continue
            number = int(line) if line.isdecimal() and len(line) < 9 else None
            if not line or (number is not None and number not in labels):
                self.console.say("Type one of the numbers, or help.", "warning")
                continue
            try:
                return take(line if number is None else number)
            except IllegalAction as refusal:
                command = nearest(line.casefold(), _COMMANDS, cutoff=0.7)
                reason = f"did you mean {command}?" if command else str(refusal)
                self.console.say(capitalized(reason), "warning")

    def undo(self, *, prose: bool = False) -> None:
        """Go back to the last real choice that a person made, having warned of what it costs."""
        record, game = self.record, self.record.game
        points = (record.undo(steps) for steps in range(1, len(record.lines) + 1))
        earlier = next(
            (
                point
                for point in points
                if len(point.actions) < len(record.actions)
                and point.state.to_act in self.people
                and len(game.legal_actions(point.state)) > 1
            ),
            None,
        )
        if earlier is None:
            self.console.say("There is nothing to undo.", "warning")
            return
        steps, mover = len(record.lines) - len(earlier.lines), earlier.state.to_act
        costs = []
        if mover is not None and mover != self.reader:
            costs.append(f"This takes back a move by {self.names[mover]}.")
        if record.undo_reveals(steps):
            costs.append("This takes back a card that has been seen.")
        if erased := [
            n for n in record.notes[len(earlier.notes) :] if n.text and not is_bookkeeping(n)
        ]:
            costs.append(f"It erases {listed(map(named_note, erased))}.")
        if costs and not self.confirm(costs, prose=prose):
            return
        self._told = {reader: min(told, len(earlier.lines)) for reader, told in self._told.items()}
        self.keep(lambda record: record.undo(steps))
        self.console.say("Undone.")
        raise StartOver

    def _go_on(self) -> bool:
        try:
            self.prepare()
            self.catch_up()
            self.set_scene()
            seat = self.record.state.to_act
            if seat is None:
                self.finish()
                return False
            self._take_turn(seat)
        except StartOver:
            pass
        return True

    def _take_turn(self, seat: int) -> None:
        record = self.record
        actions = record.game.legal_actions(record.state)
        if len(actions) == 1:
            self.take(actions[0])
        elif seat not in self.people:
            self.take(self.consult(self.players[seat].kind, seat))
        else:
            if seat != self.reader:
                self._hand_over(seat)
            self.console.say()
            self.decide(record.game.view(record.state, seat), actions)

    def consult(self, bot: str, seat: int) -> A:
        """Ask a bot. Its randomness follows from the step, so resuming changes nothing."""
        stream = Rng(self.record.seed or "").split("cardrites.cli").split(len(self.record.actions))
        return ask_bot(self.record, seat, self._bots[bot], bot_rng(stream))

    def _hand_over(self, seat: int) -> None:
        name = self.names[seat]
        if self.reader is not None:
            self.ask(f"\nPress Enter to hide your cards and pass to {name}. ")
            self.reader = None
            self.console.clear()
        self.ask(capitalized(f"{name}: press Enter when nobody else is looking. "))
        self.reader = seat
        self.catch_up()

    def untell(self, steps: int) -> None:
        """Have the last steps told again."""
        self._told = dict.fromkeys(self._told, max(0, len(self.record.lines) - steps))

    def catch_up(self) -> None:
        """Tell the reader all that has happened since they last looked."""
        steps, told = len(self.record.lines), self._told[self.reader]
        self._told[self.reader] = self._told[None] = steps
        for event in self.record._events(max(0, steps - told)):
            self.narrate(event.seen_by(self.reader))


def named_note(note: Note) -> str:
    """Name a piece of writing by what it is for, and by how it begins."""
    what = (
        f"your answer to {note.label}"
        if note.label.startswith("question")
        else f"your {note.label or 'note'}"
    )
    return f'{what}, "{textwrap.shorten(note.text, 40, placeholder="...")}"'


_COMMAND_HELP = (
    "help shows this, and rules the rules in brief. hint asks the expert bot, which sees only what "
    "you see. undo takes back the last choice. quit leaves the game, which is always saved. "
    "save FILE goes on in a new file."
)
