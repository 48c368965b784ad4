"""Answering the clickable table for a carrier that keeps its game in a file."""

from collections.abc import Mapping

from cardrites.core.errors import CardritesError
from cardrites.core.game.protocols import A, S, V
from cardrites.hosting.clicks import respond
from cardrites.hosting.keeping import Keeper
from cardrites.hosting.table import Table


def respond_and_keep(keeper: Keeper[S, A, V], request: Mapping[str, object]) -> dict[str, str]:
    """Carry out a request from a screen that the people share, and save before replying.

    The work is done before the keeper's lock is taken, so a bot that thinks holds up no writing.

    Raises:
        CardritesError: If the request is to write, and the text could not be saved.
    """
    before = keeper.latest()
    after, reply = respond(before, ..., request, saves=True)

    def changed(table: Table[S, A, V]) -> Table[S, A, V]:
        nonlocal reply
        if table is before:
            return after
        again = request
        if request.get("do") == "advance":
            again = {**request, "do": "look"}
            if table.point == before.point and table.people == before.people:
                for action in after.record.actions[len(before.record.actions) :]:
                    table = table.advance(action)
        table, reply = respond(table, ..., again, saves=True)
        return table

    is_writing = request.get("do") == "write"
    if after is not before or is_writing:
        keeper.change(changed)
    if is_writing and keeper.fault is not None:
        raise CardritesError(keeper.fault)
    return reply
