"""The settings that change the rules."""

from collections.abc import Iterable

import attrs

from cardrites import tarot
from cardrites.core.cards import canonical, repeated
from cardrites.core.errors import InvalidArgument
from cardrites.core.game.variants import Variant, rule
from cardrites.core.validation import as_instance, as_int
from cardrites.dream.model.orders import STANDARD, Orders, as_orders
from cardrites.dream.model.values import CardValues, as_values
from cardrites.tarot import Card

MOST_PLAYERS = 6
LARGEST_SIZE = 5


def _cards(cards: str | Iterable[Card | str] | None) -> tuple[Card, ...]:
    if cards is None:
        return tarot.DECK
    if isinstance(cards, set | frozenset):
        cards = tuple(cards)  # A set is usually refused, but these cards are about to be sorted.
    read = canonical(tarot.cards(cards))
    if twice := repeated(read):
        raise InvalidArgument(f"cards has {twice} twice")
    return read


@attrs.frozen(kw_only=True, repr=False)
class Rules(Variant):
    """The rules of Dream. `Rules()` is the standard game, and each argument is a house rule.

    Attributes:
        chain: Whether a card that is revealed or exhumed also has its order performed.
        implode_hidden: Whether a bridge can implode while some of its cards are face down.
        ascend_to_bridge: Whether the card that is given up to ascend goes face up to the bridge.
            In the standard game it goes to the discard pile.
        call_caps: Whether a score over the target is barred from winning a called game.
        target: The score that a seat needs for a vision, from 0 to 999.
        orders: The order of each of the 78 cards, as a mapping from the card, or its text, to the
            order's name. `read_orders` reads such a mapping from a spreadsheet.
        clear_to_ascend: Whether a seat's bridge must be all face up to ascend a second time.
        values: What the cards are worth, from 0 to 99. Give only the changes, as in
            `{"courts": 10, "M0": 22}`. A key is a card, or one of `courts`, `kings`, `queens`,
            `knights`, `pages` and `aces`.
        size: The size at which every seat starts, from 1 to 5. This many cards are dealt to each
            bridge and to each hand.
        deck_size: How many cards are dealt to each seat's own deck, from 1 to 20.
        most_curses: How many curses a seat can bear at once, from 0 to 4.
        cards: The cards in play, or their text. There must be enough to deal to every seat.

    Raises:
        InvalidArgument: If a value is not one that its rule can take.

    Examples:
        >>> from cardrites import dream
        >>> rules = dream.Rules(target=30, values={"courts": 10})
        >>> dream.new_game(players=3, seed=7, rules=rules).rules.values["KS"]
        10
    """

    chain: bool = attrs.field(
        default=False,
        metadata=rule("A card that is revealed or exhumed also has its order performed."),
    )
    implode_hidden: bool = attrs.field(
        default=True, metadata=rule("If false, only a bridge that is all face up can implode.")
    )
    ascend_to_bridge: bool = attrs.field(
        default=False,
        metadata=rule("The ascending card goes face up to the bridge, not to the discard pile."),
    )
    call_caps: bool = attrs.field(
        default=False, metadata=rule("A score over the target can't win a called game.")
    )
    target: int = attrs.field(
        default=21, metadata=rule("The score of a vision, from 0 to 999.", between=(0, 999))
    )
    orders: Orders = attrs.field(
        default=STANDARD,
        converter=as_orders,
        metadata=rule("A mapping from each of the 78 cards, or its text, to an order."),
    )
    clear_to_ascend: bool = attrs.field(
        default=False,
        metadata=rule("To ascend a second time, a seat's bridge must be all face up."),
    )
    values: CardValues = attrs.field(
        default=None,
        converter=as_values,
        metadata=rule(
            "Values from 0 to 99, for cards such as `KW`, or for `courts`, `kings`, `queens`, "
            "`knights`, `pages` or `aces`. As text: `courts=10 M0=22`."
        ),
    )
    size: int = attrs.field(
        default=3,
        metadata=rule(
            "The size that all start at, and the cards dealt to each bridge and hand: 1 to 5.",
            between=(1, LARGEST_SIZE),
        ),
    )
    deck_size: int = attrs.field(
        default=7, metadata=rule("The cards in each seat's deck: 1 to 20.", between=(1, 20))
    )
    most_curses: int = attrs.field(
        default=2, metadata=rule("How many curses a seat can bear: 0 to 4.", between=(0, 4))
    )
    cards: tuple[Card, ...] = attrs.field(
        default=None,
        converter=_cards,
        metadata=rule("The cards in play, or their text. There must be enough for every seat."),
    )

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        check_enough_cards(1, self)


def cards_per_seat(rules: Rules) -> int:
    """Count the cards that each seat is dealt."""
    return 2 * rules.size + rules.deck_size


def check_enough_cards(players: int, rules: Rules) -> None:
    """Refuse a table that can't be dealt."""
    needed = players * cards_per_seat(rules)
    if needed > len(rules.cards):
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
