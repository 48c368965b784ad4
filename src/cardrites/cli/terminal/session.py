"""Playing any game on to its end, a page at a time."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Generic

from cardrites.cli.console import Console
from cardrites.cli.saves import SaveFile
from cardrites.cli.suggestions import suggest_exporting, suggest_resuming
from cardrites.cli.terminal import layout
from cardrites.cli.terminal.keyboard import Keyboard, Quit, StartOver
from cardrites.cli.terminal.unfinished import unfinished_key
from cardrites.cli.terminal.writing import fill, pieces, writing_command
from cardrites.core.errors import CardritesError, IllegalAction, InvalidArgument
from cardrites.core.game.protocols import A, S, V
from cardrites.core.wording import nearest
from cardrites.hosting import Table
from cardrites.pages import Field, Offer, Page, Prose

_WORDS = ("help", "rules", "look", "hint", "undo", "read", "edit", "resign", "quit")


class Session(Generic[S, A, V]):
    """One sitting at the keyboard. `flags` are what any later command needs to open the save."""

    def __init__(
        self, console: Console, table: Table[S, A, V], file: SaveFile, flags: Sequence[str]
    ) -> None:
        self.console, self.keyboard = console, Keyboard(console, table, file)
        self._flags = flags
        self._prose_shown: dict[int | None, list[Prose]] = {}
        self._steps_passed: set[tuple[str, str]] = set()
        self._returning = set(table.people)

    def run(self) -> None:
        """Play until the game is over or the player leaves."""
        console, keyboard = self.console, self.keyboard
        console.say(f"The game is saved after every step, in {keyboard.file.path}.", "aside")
        console.say("You can type help, rules, look, hint, undo or quit.", "aside")
        written = [piece for piece in pieces(keyboard) if piece.text]
        if written and keyboard.page.step:
            console.say(f"\nYou last wrote ({written[-1].question}):", "aside")
            console.say(written[-1].text, lead="  ")
        try:
            while True:
                with suppress(StartOver):
                    if not self._go_on():
                        break
        except (Quit, EOFError, KeyboardInterrupt) as leaving:
            keyboard.file.close(keyboard.table)
            suggest_resuming(console, keyboard.file.path, self._flags)
            if isinstance(leaving, KeyboardInterrupt):
                raise
        else:
            keyboard.file.close(keyboard.table)

    def _go_on(self) -> bool:
        keyboard = self.keyboard
        keyboard.catch_up()
        self._finish_piece()
        if keyboard.table.pending is not None:
            keyboard.keep(lambda table: table.advance())
            return True
        seat = keyboard.table.at_screen(keyboard.reader)
        if seat is not None and seat != keyboard.reader:
            keyboard.hand_over(seat)
            return True
        page = keyboard.page
        if page.offers and (page.to_act is not None or any(o.key != "undo" for o in page.offers)):
            self._decide(page)
            return True
        if page.to_act is not None:
            raise CardritesError(f"the game is not over, but its page offers nothing to {seat}")
        self._finish()
        return False

    def _finish_piece(self) -> None:
        """Let one who comes back go on with what they were writing."""
        keyboard, seat = self.keyboard, self.keyboard.reader
        if seat is None or seat not in self._returning:
            return
        self._returning.remove(seat)
        page, key = keyboard.page, unfinished_key(keyboard.table, seat)
        fields = [field for field in page.fields if field.key == key]
        if fields and (page.offers or page.to_act is not None):
            offers = [offer for offer in page.offers if offer.field == key]
            self._take(page, offers[0] if offers else fields[0], by_choice=len(page.offers) != 1)
            raise StartOver

    def _decide(self, page: Page) -> None:
        self._read_out(page)
        offers = [offer for offer in page.offers if offer.key != "undo"]
        only = offers[0] if len(offers) == 1 else None
        if only and not (only.action or only.field or only.cards):
            # Such a step only paces the reading, and a terminal scrolls.
            passed = (self.keyboard.table.point, only.key)
            if passed not in self._steps_passed:
                self._steps_passed.add(passed)
                self.keyboard.choose(only.key)
                return
        self.console.say()
        in_grid = layout.show_table(self.console, page)
        if only and only.field:
            self.console.say(page.question, "heading")
            try:
                self._take(page, only, by_choice=False)
            except (IllegalAction, InvalidArgument) as refusal:
                self.keyboard.warn(refusal)
            return
        layout.show_offers(self.console, page, in_grid)
        while not self._obey(self.keyboard.ask("> ").strip()):
            pass

    def _obey(self, line: str) -> bool:
        """Carry out a line that is typed at a list of choices. Say whether a choice was made."""
        keyboard, page = self.keyboard, self.keyboard.page
        choices = layout.numbered(page)
        number = int(line) if line.isdecimal() and len(line) < 9 else None
        try:
            if not line or (number is not None and number not in choices):
                self.console.say("Type one of the numbers, or help.", "warning")
                return False
            if number is not None:
                self._take(page, choices[number])
                return True
            if self._command(page, line):
                return False
            meant = _offers_meant(page, line)
            if len(meant) > 1:
                layout.show_in_full(self.console, page, meant)
                return False
            if meant:
                self._take(page, meant[0])
            else:
                keyboard.choose(line)
        except (IllegalAction, InvalidArgument) as refusal:
            word = nearest(line.casefold(), _WORDS, cutoff=0.7)
            slip = word is not None and word != line.casefold().split()[0]
            keyboard.warn(InvalidArgument(f"did you mean {word}?") if slip else refusal)
            return False
        return True

    def _take(self, page: Page, choice: Offer | Field, *, by_choice: bool = True) -> None:
        key = choice.key if isinstance(choice, Field) else choice.field
        for field in page.fields:
            if field.key == key:
                fill(self.keyboard, field, by_choice=by_choice)
        if isinstance(choice, Offer):
            self.keyboard.choose(choice.key)

    def _command(self, page: Page, line: str) -> bool:
        """Carry out a command, or return false if the line is none."""
        keyboard, console = self.keyboard, self.console
        word, _, rest = line.partition(" ")
        word, rest = word.casefold(), rest.strip()
        if word == "save" and rest:
            keyboard.file.save_as(Path(rest).expanduser(), keyboard.table)
        elif word == "look" and not rest:
            for part in page.parts:
                if isinstance(part, Prose):
                    layout.read_out(console, part)
            console.say()
            layout.show_table(console, page, everything=True)
            console.say(page.question, "heading")
            layout.show_in_full(console, page, page.offers)
        elif word == "hint" and not rest:
            hint = keyboard.table.hint(keyboard.seat)
            console.say(f"Hint: {hint.action}. {hint.reason}")
        elif word == "resign" and not rest:
            if keyboard.confirm(keyboard.table.confirmation(keyboard.seat, "resign"), "Resign"):
                keyboard.keep(lambda table: table.resign(keyboard.seat))
                raise StartOver
        else:
            return writing_command(keyboard, word, rest)
        return True

    def _read_out(self, page: Page) -> None:
        """Print the prose that was not on this reader's last page."""
        prose = [part for part in page.parts if isinstance(part, Prose) and not part.minor]
        for part in prose:
            if part not in self._prose_shown.get(page.seat, ()):
                layout.read_out(self.console, part)
        self._prose_shown[page.seat] = prose

    def _finish(self) -> None:
        keyboard = self.keyboard
        others = [seat for seat in keyboard.table.people if seat != keyboard.reader]
        if keyboard.reader is not None or not others:
            self._show_ending()
        for seat in others:
            keyboard.hand_over(seat)
            self._show_ending()
        try:
            keyboard.table.journal(keyboard.reader or 0)
        except InvalidArgument:
            return
        suggest_exporting(self.console, keyboard.file.path, self._flags)

    def _show_ending(self) -> None:
        keyboard, page = self.keyboard, self.keyboard.page
        self.console.say()
        layout.show_table(self.console, page)
        self.console.say(page.question, "heading")
        self._read_out(page)
        # A script that pipes in its moves is not asked to write, unless it has written before.
        if self.console.at_a_keyboard or pieces(keyboard):
            for field in page.fields:
                if not field.minor:
                    fill(keyboard, field, by_choice=False)


def _offers_meant(page: Page, line: str) -> Sequence[Offer]:
    """Find the offers that a line names: by a key, by an action, or by exactly their cards."""
    words = line.casefold().replace(",", " ").split()
    for offer in page.offers:
        if offer.key.casefold().split() == words:
            return [offer]
    for offer in page.offers:
        if offer.action.casefold().split() == words:
            return [offer]
    offered = {key for offer in page.offers for key in offer.cards}
    keys = {card.name.casefold(): card.key for card in page.cards if card.key in offered}
    if words and all(word in keys for word in words):
        return page.offers_for([keys[word] for word in words])
    return []
