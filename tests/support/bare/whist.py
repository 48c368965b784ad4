"""Whist, for two partnerships, as a `cardrites.Game`. An action is simply the card to play."""

import attrs

from cardrites import IllegalAction, Outcome, Rng, french, piles
from cardrites.french import Card

SEATS = 4
TRICKS = 13
DEALER = 3


@attrs.frozen
class Table:
    """What everyone can see. Seat 3 deals and seat 0 leads."""

    turned_up: Card  # The dealer's last card. Its suit is trumps.
    leader: int = 0
    played: tuple[Card, ...] = ()
    tricks: tuple[int, int] = (0, 0)  # For seats 0 and 2, and for seats 1 and 3.

    @property
    def trick(self) -> tuple[Card, ...]:
        return self.played[SEATS * sum(self.tricks) :]

    def after(self, card: Card) -> "Table":
        trick, played = (*self.trick, card), (*self.played, card)
        if len(trick) < SEATS:
            return attrs.evolve(self, played=played)

        def strength(card: Card) -> tuple[bool, bool, int]:
            aces_high = 14 if card.rank == 1 else card.rank
            return card.suit == self.turned_up.suit, card.suit == trick[0].suit, aces_high

        winner = (self.leader + trick.index(max(trick, key=strength))) % SEATS
        even_side, odd_side = self.tricks
        if winner % 2 == 0:
            return Table(self.turned_up, winner, played, (even_side + 1, odd_side))
        return Table(self.turned_up, winner, played, (even_side, odd_side + 1))


@attrs.frozen
class State:
    table: Table
    hands: tuple[tuple[Card, ...], ...]

    @property
    def to_act(self) -> int | None:
        if not any(self.hands):
            return None
        return (self.table.leader + len(self.table.trick)) % SEATS

    @property
    def outcome(self) -> Outcome | None:
        if any(self.hands):
            return None
        points = [max(0, self.table.tricks[seat % 2] - 6) for seat in range(SEATS)]
        return Outcome("played out", [seat for seat in range(SEATS) if points[seat]], points)


@attrs.frozen
class View:
    seat: int | None
    table: Table
    hand: tuple[Card, ...]
    hand_sizes: tuple[int, ...]


@attrs.frozen
class Whist:
    name = "whist"
    players = SEATS

    def new(self, seed: str | int) -> State:
        hands, _ = piles.deal(Rng(seed).shuffle(french.DECK)[0], hands=SEATS, cards=TRICKS)
        return State(Table(hands[DEALER][-1]), tuple(tuple(sorted(hand)) for hand in hands))

    def legal_actions(self, state: State) -> tuple[Card, ...]:
        if state.to_act is None:
            return ()
        hand, trick = state.hands[state.to_act], state.table.trick
        if not trick:
            return hand
        same_suit = tuple(card for card in hand if card.suit == trick[0].suit)
        return same_suit or hand

    def apply(self, state: State, card: Card) -> State:
        if card not in self.legal_actions(state):
            raise IllegalAction("not_legal", "play a card of your hand, following suit if you can")
        hands = tuple(piles.take(hand, card) if card in hand else hand for hand in state.hands)
        return State(state.table.after(card), hands)

    def view(self, state: State, seat: int | None) -> View:
        hand = () if seat is None else state.hands[seat]
        return View(seat, state.table, hand, tuple(map(len, state.hands)))

    def resample(self, view: View, rng: Rng) -> State:
        """Deal the unseen cards again. This does not remember who has failed to follow suit."""
        seen = {*view.hand, *view.table.played}
        known: list[tuple[Card, ...]] = [()] * SEATS
        if view.table.turned_up not in seen:
            known[DEALER] = (view.table.turned_up,)
            seen.add(view.table.turned_up)
        if view.seat is not None:
            known[view.seat] = view.hand
        unseen, _ = rng.shuffle([card for card in french.DECK if card not in seen])
        hands: list[tuple[Card, ...]] = []
        for seat, size in enumerate(view.hand_sizes):
            drawn, unseen = piles.draw(unseen, size - len(known[seat]))
            hands.append(tuple(sorted(known[seat] + drawn)))
        return State(view.table, tuple(hands))
