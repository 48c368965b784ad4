"""All that a record holds besides its game: what was written, and facts about how it is played."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeAlias

import attrs

from cardrites.core.records.notes import Note, Piece

TYPED_CARDS = "cards"
"""The key of the field in which real cards are named. Its text is a fact, and not a piece."""

Entry: TypeAlias = Note | Piece
# The earlier entries and the last one, so that adding a note copies none.
_Chain: TypeAlias = "tuple[_Chain, Entry] | None"


@attrs.frozen
class PackMark:
    """The pack that a game is played with.

    Attributes:
        path: The way to its file from the save's folder, or else just the file's name.
        questions: A digest of its questions.
        prose: A digest of all its texts, unless the mark is older than those.
    """

    path: str
    questions: str
    prose: str = ""


@attrs.frozen(kw_only=True)
class Facts:
    """How a game is played.

    Attributes:
        edition: The edition of the game's own prose.
        seats: Who sits where, as `players` writes it.
        table: The rest of a table's sitting, such as early picks, as `sitting` writes it.
        pack: The pack that takes the place of the game's own prose.
        typed_cards: The names of real cards, while the player is typing them.
        real_cards: Whether the player turns up real cards, and names them.
        unfinished: The seat and the key of a piece that is being written line by line.
    """

    edition: str | None = None
    seats: str | None = None
    table: str | None = None
    pack: PackMark | None = None
    typed_cards: str | None = None
    real_cards: bool = False
    unfinished: tuple[int, str] | None = None


@attrs.frozen(eq=False, repr=False)
class Papers:
    """A record's facts, and its entries in the order of their places."""

    facts: Facts = Facts()
    _chain: _Chain = None

    @classmethod
    def of(cls, facts: Facts, entries: Iterable[Entry]) -> Papers:
        """Put entries in order. Those at one place stay as they are given."""
        chain: _Chain = None
        for entry in sorted(entries, key=lambda entry: entry.after):
            chain = (chain, entry)
        return cls(facts, chain)

    @property
    def entries(self) -> list[Entry]:
        """The notes and the pieces, first to last."""
        found, chain = [], self._chain
        while chain is not None:
            chain, last = chain
            found.append(last)
        return found[::-1]

    @property
    def pieces(self) -> dict[tuple[int, str], Piece]:
        """The pieces by seat and key. If a file was edited to hold one twice, the later counts."""
        return {(each.seat, each.key): each for each in self.entries if isinstance(each, Piece)}

    def with_last(self, note: Note) -> Papers:
        """Add a note whose place is after the last action."""
        return Papers(self.facts, (self._chain, note))

    def with_piece(self, piece: Piece) -> Papers:
        """Keep a piece in place of any with its seat and key. It is no longer unfinished."""
        name, facts = (piece.seat, piece.key), self.facts
        old = self.pieces.get(name)
        if old is not None and old.after == piece.after:
            entries = [piece if entry is old else entry for entry in self.entries]
        else:
            entries = [*(entry for entry in self.entries if entry is not old), piece]
        if facts.unfinished == name:
            facts = attrs.evolve(facts, unfinished=None)
        return Papers.of(facts, entries)

    def as_they_were(self, actions: int) -> Papers:
        """Drop what was begun after the first so many actions."""
        chain = self._chain
        while chain is not None and chain[1].after > actions:
            chain = chain[0]
        return Papers(self.facts, chain)

    def moved_back_to(self, actions: int) -> Papers:
        """Keep everything, in a record that has gone back to its first so many actions."""
        return Papers.of(self.facts, (_moved_back(entry, actions) for entry in self.entries))


def _moved_back(entry: Entry, actions: int) -> Entry:
    if entry.after <= actions:
        return entry
    if isinstance(entry, Piece):
        return attrs.evolve(entry, after=actions, given=False)
    return attrs.evolve(entry, after=actions)
