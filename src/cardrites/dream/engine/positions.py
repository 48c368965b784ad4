"""Building a position by hand: a puzzle, a test, or a game on a real table."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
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
        ImpossiblePosition: If no game could reach this state. The message says what is wrong.
        InvalidArgument: If a card or another argument can't be read.

    Examples:
        >>> from cardrites import dream
        >>> me = dream.Layout(hand="4S 9W 2C 3C", bridge="10W 7C")
        >>> dream.position([me, dream.Layout()], seed=1).seats[0]
        <hand 9W 2C 3C 4S, bridge 10W 7C, size 3, score 17>
    """
    layouts = [as_instance(seat, Layout, "a seat") for seat in as_tuple(seats, "the seats")]
    variant, due = as_rules(rules), one_of(phase, _PHASES, "a phase")
    turn = as_int(turn, "turn", 0, as_players(len(layouts), variant) - 1)
    actor = turn if to_act is None else as_int(to_act, "to_act", 0, len(layouts) - 1)
    pending = None if order is None else one_of(order, ORDERS, "an order")
    plans = [_Plan(layout, variant, due, number - turn) for number, layout in enumerate(layouts)]
    _top_up(plans, cards_per_seat(variant))
    slots = [card for plan in plans for card in plan.slots()]
    named = [card for card in slots if card is not None]
    if twice := repeated(named):
        raise ImpossiblePosition(f"{twice} is in two places")
    if len(slots) > len(variant.cards):
        only = f"and the deck only {len(variant.cards)}"
        raise ImpossiblePosition(f"the position has {len(slots)} cards, {only}")
    rng = Rng(seed)

    def draw() -> State:
        nonlocal rng
        shuffled, rng = rng.shuffle([card for card in variant.cards if card not in named])
        spare = iter(shuffled)
        built = tuple(plan.build(spare) for plan in plans)
        table = Draft(variant, built, canonical(spare), rng.seed, turn, actor, due, pending)
        table.called = as_bool(called, "called")
        return checked(freeze(table, State))

    # A face-up `?` changes a score, so one choice may be impossible where another is not.
    for _ in range(_REDRAWS if any(plan.open_score for plan in plans) else 0):
        with suppress(ImpossiblePosition):
            return draw()
    return draw()


class _Plan:
    """A layout, read. `None` is a card still to be chosen."""

    def __init__(self, layout: Layout, rules: Rules, phase: Phase, after_turn: int) -> None:
        self.layout, self.rules = layout, rules
        self.size = rules.size if isinstance(layout.size, Usual) else as_int(layout.size, "size")
        self.has_picked = phase == "opening" and after_turn < 0
        moving = phase == "move" and not after_turn
        dealt = max(0, min(self.size, rules.size))
        self.hand = _pile("?" * (dealt + moving) if layout.hand is None else layout.hand)
        self.bridge = _bridge("[?]" * dealt if layout.bridge is None else layout.bridge)
        self.curses = _pile(layout.curses)
        self.deck = _pile(() if layout.deck is None else layout.deck)
        self.discard = _pile(() if layout.discard is None else layout.discard)
        self.open_score = None in self.curses or (None, "up") in self.bridge
        played_down = sum(way == "played" for _, way in self.bridge)
        drew = phase != "opening" and not after_turn
        self.most_in_deck = most_in_deck(rules, self.size, played_down, drew)
        self.pick = None if layout.pick is None else tarot.card(layout.pick)
        if self.pick is not None and self.pick not in self.hand and None in self.hand:
            self.hand[self.hand.index(None)] = self.pick

    def slots(self) -> list[Card | None]:
        bridge = [card for card, _ in self.bridge]
        return [*self.hand, *bridge, *self.curses, *self.deck, *self.discard]

    def open_pile(self) -> list[Card | None] | None:
        if self.layout.deck is None and len(self.deck) < self.most_in_deck:
            return self.deck
        return self.discard if self.layout.discard is None else None

    def build(self, spare: Iterator[Card]) -> Seat:
        known = canonical(tarot.cards(self.layout.known))
        bridge = tuple(
            BridgeCard(card or next(spare), way == "up", way == "dealt", known * (way == "played"))
            for card, way in self.bridge
        )
        hand, curses, deck, discard = (
            tuple(card or next(spare) for card in pile)
            for pile in (self.hand, self.curses, self.deck, self.discard)
        )
        imploded = as_bool(self.layout.imploded, "imploded")
        curses, discard = canonical(curses), canonical(discard)
        pick = self.pick or (hand[0] if self.has_picked and hand else None)
        piles = canonical(hand), deck, bridge, curses, discard
        return Seat(*piles, self.size, imploded, known, pick, self.rules.values)


def _top_up(plans: list[_Plan], per_seat: int) -> None:
    """Add cards to the piles that were left out, the poorest seat first, until all are in play."""
    for _ in range(len(plans) * per_seat - sum(len(plan.slots()) for plan in plans)):
        poorest_first = sorted(plans, key=lambda plan: len(plan.slots()) - len(plan.curses))
        piles = (pile for plan in poorest_first if (pile := plan.open_pile()) is not None)
        for pile in islice(piles, 1):
            pile.append(None)


def _pile(cards: Cards) -> list[Card | None]:
    if not isinstance(cards, str):
        return [None if card == "?" else tarot.card(card) for card in as_tuple(cards, "a pile")]
    first, *rest = map(tarot.cards, cards.split("?"))
    return [*first, *(card for run in rest for card in (None, *run))]


def _bridge(text: str) -> list[tuple[Card | None, str]]:
    # Splitting on two groups gives, in turn: what is outside, in round, and in square brackets.
    parts = _FACE_DOWN.split(as_instance(text, str, "a bridge"))
    ways = ("up", "played", "dealt")
    return [(card, ways[at % 3]) for at, part in enumerate(parts) for card in _pile(part or "")]
