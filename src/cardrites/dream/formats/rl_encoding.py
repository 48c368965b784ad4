"""Dream as numbers. docs/reference/encodings.md gives each version's fixed layout."""

from functools import cached_property
from typing import assert_never, final, get_args

import attrs

from cardrites import tarot
from cardrites.core.game.rl_encoding import NumberBuffer, SparseEncoding, numbered
from cardrites.dream.engine.endings import Ending
from cardrites.dream.model import actions
from cardrites.dream.model.orders import ORDERS
from cardrites.dream.model.rules import Rules, cards_per_seat
from cardrites.dream.model.state import Phase
from cardrites.dream.model.values import STANDARD_VALUES
from cardrites.dream.model.views import BridgeCardView, SeatView, View
from cardrites.tarot import Card

_PHASES = numbered(get_args(Phase))
_ORDERS = numbered(ORDERS, len(_PHASES))
_ENDINGS = numbered(get_args(Ending), len(_PHASES) + len(_ORDERS))
_CALLED = len(_PHASES) + len(_ORDERS) + len(_ENDINGS)
# A card is its value, and then these.
_SUITS = numbered(("majors", "wands", "cups", "swords", "pentacles"), 1)
_ORDER_OF_CARD = numbered(ORDERS, 1 + len(_SUITS))
# The action ids begin with a block for each of these, with an id for each slot of the hand.
# A block for cursing each other seat comes next.
_SHOW, _DISCARD, _ASCEND, _PLAY_UP, _PLAY_DOWN = range(5)


@final
@attrs.frozen(slots=False)
class DreamEncoding(SparseEncoding[View]):
    """Cards are chosen by their place in hand or on the table, and seats by how far on they sit."""

    players: int
    rules: Rules
    version: int = 1

    @cached_property
    def hand_slots(self) -> int:
        """The size, a card for each rival's curse, the turn's draw, and one more in a chain."""
        return self.rules.size + self.players + 1

    @cached_property
    def bridge_slots(self) -> int:
        """As many as for the hand, but a chain can exhume card after card."""
        return cards_per_seat(self.rules) * self.players if self.rules.chain else self.hand_slots

    @cached_property
    def action_count(self) -> int:
        return self._first_exhume_id + len(tarot.DECK)

    @cached_property
    def observation_size(self) -> int:
        seat = (
            6
            + self.rules.size
            + self.bridge_slots * (3 + self._card_size)
            + self.rules.most_curses * self._card_size
            + 2 * len(tarot.DECK)
        )
        return _CALLED + 1 + self.hand_slots * (1 + self._card_size) + self.players * (3 + seat)

    @cached_property
    def _card_size(self) -> int:
        """Where values are changed, two cards may share one, so the rank is given too."""
        size = 1 + len(_SUITS) + len(ORDERS)
        return size if self.rules.values is STANDARD_VALUES else size + 1

    @cached_property
    def _highest_value(self) -> int:
        return max(21, *self.rules.values.of.values())

    @cached_property
    def _first_reveal_id(self) -> int:
        return (self.players + 4) * self.hand_slots

    @cached_property
    def _first_exhume_id(self) -> int:
        return self._first_reveal_id + 3 * self.bridge_slots + 2 * self.rules.most_curses

    def action_id(self, view: View, action: actions.Action) -> int:
        me = view.seat or 0
        match action:
            case actions.Play():
                block = _PLAY_DOWN if action.down else _PLAY_UP
            case actions.Curse():
                block = _PLAY_DOWN + (action.target - me) % self.players
            case actions.Show():
                block = _SHOW
            case actions.Discard():
                block = _DISCARD
            case actions.Ascend():
                block = _ASCEND
            case actions.Reveal():
                return self._first_reveal_id + action.position
            case actions.TakeBack() | actions.Sacrifice():
                return self._target_id(action, view.seats[me])
            case actions.Exhume():
                return self._first_exhume_id + action.card.index
            case _:
                assert_never(action)
        return block * self.hand_slots + view.hand.index(action.card)

    def _target_id(self, action: actions.TakeBack | actions.Sacrifice, seat: SeatView) -> int:
        """After the reveals come the returns and the sacrifices: the bridge's, then the curses'."""
        first = self._first_reveal_id + self.bridge_slots
        if isinstance(action, actions.Sacrifice):
            first += self.bridge_slots + self.rules.most_curses
        if isinstance(action.target, int):
            return first + action.target
        return first + self.bridge_slots + seat.curses.index(action.target)

    def is_out(self, view: View) -> bool:
        return view.seats[view.seat or 0].imploded

    def _write_observation(self, view: View, zeros: NumberBuffer) -> None:
        me, players = view.seat or 0, self.players
        zeros[_PHASES[view.phase]] = 1.0
        if view.order:
            zeros[_ORDERS[view.order]] = 1.0
        if view.outcome:
            zeros[_ENDINGS[view.outcome.ending]] = 1.0
        zeros[_CALLED] = float(view.called)
        at = _CALLED + 1
        # The viewer's seat is counted from seat 0, and the other two from the viewer.
        for seat, first in ((view.seat, 0), (view.turn, me), (view.to_act, me)):
            if seat is not None:
                zeros[at + (seat - first) % players] = 1.0
            at += players
        size = self._card_size
        for slot, card in enumerate(view.hand):
            self._write_card(card, zeros, at + slot * (size + 1))
            zeros[at + slot * (size + 1) + size] = float(card is view.seats[me].pick)
        at += self.hand_slots * (size + 1)
        for step in range(players):
            at = self._write_seat(view.seats[(me + step) % players], zeros, at)

    def _write_seat(self, seat: SeatView, zeros: NumberBuffer, at: int) -> int:
        """Write a seat from a place onwards, and return the place after it."""
        rules, size = self.rules, self._card_size
        zeros[at + seat.size - 1] = 1.0
        at += rules.size
        short = rules.target - seat.score
        if short > 0:
            zeros[at] = min(1.0, short / 42)
        elif short < 0:
            zeros[at + 1] = min(1.0, -short / 42)
        else:
            zeros[at + 2] = 1.0
        zeros[at + 3] = float(seat.imploded)
        zeros[at + 4] = seat.hand_count / self.hand_slots
        zeros[at + 5] = seat.deck_count / rules.deck_size
        at += 6
        for slot, entry in enumerate(seat.bridge):
            self._write_bridge_card(entry, zeros, at + slot * (3 + size))
        at += self.bridge_slots * (3 + size)
        for slot, curse in enumerate(seat.curses):
            self._write_card(curse, zeros, at + slot * size)
        at += rules.most_curses * size
        for card in seat.discard:
            zeros[at + card.index] = 1.0
        at += len(tarot.DECK)
        for card in seat.known:
            # A known card is in the hand, or is one of these.
            face_down = [entry for entry in seat.bridge if card in entry.may_be]
            zeros[at + card.index] = 1 / (1 + len(face_down))
        return at + len(tarot.DECK)

    def _write_bridge_card(self, entry: BridgeCardView, zeros: NumberBuffer, at: int) -> None:
        if entry.face_up:
            zeros[at] = 1.0
        elif entry.dealt:
            zeros[at + 1] = 1.0
        else:
            zeros[at + 2] = 1.0
        if entry.card is not None:
            self._write_card(entry.card, zeros, at + 3)

    def _write_card(self, card: Card, zeros: NumberBuffer, at: int) -> None:
        rules = self.rules
        zeros[at] = rules.values.of[card] / self._highest_value
        zeros[at + _SUITS[card.suit]] = 1.0
        zeros[at + _ORDER_OF_CARD[rules.orders._by_index[card.index]]] = 1.0
        if rules.values is not STANDARD_VALUES:
            zeros[at + self._card_size - 1] = card.rank / 21
