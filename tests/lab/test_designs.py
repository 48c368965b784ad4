"""Precision, grids, decisions and ratings, with the coverage of their intervals."""

import math
from functools import partial
from itertools import combinations, islice

import numpy as np
import pytest

from cardrites import InvalidArgument, bots, dream, lab
from cardrites.core.estimates import difference_of, share_of
from cardrites.lab.ratings import ratings_of
from cardrites.lab.stopping import is_within, stopping_points

GAME = dream.Game(2)
SIMULATIONS = 1000


def first(view, actions, rng):
    return actions[0]


def last(view, actions, rng):
    return actions[-1]


def covers(found, truth):
    return found.low <= truth <= found.high


def test_a_run_stops_at_its_precision_or_at_its_most_games():
    found = lab.simulate(GAME, [first, bots.random], seed=1, precision=0.07)
    wins = found.wins["first"]
    assert 0.055 < max(wins.high - wins.mean, wins.mean - wins.low) <= 0.07
    assert found == lab.simulate(GAME, [first, bots.random], seed=1, games=len(found.numbers))
    assert len(lab.simulate(GAME, first, precision=0.001, games=9).numbers) == 9
    with pytest.raises(InvalidArgument, match=r"such as 0\.01"):
        lab.simulate(GAME, first, precision=1)


def test_a_grid_has_a_column_for_each_setting():
    def table(players, target):
        return dream.Game(players, dream.Rules(target=target)), first

    found = lab.grid(table, {"players": [2, 3], "target": [15, 21]}, games=6, seed=1, rotate=True)
    frame = found.to_pandas()
    assert frame.groupby(["players", "target"]).size().tolist() == [6] * 4
    assert found.results[3, 15] == lab.simulate(*table(3, 15), games=6, seed=1, rotate=True)
    assert "3, 15" in repr(found)
    with pytest.raises(InvalidArgument, match="rename the setting"):
        lab.grid(table, {"seed": [1]})


def test_a_measure_can_ask_who_sat_where():
    def sat(record, *, seating):
        return {"host": seating[0]}

    found = lab.simulate(
        dream.Game(3), [first, last, bots.random], games=9, rotate=True, mix=True, measure=sat
    )
    assert all(row["host"] == row["seat_0_bot"] for row in found.rows())


def test_decisions_are_those_of_the_same_simulation_and_are_streamed():
    options = {"seed": 1, "rotate": True}
    record = lab.simulate(GAME, [first, last], games=2, **options).record(1)
    rows = islice(lab.decisions(GAME, [first, last], games=10**12, **options), 200)
    rows = [row for row in rows if row["game"] == 1]
    assert tuple(row["action"] for row in rows) == record.actions
    for row in rows:
        assert row["action_id"] == row["legal_ids"][0 if row["bot"] == "first" else -1]
        assert row["view"].seat == row["seat"] == (row["bot"] == "first")
        assert row["payoff"] == record.state.outcome.payoffs[row["seat"]]


def test_a_tournament_rates_its_bots_and_pairs_their_results():
    found = lab.tournament(GAME, [first, last, bots.random], games=60, seed=1)
    assert [*found.ratings] == [*found.wins] == ["last", "random", "first"]
    gap = found.difference("last", "first")
    assert gap.mean == pytest.approx(found.wins["last"].mean - found.wins["first"].mean)
    assert gap.low > 0
    with pytest.raises(InvalidArgument, match="two seats"):
        _ = lab.tournament(dream.Game(1), [first], games=1).ratings


def test_an_unbeaten_bot_has_a_finite_rating():
    found = ratings_of({("a", "b"): [1] * 98})
    assert found["a"].mean == pytest.approx(math.log(197) / 2)
    assert 0 < found["a"].low < found["a"].high < 5


def test_a_column_is_estimated_as_a_measure_is():
    def measure(record):
        return {"long": len(record.actions) > 20, "steps": len(record.actions)}

    for rotate in (False, True):
        found = lab.simulate(GAME, bots.random, games=40, seed=1, rotate=rotate, measure=measure)
        frame = found.to_pandas()
        assert {n: lab.estimate(frame[n], frame.seed) for n in ("long", "steps")} == found.measures
    assert lab.estimate([1, None, math.nan, 3]).mean == 2


@pytest.mark.slow
@pytest.mark.parametrize("per_deal", [1, 2])
@pytest.mark.parametrize("share", [0.5, 0.8, 0.95, 0.99])
def test_the_stopping_rule_keeps_the_interval_honest(share, per_deal):
    rng, covered = np.random.default_rng(0), 0
    for _ in range(SIMULATIONS):
        values = (rng.binomial(per_deal, share, 2000) / per_deal).tolist()
        found = (
            share_of(values[:n], of_single_games=per_deal == 1) for n in stopping_points(0.03, 2000)
        )
        covered += covers(next(e for e in found if is_within(e, 0.03)), share)
    print("coverage", covered / SIMULATIONS)
    assert covered / SIMULATIONS >= 0.93


@pytest.mark.slow
@pytest.mark.parametrize(("gap", "deals"), [(0, 20), (1, 20), (1, 100), (2, 100)])
def test_ratings_and_paired_differences_cover_the_truth(gap, deals):
    rng, truth, covered = np.random.default_rng(0), {"a": gap, "b": 0, "c": -gap}, np.zeros(2)
    odds = {(a, b): 1 / (1 + math.exp(truth[b] - truth[a])) for a, b in combinations(truth, 2)}
    lead = (2 * odds["a", "b"] + odds["a", "c"] - odds["b", "c"] - 1) / 2
    for _ in range(SIMULATIONS):
        luck = rng.random((2, deals))  # The matches share their deals, and so half of their luck.
        won = {
            pair: (np.where(rng.random(luck.shape) < 0.5, luck, rng.random(luck.shape)) < p).mean(0)
            for pair, p in odds.items()
        }
        a, b = (won["a", "b"] + won["a", "c"]) / 2, (1 - won["a", "b"] + won["b", "c"]) / 2
        paired = difference_of(list(zip(a.tolist(), b.tolist(), strict=True)), of_shares=True)
        rated = ratings_of({pair: shares.tolist() for pair, shares in won.items()})
        covered += covers(rated["a"], gap), covers(paired, lead)
    print("coverage", covered / SIMULATIONS)
    assert min(covered) / SIMULATIONS >= 0.93


def test_a_grid_shows_a_bot_by_its_name():
    rivals = [
        bots.random,
        lambda view, actions, rng: actions[0],
        lambda _, actions, rng: actions[-1],
    ]
    found = lab.grid(lambda bot: (dream.Game(1), bot), {"bot": rivals}, games=1, seed=1)
    assert [row["bot"] for row in found.rows()] == ["random", "<lambda> 1", "<lambda> 2"]
    assert "0x" not in repr(found)


def solo(target):
    return dream.Game(1, dream.Rules(target=target)), first


def test_a_grids_difference_is_paired_as_a_comparisons_is():
    found = lab.grid(solo, {"target": np.arange(21, 31, 9)}, games=40, seed=1)
    paired = lab.compare({"a": solo(21)[0], "b": solo(30)[0]}, first, games=40, seed=1)
    for of in ("wins", "length"):
        assert found.difference(30, (21,), of) == paired.difference("b", "a", of)
    gap = found.results[30,].length.mean - found.results[21,].length.mean
    assert found.difference(30, 21, "length").mean == pytest.approx(gap) != 0
    for unknown in (22, [21]):
        with pytest.raises(InvalidArgument, match=r"no run for .*: give its target"):
            found.difference(unknown, 21)
    seats = lab.grid(lambda n: (dream.Game(n), first), {"n": [2, 3]}, games=6, rotate=True)
    with pytest.raises(InvalidArgument, match="same number of seats"):
        seats.difference(2, 3)


@pytest.mark.parametrize(
    ("study", "aim", "precision"),
    [
        (
            partial(lab.simulate, *solo(21), measure=lambda record: 10 * len(record.actions)),
            lambda found: found.measures["measure"],
            6,
        ),
        (
            partial(lab.grid, solo, {"target": [21, 30]}),
            lambda found: found.difference(30, 21, of="length"),
            0.6,
        ),
    ],
)
def test_a_run_stops_at_the_first_look_at_which_its_aim_is_precise(study, aim, precision):
    found = study(seed=1, precision=precision, aim=aim)
    deals = len({row["seed"] for row in found.rows()})
    assert is_within(aim(found), precision)
    earlier = max(stop for stop in stopping_points(precision, 1000) if stop < deals)
    assert not is_within(aim(study(seed=1, games=earlier)), precision)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"aim": "length", "precision": 1}, "aim must be a function"),
        ({"aim": lambda found: found.length}, "needs a precision"),
        ({"aim": lambda found: found.length, "precision": 0}, "a number above 0"),
        ({"aim": lambda found: found.length.mean, "precision": 1}, "must return an Estimate"),
        ({"aim": lambda found: found.measures, "precision": 1}, "must return an Estimate"),
        (
            {"aim": lambda _: lab.estimate([]), "precision": 1},
            "no finite mean after 3,[0-9]+ deals",
        ),
    ],
)
def test_an_aim_that_could_never_be_met_is_refused(options, cause):
    with pytest.raises(InvalidArgument, match=cause):
        lab.simulate(*solo(21), **options)


def test_a_table_lines_up_names_of_any_width():
    table = repr(lab.simulate(GAME, {"電脳棋士電脳": first, "abcdefghijkl": last}, games=2, seed=1))
    wide, narrow = table.replace("電脳棋士電脳", "x" * 12).splitlines()[2:4]
    assert wide.index("%") == narrow.index("%")
