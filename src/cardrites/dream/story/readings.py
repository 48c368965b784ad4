"""The divination: a seat's final bridge and curses, read with a pack of meanings."""

from collections import Counter
from collections.abc import Iterable
from typing import final

import attrs

from cardrites import tarot
from cardrites.core.errors import InvalidArgument
from cardrites.core.validation import as_instance, as_int
from cardrites.dream.model.rules import Rules
from cardrites.dream.model.views import SeatView, View
from cardrites.dream.story.pack import Pack, entries_of
from cardrites.tarot import Card

_SHORT_BRIDGES = {0: (), 1: ("only",), 2: ("leaving", "nearing")}


@final
@attrs.frozen
class Omen:
    """One card of a reading, with what is said about it.

    Attributes:
        card: The card.
        place: What the card's position stands for, such as the past.
        meaning: What the card means.
        remark: A further sentence if the card lay face down or is a curse. Otherwise empty.
    """

    card: Card
    place: str
    meaning: str
    remark: str

    def __str__(self) -> str:
        return f"{self.place}: {self.card.name}. {self.meaning} {self.remark}".rstrip()


@final
@attrs.frozen
class Reading:
    """The fortune that is told from one seat's cards at the end of a game. Get one from `reading`.

    `str(reading)` gives all of it as plain text.

    Attributes:
        opening: A passage on how the game ended for this seat.
        bridge: An omen for each card of the bridge, from left to right.
        curses: An omen for each curse that the seat bears.
        closing: A few sentences on the whole game. It is empty with a pack whose `format` is 1.
    """

    opening: str
    bridge: tuple[Omen, ...]
    curses: tuple[Omen, ...]
    closing: str = ""

    def __str__(self) -> str:
        return "\n\n".join(
            map(str, filter(None, [self.opening, *self.bridge, *self.curses, self.closing]))
        )


def meaning(card: Card | str, pack: Pack | None = None) -> str:
    """Return what a card means in a reading.

    Args:
        card: A tarot card, or its text, such as `"the Fool"`.
        pack: Your own prose, from `load_pack`. Leave it out to use ours.

    Raises:
        UnknownCard: If the text names no tarot card.
    """
    return entries_of(pack).text(f"cards.{tarot.card(card)}")


def reading(view: View, seat: int, pack: Pack | None = None) -> Reading:
    """Tell a seat's fortune from its bridge and its curses, once the game is over.

    Args:
        view: Any view of the finished game. A spectator's will do, since every bridge is then open.
        seat: The seat whose cards are read.
        pack: Your own prose, from `load_pack`. Leave it out to use ours.

    Raises:
        InvalidArgument: If the game is not over, or has no such seat.
    """
    prose, outcome = entries_of(pack), as_instance(view, View, "the view").outcome
    if outcome is None:
        raise InvalidArgument("a bridge is read when the game is over, and this game is not")
    dreamer = view.seats[as_int(seat, "seat", 0, len(view.seats) - 1)]
    fate = "imploded" if dreamer.imploded and not dreamer.resigned else "interrupted"
    if seat in outcome.winners and outcome.ending != "called":
        fate = "vision" if outcome.ending == "vision" else "outlasted"
    opening = prose.text(f"openings.{fate}")
    if not dreamer.bridge:
        opening += " " + prose.text("remarks.empty")
    length = len(dreamer.bridge)
    named = _SHORT_BRIDGES.get(length, ("past", "present", "future"))
    places = [prose.text(f"places.{name}") for name in named]
    beyond = prose.texts("places.beyond")
    places += [beyond[min(step, len(beyond) - 1)] for step in range(length - len(named))]
    hidden, weighs = prose.text("remarks.hidden"), prose.text("remarks.curse")
    bridge = [
        Omen(entry.card, place, meaning(entry.card, pack), "" if entry.face_up else hidden)
        for entry, place in zip(dreamer.bridge, places, strict=True)
        if entry.card is not None
    ]
    curses = [
        Omen(card, prose.text("places.curse"), meaning(card, pack), weighs)
        for card in dreamer.curses
    ]
    ending = "highest" if fate == "interrupted" and seat in outcome.winners else fate
    closing = _closing(dreamer, view.rules, ending) if prose.edition > 1 else []
    sentences = " ".join(prose.text(f"closing.{name}") for name in closing)
    return Reading(opening, tuple(bridge), tuple(curses), sentences)


def _closing(dreamer: SeatView, rules: Rules, ending: str) -> list[str]:
    """Name the closing's sentences. What rules is whichever suit or order most passes its share."""
    floor = "ground" if dreamer.size == rules.size else "final" if dreamer.size == 1 else "next"
    cards = [
        *(entry.card for entry in dreamer.bridge if entry.card),
        *dreamer.discard,
        *dreamer.curses,
    ]

    def kinds(pile: Iterable[Card]) -> Counter[str]:
        return Counter(
            kind for card in pile for kind in (f"suits.{card.suit}", f"orders.{rules.orders[card]}")
        )

    met, in_play = kinds(cards), kinds(rules.cards)
    ruling = sorted(
        (kind for kind in met if met[kind] > 1),
        key=lambda kind: in_play[kind] * len(cards) - met[kind] * len(rules.cards),
    )
    curses = ("none", "one", "many")[min(2, len(dreamer.curses))]
    return [f"endings.{ending}", f"floors.{floor}", *ruling[:1], f"curses.{curses}"]
