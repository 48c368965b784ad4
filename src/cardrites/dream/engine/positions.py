"""Building a position by hand: a puzzle, a test, or a game on a real table."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle
from typing import Literal, TypeAlias, final

import attrs

from cardrites import tarot
from cardrites.core.cards import canonical, repeated
from cardrites.core.errors import ImpossiblePosition
from cardrites.core.game.drafts import freeze
from cardrites.core.game.variants import Usual
from cardrites.core.rng import Rng, Seed
from cardrites.core.validation import as_bool, as_instance, as_int, as_tuple, one_of
from cardrites.dream.engine.position_checks import checked, most_in_deck
from cardrites.dream.model.orders import ORDERS, Order
from cardrites.dream.model.rules import STANDARD_RULES, Rules, as_players, as_rules, cards_per_seat
from cardrites.dream.model.state import BridgeCard, Draft, Phase, Seat, State
from cardrites.tarot import Card

Cards: TypeAlias = str | Sequence[Card | str]

_PHASES: tuple[Phase, ...] = ("opening", "move", "order", "cleanup")
_REDRAWS = 500
_FACE_DOWN = re.compile(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]")


@final
@attrs.frozen(kw_only=True)
class Layout:
    """A description of one seat's cards, to pass to `position`.

    Give each pile as text, such as `"4S 9W"`, or as a sequence of cards. In any pile, `?` stands
    for a card that is chosen at random.

    Attributes:
        hand: The cards in the hand. If you leave this out, the seat gets as many random cards as
            its size, and one more if it is about to move.
        bridge: The bridge from left to right, as text only. `7W` is face up, `(7W)` was played
            face down, and `[7W]` was dealt face down. If you leave this out, the seat gets as
            many dealt cards as its size.
        curses: The curses that the seat bears.
        deck: The seat's own deck, top first. If you leave this out, it is filled with random
            cards, so that each seat has about as many cards in all as it was dealt.
        discard: The discard pile. If you leave this out, it gets the random cards that the deck
            can't hold.
        size: The seat's size. If you leave this out, it is the size at which every seat starts.
        imploded: Whether the seat is out of the game.
        known: The cards that everyone has seen, among those in the hand or played face down.
        pick: In the opening, the hand card that the seat has already picked.
    """

    hand: Cards | None = None
    bridge: str | None = None
    curses: Cards = ()
    deck: Cards | None = None
    discard: Cards | None = None
    size: int = Usual(STANDARD_RULES.size)
    imploded: bool = False
    known: Cards = ()
    pick: Card | str | None = None


def position(
    seats: Iterable[Layout],
    *,
    turn: int = 0,
    phase: Literal["opening", "move", "order", "cleanup"] = "move",
    order: Order | None = None,
    to_act: int | None = None,
    called: bool = False,
    rules: Rules | None = None,
    seed: Seed | None = None,
) -> State:
    """Build a state by hand, for a puzzle, a test, or a game that is laid out on a real table.

    Unless you give another `phase`, the seat `turn` has drawn its card and must now move.

    The checks are that no card is in two places, that the seats hold as many cards as were dealt,
    that no pile is larger than play could make it, and that no seat should already have imploded.
    No series of actions is searched for, so a position that no game reaches may be accepted.

    Args:
        seats: A `Layout` for each seat.
        turn: The seat whose turn it is. In the opening, this is the seat that must pick, and the
            seats before it have already picked.
        phase: The kind of decision that is due.
        order: In the `order` phase, the order that must be performed.
        to_act: In the `order` phase, the seat that performs the order, if that seat has been
            cursed. Leave it out to mean `turn`.
        called: In the `cleanup` phase, whether a draw order has met an empty deck on this turn,
            which makes the turn the last.
        rules: House rules. Leave this out for the standard game.
        seed: Decides the cards that the layouts leave to chance.

    Raises:
        ImpossiblePosition: If the position fails a check. The message says what is wrong.
        InvalidArgument: If a card or another argument can't be read.

    Examples:
        >>> from cardrites import dream
        >>> me = dream.Layout(hand="4S 9W 2C 3C", bridge="10W 7C")
        >>> dream.position([me, dream.Layout()], seed=1).seats[0]
        <hand 9W 2C 3C 4S, bridge 10W 7C, size 3, score 17>
    """
    layouts = [as_instance(seat, Layout, "a seat") for seat in as_tuple(seats, "the seats")]
    rules = as_rules(rules)
    due = one_of(phase, _PHASES, "a phase")
    last_seat = as_players(len(layouts), rules) - 1
    turn = as_int(turn, "turn", 0, last_seat)
    to_act = turn if to_act is None else as_int(to_act, "to_act", 0, last_seat)
    order = None if order is None else one_of(order, ORDERS, "an order")
    plans = [_SeatPlan(layout, rules, due, number, turn) for number, layout in enumerate(layouts)]
    _top_up(plans, cards_per_seat(rules))
    unnamed = _unnamed_cards(plans, rules)
    rng = Rng(seed)
    # A face-up `?` changes a score, so one choice may be impossible where another is not.
    redraws = _REDRAWS if any(plan.has_random_score() for plan in plans) else 0
    while True:
        shuffled, rng = rng.shuffle(unnamed)
        spare = iter(shuffled)
        built = tuple(plan.build(spare) for plan in plans)
        table = Draft(rules, built, canonical(spare), rng.seed, turn, to_act, due, order)
        table.called = as_bool(called, "called")
        try:
            return checked(freeze(table, State))
        except ImpossiblePosition:
            if redraws == 0:
                raise
            redraws -= 1


class _SeatPlan:
    """A `Layout` with its piles read into lists, in which `None` is a card still to be chosen."""

    def __init__(self, layout: Layout, rules: Rules, phase: Phase, number: int, turn: int) -> None:
        self.layout = layout
        self.rules = rules
        self.size = rules.size if isinstance(layout.size, Usual) else as_int(layout.size, "size")
        self.has_picked = phase == "opening" and number < turn
        # A size that is out of range is refused later, with the position's other faults.
        usual_bridge = usual_hand = max(0, min(self.size, rules.size))
        if phase == "move" and number == turn:
            usual_hand += 1
        self.hand = _pile("?" * usual_hand if layout.hand is None else layout.hand)
        self.bridge = _bridge("[?]" * usual_bridge if layout.bridge is None else layout.bridge)
        self.curses = _pile(layout.curses)
        self.deck = [] if layout.deck is None else _pile(layout.deck)
        self.discard = [] if layout.discard is None else _pile(layout.discard)
        played_down = [way for _, way in self.bridge].count("played")
        has_drawn = phase != "opening" and number == turn
        self.most_in_deck = most_in_deck(rules, self.size, played_down, has_drawn)
        self.pick = None if layout.pick is None else tarot.card(layout.pick)
        if self.pick is not None and self.pick not in self.hand and None in self.hand:
            self.hand[self.hand.index(None)] = self.pick

    def cards(self) -> list[Card | None]:
        bridge = [card for card, _ in self.bridge]
        return [*self.hand, *bridge, *self.curses, *self.deck, *self.discard]

    def has_random_score(self) -> bool:
        return None in self.curses or (None, "up") in self.bridge

    def pile_with_room(self) -> list[Card | None] | None:
        """Return a pile that the layout left out, and that can take another card."""
        if self.layout.deck is None and len(self.deck) < self.most_in_deck:
            return self.deck
        return self.discard if self.layout.discard is None else None

    def build(self, spare: Iterator[Card]) -> Seat:
        """Make the seat, taking the cards that are still to be chosen from `spare`."""
        known = canonical(tarot.cards(self.layout.known))
        bridge = []
        for card, way in self.bridge:
            may_be = known if way == "played" else ()
            bridge.append(BridgeCard(card or next(spare), way == "up", way == "dealt", may_be))
        hand = _filled(self.hand, spare)
        curses = _filled(self.curses, spare)
        deck = _filled(self.deck, spare)
        discard = _filled(self.discard, spare)
        pick = self.pick
        if pick is None and self.has_picked and hand:
            pick = hand[0]
        return Seat(
            hand=canonical(hand),
            deck=deck,
            bridge=tuple(bridge),
            curses=canonical(curses),
            discard=canonical(discard),
            size=self.size,
            imploded=as_bool(self.layout.imploded, "imploded"),
            known=known,
            pick=pick,
            values=self.rules.values,
        )


def _top_up(plans: list[_SeatPlan], per_seat: int) -> None:
    """Add cards to the piles that were left out, the poorest seat first, until all are in play."""
    missing = len(plans) * per_seat - sum(len(plan.cards()) for plan in plans)
    for _ in range(missing):
        # A seat's curses were dealt to other seats, so they are no part of its share.
        for plan in sorted(plans, key=lambda plan: len(plan.cards()) - len(plan.curses)):
            pile = plan.pile_with_room()
            if pile is not None:
                pile.append(None)
                break


def _unnamed_cards(plans: list[_SeatPlan], rules: Rules) -> list[Card]:
    """List the cards that no layout names, having checked that there are enough of them."""
    cards = [card for plan in plans for card in plan.cards()]
    named = [card for card in cards if card is not None]
    if twice := repeated(named):
        raise ImpossiblePosition(f"{twice} is in two places")
    if len(cards) > len(rules.cards):
        only = f"and the deck only {len(rules.cards)}"
        raise ImpossiblePosition(f"the position has {len(cards)} cards, {only}")
    return [card for card in rules.cards if card not in named]


def _filled(pile: list[Card | None], spare: Iterator[Card]) -> tuple[Card, ...]:
    return tuple(card or next(spare) for card in pile)


def _pile(cards: Cards) -> list[Card | None]:
    if not isinstance(cards, str):
        return [None if card == "?" else tarot.card(card) for card in as_tuple(cards, "a pile")]
    first, *after_each_mark = cards.split("?")
    pile: list[Card | None] = [*tarot.cards(first)]
    for text in after_each_mark:
        pile += [None, *tarot.cards(text)]
    return pile


def _bridge(text: str) -> list[tuple[Card | None, str]]:
    """Read each card of a bridge, with the way that it lies: `up`, `played` or `dealt`."""
    # Splitting on two groups gives, in turn: what is outside, in round, and in square brackets.
    parts = _FACE_DOWN.split(as_instance(text, str, "a bridge"))
    bridge: list[tuple[Card | None, str]] = []
    for part, way in zip(parts, cycle(("up", "played", "dealt")), strict=False):
        bridge += [(card, way) for card in _pile(part or "")]
    return bridge
