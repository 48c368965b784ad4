"""The clickable table: a request from a seat's screen, and the reply that answers it."""

import json
from collections.abc import Mapping
from importlib import resources
from types import EllipsisType

from cardrites.core.game.protocols import A, S, V
from cardrites.core.validation import as_bool, as_instance
from cardrites.hosting.exchanges import Exchange
from cardrites.hosting.replies import reply_to
from cardrites.hosting.table import Table

_PARTS_OF_THE_SCRIPT = ("dom", "drafts", "boxes", "focus", "strays", "handling", "table")


def script() -> str:
    """Return the JavaScript module that shows the screens. It knows no rule, and needs no build.

    The module exports `mount(element, send, {key, again})`, which draws the table in an element.
    Your function `send(request)` must pass the request to `respond`, and return a promise of
    the reply. If trying again can't help, reject with an error whose `advice` says what will. If
    you give a function as `again`, a finished game has a "Play again" button that calls it.

    Text that a player has typed, but that has not yet been sent, survives a reload. The browser
    keeps that text under `key`, which is the page's path by default. If you hold the new table but
    could not store it, add `"unstored": "yes"` to the reply, and a box says "Not kept", not "Kept".
    A sentence that you add as `"told"` is shown until the player's next click.

    `mount` returns an object with two methods. `refresh()` asks whether the game has changed.
    `flush()` sends any unsent text, and says whether the host has kept all of that text.
    """
    folder = resources.files("cardrites.hosting.screens")
    style = json.dumps((folder / "table.css").read_text("utf-8"))
    code = ((folder / f"{part}.js").read_text("utf-8") for part in _PARTS_OF_THE_SCRIPT)
    return "\n".join([f"const STYLE = {style};", *code])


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
    whose `do` is `advance`. If a bot fails, the person's own change is kept, the error is logged,
    and the screen offers to try the bot again.

    Args:
        table: The table as it is.
        seat: Who is asking, `None` for a spectator, or `...` if all the people share one screen.
        request: The JSON object that `script` sent, as a dict.
        saves: Whether the screen may offer to download a save. A save holds every secret, so it is
            offered only to a person who plays alone, or to people who share one screen. Those
            people are first asked whether they all agree.

    Examples:
        >>> from cardrites import dream, hosting
        >>> table, reply = hosting.respond(hosting.Table(dream.Game(2)), 0, {"do": "look"})
        >>> "Which card will you show?" in reply["html"]
        True
    """
    as_instance(table, Table, "the table")
    viewer = None if seat is ... else seat
    exchange = Exchange(table, viewer, shared=seat is ..., saves=as_bool(saves, "saves"))
    exchange.carry_out(request)
    return exchange.table, reply_to(exchange)
