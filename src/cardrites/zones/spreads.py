"""Every card of a game, where it lies, and who knows it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Generic, Self, TypeAlias, TypeVar, final

from cardrites.core.cards import BaseCard, C, canonical
from cardrites.core.errors import InvalidArgument
from cardrites.core.game.events import Event
from cardrites.core.rng import Rng, Seed
from cardrites.core.validation import as_instance, as_int, as_tuple
from cardrites.core.wording import counted, quoted
from cardrites.zones.marks import EVERYONE, FACE_DOWN, as_hand, mark_of
from cardrites.zones.news import Announced, Moved, Shuffled
from cardrites.zones.places import HIDDEN, Zone

T = TypeVar("T")
Pile: TypeAlias = tuple[tuple[C, ...], tuple[int, ...]]
"""A zone's cards, and their marks. It has no marks if each is just as the zone says."""


@final
class Spread(Generic[C]):
    """Every card of a game, where it lies, and who knows it.

    `spread[zone]` is the zone's cards, from the bottom to the top. A spread never changes, so each
    method that moves cards returns a new one. It remembers what each seat has seen, and forgets
    what the seat can no longer be sure of.

    Args:
        zones: Every zone of the game, in the order in which a page shows them.
        cards: Every card of the game. They are the same for every seed, so put any that a deal
            leaves out in a zone of their own. They all begin in the first zone.
        seed: The seed that your game's `new` was given. It decides every shuffle.

    Examples:
        >>> from cardrites import french
        >>> from cardrites.zones import Spread, Zone
        >>> stock, hand = Zone("Stock", seen_by="nobody"), Zone("Hand", seen_by="owner", seat=0)
        >>> cards = Spread([stock, hand], french.DECK, seed=7).shuffle(stock).draw(3, stock, hand)
        >>> cards[hand]
        (3H, 9H, 9S)
    """

    __slots__ = ("_glimpses", "_news", "_piles", "_places", "_pools", "_rng", "_unseen")

    _places: dict[Zone, int]
    _piles: tuple[Pile[C], ...]
    # Zones between which a card has gone unseen share a pool. Everyone knows what a pool holds.
    _pools: tuple[int, ...]
    _rng: Rng | None  # A view has none.
    _unseen: tuple[tuple[C, ...], ...]  # In a view, the hidden cards of each pool.
    _glimpses: int  # How often anyone has learnt of a card.
    _news: tuple[Event, ...] | None  # It is kept only while `Game.step` runs.

    def __init__(self, zones: Iterable[Zone], cards: Iterable[C], seed: Seed) -> None:
        listed = [as_instance(zone, Zone, "a zone") for zone in as_tuple(zones, "the zones")]
        if not listed or len(set(map(str, listed))) < len(listed):
            raise InvalidArgument("there must be zones, and no two with the same label and seat")
        deck = as_tuple(cards, "the cards")
        if len({type(card) for card in deck}) != 1 or not isinstance(deck[0], BaseCard):
            advice = "all French, all tarot, or all of one class of decks.Card"
            raise InvalidArgument(f"a spread needs cards that are {advice}, not {quoted(deck)}")
        first = canonical(deck) if listed[0].seen_by == "owner" else deck
        self._places = {zone: at for at, zone in enumerate(listed)}
        self._piles = ((first, ()), *[((), ())] * (len(listed) - 1))
        self._pools, self._rng = tuple(range(len(listed))), Rng(seed)
        self._unseen, self._glimpses, self._news = (), 0, None

    # What lies where.

    @property
    def zones(self) -> tuple[Zone, ...]:
        """Every zone, as they were given."""
        return tuple(self._places)

    def __getitem__(self, zone: Zone) -> tuple[C, ...]:
        try:
            return self._piles[self._places[zone]][0]
        except KeyError:
            raise _no_such(zone) from None

    def face_up(self, zone: Zone) -> tuple[C, ...]:
        """Return the cards of an open zone that do not lie face down."""
        cards, marks = self._piles[self._place(zone)]
        if not marks:
            return cards if zone.seen_by == "all" else ()
        return tuple(
            [c for c, mark in zip(cards, marks, strict=True) if mark == zone._mark == EVERYONE]
        )

    def known(self, zone: Zone) -> tuple[C, ...]:
        """In a view, return the cards of a zone that are not `HIDDEN`."""
        return tuple([card for card in self[zone] if card is not HIDDEN])

    def unseen(self, zone: Zone) -> tuple[C, ...]:
        """In a view, return all the cards that a hidden card of this zone could be."""
        return self._unseen[self._pools[self._place(zone)]] if self._unseen else ()

    # Moving cards.

    def move(
        self, cards: Iterable[C], source: Zone, target: Zone, *, face_down: bool = False
    ) -> Spread[C]:
        """Move some cards that you name, in that order, to the top of another zone.

        With `face_down`, they lie hidden in a zone that is otherwise open. If `source` is not
        open, a seat that does not see them arrive can't tell which cards were picked.

        Raises:
            InvalidArgument: If a card is not in `source`.
        """
        if isinstance(cards, BaseCard):
            raise InvalidArgument("move takes a list of cards: write [card]")
        rest, marks = self._opened(source)
        moving, their_marks = tuple(cards), []
        for card in moving:
            at = _find(card, rest, marks, source)
            del rest[at]
            their_marks.append(marks.pop(at))
        is_picked = source.seen_by != "all"
        return self._moved(moving, their_marks, source, (rest, marks), target, face_down, is_picked)

    def draw(self, count: int, source: Zone, target: Zone, *, face_down: bool = False) -> Spread[C]:
        """Move cards one at a time from the top of a zone, or at random from a hand.

        Raises:
            InvalidArgument: If `source` has too few cards.
        """
        rest, marks = self._opened(source)
        if as_int(count, "the number of cards", 0) > len(rest):
            have = counted(len(rest), "card")
            raise InvalidArgument(f"{count} can't be drawn, as the {source} has {have}")
        if source.seen_by == "owner":
            shuffled, spread = self._shuffled(rest)
            return spread.move(shuffled[:count], source, target, face_down=face_down)
        moving, their_marks = (
            [rest.pop() for _ in range(count)],
            [marks.pop() for _ in range(count)],
        )
        return self._moved(moving, their_marks, source, (rest, marks), target, face_down)

    def deal(self, count: int, source: Zone, targets: Sequence[Zone]) -> Spread[C]:
        """Deal so many cards to each of some zones, a card at a time round the table."""
        cards, marks = self._opened(source)
        size, spread = as_int(count, "the number of cards", 0) * len(targets), self
        if size > len(cards) or source.seen_by == "owner":
            raise InvalidArgument(f"{size} cards can't be dealt from the top of the {source}")
        rest = cards[: len(cards) - size], marks[: len(cards) - size]
        for turn, target in enumerate(targets):
            share = slice(turn, size, len(targets))
            spread = spread._moved(cards[::-1][share], marks[::-1][share], source, rest, target)
        return spread

    def shuffle(self, zone: Zone) -> Spread[C]:
        """Shuffle a zone. Nobody then knows where its hidden cards lie. A hand stays sorted."""
        cards, marks = self._opened(zone)
        if zone.seen_by == "owner":
            return self
        order, spread = self._shuffled(range(len(cards)))
        order = order[::-1]  # The first of the shuffle goes on top.
        forgotten = [marks[at] & FACE_DOWN or zone._mark for at in order]
        spread._put(zone, [cards[at] for at in order], forgotten)
        return spread.announce(Shuffled(zone))

    def gather(self, zone: Zone) -> Spread[C]:
        """Put every card of the game into one zone, and shuffle them, as for a new deal."""
        spread = self._copy()
        spread._piles = (((), ()),) * len(self._piles)
        spread._pools = tuple(range(len(self._piles)))
        cards = canonical(card for cards, _ in self._piles for card in cards)
        spread._put(zone, cards, [zone._mark] * len(cards))
        return spread.shuffle(zone)

    # Telling the players.

    def show(self, cards: Iterable[C], zone: Zone, *, to: Iterable[int] | None = None) -> Spread[C]:
        """Let some seats, or everyone, see cards that stay where they are.

        A face-down card that everyone is shown is turned face up. Of twins, the top one is shown.
        """
        held, marks = self._opened(zone)
        seers = EVERYONE if to is None else sum(map(mark_of, set(to)))
        shown, spread, left = tuple(cards), self._copy(), list(range(len(held)))
        for card in shown:
            at = left.pop(_find(card, [held[at] for at in left], (), zone))
            spread._glimpses += bool(seers & ~marks[at])
            marks[at] = EVERYONE if to is None else marks[at] | seers
        spread._put(zone, held, marks)
        told = seers | zone._mark if zone.seen_by == "owner" else seers
        return spread.announce(Moved(zone, zone, shown, marks=(told,) * len(shown)))

    def announce(self, event: Event | str, *seats: int) -> Spread[C]:
        """Add an event of your own to the news of this action.

        Args:
            event: An `Event`, or a sentence for everyone, with `{}` in place of each seat's name.
            seats: The seats that the sentence names.
        """
        if self._news is None:
            return self
        spread = self._copy()
        spread._news = (*self._news, Announced(event, seats) if isinstance(event, str) else event)
        return spread

    # A spread is changed only while it is a new copy.

    def _moved(
        self,
        cards: Sequence[C],
        marks: list[int],
        source: Zone,
        rest: tuple[list[C], list[int]],
        target: Zone,
        face_down: bool = False,
        is_picked: bool = False,
    ) -> Spread[C]:
        if not cards:
            return self
        if face_down and target.seen_by == "owner":
            raise InvalidArgument(f"a card can't lie face down in the {target}, which is a hand")
        arrival = FACE_DOWN if face_down and target.seen_by == "all" else target._mark
        left, left_marks = rest
        stay_apart = target.seen_by != "owner" and len(cards) > 1
        if is_picked and (left or stay_apart):
            # Whoever does not see the cards arrive can't tell which of the zone's they were.
            sure = source._mark | arrival
            after = [sure] * len(cards)
            if arrival != EVERYONE:
                left_marks = [mark & sure for mark in left_marks]
        else:
            after = [mark & EVERYONE | arrival for mark in marks]
        spread = self._copy()
        spread._put(source, left, left_marks)
        held, held_marks = spread._opened(target)
        spread._put(target, [*held, *cards], held_marks + after)
        if after != marks:
            spread._glimpses += any(
                new & ~old & EVERYONE for old, new in zip(marks, after, strict=True)
            )
        if max(after) >= 0:  # Only a mark that has every seat's bit is negative.
            spread._join_pools(source, target)
        if self._news is None:
            return spread
        return spread.announce(Moved(source, target, tuple(cards), marks=tuple(after)))

    def _opened(self, zone: Zone) -> tuple[list[C], list[int]]:
        cards, marks = self._piles[self._place(zone)]
        return list(cards), list(marks) if marks else [zone._mark] * len(cards)

    def _put(self, zone: Zone, cards: Sequence[C], marks: Sequence[int]) -> None:
        is_usual = marks.count(zone._mark) == len(marks)
        if zone.seen_by == "owner":
            cards, marks = (canonical(cards), ()) if is_usual else as_hand(cards, marks)
        piles = list(self._piles)
        piles[self._places[zone]] = tuple(cards), () if is_usual else tuple(marks)
        self._piles = tuple(piles)

    def _join_pools(self, one: Zone, other: Zone) -> None:
        low, high = sorted(self._pools[self._places[zone]] for zone in (one, other))
        if low != high:
            self._pools = tuple([low if pool == high else pool for pool in self._pools])

    def _shuffled(self, items: Iterable[T]) -> tuple[tuple[T, ...], Spread[C]]:
        if self._rng is None:
            raise InvalidArgument("a view can't be shuffled: resample it first")
        spread = self._copy()
        shuffled, spread._rng = self._rng.shuffle(items)
        return shuffled, spread

    def _place(self, zone: Zone) -> int:
        try:
            return self._places[zone]
        except KeyError:
            raise _no_such(zone) from None

    def _copy(self) -> Self:
        spread = object.__new__(type(self))
        spread._places, spread._piles, spread._pools = self._places, self._piles, self._pools
        spread._rng, spread._unseen = self._rng, self._unseen
        spread._glimpses, spread._news = self._glimpses, self._news
        return spread

    def _parts(self) -> tuple[object, ...]:
        return self._piles, self._pools, self._rng, self._unseen, self.zones

    def __eq__(self, other: object) -> bool:
        return self._parts() == other._parts() if isinstance(other, Spread) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._parts()[:3])

    def __repr__(self) -> str:
        piles = [f"{zone}: {' '.join(map(str, self[zone]))}" for zone in self.zones if self[zone]]
        return f"<Spread {', '.join(piles)}>"


def _find(card: C, cards: list[C], marks: Sequence[int], zone: Zone) -> int:
    """Of twins, find a hand's first. Elsewhere find the top one, and one that is face up if any."""
    try:
        if zone.seen_by == "owner":
            return cards.index(card)
        top = len(cards) - 1 - cards[::-1].index(card)
    except ValueError:
        raise InvalidArgument(f"{quoted(card)} is not in the {zone}") from None
    if marks and marks[top] & FACE_DOWN:
        face_up = [at for at in range(top) if cards[at] is card and not marks[at] & FACE_DOWN]
        return max(face_up, default=top)
    return top


def _no_such(zone: object) -> InvalidArgument:
    return InvalidArgument(f"{quoted(zone)} is not among the zones that the spread was made with")
