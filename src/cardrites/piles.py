"""Drawing and dealing. A pile is a tuple of any kind of card, with its top card first.

No function changes the pile that you give it. Each returns what is left as a new tuple. To shuffle
a pile, use `Rng.shuffle`.

>>> hands, stock = deal(range(7), hands=2, cards=3)
>>> hands, stock
(((0, 2, 4), (1, 3, 5)), (6,))
>>> take(hands[0], 2)
(0, 4)
"""

from collections.abc import Iterable
from typing import TypeVar

from cardrites.core.errors import InvalidArgument
from cardrites.core.rng import Rng
from cardrites.core.validation import as_instance, as_int, as_tuple
from cardrites.core.wording import counted, quoted

__all__ = ["deal", "draw", "draw_reshuffling", "take"]

_Card = TypeVar("_Card")


def draw(pile: Iterable[_Card], cards: int = 1) -> tuple[tuple[_Card, ...], tuple[_Card, ...]]:
    """Draw some cards from the top of a pile. Return those cards, and the rest of the pile.

    Raises:
        InvalidArgument: If the pile has too few cards.

    Examples:
        >>> from cardrites import french, piles
        >>> piles.draw(french.cards("AS 2H 3D"), cards=2)
        ((AS, 2H), (3D,))
    """
    stock = _cards(pile, "the pile")
    number = as_int(cards, "the number of cards", 0)
    if number > len(stock):
        raise InvalidArgument(f"a pile of {counted(len(stock), 'card')} can't give {number}")
    return stock[:number], stock[number:]


def draw_reshuffling(
    pile: Iterable[_Card], discards: Iterable[_Card], rng: Rng, cards: int = 1
) -> tuple[tuple[_Card, ...], tuple[_Card, ...], tuple[_Card, ...], Rng]:
    """Draw some cards, and if the pile runs out, shuffle the discards to make a new pile.

    If the pile and the discards together have too few cards, this draws all that there are.

    Args:
        pile: The cards to draw from, top first.
        discards: The cards to shuffle and put under the pile, if the pile is too short.
        rng: The generator to shuffle with.
        cards: How many cards to draw.

    Returns:
        The cards drawn, the new pile, the new discards, and the generator to use next.

    Examples:
        >>> from cardrites import Rng, french, piles
        >>> pile, discards = french.cards("AS"), french.cards("2H 3D 4C")
        >>> drawn, pile, discards, rng = piles.draw_reshuffling(pile, discards, Rng(7), cards=2)
        >>> drawn[0], len(pile), discards
        (AS, 2, ())
    """
    stock, spent = _cards(pile, "the pile"), _cards(discards, "the discards")
    number, rng = as_int(cards, "the number of cards", 0), as_instance(rng, Rng, "rng")
    if number > len(stock) and spent:
        shuffled, rng = rng.shuffle(spent)
        stock, spent = stock + shuffled, ()
    return stock[:number], stock[number:], spent, rng


def deal(
    pile: Iterable[_Card], hands: int, cards: int
) -> tuple[tuple[tuple[_Card, ...], ...], tuple[_Card, ...]]:
    """Deal some hands, a card at a time round the table. Return the hands and the rest of the pile.

    Args:
        pile: The cards to deal from, top first.
        hands: How many hands to deal.
        cards: How many cards each hand gets.

    Raises:
        InvalidArgument: If the pile has too few cards.

    Examples:
        >>> from cardrites import french, piles
        >>> hands, rest = piles.deal(french.DECK, hands=2, cards=3)
        >>> hands, len(rest)
        (((AC, 3C, 5C), (2C, 4C, 6C)), 46)
    """
    seats = as_int(hands, "the number of hands", 1)
    dealt, rest = draw(pile, seats * as_int(cards, "the number of cards", 0))
    return tuple(dealt[seat::seats] for seat in range(seats)), rest


def take(pile: Iterable[_Card], *cards: _Card) -> tuple[_Card, ...]:
    """Return the pile without these cards, wherever in it they lie.

    Pass each card itself, and not its name. If the pile holds a card twice, only the copy that is
    nearer the top is taken.

    Raises:
        InvalidArgument: If a card is not in the pile.

    Examples:
        >>> from cardrites import french, piles
        >>> piles.take(french.cards("AS 2H 3D"), french.card("2H"))
        (AS, 3D)
    """
    rest = list(_cards(pile, "the pile"))
    for card in cards:
        try:
            rest.remove(card)
        except ValueError:
            raise InvalidArgument(f"{quoted(card)} is not in the pile") from None
    return tuple(rest)


def _cards(pile: Iterable[_Card], name: str) -> tuple[_Card, ...]:
    cards = as_tuple(pile, name)
    if len(cards) == 2 and isinstance(cards[1], Rng):
        raise InvalidArgument(
            f"{name} is the pair that shuffle returns, which is the cards and the next Rng: "
            "write cards, rng = rng.shuffle(deck)"
        )
    return cards
