"""The points that name the moments at a table."""

import re

import attrs

from cardrites.core.errors import InvalidArgument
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
