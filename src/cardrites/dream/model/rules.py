"""The settings that change the rules."""

from collections.abc import Iterable

import attrs

from cardrites import tarot
from cardrites.core.cards import canonical, repeated
from cardrites.core.errors import InvalidArgument
from cardrites.core.game.variants import Variant, between
from cardrites.core.validation import as_instance, as_int
from cardrites.dream.model.orders import STANDARD, Orders, as_orders
from cardrites.dream.model.values import CardValues, as_values
from cardrites.tarot import Card

MOST_PLAYERS = 6
LARGEST_SIZE = 5


def _cards(cards: str | Iterable[Card | str] | None) -> tuple[Card, ...]:
    if cards is None:
        return tarot.DECK
    read = canonical(tarot.cards(tuple(cards) if isinstance(cards, set | frozenset) else cards))
    if twice := repeated(read):
        raise InvalidArgument(f"cards has {twice} twice")
    return read


@attrs.frozen(kw_only=True, repr=False)
class Rules(Variant):
    """A variant of Dream. `Rules()` is the standard game.

    Attributes:
        chain: A card that is revealed or exhumed also has its order performed.
        implode_hidden: If false, only a bridge that is all face up can implode.
        ascend_to_bridge: The ascending card goes face up to the bridge, not to the discard pile.
        call_caps: A score over the target can't win a called game.
        target: The score of a vision, from 0 to 999.
        orders: A mapping from each of the 78 cards, or its text, to an order.
        clear_to_ascend: To ascend a second time, a seat's bridge must be all face up.
        values: Values from 0 to 99, for cards such as `KW`, or for `courts`, `kings`, `queens`,
            `knights`, `pages` or `aces`. As text: `courts=10 M0=22`.
        size: The size that all start at, and the cards dealt to each bridge and hand: 1 to 5.
        deck_size: The cards in each seat's deck: 1 to 20.
        most_curses: How many curses a seat can bear: 0 to 4.
        cards: The cards in play, or their text. There must be enough for every seat.
    """

    chain: bool = False
    implode_hidden: bool = True
    ascend_to_bridge: bool = False
    call_caps: bool = False
    target: int = attrs.field(default=21, metadata=between(0, 999))
    orders: Orders = attrs.field(default=STANDARD, converter=as_orders)
    clear_to_ascend: bool = False
    values: CardValues = attrs.field(default=None, converter=as_values)
    size: int = attrs.field(default=3, metadata=between(1, LARGEST_SIZE))
    deck_size: int = attrs.field(default=7, metadata=between(1, 20))
    most_curses: int = attrs.field(default=2, metadata=between(0, 4))
    cards: tuple[Card, ...] = attrs.field(default=None, converter=_cards)

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        check_enough_cards(1, self)


def cards_per_seat(rules: Rules) -> int:
    """Count the cards that each seat is dealt."""
    return 2 * rules.size + rules.deck_size


def check_enough_cards(players: int, rules: Rules) -> None:
    """Refuse a table that can't be dealt."""
    if (needed := players * cards_per_seat(rules)) > len(rules.cards):
        table = f"players={players}, size={rules.size} and deck_size={rules.deck_size}"
        raise InvalidArgument(f"{table} need {needed} cards, but cards has {len(rules.cards)}")


STANDARD_RULES = Rules()


def as_rules(rules: Rules | None) -> Rules:
    """Check a `rules` argument."""
    return STANDARD_RULES if rules is None else as_instance(rules, Rules, "rules")


def as_players(players: int, rules: Rules = STANDARD_RULES) -> int:
    """Check a `players` argument."""
    players = as_int(players, "players", 1, MOST_PLAYERS)
    if rules is not STANDARD_RULES:
        check_enough_cards(players, rules)
    return players
