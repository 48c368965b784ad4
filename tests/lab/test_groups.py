"""Splitting a run, and starting its deals where one likes."""

import random
from functools import partial

import pytest

from cardrites import InvalidArgument, Record, bots, dream, lab, play_out
from cardrites.lab.groups import Entry, grouped
from tests.lab.test_reviews import Bet, Toss


def low(view, actions, rng):
    return actions[0]


def rolled(seed):
    return Record(Bet(), position=Toss(int(seed.rpartition("/")[2]) % 10))


def test_a_run_is_split_by_a_value_or_by_each_of_several():
    def measure(record):
        roll = record.state.roll
        return {"roll": roll, "tags": {"high"} if roll > 7 else ("low", "any" * (roll % 2) or None)}

    found = lab.simulate(rolled, low, games=200, seed=1, measure=measure)
    assert set(found.split("roll").games.values()) == {20}
    tags = found.split("tags")
    assert tags.games == {"low": 160, "any": 80, "high": 40}
    assert (tags.means["high"].mean, tags.differences["high"].mean) == (0, -1)
    assert tags.differences["high"].high < -0.8
    assert found.split("tags", of="roll").means["high"].mean == 8.5
    assert [row["group"] for row in tags.rows()] == list(tags.games)
    assert "change" in repr(tags)
    with pytest.raises(InvalidArgument, match="did you mean 'tags'"):
        found.split("tag")


def test_a_split_lists_numbers_in_order_with_their_games_and_no_impossible_change():
    values = [(1, 1.0), (0, 0.0), (2, 0.0), *[(0, 1.0), (2, 0.0)] * 9]
    found = grouped([Entry(at, won, [n]) for at, (n, won) in enumerate(values)], "", "wins", ".0%")
    assert list(found.games) == [0, 1, 2]
    assert "1 (1 game)" in repr(found)
    assert "2 (10 games)" in repr(found)
    assert (found.differences[1].low, found.differences[1].high) == (-1, 1)


def test_a_bot_that_changes_seats_is_split_only_by_a_measure_that_knows_its_seat():
    def own_seat(record, *, seating):
        return seating.index("a")

    pair = {"a": bots.random, "b": bots.random}
    run = partial(lab.simulate, dream.Game(2), pair, games=8, seed=1, rotate=True)
    assert run(measure=own_seat).split().games == {0: 4, 1: 4}
    blind = run(measure=lambda record: record.state.outcome.ending)
    with pytest.raises(InvalidArgument, match="wins of a, who changes seats"):
        blind.split()
    assert sum(blind.split(of="length").games.values()) == 8


@pytest.mark.parametrize("value", [0, 1, 7])
def test_a_few_games_that_all_end_alike_do_not_prove_the_groups_equal(value):
    entries = [Entry(at, value, [at % 2]) for at in range(6)]
    found = grouped(entries, "", "wins", "").differences[0]
    assert (found.mean, found.low < -0.5, found.high > 0.5) == (0, True, True)


@pytest.mark.slow
@pytest.mark.parametrize(("games", "chance"), [(60, 0.5), (400, 0.5), (400, 0.9)])
def test_among_many_groups_that_are_alike_hardly_any_run_finds_a_difference(games, chance):
    rng, false_finds = random.Random(0), 0
    for _ in range(100):
        entries = [
            Entry(at, rng.random() < chance, rng.sample(range(20), 2)) for at in range(games)
        ]
        differences = grouped(entries, "", "wins", "").differences.values()
        false_finds += any(not found.low <= 0 <= found.high for found in differences)
    assert false_finds <= 8


def test_a_function_of_the_seed_starts_each_deal_and_is_compared_deal_by_deal():
    def shown(seed):
        record = Record(dream.Game(), seed)
        return record.apply(dream.legal_actions(record.state)[0])

    found = lab.compare({"free": dream.Game(), "shown": shown}, low, games=10, seed=1)
    assert found.difference("shown", "free", "length").mean == 0
    assert found.results["shown"].record(3) == found.results["free"].record(3)
    with pytest.raises(InvalidArgument, match="what the function of a seed returns"):
        lab.simulate(lambda seed: None, low)


def test_a_state_in_place_of_a_game_is_told_how_to_go_on():
    with pytest.raises(InvalidArgument, match=r"Record\(game, position=state\)"):
        play_out(dream.new_game(seed=1), bots.random)


def test_a_comparison_of_one_bot_with_itself_does_not_lead_with_a_seats_wins():
    compare = partial(lab.compare, {"a": dream.Game(), "b": dream.Game()}, games=4, seed=1)
    mirror, duel = (repr(compare(seated)).splitlines() for seated in (low, [low, bots.random]))
    assert (mirror[2].startswith("wins"), duel[2].startswith("wins")) == (False, True)
