"""Whist, for two partnerships. An action is simply the card to play.

cardrites play examples.whist:Whist
"""

import attrs

from cardrites import Outcome, french, zones
from cardrites.french import Card
from cardrites.zones import Spread, Zone

STOCK = Zone("Stock", seen_by="nobody")
HANDS = [Zone("Hand", seen_by="owner", seat=seat) for seat in range(4)]
TRICK, PLAYED = Zone("This trick"), Zone("Played cards", shape="stack")


@attrs.frozen
class State:
    cards: Spread[Card]
    trumps: str
    to_act: int | None = 0
    tricks: tuple[int, ...] = (0, 0, 0, 0)  # Partners sit opposite, and have the same count.

    @property
    def outcome(self) -> Outcome | None:
        if self.to_act is not None:
            return None
        points = [max(0, tricks - 6) for tricks in self.tricks]
        return Outcome("played out", [seat for seat in range(4) if points[seat]], points)


class Whist(zones.Game[State, Card]):
    """Follow suit if you can. The highest trump takes the trick, or else the highest card of the
    suit led. Each trick past the sixth scores a point for both partners."""

    name, players = "whist", 4

    def new(self, seed: str | int) -> State:
        cards = Spread([STOCK, *HANDS, TRICK, PLAYED], french.DECK, seed).shuffle(STOCK)
        last = cards[STOCK][0]  # The dealer shows the last card, whose suit is trumps.
        return State(cards.deal(13, STOCK, HANDS).show([last], HANDS[3]), last.suit)

    def legal_actions(self, state: State) -> tuple[Card, ...]:
        if state.to_act is None:
            return ()
        hand, trick = state.cards[HANDS[state.to_act]], state.cards[TRICK]
        return tuple([card for card in hand if trick and card.suit == trick[0].suit]) or hand

    def play(self, state: State, card: Card) -> State:
        seat = state.to_act or 0
        cards = state.cards.move([card], HANDS[seat], TRICK)
        trick = cards[TRICK]
        if len(trick) < 4:
            return State(cards, state.trumps, (seat + 1) % 4, state.tricks)

        def strength(card: Card) -> tuple[bool, bool, int]:
            return card.suit == state.trumps, card.suit == trick[0].suit, (card.rank - 2) % 13

        winner = (seat + 1 + trick.index(max(trick, key=strength))) % 4
        tricks = tuple(won + (at % 2 == winner % 2) for at, won in enumerate(state.tricks))
        cards = cards.announce("{} took the trick.", winner).move(trick, TRICK, PLAYED)
        return State(cards, state.trumps, winner if cards[HANDS[0]] else None, tricks)
