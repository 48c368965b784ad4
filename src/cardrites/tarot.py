"""The tarot deck of 78 cards: 22 major cards, and four suits of 14.

The majors are written `M0` to `M21`, and are numbered as in the Rider-Waite-Smith deck. Any other
card is its rank and then its suit's first letter. The ranks are `A`, `2` to `10`, `P` (page),
`N` (knight), `Q` and `K`.

>>> card("Knight of Coins") is card("np")
True
>>> cards("the fool, wheel of fortune, 7w")
(M0, M10, 7W)
"""

import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import Final, Literal, final

from cardrites.core.card_parser import Lexicon
from cardrites.core.cards import NUMBER_WORDS, BaseCard

__all__ = ["DECK", "Card", "card", "cards"]


@final
class Card(BaseCard):
    """A tarot card. Get one from `card`, `cards` or `DECK`.

    A major's `rank` is its number, from 0 to 21. In the four suits, `rank` is from 1 for an ace to
    14 for a king.

    Examples:
        >>> from cardrites import tarot
        >>> knight = tarot.card("NC")
        >>> knight.name, knight.rank, knight.suit
        ('Knight of Cups', 12, 'cups')
    """

    __slots__ = ()

    _picture_module = "cardrites.display"

    suit: Literal["majors", "wands", "cups", "swords", "pentacles"]
    """The suit's name."""

    def __reduce__(self) -> tuple[Callable[[str], "Card"], tuple[str]]:
        return card, (str(self),)


# Each major's name, then the other names that it goes by.
_MAJORS = (
    ("The Fool",),
    ("The Magician", "magus"),
    ("The High Priestess", "priestess", "papess"),
    ("The Empress",),
    ("The Emperor",),
    ("The Hierophant", "pope"),
    ("The Lovers",),
    ("The Chariot",),
    ("Strength", "fortitude"),
    ("The Hermit",),
    ("Wheel of Fortune", "wheel"),
    ("Justice",),
    ("The Hanged Man",),
    ("Death",),
    ("Temperance",),
    ("The Devil",),
    ("The Tower",),
    ("The Star",),
    ("The Moon",),
    ("The Sun",),
    ("Judgement", "judgment", "last judgement", "last judgment"),
    ("The World",),
)
_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
# Marseille decks write a 4 or a 9 by adding strokes, as in XIIII.
_ADDED = {4: ["iiii"], 9: ["viiii"]}
_RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "P", "N", "Q", "K")
_RANK_WORDS = (*NUMBER_WORDS, "page", "knight", "queen", "king")
_OTHER_RANKS = {1: ["1"], 10: ["t"], 11: ["knave"], 12: ["kn"]}
_SUITS = {
    "wands": ("rods", "staves", "batons"),
    "cups": ("chalices",),
    "swords": ("blades",),
    "pentacles": ("coins", "disks", "discs"),
}

DECK: Final = tuple(
    Card._mint(number, f"M{number}", number, "majors", names[0])
    for number, names in enumerate(_MAJORS)
) + tuple(
    Card._mint(
        index,
        _RANKS[rank] + suit[0].upper(),
        rank + 1,
        suit,
        f"{_RANK_WORDS[rank].title()} of {suit.title()}",
    )
    for index, (suit, rank) in enumerate(itertools.product(_SUITS, range(14)), len(_MAJORS))
)
"""The 78 cards as a tuple: the majors, then wands, cups, swords and pentacles, each rising."""


def _numerals(number: int) -> list[str]:
    """List the ways to write a number as a Roman numeral. There is none for 0."""
    if number == 0:
        return []
    tens, units = divmod(number, 10)
    return ["x" * tens + ending for ending in (_UNITS[units], *_ADDED.get(units, ()))]


def _major_spellings(major: Card) -> Iterator[str]:
    names, numerals = _MAJORS[major.rank], _numerals(major.rank)
    yield from (*names, *numerals)
    yield from (f"{number} {name}" for number in (major.rank, *numerals) for name in names)
    yield from (f"{name} {number}" for number in numerals for name in names)


def _minor_spellings(minor: Card) -> Iterator[str]:
    short = _RANKS[minor.rank - 1].lower()
    ranks = [short, _RANK_WORDS[minor.rank - 1], *_OTHER_RANKS.get(minor.rank, ())]
    for rank in ranks:
        yield from (rank + minor.suit[0], minor.suit[0] + rank)
    if minor.rank <= 10:
        ranks += _numerals(minor.rank)
    for rank in ranks:
        for suit in (minor.suit, *_SUITS[minor.suit]):
            yield from (rank + suit, rank + suit[:-1], suit + rank)


def _spellings(card: Card) -> Iterator[str]:
    return _major_spellings(card) if card.suit == "majors" else _minor_spellings(card)


LEXICON = Lexicon("tarot card", DECK, _spellings)


def card(text: Card | str) -> Card:
    """Return the card that a text names, such as `NP`, `knight of coins`, `the fool` or `XXI`.

    Letter case does not matter. The names and numbers are those of the Rider-Waite-Smith deck, so
    there are no princes or princesses, and Strength is 8.

    Raises:
        UnknownCard: If the text names no card. The message suggests a card, if one is likely.

    Examples:
        >>> from cardrites import tarot
        >>> tarot.card("XXI").name
        'The World'
    """
    return LEXICON.card(text)


def cards(text: str | Iterable[Card | str]) -> tuple[Card, ...]:
    """Return several cards, in the order in which they are given.

    Args:
        text: One text with spaces or commas between the cards, or a sequence with one card in
            each item. A text may have ranges: `M0-M3`, `M0..M3` and `M0 to M3` are each four
            cards. A range runs upwards, and stays within the majors or within one suit.

    Raises:
        UnknownCard: If a part of the text names no card, or if a range runs backwards or crosses
            suits.

    Examples:
        >>> from cardrites import tarot
        >>> tarot.cards("the fool, 7w")
        (M0, 7W)
        >>> tarot.cards("M0-M2 PW-KW")
        (M0, M1, M2, PW, NW, QW, KW)
    """
    return LEXICON.cards(text)
