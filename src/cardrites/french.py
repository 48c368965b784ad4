"""The ordinary deck of 52 playing cards, and two jokers that are kept outside it.

>>> card("10♥") is card("th") is card("ten of hearts")
True
>>> cards("as, queen of clubs, 10 d")
(AS, QC, 10D)
"""

import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import Final, Literal, final

from cardrites.core.card_parser import Lexicon
from cardrites.core.cards import NUMBER_WORDS, BaseCard

__all__ = ["DECK", "JOKERS", "Card", "card", "cards"]


@final
class Card(BaseCard):
    """A playing card. Get one from `card`, `cards` or `DECK`.

    Its `rank` is from 1 for an ace to 13 for a king, or 0 for a joker.

    Examples:
        >>> from cardrites import french
        >>> queen = french.card("QH")
        >>> queen.name, queen.rank, queen.suit, queen.is_red
        ('Queen of Hearts', 12, 'hearts', True)
    """

    __slots__ = ()

    _picture_module = "cardrites.display"

    suit: Literal["clubs", "diamonds", "hearts", "spades", "jokers"]
    """The suit's name."""

    @property
    def is_red(self) -> bool:
        """Whether this is a diamond, a heart or the red joker."""
        return self.suit in ("diamonds", "hearts") or self is JOKERS[1]

    def __reduce__(self) -> tuple[Callable[[str], "Card"], tuple[str]]:
        return card, (str(self),)


_RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
_RANK_WORDS = (*NUMBER_WORDS, "jack", "queen", "king")
_OTHER_RANKS = {1: ["1"], 2: ["deuce"], 10: ["t", "0"], 11: ["knave"]}
# Each suit's symbols, and the code point before its ace among Unicode's playing cards.
_SUITS = {
    "clubs": ("♣♧", 0x1F0D0),
    "diamonds": ("♦♢", 0x1F0C0),
    "hearts": ("♥♡❤", 0x1F0B0),
    "spades": ("♠♤", 0x1F0A0),
}

DECK: Final = tuple(
    Card._mint(
        index,
        _RANKS[rank] + suit[0].upper(),
        rank + 1,
        suit,
        f"{_RANK_WORDS[rank].title()} of {suit.title()}",
    )
    for index, (suit, rank) in enumerate(itertools.product(_SUITS, range(13)))
)
"""The 52 cards as a tuple: clubs, diamonds, hearts and then spades, each from ace to king."""

JOKERS: Final = (
    Card._mint(52, "BJ", 0, "jokers", "Black Joker"),
    Card._mint(53, "RJ", 0, "jokers", "Red Joker"),
)
"""The black joker, `BJ`, and the red one, `RJ`."""


def _spellings(card: Card) -> Iterator[str]:
    if card.suit == "jokers":
        yield "🂿" if card.is_red else "🃏"
        return
    symbols, before_ace = _SUITS[card.suit]
    short = _RANKS[card.rank - 1].lower()
    for rank in (short, _RANK_WORDS[card.rank - 1], *_OTHER_RANKS.get(card.rank, ())):
        for suit in (card.suit[0], card.suit, card.suit[:-1], *symbols):
            yield from (rank + suit, suit + rank)
    # Unicode has a knight between jack and queen.
    place = card.rank + 1 if card.rank > 11 else card.rank
    yield chr(before_ace + place)


LEXICON = Lexicon("playing card", (*DECK, *JOKERS), _spellings)


def card(text: Card | str) -> Card:
    """Return the card that a text names, such as `10H`, `th`, `H10`, `10♥`, `🂺` or `ten of hearts`.

    Letter case does not matter. If you pass a card, you get the same card back.

    Raises:
        UnknownCard: If the text names no card. The message suggests a card, if one is likely.

    Examples:
        >>> from cardrites import french
        >>> card = french.card("queen of hearts")
        >>> card, card.rank
        (QH, 12)
    """
    return LEXICON.card(text)


def cards(text: str | Iterable[Card | str]) -> tuple[Card, ...]:
    """Return several cards, in the order in which they are given.

    Args:
        text: One text with spaces or commas between the cards, or a sequence with one card in
            each item. A text may have ranges: `2H-5H`, `2H..5H` and `2H to 5H` are each four
            cards. A range stays within one suit and runs upwards, and the ace is lowest.

    Raises:
        UnknownCard: If a part of the text names no card, or if a range runs backwards or crosses
            suits.

    Examples:
        >>> from cardrites import french
        >>> french.cards("AS, 10h QdJd")
        (AS, 10H, QD, JD)
        >>> french.cards("2H-5H")
        (2H, 3H, 4H, 5H)
    """
    return LEXICON.cards(text)
