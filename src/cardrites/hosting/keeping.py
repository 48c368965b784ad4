"""The keeper, which ties a table to a file for the terminal, the browser and the notebook."""

import threading
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Generic

from cardrites.core.errors import CardritesError
from cardrites.core.files import FilePath, create_file, write_file
from cardrites.core.game.protocols import A, S, V
from cardrites.core.locks import locked
from cardrites.core.records.notes import Note
from cardrites.core.records.papers import Facts
from cardrites.core.records.record import (
    Record,
    facts_of,
    goes_on_from,
    is_same_deal,
    papers_of,
    with_facts,
)
from cardrites.core.records.syntax import has_other_words
from cardrites.core.wording import capitalized
from cardrites.hosting.exchanges import Exchange
from cardrites.hosting.points import Point
from cardrites.hosting.replies import reply_to
from cardrites.hosting.save_files import content_of, create_numbered
from cardrites.hosting.table import Table
from cardrites.packs.marks import file_of, with_pack_seen_from
from cardrites.pages.guides import ready_bots

_SECONDS_TO_WAIT = 10


class Keeper(Generic[S, A, V]):
    """Holds the latest table, and saves each change. It asks nothing, and loses no word.

    Before each change it takes up what was written in the file elsewhere. Words that this would
    drop go into a copy first. If the file can't be taken up or replaced, the game goes on in a new
    one. It is safe to share between threads.

    Args:
        table: The table to start from.
        path: Its file. With none, a new file is made for the first word that is written.
        content: What the file held when the table was read from it or saved in it.
        folder: Where a new file goes.
        follows_moves: Whether to take up moves that were made elsewhere, as well as writing.

    Attributes:
        fault: Why the last save failed, or `None` if it did not.
    """

    def __init__(
        self,
        table: Table[S, A, V],
        path: Path | None = None,
        content: bytes = b"",
        *,
        folder: FilePath = ".",
        follows_moves: bool = True,
    ) -> None:
        self.table, self.path = table, path
        self.fault: str | None = None
        self._content, self._wrote_content = content, False
        self._new_stem = Path(folder) / table.record.game.name
        self._follows_moves = follows_moves
        self._is_saved = True
        # Text that another keeper wrote is that keeper's to guard.
        self._guarded = {} if path is None else _words(table)
        self._news: list[str] = []
        self._turn = threading.RLock()

    @classmethod
    def create(
        cls, table: Table[S, A, V], path: Path | None, *, follows_moves: bool = True
    ) -> "Keeper[S, A, V]":
        """Save a table in a file that must not exist, or else under a free name in this folder."""
        keeper = cls(table, follows_moves=follows_moves)
        if path is None:
            keeper._save_in_numbered(keeper._new_stem)
        else:
            keeper.save_as(path)
        return keeper

    def latest(self) -> Table[S, A, V]:
        """Return the table, with any change that was made to its file."""
        with self._turn:
            if self._is_saved and self._changed_content() is not None:
                self.change(lambda table: table)
            return self.table

    def change(self, changed: Callable[[Table[S, A, V]], Table[S, A, V]]) -> Table[S, A, V]:
        """Make a change on top of any that were made to the file, and save it.

        If the save fails, `fault` says why, and it is tried again with the next change.
        """
        with self._turn, ExitStack() as lock:
            failure = None
            if self.path is not None:
                try:
                    lock.enter_context(locked(self.path, _SECONDS_TO_WAIT))
                    self._take_up_file(self.path)
                except OSError as error:
                    failure = error
            before = self.table
            self.table = changed(before)
            if self.table is not before:
                self._is_saved = False
                self._guard_what_changed(before)
            if not self._is_saved:
                self._save(failure)
            return self.table

    def respond(self, request: Mapping[str, object]) -> dict[str, str]:
        """Answer a screen that all the people share, as `respond` does, and save before replying.

        The reply's `told` has any `news`. The people may undo whatever they agree to. Once the game
        is over, the request `{"do": "again"}` deals another for the same seats, in a new file.

        Raises:
            CardritesError: If the request is to write, and the text could not be saved.
        """
        if request.get("do") == "again":
            self._deal_again()
            return {}
        # The work is done before the lock is taken, so a bot that thinks holds up no writing.
        before = self.latest()
        after, reply = _answered(before, request)

        def changed(table: Table[S, A, V]) -> Table[S, A, V]:
            nonlocal reply
            if table is before:
                return after
            again = request
            if request.get("do") == "advance":
                again = {**request, "do": "look"}
                if table.point == before.point and table.people == before.people:
                    for moment in after.record.history[len(before.record.history) :]:
                        table = table.advance(moment.action)
            table, reply = _answered(table, again)
            return table

        is_writing = request.get("do") == "write"
        if after is not before or is_writing:
            self.change(changed)
        if is_writing and self.fault is not None:
            raise CardritesError(self.fault)
        if news := self.news():
            reply["told"] = " ".join(news)
        return reply

    def save_as(self, path: Path) -> None:
        """Go on in a file that must not exist yet."""
        with self._turn:
            content = self._content_for(path)
            create_file(path, content, private=True)
            self._note_saved(path, content)

    def ensure_saved(self) -> None:
        """Save the table unless its file has it, even if that file was deleted."""
        with self._turn:
            self.latest()
            if not self._is_saved or (self.path is not None and not self.path.exists()):
                self._is_saved = False
                self.change(lambda table: table)

    def news(self) -> list[str]:
        """Return what the player has yet to be told about the file."""
        with self._turn:
            news, self._news = self._news, []
            return news

    def _deal_again(self) -> None:
        with self._turn:
            self.ensure_saved()
            old, setup = self.table, self.table._setup
            if old.page(None).to_act is not None or self.fault is not None:
                return
            real_cards = facts_of(old.record).real_cards
            record = with_facts(Record(old.record.game), Facts(real_cards=real_cards))
            seats = [setup.bots.get(player.kind, player.name) for player in old._sitting.players]
            table = Table(record, seats, pack=setup.pack, follow=setup.follow)
            if self.path is not None:
                path, content = create_numbered(self._new_stem, partial(_content_of_save, table))
                self._note_saved(path, content)
                self._news.append(f"The new game is saved in {path}.")
            self.table, self._guarded = table, {}

    def _changed_content(self) -> bytes | None:
        with suppress(OSError):
            content = None if self.path is None else content_of(self.path)
            return None if content == self._content else content
        return None

    def _take_up_file(self, path: Path) -> None:
        content = content_of(path)
        if content is None or content == self._content:
            return
        theirs = self._table_in(content)
        if theirs is None:
            self._save_in_numbered(path.with_name(path.stem))
            self._tell_of_move(f"{path} was changed elsewhere, and is left as it is.")
            return
        their_words = _words(theirs)
        guarded = self._guarded.items()
        still_there = {name: text for name, text in guarded if text in their_words.get(name, "")}
        if still_there != self._guarded:
            copy = self._copy(path, self._content_for(path))
            self._news.append(f"{path} was changed elsewhere. The earlier writing is in {copy}.")
            self._guarded = still_there
        elif not self._follows_moves:
            self._news.append(f"The writing in {path} was changed, and is kept so.")
        self.table, self._content, self._wrote_content = theirs, content, False

    def _table_in(self, content: bytes) -> Table[S, A, V] | None:
        """Read the file's table, if this game can go on from it."""
        ours = self.table
        game, setup, ready = ours.record.game, ours._setup, ready_bots(ours.record.game)
        try:
            theirs = Table.loads(
                content,
                game,
                bots=[bot for kind, bot in setup.bots.items() if kind not in ready],
                allow_undo=ours._sitting.allow_undo,
                pack=setup.pack,
                follow=setup.follow,
            )
        except CardritesError:
            return None
        if not self._is_saved or not is_same_deal(theirs.record, ours.record):
            return None
        if theirs.record.lines == ours.record.lines:
            return theirs if self._follows_moves else ours.with_record(theirs.record)
        return theirs if self._follows_moves and _is_later(theirs, ours) else None

    def _guard_what_changed(self, before: Table[S, A, V]) -> None:
        old, new = _words(before), _words(self.table)
        self._guarded = {
            name: text
            for name, text in new.items()
            if name in self._guarded or text != old.get(name)
        }

    def _save(self, failure: OSError | None) -> None:
        if self.path is None and not self._guarded:
            return
        if self.path is not None and failure is None:
            try:
                self._replace(self.path)
            except OSError as error:
                failure = error
            else:
                return
        fault = "" if failure is None else f"can't save to {self.path}: {failure.strerror}"
        try:
            self._save_in_numbered(self._new_stem)
        except OSError as error:
            self.fault = (
                fault or f"can't save in {self._new_stem.parent.absolute()}: {error.strerror}"
            )
            self._news.append(f"{capitalized(self.fault)}. The next step will try again.")
        else:
            self._tell_of_move(f"{capitalized(fault)}." if fault else "Your writing is saved.")

    def _replace(self, path: Path) -> None:
        content = self._content_for(path)
        if self._content and not self._wrote_content and has_other_words(self._content):
            copy = self._copy(path, self._content)
            self._content = b""
            self._news.append(f"{path} had lines that are no part of a save. They are in {copy}.")
        write_file(path, content, private=True)
        self._note_saved(path, content)

    def _save_in_numbered(self, stem: Path) -> None:
        self._note_saved(*create_numbered(stem, self._content_for))

    def _copy(self, path: Path, content: bytes) -> Path:
        return create_numbered(path.with_name(f"{path.stem[:40]}-copy"), lambda _: content)[0]

    def _content_for(self, path: Path) -> bytes:
        return _content_of_save(self.table, path)

    def _note_saved(self, path: Path, content: bytes) -> None:
        if path != self.path:
            self._guarded = _words(self.table)
        self.path, self._is_saved, self.fault = path, True, None
        self._content, self._wrote_content = content, True

    def _tell_of_move(self, why: str) -> None:
        self._news.append(f"{why} This game goes on in {self.path}.")


def _content_of_save(table: Table[S, A, V], path: Path) -> bytes:
    if pack_file := file_of(table._setup.pack):
        table = table.with_record(with_pack_seen_from(table.record, path, pack_file))
    return table.dumps().encode()


def _answered(
    table: Table[S, A, V], request: Mapping[str, object]
) -> tuple[Table[S, A, V], dict[str, str]]:
    exchange = Exchange(table, None, shared=True, saves=True, agreed=True)
    exchange.carry_out(request)
    return exchange.table, reply_to(exchange)


def _words(table: Table[S, A, V]) -> dict[tuple[int | None, str], str]:
    """Give every text at a table. A piece is named by its seat and key, and a note by itself."""
    notes = [entry for entry in papers_of(table.record).entries if isinstance(entry, Note)]
    words: dict[tuple[int | None, str], str] = {(None, note.text): note.text for note in notes}
    for seat in range(table.record.game.players):
        words |= {(seat, key): text for key, text in table.record.writing(seat).items()}
    return {name: text for name, text in words.items() if text.strip()}


def _is_later(theirs: Table[S, A, V], ours: Table[S, A, V]) -> bool:
    """Say whether one table was played on from another, and is not an old copy or a rival."""
    their_undos, our_undos = Point.parse(theirs.point).undos, Point.parse(ours.point).undos
    if their_undos != our_undos:
        return their_undos > our_undos
    return goes_on_from(theirs.record, ours.record)
