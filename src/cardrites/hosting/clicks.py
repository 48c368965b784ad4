"""The clickable table: a request from a seat's screen, and the screen that answers it."""

import json
from collections.abc import Mapping
from importlib import resources
from types import EllipsisType
from typing import Generic

import attrs

from cardrites.core.errors import IllegalAction, InvalidArgument
from cardrites.core.game.protocols import A, S, SupportsInterventions, V
from cardrites.core.validation import instance, one_of
from cardrites.core.wording import capitalized, quoted
from cardrites.hosting.guides import guide_for
from cardrites.hosting.screens.parts import Sight, button, element, folded, paragraphs, text
from cardrites.hosting.table import Table

_REQUESTS = ("look", "select", "move", "write", "hint", "undo", "resign", "seat")
_SURE = "sure"
_FEWEST_EVENTS, _MOST_EVENTS = 3, 30


def script() -> str:
    """Return the JavaScript module that shows the screens. It knows no rule, and needs no build.

    It exports `mount(element, send)`. `send(request)` must pass a request to `respond`, and return
    a promise of the reply. `mount` returns an object whose `refresh()` asks for any change.
    """
    folder = resources.files("cardrites.hosting.screens")
    style, code = ((folder / name).read_text("utf-8") for name in ("table.css", "table.js"))
    return f"const STYLE = {json.dumps(style)};\n{code}"


def respond(
    table: Table[S, A, V], seat: int | EllipsisType | None, request: Mapping[str, object]
) -> tuple[Table[S, A, V], dict[str, str]]:
    """Carry out what a screen asks, and return the table and the reply to send back.

    A request that is refused changes nothing, and the reply's screen says why.

    Args:
        table: The table as it is.
        seat: Who is asking, `None` for a spectator, or `...` if all the people share one screen.
        request: What the script sent.
    """
    instance(table, Table, "the table")
    visit = _Visit(table, None if seat is ... else seat)
    try:
        if not isinstance(request, Mapping):
            raise InvalidArgument(f"a request must be a JSON object, not {quoted(request)}")
        fields = {
            key: instance(request.get(key, ""), str, key)
            for key in ("do", "value", "at", "text", "selected", "seat")
        }
        do = one_of(fields["do"] or "look", _REQUESTS, "a request")
        if seat is ...:
            visit.seat = _at_the_screen(table, fields["value"] if do == "seat" else fields["seat"])
        visit.selected = fields["selected"] if fields["at"] == table.point else ""
        visit.carry_out(do, fields["value"], fields["at"] or None, fields["text"])
    except (IllegalAction, InvalidArgument) as refusal:
        visit.notice = text("p", f"{capitalized(str(refusal))}.", "notice", role="alert")
    table = visit.table
    due = table.waiting_for
    if seat is ... and due and visit.seat not in due:
        html = _curtain(table, due[0], visit.seat is not None)
        visit.seat = None
    else:
        html = visit.screen()
    return table, {
        "html": html,
        "at": table.point,
        "seat": "" if visit.seat is None else str(visit.seat),
        "selected": visit.selected,
        "stamp": f"{table.point} {due} {table._sitting.people}",
    }


def _at_the_screen(table: Table[S, A, V], claimed: str) -> int | None:
    people = table._sitting.people
    return people[0] if len(people) == 1 else next((p for p in people if str(p) == claimed), None)


def _curtain(table: Table[S, A, V], seat: int, passing: bool) -> str:
    name = capitalized(table.names()[seat])
    say = text(
        "p",
        f"Pass the screen to {name}." if passing else f"It is {name}'s turn.",
        "prompt",
        data_say="",
    )
    ready = button(
        text("span", f"I am {name}, and nobody else is looking"),
        "seat",
        seat,
        "action",
        data_focus="",
    )
    return element(
        "div", text("h2", guide_for(table.record, table._pack).title), say, ready, kind="table"
    )


@attrs.define
class _Visit(Generic[S, A, V]):
    """One request of one seat."""

    table: Table[S, A, V]
    seat: int | None
    selected: str = ""
    notice: str = ""
    hinted: A | None = None

    def carry_out(self, do: str, value: str, at: str | None, written: str) -> None:
        table, seat = self.table, self.seat
        if do in ("look", "seat"):
            return
        if seat is None:
            raise IllegalAction("not_your_turn", "a spectator can only watch")
        if do == "select":
            self.selected = value
        elif do == "hint":
            hint = table.hint(seat)
            self.hinted = hint.action
            self.notice = text("p", f"Hint: {hint}", "notice advice", role="status")
        elif do == "move":
            self.table = table.move(seat, value, at=at)
        elif do == "write":
            if at not in (None, table.point):
                raise IllegalAction("stale", "the game has moved on since then: look again")
            self.table = table.with_record(
                guide_for(table.record, table._pack).write(table.record, seat, value, written)
            )
        elif value != _SURE and (costs := self._costs(do, seat)):
            buttons = button(f"Yes, {do}", do, _SURE, "action fatal") + button(
                "No", "look", kind="action", data_focus=""
            )
            asked = text("p", " ".join(costs)) + element("div", buttons, kind="menu")
            self.notice = element("div", asked, kind="notice", role="alert")
        else:
            self.table = table.undo(seat, at=at) if do == "undo" else table.resign(seat)
        if self.table.point != table.point or do == "move":
            self.selected = ""

    def screen(self) -> str:
        table, seat, guide = self.table, self.seat, guide_for(self.table.record, self.table._pack)
        sight = Sight(
            seat=seat,
            view=table.view(seat),
            choices=table.choices(seat) if seat in table.waiting_for else (),
            names=table.names(seat),
            waiting_for=table.waiting_for,
            outcome=table.record.state.outcome,
            selected=self.selected,
            hinted=self.hinted,
            picked=next((pick for who, pick in table._sitting.early if who == seat), ""),
            record=table.record,
        )
        can_resign = (
            sight.outcome is None
            and len(sight.names) > 1
            and isinstance(guide.game, SupportsInterventions)
        )
        offered = {
            "hint": bool(sight.choices),
            "undo": seat is not None,
            "resign": seat is not None and can_resign,
        }
        tools = (button(do.title(), do, kind="tool", data_key=do) for do in offered if offered[do])
        header = element(
            "div", text("h2", guide.title), element("div", *tools, kind="menu"), kind="top"
        )
        rules = folded("The rules in brief", paragraphs(*guide.rules()))
        return element(
            "div", header, self.notice, guide.screen(sight), self._log(), rules, kind="table"
        )

    def _log(self) -> str:
        table, names = self.table, self.table.names(self.seat)
        if guide_for(table.record, table._pack).holds_back_news(table.record, self.selected):
            return ""
        told = [text("li", event.tell(names)) for event in table.news(self.seat).events]
        # The recent events are those from this seat's last move on.
        record = table.record
        links = enumerate(record._last.backwards())
        steps = next((back for back, link in links if back and link.state.to_act == self.seat), 0)
        shown = min(
            _MOST_EVENTS, max(_FEWEST_EVENTS, len(record._events(steps)) if steps else len(told))
        )
        earlier, recent = told[:-shown], told[-shown:]
        whole = folded("All that came before", element("ol", *earlier)) if earlier else ""
        return (
            element("div", element("ol", *recent, kind="events"), whole, kind="log") if told else ""
        )

    def _costs(self, do: str, seat: int) -> list[str]:
        cost = self.table.confirmation(seat, "resign" if do == "resign" else "undo")
        return [cost] if cost else []
