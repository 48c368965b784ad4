"""Dream as numbers. docs/learning.md gives the layout, which is fixed for each version."""

from collections.abc import Iterator, Sequence
from typing import TypeVar, assert_never, final, get_args

import attrs

from cardrites import tarot
from cardrites.core.game.rl_encoding import one_hot
from cardrites.dream.engine.endings import Ending
from cardrites.dream.model import actions
from cardrites.dream.model.orders import ORDERS
from cardrites.dream.model.rules import Rules, cards_per_seat
from cardrites.dream.model.state import Phase
from cardrites.dream.model.values import STANDARD_VALUES
from cardrites.dream.model.views import SeatView, View
from cardrites.tarot import Card

T = TypeVar("T")

_SUITS = ("majors", "wands", "cups", "swords", "pentacles")
_FROM_HAND = (actions.Show, actions.Discard, actions.Ascend)


@final
@attrs.frozen
class DreamEncoding:
    """Cards are chosen by their place in hand or on the table, and seats by how far on they sit."""

    players: int
    rules: Rules
    version: int = 1

    @property
    def hand_slots(self) -> int:
        """The size, a card for each rival's curse, the turn's draw, and one more in a chain."""
        return self.rules.size + self.players + 1

    @property
    def bridge_slots(self) -> int:
        """As many as for the hand, but a chain can exhume card after card."""
        return cards_per_seat(self.rules) * self.players if self.rules.chain else self.hand_slots

    @property
    def action_count(self) -> int:
        return self._exhumes + len(tarot.DECK)

    @property
    def observation_size(self) -> int:
        seat = (
            6
            + self.rules.size
            + self.bridge_slots * (3 + self._card_size)
            + self.rules.most_curses * self._card_size
            + 2 * len(tarot.DECK)
        )
        return 15 + self.hand_slots * (1 + self._card_size) + self.players * (3 + seat)

    @property
    def _card_size(self) -> int:
        """Where values are changed, two cards may share one, so the rank is given too."""
        return 1 + len(_SUITS) + len(ORDERS) + (self.rules.values is not STANDARD_VALUES)

    @property
    def _reveals(self) -> int:
        return (self.players + 4) * self.hand_slots

    @property
    def _exhumes(self) -> int:
        return self._reveals + 3 * self.bridge_slots + 2 * self.rules.most_curses

    def action_id(self, view: View, action: actions.Action) -> int:
        me = view.seat or 0
        match action:
            case actions.Show() | actions.Discard() | actions.Ascend():
                block = _FROM_HAND.index(type(action))
            case actions.Play():
                block = 3 + action.down
            case actions.Curse():
                block = 4 + (action.target - me) % self.players
            case actions.Reveal():
                return self._reveals + action.position
            case actions.TakeBack() | actions.Sacrifice():
                first = self._reveals + self.bridge_slots
                if isinstance(action, actions.Sacrifice):
                    first += self.bridge_slots + self.rules.most_curses
                if isinstance(action.target, int):
                    return first + action.target
                return first + self.bridge_slots + view.seats[me].curses.index(action.target)
            case actions.Exhume():
                return self._exhumes + action.card.index
            case _:
                assert_never(action)
        return block * self.hand_slots + view.hand.index(action.card)

    def observe(self, view: View) -> list[float]:
        me = view.seat or 0
        onwards = [(me + step) % self.players for step in range(self.players)]
        numbers = [
            *one_hot(view.phase, get_args(Phase)),
            *one_hot(view.order, ORDERS),
            *one_hot(view.outcome and view.outcome.ending, get_args(Ending)),
            float(view.called),
            *one_hot(view.seat, range(self.players)),
            *one_hot(view.turn, onwards),
            *one_hot(view.to_act, onwards),
        ]
        for card in _slots(view.hand, self.hand_slots):
            numbers += [*self._card(card), float(card is not None and card is view.seats[me].pick)]
        for seat in onwards:
            numbers += self._seat(view.seats[seat])
        return numbers

    def is_out(self, view: View) -> bool:
        return view.seats[view.seat or 0].imploded

    def _seat(self, seat: SeatView) -> Iterator[float]:
        short = self.rules.target - seat.score
        yield from one_hot(seat.size, range(1, self.rules.size + 1))
        yield from (max(0, min(1, short / 42)), max(0, min(1, -short / 42)), float(short == 0))
        yield from (float(seat.imploded), seat.hand_count / self.hand_slots)
        yield seat.deck_count / self.rules.deck_size
        for entry in _slots(seat.bridge, self.bridge_slots):
            lying = entry and ("up" if entry.face_up else "dealt" if entry.dealt else "played")
            yield from one_hot(lying, ("up", "dealt", "played"))
            yield from self._card(entry and entry.card)
        for curse in _slots(seat.curses, self.rules.most_curses):
            yield from self._card(curse)
        discarded, known = [0.0] * len(tarot.DECK), [0.0] * len(tarot.DECK)
        for card in seat.discard:
            discarded[card.index] = 1
        for card in seat.known:
            known[card.index] = 1 / (1 + sum(card in entry.may_be for entry in seat.bridge))
        yield from discarded + known

    def _card(self, card: Card | None) -> list[float]:
        if card is None:
            return [0.0] * self._card_size
        order = self.rules.orders[card]
        value = self.rules.values.of
        numbers = [value[card] / max(21, *value.values()), *one_hot(card.suit, _SUITS)]
        return [*numbers, *one_hot(order, ORDERS), card.rank / 21][: self._card_size]


def _slots(items: Sequence[T], size: int) -> list[T | None]:
    return [*items, *[None] * (size - len(items))]
