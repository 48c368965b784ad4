"""The ladder, and which order each card belongs to."""

from collections.abc import Iterator, Mapping
from typing import Final, Literal, TypeAlias, get_args

import attrs

from cardrites import tarot
from cardrites.core.errors import InvalidArgument, UnknownCard
from cardrites.core.validation import one_of
from cardrites.core.wording import a_few, counted, quoted, spaced
from cardrites.tarot import Card

Order: TypeAlias = Literal["draw", "discard", "reveal", "return", "sacrifice", "exhume"]
"""The name of an order, which is the command that a card carries.

A seat performs a card's order when it plays the card face up, or is cursed with the card.
"""

ORDERS: Final[tuple[Order, ...]] = get_args(Order)
"""The names of the six orders."""

LADDER: Final = tuple(sorted(tarot.DECK, key=lambda card: card.rank))
"""The 78 cards, from the lowest standard value to the highest.

Cards of equal value come by suit: majors, wands, cups, swords and then pentacles. The lowest card
on the ladder wins the opening.
"""


@attrs.frozen(eq=False, repr=False)
class Orders(Mapping[Card, Order]):
    """An order for each of the 78 cards, as a hashable mapping."""

    _by_index: tuple[Order, ...]

    def __getitem__(self, card: Card | str) -> Order:
        try:
            return self._by_index[tarot.card(card).index]
        except UnknownCard:
            raise KeyError(card) from None

    def __iter__(self) -> Iterator[Card]:
        return iter(tarot.DECK)

    def __len__(self) -> int:
        return len(self._by_index)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Orders):
            return self._by_index == other._by_index
        return super().__eq__(other)

    def __hash__(self) -> int:
        return hash(self._by_index)

    def __repr__(self) -> str:
        return "<standard orders>" if self == STANDARD else "<custom orders>"

    def as_text(self) -> str:
        """Write the assignment on one line: "draw M0 2W ...; discard M1 ..."."""
        groups = []
        for order in ORDERS:
            cards = [card for card in self if self[card] == order]
            groups.append(spaced([order, *cards]))
        return "; ".join(groups)

    @classmethod
    def from_text(cls, text: str) -> "Orders":
        """Read what `as_text` wrote."""
        found: dict[Card, Order] = {}
        for group in filter(str.strip, text.split(";")):
            order, *cards = group.split()
            for card in tarot.cards(" ".join(cards)):
                assign(found, card, order)
        return as_orders(found)


def as_orders(given: Mapping[Card, str] | Mapping[str, str] | Mapping[Card | str, str]) -> Orders:
    """Check that a mapping gives every card, or its text, one order."""
    if isinstance(given, Orders):
        return given
    if not isinstance(given, Mapping):
        raise InvalidArgument(f"orders must map each card to an order, not be {quoted(given)}")
    found: dict[Card, Order] = {}
    for card, order in given.items():
        assign(found, card, order)
    if missing := [card for card in tarot.DECK if card not in found]:
        raise InvalidArgument(
            f"no order is given for {counted(len(missing), 'card')}: {a_few(missing)}"
        )
    return Orders(tuple(found[card] for card in tarot.DECK))


def assign(found: dict[Card, Order], card: Card | str, order: str) -> None:
    """Add one card's order to an assignment under way."""
    card = tarot.card(card)
    if card in found:
        raise InvalidArgument(f"{card} is given an order twice")
    found[card] = one_of(order, ORDERS, "an order")


# The six orders are dealt in turn to the cards of the ladder.
STANDARD: Final = as_orders({card: ORDERS[rung % 6] for rung, card in enumerate(LADDER)})
