"""The intervals, against SciPy's."""

import math

import numpy as np
import pytest
from scipy import stats

from cardrites import bots, dream, lab, starmaker
from tests.support.helpers import eager

pytestmark = pytest.mark.slow


def ends(estimate):
    return pytest.approx((estimate.low, estimate.high), rel=1e-8, abs=1e-10)


def student(values):
    return tuple(stats.ttest_1samp(values, 0).confidence_interval())


def padded(values, least=0, most=1):
    low, high = student([*values, least, least, most, most])
    return max(least, low), min(most, high)


def wilson(values):
    return tuple(stats.binomtest(int(sum(values)), len(values)).proportion_ci(method="wilson"))


@pytest.mark.parametrize("games", [2, 3, 4, 5, 30, 301, 302, 2000])
def test_lengths_have_students_interval_and_shares_have_wilsons(games):
    results = lab.simulate(dream.Game(1), bots.random, games=games, seed=3)
    table = results.to_pandas()
    assert results.length.mean == pytest.approx(table.length.mean())
    assert student(table.length) == ends(results.length)
    assert wilson(table.seat_0_win) == ends(results.wins["random"])
    for ending, estimate in results.endings.items():
        assert wilson(table.ending == ending) == ends(estimate)


def test_ties_are_split():
    results = lab.simulate(dream.Game(6), bots.random, games=300, seed=1)
    table = results.to_pandas()
    assert 0.5 in set(table.seat_0_win)
    assert results.seat_wins[0].mean == pytest.approx(table.seat_0_win.mean())
    assert padded(table.seat_0_win) == ends(results.seat_wins[0])
    assert padded(table.seat_0_payoff) == ends(results.payoffs["random 0"])


def test_with_rotation_an_interval_is_over_the_deals():
    seated = {"first": lambda view, actions, rng: actions[0], "random": bots.random}
    results = lab.simulate(dream.Game(2), seated, games=200, seed=1, rotate=True)
    table = results.to_pandas()
    table["won"] = np.where(table.seat_0_bot == "first", table.seat_0_win, table.seat_1_win)
    assert padded(table.groupby("seed").won.mean()) == ends(results.wins["first"])


def test_a_difference_between_variants_is_paired():
    games = {f"needs {n}": starmaker.Game(rules=starmaker.Rules(needed=n)) for n in (3, 5)}
    comparison = lab.compare(games, eager, games=100, seed=1)
    easy, hard = (run.to_pandas().seat_0_win for run in comparison.results.values())
    assert padded(hard - easy, -1, 1) == ends(comparison.difference("needs 5", "needs 3"))
    easy, hard = (run.to_pandas().length for run in comparison.results.values())
    paired = stats.ttest_rel(hard, easy).confidence_interval()
    assert tuple(paired) == ends(comparison.difference("needs 5", "needs 3", of="length"))


def test_no_wins_and_one_game_claim_no_certainty():
    results = lab.simulate(starmaker.Game(), bots.random, games=1, seed=1)
    assert wilson([0]) == ends(results.wins["random"])
    assert wilson([1]) == ends(results.endings["homecoming"])
    assert (results.length.low, results.length.high) == (-math.inf, math.inf)
    assert f"{results.wins['random']:.0%}" == "0% (0% to 79%)"


def test_a_difference_has_width_when_no_deal_differed():
    games = {"plain": dream.Game(), "capped": dream.Game(2, dream.Rules(call_caps=True))}
    found = lab.compare(games, bots.random, games=100, seed=1)
    for of in ("wins", "payoffs", "length", "called"):
        change = found.difference("capped", "plain", of)
        assert change.low < -0.01 < 0.01 < change.high
    assert found.difference("capped", "plain", "length").mean == 0
    assert (
        lab.simulate(starmaker.Game(), bots.random, games=20, seed=1).payoffs["random"].high > 0.1
    )


def test_a_measure_that_is_sometimes_none_is_a_mean_over_games():
    def score(record):
        return record.state.seats[0].score if record.state.outcome.winners == (0,) else None

    seated = [eager, lambda view, actions, rng: actions[0]]
    results = lab.simulate(dream.Game(), seated, games=200, seed=1, rotate=True, measure=score)
    table = results.to_pandas()
    assert table.groupby("seed").measure.mean().mean() != pytest.approx(table.measure.mean())
    assert results.measures["measure"].mean == pytest.approx(table.measure.mean())
