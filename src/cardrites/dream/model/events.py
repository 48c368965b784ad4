"""What happens during an action. A card that a viewer may not know is `None`."""

from collections.abc import Sequence
from typing import Self, TypeAlias, final

import attrs

from cardrites.core.cards import in_sentence
from cardrites.core.game import events
from cardrites.core.game.events import Names
from cardrites.core.game.outcome import Outcome
from cardrites.core.validation import as_int
from cardrites.core.wording import listed
from cardrites.dream.model.bases import Stored
from cardrites.dream.model.orders import Order
from cardrites.tarot import Card


def _is(viewer: int | None, seat: int) -> bool:
    return viewer is not None and as_int(viewer, "seat", 0) == seat


def _named(card: Card | None) -> str:
    return "a card" if card is None else in_sentence(card)


def _place(position: int | None) -> str:
    return "the curses" if position is None else f"bridge position {position}"


@final
@attrs.frozen
class Picked(Stored, events.Event):
    """A seat picked its card for the opening. `card` is `None` as anyone else sees the event."""

    seat: int
    card: Card | None

    def seen_by(self, seat: int | None) -> Self:
        return self if _is(seat, self.seat) else attrs.evolve(self, card=None)

    def tell(self, names: Sequence[str] | None = None) -> str:
        return f"{Names(names)[self.seat]} secretly picked {_named(self.card)} for the opening."


@final
@attrs.frozen
class Shown(Stored, events.Event):
    """The cards that were picked for the opening were shown to everyone.

    Attributes:
        cards: The card that each seat picked, by seat number.
        first: The seat that takes the first turn.
    """

    cards: tuple[Card, ...]
    first: int

    def tell(self, names: Sequence[str] | None = None) -> str:
        called = Names(names)
        picks = (
            f"{called[seat]} showed {in_sentence(card)}" for seat, card in enumerate(self.cards)
        )
        return f"{listed(picks)}. The lowest card gave {called[self.first]} the first turn."


@final
@attrs.frozen
class TurnBegan(Stored, events.Event):
    """A seat's turn began."""

    seat: int

    def tell(self, names: Sequence[str] | None = None) -> str:
        return f"{Names(names)[self.seat]} began a turn."


@final
@attrs.frozen
class Drew(Stored, events.Event):
    """A seat drew a card from its deck. `card` is `None` as anyone else sees the event."""

    seat: int
    card: Card | None

    def seen_by(self, seat: int | None) -> Self:
        return self if _is(seat, self.seat) else attrs.evolve(self, card=None)

    def tell(self, names: Sequence[str] | None = None) -> str:
        return f"{Names(names)[self.seat]} drew {_named(self.card)}."


@final
@attrs.frozen
class Called(Stored, events.Event):
    """A seat had to draw from an empty deck, so this turn is the last."""

    seat: int

    def tell(self, names: Sequence[str] | None = None) -> str:
        return f"{Names(names)[self.seat]} had no card left to draw, which calls the game."


@final
@attrs.frozen
class Played(Stored, events.Event):
    """A seat put a hand card on its bridge.

    If the card was played face down, `card` is `None` as anyone else sees the event.
    """

    seat: int
    card: Card | None
    face_up: bool

    def seen_by(self, seat: int | None) -> Self:
        return self if _is(seat, self.seat) or self.face_up else attrs.evolve(self, card=None)

    def tell(self, names: Sequence[str] | None = None) -> str:
        way = "up" if self.face_up else "down"
        return f"{Names(names)[self.seat]} played {_named(self.card)} face {way} to the bridge."


@final
@attrs.frozen
class Revealed(Stored, events.Event):
    """A seat turned up a card of its bridge. `position` counts from 0 at the left."""

    seat: int
    card: Card
    position: int

    def tell(self, names: Sequence[str] | None = None) -> str:
        who = Names(names)[self.seat]
        return f"{who} turned up {in_sentence(self.card)} at {_place(self.position)}."


@final
@attrs.frozen
class Cursed(Stored, events.Event):
    """A seat laid a card as a curse on another seat, whose number is `target`."""

    seat: int
    card: Card
    target: int

    def tell(self, names: Sequence[str] | None = None) -> str:
        called = Names(names)
        return f"{called[self.seat]} cursed {called[self.target]} with {in_sentence(self.card)}."


@final
@attrs.frozen
class Ascended(Stored, events.Event):
    """A seat gave up a card to ascend. `size` is the seat's new size."""

    seat: int
    card: Card
    size: int

    def tell(self, names: Sequence[str] | None = None) -> str:
        floor = "Final Floor" if self.size == 1 else "Next Level"
        return (
            f"{Names(names)[self.seat]} ascended with {in_sentence(self.card)} to the {floor}, "
            f"where hand and bridge are limited to {self.size}."
        )


DUTIES: dict[Order, str] = {
    "draw": "draw a card",
    "discard": "discard a card from hand",
    "reveal": "turn up a bridge card",
    "return": "take a bridge card or a curse into hand",
    "sacrifice": "discard a bridge card or a curse",
    "exhume": "bring a discarded card to the bridge",
}


@final
@attrs.frozen
class Ordered(Stored, events.Event):
    """A seat was told to perform a card's order.

    Attributes:
        seat: The seat that played the card, or that was cursed with it.
        card: The card that carries the order.
        order: The order's name.
        skipped: Whether the order was skipped, because the seat had no card to perform it on.
    """

    seat: int
    card: Card
    order: Order
    skipped: bool

    def tell(self, names: Sequence[str] | None = None) -> str:
        duty = f"{Names(names)[self.seat]} must {DUTIES[self.order]}"
        if self.skipped:
            duty += ", but there is none"
        return f"{self.card} is of the {self.order} order: {duty}."


@final
@attrs.frozen
class CleanupBegan(Stored, events.Event):
    """A seat must clean up: at the end of its turn, its hand or bridge has over `size` cards."""

    seat: int
    size: int

    def tell(self, names: Sequence[str] | None = None) -> str:
        who = Names(names)[self.seat]
        return f"{who} must clean up, down to {self.size} in hand and on the bridge."


@final
@attrs.frozen
class Discarded(Stored, events.Event):
    """A seat discarded a hand card."""

    seat: int
    card: Card

    def tell(self, names: Sequence[str] | None = None) -> str:
        return f"{Names(names)[self.seat]} discarded {in_sentence(self.card)}."


@final
@attrs.frozen
class TookBack(Stored, events.Event):
    """A seat took a bridge card or a curse into its hand, for the return order.

    Attributes:
        seat: The seat that took the card.
        card: The card. If it lay face down, this is `None` as anyone else sees the event.
        position: Where the card lay on the bridge, counted from 0, or `None` if it was a curse.
        face_up: Whether the card lay face up.
    """

    seat: int
    card: Card | None
    position: int | None
    face_up: bool

    def seen_by(self, seat: int | None) -> Self:
        return self if _is(seat, self.seat) or self.face_up else attrs.evolve(self, card=None)

    def tell(self, names: Sequence[str] | None = None) -> str:
        who = Names(names)[self.seat]
        return f"{who} took {_named(self.card)} from {_place(self.position)} to hand."


@final
@attrs.frozen
class Sacrificed(Stored, events.Event):
    """A seat discarded a bridge card or a curse.

    `position` is where the card lay on the bridge, counted from 0, or `None` if it was a curse.
    """

    seat: int
    card: Card
    position: int | None

    def tell(self, names: Sequence[str] | None = None) -> str:
        who = Names(names)[self.seat]
        return f"{who} sacrificed {in_sentence(self.card)} from {_place(self.position)}."


@final
@attrs.frozen
class Exhumed(Stored, events.Event):
    """A seat moved a discarded card to its bridge."""

    seat: int
    card: Card

    def tell(self, names: Sequence[str] | None = None) -> str:
        return f"{Names(names)[self.seat]} exhumed {in_sentence(self.card)} to the bridge."


@final
@attrs.frozen
class Imploded(Stored, events.Event):
    """A seat went out of the game.

    Attributes:
        seat: The seat that is out.
        score: The seat's score at that moment.
        resigned: Whether the seat resigned. If not, it had a full bridge and too high a score.
    """

    seat: int
    score: int
    resigned: bool = False

    def tell(self, names: Sequence[str] | None = None) -> str:
        called = Names(names)
        if self.resigned:
            return f"{called[self.seat]} resigned."
        return f"{called[self.seat]} imploded, with a full bridge and a score of {self.score}."


@final
@attrs.frozen
class Ended(Stored, events.Event):
    """The game ended.

    Attributes:
        outcome: How the game ended, and who won.
        scores: Each seat's final score.
        bridges: The cards of each seat's bridge, with those that lay face down.
    """

    outcome: Outcome
    scores: tuple[int, ...]
    bridges: tuple[tuple[Card, ...], ...]

    def tell(self, names: Sequence[str] | None = None) -> str:
        called = Names(names)
        ending, winners = self.outcome.ending, self.outcome.winners
        how = "was called" if ending == "called" else f"ended in {ending}"
        if not winners:
            return f"the game {how}, and nobody won."
        who = called.sentence(listed(called[seat] for seat in winners))
        won = "won" if len(winners) == 1 else "shared the win"
        why = "as the last one left"
        if ending != "implosion" and winners[0] < len(self.scores):
            why = f"with a score of {self.scores[winners[0]]}"
        return f"the game {how}. {who} {won}, {why}."


Event: TypeAlias = (
    Picked
    | Shown
    | TurnBegan
    | Drew
    | Called
    | Played
    | Revealed
    | Cursed
    | Ascended
    | Ordered
    | CleanupBegan
    | Discarded
    | TookBack
    | Sacrificed
    | Exhumed
    | Imploded
    | Ended
)
"""Any event of Dream. `str(event)` tells it in a sentence."""

Log: TypeAlias = list[Event] | None
"""Where the rules put an action's events, or `None` if nobody wants them."""
