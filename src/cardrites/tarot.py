"""The 78-card tarot deck, with the majors numbered as in Rider-Waite-Smith.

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
    """A tarot card: `rank` is a major's number, 0 to 21, or 1 (ace) to 14 (king)."""

    __slots__ = ()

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
_NUMERALS = [
    ["x" * (number // 10) + units for units in (_UNITS[number % 10], *_ADDED.get(number % 10, ()))]
    * (number > 0)
    for number in range(len(_MAJORS))
]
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
"""The 78 cards in canonical order: the majors, then wands, cups, swords and pentacles."""


def _spellings(face: Card) -> Iterator[str]:
    if face.suit == "majors":
        names = [
            face.name.lower().removeprefix("the ").replace(" of ", " "),
            *_MAJORS[face.rank][1:],
        ]
        roman = _NUMERALS[face.rank]
        yield from (f"m{face.rank}", *names, *roman)
        yield from (f"{number} {name}" for number in (face.rank, *roman) for name in names)
        yield from (f"{name} {number}" for number in roman for name in names)
        return
    short = _RANKS[face.rank - 1].lower()
    ranks = (short, _RANK_WORDS[face.rank - 1], *_OTHER_RANKS.get(face.rank, ()))
    yield from (rank + face.suit[0] for rank in ranks)
    for rank in (*ranks, *(_NUMERALS[face.rank] if face.rank <= 10 else ())):
        for suit in (face.suit, *_SUITS[face.suit]):
            yield rank + suit
            yield rank + suit[:-1]


LEXICON = Lexicon(
    "tarot card",
    {face: _spellings(face) for face in DECK},
    {str(face.rank): face for face in DECK[: len(_MAJORS)]},
)


def card(text: Card | str) -> Card:
    """Look a card up as people type it: `NP`, `knight of coins`, `M0`, `the fool` or `XXI`.

    The names and numbers are Waite's, so there are no princes or princesses, and Strength is 8.

    Raises:
        UnknownCard: With a suggestion, if one is likely.

    Examples:
        >>> from cardrites import tarot
        >>> tarot.card("XXI").name
        'The World'
    """
    return LEXICON.card(text)


def cards(text: str | Iterable[Card | str]) -> tuple[Card, ...]:
    """Look up several cards, from a sequence or from one text with spaces or commas between.

    Examples:
        >>> from cardrites import tarot
        >>> tarot.cards("the fool, 7w")
        (M0, 7W)
    """
    return LEXICON.cards(text)
