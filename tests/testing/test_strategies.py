from collections import Counter

import pytest
from hypothesis import Phase, find, given, settings

from cardrites import Record, Rng, dream, french, starmaker, tarot
from cardrites.testing import strategies
from examples.whist import Whist

TWO_DECKS = french.DECK[:3] * 2


@given(strategies.cards(tarot.DECK), strategies.piles(TWO_DECKS, 2, 5), strategies.seeds())
def test_cards_piles_and_seeds_are_valid(card, pile, seed):
    assert card in tarot.DECK
    assert 2 <= len(pile) <= 5
    assert Counter(pile) <= Counter(TWO_DECKS)
    assert Rng(seed).seed == str(seed)


@given(strategies.records(Whist()))
def test_a_record_is_a_real_game(record):
    assert Record.loads(record.dumps(), Whist) == record


@pytest.mark.parametrize("game", [dream.Game(), starmaker.Game()], ids=repr)
def test_states_reach_from_the_start_to_the_end(game):
    assert find(strategies.states(game), lambda state: True) == game.new(0)
    # Any finished game will do, and looking for the simplest takes many seconds.
    unshrunk = settings(max_examples=2000, phases=[Phase.generate])
    over = find(strategies.states(game), lambda state: state.outcome is not None, settings=unshrunk)
    assert over.to_act is None


def test_states_are_spread_over_the_whole_game():
    visits = []

    @settings(max_examples=150)
    @given(strategies.states(starmaker.Game()))
    def collect(state):
        visits.append(state.visit)

    collect()
    assert set(visits) == set(range(11))
    assert visits.count(10) < 0.2 * len(visits)
