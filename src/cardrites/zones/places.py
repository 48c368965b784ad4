"""A zone, which is a place for cards, and the stand-in for a card that is hidden there."""

import sys
from typing import Literal, NoReturn, final

import attrs

from cardrites.core.errors import InvalidArgument
from cardrites.core.validation import as_instance, as_int, one_of
from cardrites.pages.parts import SHAPES, Shape
from cardrites.zones.marks import EVERYONE, NOBODY, mark_of

_USUAL_SHAPES: dict[str, Shape] = {"all": "row", "owner": "fan", "nobody": "stack"}


@final
@attrs.frozen(cache_hash=True, repr=False)
class Zone:
    """A place where cards lie, such as a hand, a trick or a draw pile.

    Attributes:
        label: What the players call it. With `seat`, it tells this zone from the others.
        seen_by: Who may look at its cards: `"all"`, its `"owner"` or `"nobody"`. A zone that only
            its owner sees is a hand, and is always sorted. Any other keeps its order.
        seat: Whose it is, or `None` if it is the whole table's.
        shape: How to draw it: `"row"`, `"fan"`, `"column"` or `"stack"`. By default an open zone
            is a row, a hand is a fan, and a zone that nobody sees is a stack.
        group: Shared zones that give the same name here are drawn side by side.

    Examples:
        >>> from cardrites.zones import Zone
        >>> Zone("Hand", seen_by="owner", seat=2)
        <Zone hand 2>
    """

    label: str
    seen_by: Literal["all", "owner", "nobody"] = attrs.field(default="all", kw_only=True)
    seat: int | None = attrs.field(default=None, kw_only=True)
    shape: Shape = attrs.field(
        default=attrs.Factory(lambda zone: _USUAL_SHAPES.get(zone.seen_by), takes_self=True),
        kw_only=True,
    )
    group: str = attrs.field(default="", kw_only=True)
    _mark: int = attrs.field(init=False, eq=False)

    def __attrs_post_init__(self) -> None:
        if not as_instance(self.label, str, "a zone's label").strip():
            raise InvalidArgument("a zone needs a label")
        object.__setattr__(self, "seen_by", one_of(self.seen_by, _USUAL_SHAPES, "seen_by"))
        object.__setattr__(self, "shape", one_of(self.shape, SHAPES, "a zone's shape"))
        if self.seat is not None:
            as_int(self.seat, "a zone's seat", 0)
        elif self.seen_by == "owner":
            raise InvalidArgument(f"{self.label} is seen by its owner, so give it a seat")
        marks = {"all": EVERYONE, "owner": mark_of(self.seat), "nobody": NOBODY}
        object.__setattr__(self, "_mark", marks[self.seen_by])

    def __str__(self) -> str:
        label = " ".join(self.label.casefold().split())
        return label if self.seat is None else f"{label} {self.seat}"

    def __repr__(self) -> str:
        return f"<Zone {self}>"


class _Hidden:
    index = sys.maxsize  # It sorts after every card.

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"a hidden card has no {name}: use cards.known(zone) in a view")

    def __reduce__(self) -> str:
        return "HIDDEN"

    def __repr__(self) -> str:
        return "?"


HIDDEN: object = _Hidden()
"""What lies in a view in the place of a card or a secret that the seat does not know."""
