"""Klondike, the patience, with redeals and runs that move.

cardrites play examples.klondike:Klondike --browser
"""

from collections.abc import Iterator

import attrs

from cardrites import InvalidArgument, Outcome, french, zones
from cardrites.french import Card
from cardrites.zones import Spread, Zone

STOCK = Zone("Stock", seen_by="nobody", group="top")
WASTE = Zone("Waste", shape="stack", group="top")
SUITS = ("clubs", "diamonds", "hearts", "spades")
FOUNDATIONS = {suit: Zone(suit.title(), shape="stack", group="top") for suit in SUITS}
COLUMNS = [Zone(f"Column {number}", shape="column", group="tableau") for number in range(1, 8)]
MOST_IDLE_REDEALS = 3


@attrs.frozen
class Move(zones.Action):
    """Move a card, with any that lie on it."""

    card: Card
    to: Zone


@attrs.frozen
class Turn(zones.Action):
    """Turn up the next cards of the stock."""


@attrs.frozen
class Redeal(zones.Action):
    """Turn the waste over, to make the stock again."""


Action = Move | Turn | Redeal


def fits(card: Card, zone: Zone, cards: Spread[Card]) -> bool:
    pile = cards[zone]
    if zone not in COLUMNS:
        return card.rank == len(pile) + 1
    if not pile:
        return card.rank == 13
    return card.rank == pile[-1].rank - 1 and card.is_red != pile[-1].is_red


def moves(cards: Spread[Card]) -> Iterator[Move]:
    for source in (WASTE, *COLUMNS, *FOUNDATIONS.values()):
        pile = cards.face_up(source)
        for card in pile if source in COLUMNS else pile[-1:]:
            home = [FOUNDATIONS[card.suit]] if card is pile[-1] else []
            for target in (*home, *COLUMNS):
                # A king that fills a column by itself has nowhere better to go.
                is_idle = source in COLUMNS and card is cards[source][0] and target in COLUMNS
                if fits(card, target, cards) and not (is_idle and card.rank == 13):
                    yield Move(card, target)


@attrs.frozen
class State:
    cards: Spread[Card]
    idle_redeals: int = 0

    @property
    def cards_home(self) -> int:
        return sum(len(self.cards[zone]) for zone in FOUNDATIONS.values())

    @property
    def to_act(self) -> int | None:
        if self.cards_home == 52 or self.idle_redeals == MOST_IDLE_REDEALS:
            return None
        return 0 if self.cards[STOCK] or self.cards[WASTE] or any(moves(self.cards)) else None

    @property
    def outcome(self) -> Outcome | None:
        if self.to_act is not None:
            return None
        return Outcome("won", [0], [1]) if self.cards_home == 52 else Outcome("stuck", [], [0])


@attrs.frozen
class Klondike(zones.Game[State, Action]):
    """Build each suit up from its ace to its king. In the columns, build down in alternate colours,
    and move a card together with those that lie on it. Only a king fills an empty column.

    Turn the stock as often as you like, `draw` cards at a time. The game is lost at the third
    redeal in a row with no card moved."""

    name, players = "klondike", 1
    draw: int = 1

    def __attrs_post_init__(self) -> None:
        if self.draw < 1:
            raise InvalidArgument(f"draw must be at least 1, not {self.draw}")

    def new(self, seed: str | int) -> State:
        every_zone = [STOCK, WASTE, *FOUNDATIONS.values(), *COLUMNS]
        cards = Spread(every_zone, french.DECK, seed).shuffle(STOCK)
        for depth, column in enumerate(COLUMNS):
            cards = cards.draw(depth, STOCK, column, face_down=True).draw(1, STOCK, column)
        return State(cards)

    def legal_actions(self, state: State) -> list[Action]:
        if state.to_act is None:
            return []
        stock, waste = state.cards[STOCK], state.cards[WASTE]
        return [*moves(state.cards), *([Turn()] if stock else [Redeal()] if waste else [])]

    def play(self, state: State, action: Action) -> State:
        cards = state.cards
        if isinstance(action, Turn):
            turned = min(self.draw, len(cards[STOCK]))
            return State(cards.draw(turned, STOCK, WASTE), state.idle_redeals)
        if isinstance(action, Redeal):
            return State(cards.draw(len(cards[WASTE]), WASTE, STOCK), state.idle_redeals + 1)
        source = next(zone for zone in cards.zones if action.card in cards[zone])
        pile = cards[source]
        cards = cards.move(pile[pile.index(action.card) :], source, action.to)
        if cards[source] and not cards.face_up(source):
            cards = cards.show(cards[source][-1:], source)
        return State(cards)

    def estimate(self, state: State) -> list[float]:
        """Rate a position for the hints: cards at home are good, and face-down cards are bad."""
        buried = sum(len(state.cards[c]) - len(state.cards.face_up(c)) for c in COLUMNS)
        return [(state.cards_home + 2 * (21 - buried)) / 100]
