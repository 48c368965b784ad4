"""Play by clicking, in a notebook. This needs the `notebook` extra."""

from collections.abc import Mapping, Sequence
from typing import Generic

from cardrites.core.errors import InvalidArgument
from cardrites.core.extras import needing
from cardrites.core.game.protocols import A, Bot, Game, S, V
from cardrites.core.records.record import Record
from cardrites.core.rng import Seed
from cardrites.core.validation import instance
from cardrites.hosting import Table, respond, script

with needing("notebook"):
    from anywidget import AnyWidget

__all__ = ["Widget", "play"]

_CARRIER = """
export default {
  render({ model, el }) {
    // Each view of the widget hears every reply, so a request has a name of its own.
    const waiting = new Map();
    mount(el, (request) => new Promise((resolve, reject) => {
      const id = String(Math.random());
      waiting.set(id, { resolve, reject });
      model.send({ id, request });
    }));
    model.on("msg:custom", ({ id, reply, error }) => {
      if (error) waiting.get(id)?.reject(new Error(error));
      else waiting.get(id)?.resolve(reply);
      waiting.delete(id);
    });
  },
};
"""


def play(
    game: Game[S, A, V] | Record[S, A, V],
    seats: Sequence[str | Bot[V, A]] | None = None,
    *,
    seed: Seed | None = None,
    pack: object = None,
) -> "Widget[S, A, V]":
    """Return a table to play at. Make it the last line of a cell, and it shows itself.

    Args:
        game: A game to deal, or a record to go on with.
        seats: A person's name, or a bot, for each seat. By default, they are those that a saved
            record names, or else you against bots.
        seed: What to deal a game from.
        pack: The prose, for a game that takes a pack.
    """
    if isinstance(game, Record) and seed is not None:
        raise InvalidArgument("a record is already dealt, so it takes no seed")
    record = game if isinstance(game, Record) else Record(game, seed)
    return Widget(Table(record, seats, allow_undo=True, pack=pack, follow=False))


class Widget(AnyWidget, Generic[S, A, V]):
    """A clickable table. Get one from `play`."""

    _esm = script() + _CARRIER

    def __init__(self, table: Table[S, A, V]) -> None:
        self._table = instance(table, Table, "the table")
        super().__init__()
        self.on_msg(self._answer)

    @property
    def record(self) -> Record[S, A, V]:
        """The game so far, hidden cards and all."""
        return self._table.record

    def _answer(
        self, widget: object, message: Mapping[str, Mapping[str, object]], buffers: object
    ) -> None:
        try:
            self._table, reply = respond(self._table, ..., message["request"])
        except Exception as error:
            self.send({"id": message["id"], "error": f"{type(error).__name__}: {error}"})
            raise
        self.send({"id": message["id"], "reply": reply})

    def _repr_mimebundle_(self, **options: object) -> tuple[dict[str, object], dict[str, object]]:
        bundle, metadata = super()._repr_mimebundle_() or ({}, {})
        return {**bundle, "text/plain": repr(self)}, metadata

    def __repr__(self) -> str:
        """A notebook that is read unopened shows this in place of the table."""
        people = self._table.people
        view = self._table.view(people[0] if len(people) == 1 else None)
        return f"{view}\n\n(Run this cell to play by clicking.)"
