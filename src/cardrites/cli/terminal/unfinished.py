"""The mark by which a resumed game goes on with the piece that was being written.

Any move clears it, as does a change to that piece, in whichever front end.
"""

import attrs

from cardrites.core.game.protocols import A, S, V
from cardrites.core.records.record import facts_of, with_facts
from cardrites.hosting import Table


def marked(table: Table[S, A, V], seat: int, key: str) -> Table[S, A, V]:
    """Note that a seat is in the middle of a piece."""
    return _with_mark(table, (seat, key))


def unmarked(table: Table[S, A, V]) -> Table[S, A, V]:
    """Note that nobody is in the middle of a piece."""
    return _with_mark(table, None)


def unfinished_key(table: Table[S, A, V], seat: int) -> str | None:
    """Return the key of the piece that a seat left unfinished, if it did."""
    mark = facts_of(table.record).unfinished
    return mark[1] if mark is not None and mark[0] == seat else None


def _with_mark(table: Table[S, A, V], mark: tuple[int, str] | None) -> Table[S, A, V]:
    facts = attrs.evolve(facts_of(table.record), unfinished=mark)
    return table.with_record(with_facts(table.record, facts))
