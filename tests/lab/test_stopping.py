"""A run claims no more than it knows, and always stops."""

import math
import random

import attrs
import pytest

from cardrites import BotError, InvalidArgument, Outcome, bots, lab, play_out
from cardrites.core.estimates import mean_of
from cardrites.lab.stopping import is_met, stopping_points


@attrs.frozen
class Turn:
    to_act: int | None = 0
    outcome: Outcome | None = None


@attrs.frozen
class Dawdle:
    """A game that lasts until its player says "stop"."""

    name, players = "dawdle", 1

    def new(self, seed):
        return Turn()

    def legal_actions(self, state):
        return [] if state.outcome else ["stop", "wait"]

    def apply(self, state, action):
        return state if action == "wait" else Turn(None, Outcome("stopped", [0], [1]))

    def view(self, state, seat):
        return state


def stop(view, actions, rng):
    return "stop"


def test_a_game_that_never_ends_is_an_error_that_names_the_limit():
    with pytest.raises(BotError, match=r"game 0: .* not over after 100,000 actions.* max_actions"):
        lab.simulate(Dawdle(), lambda view, actions, rng: "wait")


def test_with_a_limit_longer_games_are_counted_as_unfinished(tmp_path):
    assert len(play_out(Dawdle(), lambda v, a, r: "wait", max_actions=7).actions) == 7
    options = {"games": 40, "seed": 1, "checkpoint": tmp_path / "a"}
    found = lab.simulate(Dawdle(), bots.random, max_actions=1, **options)
    assert found.endings["unfinished"].mean + found.wins["random"].mean == 1
    number = next(row["game"] for row in found.rows() if row["ending"] == "unfinished")
    assert found.record(number).actions == ("wait",)
    with pytest.raises(InvalidArgument, match="it differs in max_actions"):
        lab.simulate(Dawdle(), bots.random, max_actions=2, **options)


def test_values_from_0_to_1_get_a_shares_interval():
    assert lab.estimate([1.0, 1.0]) == lab.estimate([True, True])
    assert lab.estimate([1.0, 1.0]).low < 0.5
    for values in ([1.0, 0.0, 1.0, 0.0, 1.0], [0.5, 1.0, 1.0]):
        assert 0 <= lab.estimate(values).low < lab.estimate(values).high <= 1
    assert lab.estimate([7, 7, 7]).low < 7 < lab.estimate([7, 7, 7]).high


def until_precise(measure):
    def aim(found):
        return found.measures["x"]

    found = lab.simulate(Dawdle(), stop, seed=1, precision=0.1, measure=measure, aim=aim)
    return aim(found), [row["x"] for row in found.rows() if row.get("x") is not None]


def deal_of(record):
    return int(record.seed.partition("/")[2])


@pytest.mark.parametrize("otherwise", [{"x": None}, {}])
def test_a_run_plays_on_while_few_deals_have_given_a_value(otherwise):
    _, values = until_precise(
        lambda record: {"x": deal_of(record) // 5 % 2.0} if deal_of(record) > 200 else otherwise
    )
    assert len(values) >= 100


def test_a_constant_measure_stops_with_some_width_and_one_with_no_value_is_refused():
    found, values = until_precise(lambda record: {"x": 7})
    assert (found.low < 7 < found.high, len(values) < 4000) == (True, True)
    with pytest.raises(InvalidArgument, match="no finite mean after"):
        until_precise(lambda record: {"x": None})
    assert math.isnan(lab.simulate(Dawdle(), stop, games=2, measure=print).measures["measure"].mean)


def test_a_misspelt_option_is_named():
    with pytest.raises(TypeError, match="no option 'sead': did you mean"):
        lab.simulate(Dawdle(), stop, sead=1)


CASES = {
    "a payoff in few deals": (0.6, 0.04, lambda rng: float(rng.random() < 0.6)),
    "a nearly sure payoff in few deals": (0.9, 0.04, lambda rng: float(rng.random() < 0.9)),
    "a rare count": (0.01, 1, lambda rng: int(rng.random() < 0.01)),
    "a rare large count": (7.05, 1, lambda rng: 7 + 5 * (rng.random() < 0.01)),
}


def coverage(truth, chance_of_a_value, draw, runs):
    covered, rng = 0, random.Random(0)
    for _ in range(runs):
        values, done = [], 0
        for deals in stopping_points(0.1, 10**6):
            values += [draw(rng) for _ in range(deals - done) if rng.random() < chance_of_a_value]
            done, found = deals, mean_of(values)
            if is_met(lambda found=found: found, 0.1, deals):
                break
        covered += found.low <= truth <= found.high
    return covered / runs


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES)
def test_early_stopping_covers_the_truth(case):
    assert coverage(*CASES[case], runs=300) >= 0.93
