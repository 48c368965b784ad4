"""What the page asks of Python. `worker.js` runs this in the browser.

The browser keeps each game as a save, and sends it with every request. A pack comes in Base64.
"""

import json
import re
from base64 import b64decode
from collections.abc import Callable, Mapping
from pathlib import Path
from tempfile import gettempdir
from typing import Any, TypeAlias

from cardrites import CardritesError, Record, dream, hosting, pages, starmaker

# The page may hold either game, and nothing here looks inside a state, an action or a view.
Table: TypeAlias = hosting.Table[Any, Any, Any]
GAMES: dict[str, Any] = {"dream": dream, "starmaker": starmaker}
LONGEST_TITLE = 80
PACK_NOTE = re.compile(rb"(?im)^note: *cardrites pack\s*^> ?([^\r\n]+)")

# The latest table, under its save and its pack, so that most requests need not replay the game.
latest: dict[tuple[str, str], Table] = {}


def deal(
    game: str, seats: list[dict[str, str]], rules: dict[str, object], real_cards: bool
) -> dict[str, str]:
    dealt = GAMES[game].Game(len(seats), GAMES[game].Rules(**rules))
    record: Record[Any, Any, Any] = Record(dealt)
    if real_cards:
        record = starmaker.with_real_cards(record)
    names, bots = names_of_people(seats), dealt.guide.bots()
    players = [names[at] if at in names else bots[seat["kind"]] for at, seat in enumerate(seats)]
    return for_the_shelf(hosting.Table(record, players, allow_undo=True, follow=False))


def names_of_people(seats: list[dict[str, str]]) -> dict[int, str]:
    """Name the people, who must be told apart if they share the screen."""
    people = [at for at, seat in enumerate(seats) if seat["kind"] == "human"]
    names = {at: " ".join(seats[at]["name"].split()) for at in people}
    if len(people) > 1:
        names = {at: name or f"Player {at + 1}" for at, name in names.items()}
    if len(set(names.values())) < len(names):
        raise CardritesError("two people have the same name: change one of them")
    return names


def open_save(data: str, pack: str = "") -> dict[str, object]:
    """Read a file, or else say which pack it needs."""
    save = b64decode(data)
    # Without its zero bytes, a file in UTF-16 can be searched too.
    if not pack and (named := PACK_NOTE.search(save.replace(b"\0", b""))):
        return {"needs": named[1].decode(errors="replace")}
    return {"game": for_the_shelf(restored(save, pack))}


def answer(
    save: str, request: dict[str, str], is_listed: bool, pack: str = ""
) -> dict[str, object]:
    """Answer the table's script, and give what the shelf must change, if anything."""
    table = latest.get((save, pack)) or restored(save, pack)
    after, reply = hosting.respond(table, ..., request, saves=True)
    changes = None if after is table and is_listed else for_the_shelf(after)
    latest.clear()
    latest[changes["save"] if changes else save, pack] = after
    return {"reply": reply, "changes": changes}


def restored(save: str | bytes, pack: str) -> Table:
    path = Path(gettempdir(), "pack.toml")
    path.write_bytes(b64decode(pack))
    # People who share a screen can agree on an undo, even if the save was made without that.
    return hosting.Table.restore(save, allow_undo=True, pack=path if pack else None, follow=False)


def for_the_shelf(table: Table) -> dict[str, str]:
    """Give the save, and what the page shows of it before Python has loaded."""
    page = table.page(None)
    # This request claims no seat, so with several people its screen has nobody's hand.
    _, reply = hosting.respond(table, ..., {})
    title = page.title
    if names := [name for name in page.names if not re.fullmatch(r"seat \d", name)]:
        title = f"{title}, with {', '.join(names)}"
    alone = [seat for seat in table.people if table.is_alone(seat)]
    if alone and (own_name := name_of_journey(table.writing(alone[0]))):
        title = f"{title}: {own_name}"
    return {
        "save": table.dumps(),
        "title": title,
        "progress": progress(page),
        "screen": reply["html"],
        "alone": "yes" if alone else "",
    }


def name_of_journey(writing: Mapping[str, str]) -> str:
    """Give the journal's title, or else the name of the last world that has one."""
    keys = ["title", *(f"world {number} name" for number in range(10, 0, -1))]
    names = (" ".join(writing.get(key, "").split()) for key in keys)
    return next(filter(None, names), "")[:LONGEST_TITLE]


def progress(page: pages.Page) -> str:
    if page.to_act is None:
        return page.question
    tallies = [part for part in page.parts if isinstance(part, pages.Tally)]
    counts = [str(tally) for tally in tallies if tally.seat is None]
    if counts:
        return f"{', '.join(counts)}."
    scores = [str(t.value) for t in tallies if t.label == "score"]
    return f"Step {page.step}. Scores: {', '.join(scores)}." if page.step else "Just dealt."


FUNCTIONS: dict[str, Callable[..., object]] = {
    "deal": deal,
    "open_save": open_save,
    "answer": answer,
}


def call(name: str, arguments: str) -> str:
    try:
        return json.dumps({"result": FUNCTIONS[name](**json.loads(arguments))})
    except CardritesError as error:
        reason = str(error).removeprefix(f"{gettempdir()}/")
        return json.dumps({"error": f"That could not be done: {reason}"})
