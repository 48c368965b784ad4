"""Short ways to set up a game of Dream."""

from cardrites import dream, tarot
from cardrites.dream import Layout
from tests.support.helpers import after, texts


def table(*seats, turn=0, special=None, **rules):
    """Build a position in which every card is of the reveal order, but for the `special` ones.

    On a bridge that is all face up that order is skipped, so it keeps out of an example's way.
    """
    orders = {str(card): "reveal" for card in tarot.DECK} | (special or {})
    layouts = [Layout(**seat) for seat in seats]
    return dream.position(layouts, turn=turn, rules=dream.Rules(orders=orders, **rules), seed=1)


def go(state, *actions):
    return after(dream, state, *actions)


def options(state):
    return texts(dream.legal_actions(state))


def stacked(*hands):
    """Return a deck that deals these hands."""
    given = [tarot.cards(hand) for hand in hands]
    rest = [card for card in tarot.DECK if all(card not in hand for hand in given)]
    for seat, hand in enumerate(given):
        rest[13 * seat + 3 : 13 * seat + 3] = hand
    return rest


OTHER = {}
HAND = "7W 2C 3C 4C"
