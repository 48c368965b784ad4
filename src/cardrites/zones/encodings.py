"""A game on zones as numbers."""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Generic

from cardrites.core.errors import InvalidArgument
from cardrites.core.fields import fields_of
from cardrites.core.game.protocols import A
from cardrites.core.game.rl_encoding import numbered
from cardrites.zones.places import HIDDEN
from cardrites.zones.views import S, View

_BITS_OF_A_WORD = 12


class ZoneEncoding(Generic[S, A]):
    """Numbers the actions in the order given, and observes the seat, the zones and the fields.

    For each zone there is its size, and for each card how many copies are known to be there. A zone
    that keeps its order also says how near the top each card is.
    """

    version = 1

    def __init__(self, dealt: S, players: int, actions: Sequence[A]) -> None:
        spread = dealt.cards
        self._copies = Counter(card for zone in spread.zones for card in spread[zone])
        self._places = numbered(sorted(self._copies))
        self._ids = numbered(dict.fromkeys(actions))
        self._players = players
        self._slots = {
            name: max(len(value), players) if isinstance(value, tuple) else 1
            for name, value in fields_of(dealt).items()
            if name not in ("cards", "to_act", "outcome")
        }
        self.action_count = len(self._ids)
        self.observation_size = len(self.observe(View(None, dealt)))

    def action_id(self, view: View[S], action: A, /) -> int:
        if action not in self._ids:
            raise InvalidArgument(f"{action} is legal, but all_actions does not list it")
        return self._ids[action]

    def observe(self, view: View[S], /) -> list[float]:
        state, seats = view.state, range(self._players)
        numbers = [float(seat == who) for who in (view.seat, state.to_act) for seat in seats]
        for zone in state.cards.zones:
            cards = state.cards[zone]
            held, height = [0.0] * len(self._places), [0.0] * len(self._places)
            for depth, card in zip(range(len(cards), 0, -1), cards, strict=True):
                if card is not HIDDEN:
                    at = self._places[card]
                    held[at], height[at] = min(1, held[at] + 1 / self._copies[card]), 1 / depth
            numbers += [len(cards) / self._copies.total(), *held]
            if zone.seen_by != "owner":
                numbers += height
        fields = fields_of(state)
        for name, slots in self._slots.items():
            value = fields[name]
            values = [*(value if isinstance(value, tuple) else [value]), *[None] * slots]
            numbers += [number for each in values[:slots] for number in _as_numbers(each)]
        return numbers


def _as_numbers(value: object) -> Iterator[float]:
    """Squeeze a number to between 0 and 1. Anything else but `None` gets bits of its checksum."""
    is_number = isinstance(value, int | float)
    yield 0.5 + value / (2 * abs(value) + 20) if isinstance(value, int | float) else 0.0
    bits = 0 if is_number or value is None else zlib.crc32(_spelled(value).encode())
    yield from (float(bits >> place & 1) for place in range(_BITS_OF_A_WORD))


def _spelled(value: object) -> str:
    return repr(sorted(map(repr, value)) if isinstance(value, frozenset) else value)
