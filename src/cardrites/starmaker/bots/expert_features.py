"""A view as the inputs of the expert's two networks."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeAlias

from cardrites.bots.networks import Inputs
from cardrites.french import Card
from cardrites.starmaker.bots.winnable import Prize
from cardrites.starmaker.engine.resampling import unseen_challenges
from cardrites.starmaker.model.payments import makes, reach, widened
from cardrites.starmaker.model.values import RankValues
from cardrites.starmaker.model.views import View

Group: TypeAlias = tuple[Sequence[int], float]
"""Some inputs, and the share to which each is present."""

KINDS = 26  # Thirteen values, in each colour.
PRIZES: tuple[Prize, ...] = ((), ("crisis",), ("companion",), ("crisis", "companion"))

# The trained weights follow the order in which the inputs are made.
VALUE_INPUTS = Inputs()
_DECK = VALUE_INPUTS.kinds(KINDS)
_NEXT_HAND = VALUE_INPUTS.kinds(KINDS)
_LATER_HAND = VALUE_INPUTS.kinds(KINDS)
_UNSEEN = VALUE_INPUTS.kinds(KINDS)
_VISITS_LEFT = VALUE_INPUTS.scale(0, 9)
_DECK_SIZE = VALUE_INPUTS.scale(10, 25)
_DRAW_SIZE = VALUE_INPUTS.scale(5, 16)
_WANTED_BY_SPARE = [VALUE_INPUTS.scale(0, 6) for _ in range(5)]
_SPARE = [VALUE_INPUTS.scale(0, 5) for _ in range(2)]
_CERTAIN = VALUE_INPUTS.scale(0, 5)

STOP_INPUTS = Inputs(VALUE_INPUTS)
_HAND = STOP_INPUTS.kinds(KINDS)
_NEXT_CARD = STOP_INPUTS.kinds(KINDS)
_TO_ANSWER = STOP_INPUTS.scale(1, 3)
_PAYS, _WOULD_PAY = STOP_INPUTS.kinds(2)
_PAYABLE = STOP_INPUTS.kinds(13)
_TO_RESHUFFLE = STOP_INPUTS.scale(1, 4)


@lru_cache(maxsize=64)
def kinds_of(values: RankValues) -> dict[Card, int]:
    """Cards of one value and colour pay alike. One above a king is taken for a king."""
    kinds = {}
    for card, value in values.of.items():
        first_of_colour = 13 if card.is_red else 0
        kinds[card] = first_of_colour + min(value, 13) - 1
    return kinds


class Prospects:
    """Describes the next visit, if the player were to draw no more on this one.

    Attributes:
        unseen: The challenges that the player had not seen when this visit began.
    """

    def __init__(self, view: View) -> None:
        self._view, self._kinds = view, kinds_of(view.rules.values)
        self._visits_left = view.rules.visits - view.visit - 1
        hand = view.rules.questions
        faced = [card for card in (view.crisis, view.companion) if card]
        self.unseen = unseen_challenges(view) + faced
        discards, draw = view.discard + view.hand, sum(view.draw_layers, ())
        self._deck = self._inputs(_DECK, draw + discards)
        self._fixed: list[Group] = [(self._inputs(_UNSEEN, self.unseen), 10 / len(self.unseen))]
        self._discards = self._inputs(_LATER_HAND, discards)
        self._discards_drawn = 0
        # Before the Final, every card is shuffled, so their order is nothing to it.
        if self._visits_left:
            self._discards_drawn = max(0, 2 * hand - len(draw))
            next_hand = self._expected(_NEXT_HAND, 0, hand)
            certain = sum([len(inputs) for inputs, share in next_hand if share == 1])
            self._fixed += next_hand + self._expected(_LATER_HAND, hand, 2 * hand)
            self._fixed.append(([_DRAW_SIZE[len(draw)], _CERTAIN[certain]], 1))

    def after(self, won: Prize) -> list[Group] | None:
        """Describe the next visit after these wins, or give `None` if the journey would be lost.

        The cards that are won are left out, for `prize` to describe.
        """
        view = self._view
        crises = view.crises_won + won.count("crisis")
        companions = view.companions_won + won.count("companion")
        standing = [0, _VISITS_LEFT[self._visits_left], _DECK_SIZE[len(self._deck) + len(won)]]
        for count, by_spare in zip(sorted([crises, companions]), _SPARE, strict=True):
            wanted = max(0, view.rules.needed - count)
            spare = self._visits_left - wanted
            if spare < 0:
                return None
            standing.append(_WANTED_BY_SPARE[min(spare, 4)][wanted])
            standing.append(by_spare[spare if wanted else 5])
        of_deck, of_discards = self._shares(len(won))
        return [(standing, 1), (self._deck, of_deck), (self._discards, of_discards), *self._fixed]

    def prize(self, kind: int, won: int) -> list[Group]:
        """Describe a card of some kind, as one of so many that are won."""
        of_deck, of_discards = self._shares(won)
        return [([_DECK[kind]], of_deck), ([_LATER_HAND[kind]], of_discards)]

    def stopping(self) -> list[Group]:
        """Describe the choice of whether to draw again."""
        view, values = self._view, self._view.rules.values
        costs = Counter([values.of[card] for card in self.unseen])
        sums, top = reach(view.hand, values), view.draw_layers[0]

        def payable(sums: int) -> int:
            return sum([cards for cost, cards in costs.items() if makes(sums, cost)])

        now = payable(sums)
        gain = sum([payable(widened(sums, card, values)) for card in top]) / len(top) - now
        present = [
            *self._inputs(_HAND, view.hand),
            *[_PAYABLE[min(cost, 13) - 1] for cost in costs if makes(sums, cost)],
            _TO_ANSWER[view.rules.questions - view.answers],
            _TO_RESHUFFLE[sum(map(len, view.draw_layers)) - 4],
        ]
        return [
            *self._after_fewest_wins(),
            (present, 1),
            (self._inputs(_NEXT_CARD, top), 2 / len(top)),
            ([_PAYS], 4 * now / len(self.unseen)),
            ([_WOULD_PAY], 12 * gain / len(self.unseen)),
        ]

    def _after_fewest_wins(self) -> list[Group]:
        """Describe the next visit after the least that keeps the journey alive, if anything can."""
        for won in PRIZES:
            groups = self.after(won)
            if groups is not None:
                return groups
        return []

    def _shares(self, won: int) -> tuple[float, float]:
        """Give the share of each card in the deck, and each discard's chance to be drawn soon."""
        drawn = min(1, self._discards_drawn / max(1, len(self._discards) + won))
        return 12 / (len(self._deck) + won), drawn

    def _inputs(self, run: range, cards: Iterable[Card]) -> list[int]:
        start, kinds = run.start, self._kinds
        return [start + kinds[card] for card in cards]

    def _expected(self, run: range, start: int, stop: int) -> list[Group]:
        """Give each card's chance to lie between two depths of the Draw stack."""
        groups: list[Group] = []
        depth = 0
        for layer in self._view.draw_layers:
            within = min(stop, depth + len(layer)) - max(start, depth)
            depth += len(layer)
            if within > 0:
                groups.append((self._inputs(run, layer), within / len(layer)))
        return groups
