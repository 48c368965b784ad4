"""A web server for both games: rooms, a secret link for each seat, bots, and no lost move.

pip install fastapi uvicorn
python examples/server.py
"""

# Pyright does not see that a decorator uses a route.
# pyright: reportUnusedFunction=false

import argparse
import json
import math
import secrets
import sqlite3
import threading
import time
import unicodedata
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Collection, Generator, Mapping
from contextlib import closing, contextmanager
from functools import partial
from html import escape
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import parse_qsl

import uvicorn
from fastapi import Depends, FastAPI, Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from starlette.exceptions import HTTPException

from cardrites import FormatError, InvalidArgument, dream, hosting, starmaker, to_dict

# A room may hold either game, and nothing here looks inside a state, an action or a view.
Table = hosting.Table[Any, Any, Any]
GAMES: dict[str, Any] = {"dream": dream, "starmaker": starmaker}

MOST_SEATS = 6
MOST_TABLES_IN_MEMORY = 128
# This is enough for the longest text that a table takes, together with the text that it replaces.
MOST_BYTES = 4_000_000
# The script sends these by itself, so they don't show that anyone is there.
AUTOMATIC_REQUESTS = ("poll", "look", "advance")


# Rooms.


def still_playing(table: Table) -> list[int]:
    """List the people who are not out of the game. Only Dream seats several, and so has clocks."""
    if table.record.state.to_act is None:
        return []
    seats = table.view(None).seats
    return [seat for seat in table.people if not (seats[seat].imploded or seats[seat].resigned)]


class TurnClock:
    """Lends a seat to a bot when its person has kept another waiting, without a click or a key.

    The deadlines are not saved, so after a restart everyone has a whole turn again.
    """

    def __init__(self, seconds: int, owners: Collection[int], now: Callable[[], float]) -> None:
        self.seconds, self.owners, self.now = seconds, owners, now
        self.deadlines: dict[int, float] = {}
        self.finished_by_bot: set[int] = set()

    def lent(self, table: Table) -> list[int]:
        return [seat for seat in self.owners if seat not in table.people]

    def welcome(self, table: Table, seat: int) -> Table:
        """Give a person who is there their seat, and a whole turn."""
        self.deadlines.pop(seat, None)
        return table if seat in table.people else table.hand_over(seat, None)

    def lend_late_seats(self, table: Table, asker: int) -> Table:
        """Only a person who is waiting sets the bots going, so they never play on by themselves."""
        if asker in still_playing(table) and asker not in table.waiting_for:
            for seat, deadline in self.deadlines.items():
                if deadline <= self.now():
                    table = table.hand_over(seat, GAMES[table.record.game.name].bots.heuristic)
        return table

    def take_back_idle_loans(self, table: Table) -> Table:
        """A bot stands in only for as long as some person is still in the game."""
        if not still_playing(table):
            for absent in self.lent(table):
                table = self.welcome(table, absent)
        return table

    def follow(self, table: Table) -> None:
        """Time the people who must decide now, unless there is nobody to keep waiting."""
        timed = table.waiting_for if len(still_playing(table)) > 1 else ()
        whole_turn = self.now() + self.seconds
        self.deadlines = {seat: self.deadlines.get(seat, whole_turn) for seat in timed}

    def respond(
        self, table: Table, seat: int, request: Mapping[str, object]
    ) -> tuple[Table, dict[str, str]]:
        """Do as `hosting.respond` does, and add to the reply how the clock stands."""
        if (request.get("do") or "look") not in AUTOMATIC_REQUESTS:
            table = self.welcome(table, seat)
        table = self.lend_late_seats(self.take_back_idle_loans(table), seat)
        table, reply = hosting.respond(table, seat, request, saves=True)
        if table.record.state.to_act is None:
            self.finished_by_bot.update(self.lent(table))
        table = self.take_back_idle_loans(table)
        self.follow(table)
        reply["lent"] = " ".join(map(str, self.lent(table)))
        if self.finished_by_bot and table.record.state.to_act is None:
            reply["finished"] = " ".join(map(str, sorted(self.finished_by_bot)))
        if seat in self.deadlines:
            reply["seconds"] = str(max(0, math.ceil(self.deadlines[seat] - self.now())))
        return table, reply


def restore(saved: str) -> Table:
    return hosting.Table.restore(saved, follow=False)


class Rooms:
    """Each room is one saved table. A seat's link is all that proves who is asking."""

    def __init__(self, path: Path, now: Callable[[], float] = time.monotonic) -> None:
        self.path, self.now = path, now
        self.locks = defaultdict[str, threading.Lock](threading.Lock)
        self.clocks: dict[str, TurnClock] = {}
        self.tables = OrderedDict[str, Table]()
        path.touch(0o600)  # It holds every link and all the writing, so it is its owner's alone.
        self.run("CREATE TABLE IF NOT EXISTS rooms (room PRIMARY KEY, game, saved)")
        self.run("CREATE TABLE IF NOT EXISTS seats (link PRIMARY KEY, room, seat)")
        self.run("CREATE TABLE IF NOT EXISTS clocks (room PRIMARY KEY, seconds)")
        self.run("CREATE TABLE IF NOT EXISTS finished_by_bot (room, seat, UNIQUE (room, seat))")

    @contextmanager
    def transaction(self) -> Generator[sqlite3.Connection, None, None]:
        with closing(sqlite3.connect(self.path)) as database, database:
            yield database

    def run(self, sql: str, *values: object) -> list[tuple[str, ...]]:
        with self.transaction() as database:
            return database.execute(sql, values).fetchall()

    def open(self, table: Table, turn_seconds: int = 0) -> str:
        """Make a room, and return its name, which is as secret as all its links together."""
        room, game = secrets.token_hex(16), table.record.game.name
        seats = [(secrets.token_urlsafe(24), room, seat) for seat in table.people]
        with self.transaction() as database:
            database.execute("INSERT INTO rooms VALUES (?, ?, ?)", (room, game, table.dumps()))
            database.executemany("INSERT INTO seats VALUES (?, ?, ?)", seats)
            if turn_seconds:
                database.execute("INSERT INTO clocks VALUES (?, ?)", (room, turn_seconds))
        return room

    def table(self, room: str) -> Table:
        for (saved,) in self.run("SELECT saved FROM rooms WHERE room = ?", room):
            return self.tables.get(saved) or self.remember(saved, restore(saved))
        raise HTTPException(404, "This link leads to no room. Check that you copied all of it.")

    def remember(self, saved: str, table: Table) -> Table:
        """Keep a table under its save, so that the next request need not replay the game."""
        self.tables[saved] = table
        if len(self.tables) > MOST_TABLES_IN_MEMORY:
            self.tables.popitem(last=False)
        return table

    def links(self, room: str) -> dict[int, str]:
        rows = self.run("SELECT seat, link FROM seats WHERE room = ? ORDER BY seat", room)
        return {int(seat): link for seat, link in rows}

    def find(self, link: str) -> tuple[str, int]:
        for room, seat in self.run("SELECT room, seat FROM seats WHERE link = ?", link):
            return room, int(seat)
        raise HTTPException(404, "This link leads to no seat. Check that you copied all of it.")

    def clock(self, room: str) -> TurnClock | None:
        if room not in self.clocks:
            for (seconds,) in self.run("SELECT seconds FROM clocks WHERE room = ?", room):
                clock = TurnClock(int(seconds), self.links(room), self.now)
                rows = self.run("SELECT seat FROM finished_by_bot WHERE room = ?", room)
                clock.finished_by_bot.update(int(seat) for (seat,) in rows)
                self.clocks.setdefault(room, clock)
        return self.clocks.get(room)

    def visit(self, link: str, request: Mapping[str, object]) -> dict[str, str]:
        """Take one request at a time in each room, and save before anyone is told."""
        room, seat = self.find(link)
        with self.locks[room]:
            table, clock = self.table(room), self.clock(room)
            respond = clock.respond if clock else partial(hosting.respond, saves=True)
            after, reply = respond(table, seat, request)
            if after is not table:
                saved = after.dumps()
                for absent in reply.get("finished", "").split():
                    self.run("INSERT OR IGNORE INTO finished_by_bot VALUES (?, ?)", room, absent)
                self.run("UPDATE rooms SET saved = ? WHERE room = ?", saved, room)
                self.remember(saved, after)
            return reply


# Reading what a browser sends.

BLANK_LETTERS = "\u115f\u1160\u2800"  # Two fillers of Hangul, and the empty cell of Braille.
GAME_CHOICES = {"dream": "Dream, for one to six", "starmaker": "Star Maker, for one"}
SEAT_CHOICES = {"": "Empty", "person": "Person", "heuristic": "Bot", "expert": "Expert bot"}
CLOCK_CHOICES = {
    "": "No clock",
    "60": "1 minute",
    "300": "5 minutes",
    "3600": "1 hour",
    "86400": "1 day",
}


async def read_body(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MOST_BYTES:
            raise HTTPException(413, f"A request may have at most {MOST_BYTES:,} bytes.")
    return bytes(body)


def read_request(body: bytes) -> dict[str, object]:
    try:
        request: dict[str, object] = json.loads(body)
        return {**request}
    except (ValueError, TypeError, RecursionError):
        raise HTTPException(400, "A request must be a JSON object.") from None


def read_form(body: bytes) -> dict[str, str]:
    try:
        return dict(parse_qsl(body.decode(), errors="strict"))
    except UnicodeDecodeError:
        reason = "the form has a broken character, such as a lone surrogate"
        raise InvalidArgument(reason) from None


def chosen(form: Mapping[str, str], field: str, choices: Collection[str]) -> str:
    if (choice := form.get(field, "")) not in choices:
        raise InvalidArgument(f"{field} must be one of {', '.join(map(repr, choices))}")
    return choice


def as_seen(name: str) -> str:
    """Reduce a name to what tells it from others, without the characters that draw nothing."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    drawn = (c for c in letters if unicodedata.category(c) != "Cf" and c not in BLANK_LETTERS)
    return " ".join("".join(drawn).split())


def read_name(form: Mapping[str, str], row: int) -> str:
    name = " ".join(form.get(f"name{row}", "").split())
    if all(unicodedata.category(character)[0] in "MZ" for character in as_seen(name)):
        raise InvalidArgument(f"the person in seat {row} needs a name")
    if any(unicodedata.category(character) == "Cc" for character in name):
        raise InvalidArgument(f"the name in seat {row} has a control character")
    if as_seen(name) == "you":
        raise InvalidArgument(f'the name in seat {row} is "you", which each reader is called')
    return name


def read_room(form: Mapping[str, str]) -> tuple[Table, int]:
    """Return the table that the lobby's form asks for, and the seconds of a turn, or 0."""
    game = GAMES[chosen(form, "game", GAME_CHOICES)]
    seats: list[Any] = []
    for row in range(1, MOST_SEATS + 1):
        kind = chosen(form, f"seat{row}", SEAT_CHOICES)
        if kind == "person":
            seats.append(read_name(form, row))
        elif kind:
            seats.append(getattr(game.bots, kind))
    names = [as_seen(seat) for seat in seats if isinstance(seat, str)]
    seconds = int(chosen(form, "clock", CLOCK_CHOICES) or 0)
    if not names:
        raise InvalidArgument("at least one seat needs a person")
    if game is starmaker and len(seats) > 1:
        raise InvalidArgument("Star Maker has only one seat")
    if len(set(names)) < len(names):
        raise InvalidArgument("two people have the same name")
    if seconds and len(names) == 1:
        raise InvalidArgument("a turn clock needs two or more people")
    return hosting.Table(game.Game(len(seats)), seats, follow=False), seconds


# Pages.

PAGES = Path(__file__).with_name("server_pages")
STYLE = (PAGES / "style.css").read_text("utf-8")
LOBBY_SCRIPT = f'<script type="module">{(PAGES / "lobby.js").read_text("utf-8")}</script>'
SEAT_SCRIPT = f'<script type="module">{(PAGES / "seat.js").read_text("utf-8")}</script>'


def document(title: str, body: str, status: int = 200) -> HTMLResponse:
    page = f"""<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>{escape(title)}</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer"><link rel="icon" href="data:,">
<style>{STYLE}</style><main>{body}</main></html>"""
    return HTMLResponse(page, status, {"Cache-Control": "no-store"})


def sheet(title: str, body: str, status: int = 200) -> HTMLResponse:
    return document(title, f'<div class="sheet"><h1>{escape(title)}</h1>{body}</div>', status)


def lobby_page(form: Mapping[str, str], error: str = "") -> HTMLResponse:
    """Show the form as it was filled in, so that a refusal loses nothing."""

    def menu(field: str, label: str, choices: Mapping[str, str], kind: str = "") -> str:
        options = ""
        for value, words in choices.items():
            selected = " selected" if value == form.get(field) else ""
            options += f'<option value="{value}"{selected}>{words}</option>'
        select = f'<select id="{field}" name="{field}" class="{kind}">{options}</select>'
        return f'<label for="{field}">{label}</label>{select}'

    def seat_row(row: int) -> str:
        name = escape(form.get(f"name{row}", ""))
        return f"""<div class="row"{" data-several" if row > 1 else ""}>
{menu(f"seat{row}", f"Seat {row}", SEAT_CHOICES)}<input name="name{row}" value="{name}" required
maxlength="100" placeholder="Name" aria-label="Name in seat {row}"></div>"""

    body = f"""<form method="post" action="/rooms">
<div class="row">{menu("game", "Game", GAME_CHOICES, "wide")}</div>
{"".join(seat_row(row) for row in range(1, MOST_SEATS + 1))}
<div class="row" data-several>{menu("clock", "Turn clock", CLOCK_CHOICES, "wide")}</div>
<p id="about-clock">With a clock, a bot plays for anyone who keeps the others waiting that long,
until they come back.</p><p><button>Make a room</button></p></form>{LOBBY_SCRIPT}"""
    if error:
        body = f'<p class="error" role="alert">No room was made: {escape(error)}.</p>{body}'
    return sheet("Make a room", body, 400 if error else 200)


def links_page(table: Table, links: Mapping[int, str], site: str) -> HTMLResponse:
    items = ""
    for seat, name in enumerate(table.names()):
        if seat in links:
            path = f"seat/{links[seat]}"
            items += f'<li><b>{escape(name)}</b> <a href="/{path}">{escape(site)}{path}</a></li>'
        else:
            items += f"<li><b>{escape(name)}</b> is a bot.</li>"
    body = f"""<p>Open your own link to play, and send each other person theirs.</p><ol>{items}</ol>
<p>Whoever has a link can play that seat. Bookmark this page to find the links again, and keep its
address to yourself.</p>"""
    return sheet(f"Your room for {table.page(None).title}", body)


def seat_page(table: Table, seat: int, clock: TurnClock | None) -> HTMLResponse:
    names, bar = table.names(), ""
    if clock:
        turn = CLOCK_CHOICES.get(str(clock.seconds), f"{clock.seconds} seconds")
        bar = f"""<div id="clock-bar" data-seat="{seat}" data-names="{escape(json.dumps(names))}"
data-turn="{turn}"><span role="timer"></span><span role="status"></span>
<button hidden>Take my seat back</button></div>"""
    title = f"{names[seat]} · {table.page(seat).title}"
    return document(title, f'{bar}<div id="table"></div>{SEAT_SCRIPT}')


def as_json(value: object, status: int = 200) -> Response:
    # Escaping all but ASCII lets a refusal quote even a lone surrogate.
    return Response(json.dumps(value), status, media_type="application/json")


def refusal(request: Request, status: int, reason: str) -> Response:
    """Name the cause: as JSON to a script, and as a page to a person."""
    path = request.url.path
    if path.startswith("/seat/") and (request.method == "POST" or path.endswith("/news")):
        return as_json({"detail": reason}, status)
    body = f'<p class="error">{escape(reason)}</p><p><a href="/">Go to the lobby</a></p>'
    return sheet("That did not work", body, status)


# Routes.


PLAINER_WORDS = {
    "Not Found": "There is no page at this address.",
    "Method Not Allowed": "This address can't be opened in that way.",
}


def make_app(rooms: Rooms) -> FastAPI:
    app = FastAPI(openapi_url=None)
    add_error_pages(app)
    add_lobby(app, rooms)
    add_seats(app, rooms)
    return app


def add_error_pages(app: FastAPI) -> None:
    @app.exception_handler(HTTPException)
    def refused(request: Request, error: HTTPException) -> Response:
        reason = PLAINER_WORDS.get(error.detail, error.detail)
        return refusal(request, error.status_code, reason)

    @app.exception_handler(sqlite3.Error)
    def not_stored(request: Request, error: sqlite3.Error) -> Response:
        return refusal(request, 503, f"The server can't use its database: {error}.")

    @app.exception_handler(FormatError)
    def damaged(request: Request, error: FormatError) -> Response:
        # The error's own words may quote the save, which holds every secret.
        return refusal(request, 503, "This room's saved game can't be read.")


def add_lobby(app: FastAPI, rooms: Rooms) -> None:
    @app.get("/")
    def lobby() -> Response:
        return lobby_page({"seat1": "person", "seat2": "heuristic", "seat3": "heuristic"})

    @app.post("/rooms")
    def make_room(body: Annotated[bytes, Depends(read_body)]) -> Response:
        form: dict[str, str] = {}
        try:
            form = read_form(body)
            table, turn_seconds = read_room(form)
        except InvalidArgument as error:
            return lobby_page(form, str(error))
        return RedirectResponse(f"/room/{rooms.open(table, turn_seconds)}", 303)

    @app.get("/room/{room}")
    def links(room: str, request: Request) -> Response:
        return links_page(rooms.table(room), rooms.links(room), str(request.base_url))


def add_seats(app: FastAPI, rooms: Rooms) -> None:
    @app.get("/table.js")
    def script() -> Response:
        return Response(hosting.script(), media_type="text/javascript")

    @app.get("/seat/{link}")
    def screen(link: str) -> Response:
        room, seat = rooms.find(link)
        return seat_page(rooms.table(room), seat, rooms.clock(room))

    @app.post("/seat/{link}")
    def click(link: str, body: Annotated[bytes, Depends(read_body)]) -> Response:
        return as_json(rooms.visit(link, read_request(body)))

    @app.get("/seat/{link}/news")
    def news(link: str, since: str | None = None) -> Response:
        """For a client of your own: all that the seat has seen since a point, as JSON."""
        room, seat = rooms.find(link)
        table = rooms.table(room)
        try:
            news, game = table.news(seat, since), table.record.game
        except InvalidArgument as error:
            raise HTTPException(400, str(error)) from None
        return as_json(
            {
                "point": news.point,
                "from_start": news.from_start,
                "events": [to_dict(game, event) for event in news.events],
                "view": to_dict(game, table.view(seat)),
            }
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--host", default="127.0.0.1", help="the address to listen at (default: %(default)s)"
    )
    parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
    parser.add_argument(
        "--database", type=Path, default=Path("rooms.sqlite"), help="the file that keeps the rooms"
    )
    options = parser.parse_args()
    try:
        rooms = Rooms(options.database)
    except sqlite3.Error as error:
        parser.error(f"can't keep rooms in {options.database}: {error}")
    # The links are secrets, so they stay out of the log.
    uvicorn.run(make_app(rooms), host=options.host, port=options.port, access_log=False)


if __name__ == "__main__":
    main()
