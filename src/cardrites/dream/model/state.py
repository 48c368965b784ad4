"""The whole truth about a game of Dream. `core.game.drafts` explains the drafts."""

from typing import TYPE_CHECKING, Final, Literal, TypeAlias, final

import attrs

from cardrites import tarot
from cardrites.core.game.drafts import Listing, blank
from cardrites.core.game.outcome import Outcome
from cardrites.core.wording import spaced
from cardrites.dream.model.actions import Action
from cardrites.dream.model.forms import Pictured
from cardrites.dream.model.orders import Order
from cardrites.dream.model.reprs import entry_repr, seat_repr, table_repr
from cardrites.dream.model.rules import STANDARD_RULES, Rules
from cardrites.dream.model.values import STANDARD_VALUES, CardValues
from cardrites.tarot import Card

if TYPE_CHECKING:
    from cardrites.dream.model.events import Event

Phase: TypeAlias = Literal["opening", "move", "order", "cleanup", "over"]
"""The kind of decision that is due."""


@final
@attrs.frozen(repr=False)
class BridgeCard:
    """A card on a bridge.

    Attributes:
        card: The card.
        face_up: Whether it counts towards the score.
        dealt: Whether it has lain face down since the deal, unseen even by its owner.
        may_be: For a card played face down, those of its seat's `known` cards that it may be.
    """

    card: Card
    face_up: bool
    dealt: bool = False
    may_be: tuple[Card, ...] = ()

    def __repr__(self) -> str:
        return entry_repr(self.card, self.face_up, self.dealt)


FACE_UP: Final = {card: BridgeCard(card, face_up=True) for card in tarot.DECK}
DEALT: Final = {card: BridgeCard(card, face_up=False, dealt=True) for card in tarot.DECK}


@attrs.define(eq=False, repr=False)
class SeatFields:
    hand: tuple[Card, ...]
    deck: tuple[Card, ...]
    bridge: tuple[BridgeCard, ...]
    curses: tuple[Card, ...] = ()
    discard: tuple[Card, ...] = ()
    size: int = STANDARD_RULES.size
    imploded: bool = False
    known: tuple[Card, ...] = ()
    pick: Card | None = None
    _values: CardValues = STANDARD_VALUES
    resigned: bool = False

    @property
    def score(self) -> int:
        """The value of the face-up bridge cards, less the value of the curses."""
        score, value = 0, self._values.of
        for entry in self.bridge:
            if entry.face_up:
                score += value[entry.card]
        for curse in self.curses:
            score -= value[curse]
        return score


@final
class SeatDraft(SeatFields):
    __slots__ = ()


@final
@attrs.frozen(repr=False)
class Seat(SeatFields):
    """One seat's cards. Piles whose order does not matter are in canonical order.

    Attributes:
        hand: The cards in hand.
        deck: The seat's own deck, top first.
        bridge: The bridge, left to right.
        curses: The curses that it bears.
        discard: The discard pile.
        size: The limit of the hand and of the bridge, which each ascent lowers.
        imploded: Whether the seat is out of the game.
        known: Cards that all have seen, now in this hand or face down on this bridge.
        pick: The card picked in the opening, until all the picks are shown.
        resigned: Whether it imploded by resigning, whatever its bridge.
    """

    def __repr__(self) -> str:
        return seat_repr(self, spaced(self.hand))


@attrs.define(eq=False, repr=False)
class Fields(Listing[Action], Pictured):
    rules: Rules
    seats: tuple[Seat, ...]
    out_of_play: tuple[Card, ...]
    seed: str | None = attrs.field(eq=False)
    turn: int = 0
    to_act: int | None = 0
    phase: Phase = "opening"
    order: Order | None = None
    called: bool = False
    outcome: Outcome | None = None


@final
class Draft(Fields):
    __slots__ = ()


@final
@attrs.frozen(repr=False)
class State(Fields):
    """A game of Dream at one moment, hidden cards and all. Get one from `new_game` or `position`.

    Attributes:
        rules: The variant being played.
        seats: Each seat's cards.
        out_of_play: The cards that were not dealt.
        seed: What the game was dealt from, if it was. States compare without it.
        turn: The seat whose turn it is, or was last. In the opening, the seat to pick.
        to_act: The seat that must decide, or `None` when the game is over.
        phase: `opening`, `move`, `order`, `cleanup` or `over`.
        order: The order being performed, in the `order` phase.
        called: Whether a draw has met an empty deck, which ends the game after this turn's checks.
        outcome: How the game ended, or `None`.
    """

    if TYPE_CHECKING:
        # This gives `Record.step` the type of this game's events.
        def _event_type_(self) -> "Event": ...

    def __repr__(self) -> str:
        return f"<dream.State: {table_repr(self)}>"


def thaw(state: State) -> Draft:
    """Copy a state into a draft."""
    table = blank(Draft)
    table.rules = state.rules
    table.seats = state.seats
    table.out_of_play = state.out_of_play
    table.seed = state.seed
    table.turn = state.turn
    table.to_act = state.to_act
    table.phase = state.phase
    table.order = state.order
    table.called = state.called
    table.outcome = state.outcome
    return table


def thaw_seat(seat: Seat) -> SeatDraft:
    """Copy a seat into a draft."""
    draft = blank(SeatDraft)
    draft.hand = seat.hand
    draft.deck = seat.deck
    draft.bridge = seat.bridge
    draft.curses = seat.curses
    draft.discard = seat.discard
    draft.size = seat.size
    draft.imploded = seat.imploded
    draft.known = seat.known
    draft.pick = seat.pick
    draft._values = seat._values
    draft.resigned = seat.resigned
    return draft


def put_seat(table: Draft, number: int, seat: SeatDraft) -> None:
    """Freeze a seat's draft into its place at the table."""
    seats = [*table.seats]
    # This is `freeze`, written out, since calling it here would slow every step.
    frozen: object = seat
    frozen.__class__ = Seat
    assert type(frozen) is Seat
    seats[number] = frozen
    table.seats = tuple(seats)
