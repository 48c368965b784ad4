"""Harbour, a small deck-builder with cards of its own. Play it with:

cardrites play examples.harbour:Harbour
"""

from collections.abc import Sequence

import attrs

from cardrites import Event, IllegalAction, Names, Outcome, Rng, display, piles

HAND = 4


@attrs.frozen(order=True)
class Card:
    name: str
    cost: int
    coins: int = 0
    points: int = 0

    def face(self) -> display.CardFace:
        text = f"{self.coins} to spend" if self.coins else f"{self.points} in points"
        colour = "#c8951e" if self.coins else "#2f7d5b"
        return display.CardFace(self.name, text=text, corner=self.cost, colour=colour)


SKIFF, BARGE, GALLEON = Card("Skiff", 0, coins=1), Card("Barge", 3, 2), Card("Galleon", 5, 3)
SHED, LIGHTHOUSE = Card("Shed", 2, points=1), Card("Lighthouse", 6, points=5)
STARTER = (SKIFF,) * 6 + (SHED,) * 2
MARKET = (SHED,) * 4 + (BARGE,) * 5 + (GALLEON,) * 3 + (LIGHTHOUSE,) * 3


@attrs.frozen
class Buy:
    card: Card | None

    def __str__(self) -> str:
        return f"buy {self.card.name.lower()}" if self.card else "pass"


@attrs.frozen
class Seat:
    hand: tuple[Card, ...]
    deck: tuple[Card, ...]
    discard: tuple[Card, ...]

    def cards(self) -> tuple[Card, ...]:
        return tuple(sorted(self.hand + self.deck + self.discard))


@attrs.frozen
class State:
    seats: tuple[Seat, ...]
    market: tuple[Card, ...]
    turns_left: int
    rng: Rng

    @property
    def to_act(self) -> int | None:
        playing = self.turns_left and LIGHTHOUSE in self.market
        return -self.turns_left % len(self.seats) if playing else None

    @property
    def outcome(self) -> Outcome | None:
        if self.to_act is not None:
            return None
        points = [sum(card.points for card in seat.cards()) for seat in self.seats]
        best = [seat for seat, own in enumerate(points) if own == max(points)]
        return Outcome.shared("closed", best, len(points))


@attrs.frozen
class View:
    """Everyone knows what each seat owns and has discarded, but only their own hand."""

    seat: int | None
    hand: tuple[Card, ...]
    owned: tuple[tuple[Card, ...], ...]
    discards: tuple[tuple[Card, ...], ...]
    market: tuple[Card, ...]
    turns_left: int

    def picture(self) -> display.Picture:
        rows = {"market": dict.fromkeys(self.market), "your hand": self.hand}
        faces = {name: [card.face() for card in cards] for name, cards in rows.items()}
        for seat, cards in enumerate(self.owned):
            points = sum(card.points for card in cards)
            faces[f"seat {seat}: {points} points"] = [display.CardFace(lying="face down")]
        return display.picture(faces)

    def __str__(self) -> str:
        return f"{self.picture()}\n  {self.turns_left} turns are left."

    def _repr_svg_(self) -> str:
        return self.picture().svg


@attrs.frozen
class Bought(Event):
    seat: int
    card: Card | None

    def tell(self, names: Sequence[str] | None = None) -> str:
        deed = f"bought a {self.card.name}" if self.card else "passed"
        return f"{Names(names)[self.seat]} {deed}."


@attrs.frozen
class Harbour:
    """Each turn, spend your hand's coins on one card. Then discard the hand, and draw four more.
    When the lighthouses are sold or the rounds are over, the most points win."""

    name = "harbour"
    players: int = 2
    rounds: int = 10

    def new(self, seed: str | int) -> State:
        rng, seats = Rng(seed), list[Seat]()
        for _ in range(self.players):
            hand, deck, discard, rng = piles.draw_reshuffling((), STARTER, rng, HAND)
            seats.append(Seat(tuple(sorted(hand)), deck, discard))
        return State(tuple(seats), MARKET, self.rounds * self.players, rng)

    def legal_actions(self, state: State) -> tuple[Buy, ...]:
        if state.to_act is None:
            return ()
        coins = sum(card.coins for card in state.seats[state.to_act].hand)
        return *(Buy(card) for card in dict.fromkeys(state.market) if card.cost <= coins), Buy(None)

    def apply(self, state: State, action: Buy) -> State:
        if state.to_act is None or action not in self.legal_actions(state):
            raise IllegalAction("not_legal", "buy a card that your hand can pay for, or pass")
        seat, bought = state.seats[state.to_act], (action.card,) if action.card else ()
        spent = sorted(seat.discard + seat.hand + bought)
        hand, deck, discard, rng = piles.draw_reshuffling(seat.deck, spent, state.rng, HAND)
        seats = list(state.seats)
        seats[state.to_act] = Seat(tuple(sorted(hand)), deck, discard)
        return State(tuple(seats), piles.take(state.market, *bought), state.turns_left - 1, rng)

    def step(self, state: State, action: Buy) -> tuple[State, tuple[Bought, ...]]:
        return self.apply(state, action), (Bought(state.to_act or 0, action.card),)

    def view(self, state: State, seat: int | None) -> View:
        hand = () if seat is None else state.seats[seat].hand
        owned = tuple(each.cards() for each in state.seats)
        discards = tuple(each.discard for each in state.seats)
        return View(seat, hand, owned, discards, state.market, state.turns_left)

    def resample(self, view: View, rng: Rng) -> State:
        seats: list[Seat] = []
        for seat, (owned, discard) in enumerate(zip(view.owned, view.discards, strict=True)):
            known = view.hand if seat == view.seat else ()
            unseen, rng = rng.shuffle(piles.take(owned, *discard, *known))
            drawn, deck = piles.draw(unseen, HAND - len(known))
            seats.append(Seat(tuple(sorted(known + drawn)), deck, discard))
        return State(tuple(seats), view.market, view.turns_left, rng)
