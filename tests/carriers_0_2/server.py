"""A web server for both games: rooms, a secret link for each seat, bots, and no lost move.

pip install fastapi uvicorn
python examples/server.py
"""

# Pyright does not see that a decorator uses a route.
# pyright: reportUnusedFunction=false

import argparse
import html
import secrets
import sqlite3
import threading
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Annotated, Any, Literal

import uvicorn
from fastapi import Body, FastAPI, HTTPException, Query
from fastapi.responses import HTMLResponse, Response

from cardrites import InvalidArgument, dream, hosting, starmaker, to_dict

# A room may hold either game, and nothing here looks inside a state, an action or a view.
Table = hosting.Table[Any, Any, Any]
GAMES: dict[str, Any] = {"dream": dream, "starmaker": starmaker}

PAGE = """<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>cardrites</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="referrer" content="no-referrer"><link rel="icon" href="data:,">
<body style="font-family: sans-serif; max-width: 62rem; margin: 0 auto"><main><h1>cardrites</h1>
{}</main></body></html>"""
LOBBY = """<form method="post" action="/rooms" onsubmit="this.action += '?' +
new URLSearchParams(new FormData(this))"><p><label>Game <select name="game"><option>dream
<option>starmaker</select></label><p><label>Seats, with commas <input name="seats"
value="Ada, Ben, bot"></label><p><button>Make a room</button></form>"""
SEAT = """<div id="table"></div><script type="module">
import { mount } from "/table.js";
const table = mount(document.getElementById("table"), async (request) => {
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify(request);
  const reply = await fetch(location.pathname, { method: "POST", headers, body });
  if (!reply.ok) throw new Error(reply.statusText);
  return reply.json();
});
setInterval(() => table.refresh().catch(() => {}), 700);
</script>"""


class Rooms:
    """Each room is one saved table. A seat's link is all that proves who is asking."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.locks = defaultdict[str, threading.Lock](threading.Lock)
        self.run("CREATE TABLE IF NOT EXISTS rooms (room PRIMARY KEY, game, saved)")
        self.run("CREATE TABLE IF NOT EXISTS seats (link PRIMARY KEY, room, seat)")

    def run(self, sql: str, *values: object) -> list[tuple[str, ...]]:
        with closing(sqlite3.connect(self.path)) as database, database:
            return database.execute(sql, values).fetchall()

    def open(self, table: Table, people: list[int]) -> list[str]:
        room, links = secrets.token_hex(16), [secrets.token_urlsafe(24) for _ in people]
        self.run("INSERT INTO rooms VALUES (?, ?, ?)", room, table.record.game.name, table.dumps())
        for link, seat in zip(links, people, strict=True):
            self.run("INSERT INTO seats VALUES (?, ?, ?)", link, room, seat)
        return links

    def visit(self, link: str, act: Callable[[Table, int], tuple[Table, object]]) -> object:
        """Take one request at a time in each room, and save before anyone is told."""
        for room, seat in self.run("SELECT room, seat FROM seats WHERE link = ?", link):
            with self.locks[room]:
                ((game, saved),) = self.run("SELECT game, saved FROM rooms WHERE room = ?", room)
                table: Table = hosting.Table.loads(saved, GAMES[game].Game)
                after, reply = act(table, int(seat))
                if after is not table:
                    self.run("UPDATE rooms SET saved = ? WHERE room = ?", after.dumps(), room)
                return reply
        raise HTTPException(404, "This link leads to no seat.")


def make_app(rooms: Rooms) -> FastAPI:
    app = FastAPI()

    @app.get("/", response_class=HTMLResponse)
    def lobby() -> str:
        return PAGE.format(LOBBY)

    @app.post("/rooms", response_class=HTMLResponse)
    def make_room(
        game: Literal["dream", "starmaker"], seats: Annotated[str, Query(max_length=200)]
    ) -> str:
        names = [name.strip() for name in seats.split(",")][: 1 if game == "starmaker" else None]
        try:
            seated = [GAMES[game].bots.heuristic if name == "bot" else name for name in names]
            table: Table = hosting.Table(GAMES[game].Game(len(names)), seated)
        except InvalidArgument as error:
            raise HTTPException(400, str(error)) from None
        people = [seat for seat, name in enumerate(names) if name != "bot"]
        links = zip(people, rooms.open(table, people), strict=True)
        items = (
            f'<li><a href="/seat/{link}">{html.escape(table.names()[seat])}</a>'
            for seat, link in links
        )
        return PAGE.format(f"<p>Send each person their own link.<ul>{''.join(items)}</ul>")

    @app.get("/table.js")
    def script() -> Response:
        return Response(hosting.script(), media_type="text/javascript")

    @app.get("/seat/{link}", response_class=HTMLResponse)
    def seat_page(link: str) -> str:
        rooms.visit(link, lambda table, seat: (table, None))
        return PAGE.format(SEAT)

    @app.post("/seat/{link}")
    def click(link: str, request: Annotated[dict[str, str], Body()]) -> object:
        return rooms.visit(link, lambda table, seat: hosting.respond(table, seat, request))

    @app.get("/seat/{link}/news")
    def news(
        link: str, since: Annotated[str | None, Query(pattern=r"^\d{1,9}\.\d{1,9}$")] = None
    ) -> object:
        """For a client of your own: all that the seat has seen since a point, as JSON."""

        def tell(table: Table, seat: int) -> tuple[Table, object]:
            news, game = table.news(seat, since), table.record.game
            events = [to_dict(game, event) for event in news.events]
            view = to_dict(game, table.view(seat))
            return table, {
                "point": news.point,
                "from_start": news.from_start,
                "events": events,
                "view": view,
            }

        return rooms.visit(link, tell)

    return app


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--host", default="127.0.0.1")
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--database", type=Path, default=Path("rooms.sqlite"))
    options = parser.parse_args()
    # The links are secrets, so they stay out of the log.
    uvicorn.run(
        make_app(Rooms(options.database)), host=options.host, port=options.port, access_log=False
    )
