"""Drawing and dealing. A pile is a tuple of any kind of card, top first; `Rng` shuffles one.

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
    """Draw from the top, and return the cards drawn and the rest of the pile.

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
    """Draw as a deck-builder does: when the pile runs out, the discards are shuffled to renew it.

    Return the cards drawn, the pile, the discards and the generator to go on with. If there are
    too few cards in all, it draws those that there are.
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
    """Deal `cards` to each hand, one at a time round the table. Return the hands and the rest.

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
    """Return the pile without these cards. Of twins, the upper is taken and the other stays.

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
