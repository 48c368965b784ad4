"""Harbour, a small deck-builder with cards of its own.

cardrites play examples.harbour:Harbour
"""

import attrs

from cardrites import Outcome, decks, zones
from cardrites.zones import Spread, Zone

HAND_SIZE = 4


class Card(decks.Card):
    cost: int
    coins: int = 0
    points: int = 0


Card.deck(
    [
        {"name": "Barge", "cost": 3, "coins": 2, "text": "2 to spend"},
        {"name": "Galleon", "cost": 5, "coins": 3, "text": "3 to spend"},
        {"name": "Lighthouse", "cost": 6, "points": 5, "text": "5 points", "colour": "#2f7d5b"},
        {"name": "Shed", "cost": 2, "points": 1, "text": "1 point", "colour": "#2f7d5b"},
        {"name": "Skiff", "cost": 0, "coins": 1, "text": "1 to spend"},
    ]
)
BARGE, GALLEON, LIGHTHOUSE, SHED, SKIFF = Card.cards("barge galleon lighthouse shed skiff")
STARTER = (SKIFF,) * 6 + (SHED,) * 2
FOR_SALE = (SHED,) * 4 + (BARGE,) * 5 + (GALLEON,) * 3 + (LIGHTHOUSE,) * 3
MARKET = Zone("Market", shape="fan")


def own_zones(seat: int) -> tuple[Zone, Zone, Zone]:
    hand, deck = Zone("Hand", seen_by="owner", seat=seat), Zone("Deck", seen_by="nobody", seat=seat)
    return hand, deck, Zone("Discards", seat=seat, shape="stack")


def draw_hand(cards: Spread[Card], seat: int) -> Spread[Card]:
    """Draw a hand. When the deck runs out, the discards are shuffled to make a new one."""
    hand, deck, discards = own_zones(seat)
    cards = cards.draw(min(HAND_SIZE, len(cards[deck])), deck, hand)
    if len(cards[hand]) < HAND_SIZE:
        cards = cards.move(sorted(cards[discards]), discards, deck).shuffle(deck)
    return cards.draw(HAND_SIZE - len(cards[hand]), deck, hand)


@attrs.frozen
class Buy(zones.Action):
    card: Card


@attrs.frozen
class Pass(zones.Action):
    pass


@attrs.frozen
class State:
    cards: Spread[Card]
    points: tuple[int, ...]
    turns_left: int

    @property
    def to_act(self) -> int | None:
        playing = self.turns_left and LIGHTHOUSE in self.cards[MARKET]
        return -self.turns_left % len(self.points) if playing else None

    @property
    def outcome(self) -> Outcome | None:
        if self.to_act is not None:
            return None
        best = [seat for seat, own in enumerate(self.points) if own == max(self.points)]
        return Outcome.shared("closed", best, len(self.points))


@attrs.frozen
class Harbour(zones.Game[State, Buy | Pass]):
    """Each turn, spend your hand's coins on one card. Then discard the hand, and draw four more.
    When the lighthouses are sold or the rounds are over, the most points win."""

    name = "harbour"
    players: int = 2
    rounds: int = 10

    def new(self, seed: str | int) -> State:
        seats = [own_zones(seat) for seat in range(self.players)]
        every_zone = [MARKET, *(zone for own in seats for zone in own)]
        cards = Spread(every_zone, FOR_SALE + STARTER * self.players, seed)
        for hand, deck, _ in seats:
            cards = cards.move(STARTER, MARKET, deck).shuffle(deck).draw(HAND_SIZE, deck, hand)
        points = sum(card.points for card in STARTER)
        return State(cards, (points,) * self.players, self.rounds * self.players)

    def legal_actions(self, state: State) -> list[Buy | Pass]:
        if state.to_act is None:
            return []
        coins = sum(card.coins for card in state.cards[own_zones(state.to_act)[0]])
        return [*(Buy(c) for c in dict.fromkeys(state.cards[MARKET]) if c.cost <= coins), Pass()]

    def why_not(self, state: State, action: Buy | Pass) -> str:
        return "buy a card that your hand can pay for, or pass"

    def play(self, state: State, action: Buy | Pass) -> State:
        seat, cards, points = state.to_act or 0, state.cards, list(state.points)
        hand, _, discards = own_zones(seat)
        if isinstance(action, Buy):
            cards = cards.move([action.card], MARKET, discards)
            points[seat] += action.card.points
        cards = draw_hand(cards.move(cards[hand], hand, discards), seat)
        return State(cards, tuple(points), state.turns_left - 1)
