"""All that a seat has seen since the deal, as a line of text and as the ones in a tensor.

Only choices, and cards as they come into sight, are kept: the rest follows from them by the rules.
docs/reference/encodings.md gives the layout.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

import attrs

from cardrites.core.wording import spaced
from cardrites.dream.engine.api import step
from cardrites.dream.formats.rl_encoding import DreamEncoding
from cardrites.dream.model import events
from cardrites.dream.model.actions import Action
from cardrites.dream.model.rules import Rules, cards_per_seat
from cardrites.dream.model.state import State
from cardrites.tarot import Card

_VERBS = (
    "show",
    "play",
    "play down",
    "reveal",
    "curse",
    "ascend",
    "discard",
    "return",
    "sacrifice",
    "exhume",
)


class _Choice(NamedTuple):
    """An action as one seat saw it. `place` is a bridge position, or the seat that is cursed."""

    seat: int
    verb: str
    card: Card | None
    place: int | None = None

    def __str__(self) -> str:
        place = "" if self.place is None else f" {self.place}"
        return f"{self.seat}: {self.verb}{place} {'?' if self.card is None else self.card}"


@attrs.frozen(slots=False)
class TensorLayout:
    """Where each fact lies in the tensor."""

    players: int
    rules: Rules

    @cached_property
    def most_actions(self) -> int:
        """Each seat picks for the opening, and each turn uses up a card of a deck."""
        # A move and an order can leave two cards to clean up. An ascent has no order, but three.
        in_a_turn = 4
        if self.rules.chain:
            # Besides that move and a last order, any card may be turned up and then cleaned up.
            in_a_turn = 2 + 2 * self.players * cards_per_seat(self.rules)
        return self.players + self.players * self.rules.deck_size * in_a_turn

    @cached_property
    def shapes(self) -> Mapping[str, tuple[int, ...]]:
        players, rules, cards = self.players, self.rules, len(self.rules.cards)
        places = DreamEncoding(players, rules).bridge_slots
        return {
            "seat": (players,),
            "hand": (cards,),
            "draws": (rules.deck_size, cards),
            "shown": (players, cards),
            "actors": (self.most_actions, players),
            "verbs": (self.most_actions, len(_VERBS)),
            "places": (self.most_actions, places),
            "cards": (self.most_actions, cards),
            "face_down": (players * rules.size, cards),
        }

    @cached_property
    def _starts(self) -> Mapping[str, int]:
        starts, size = {}, 0
        for part, shape in self.shapes.items():
            starts[part] = size
            size += math.prod(shape)
        return starts

    @cached_property
    def _columns(self) -> Mapping[Card, int]:
        return {card: column for column, card in enumerate(self.rules.cards)}

    def at(self, part: str, row: int, column: int | Card) -> int:
        """Return a place in the flat tensor."""
        if not isinstance(column, int):
            column = self._columns[column]
        return self._starts[part] + row * self.shapes[part][-1] + column


@attrs.frozen
class DreamMemory:
    """One seat's memory.

    Attributes:
        layout: Where each fact lies in the tensor.
        seat: The seat that remembers.
        text: The memory in words.
        ones: The places in the flat tensor that hold 1.
        actions: How many actions have been taken, which is the next action's row.
        draws: How many cards this seat has drawn, which is its next draw's row.
    """

    layout: TensorLayout
    seat: int
    text: str
    ones: tuple[int, ...]
    actions: int = 0
    draws: int = 0

    @classmethod
    def of_deal(cls, layout: TensorLayout, state: State, seat: int) -> DreamMemory:
        hand = state.seats[seat].hand
        ones = (layout.at("seat", 0, seat), *(layout.at("hand", 0, card) for card in hand))
        return cls(layout, seat, f"seat {seat}; hand {spaced(hand)}", ones)

    def after(self, before: State, action: Action, after: State) -> DreamMemory:
        at, row, draws = self.layout.at, self.actions, self.draws
        _, happened = step(before, action)
        first, *rest = [event.seen_by(self.seat) for event in happened]
        choice = _choice(first)
        words = [self.text, str(choice)]
        ones = [at("actors", row, choice.seat), at("verbs", row, _VERBS.index(choice.verb))]
        if choice.place is not None:
            ones.append(at("places", row, choice.place))
        if choice.card is not None:
            ones.append(at("cards", row, choice.card))
        for event in rest:
            if isinstance(event, events.Shown):
                words.append(f"shown {spaced(event.cards)}")
                ones += [at("shown", seat, card) for seat, card in enumerate(event.cards)]
            elif isinstance(event, events.Drew) and event.card is not None:
                words.append(f"drew {event.card}")
                ones.append(at("draws", draws, event.card))
                draws += 1
        if after.outcome is not None:
            for number, seat in enumerate(after.seats):
                if opened := [entry.card for entry in seat.bridge if not entry.face_up]:
                    words.append(f"{number} had {spaced(opened)} face down")
                    rows = enumerate(opened, number * after.rules.size)
                    ones += [at("face_down", slot, card) for slot, card in rows]
        text = "; ".join(words)
        return DreamMemory(self.layout, self.seat, text, (*self.ones, *ones), row + 1, draws)


def _choice(event: events.Event) -> _Choice:
    """Read the first event of an action, which tells the action itself."""
    match event:
        case events.Picked(seat, card):
            return _Choice(seat, "show", card)
        case events.Played(seat, card, face_up):
            return _Choice(seat, "play" if face_up else "play down", card)
        case events.Revealed(seat, card, position):
            return _Choice(seat, "reveal", card, position)
        case events.Cursed(seat, card, target):
            return _Choice(seat, "curse", card, target)
        case events.Ascended(seat, card):
            return _Choice(seat, "ascend", card)
        case events.Discarded(seat, card):
            return _Choice(seat, "discard", card)
        case events.TookBack(seat, card, position):
            return _Choice(seat, "return", card, position)
        case events.Sacrificed(seat, card, position):
            return _Choice(seat, "sacrifice", card, position)
        case events.Exhumed(seat, card):
            return _Choice(seat, "exhume", card)
        case _:
            raise AssertionError(f"no action begins with {event!r}")
