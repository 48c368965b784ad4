"""The checks for "Cards, piles and shuffles"."""

from cardrites import Rng, french, piles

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
    for text, hearts in {"2H 9S KH": 2, "AS 4D 8C": 0, "5D 3H 4H 7C QH": 3, "": 0}.items():
        hand = french.cards(text.split())
        counted = call(function, hand)
        if number(counted) != hearts:
            raise Wrong(
                f"The hand {hand} has {hearts} hearts, but your function gave {counted}. "
                'A heart has `card.suit == "hearts"`. Return only after looking at every card.'
            )
    return "Your function counted four different hands correctly."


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


@exercise("1.4")
def four_hands(function: object) -> str:
    for seed in (1, "tuesday"):
        hands = items(call(function, seed), "hands")
        if len(hands) == 2:
            raise Wrong("`piles.deal` returns the hands and the stock. Return only the hands.")
        wanted, _ = piles.deal(Rng(seed).shuffle(french.DECK)[0], hands=4, cards=13)
        dealt = [items(hand, "cards") for hand in hands]
        if [len(hand) for hand in dealt] != [13] * 4:
            raise Wrong("There must be four hands, with thirteen cards in each.")
        if dealt != [list(hand) for hand in wanted]:
            raise Wrong(
                f"Those are not the hands for the seed {seed!r}. "
                "Shuffle `french.DECK` with `Rng(seed)`, and give the result to `piles.deal`."
            )
    return "Anyone who knows the seed can now deal the same four hands."
