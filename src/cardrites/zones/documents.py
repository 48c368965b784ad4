"""The JSON of a game on zones. A card is stored by its code, and a zone by its label and seat."""

import sys
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial, reduce
from itertools import chain
from operator import or_
from typing import Generic, cast

import attrs

from cardrites.core.cards import BaseCard, C, canonical
from cardrites.core.codec.documents import Codec
from cardrites.core.codec.forms import Shapes
from cardrites.core.codec.shapes import Choice, Json, JsonSchema, Named, Nullable, Shape, fault
from cardrites.core.errors import ImpossiblePosition
from cardrites.core.fields import fields_of
from cardrites.core.game.events import Event
from cardrites.core.game.protocols import A, Game, version_of
from cardrites.core.rng import Rng
from cardrites.core.validation import as_int
from cardrites.core.wording import quoted
from cardrites.zones import views
from cardrites.zones.marks import EVERYONE, FACE_DOWN, mark_of
from cardrites.zones.news import Announced, Moved, Shuffled
from cardrites.zones.places import HIDDEN, Zone
from cardrites.zones.spreads import Spread
from cardrites.zones.views import S, View

_LONGEST_LIST = 100_000


@attrs.frozen
class StoredZone(Generic[C]):
    """A zone's cards. Places count from 0 at the bottom, and seats of `None` mean everyone."""

    zone: Zone
    cards: tuple[C | None, ...]
    face_down: tuple[int, ...]
    known_to: tuple[tuple[int, tuple[int, ...] | None], ...]
    pool: int
    unseen: tuple[C, ...]


@attrs.frozen
class StoredSpread(Generic[C]):
    zones: tuple[StoredZone[C], ...]
    rng: Rng | None


@attrs.frozen
class _SpreadShape(Shape):
    stored: Shape
    dealt: Spread[BaseCard]
    is_masked: bool

    def write(self, value: object) -> Json:
        assert isinstance(value, Spread)
        self._check_cards(value)  # What is written must open again.
        zones = tuple(_stored(value, zone) for zone in value.zones)
        return self.stored.write(StoredSpread(zones, value._rng))

    def read(self, data: Json, path: str) -> object:
        stored, spread = self.stored.read(data, path), self.dealt._copy()
        assert isinstance(stored, StoredSpread)
        if tuple(each.zone for each in stored.zones) != spread.zones:
            raise fault(path, "these are not the game's zones")
        spread._pools = tuple(
            as_int(z.pool, "a pool", 0, len(stored.zones) - 1) for z in stored.zones
        )
        spread._unseen = tuple(canonical(z.unseen) for z in stored.zones) if self.is_masked else ()
        spread._rng = stored.rng
        hidden = Counter(z.pool for z in stored.zones for card in z.cards if card is None)
        if (stored.rng is None) != self.is_masked or hidden != +Counter(
            dict(enumerate(map(len, spread._unseen)))
        ):
            raise fault(
                path, "a view lists its unseen cards, and a state has an rng and hides none"
            )
        for each in stored.zones:
            spread._put(
                each.zone, [card or cast("BaseCard", HIDDEN) for card in each.cards], _marks(each)
            )
        self._check_cards(spread)
        return spread

    def _check_cards(self, spread: Spread[BaseCard]) -> None:
        found, wanted = _every_card(spread), _every_card(self.dealt)
        if found != wanted:
            card = min((found - wanted) + (wanted - found))
            counts = f"{wanted[card]} of {card}, but this has {found[card]}"
            raise ImpossiblePosition(f"every card must lie in a zone: the game has {counts}")

    def schema(self, named: Named) -> JsonSchema:
        return self.stored.schema(named)


@attrs.frozen
class StoredView(Generic[S]):
    """A view, in which each hidden secret is `None`, and is listed by its field and its seat."""

    seat: int | None
    state: S
    sealed: tuple[tuple[str, int], ...]


@attrs.frozen
class _ViewShape(Shape):
    stored: Shape

    def write(self, value: object) -> Json:
        assert isinstance(value, View)
        sealed = tuple(
            (name, seat)
            for name, values in fields_of(value.state).items()
            for seat, each in enumerate(values if isinstance(values, tuple) else ())
            if each is HIDDEN
        )
        return self.stored.write(StoredView(value.seat, _with(value.state, sealed, None), sealed))

    def read(self, data: Json, path: str) -> object:
        stored = self.stored.read(data, path)
        assert isinstance(stored, StoredView)
        return View(stored.seat, _with(stored.state, stored.sealed, HIDDEN))

    def schema(self, named: Named) -> JsonSchema:
        return self.stored.schema(named)


def _every_card(spread: Spread[C]) -> Counter[C]:
    return Counter(chain(*map(spread.known, spread.zones), *spread._unseen))


def _with_a_seat_to_act(players: int, value: object) -> object:
    """Check the one field besides the cards whose meaning we know."""
    seat = fields_of(value.state if isinstance(value, View) else value).get("to_act")
    if seat not in (None, *range(players)):
        wanted = f"a seat from 0 to {players - 1}"
        raise ImpossiblePosition(f"to_act must be {wanted}, not {quoted(seat)}")
    return value


def _with(state: S, sealed: Iterable[tuple[str, int]], value: object) -> S:
    fields = fields_of(state)
    for name, seat in sealed:
        values = fields.get(name)
        if not (isinstance(values, tuple) and 0 <= seat < len(values)):
            raise fault("sealed", f"the state has no secret {quoted(name)} for that seat")
        fields[name] = (*values[:seat], value, *values[seat + 1 :])
    return type(state)(**fields)


def _stored(spread: Spread[C], zone: Zone) -> StoredZone[C]:
    (cards, marks), at = spread._opened(zone), spread._places[zone]
    return StoredZone(
        zone,
        tuple(None if card is HIDDEN else card for card in cards),
        tuple(place for place, mark in enumerate(marks) if mark & FACE_DOWN),
        tuple(
            (place, _seats(mark))
            for place, mark in enumerate(marks)
            if mark & EVERYONE != _usual(zone, mark & FACE_DOWN)
        ),
        spread._pools[at],
        spread._unseen[at] if spread._unseen else (),
    )


def _usual(zone: Zone, is_face_down: int) -> int:
    return 0 if is_face_down else zone._mark


def _seats(mark: int) -> tuple[int, ...] | None:
    return None if mark < 0 else tuple(s for s in range(mark.bit_length()) if mark & mark_of(s))


def _marks(stored: StoredZone[C]) -> list[int]:
    marks, last = [stored.zone._mark] * len(stored.cards), len(stored.cards) - 1
    for place in stored.face_down if stored.zone.seen_by == "all" else ():
        marks[as_int(place, "a card's place", 0, last)] = FACE_DOWN
    for place, seats in stored.known_to:
        known = [mark_of(as_int(seat, "a seat", 0, 999)) for seat in set(seats or ())]
        marks[as_int(place, "a card's place", 0, last)] |= EVERYONE if seats is None else sum(known)
    return marks


def codec_for(
    game: Game[S, A, View[S]], dealt: S, action: object, parse: Callable[[str], object]
) -> Codec:
    """Make the codec of a game. Its own events are those that its module defines."""
    spread, state = dealt.cards, type(dealt)
    card = type(next(card for zone in spread.zones for card in spread[zone]))
    given: dict[object, Shape] = {Zone: Choice({str(zone): zone for zone in spread.zones})}
    given[C] = Shapes({}, _LONGEST_LIST).of(card)
    plain = Shapes(given, _LONGEST_LIST)

    def with_spread(*, is_masked: bool) -> dict[object, Shape]:
        return given | {Spread: _SpreadShape(plain.of(StoredSpread), spread, is_masked)}

    in_view = with_spread(is_masked=True) | {Rng: Nullable(plain.of(Rng))}
    masked_state = Shapes(in_view, _LONGEST_LIST).of(state)
    view = _ViewShape(Shapes({views.S: masked_state}, _LONGEST_LIST).of(StoredView))
    module = type(game).__module__
    defined = vars(sys.modules[module]).values() if module in sys.modules else ()
    own = [kind for kind in defined if isinstance(kind, type) and Event in kind.__mro__[1:]]
    events = reduce(or_, [Moved, Shuffled, Announced, *own])
    return Codec(
        game=game.name,
        version=version_of(game),
        shapes=Shapes(with_spread(is_masked=False) | {View: view}, _LONGEST_LIST),
        types={"state": state, "view": View, "action": action, "event": events},
        parse_action=parse,
        check=partial(_with_a_seat_to_act, game.players),
    )
