"""The clickable table: a request from a seat's screen, and the reply that answers it."""

import json
import logging
import re
import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from importlib import resources
from types import EllipsisType
from typing import Generic, Literal

import attrs

from cardrites.core.errors import IllegalAction, InvalidArgument
from cardrites.core.game.protocols import A, S, V
from cardrites.core.records.playing import BotError
from cardrites.core.validation import as_bool, as_instance, one_of
from cardrites.core.wording import capitalized, quoted
from cardrites.display.escaping import visible
from cardrites.hosting.merging import as_in_a_box
from cardrites.hosting.screens import layout, panels
from cardrites.hosting.screens.drawing import Art, Drawing
from cardrites.hosting.screens.elements import button, element, short_digest, text
from cardrites.hosting.table import Table
from cardrites.pages import Offer, Page

_ANYONE_MAY = ("look", "poll", "panel", "seat", "advance")
_A_SEAT_MAY = ("select", "move", "write", "hint", "undo", "resign", "journal", "save")
_SURE = "sure"
_LONGEST_VALUE = 200_000
# One reply takes, and shows one at a time, no more steps than this.
_MOST_STEPS = 60
_LOOKING_BACK = re.compile(r"step ([0-9]{1,9})")


def script() -> str:
    """Return the JavaScript module that shows the screens. It knows no rule, and needs no build.

    The module exports `mount(element, send, {key})`, which draws the table in an element. Your
    function `send(request)` must pass the request to `respond`, and return a promise of the reply.

    Text that a player has typed, but that has not yet been sent, survives a reload. The browser
    keeps that text under `key`, which is the page's path by default.

    `mount` returns an object with two methods. `refresh()` asks whether the game has changed.
    `flush()` sends any unsent text, and says whether the host has kept all of that text.
    """
    folder = resources.files("cardrites.hosting.screens")
    style = json.dumps((folder / "table.css").read_text("utf-8"))
    code = ((folder / name).read_text("utf-8") for name in ("dom.js", "drafts.js", "table.js"))
    return "\n".join([f"const STYLE = {style};", *code])


@attrs.frozen
class _Request:
    """What a screen asks.

    Attributes:
        do: What to do, and `value` what to do it with.
        text: For `write`, all that the field holds. `was` is the text that it started from.
        at: The point that the screen shows, and `step` its page's step.
        seat: Who has a shared screen.
        selected: The keys of the picked cards, a line for each.
        panel: What is open in place of the board.
        art: The names of the pictures that the script has kept, if it keeps them.
        packed: Asks for the screen, and those of the steps before it, deflated together. They
            differ little, so that is many times smaller. Otherwise the reply has plain `html`.
    """

    do: str = "look"
    value: str = ""
    text: str = ""
    was: str = ""
    at: str = ""
    step: str = ""
    seat: str = ""
    selected: str = ""
    panel: str = ""
    art: str | None = None
    packed: str = ""

    @classmethod
    def read(cls, request: object) -> "_Request":
        if not isinstance(request, Mapping):
            raise InvalidArgument(f"a request must be a JSON object, not {quoted(request)}")
        names = [name for name in attrs.fields_dict(cls) if name in request]
        given = {name: as_instance(request[name], str, name) for name in names}
        if any(len(value) > _LONGEST_VALUE for value in given.values()):
            raise InvalidArgument(f"a text may have at most {_LONGEST_VALUE:,} characters")
        given["do"] = one_of(given.get("do") or "look", _ANYONE_MAY + _A_SEAT_MAY, "a request")
        return cls(**given)


def respond(
    table: Table[S, A, V],
    seat: int | EllipsisType | None,
    request: Mapping[str, object],
    *,
    saves: bool = False,
) -> tuple[Table[S, A, V], dict[str, str]]:
    """Carry out what a screen asks, and return the table and the reply to send back.

    A request that is refused raises no error. It changes nothing, and the screen in the reply says
    why. At a table with `follow=False`, the script itself asks for the bots to move, with a request
    whose `do` is `advance`.

    Args:
        table: The table as it is.
        seat: Who is asking, `None` for a spectator, or `...` if all the people share one screen.
        request: The JSON object that `script` sent, as a dict.
        saves: Whether the screen may offer to download a save. A save holds every secret, so it is
            offered only to a person who plays alone, or to people who share one screen.

    Examples:
        >>> from cardrites import dream, hosting
        >>> table, reply = hosting.respond(hosting.Table(dream.Game(2)), 0, {"do": "look"})
        >>> "Which card will you show?" in reply["html"]
        True
    """
    as_instance(table, Table, "the table")
    visit = _Visit(
        table, None if seat is ... else seat, shared=seat is ..., saves=as_bool(saves, "saves")
    )
    try:
        visit.carry_out(_Request.read(request))
    except (IllegalAction, InvalidArgument) as refusal:
        visit.refuse(str(refusal))
    return visit.table, visit.reply()


class _Visit(Generic[S, A, V]):
    """One request of one seat."""

    def __init__(
        self, table: Table[S, A, V], seat: int | None, *, shared: bool, saves: bool
    ) -> None:
        self.table, self.seat, self.shared, self.saves = table, seat, shared, saves
        self.request = _Request()
        self.picked: Sequence[str] = ()
        self.panel = self.notice = self.advice = ""
        self.hinted: Offer | None = None
        self.answers: dict[str, str] = {}
        if shared and len(table.people) == 1:
            self.seat = table.people[0]

    def carry_out(self, request: _Request) -> None:
        self.request, do = request, request.do
        self.picked = request.selected.split("\n") if request.selected else ()
        self.panel = request.value if do == "panel" else request.panel
        if self.shared and len(self.table.people) > 1:
            claimed = request.value if do == "seat" else request.seat
            self.seat = next((seat for seat in self.table.people if str(seat) == claimed), None)
        if do == "advance":
            self._advance()
        elif do == "save":
            self._save()
        elif do in _A_SEAT_MAY:
            if self.seat is None:
                raise IllegalAction("not_your_turn", "a spectator can only watch")
            self._act(self.seat, request)

    def refuse(self, reason: str, *buttons: str) -> None:
        sentence = capitalized(reason) if reason.endswith(("?", ".")) else f"{capitalized(reason)}."
        self.notice = layout.notice(sentence, *buttons)
        self.answers["refused"] = visible(sentence)

    def _advance(self) -> None:
        try:
            for _ in range(_MOST_STEPS):
                if self.table.pending is None:
                    break
                self.table = self.table.advance()
        except BotError as error:
            # The error's own words may give away the bot's cards, so only the host gets them.
            logging.getLogger("cardrites").exception("A bot failed.")
            cause = error.__cause__
            fault = "chose an illegal action" if cause is None else f"raised {type(cause).__name__}"
            self.refuse(f"a bot {fault}, so its move was not made", button("Try again", "advance"))

    def _act(self, seat: int, request: _Request) -> None:
        table, value, at = self.table, request.value, request.at or None
        match request.do:
            case "select":
                self.picked = table.page(seat).pick(self.picked, value)
            case "move":
                self.picked, self.panel = (), ""
                self.table = table.choose(seat, value, at=at)
            case "write":
                self.table = table.write(seat, value, request.text, was=request.was)
                self.answers["text"] = as_in_a_box(self.table.writing(seat).get(value, ""))
            case "hint":
                self._hint(seat)
            case "journal":
                book = table.journal(seat)
                if value == "markdown":
                    self.answers = {"file": "journal.md", "content": book.markdown()}
                else:
                    self.answers = {"file": "journal.html", "content": book.html()}
            case "undo" if self._confirmed(seat, "undo"):
                self.picked, self.panel = (), ""
                self.table = table.undo(seat, at=at)
            case "resign" if self._confirmed(seat, "resign"):
                self.table = table.resign(seat)

    def _hint(self, seat: int) -> None:
        hint, offers = self.table.hint(seat), self.table.page(seat).offers
        self.hinted = next((offer for offer in offers if offer.action == str(hint.action)), None)
        self.advice = f"Hint: {hint.reason}"
        if self.hinted is not None:
            self.advice = f"Hint: {self.hinted.label}. {hint.reason}"
            self.picked, self.panel = self.hinted.cards, ""
        self.notice = layout.notice(self.advice, alert=False)

    def _confirmed(self, seat: int, do: Literal["undo", "resign"]) -> bool:
        cost = self.table.confirmation(seat, do)
        if not cost or self.request.value == _SURE:
            return True
        yes = button(f"Yes, {do}", do, _SURE, "tool warned")
        self.notice = layout.notice(cost, yes, button("No", "look", data_focus=""))
        return False

    def _may_save(self) -> bool:
        alone = self.seat is not None and self.table.is_alone(self.seat)
        return self.saves and (self.shared or alone)

    def _save(self) -> None:
        if not self._may_save():
            raise InvalidArgument("a save holds every seat's secrets, so it is not given here")
        self.answers = {"file": f"{self.table.record.game.name}.txt", "content": self.table.dumps()}

    def reply(self) -> dict[str, str]:
        table, request = self.table, self.request
        page = table.page(self.seat)
        pending = table.pending is not None
        writing = None if self.seat is None else table.writing(self.seat)
        stamp = short_digest((table.point, page, writing, pending, table.people))
        if request.do == "poll":
            return {"stamp": stamp}
        art = Art(None if request.art is None else request.art.split())
        offered = {key for offer in page.offers for key in offer.cards}
        self.picked = [key for key in dict.fromkeys(self.picked) if key in offered]
        if self.panel not in panels.NAMES and not _LOOKING_BACK.fullmatch(self.panel):
            self.panel = ""
        steps = self._new_steps(page)
        told = list(page.news) if steps is None else [line for step in steps for line in step.news]
        reply = {
            "at": table.point,
            "step": str(page.step),
            "seat": "" if self.seat is None else str(self.seat),
            "selected": "\n".join(self.picked),
            "panel": self.panel,
            "stamp": stamp,
        }
        passing = steps[:-1] if steps and request.packed and not self.panel else []
        frames = [layout.frame(step, art) for step in passing]
        due = table.at_screen(self.seat) if self.shared else self.seat
        if due is not None and due != self.seat:
            reply |= {"html": self._curtain(page, due), "seat": "", "selected": "", "panel": ""}
        elif looking_back := _LOOKING_BACK.fullmatch(self.panel):
            past = table.page(self.seat, step=min(int(looking_back[1]), page.step))
            reply["html"], told = self._past_screen(past, page.step, art), list(past.news)
        else:
            reply["html"] = self._screen(page, art)
            if pending and not (request.do == "advance" and "refused" in self.answers):
                reply["pending"] = "yes"
        reply["say"] = visible("\n".join(filter(None, [*told, self.advice])))
        if request.packed:
            screens = json.dumps({"html": reply.pop("html"), "frames": frames})
            reply["packed"] = zlib.compress(screens.encode()).hex()
        return reply | self.answers

    def _new_steps(self, page: Page) -> list[Page] | None:
        """Return the page after each step that this screen has not shown, if that can be told."""
        request = self.request
        if request.do == "seat" or not re.fullmatch("[0-9]{1,9}", request.step):
            return None
        steps = range(int(request.step) + 1, page.step + 1)
        with suppress(InvalidArgument):
            if len(steps) <= _MOST_STEPS and not self.table.news(self.seat, request.at).from_start:
                return [self.table.page(self.seat, step=step) for step in steps]
        return None

    def _screen(self, page: Page, art: Art) -> str:
        drawing = Drawing(page, art, self.picked, self.hinted)
        board = panels.panel(self.panel, self.table, drawing) if self.panel else drawing.board()
        controls = layout.offers(drawing)
        if page.to_act is None and not page.offers:
            controls = element("div", *self._after_the_end(page), kind="tools")
        return layout.screen(
            self._top_bar(page), board, layout.dock(drawing, self.notice, controls)
        )

    def _after_the_end(self, page: Page) -> list[str]:
        buttons = [button("Step through the game", "panel", "step 0")]
        if page.fields:
            buttons.append(button("Read your journal", "panel", "book"))
        if self.shared and self.seat is None:
            names = self.table.names()
            buttons += [layout.taking_the_screen(names[seat], seat) for seat in self.table.people]
        elif self.shared and len(self.table.people) > 1:
            buttons.append(button("Pass the screen on", "seat"))
        return buttons

    def _past_screen(self, page: Page, last: int, art: Art) -> str:
        drawing = Drawing(page, art)
        top = layout.top_bar(page.title, "looking back", [button("Close", "panel")], [])
        dock = layout.dock(drawing, self.notice, layout.stepping(page.step, last))
        return layout.screen(top, drawing.board(), dock)

    def _curtain(self, page: Page, due: int) -> str:
        name = self.table.names()[due]
        words = f"The screen is for {name} now."
        asking = text("p", words, "prompt") + layout.taking_the_screen(name, due, focus=True)
        board = [element("div", asking, kind="curtain")]
        return layout.screen(layout.top_bar(page.title, "", [], []), board, [self.notice])

    def _top_bar(self, page: Page) -> str:
        table, seat, tools, whose = self.table, self.seat, [], "watching"
        more = [button("The rules", "panel", "rules")]
        if page.offers:
            more.append(button("Every choice", "panel", "choices"))
        if page.step:
            more.append(button("Look back", "panel", f"step {page.step}"))
        if self._may_save():
            more.append(button("Download a save", "save"))
        if seat is not None:
            alone_and_unnamed = table.is_alone(seat) and table.names()[seat] == f"seat {seat}"
            whose = "" if alone_and_unnamed else table.names()[seat]
            tools = [button("Hint", "hint"), button("Undo", "undo")]
            if page.fields:
                tools.append(button("Journal", "panel", "writing"))
            with suppress(IllegalAction):
                table.confirmation(seat, "resign")
                more.append(button("Resign", "resign"))
        return layout.top_bar(page.title, whose, tools, more)
