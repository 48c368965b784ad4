"""Star Maker as numbers. docs/learning.md gives the layout, which is fixed for each version."""

from collections.abc import Iterable
from functools import cache
from typing import final

import attrs

from cardrites import french
from cardrites.core.game.rl_encoding import one_hot
from cardrites.french import Card
from cardrites.starmaker.model.actions import ANSWER, CHALLENGES, DEPART, FACE, Action, Spend
from cardrites.starmaker.model.rules import MOST_VISITS, QUESTIONS
from cardrites.starmaker.model.state import SECTIONS
from cardrites.starmaker.model.views import View

_BARE = (ANSWER, FACE, DEPART)
_SUBSETS = (1 << QUESTIONS) - 1
_SUITS = ("clubs", "diamonds", "hearts", "spades")


@final
@attrs.frozen
class StarMakerEncoding:
    """A spend is a challenge and a subset of the hand's positions."""

    version: int = 1
    action_count: int = len(_BARE) + len(CHALLENGES) * _SUBSETS
    observation_size: int = 371

    def action_id(self, view: View, action: Action) -> int:
        if not isinstance(action, Spend):
            return _BARE.index(action)
        subset = sum(1 << view.hand.index(card) for card in action.cards)
        return len(_BARE) + CHALLENGES.index(action.challenge) * _SUBSETS + subset - 1

    def observe(self, view: View) -> list[float]:
        slots = [*view.hand, *[None] * (QUESTIONS - len(view.hand))]
        layers = enumerate(view.draw_layers)
        return [
            *one_hot(view.visit, range(MOST_VISITS + 1)),
            *one_hot(view.answers, range(QUESTIONS + 1)),
            *one_hot(view.phase, ("answering", "facing", "over")),
            *one_hot(view.outcome and view.outcome.ending, ("epiphany", "faded", "homecoming")),
            view.crises_won / MOST_VISITS,
            view.companions_won / MOST_VISITS,
            SECTIONS.index(view.section) / (len(SECTIONS) - 1),
            view.section_visit / (MOST_VISITS - 1),
            *(n for card in (*slots, view.crisis, view.companion, view.final) for n in _card(card)),
            *_plane((card, 1 / (depth + 1)) for depth, layer in layers for card in layer),
            *_plane((card, 1) for card in view.discard),
            *_plane((card, 1 - at / 100) for at, card in enumerate(view.lost)),
            *_plane((card, (at + 1) / 50) for at, card in enumerate(view.seen_worlds + view.world)),
        ]


@cache
def _card(card: Card | None) -> list[float]:
    return one_hot(card and card.rank, range(1, 14)) + one_hot(card and card.suit, _SUITS)


def _plane(values: Iterable[tuple[Card, float]]) -> list[float]:
    plane = [0.0] * len(french.DECK)
    for card, value in values:
        plane[card.index] = value
    return plane
