"""The whole truth about a game of Dream. `core.game.drafts` explains the drafts."""

from typing import TYPE_CHECKING, Final, Literal, TypeAlias, final

import attrs

from cardrites import tarot
from cardrites.core.game.drafts import HasLegalActions, blank
from cardrites.core.game.outcome import Outcome
from cardrites.core.wording import listed, spaced
from cardrites.dream.model.actions import Action
from cardrites.dream.model.bases import Pictured
from cardrites.dream.model.orders import Order
from cardrites.dream.model.rules import STANDARD_RULES, Rules
from cardrites.dream.model.values import STANDARD_VALUES, CardValues
from cardrites.tarot import Card

if TYPE_CHECKING:
    from cardrites.dream.model.events import Event
    from cardrites.dream.model.views import SeatView, View

Phase: TypeAlias = Literal["opening", "move", "order", "cleanup", "over"]
"""The kind of decision that is due."""


@final
@attrs.frozen(repr=False)
class BridgeCard:
    """A card on a bridge, and the way that it lies there.

    Its repr is `7W` if it is face up, `(7W)` if it was played face down, and `[7W]` if it was
    dealt face down.

    Attributes:
        card: The card.
        face_up: Whether the card is face up. Only face-up cards count towards the score.
        dealt: Whether the card has lain face down since the deal, unseen even by its owner.
        may_be: For a card that was played face down, which of the seat's `known` cards it could
            be, as far as the other players can tell.
    """

    card: Card
    face_up: bool
    dealt: bool = False
    may_be: tuple[Card, ...] = ()

    def __repr__(self) -> str:
        return bridge_card_repr(self.card, self.face_up, self.dealt)


FACE_UP: Final = {card: BridgeCard(card, face_up=True) for card in tarot.DECK}
DEALT: Final = {card: BridgeCard(card, face_up=False, dealt=True) for card in tarot.DECK}


@attrs.define(eq=False, repr=False)
class SeatFields:
    # What a `Seat` and its draft share. `Seat` describes the fields.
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
    """All of one seat's cards, hidden or not. Get one from `state.seats`.

    The hand, the curses, the discard pile and the known cards are sorted by suit and then by rank.

    Attributes:
        hand: The cards in the seat's hand.
        deck: The seat's own deck, top first.
        bridge: The row of cards that the seat scores with, from left to right.
        curses: The cards that other seats have laid on this seat. They lower its score.
        discard: The seat's discard pile, which everyone can see.
        size: The most cards that the seat may keep in its hand, and on its bridge, at the end of
            its turn. Each ascent lowers the size by 1.
        imploded: Whether the seat is out of the game.
        known: The cards that everyone has seen, but that are now hidden in this seat's hand or
            face down on its bridge. The card that the seat showed in the opening is one.
        pick: The card that the seat has secretly picked in the opening. It is `None` before the
            seat picks, and again once all the picks have been shown.
        resigned: Whether the seat left the game by resigning. It then counts as imploded too.
    """

    def __repr__(self) -> str:
        return seat_repr(self, spaced(self.hand))


@attrs.define(eq=False, repr=False)
class StateFields(HasLegalActions[Action], Pictured):
    # What a `State` and its draft share. `State` describes the fields.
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
class Draft(StateFields):
    __slots__ = ()


@final
@attrs.frozen(repr=False)
class State(StateFields):
    """Everything about one moment of a game of Dream, with every hidden card.

    Get a state from `new_game` or `position`. A state never changes: `apply` returns a new one.
    Show a player only a `view` of it. `print(state)` draws it as text.

    Attributes:
        rules: The rules being played.
        seats: Each seat's cards, by seat number.
        out_of_play: The cards that were left over after the deal.
        seed: The seed that the game was dealt from, or `None` if there was none. Two states that
            differ only in their seeds are equal.
        turn: The seat whose turn it is. In the opening, this is the seat that must pick. When the
            game is over, it is the seat whose turn came last.
        to_act: The seat that must decide, or `None` when the game is over. It differs from `turn`
            while a cursed seat performs the order of its curse.
        phase: The kind of decision that is due: `opening`, `move`, `order` or `cleanup`. When the
            game has ended, it is `over`.
        order: In the `order` phase, the order that must be performed. Otherwise `None`.
        called: Whether a seat has had to draw from an empty deck, which makes this turn the last.
        outcome: How the game ended, or `None` while it goes on.
    """

    if TYPE_CHECKING:
        # This gives `Record.step` the type of this game's events.
        def _event_type_(self) -> "Event": ...

    def __repr__(self) -> str:
        return f"<dream.State: {table_repr(self)}>"


def bridge_card_repr(card: Card | None, face_up: bool, dealt: bool) -> str:
    """Write a bridge card: `7W` face up, `(7W)` played face down, `[7W]` dealt face down."""
    if face_up:
        return str(card)
    return f"[{card or '?'}]" if dealt else f"({card or '?'})"


def seat_repr(seat: "Seat | SeatView", hand: str) -> str:
    """Write a seat on one line."""
    parts = [f"hand {hand or '-'}", f"bridge {spaced(seat.bridge) or '-'}"]
    if seat.curses:
        parts.append(f"curses {spaced(seat.curses)}")
    parts += [f"size {seat.size}", f"score {seat.score}"]
    if seat.imploded:
        parts.append("imploded")
    return f"<{', '.join(parts)}>"


def table_repr(table: "State | View") -> str:
    """Say who must do what, or who won, and the scores."""
    if table.outcome is not None:
        winners = [f"seat {seat}" for seat in table.outcome.winners] or ["nobody"]
        status = f"{table.outcome.ending}, won by {listed(winners)}"
    elif table.phase == "opening":
        status = f"seat {table.to_act} to show"
    elif table.phase == "cleanup":
        status = f"seat {table.to_act} to clean up"
    else:
        status = f"seat {table.to_act} to {table.order or 'move'}"
    return f"{status}, scores {spaced(seat.score for seat in table.seats)}"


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
