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
from cardrites.core.cards import NUMBER_WORDS, Face

__all__ = ["DECK", "Card", "card", "cards"]


@final
class Card(Face):
    """A tarot card: `rank` is a major's number, 0 to 21, or 1 (ace) to 14 (king)."""

    __slots__ = ()

    suit: Literal["majors", "wands", "cups", "swords", "pentacles"]
    """The suit's name."""

    def __reduce__(self) -> tuple[Callable[[str], "Card"], tuple[str]]:
        return card, (str(self),)


# Each major's name, then its numeral and the other names that it goes by.
_MAJORS = (
    ("The Fool",),
    ("The Magician", "i", "magus"),
    ("The High Priestess", "ii", "priestess", "papess"),
    ("The Empress", "iii"),
    ("The Emperor", "iv", "iiii"),
    ("The Hierophant", "v", "pope"),
    ("The Lovers", "vi"),
    ("The Chariot", "vii"),
    ("Strength", "viii", "fortitude"),
    ("The Hermit", "ix"),
    ("Wheel of Fortune", "x", "wheel"),
    ("Justice", "xi"),
    ("The Hanged Man", "xii"),
    ("Death", "xiii"),
    ("Temperance", "xiv"),
    ("The Devil", "xv"),
    ("The Tower", "xvi"),
    ("The Star", "xvii"),
    ("The Moon", "xviii"),
    ("The Sun", "xix"),
    ("Judgement", "xx", "judgment"),
    ("The World", "xxi"),
)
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
        yield f"m{face.rank}"
        yield face.name.lower().removeprefix("the ").replace(" of ", " ")
        yield from _MAJORS[face.rank][1:]
        return
    short = _RANKS[face.rank - 1].lower()
    for rank in (short, _RANK_WORDS[face.rank - 1], *_OTHER_RANKS.get(face.rank, ())):
        yield rank + face.suit[0]
        for suit in (face.suit, *_SUITS[face.suit]):
            yield rank + suit
            yield rank + suit[:-1]


LEXICON = Lexicon("tarot card", {face: _spellings(face) for face in DECK})


def card(text: Card | str) -> Card:
    """Look a card up as people type it: `NP`, `knight of coins`, `M0`, `the fool` or `XXI`.

    Raises:
        UnknownCard: With the nearest card as a suggestion.
    """
    return LEXICON.card(text)


def cards(text: str | Iterable[Card | str]) -> tuple[Card, ...]:
    """Look up several cards, from a sequence or from one text with spaces or commas between."""
    return LEXICON.cards(text)
