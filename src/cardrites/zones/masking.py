"""From a spread to what one seat knows of it, and back again by guessing."""

from typing import cast

from cardrites.core.cards import C, canonical
from cardrites.core.rng import Rng
from cardrites.zones.marks import EVERYONE, FACE_DOWN, mark_of
from cardrites.zones.places import HIDDEN
from cardrites.zones.spreads import Pile, Spread


def masked(spread: Spread[C], seat: int | None) -> Spread[C]:
    """Hide the cards that a seat does not know, who else knows what, and the generator."""
    own = mark_of(seat)
    hidden = cast("C", HIDDEN)  # So that one class serves for a state and for its view.
    piles: list[Pile[C]] = []
    unseen: list[tuple[C, ...]] = [()] * len(spread._piles)
    for zone, pile, pool in zip(spread._places, spread._piles, spread._pools, strict=True):
        cards, marks = pile
        if marks:
            lying = list(zip(cards, marks, strict=True))
            unseen[pool] += tuple([card for card, mark in lying if not mark & own])
            seen = [card if mark & own else hidden for card, mark in lying]
            plain = tuple([mark & FACE_DOWN or zone._mark for mark in marks])
            shown = canonical(seen) if zone.seen_by == "owner" else tuple(seen)
            pile = shown, plain if FACE_DOWN in plain else ()
        elif cards and not zone._mark & own:
            unseen[pool] += cards
            pile = (hidden,) * len(cards), ()
        piles.append(pile)
    view = spread._copy()
    view._piles, view._rng, view._glimpses, view._news = tuple(piles), None, 0, None
    view._unseen = tuple([cards and canonical(cards) for cards in unseen])
    return view


def guessed(view: Spread[C], seat: int | None, rng: Rng) -> Spread[C]:
    """Deal each pool's unseen cards into its hidden places."""
    spread, pools = view._copy(), []
    for unseen in view._unseen:
        if unseen:
            unseen, rng = rng.shuffle(unseen)
        pools.append(iter(unseen))
    for zone, pool in zip(view._places, view._pools, strict=True):
        cards, marks = view._opened(zone)
        for at, card in enumerate(cards):
            if card is HIDDEN:
                cards[at] = next(pools[pool])
            else:
                marks[at] |= EVERYONE if seat is None else mark_of(seat)
        spread._put(zone, cards, marks)
    spread._rng, spread._unseen = rng, ()
    return spread
