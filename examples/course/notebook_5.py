"""The checks for "Counting and simulation"."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations
from math import comb
from random import Random

from cardrites import french

from .checking import Wrong, call, described, exercise, expect_chance, expect_number, number

_HANDS = comb(52, 5)
_SHAPES: dict[tuple[int, ...], str] = {
    (3, 2): "a full house",
    (4, 1): "four of a rank",
    (3, 1, 1): "three of a rank, with no pair beside them",
    (2, 2, 1): "two pairs",
    (2, 1, 1, 1): "one pair",
    (1, 1, 1, 1, 1): "five different ranks",
}


@exercise("5.1")
def heart_or_court(answer: object) -> str:
    slips = {
        Fraction(25, 52): "You have counted the jack, queen and king of hearts twice.",
        Fraction(3, 52): "That counts only the cards that are both. Either one is enough.",
        Fraction(19, 52): "A card that is both a heart and a court card counts too.",
    }
    expect_chance(answer, Fraction(22, 52), slips, "List the cards that count, and divide by 52.")
    return "22 of the 52 cards count."


@exercise("5.2")
def one_suit(answer: object) -> str:
    slips = {
        Fraction(comb(13, 5), _HANDS): "That is the chance for one suit, and there are four suits.",
        Fraction(4 * comb(13, 5) - 40, _HANDS): "Five cards in a row count too, unlike in poker.",
        Fraction(1, 505): "That is rounded. Divide the exact number of such hands by `all_hands`.",
        Fraction(1, 4**4): "Each card that is dealt leaves fewer of its suit. Count with `comb`.",
    }
    hint = "Count the ways to choose a suit and five of its cards, and divide by `all_hands`."
    expect_chance(answer, Fraction(4 * comb(13, 5), _HANDS), slips, hint)
    return "That is about 1 hand in 505."


@exercise("5.3")
def some_ace(answer: object) -> str:
    no_ace = Fraction(comb(48, 5), _HANDS)
    slips = {
        no_ace: "That is the chance of no ace. Take it from 1.",
        Fraction(5, 13): "Adding 1/13 for each card counts a hand with two aces twice.",
        Fraction(4 * comb(48, 4), _HANDS): "That is exactly one ace. Two or more count too.",
        1 - Fraction(12, 13) ** 5: "That would be right if each card were put back after its draw.",
    }
    expect_chance(answer, 1 - no_ace, slips, "How many hands can be made from the other 48 cards?")
    return "That is about 34.1%."


def _hands_of_every_shape() -> Iterator[tuple[tuple[french.Card, ...], tuple[int, ...]]]:
    """Yield each shape of hand with each choice of its first two ranks, in a shuffled order."""
    rng = Random(0)
    by_rank = [[card for card in french.DECK if card.rank == rank] for rank in range(1, 14)]
    for first, second in permutations(by_rank, 2):
        others = rng.sample([cards for cards in by_rank if cards not in (first, second)], 3)
        for shape in _SHAPES:
            parts = zip([first, second, *others], shape, strict=False)
            hand = [card for cards, count in parts for card in rng.sample(cards, count)]
            yield tuple(rng.sample(hand, 5)), shape


@exercise("5.4")
def is_full_house(function: object) -> str:
    for hand, shape in _hands_of_every_shape():
        given = call(function, hand)
        if given != (shape == (3, 2)):
            raise Wrong(
                f"The hand {hand} is {_SHAPES[shape]}, but your function gave {described(given)}. "
                "What does `rank_counts` give for that hand?"
            )
    return "Now find the share of full houses in `dealt`."


@exercise("5.5")
def full_houses(answer: object) -> str:
    slips = {
        1872: "Three kings with two fives differ from three fives with two kings. Count both.",
        4056: "The two cards can't have the same rank as the three, so 12 ranks are left for them.",
        156: "That counts the ranks. Choose three suits for one rank, and two for the other.",
    }
    if 0 < number(answer) < 1:
        raise Wrong("That is a probability. Give the number of hands.")
    expect_number(answer, 3744, slips, "Multiply the numbers of ways to make the four choices.")
    return "That is 0.144% of all hands, or about 14 in 10,000. How near was your simulation?"
