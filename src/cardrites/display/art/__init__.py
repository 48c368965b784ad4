"""Line art for both decks, as SVG fragments that take their ink from `currentColor`.

No fragment has ids, classes or references, so any number of them can share a page.
"""

from cardrites import french, tarot
from cardrites.display.art.press import impression

__all__ = ["card_back", "emblem", "order_mark"]

ORDERS = ("draw", "discard", "reveal", "return", "sacrifice", "exhume")
_COURTS = {11: "page", 12: "knight", 13: "queen", 14: "king"}
_FRENCH_PICTURES = {0: "joker", 1: "ace", 11: "jack", 12: "queen", 13: "king"}


def emblem(card: tarot.Card) -> str:
    """Draw a card's picture, within x 0 to 100 and y 0 to 130."""
    if card.suit == "majors":
        return impression(f"major-{card.rank}", 50, 0)
    if card.rank == 1:
        name = f"ace-{card.suit}"
    elif card.rank in _COURTS:
        name = _COURTS[card.rank]
    elif card.suit in ("wands", "swords"):
        name = f"long-{card.rank}"
    else:
        name = f"round-{card.rank}"
    return impression(name, 50, 0, card.suit)


def french_emblem(card: french.Card) -> str:
    """Draw an ace's frame, a court or a joker about the origin, without its suit's sign."""
    return impression(f"french-{_FRENCH_PICTURES[card.rank]}", 0, 0)


def order_mark(order: str) -> str:
    """Draw the mark of an order, within a square from 0 to 20.

    Raises:
        ValueError: If there is no such order.
    """
    if order not in ORDERS:
        raise ValueError(f"{order!r} is not an order. The orders are {', '.join(ORDERS)}.")
    return impression(f"order-{order}", 10, 10)


def card_back() -> str:
    """Draw the back, which is the same either way up, within x 0 to 100 and y 0 to 140."""
    return impression("back", 50, 70)
