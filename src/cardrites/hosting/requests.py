"""What a screen of the clickable table sends."""

from collections.abc import Mapping

import attrs

from cardrites.core.errors import InvalidArgument
from cardrites.core.validation import as_instance, one_of
from cardrites.core.wording import quoted

_ANYONE_MAY = ("look", "poll", "panel", "seat", "advance")
_A_SEAT_MAY = ("select", "move", "write", "hint", "undo", "resign", "journal", "save")
_LONGEST_VALUE = 200_000


@attrs.frozen
class Request:
    """What a screen asks, and what it is showing. The host keeps nothing about a screen.

    Attributes:
        do: What to do, such as `move`.
        value: What to do it with, such as the key of an offer.
        text: For `write`, all that the field holds.
        was: For `write`, the text that the writer started from.
        at: The point that the screen shows.
        since: The point from which the screen lists what has happened: that of its last move.
        seat: Who has a shared screen.
        selected: The keys of the picked cards, a line for each.
        panel: What is open in place of the board.
        art: The names of the pictures that the script has kept, if it keeps them.
        packed: If not empty, the reply has no `html`. It holds the screen, and the frames that lead
            up to it, as one zlib block. Unpacked, a move among six seats is over 50 KB.
    """

    do: str = "look"
    value: str = ""
    text: str = ""
    was: str = ""
    at: str = ""
    since: str = ""
    seat: str = ""
    selected: str = ""
    panel: str = ""
    art: str | None = None
    packed: str = ""

    @classmethod
    def read(cls, request: object) -> "Request":
        """Check a request that came as JSON. Keys that we don't know are ignored."""
        if not isinstance(request, Mapping):
            raise InvalidArgument(f"a request must be a JSON object, not {quoted(request)}")
        names = [name for name in attrs.fields_dict(cls) if name in request]
        given = {name: as_instance(request[name], str, name) for name in names}
        if any(len(value) > _LONGEST_VALUE for value in given.values()):
            raise InvalidArgument(f"a text may have at most {_LONGEST_VALUE:,} characters")
        given["do"] = one_of(given.get("do") or "look", _ANYONE_MAY + _A_SEAT_MAY, "a request")
        return cls(**given)

    @property
    def needs_a_seat(self) -> bool:
        """Whether a spectator may not ask this."""
        return self.do in _A_SEAT_MAY
