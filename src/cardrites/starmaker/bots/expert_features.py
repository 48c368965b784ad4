"""A view as the inputs of the expert's two networks."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeAlias

from cardrites.bots.networks import Inputs
from cardrites.french import Card
from cardrites.starmaker.engine.resampling import unseen_challenges
from cardrites.starmaker.model.payments import makes, reach, widened
from cardrites.starmaker.model.values import RankValues
from cardrites.starmaker.model.views import View

Group: TypeAlias = tuple[Sequence[int], float]
"""Some inputs, and the share to which each is present."""

KINDS = 26

VALUE_INPUTS = Inputs()
_DECK, _NEXT_HAND, _LATER_HAND, _UNSEEN = (VALUE_INPUTS.kinds(KINDS) for _ in range(4))
_LEFT, _SIZE, _DRAW = (
    VALUE_INPUTS.scale(0, 9),
    VALUE_INPUTS.scale(10, 25),
    VALUE_INPUTS.scale(5, 16),
)
_WANTED_BY_SPARE = [VALUE_INPUTS.scale(0, 6) for _ in range(5)]
_SPARE = [VALUE_INPUTS.scale(0, 5) for _ in range(2)]
_CERTAIN = VALUE_INPUTS.scale(0, 5)

STOP_INPUTS = Inputs(VALUE_INPUTS)
_HAND, _NEXT_CARD = STOP_INPUTS.kinds(KINDS), STOP_INPUTS.kinds(KINDS)
_TO_ANSWER, _PAYS, _WOULD_PAY = STOP_INPUTS.scale(1, 3), *STOP_INPUTS.kinds(2)
_PAYABLE, _TO_RESHUFFLE = STOP_INPUTS.kinds(13), STOP_INPUTS.scale(1, 4)


@lru_cache(maxsize=64)
def kinds_of(values: RankValues) -> dict[Card, int]:
    """Cards of one value and colour pay alike. One above a king is taken for a king."""
    return {card: min(value, 13) - 1 + 13 * card.is_red for card, value in values.of.items()}


class Prospects:
    """The next visit, were the player to draw no more on this one. `unseen` is as it began."""

    def __init__(self, view: View) -> None:
        self._view, self._kinds = view, kinds_of(view.rules.values)
        self._left, hand = view.rules.visits - view.visit - 1, view.rules.questions
        faced = [card for card in (view.crisis, view.companion) if card]
        self.unseen = unseen_challenges(view) + faced
        discards, draw = view.discard + view.hand, sum(view.draw_layers, ())
        self._deck = self._inputs(_DECK, draw + discards)
        self._fixed: list[Group] = [(self._inputs(_UNSEEN, self.unseen), 10 / len(self.unseen))]
        self._discards, self._discards_drawn = self._inputs(_LATER_HAND, discards), 0
        # Before the Final, every card is shuffled, so their order is nothing to it.
        if self._left:
            self._discards_drawn = max(0, 2 * hand - len(draw))
            self._fixed += self._expected(_NEXT_HAND, 0, hand)
            certain = sum([len(inputs) for inputs, share in self._fixed[1:] if share == 1])
            self._fixed += self._expected(_LATER_HAND, hand, 2 * hand)
            self._fixed.append(([_DRAW[len(draw)], _CERTAIN[certain]], 1))

    def after(self, crises: int, companions: int) -> list[Group] | None:
        """Describe it after so many wins, all but the cards won. `None` means that all is lost."""
        view, won = self._view, crises + companions
        wins = sorted([view.crises_won + crises, view.companions_won + companions])
        standing = [0, _LEFT[self._left], _SIZE[len(self._deck) + won]]
        for count, by_spare in zip(wins, _SPARE, strict=True):
            wanted = max(0, view.rules.needed - count)
            if (spare := self._left - wanted) < 0:
                return None
            standing += _WANTED_BY_SPARE[min(spare, 4)][wanted], by_spare[spare if wanted else 5]
        of_deck, of_discards = self._shares(won)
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
            *(self.after(0, 0) or self.after(1, 0) or self.after(0, 1) or self.after(1, 1) or ()),
            (present, 1),
            (self._inputs(_NEXT_CARD, top), 2 / len(top)),
            ([_PAYS], 4 * now / len(self.unseen)),
            ([_WOULD_PAY], 12 * gain / len(self.unseen)),
        ]

    def _shares(self, won: int) -> tuple[float, float]:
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
