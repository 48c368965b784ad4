"""A seat's memory in a game whose dealer keeps none, or of a state that was guessed."""

from __future__ import annotations

from collections.abc import Mapping, Sequence, Set
from typing import Generic

import attrs

from cardrites.core.fields import contents_of
from cardrites.core.game.events import Event
from cardrites.core.game.protocols import A, Game, S, SupportsStep, V
from cardrites.core.records.recall import first_key, next_key


@attrs.frozen(eq=False, repr=False)
class ToldMemory(Generic[S, A, V]):
    """The first view, the seat's own actions and its news, a line each.

    Words may leave something out, so the last line is a digest, which does not.
    """

    game: Game[S, A, V]
    seat: int
    latest: str
    key: str
    earlier: ToldMemory[S, A, V] | None = None

    @classmethod
    def of_view(cls, game: Game[S, A, V], state: S, seat: int) -> ToldMemory[S, A, V]:
        story = f"seat {seat}\n{_written(game.view(state, seat))}"
        return cls(game, seat, story, first_key(game, state, seat))

    @property
    def text(self) -> str:
        # Each memory holds only its latest lines, or a long game would fill the machine.
        lines, memory = [f"#{self.key}", self.latest], self
        while memory.earlier is not None:
            memory = memory.earlier
            lines.append(memory.latest)
        return "\n".join(reversed(lines))

    @property
    def ones(self) -> None:
        return None

    def after(self, before: S, action: A, after: S) -> ToldMemory[S, A, V]:
        game, seat, lines = self.game, self.seat, []
        key = next_key(self.key, game, before, action, after, seat)
        if before.to_act == seat:
            lines.append(f"> {action}")
        events: Sequence[Event] = ()
        if isinstance(game, SupportsStep):
            _, events = game.step(before, action)
        if events:
            lines += [str(event.seen_by(seat)) for event in events]
        else:
            lines.append(_written(game.view(after, seat)))
        return ToldMemory(game, seat, "\n".join(lines), key, self)


def _written(value: object) -> str:
    """Write equal values alike. A repr may hold an address, or a set in any order."""
    if isinstance(value, Mapping):
        items = (f"{_written(key)}: {_written(item)}" for key, item in value.items())
        return "{" + ", ".join(sorted(items)) + "}"
    if isinstance(value, Set):
        return "{" + ", ".join(sorted(map(_written, value))) + "}"
    if isinstance(value, tuple | list):
        return f"({', '.join(map(_written, value))})"
    fields = contents_of(value)
    if not fields or type(value).__str__ is not object.__str__:
        return str(value)
    parts = (f"{name}={_written(part)}" for name, part in fields.items())
    return f"{type(value).__name__}({', '.join(parts)})"
