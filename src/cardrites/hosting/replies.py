"""The reply to a request of the clickable table: the next screen, and what the script must keep."""

import json
import re
import zlib

import attrs

from cardrites.core.errors import IllegalAction, InvalidArgument
from cardrites.core.game.protocols import A, S, V
from cardrites.core.records.players import default_name
from cardrites.display.escaping import visible
from cardrites.hosting.exchanges import MOST_STEPS, Exchange
from cardrites.hosting.screens import layout, panels
from cardrites.hosting.screens.cards import Art
from cardrites.hosting.screens.drawing import Drawing
from cardrites.hosting.screens.elements import button, element, short_digest
from cardrites.hosting.table import Table
from cardrites.pages import Page
from cardrites.pages.page import offered_keys

_LOOKING_BACK = re.compile("step ([0-9]{1,9})")


def reply_to(exchange: Exchange[S, A, V]) -> dict[str, str]:
    """Make the reply for a request that has been carried out, or refused."""
    table, seat, request = exchange.table, exchange.seat, exchange.request
    page = table.page(seat)
    stamp = _stamp(table, page)
    if request.do == "poll":
        return {"stamp": stamp}
    _drop_what_is_not_on(page, exchange)
    reply = {"stamp": stamp, **_standing(exchange, page), **exchange.returned}

    # The frames are drawn before the screen, since each picture goes with its first use.
    art = Art(None if request.art is None else request.art.split())
    frames: list[list[str]] = []
    news, unseen = page.news, _unseen_steps(table, request.at)
    if unseen is not None:
        news = table._referee.reader(seat).told(table.news(seat, request.at).events)
        if request.packed and not exchange.panel:
            frames = [layout.frame(table.page(seat, step=step), art) for step in unseen[:-1]]

    due = table.at_screen(seat) if exchange.shared else seat
    if due is not None and due != seat:
        html = layout.curtain(page.title, table.names()[due], due, exchange.notice)
        reply |= {"seat": "", "selected": "", "panel": ""}
    elif looking_back := _LOOKING_BACK.fullmatch(exchange.panel):
        past = table.page(seat, step=min(int(looking_back[1]), page.step))
        drawing = Drawing(past, art)
        html = layout.past_screen(drawing, page.step, exchange.notice, _review_button(exchange))
        news = past.news
        reply |= _screen_state(exchange)
    else:
        html = _present_screen(exchange, _with_all_news(exchange, page, reply["since"]), art)
        reply |= _screen_state(exchange)
        if _should_advance(exchange):
            reply["pending"] = "yes"

    # A screen reader announces `say`.
    reply["say"] = visible("\n".join(line for line in [*news, exchange.hint] if line))
    if request.packed:
        screens = json.dumps({"html": html, "frames": frames})
        reply["packed"] = zlib.compress(screens.encode()).hex()
    else:
        reply["html"] = html
    return reply


def _standing(exchange: Exchange[S, A, V], page: Page) -> dict[str, str]:
    """Say where the game is, and how this screen stands in it."""
    table, request = exchange.table, exchange.request
    since = request.at if request.do == "move" else request.since
    facts = {
        "at": table.point,
        "since": table.point if _steps_since(table, since) is None else since,
        "due": "yes" if page.offers else "",
        "shared": "yes" if exchange.shared and len(table.people) > 1 else "",
        "refused": visible(exchange.refusal),
    }
    return {name: fact for name, fact in facts.items() if fact}


def _stamp(table: Table[S, A, V], page: Page) -> str:
    """Digest all that a screen shows, so that a poll can tell whether any of it has changed."""
    writing = None if page.seat is None else table.writing(page.seat)
    is_pending = table.pending is not None
    return short_digest((table.point, page, writing, is_pending, table.people))


def _drop_what_is_not_on(page: Page, exchange: Exchange[S, A, V]) -> None:
    """Forget picked cards that are no longer offered, and a panel that is not."""
    offered = offered_keys(page)
    exchange.selected = [key for key in dict.fromkeys(exchange.selected) if key in offered]
    is_panel = panels.is_offered(exchange.panel, exchange.table, exchange.seat)
    if not is_panel and not _LOOKING_BACK.fullmatch(exchange.panel):
        exchange.panel = ""


def _screen_state(exchange: Exchange[S, A, V]) -> dict[str, str]:
    """Give what the script must send back with its next request."""
    return {
        "seat": "" if exchange.seat is None else str(exchange.seat),
        "selected": "\n".join(exchange.selected),
        "panel": exchange.panel,
    }


def _should_advance(exchange: Exchange[S, A, V]) -> bool:
    """Say whether the script should ask for the next step. After a bot's failure it must not."""
    if exchange.bot_failed or (exchange.request.do == "advance" and exchange.refusal):
        return False
    return exchange.table.pending is not None


def _with_all_news(exchange: Exchange[S, A, V], page: Page, since: str) -> Page:
    """Tell all since this screen's last move, even if the seat was played for in the meantime."""
    table, seat = exchange.table, exchange.seat
    if seat is None:
        return page
    news = table._referee.reader(seat).told(table.news(seat, since).events)
    return attrs.evolve(page, news=max(page.news, news, key=len))


def _steps_since(table: Table[S, A, V], point: str) -> int | None:
    try:
        return table._referee.steps_since(point)
    except InvalidArgument:  # The screen sent no point, or a spoilt one.
        return None


def _unseen_steps(table: Table[S, A, V], since: str) -> range | None:
    """Return the steps since a screen's point, unless there was an undo, or there are too many."""
    count = _steps_since(table, since)
    if count is None or count > MOST_STEPS:
        return None
    end = len(table.record.history)
    return range(end - count, end)


def _present_screen(exchange: Exchange[S, A, V], page: Page, art: Art) -> str:
    drawing = Drawing(page, art, exchange.selected, exchange.hinted)
    if exchange.panel:
        board = panels.panel(exchange.panel, exchange.table, drawing)
    else:
        board = drawing.board()
    if page.to_act is None and not page.offers:
        controls = element("div", *_buttons_at_the_end(exchange, page), kind="tools")
    else:
        controls = layout.offers(drawing)
    dock = layout.dock(drawing, exchange.notice, controls)
    return layout.screen(_top_bar(exchange, page), board, dock)


def _buttons_at_the_end(exchange: Exchange[S, A, V], page: Page) -> list[str]:
    table = exchange.table
    # The script shows "again" only if its carrier can start a game, and sends no request for it.
    buttons = [button("Play again", "again"), button("Step through the game", "panel", "step 0")]
    buttons += _review_button(exchange)
    if page.fields:
        buttons.append(button("Read your journal", "panel", "book"))
    if exchange.shared and exchange.seat is None:
        buttons += [layout.taking_the_screen(table.names()[seat], seat) for seat in table.people]
    elif exchange.shared and len(table.people) > 1:
        buttons.append(button("Pass the screen on", "seat"))
    return buttons


def _review_button(exchange: Exchange[S, A, V]) -> list[str]:
    is_offered = panels.is_offered("review", exchange.table, exchange.seat)
    return [button("Review my play", "panel", "review")] if is_offered else []


def _top_bar(exchange: Exchange[S, A, V], page: Page) -> str:
    table, seat = exchange.table, exchange.seat
    more = [button("The rules", "panel", "rules")]
    if page.offers:
        more.append(button("Every choice", "panel", "choices"))
    if page.step:
        more.append(button("Look back", "panel", f"step {page.step}"))
    if exchange.may_save:
        more.append(button("Download a save", "save"))
    if seat is None:
        return layout.top_bar(page.title, "watching", [], more)
    if _may_resign(table, seat):
        more.append(button("Resign", "resign"))
    tools = [button("Hint", "hint")] if table.gives_hints else []
    tools.append(button("Undo", "undo"))
    if page.fields:
        tools.append(button("Journal", "panel", "writing"))
    name = table.names()[seat]
    if table.is_alone(seat) and name == default_name(seat):
        name = ""  # One who plays alone, and gave no name, need not be told whose screen it is.
    return layout.top_bar(page.title, name, tools, more)


def _may_resign(table: Table[S, A, V], seat: int) -> bool:
    try:
        table.confirmation(seat, "resign")
    except IllegalAction:
        return False
    return True
