from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given

from cardrites import InvalidArgument, french, starmaker
from tests.support.helpers import fewer, records, seeds, starmaker_games


def test_a_worked_example():
    # 8H pays 2, 4 or 8. Of the 42 challenges, two are twos and four are fours. No eight is left.
    view = starmaker.view(starmaker.position(hand="8H", seed=1))
    assert starmaker.odds(view) == Fraction(6, 42)
    assert starmaker.odds(starmaker.view(starmaker.new_game(seed=1))) == 0


@fewer(2)
@given(records(starmaker_games), seeds)
def test_the_odds_equal_a_count_of_every_draw_and_challenge(record, seed):
    states = [state for state in record.replay() if state.phase == "answering"]
    view = starmaker.view(states[seed % len(states)])
    more = min(seed % 3, view.rules.questions - view.answers)
    hands, left = [view.hand], more
    for layer in view.draw_layers:
        drawn = min(left, len(layer))
        hands, left = [h + new for h in hands for new in combinations(layer, drawn)], left - drawn
    seen = {*view.hand, *view.discard, *view.lost}.union(*view.draw_layers)
    challenges = [card for card in french.DECK if card not in seen]
    paid = [
        bool(starmaker.payments(hand, card, view.rules)) for hand in hands for card in challenges
    ]
    assert starmaker.odds(view, more) == Fraction(sum(paid), len(paid))


def test_odds_are_for_a_view_before_the_challenges_are_faced():
    state = starmaker.answer(starmaker.new_game(seed=1))
    with pytest.raises(InvalidArgument, match="from 0 to 4, not 5"):
        starmaker.odds(starmaker.view(state), 5)
    with pytest.raises(InvalidArgument, match="no challenge is coming"):
        starmaker.odds(starmaker.view(starmaker.face(state)))
    with pytest.raises(InvalidArgument, match=r"must be of type starmaker\.View"):
        starmaker.odds(state)
