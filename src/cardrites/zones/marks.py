"""A card's mark says who knows that the card lies where it does, and whether it is face down.

It is an int, with one bit for lying face down, one for the spectators and one for each seat. In a
hand, to know a card is to know that the hand holds it. Elsewhere it is to know its very place.
"""

from collections.abc import Sequence

from cardrites.core.cards import C

FACE_DOWN, NOBODY = 1, 0
EVERYONE = ~FACE_DOWN


def mark_of(seat: int | None) -> int:
    """Return the mark of a card that only this seat knows. `None` is a spectator."""
    return 2 if seat is None else 4 << seat


def as_hand(cards: Sequence[C], marks: Sequence[int]) -> tuple[list[C], list[int]]:
    """Sort cards, and hand the marks of twins to the first of them.

    So a mark tells how many copies each seat knows of, and not which. When a copy is played, the
    first goes, and each seat is sure of one fewer.
    """
    order = sorted(range(len(cards)), key=lambda at: cards[at].index)
    hand, moved = [cards[at] for at in order], [marks[at] for at in order]
    for end in range(1, len(hand)):
        at = end
        while at and hand[at - 1] is hand[at]:
            moved[at - 1], moved[at] = moved[at - 1] | moved[at], moved[at - 1] & moved[at]
            at -= 1
    return hand, moved
