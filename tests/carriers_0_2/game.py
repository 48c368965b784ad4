"""The page's one table. `worker.js` runs this in the browser."""

import json
import re
from typing import Any

from cardrites import CardritesError, dream, hosting, starmaker

# The page may hold either game, and nothing here looks inside a state, an action or a view.
GAMES: dict[str, Any] = {"dream": dream, "starmaker": starmaker}


class Page:
    table: hosting.Table[Any, Any, Any] | None = None

    def deal(self, game: str, players: str) -> None:
        self.table = hosting.Table(GAMES[game].Game(int(players)))

    def load(self, data: list[int]) -> None:
        is_dream = re.search(rb"(?im)^\W*game\W+dream\s*$", bytes(data).replace(b"\0", b""))
        self.table = hosting.Table.loads(
            bytes(data), GAMES["dream" if is_dream else "starmaker"].Game
        )

    def click(self, request: dict[str, str]) -> dict[str, str]:
        self.table, reply = hosting.respond(self.playing, ..., request)
        return reply

    def has_writing(self) -> bool:
        notes = self.table.record.notes if self.table else ()
        return any(note.text and not note.label.startswith("cardrites ") for note in notes)

    def save(self) -> tuple[str, str]:
        return f"{self.playing.record.game.name}.txt", self.playing.dumps()

    def journal(self) -> tuple[str, str]:
        return "journal.html", GAMES[self.playing.record.game.name].journal(
            self.playing.record
        ).html()

    @property
    def playing(self) -> hosting.Table[Any, Any, Any]:
        if self.table is None:
            raise CardritesError("start a new game first")
        return self.table


page = Page()


def call(name: str, values: str) -> str:
    """Call a method of the page, and hand back the game for the browser to keep."""
    try:
        result = getattr(page, name)(*json.loads(values))
    except CardritesError as error:
        return json.dumps({"error": str(error)})
    return json.dumps({"result": result, "saved": page.table and page.table.dumps()})
