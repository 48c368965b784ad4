"""Carrying out one request of the clickable table."""

import logging
from collections.abc import Callable, Mapping, Sequence
from typing import Generic

import attrs

from cardrites.core.errors import IllegalAction, InvalidArgument
from cardrites.core.game.protocols import A, S, V
from cardrites.core.records.playing import BotError
from cardrites.core.wording import capitalized
from cardrites.display.escaping import as_in_a_box
from cardrites.hosting.requests import Request
from cardrites.hosting.screens import layout
from cardrites.hosting.screens.elements import button
from cardrites.hosting.table import Table
from cardrites.pages import Offer

# One request takes no more steps than this, and one reply shows no more.
MOST_STEPS = 60
_CONFIRMED = "sure"
_SAVE_WARNING = "A save shows every player's cards and writing. Does everyone agree to download it?"


@attrs.define
class Exchange(Generic[S, A, V]):
    """One request, and what has come of it. The reply is made from this.

    Attributes:
        table: The table, as the request has left it.
        seat: Whose screen it is, or `None` for a spectator's.
        shared: Whether all the people share this screen.
        saves: Whether the host lets a save be offered.
        agreed: Whether the people agree among themselves on an undo.
        request: What was asked.
        selected: The keys of the cards that are picked.
        panel: What is open in place of the board.
        notice: The HTML of a refusal, a hint, or a question to confirm.
        refusal: Why the request was refused, if it was.
        bot_failed: Whether a bot raised an error, or chose an illegal action.
        hint: The words of a hint, if one was asked for.
        hinted: The offer that the hint advises.
        returned: What the request asked to have back: a field's text, or a file to download.
    """

    table: Table[S, A, V]
    seat: int | None
    shared: bool
    saves: bool
    agreed: bool = False
    request: Request = attrs.field(factory=Request)
    selected: Sequence[str] = ()
    panel: str = ""
    notice: str = ""
    refusal: str = ""
    bot_failed: bool = False
    hint: str = ""
    hinted: Offer | None = None
    returned: dict[str, str] = attrs.field(factory=dict)

    @property
    def may_save(self) -> bool:
        """Whether this screen may be given a save, which holds every seat's secrets."""
        return self.saves and (self.shared or self.is_alone)

    @property
    def is_alone(self) -> bool:
        """Whether the person at this screen is the only one in the game."""
        return self.seat is not None and self.table.is_alone(self.seat)

    def carry_out(self, request: Mapping[str, object]) -> None:
        """Do what is asked, or note why it is refused."""
        if self.shared and len(self.table.people) == 1:
            self.seat = self.table.at_screen(None)
        try:
            self._obey(Request.read(request))
        except (IllegalAction, InvalidArgument) as refusal:
            self._refuse(str(refusal))

    def _obey(self, request: Request) -> None:
        self.request = request
        self.selected = request.selected.split("\n") if request.selected else ()
        self.panel = request.value if request.do == "panel" else request.panel
        if self.shared and len(self.table.people) > 1:
            claimed = request.value if request.do == "seat" else request.seat
            self.seat = next((seat for seat in self.table.people if str(seat) == claimed), None)
        if request.do == "advance":
            self._advance()
        elif request.do == "save":
            self._save()
        elif request.needs_a_seat:
            if self.seat is None:
                raise IllegalAction("not_your_turn", "a spectator can only watch")
            self._act(self.seat, request)

    def _refuse(self, reason: str, *buttons: str) -> None:
        self.refusal = capitalized(reason)
        if not reason.endswith(("?", ".")):
            self.refusal += "."
        self.notice = layout.notice(self.refusal, *buttons)

    def _advance(self) -> None:
        try:
            for _ in range(MOST_STEPS):
                if self.table.pending is None:
                    break
                self.table = self.table.advance()
        except BotError as error:
            self._blame_the_bot(error)

    def _change(self, change: Callable[[Table[S, A, V]], Table[S, A, V]]) -> None:
        """Make a person's change to the table, and keep it even if a bot then fails."""
        try:
            self.table = change(self.table)
        except BotError as error:  # Only a table that follows asks its bots here.
            self.table = change(self.table._with_follow(False))._with_follow(True)
            self._blame_the_bot(error)

    def _blame_the_bot(self, error: BotError) -> None:
        # The error's own words may give away the bot's cards, so only the host gets them.
        logging.getLogger("cardrites").error("A bot failed.", exc_info=error)
        cause = error.__cause__
        fault = "chose an illegal action" if cause is None else f"raised {type(cause).__name__}"
        self.bot_failed = True
        self._refuse(f"a bot {fault}, so its move was not made", button("Try again", "advance"))

    def _act(self, seat: int, request: Request) -> None:
        value, at = request.value, request.at or None
        match request.do:
            case "select":
                self.selected = self.table.page(seat).pick(self.selected, value)
            case "move":
                self.selected, self.panel = (), ""
                self._change(lambda table: table.choose(seat, value, at=at))
            case "write":
                self._change(lambda table: table.write(seat, value, request.text, was=request.was))
                self.returned["text"] = as_in_a_box(self.table.writing(seat).get(value, ""))
            case "hint":
                self._give_hint(seat)
            case "journal":
                self._journal(seat, as_markdown=value == "markdown")
            case "undo":
                cost = self.table.confirmation(seat, "undo", agreed=self.agreed)
                if self._confirmed(cost, "Yes, undo"):
                    self.selected, self.panel = (), ""
                    self._change(lambda table: table.undo(seat, at=at, agreed=self.agreed))
            case "resign" if self._confirmed(
                self.table.confirmation(seat, "resign"), "Yes, resign"
            ):
                self._change(lambda table: table.resign(seat))

    def _give_hint(self, seat: int) -> None:
        hint, offers = self.table.hint(seat), self.table.page(seat).offers
        self.hinted = next((offer for offer in offers if offer.action == str(hint.action)), None)
        if self.hinted is None:
            self.hint = f"Hint: {hint.reason}"
        else:
            self.hint = f"Hint: {self.hinted.label}. {hint.reason}"
            self.selected, self.panel = self.hinted.cards, ""
        self.notice = layout.notice(self.hint, alert=False)

    def _journal(self, seat: int, *, as_markdown: bool) -> None:
        journal = self.table.journal(seat)
        if as_markdown:
            self.returned = {"file": "journal.md", "content": journal.markdown()}
        else:
            self.returned = {"file": "journal.html", "content": journal.html()}

    def _confirmed(self, warning: str, yes: str) -> bool:
        """Say whether to go ahead. If the player must first confirm, show the question."""
        if not warning or self.request.value == _CONFIRMED:
            return True
        agree = button(yes, self.request.do, _CONFIRMED, "tool warned")
        self.notice = layout.notice(warning, agree, button("No", "look", data_focus=""))
        return False

    def _save(self) -> None:
        if not self.may_save:
            raise InvalidArgument("a save holds every seat's secrets, so it is not given here")
        if self.is_alone or self._confirmed(_SAVE_WARNING, "Yes, we all agree"):
            name = f"{self.table.record.game.name}.txt"
            self.returned = {"file": name, "content": self.table.dumps()}
