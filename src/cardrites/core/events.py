"""What every event can do."""

from collections.abc import Sequence
from typing import Self

from cardrites.core.errors import InvalidArgument
from cardrites.core.words import capitalized, counted


class Event:
    """Something that happened during an action. `str(event)` is `event.tell()`.

    An event holds the whole truth. Send a client only `event.seen_by(its_seat)`.
    """

    __slots__ = ()

    def seen_by(self, seat: int | None) -> Self:
        """Return this event less what `seat` may not know. `None` is a spectator."""
        return self

    def tell(self, names: Sequence[str] | None = None) -> str:
        """Tell the event in English. `names` has a name for each seat, and one may be "you"."""
        return capitalized(self._sentence(Names(names)))

    def _sentence(self, names: "Names") -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        return self.tell()


class Names:
    """What to call each seat in a sentence."""

    def __init__(self, names: Sequence[str] | None) -> None:
        self.given = names is not None
        self._names = names

    def __getitem__(self, seat: int) -> str:
        if self._names is None:
            return f"seat {seat}"
        if seat >= len(self._names):
            raise InvalidArgument(f"seat {seat} is not among {counted(len(self._names), 'name')}")
        return self._names[seat]
