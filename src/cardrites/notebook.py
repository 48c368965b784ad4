"""Play by clicking, in a notebook. This needs the `notebook` extra."""

import secrets
from collections.abc import Mapping, Sequence
from importlib import resources
from pathlib import Path
from typing import Generic

from cardrites.core.errors import InvalidArgument
from cardrites.core.files import FilePath, as_path, read_file
from cardrites.core.game.protocols import A, Bot, Game, S, V
from cardrites.core.lazy import needing
from cardrites.core.records.players import names_for
from cardrites.core.records.record import Record, is_same_deal
from cardrites.core.records.sitting import sitting_in
from cardrites.core.records.syntax import LARGEST_RECORD
from cardrites.core.rng import Seed
from cardrites.core.validation import as_instance
from cardrites.hosting import Keeper, Table, respond, script

with needing("notebook"):
    from anywidget import AnyWidget
    from traitlets import Bool, Unicode

__all__ = ["Widget", "play", "replay"]

_CARRIER = (resources.files("cardrites.hosting.screens") / "widget.js").read_text("utf-8")


def play(
    game: Game[S, A, V] | Record[S, A, V],
    seats: Sequence[str | Bot[V, A] | None] | None = None,
    *,
    seed: Seed | None = None,
    pack: object = None,
    file: FilePath | None = None,
) -> "Widget[S, A, V]":
    """Return a table to play at. Make it the last line of a cell, and it shows itself.

    Args:
        game: A game to deal, such as `dream.Game(2)`, or a record to go on with.
        seats: For each seat, a person's name, a bot, or `None` for the usual bot. By default you
            play against bots. A saved record that names its players keeps them.
        seed: Text or an int, which decides the deal. With no seed, the deal is a new one.
        pack: Prose to use in place of ours, from the game's `load_pack`.
        file: Where to save the game after every change. If the file is there already, the table
            goes on with the game in it, so running the cell again loses nothing. With no file, the
            game is saved from the first word that you write, in a new file that the table names.

    Raises:
        FormatError: If the file holds another game, or this one with other settings.
        InvalidArgument: If the file holds another deal than that of the `seed` or the record.

    Examples:
        >>> from cardrites import dream, notebook
        >>> table = notebook.play(dream.Game(2), seed=7)
        >>> table.record.state
        <dream.State: seat 0 to show, scores 0 0>
    """
    if isinstance(game, Record) and seed is not None:
        raise InvalidArgument("a record is already dealt, so it takes no seed")
    record = game if isinstance(game, Record) else Record(game, seed)
    table = Table(record, seats, pack=pack, follow=False)
    while table.pending is not None:
        table = table.advance()
    widget = Widget(table)
    if file is None:
        return widget
    path = as_path(file).absolute()
    bots = [seat for seat in seats or () if callable(seat)]

    def opened(data: bytes) -> Keeper[S, A, V]:
        saved = Table.loads(data, record.game, bots=bots, pack=pack, follow=False)
        is_dealt = isinstance(game, Record) or seed is not None
        if is_dealt and not is_same_deal(saved.record, record):
            reason = f"{file} holds a game from another seed or deal"
            raise InvalidArgument(f"{reason}: name another file")
        return Keeper(saved, path, data, folder=Path.cwd())

    if not path.exists():
        Keeper.create(table, path)
    widget._keeper, widget._key = read_file(path, LARGEST_RECORD, opened), str(path)
    return widget


def replay(
    record: Record[S, A, V], seat: int | None = 0, *, pack: object = None
) -> "Widget[S, A, V]":
    """Return a table that steps back and forth through a record.

    Args:
        record: The game to show.
        seat: The seat whose cards are shown, or `None` to watch as a spectator.
        pack: Prose to use in place of ours, from the game's `load_pack`.
    """
    players = sitting_in(as_instance(record, Record, "the record")).players
    table = Table(record, names_for(players, None), pack=pack, follow=False)
    table.view(seat)  # It refuses a seat that the game does not have.
    widget = Widget(table)
    widget._replays, widget._watcher = True, seat
    return widget


class Widget(AnyWidget, Generic[S, A, V]):
    """A clickable table. Get one from `play` or `replay`."""

    _esm = script() + _CARRIER
    _key = Unicode().tag(sync=True)
    _replays = Bool(False).tag(sync=True)

    def __init__(self, table: Table[S, A, V]) -> None:
        self._keeper = Keeper(as_instance(table, Table, "the table"), folder=Path.cwd())
        self._watcher: int | None = None
        super().__init__(_key=secrets.token_hex(8))
        self.on_msg(self._answer)

    @property
    def record(self) -> Record[S, A, V]:
        """The game so far, hidden cards and all."""
        return self._keeper.latest().record

    def _answer(
        self, widget: object, message: Mapping[str, Mapping[str, object]], buffers: object
    ) -> None:
        try:
            reply = self._reply_to(message["request"])
        except Exception as error:
            self.send({"id": message["id"], "error": f"{type(error).__name__}: {error}"})
            raise
        self.send({"id": message["id"], "reply": reply})

    def _reply_to(self, request: Mapping[str, object]) -> dict[str, str]:
        if self._replays:
            step = request.get("value") or request.get("panel") or "step 0"
            looking_back = {**request, "do": "panel", "value": step}
            return respond(self._keeper.table, self._watcher, looking_back)[1]
        return self._keeper.respond(request)

    def _repr_mimebundle_(self, **options: object) -> tuple[dict[str, object], dict[str, object]]:
        bundle, metadata = super()._repr_mimebundle_() or ({}, {})
        return {**bundle, "text/plain": repr(self)}, metadata

    def __repr__(self) -> str:
        """A notebook that is read without being run shows this in place of the table."""
        table = self._keeper.table
        if self._replays:
            return f"{table.view(self._watcher)}\n\n(Run this cell to step through the game.)"
        view = table.view(table.people[0] if len(table.people) == 1 else None)
        return f"{view}\n\n(Run this cell to play by clicking.)"
