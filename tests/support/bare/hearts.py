"""Hearts, with a secret pass, hands to a score, a house rule, a bot and a guide.

cardrites play examples.hearts:Hearts --rule target=50
"""

import random
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import Literal, Self, TypeAlias

import attrs

from cardrites import (
    Bot,
    Event,
    IllegalAction,
    InvalidArgument,
    Names,
    Outcome,
    Rng,
    UnknownCard,
    french,
    pages,
    piles,
)
from cardrites.french import Card

SEATS = 4
HAND_SIZE = 13
PASS_SIZE = 3
ALL_PENALTIES = 26
TWO_OF_CLUBS, JACK_OF_DIAMONDS, QUEEN_OF_SPADES = french.cards("2C JD QS")

Cards: TypeAlias = tuple[Card, ...]
Direction: TypeAlias = Literal["left", "right", "across", "none"]

DIRECTIONS: tuple[Direction, ...] = ("left", "right", "across", "none")
SEATS_ONWARD: dict[Direction, int] = {"left": 1, "right": 3, "across": 2, "none": 0}
NO_CARDS: tuple[Cards, ...] = ((), (), (), ())


def strength(card: Card) -> int:
    """Aces are high."""
    return 14 if card.rank == 1 else card.rank


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=lambda card: (card.suit, strength(card))))


def penalty(card: Card) -> int:
    if card == QUEEN_OF_SPADES:
        return 13
    return 1 if card.suit == "hearts" else 0


def with_cards(by_seat: tuple[Cards, ...], seat: int, cards: Cards) -> tuple[Cards, ...]:
    return (*by_seat[:seat], cards, *by_seat[seat + 1 :])


# Actions


@attrs.frozen
class Pass:
    cards: Cards = attrs.field(converter=in_order)

    def __str__(self) -> str:
        return " ".join(["pass", *map(str, self.cards)])


@attrs.frozen
class Play:
    card: Card

    def __str__(self) -> str:
        return f"play {self.card}"


Action: TypeAlias = Pass | Play


# Events


def listed(phrases: Sequence[str]) -> str:
    *others, last = phrases
    return f"{', '.join(others)} and {last}" if others else last


def card_names(cards: Cards | None) -> str:
    return "three cards" if cards is None else listed([f"the {card.name}" for card in cards])


@attrs.frozen
class PassChosen(Event):
    seat: int
    cards: Cards | None  # None for those who may not know.

    def seen_by(self, seat: int | None) -> Self:
        return self if seat == self.seat else attrs.evolve(self, cards=None)

    def tell(self, names: Sequence[str] | None = None) -> str:
        return f"{Names(names)[self.seat]} chose {card_names(self.cards)} to pass."


@attrs.frozen
class PassReceived(Event):
    seat: int
    giver: int
    cards: Cards | None  # None for those who may not know.

    def seen_by(self, seat: int | None) -> Self:
        return self if seat in (self.seat, self.giver) else attrs.evolve(self, cards=None)

    def tell(self, names: Sequence[str] | None = None) -> str:
        called = Names(names)
        return f"{called[self.seat]} received {card_names(self.cards)} from {called[self.giver]}."


@attrs.frozen
class Played(Event):
    seat: int
    card: Card

    def tell(self, names: Sequence[str] | None = None) -> str:
        return f"{Names(names)[self.seat]} played the {self.card.name}."


@attrs.frozen
class TrickTaken(Event):
    seat: int
    points: int

    def tell(self, names: Sequence[str] | None = None) -> str:
        called = Names(names)
        if self.points == 0:
            return f"{called[self.seat]} took the trick."
        unit = "point" if abs(self.points) == 1 else "points"
        return f"{called[self.seat]} took the trick, worth {self.points} {unit}."


@attrs.frozen
class MoonShot(Event):
    seat: int

    def tell(self, names: Sequence[str] | None = None) -> str:
        return f"{Names(names)[self.seat]} shot the moon."


@attrs.frozen
class HandScored(Event):
    points: tuple[int, ...]
    scores: tuple[int, ...]

    def tell(self, names: Sequence[str] | None = None) -> str:
        scores = [f"{score} for {Names(names)[seat]}" for seat, score in enumerate(self.scores)]
        return f"The hand is over, and the scores are {listed(scores)}."


@attrs.frozen
class Dealt(Event):
    hand_number: int
    direction: Direction

    def tell(self, names: Sequence[str] | None = None) -> str:
        if self.direction == "none":
            return f"Hand {self.hand_number} was dealt, and it has no pass."
        return f"Hand {self.hand_number} was dealt, and the pass goes {self.direction}."


@attrs.frozen
class GameWon(Event):
    winners: tuple[int, ...]

    def tell(self, names: Sequence[str] | None = None) -> str:
        return f"The game was won by {listed([Names(names)[seat] for seat in self.winners])}."


HeartsEvent: TypeAlias = (
    PassChosen | PassReceived | Played | TrickTaken | MoonShot | HandScored | Dealt | GameWon
)


# States and views


@attrs.frozen
class Trick:
    leader: int
    cards: Cards = ()

    @property
    def plays(self) -> tuple[tuple[int, Card], ...]:
        """Each card so far, after the seat that played it."""
        return tuple(((self.leader + turn) % SEATS, card) for turn, card in enumerate(self.cards))

    @property
    def best(self) -> Card:
        """The highest card of the suit led."""
        return max((card for card in self.cards if card.suit == self.cards[0].suit), key=strength)

    @property
    def winner(self) -> int:
        return (self.leader + self.cards.index(self.best)) % SEATS


@attrs.frozen
class Table:
    """What everyone can see."""

    target: int
    jack_of_diamonds: bool
    hand_number: int = 1
    scores: tuple[int, ...] = (0, 0, 0, 0)  # From the hands that are over.
    yet_to_pass: tuple[int, ...] = (0, 1, 2, 3)
    trick: Trick = Trick(0)  # Its leader means nothing until the pass is over.
    last_trick: Trick | None = None  # It outlasts its hand, so that everyone gets to see it.
    taken: tuple[Cards, ...] = NO_CARDS  # The cards of each seat's tricks in this hand.

    @property
    def direction(self) -> Direction:
        return DIRECTIONS[(self.hand_number - 1) % len(DIRECTIONS)]

    @property
    def played(self) -> Cards:
        """Every card that has been played in this hand."""
        return (*(card for cards in self.taken for card in cards), *self.trick.cards)

    @property
    def hearts_broken(self) -> bool:
        return any(card.suit == "hearts" for card in self.played)

    @property
    def points(self) -> tuple[int, ...]:
        """The points that each seat has taken in this hand."""
        return tuple(self.worth(cards) for cards in self.taken)

    @property
    def is_over(self) -> bool:
        return max(self.scores) >= self.target

    def worth(self, cards: Cards) -> int:
        bonus = 10 if self.jack_of_diamonds and JACK_OF_DIAMONDS in cards else 0
        return sum(map(penalty, cards)) - bonus

    def receiver_from(self, seat: int) -> int:
        return (seat + SEATS_ONWARD[self.direction]) % SEATS

    def giver_to(self, seat: int) -> int:
        return (seat - SEATS_ONWARD[self.direction]) % SEATS


@attrs.frozen
class State:
    table: Table
    hands: tuple[Cards, ...]
    passes: tuple[Cards, ...]  # What each seat chose. It keeps the cards until all have chosen.
    rng: Rng

    @property
    def to_act(self) -> int | None:
        table = self.table
        if table.is_over:
            return None
        if table.yet_to_pass:
            return table.yet_to_pass[0]
        return (table.trick.leader + len(table.trick.cards)) % SEATS

    @property
    def outcome(self) -> Outcome | None:
        if not self.table.is_over:
            return None
        scores = self.table.scores
        winners = [seat for seat in range(SEATS) if scores[seat] == min(scores)]
        return Outcome.shared("target reached", winners, SEATS)


@attrs.frozen
class View:
    seat: int | None
    table: Table
    hand_sizes: tuple[int, ...]
    hand: Cards = ()
    passed: Cards = ()
    received: Cards = ()


# The rules


def deal(table: Table, rng: Rng) -> State:
    deck, rng = rng.shuffle(french.DECK)
    hands, _ = piles.deal(deck, hands=SEATS, cards=HAND_SIZE)
    state = State(table, tuple(map(in_order, hands)), NO_CARDS, rng)
    return begin_play(state) if table.direction == "none" else state


def begin_play(state: State) -> State:
    leader = next(seat for seat, hand in enumerate(state.hands) if TWO_OF_CLUBS in hand)
    return attrs.evolve(state, table=attrs.evolve(state.table, yet_to_pass=(), trick=Trick(leader)))


def why_not_play(table: Table, hand: Cards, card: Card) -> IllegalAction | None:
    """Judge a card. Both `legal_actions` and `step` ask here, so they can't disagree."""
    trick, first_trick = table.trick.cards, not any(table.taken)
    if card not in hand:
        return IllegalAction("not_in_hand", f"you don't hold the {card.name}")
    if first_trick and not trick and card != TWO_OF_CLUBS:
        return IllegalAction("two_of_clubs_leads", "lead the Two of Clubs to the first trick")
    if trick and card.suit != trick[0].suit and any(held.suit == trick[0].suit for held in hand):
        return IllegalAction("follow_suit", f"follow suit by playing one of your {trick[0].suit}")
    if first_trick and penalty(card) and not all(map(penalty, hand)):
        reason = "keep hearts and the Queen of Spades out of the first trick"
        return IllegalAction("no_points_yet", reason)
    leads_heart = not trick and card.suit == "hearts"
    if leads_heart and not table.hearts_broken and any(held.suit != "hearts" for held in hand):
        return IllegalAction("hearts_not_broken", "lead another suit until a heart has been played")
    return None


def choose_pass(state: State, seat: int, cards: Cards) -> tuple[State, list[HeartsEvent]]:
    if not state.table.yet_to_pass:
        raise IllegalAction("not_passing", "there is no pass now, so play a card")
    if len(cards) != PASS_SIZE or len(set(cards)) != PASS_SIZE:
        raise IllegalAction("pass_three", "pass three different cards")
    for card in cards:
        if card not in state.hands[seat]:
            raise IllegalAction("not_in_hand", f"you don't hold the {card.name}")
    table = attrs.evolve(state.table, yet_to_pass=state.table.yet_to_pass[1:])
    passes = with_cards(state.passes, seat, cards)
    events: list[HeartsEvent] = [PassChosen(seat, cards)]
    if table.yet_to_pass:
        return State(table, state.hands, passes, state.rng), events
    hands: list[Cards] = []
    for receiver, hand in enumerate(state.hands):
        giver = table.giver_to(receiver)
        hands.append(in_order(piles.take(hand, *passes[receiver]) + passes[giver]))
        events.append(PassReceived(receiver, giver, passes[giver]))
    return begin_play(State(table, tuple(hands), passes, state.rng)), events


def play_card(state: State, seat: int, card: Card) -> tuple[State, list[HeartsEvent]]:
    table = state.table
    if table.yet_to_pass:
        raise IllegalAction("pass_first", "choose three cards to pass first")
    if refusal := why_not_play(table, state.hands[seat], card):
        raise refusal
    hands = with_cards(state.hands, seat, piles.take(state.hands[seat], card))
    trick = Trick(table.trick.leader, (*table.trick.cards, card))
    events: list[HeartsEvent] = [Played(seat, card)]
    if len(trick.cards) < SEATS:
        table = attrs.evolve(table, trick=trick)
    else:
        winner = trick.winner
        taken = with_cards(table.taken, winner, table.taken[winner] + trick.cards)
        table = attrs.evolve(table, trick=Trick(winner), last_trick=trick, taken=taken)
        events.append(TrickTaken(winner, table.worth(trick.cards)))
    state = State(table, hands, state.passes, state.rng)
    if any(hands):
        return state, events
    state, scoring = score_hand(state)
    return state, events + scoring


def score_hand(state: State) -> tuple[State, list[HeartsEvent]]:
    """Add the hand's points to the scores, and then end the game or deal again."""
    table = state.table
    events: list[HeartsEvent] = []
    points = list(table.points)
    for shooter, cards in enumerate(table.taken):
        if sum(map(penalty, cards)) == ALL_PENALTIES:
            events.append(MoonShot(shooter))
            for seat in range(SEATS):
                points[seat] += -ALL_PENALTIES if seat == shooter else ALL_PENALTIES
    scores = tuple(table.scores[seat] + points[seat] for seat in range(SEATS))
    events.append(HandScored(tuple(points), scores))
    state = attrs.evolve(state, table=attrs.evolve(table, scores=scores))
    if outcome := state.outcome:
        return state, [*events, GameWon(outcome.winners)]
    cleared = Table(
        table.target,
        table.jack_of_diamonds,
        table.hand_number + 1,
        scores,
        last_trick=table.last_trick,
    )
    return deal(cleared, state.rng), [*events, Dealt(cleared.hand_number, cleared.direction)]


@attrs.frozen
class Hearts:
    """Hearts, for four. Each heart that you take costs 1 point, and the Queen of Spades costs 13.

    Before each hand, pass three cards: left, then right, then across, and then not at all. The Two
    of Clubs leads. Follow suit if you can, and the highest card of the suit led takes the trick.
    Unless you have no choice, play no points to the first trick, and lead no heart until one has
    been played. Take all 26 points to shoot the moon, and the others each score them instead.
    When someone reaches the target, the lowest score wins.

    With the house rule `jack_of_diamonds`, that card takes 10 points off its taker's score.
    """

    name = "hearts"
    players = SEATS
    target: int = 100
    jack_of_diamonds: bool = False

    def __attrs_post_init__(self) -> None:
        if self.target < 1:
            raise InvalidArgument(f"the target must be at least 1, not {self.target}")

    @property
    def guide(self) -> "HeartsGuide":
        return HeartsGuide(self)

    def new(self, seed: str | int) -> State:
        return deal(Table(self.target, self.jack_of_diamonds), Rng(seed))

    def legal_actions(self, state: State) -> tuple[Action, ...]:
        seat = state.to_act
        if seat is None:
            return ()
        if state.table.yet_to_pass:
            return self.early_actions(state, seat)
        hand = state.hands[seat]
        return tuple(Play(card) for card in hand if why_not_play(state.table, hand, card) is None)

    def early_actions(self, state: State, seat: int) -> tuple[Action, ...]:
        """List the passes that a seat can choose from, without waiting for its turn."""
        if seat not in state.table.yet_to_pass:
            return ()
        return tuple(Pass(cards) for cards in combinations(state.hands[seat], PASS_SIZE))

    def step(self, state: State, action: Action) -> tuple[State, Sequence[HeartsEvent]]:
        seat = state.to_act
        if seat is None:
            raise IllegalAction("game_over", "the game is over")
        if isinstance(action, Pass):
            return choose_pass(state, seat, action.cards)
        return play_card(state, seat, action.card)

    def apply(self, state: State, action: Action) -> State:
        return self.step(state, action)[0]

    def view(self, state: State, seat: int | None) -> View:
        table, sizes = state.table, tuple(map(len, state.hands))
        if seat is None:
            return View(seat, table, sizes)
        received = () if table.yet_to_pass else state.passes[table.giver_to(seat)]
        return View(seat, table, sizes, state.hands[seat], state.passes[seat], received)

    def parse_action(self, text: str) -> Action:
        verb, _, rest = " ".join(text.split()).partition(" ")
        try:
            if verb.lower() == "pass" and rest:
                return Pass(french.cards(rest))
            if verb.lower() == "play" and rest:
                return Play(french.card(rest))
        except UnknownCard as error:
            raise IllegalAction("unknown_card", str(error)) from error
        raise IllegalAction("unknown_action", "write an action like 'pass 2C 5H QS' or 'play QS'")

    def reveals(self, before: State, after: State) -> bool:
        """Someone sees a new card whenever one leaves a hand. Choosing a pass shows nothing."""
        return before.hands != after.hands

    def resample(self, view: View, rng: Rng) -> State:
        """Deal the unseen cards again. This does not remember who has failed to follow suit."""
        table, played = view.table, view.table.played
        known, passes = list(NO_CARDS), list(NO_CARDS)
        if view.seat is not None:
            known[view.seat], passes[view.seat] = view.hand, view.passed
            if view.received:
                passes[table.giver_to(view.seat)] = view.received
                unplayed = tuple(card for card in view.passed if card not in played)
                known[table.receiver_from(view.seat)] = unplayed
        leader = table.trick.leader
        if not table.yet_to_pass and not played and TWO_OF_CLUBS not in known[leader]:
            known[leader] += (TWO_OF_CLUBS,)
        placed = {*played, *(card for cards in known for card in cards)}
        unseen, rng = rng.shuffle([card for card in french.DECK if card not in placed])
        hands: list[Cards] = []
        for seat, size in enumerate(view.hand_sizes):
            drawn, unseen = piles.draw(unseen, size - len(known[seat]))
            hands.append(in_order(known[seat] + drawn))
            # The rules need the others' passes only until the cards have changed hands.
            if table.yet_to_pass and seat not in table.yet_to_pass and seat != view.seat:
                passes[seat] = in_order(drawn[:PASS_SIZE])
        return State(table, tuple(hands), tuple(passes), rng)


# A bot


def danger(card: Card) -> int:
    """Rate how much trouble a card is likely to bring to the seat that keeps it."""
    if card == QUEEN_OF_SPADES:
        return 30
    if card.suit == "spades":
        # High spades catch the Queen, and low ones guard against her.
        return 20 if strength(card) > strength(QUEEN_OF_SPADES) else 0
    return strength(card) + 2 * penalty(card)


def careful_card(trick: Trick, cards: Sequence[Card]) -> Card:
    if not trick.cards:
        return min(cards, key=lambda card: strength(card) + penalty(card))
    if cards[0].suit != trick.cards[0].suit:
        return max(cards, key=danger)
    losers = [card for card in cards if strength(card) < strength(trick.best)]
    if losers:
        return max(losers, key=lambda card: (penalty(card), strength(card)))
    winners = [card for card in cards if card != QUEEN_OF_SPADES] or cards
    if len(trick.cards) == SEATS - 1:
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
    return Play(careful_card(view.table.trick, cards))


# The guide


class HeartsGuide(pages.Guide[State, Action, View]):
    def bots(self) -> Mapping[str, Bot[View, Action]]:
        return {"careful": careful}

    def offer(self, view: View, action: Action, names: Sequence[str]) -> pages.Offer:
        table = view.table
        if isinstance(action, Pass):
            receiver = names[table.receiver_from(view.seat or 0)]
            label = f"Pass {card_names(action.cards)}"
            return pages.Offer(label, action, detail=f"They go to {receiver}.", cards=action.cards)
        trick = Trick(table.trick.leader, (*table.trick.cards, action.card))
        detail, warning = "It can't take this trick.", ""
        if trick.best == action.card and len(trick.cards) < SEATS:
            detail = (
                f"It takes the trick, unless someone plays one of the higher {trick.best.suit}."
            )
        elif trick.best == action.card:
            detail = "It takes the trick."
            if table.worth(trick.cards) > 0:
                warning = f"That adds {table.worth(trick.cards)} to your score."
        label = f"Play the {action.card.name}"
        return pages.Offer(label, action, detail=detail, warning=warning, cards=[action.card])

    def hint(
        self, view: View, actions: Sequence[Action], names: Sequence[str]
    ) -> pages.Hint[Action]:
        action = careful(view, actions, random.Random(0))
        if isinstance(action, Pass):
            return pages.Hint(action, "High cards take tricks, so these are the most dangerous.")
        return pages.Hint(action, "Stay under the trick if you can, and shed high cards if not.")

    def tell(self, event: Event, names: Sequence[str]) -> str:
        # The page's question says who won.
        return "" if isinstance(event, GameWon) else event.tell(names)

    def waits(self, view: View, action: Action) -> bool:
        # A card that played itself at once would tell the others that it was the only legal one.
        return True

    def page(self, situation: pages.Situation[Action, View]) -> pages.Page:
        view, table, names = situation.view, situation.view.table, situation.names
        goal = (
            "Take as few points as you can. Each heart that you take is 1 point, and the Queen of "
            f"Spades is 13. When someone reaches {table.target}, the lowest score wins."
        )
        just_begun = table.hand_number == 1 and bool(table.yet_to_pass)
        parts: list[pages.Prose | pages.Tally | pages.Zone] = []
        parts.append(pages.Prose(goal, heading="How to win", minor=not just_begun))
        for seat in range(SEATS):
            parts.append(pages.Tally("score", table.scores[seat], seat=seat))
            if not table.is_over:
                parts.append(pages.Tally("this hand", table.points[seat], seat=seat))
        if not table.yet_to_pass and not table.is_over:
            parts.append(pages.Zone("This trick", shown_trick(table.trick, names), places=SEATS))
        # The last hand's cards are in play again, and one card can't be on a page twice.
        if table.last_trick and any(table.taken):
            label = f"Last trick, taken by {names[table.last_trick.winner]}"
            parts.append(pages.Zone(label, shown_trick(table.last_trick, names)))
        if view.hand:
            parts.append(pages.Zone("Your hand", shown_hand(view), seat=view.seat))
        return pages.Page(parts, question(situation), self.offers(situation))


def shown_trick(trick: Trick, names: Sequence[str]) -> list[pages.Card]:
    return [pages.Card(card, caption=names[seat]) for seat, card in trick.plays]


def shown_hand(view: View) -> list[pages.Card]:
    cards: list[pages.Card] = []
    for card in view.hand:
        is_new = card in view.received and len(view.hand) == HAND_SIZE
        cards.append(pages.Card(card, caption="new" if is_new else ""))
    return cards


def question(situation: pages.Situation[Action, View]) -> str:
    """Ask for a decision, or say who won. With no question, the table says who it waits for."""
    table, called = situation.view.table, Names(situation.names)
    if situation.outcome is not None:
        winners = listed([called[seat] for seat in situation.outcome.winners])
        won = called.sentence(f"{winners} won, with the lowest score, {min(table.scores)}.")
        return f"The game is over. {won}"
    if not situation.actions:
        return ""
    if table.yet_to_pass:
        return f"Choose three cards to pass {table.direction}."
    if not table.trick.cards:
        return "Lead a card."
    return f"Play a card. You must follow {table.trick.cards[0].suit} if you can."
