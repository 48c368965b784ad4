"""Star Maker as numbers. docs/reference/encodings.md gives each version's fixed layout."""

from typing import final

import attrs

from cardrites import french
from cardrites.core.game.rl_encoding import NumberBuffer, SparseEncoding, numbered
from cardrites.starmaker.model.actions import ANSWER, CHALLENGES, DEPART, FACE, Action, Spend
from cardrites.starmaker.model.rules import MOST_VISITS, QUESTIONS
from cardrites.starmaker.model.state import SECTIONS
from cardrites.starmaker.model.views import View

_ONE_WORD_ACTIONS = (ANSWER, FACE, DEPART)
# A set of hand cards is a number with a bit for each position in the hand. It is never empty.
_SUBSETS = (1 << QUESTIONS) - 1
# Where each part of an observation begins. The visit's number comes first.
_ANSWERS = MOST_VISITS + 1
_PHASES = numbered(("answering", "facing", "over"), _ANSWERS + QUESTIONS + 1)
_ENDINGS = numbered(("epiphany", "faded", "homecoming"), _PHASES["over"] + 1)
_TALLY = _ENDINGS["homecoming"] + 1
# A card is its rank, and then its suit.
_RANKS = 13
_SUITS = numbered(("clubs", "diamonds", "hearts", "spades"), _RANKS)


@final
@attrs.frozen
class StarMakerEncoding(SparseEncoding[View]):
    """A spend is a challenge and a subset of the hand's positions."""

    version: int = 1
    action_count: int = len(_ONE_WORD_ACTIONS) + len(CHALLENGES) * _SUBSETS
    observation_size: int = 371

    def action_id(self, view: View, action: Action) -> int:
        if not isinstance(action, Spend):
            return _ONE_WORD_ACTIONS.index(action)
        subset = sum(1 << view.hand.index(card) for card in action.cards)
        return len(_ONE_WORD_ACTIONS) + CHALLENGES.index(action.challenge) * _SUBSETS + subset - 1

    def _write_observation(self, view: View, zeros: NumberBuffer) -> None:
        zeros[view.visit] = zeros[_ANSWERS + view.answers] = zeros[_PHASES[view.phase]] = 1.0
        if view.outcome:
            zeros[_ENDINGS[view.outcome.ending]] = 1.0
        zeros[_TALLY] = view.crises_won / MOST_VISITS
        zeros[_TALLY + 1] = view.companions_won / MOST_VISITS
        zeros[_TALLY + 2] = SECTIONS.index(view.section) / (len(SECTIONS) - 1)
        zeros[_TALLY + 3] = view.section_visit / (MOST_VISITS - 1)
        at = _TALLY + 4
        empty_slots = [None] * (QUESTIONS - len(view.hand))
        for card in (*view.hand, *empty_slots, view.crisis, view.companion, view.final):
            if card is not None:
                zeros[at + card.rank - 1] = zeros[at + _SUITS[card.suit]] = 1.0
            at += _RANKS + len(_SUITS)
        # The last four parts each have a number for every card of the deck.
        draw, discard, lost, worlds = range(at, self.observation_size, len(french.DECK))
        for depth, layer in enumerate(view.draw_layers, 1):
            for card in layer:
                zeros[draw + card.index] = 1 / depth
        for card in view.discard:
            zeros[discard + card.index] = 1.0
        for place, card in enumerate(view.lost):
            zeros[lost + card.index] = 1 - place / 100
        for place, card in enumerate(view.seen_worlds + view.world, 1):
            zeros[worlds + card.index] = place / 50
