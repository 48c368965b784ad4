"""Hearts, with a secret pass, hands to a score, a house rule, a bot and a guide.

cardrites play examples.hearts:Hearts --rule target=50
"""

import random
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from typing import TypeAlias

import attrs

from cardrites import Bot, InvalidArgument, Outcome, french, pages, zones
from cardrites.french import Card
from cardrites.zones import Spread, Zone

SEATS = range(4)
ALL_PENALTIES = 26
TWO_OF_CLUBS, JACK_OF_DIAMONDS, QUEEN_OF_SPADES = french.cards("2C JD QS")
# Each hand's pass, and how many seats onward it goes.
PASSES = (("left", 1), ("right", 3), ("across", 2), ("none", 0))

STOCK, TRICK = Zone("Stock", seen_by="nobody"), Zone("This trick")
HANDS = [Zone("Hand", seen_by="owner", seat=seat) for seat in SEATS]
PASSED = [Zone("Pass", seen_by="owner", seat=seat) for seat in SEATS]
TAKEN = [Zone("Tricks", seat=seat, shape="stack") for seat in SEATS]

Cards: TypeAlias = tuple[Card, ...]


def strength(card: Card) -> int:
    """Aces are high."""
    return 14 if card.rank == 1 else card.rank


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=lambda card: (card.suit, strength(card))))


def penalty(card: Card) -> int:
    return 13 if card == QUEEN_OF_SPADES else int(card.suit == "hearts")


def best(trick: Cards) -> Card:
    """Return the highest card of the suit led."""
    return max((card for card in trick if card.suit == trick[0].suit), key=strength)


@attrs.frozen
class Pass(zones.Action):
    cards: Cards = attrs.field(converter=in_order)


@attrs.frozen
class Play(zones.Action):
    card: Card


Action: TypeAlias = Pass | Play


@lru_cache(maxsize=64)  # There are 286, and they are listed again to check each one.
def passes_from(hand: Cards) -> tuple[Pass, ...]:
    return tuple(map(Pass, combinations(in_order(hand), 3)))


@attrs.frozen
class State:
    cards: Spread[Card]
    to_act: int | None = 0
    hand_number: int = 1
    is_passing: bool = True
    score: tuple[int, ...] = (0, 0, 0, 0)  # From the hands that are over.
    this_hand: tuple[int, ...] = (0, 0, 0, 0)
    last_trick: Cards = ()  # It outlasts its hand, so that everyone gets to see it.

    @property
    def passing(self) -> tuple[str, int]:
        return PASSES[(self.hand_number - 1) % len(PASSES)]

    @property
    def outcome(self) -> Outcome | None:
        if self.to_act is not None:
            return None
        winners = [seat for seat in SEATS if self.score[seat] == min(self.score)]
        return Outcome.shared("target reached", winners, len(SEATS))


View: TypeAlias = zones.View[State]


def dealt(state: State) -> State:
    cards = state.cards.gather(STOCK).deal(13, STOCK, HANDS)
    state = attrs.evolve(state, cards=cards, to_act=0, is_passing=True, this_hand=(0, 0, 0, 0))
    return begin_play(state) if state.passing[0] == "none" else state


def begin_play(state: State) -> State:
    leader = next(seat for seat in SEATS if TWO_OF_CLUBS in state.cards[HANDS[seat]])
    cards = state.cards.show([TWO_OF_CLUBS], HANDS[leader])
    return attrs.evolve(state, cards=cards, to_act=leader, is_passing=False)


def why_not_play(cards: Spread[Card], hand: Cards, card: Card) -> str | None:
    """Judge a card. Both `legal_actions` and `why_not` ask here, so they can't disagree."""
    trick, is_first_trick = cards[TRICK], len(hand) == 13
    if card not in hand:
        return f"you don't hold the {card.name}"
    if is_first_trick and not trick and card != TWO_OF_CLUBS:
        return "lead the Two of Clubs to the first trick"
    if trick and card.suit != trick[0].suit and any(held.suit == trick[0].suit for held in hand):
        return f"follow suit by playing one of your {trick[0].suit}"
    if is_first_trick and penalty(card) and not all(map(penalty, hand)):
        return "keep hearts and the Queen of Spades out of the first trick"
    if not trick and card.suit == "hearts" and any(held.suit != "hearts" for held in hand):
        is_broken = any(taken.suit == "hearts" for zone in TAKEN for taken in cards[zone])
        return None if is_broken else "lead another suit until a heart has been played"
    return None


@attrs.frozen
class Hearts(zones.Game[State, Action]):
    """Hearts, for four. Each heart that you take costs 1 point, and the Queen of Spades costs 13.

    Before each hand, pass three cards: left, then right, then across, and then not at all. The Two
    of Clubs leads. Follow suit if you can, and the highest card of the suit led takes the trick.
    Unless you have no choice, play no points to the first trick, and lead no heart until one has
    been played. Take all 26 points to shoot the moon, and the others each score them instead.
    When someone reaches the target, the lowest score wins.

    With the house rule `jack_of_diamonds`, that card takes 10 points off its taker's score.
    """

    name, players = "hearts", 4
    target: int = 100
    jack_of_diamonds: bool = False

    def __attrs_post_init__(self) -> None:
        if self.target < 1:
            raise InvalidArgument(f"the target must be at least 1, not {self.target}")

    @property
    def guide(self) -> "HeartsGuide":
        return HeartsGuide(self)

    def new(self, seed: str | int) -> State:
        return dealt(State(Spread([STOCK, TRICK, *TAKEN, *PASSED, *HANDS], french.DECK, seed)))

    def legal_actions(self, state: State) -> Sequence[Action]:
        if state.to_act is None:
            return ()
        if state.is_passing:
            return self.early_actions(state, state.to_act)
        hand = in_order(state.cards[HANDS[state.to_act]])
        return [Play(card) for card in hand if why_not_play(state.cards, hand, card) is None]

    def early_actions(self, state: State, seat: int) -> Sequence[Action]:
        """List the passes that a seat can choose from, without waiting for its turn."""
        if not state.is_passing or state.cards[PASSED[seat]]:
            return ()
        return passes_from(state.cards[HANDS[seat]])

    def all_actions(self) -> Sequence[Action]:
        return [*map(Play, french.DECK), *map(Pass, combinations(french.DECK, 3))]

    def why_not(self, state: State, action: Action) -> str | None:
        if state.is_passing:
            return "choose three different cards of your hand to pass"
        if isinstance(action, Pass):
            return "there is no pass now, so play a card"
        return why_not_play(state.cards, state.cards[HANDS[state.to_act or 0]], action.card)

    def play(self, state: State, action: Action) -> State:
        seat = state.to_act or 0
        if isinstance(action, Pass):
            return self.choose_pass(state, seat, action.cards)
        cards = state.cards.move([action.card], HANDS[seat], TRICK)
        if len(cards[TRICK]) < len(SEATS):
            return attrs.evolve(state, cards=cards, to_act=(seat + 1) % 4)
        trick, points = cards[TRICK], list(state.this_hand)
        winner = (seat + 1 + trick.index(best(trick))) % 4
        points[winner] += self.worth(trick)
        cards = cards.announce("{} took the trick.", winner).move(trick, TRICK, TAKEN[winner])
        state = attrs.evolve(
            state, cards=cards, to_act=winner, this_hand=tuple(points), last_trick=trick
        )
        return state if cards[HANDS[0]] else self.score_hand(state)

    def choose_pass(self, state: State, seat: int, chosen: Cards) -> State:
        cards = state.cards.move(chosen, HANDS[seat], PASSED[seat])
        if seat < SEATS[-1]:
            return attrs.evolve(state, cards=cards, to_act=seat + 1)
        for giver in SEATS:
            receiver = (giver + state.passing[1]) % 4
            cards = cards.move(cards[PASSED[giver]], PASSED[giver], HANDS[receiver])
        return begin_play(attrs.evolve(state, cards=cards))

    def worth(self, cards: Cards) -> int:
        bonus = 10 if self.jack_of_diamonds and JACK_OF_DIAMONDS in cards else 0
        return sum(map(penalty, cards)) - bonus

    def score_hand(self, state: State) -> State:
        """Add the hand's points to the scores, and then end the game or deal again."""
        cards, points = state.cards, list(state.this_hand)
        for shooter in SEATS:
            if sum(map(penalty, cards[TAKEN[shooter]])) == ALL_PENALTIES:
                cards = cards.announce("{} shot the moon.", shooter)
                for seat in SEATS:
                    points[seat] += -ALL_PENALTIES if seat == shooter else ALL_PENALTIES
        score = tuple(state.score[seat] + points[seat] for seat in SEATS)
        told = ", ".join(f"{each} for {{}}" for each in score)
        cards = cards.announce(f"The hand is over, and the scores are {told}.", *SEATS)
        state = attrs.evolve(state, cards=cards, score=score, this_hand=(0, 0, 0, 0))
        if max(score) >= self.target:
            return attrs.evolve(state, to_act=None)
        return dealt(attrs.evolve(state, hand_number=state.hand_number + 1))

    def estimate(self, state: State) -> list[float]:
        """Guess each seat's chance from the points so far, for a search that can't see the end."""
        totals = [state.score[seat] + state.this_hand[seat] for seat in SEATS]
        weights = [0.95 ** (total - min(totals)) for total in totals]
        return [weight / sum(weights) for weight in weights]


# A bot


def danger(card: Card) -> int:
    """Rate how much trouble a card is likely to bring to the seat that keeps it."""
    if card == QUEEN_OF_SPADES:
        return 30
    if card.suit == "spades":
        # High spades catch the Queen, and low ones guard against her.
        return 20 if strength(card) > strength(QUEEN_OF_SPADES) else 0
    return strength(card) + 2 * penalty(card)


def careful_card(trick: Cards, cards: Sequence[Card]) -> Card:
    if not trick:
        return min(cards, key=lambda card: strength(card) + penalty(card))
    if cards[0].suit != trick[0].suit:
        return max(cards, key=danger)
    losers = [card for card in cards if strength(card) < strength(best(trick))]
    if losers:
        return max(losers, key=lambda card: (penalty(card), strength(card)))
    winners = [card for card in cards if card != QUEEN_OF_SPADES] or cards
    if len(trick) == len(SEATS) - 1:
        # The trick is ours whatever we play, so be rid of a high card.
        return max(winners, key=strength)
    return min(winners, key=strength)


def careful(view: View, actions: Sequence[Action], rng: random.Random) -> Action:
    """Pass the most dangerous cards, lead low, and play the highest card that loses the trick."""
    # Shuffled, so that ties fall by chance.
    shuffled = rng.sample(actions, len(actions))
    passes = [action for action in shuffled if isinstance(action, Pass)]
    if passes:
        return max(passes, key=lambda action: sum(map(danger, action.cards)))
    cards = [action.card for action in shuffled if isinstance(action, Play)]
    return Play(careful_card(view.state.cards[TRICK], cards))


# The guide


class HeartsGuide(zones.Guide[State, Action]):
    def bots(self) -> Mapping[str, Bot[View, Action]]:
        return {"careful": careful}

    def offer(self, view: View, action: Action, names: Sequence[str]) -> pages.Offer:
        offer = super().offer(view, action, names)
        if isinstance(action, Pass):
            receiver = ((view.seat or 0) + view.state.passing[1]) % 4
            return attrs.evolve(offer, detail=f"They go to {names[receiver]}.")
        trick = (*view.state.cards[TRICK], action.card)
        if best(trick) != action.card:
            return attrs.evolve(offer, detail="It can't take this trick.")
        if len(trick) < len(SEATS):
            return attrs.evolve(offer, detail="It takes the trick, unless someone plays higher.")
        points = sum(map(penalty, trick))
        warning = f"That takes {points} in penalties." if points else ""
        return attrs.evolve(offer, detail="It takes the trick.", warning=warning)

    def sort_key(self, card: Card) -> tuple[str, int]:
        return card.suit, strength(card)

    def waits(self, view: View, action: Action) -> bool:
        return True

    def page(self, situation: pages.Situation[Action, View]) -> pages.Page:
        page, state = super().page(situation), situation.view.state
        parts = list(page.parts)
        # The trick has a place for each card, and says who played it.
        played, names = state.cards[TRICK], situation.names
        leader = (state.to_act or 0) - len(played)
        cards = [pages.Card(card, caption=names[leader + at]) for at, card in enumerate(played)]
        for at, part in enumerate(parts):
            if isinstance(part, pages.Zone) and part.key == str(TRICK):
                parts[at] = attrs.evolve(part, cards=cards, places=len(SEATS))
        if state.last_trick:
            # These cards are also in a pile of tricks, or have been dealt again.
            last = [pages.Card(card, key=f"last {card}") for card in state.last_trick]
            parts.append(pages.Zone("Last trick", last, minor=True))
        question = ""
        if situation.actions:
            question = f"Choose three cards to pass {state.passing[0]}."
            question = question if state.is_passing else "Play a card."
        return attrs.evolve(page, parts=parts, question=question)
