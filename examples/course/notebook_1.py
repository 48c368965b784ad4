"""The checks for "Cards, piles and shuffles"."""

from random import Random

from cardrites import Rng, french

from .checking import Wrong, call, described, exercise, is_collection, items, number


def _pile(answer: object) -> list[object]:
    cards = items(answer, "cards")
    if any(isinstance(card, Rng) for card in cards):
        raise Wrong(
            "That is the pair that `shuffle` returns: the cards and the next generator. "
            "Put two names before the equals sign, to take the pair apart."
        )
    return cards


@exercise("1.1")
def seven_of_clubs(card: object) -> str:
    if is_collection(card) and len(card) == 1:
        raise Wrong("That is a pile of one card. `french.cards` makes a pile: leave off the s.")
    if not isinstance(card, french.Card):
        raise Wrong(f"{described(card)} is not a card. Give the card's name to `french.card`.")
    if card is not french.card("7C"):
        raise Wrong(f"That is the {card.name}, and we want the Seven of Clubs.")
    return "Every other exercise checks itself in the same way."


@exercise("1.2")
def count_hearts(function: object) -> str:
    rng = Random(0)
    hands = [french.cards("2H 9S KH"), *((card,) for card in french.DECK)]
    hands += [tuple(rng.sample(french.DECK, size)) for size in range(53)]
    for hand in hands:
        hearts = sum(card.suit == "hearts" for card in hand)
        counted = call(function, hand)
        if number(counted) != hearts:
            raise Wrong(
                f"The hand {hand} has {hearts} hearts, but your function gave "
                f"{described(counted)}. "
                'A heart has `card.suit == "hearts"`. Return only after looking at every card.'
            )
    return f"Your function counted {len(hands)} different hands correctly."


@exercise("1.3")
def two_shuffles(first: object, second: object) -> str:
    one, other = _pile(first), _pile(second)
    wanted, rng = Rng("snow").shuffle(french.DECK)
    if one != list(wanted):
        raise Wrong('The first pile must be `french.DECK`, shuffled by `Rng("snow")`.')
    if one == other:
        raise Wrong(
            "The two piles are equal, because one generator always gives the same shuffle. "
            "For the second pile, use the generator that the first shuffle returned."
        )
    if other not in (list(rng.shuffle(french.DECK)[0]), list(rng.shuffle(wanted)[0])):
        raise Wrong("Shuffle the deck again with the generator that the first shuffle returned.")
    return "One seed can give you as many different shuffles as you need."


def _deal(function: object, seed: int | str) -> tuple[frozenset[object], ...]:
    """Read the hands that a function deals. The order of the cards in a hand does not matter."""
    hands = items(call(function, seed), "hands")
    if len(hands) == 2:
        raise Wrong("`piles.deal` returns the hands and the stock. Return only the hands.")
    dealt = [items(hand, "cards") for hand in hands]
    if [len(hand) for hand in dealt] != [13] * 4:
        raise Wrong("There must be four hands, with thirteen cards in each.")
    if not all(any(card in hand for hand in dealt) for card in french.DECK):
        raise Wrong("Each card of `french.DECK` must be in one hand. Shuffle once, and then deal.")
    return tuple(frozenset(hand) for hand in dealt)


@exercise("1.4")
def four_hands(function: object) -> str:
    seeds: list[int | str] = [1, "tuesday", "thursday", "saturday", 0, *range(2, 20)]
    seed_of: dict[object, int | str] = {}
    for seed in seeds:
        hands = _deal(function, seed)
        if hands != _deal(function, seed):
            raise Wrong(f"The seed {seed!r} gave two different deals. Shuffle with `Rng(seed)`.")
        if seed_of.setdefault(hands, seed) != seed:
            raise Wrong(
                f"The seeds {seed_of[hands]!r} and {seed!r} gave the same hands. "
                "Shuffle `french.DECK` with `Rng(seed)`, and deal the cards that come back."
            )
    return "Anyone who knows the seed can now deal the same four hands."
