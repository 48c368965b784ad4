"""How states and views show themselves."""

from collections.abc import Sequence
from typing import Protocol

from cardrites.core.game.protocols import GameState
from cardrites.core.wording import listed, spaced
from cardrites.tarot import Card


class _Seat(Protocol):
    @property
    def bridge(self) -> Sequence[object]: ...
    @property
    def curses(self) -> Sequence[Card]: ...
    @property
    def size(self) -> int: ...
    @property
    def score(self) -> int: ...
    @property
    def imploded(self) -> bool: ...


class _Table(GameState, Protocol):
    @property
    def seats(self) -> Sequence[_Seat]: ...
    @property
    def phase(self) -> str: ...
    @property
    def order(self) -> str | None: ...


def entry_repr(card: Card | None, face_up: bool, dealt: bool) -> str:
    """Write a bridge card: `7W` face up, `(7W)` played face down, `[7W]` dealt face down."""
    return str(card) if face_up else f"[{card or '?'}]" if dealt else f"({card or '?'})"


def seat_repr(seat: _Seat, hand: str) -> str:
    """Write a seat on one line."""
    parts = [f"hand {hand or '-'}", f"bridge {spaced(seat.bridge) or '-'}"]
    parts += [f"curses {spaced(seat.curses)}"] if seat.curses else []
    parts += [f"size {seat.size}", f"score {seat.score}"] + ["imploded"] * seat.imploded
    return f"<{', '.join(parts)}>"


def table_repr(table: _Table) -> str:
    """Say who must do what, or who won, and the scores."""
    if table.outcome is None:
        duty = table.order or {"opening": "show", "cleanup": "clean up"}.get(table.phase, "move")
        status = f"seat {table.to_act} to {duty}"
    else:
        winners = [f"seat {seat}" for seat in table.outcome.winners] or ["nobody"]
        status = f"{table.outcome.ending}, won by {listed(winners)}"
    return f"{status}, scores {spaced(seat.score for seat in table.seats)}"
