"""What every event can do."""

import re
from collections.abc import Callable, Sequence
from functools import wraps
from typing import ClassVar, Self

from cardrites.core.errors import InvalidArgument
from cardrites.core.pydantic_fields import PydanticField
from cardrites.core.validation import as_instance, as_int, as_tuple
from cardrites.core.wording import capitalized, counted, quoted


class Event(PydanticField):
    """Something that happened because of an action, such as a card being drawn.

    `str(event)` tells the event in a sentence. An event may hold a secret, such as which card was
    drawn, so send a player only `event.seen_by(seat)`.

    To give your own game events, subclass this and override `tell`. Your sentence is given a
    capital, unless it begins with a player's name. If an event holds a secret, override `seen_by`
    too.
    """

    __slots__ = ()
    _tell_as_written: ClassVar[Callable[..., str]]

    def __init_subclass__(cls, **options: object) -> None:
        super().__init_subclass__(**options)
        # attrs makes a class twice, and mends `super()` only in the functions that it finds there.
        if "tell" in vars(cls) and "_tell_as_written" not in vars(cls):
            cls._tell_as_written = cls.tell
            cls.tell = _with_capital(cls.tell)  # type: ignore[method-assign]

    def seen_by(self, seat: int | None) -> Self:
        """Return the event with whatever a seat may not know left out.

        Args:
            seat: The seat that is to be told, or `None` for a spectator.
        """
        if seat is not None:
            as_int(seat, "seat", 0)
        return self

    def tell(self, names: Sequence[str] | None = None) -> str:
        """Tell the event in an English sentence.

        Args:
            names: A name for each seat, of which one may be `"you"`. Leave this out to call the
                seats by their numbers.

        Raises:
            InvalidArgument: If the event is about a seat that has no name in `names`.
        """
        return f"{self!r}."

    def __str__(self) -> str:
        return self.tell()


def _with_capital(tell: Callable[..., str]) -> Callable[..., str]:
    @wraps(tell)
    def told(self: Event, names: Sequence[str] | None = None) -> str:
        return Names(names).sentence(tell(self, names))

    return told


_NOT_A_NAME = re.compile(r"you|seat \d+")


class Names:
    """What to call each seat in a sentence, for the `tell` method of your own game's events.

    `names[seat]` is the seat's name.

    Args:
        names: The argument that `tell` was given: a name for each seat, or `None` to call the
            seats by their numbers.

    Examples:
        >>> called = Names(["you", "iPhoneGuy"])
        >>> called.sentence(f"{called[0]} passed."), called.sentence(f"{called[1]} passed.")
        ('You passed.', 'iPhoneGuy passed.')
        >>> Names(None)[1]
        'seat 1'
    """

    def __init__(self, names: Sequence[str] | None) -> None:
        if isinstance(names, str):
            raise InvalidArgument(f"names must be a sequence, and not the one text {quoted(names)}")
        self._given = names is not None
        self._names = [
            as_instance(name, str, "a name")
            for name in as_tuple(() if names is None else names, "names")
        ]

    def __getitem__(self, seat: int) -> str:
        if not self._given:
            return f"seat {seat}"
        if not 0 <= seat < len(self._names):
            raise InvalidArgument(f"seat {seat} is not among {counted(len(self._names), 'name')}")
        return self._names[seat]

    def sentence(self, text: str) -> str:
        """Give text a capital first letter, unless the text begins with a person's name."""
        for name in self._names:
            if name and not _NOT_A_NAME.fullmatch(name) and text.startswith(name):
                next_character = text[len(name) : len(name) + 1]
                if not next_character.isalnum():
                    return text
        return capitalized(text)
