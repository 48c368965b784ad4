import pytest

from cardrites import french
from cardrites.zones import Spread
from examples.whist import HANDS, STOCK, State, Whist


@pytest.mark.parametrize(
    ("trick", "winner", "tricks"),
    [("KH AH 2H AD", 1, (0, 1, 0, 1)), ("KH AH 3S AD", 2, (1, 0, 1, 0))],
)
def test_the_highest_trump_wins_or_else_the_highest_of_the_suit_led(trick, winner, tricks):
    cards = Spread(Whist().new(1).cards.zones, french.DECK, 1)
    for hand, card, spare in zip(HANDS, french.cards(trick), french.DECK, strict=False):
        cards = cards.move([card, spare], STOCK, hand)
    state = State(cards, trumps="spades")
    for card in french.cards(trick):
        state = Whist().apply(state, card)
    assert (state.to_act, state.tricks) == (winner, tricks)
