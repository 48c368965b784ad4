"""Looking back through a game at a table: its points, and its steps.

A step is an action, or an intervention by the host such as a resignation.
"""

import re
from collections.abc import Iterator
from typing import Generic

import attrs

from cardrites.core.errors import InvalidArgument
from cardrites.core.game.protocols import A, S, V
from cardrites.core.records.links import Intervention
from cardrites.core.records.record import Record
from cardrites.core.validation import as_instance
from cardrites.core.wording import quoted

_POINT = re.compile(r"([0-9]{1,9})\.([0-9]{1,9})")


@attrs.frozen
class Point:
    """A moment at a table. The undos tell step 5 from the step 5 that follows an undo."""

    undos: int
    steps: int

    @classmethod
    def parse(cls, text: str) -> "Point":
        """Read what `str` writes."""
        match = _POINT.fullmatch(as_instance(text, str, "a point"))
        if match is None:
            raise InvalidArgument(f"{quoted(text)} is not a point of a table")
        return cls(undos=int(match[1]), steps=int(match[2]))

    def __str__(self) -> str:
        return f"{self.undos}.{self.steps}"


@attrs.frozen
class PastStep(Generic[S]):
    """One step of a record.

    Attributes:
        number: Its place in the record, counting from 1.
        before: The state in which it was taken.
        actor: The seat that acted, or `None` if the host intervened.
    """

    number: int
    before: S
    actor: int | None


def steps_backwards(record: Record[S, A, V]) -> Iterator[PastStep[S]]:
    """Yield a record's steps, the latest first."""
    for link in record._last.backwards():
        if link.came_by is not None:
            earlier, step = link.came_by
            actor = None if isinstance(step, Intervention) else earlier.state.to_act
            yield PastStep(link.steps, earlier.state, actor)
