"""One judge: what is listed applies, and all else is refused, in every variant."""

import pytest
from hypothesis import given

from cardrites import IllegalAction
from tests.support.helpers import MODULES, candidates, fewer, records
from tests.support.soaking import soak


@fewer(2)
@given(records())
def test_listed_actions_apply_and_all_others_are_refused(record):
    module = MODULES[record.game.name]
    for state in record.replay():
        legal = module.legal_actions(state)
        assert len(set(legal)) == len(legal)
        assert bool(legal) == (state.outcome is None) == (state.to_act is not None)
        net = candidates(state)
        assert set(legal) <= set(net)
        for action in net:
            refusal = module.why_not(state, action)
            assert (refusal is None) == (action in legal)
            if refusal is None:
                assert module.apply(state, action) == module.step(state, str(action))[0]
                continue
            with pytest.raises(IllegalAction) as caught:
                module.apply(state, action)
            assert caught.value.args == refusal.args
            assert (refusal.code == "game_over") == (state.outcome is not None)


@given(records())
def test_a_seat_out_of_turn_is_refused_before_anything_else(record):
    module = MODULES[record.game.name]
    for state in record.replay():
        for seat in [*range(record.game.players + 1), None]:
            if seat == state.to_act is not None:
                assert module.legal_actions(state, seat=seat) == module.legal_actions(state)
            else:
                assert module.legal_actions(state, seat=seat) == ()
                assert module.why_not(state, "nonsense", seat=seat).code == "not_your_turn"


@given(records())
def test_the_winners_share_a_payoff_of_one(record):
    outcome = record.state.outcome
    assert len(outcome.payoffs) == record.game.players
    for seat, payoff in enumerate(outcome.payoffs):
        assert payoff == (1 / len(outcome.winners) if seat in outcome.winners else 0)


def test_a_short_soak_reaches_every_ending_and_every_game_on_zones():
    endings = {"vision", "implosion", "called", "epiphany", "faded", "homecoming"}
    on_zones = {"whist", "hearts", "harbour", "klondike", "deep checks on zones"}
    assert soak(range(300)).keys() > endings | on_zones
