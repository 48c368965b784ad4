"""Playing any game on to its end, a page at a time."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Generic

from cardrites.cli.console import Console
from cardrites.cli.saves import ensure_saved
from cardrites.cli.suggestions import suggest_exporting, suggest_resuming
from cardrites.cli.terminal import layout, menus
from cardrites.cli.terminal.commands import command_meant, run_command
from cardrites.cli.terminal.grids import grid_for
from cardrites.cli.terminal.keyboard import Keyboard, Quit, StartOver
from cardrites.cli.terminal.writing import fill, pieces
from cardrites.core.errors import CardritesError, IllegalAction, InvalidArgument
from cardrites.core.game.protocols import A, S, V
from cardrites.core.records.record import facts_of
from cardrites.hosting import Keeper
from cardrites.pages import Field, Offer, Page, Prose
from cardrites.pages.parts import UNDO_STEP

_LONGEST_NUMBER = 8


class Session(Generic[S, A, V]):
    """One sitting at the keyboard. `flags` are what any later command needs to open the save."""

    def __init__(self, console: Console, keeper: Keeper[S, A, V], flags: Sequence[str]) -> None:
        self.console, self.keyboard = console, Keyboard(console, keeper)
        self._flags = flags
        self._prose_shown: dict[int | None, list[Prose]] = {}
        self._steps_passed: set[tuple[str, str]] = set()
        self._not_yet_back = set(keeper.table.people)

    def run(self) -> None:
        """Play until the game is over or the player leaves."""
        console, keyboard = self.console, self.keyboard
        console.say(f"The game is saved after every step, in {keyboard.keeper.path}.", "aside")
        hint = "hint, " if keyboard.table.gives_hints else ""
        console.say(f"You can type help, rules, look, {hint}undo or quit.", "aside")
        written = [piece for piece in pieces(keyboard) if piece.text]
        if written and keyboard.page.step:
            console.say(f"\nYou last wrote ({written[-1].question}):", "aside")
            console.say(written[-1].text, lead="  ")
        try:
            is_going = True
            while is_going:
                with suppress(StartOver):
                    is_going = self._go_on()
        except (Quit, EOFError, KeyboardInterrupt) as leaving:
            suggest_resuming(console, ensure_saved(console, keyboard.keeper), self._flags)
            if isinstance(leaving, KeyboardInterrupt):
                raise

    def _go_on(self) -> bool:
        """Do the next thing that the game needs, and say whether there is more to come."""
        keyboard = self.keyboard
        keyboard.catch_up()
        self._return_to_unfinished_piece()
        if keyboard.table.pending is not None:
            keyboard.change(lambda table: table.advance())
            return True
        seat = keyboard.table.at_screen(keyboard.reader)
        if seat is not None and seat != keyboard.reader:
            keyboard.pass_to(seat)
            return True
        page = keyboard.page
        if _ways_forward(page) or (page.offers and page.to_act is not None):
            self._decide(page)
            return True
        if page.to_act is not None:
            raise CardritesError(f"the game is not over, but its page offers nothing to {seat}")
        self._finish()
        return False

    def _return_to_unfinished_piece(self) -> None:
        """Let one who comes back to a saved game go on with what they were writing."""
        keyboard, seat = self.keyboard, self.keyboard.reader
        if seat is None or seat not in self._not_yet_back:
            return
        self._not_yet_back.remove(seat)
        page, unfinished = keyboard.page, facts_of(keyboard.table.record).unfinished
        fields = [field for field in page.fields if (seat, field.key) == unfinished]
        is_over = page.to_act is None and not page.offers
        if not fields or is_over:  # At the end, every field is asked for anyway.
            return
        offers = [offer for offer in page.offers if offer.field == fields[0].key]
        self._take(page, offers[0] if offers else fields[0], from_menu=len(page.offers) != 1)
        raise StartOver

    def _decide(self, page: Page) -> None:
        """Show a page, and have its reader take one of its offers."""
        self._read_out(page)
        offers = _ways_forward(page)
        only = offers[0] if len(offers) == 1 else None
        if only is not None and self._passes_by(only):
            return
        grid = grid_for(page, self.console.width)
        self.console.say()
        layout.show_table(self.console, page, grid)
        if only is not None and only.field:
            self.console.say(page.question, "heading")
            try:
                self._take(page, only, from_menu=False)
            except (IllegalAction, InvalidArgument) as refusal:
                self.keyboard.warn(refusal)
            return
        menus.show_offers(self.console, page, in_grid=bool(grid.cells))
        has_chosen = False
        while not has_chosen:
            has_chosen = self._obey(self.keyboard.ask("> ").strip())

    def _passes_by(self, offer: Offer) -> bool:
        """Take a step that only paces the reading, as a terminal scrolls. Say whether it was one.

        A step that is offered again after it was taken is left to the player, or this would loop.
        """
        occasion = (self.keyboard.table.point, offer.key)
        if offer.action or offer.field or offer.cards or occasion in self._steps_passed:
            return False
        self._steps_passed.add(occasion)
        self.keyboard.choose(offer.key)
        return True

    def _obey(self, line: str) -> bool:
        """Carry out a line that is typed at a list of choices. Say whether a choice was made."""
        try:
            if not line or (line.isdecimal() and len(line) <= _LONGEST_NUMBER):
                return self._choose_by_number(line)
            if run_command(self.keyboard, line):
                return False
            return self._choose_by_words(line)
        except (IllegalAction, InvalidArgument) as refusal:
            word = command_meant(line)
            self.keyboard.warn(refusal if word is None else f"did you mean {word}?")
            return False

    def _choose_by_number(self, digits: str) -> bool:
        page = self.keyboard.page
        choices = menus.numbered(page)
        if not digits or int(digits) not in choices:
            self.console.say("Type one of the numbers, or help.", "warning")
            return False
        self._take(page, choices[int(digits)], from_menu=True)
        return True

    def _choose_by_words(self, line: str) -> bool:
        page = self.keyboard.page
        meant = menus.offers_meant(page, line)
        if len(meant) > 1:
            menus.show_in_full(self.console, page, meant)
            return False
        if meant:
            self._take(page, meant[0], from_menu=True)
        else:
            self.keyboard.choose(line)  # The game may read it as notation, or else say why not.
        return True

    def _take(self, page: Page, choice: Offer | Field, *, from_menu: bool) -> None:
        """Fill in the choice's field, if it has one, and then take its offer, if it has one."""
        key = choice.key if isinstance(choice, Field) else choice.field
        for field in page.fields:
            if field.key == key:
                fill(self.keyboard, field, from_menu=from_menu)
        if isinstance(choice, Offer):
            self.keyboard.choose(choice.key)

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
            keyboard.pass_to(seat)
            self._show_ending()
        save = ensure_saved(self.console, keyboard.keeper)
        try:
            # With only bots at the table there is no reader, and seat 0's journal is tried.
            keyboard.table.journal(keyboard.reader or 0)
        except InvalidArgument:  # There is no journal to export.
            return
        suggest_exporting(self.console, save, self._flags)

    def _show_ending(self) -> None:
        keyboard, page = self.keyboard, self.keyboard.page
        self.console.say()
        layout.show_table(self.console, page, grid_for(page, self.console.width))
        self.console.say(page.question, "heading")
        self._read_out(page)
        # A script that pipes in its moves is not asked to write, unless it has written before.
        if self.console.at_a_keyboard or pieces(keyboard):
            for field in page.fields:
                if not field.minor:
                    fill(keyboard, field, from_menu=False)


def _ways_forward(page: Page) -> list[Offer]:
    """List a page's offers, less a guide's own step for going back."""
    return [offer for offer in page.offers if offer.step != UNDO_STEP]
