"""A table at the keyboard: the prompts, the words that work at every one, and saving."""

from collections.abc import Callable
from typing import Generic

from cardrites.cli.console import Console
from cardrites.cli.saves import tell_news
from cardrites.core.errors import IllegalAction
from cardrites.core.game.protocols import A, S, V
from cardrites.core.wording import capitalized, listed
from cardrites.hosting import Keeper, Table
from cardrites.pages import Page

_CHOOSING = (
    "Type the number of a choice, or the cards that it takes, or a move in the game's notation. "
    "In a grid, a choice's number stands beside its card, under what you would do with the card."
)
_WRITING = (
    "When you write, take as many lines as you like, and end with a line that holds only a full "
    "stop. To write a line that is just a command's word, begin it with a space. Lines that you "
    "paste are always text. read lists what you have written, and edit 3 opens the third piece "
    "in your $EDITOR."
)
_COMMANDS = (
    "help shows this, and rules the rules in brief. look shows the whole table, and what each "
    "choice would do. {hint}undo takes back the last thing. resign gives up, in a game that "
    "allows it. quit leaves the game, which is always saved. save FILE goes on in a new file."
)
_SEVERAL_LINES = (
    "Several lines came at once, but only one fits here. Nothing was done, and they were not "
    "saved. To keep them, paste them where you are asked to write, at a | prompt."
)


class Quit(Exception):
    """The player is leaving."""


class StartOver(Exception):
    """The prompt no longer applies: look at the table again."""


class Keyboard(Generic[S, A, V]):
    """The table, its file, and the person who is at the screen.

    Attributes:
        reader: That person's seat. Between people, or with none, it is `None`: a spectator.
    """

    def __init__(self, console: Console, keeper: Keeper[S, A, V]) -> None:
        self.console, self.keeper, table = console, keeper, keeper.table
        self.reader = table.people[0] if len(table.people) == 1 else None
        # For each reader, the point up to which they have been told the news.
        self._told = dict.fromkeys([None, *table.people], table.point)

    @property
    def table(self) -> Table[S, A, V]:
        """The table as it stands."""
        return self.keeper.table

    @property
    def page(self) -> Page:
        """The reader's page."""
        return self.table.page(self.reader)

    @property
    def seat(self) -> int:
        """The reader's seat, for something that a spectator can't do."""
        if self.reader is None:
            raise IllegalAction("not_your_turn", "take the keyboard first, by pressing Enter")
        return self.reader

    def change(self, changed: Callable[[Table[S, A, V]], Table[S, A, V]]) -> None:
        """Make a change to the game, on top of any that were made to its file, and save it."""
        try:
            self.keeper.change(changed)
        finally:  # The file may have news even if the change is refused.
            if tell_news(self.console, self.keeper) and self.keeper.fault:
                self.warn("you can save elsewhere with: save FILE")

    def choose(self, key: str) -> None:
        """Take one of the reader's offers, or an action in the game's notation."""
        self.change(lambda table: table.choose(self.seat, key))

    def catch_up(self) -> None:
        """Tell the reader all that has happened since they last looked."""
        for page in self.table.pages(self.reader, self._told[self.reader]):
            for sentence in page.news:
                self.console.say(sentence, lead="  ")
        self._told[self.reader] = self._told[None] = self.table.point

    def ask(
        self, prompt: str, *, prose: bool = False, undo: Callable[[], None] | None = None
    ) -> str:
        """Read a line that is not one of the words that work at every prompt.

        Args:
            prompt: What to show.
            prose: Whether the player is writing. A leading space then keeps such a word as text,
                and a paste is returned whole, as `Console.ask` gives it.
            undo: What the word `undo` does here, in place of taking back a move.
        """
        while True:
            line = self.console.ask(prompt) if prose else self._one_line(prompt)
            if "\n" in line:
                return line
            word = line.rstrip() if prose else line.strip()
            match word.casefold():
                case "quit":
                    raise Quit
                case "help":
                    self._help()
                case "rules":
                    self.console.paragraphs(*self.page.rules)
                case "undo" if undo is not None:
                    undo()
                case "undo":
                    self.undo()
                case _:
                    return line

    def confirm(self, cost: str, verb: str = "Undo", *, prose: bool = False) -> bool:
        """Ask before something costly. Amid prose, a line that is no reply is kept as prose."""
        self.console.say(cost, "warning")
        prompt = f"{verb} anyway? (y/n) "
        line = self.console.ask(prompt) if prose else self._one_line(prompt)
        reply = "" if "\n" in line else line.strip().casefold()
        if reply in ("y", "yes"):
            return True
        if reply not in ("n", "no") and (prose or reply == "quit"):
            self.console.put_back(line)
        self.console.say("Nothing was changed.")
        return False

    def warn(self, refusal: Exception | str) -> None:
        """Say why something was refused."""
        self.console.say(capitalized(str(refusal)), "warning")

    def undo(self, *, prose: bool = False) -> None:
        """Go back to a person's last choice. All are at one keyboard, so it is enough to ask."""
        # While nobody has the screen, the request is made for the one who is about to. If nobody
        # is, as at the end, any seat will do.
        asker = (self.table.at_screen(None) or 0) if self.reader is None else self.reader
        try:
            cost = self.table.confirmation(asker, "undo", agreed=True)
        except IllegalAction as refusal:
            self.warn(refusal)
            return
        if cost and not self.confirm(cost, prose=prose):
            return
        self.change(lambda table: table.undo(asker, agreed=True))
        self._told = dict.fromkeys(self._told, self.table.point)
        self.console.say("Undone.")
        raise StartOver

    def pass_to(self, seat: int) -> None:
        """Give the keyboard to another person, and hide what the last one saw."""
        name = self.table.names()[seat]
        if self.reader is not None:
            self.ask(f"\nPress Enter to hide your cards and pass to {name}. ")
            self.reader = None
            self.console.clear()
        self.ask(f"It is for {name} now: press Enter when nobody else is looking. ")
        self.reader = seat
        self.catch_up()

    def _one_line(self, prompt: str) -> str:
        """Read a line. A paste of several is refused, and stays on the screen to be copied."""
        while "\n" in (line := self.console.ask(prompt)).strip():
            self.warn(_SEVERAL_LINES)
        return line.strip() if "\n" in line else line

    def _help(self) -> None:
        page = self.page
        hint = "hint asks a bot, which sees only what you see. " if self.table.gives_hints else ""
        self.console.paragraphs(_CHOOSING, _COMMANDS.format(hint=hint))
        if page.fields:
            self.console.paragraphs(_WRITING)
        if words := [f"{field.word} TEXT" for field in page.fields if field.word]:
            self.console.paragraphs(f"At a list of choices, you can also write: {listed(words)}.")
