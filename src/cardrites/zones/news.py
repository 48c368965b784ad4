"""The events of a game on zones."""

from collections.abc import Sequence
from typing import Generic, Self, final

import attrs

from cardrites.core.cards import C, canonical, with_article
from cardrites.core.game.events import Event, Names
from cardrites.core.wording import counted, listed, spaced
from cardrites.zones.marks import mark_of
from cardrites.zones.places import Zone

_MOST_NAMED = 3


@final
@attrs.frozen
class Moved(Event, Generic[C]):
    """Cards went from one zone to another. If the two are the same, the cards were shown there.

    Attributes:
        source: Where they were.
        target: Where they are.
        cards: Those that the reader saw.
        hidden: How many others there were.
    """

    source: Zone
    target: Zone
    cards: tuple[C, ...]
    hidden: int = 0
    _marks: tuple[int, ...] = attrs.field(default=(), repr=False)

    def seen_by(self, seat: int | None) -> Self:
        """Leave out the cards that a seat did not see."""
        if not self._marks:
            return self
        own = mark_of(seat)
        seen = [card for card, mark in zip(self.cards, self._marks, strict=True) if mark & own]
        cards = canonical(seen) if self.target.seen_by == "owner" else tuple(seen)
        return attrs.evolve(self, cards=cards, hidden=len(self.cards) - len(seen), marks=())

    def tell(self, names: Sequence[str] | None = None) -> str:
        """Tell the move in a sentence."""
        called, source, target = Names(names), self.source, self.target
        cards = self._cards_in_words()
        if source == target:
            were = "was" if len(self.cards) + self.hidden == 1 else "were"
            return f"{cards} {were} shown in {_named(target, called)}."
        if source.seen_by == "owner" and source.seat is not None:
            verb = "played" if target.seat is None and target.seen_by == "all" else "moved"
            return f"{called[source.seat]} {verb} {cards} to {_named(target, called, source.seat)}."
        if target.seen_by == "owner" and target.seat is not None:
            verb = "drew" if source.seen_by == "nobody" else "took"
            origin = _named(source, called, target.seat)
            return f"{called[target.seat]} {verb} {cards} from {origin}."
        return f"{cards} went from {_named(source, called)} to {_named(target, called)}."

    def _cards_in_words(self) -> str:
        if len(self.cards) > _MOST_NAMED and self.source == self.target:
            return spaced(self.cards)
        if len(self.cards) > _MOST_NAMED:
            return counted(len(self.cards) + self.hidden, "card")
        others = [counted(self.hidden, "other card" if self.cards else "card")]
        return listed([*map(with_article, self.cards), *others[: self.hidden]])


@final
@attrs.frozen
class Shuffled(Event):
    """The cards of a `zone` were shuffled."""

    zone: Zone

    def tell(self, names: Sequence[str] | None = None) -> str:
        """Tell the shuffle in a sentence."""
        return f"the cards in {_named(self.zone, Names(names))} were shuffled."


@final
@attrs.frozen
class Announced(Event):
    """A sentence for everyone: `text`, with the name of one of `seats` in place of each `{}`."""

    text: str
    seats: tuple[int, ...] = ()

    def tell(self, names: Sequence[str] | None = None) -> str:
        """Return the sentence."""
        called = Names(names)
        first, *rest = self.text.split("{}", len(self.seats))
        return first + "".join(
            called[seat] + part for seat, part in zip(self.seats, rest, strict=False)
        )


def _named(zone: Zone, called: Names, subject: int | None = None) -> str:
    """Name a zone inside a sentence: "the stock", "column 3" or "Ada's hand"."""
    label = zone.label[0].lower() + zone.label[1:]
    if zone.seat is not None:
        owner = called[zone.seat]
        whose = "their" if zone.seat == subject else f"{owner}'s"
        return f"your {label}" if owner == "you" else f"{whose} {label}"
    return label if label.startswith(("the ", "this ")) or label[-1].isdigit() else f"the {label}"
