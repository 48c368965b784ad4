import csv
import gc
import io
import math
import tracemalloc
from itertools import count

import matplotlib
import numpy as np
import pytest

from cardrites import BotError, InvalidArgument, Record, bots, dream, lab, play_out, starmaker
from examples.whist import Whist
from tests.support.helpers import eager

matplotlib.use("agg")
DUEL = dream.Game(2)


def first(view, actions, rng):
    return actions[0]


def last(view, actions, rng):
    return actions[-1]


def test_each_game_has_its_own_deal_which_no_bot_changes():
    def deals(bot):
        results = lab.simulate(DUEL, bot, games=20, seed="s")
        return [next(results.record(number).replay()) for number in results.numbers]

    assert deals(first) == deals(bots.random) == [DUEL.new(f"s/{k}") for k in range(20)]
    assert len(set(deals(first))) == 20


def test_bots_rotate_through_the_seats_on_the_same_deals():
    results = lab.simulate(dream.Game(3), [first, last, bots.random], games=6, seed=1, rotate=True)
    rows = list(results.rows())
    assert [row["seed"] for row in rows] == ["1/0"] * 3 + ["1/1"] * 3
    assert [row["seat_0_bot"] for row in rows] == ["first", "random", "last"] * 2
    assert results.record(4) == play_out(dream.Game(3), [bots.random, first, last], seed="1/1")


def test_a_run_with_no_seed_can_be_repeated():
    results = lab.simulate(DUEL, bots.random, games=5)
    assert lab.simulate(DUEL, bots.random, games=5, seed=results.seed) == results
    assert lab.simulate(DUEL, bots.random, games=5).seed != results.seed


def test_a_measure_gives_a_value_or_several():
    def several(record):
        winners = record.state.outcome.winners
        return {
            "won": np.bool_(bool(winners)),
            "size": record.state.seats[winners[0]].size if winners else None,
            "word": "text",
            "wild": math.inf,
        }

    results = lab.simulate(dream.Game(1), dream.bots.heuristic, games=8, seed=1, measure=several)
    assert list(results.measures) == ["won", "size", "wild"]
    assert results.measures["won"] == results.wins["heuristic"]
    assert results.measures["size"].mean == pytest.approx(results.to_pandas()["size"].mean())
    assert math.isnan(results.measures["wild"].mean)
    one = lab.simulate(DUEL, first, games=9, seed=1, measure=lambda record: len(record.actions))
    assert one.measures == {"measure": one.length}


def test_a_faulty_measure_names_its_game():
    with pytest.raises(ZeroDivisionError) as caught:
        lab.simulate(DUEL, first, seed=1, measure=lambda record: 1 / 0)
    assert caught.value.__notes__ == ["while measuring game 0, whose seed is '1/0'"]


def test_a_bot_with_a_memory_is_found_out():
    calls = count()
    results = lab.simulate(DUEL, lambda v, a, r: a[-(next(calls) > 20)], games=9, seed=1)
    with pytest.raises(BotError, match="game 0 went differently"):
        results.record(0)


def test_a_tournament_plays_every_pair_and_ranks_the_bots():
    entrants = [bots.random, last, dream.bots.heuristic]
    league = lab.tournament(DUEL, entrants, games=10, seed=1)
    assert list(league.matches) == [
        ("random", "last"),
        ("random", "heuristic"),
        ("last", "heuristic"),
    ]
    assert league.matches["random", "last"] == lab.simulate(
        DUEL, entrants[:2], games=10, seed=1, rotate=True
    )
    own = [m.wins["heuristic"].mean for names, m in league.matches.items() if "heuristic" in names]
    assert next(iter(league.wins)) == "heuristic"
    assert league.wins["heuristic"].mean == pytest.approx(sum(own) / 2)
    assert league.to_pandas().groupby("match").size().to_dict()["last v heuristic"] == 10
    assert "random v last" in str(league)


def test_variants_are_compared_on_one_seed():
    games = {"plain": starmaker.Game(), "easy": starmaker.Game(rules=starmaker.Rules(needed=0))}
    comparison = lab.compare(games, eager, games=40)
    assert len({run.seed for run in comparison.results.values()}) == 1
    assert list(comparison.to_pandas().variant) == ["plain"] * 40 + ["easy"] * 40
    assert "change" in str(comparison)
    with pytest.raises(InvalidArgument, match="did you mean 'easy'"):
        comparison.difference("eazy", "plain")


def test_any_measure_ending_or_payoff_can_be_compared():
    def measure(record):
        return {"Actions": len(record.actions), "never": None if record.game == DUEL else 1}

    games = {"plain": DUEL, "chain": dream.Game(2, dream.Rules(chain=True))}
    found = lab.compare(games, bots.random, games=30, seed=1, measure=measure)
    chain, plain = found.results["chain"], found.results["plain"]

    def change(of):
        return found.difference("chain", "plain", of)

    assert change("Actions") == change("length")
    assert change("length").mean == pytest.approx(chain.length.mean - plain.length.mean)
    called = chain.endings["called"].mean - plain.endings["called"].mean
    assert change("called").mean == pytest.approx(called)
    assert change("payoffs") == change("wins")
    assert math.isnan(change("never").mean)
    for report, rows in ((found, ["plain", "chain"]), (chain, ["Actions"])):
        ax = report.plot("Actions")
        assert [label.get_text() for label in ax.get_yticklabels()] == rows
        matplotlib.pyplot.close(ax.figure)


def test_a_game_of_points_shows_its_payoffs():
    entrants = {"a": first, "b": last, "c": bots.random, "d": bots.random}
    league = lab.tournament(Whist(), entrants, games=8, seed=1, measure=lambda record: 1)
    (match,) = league.matches.values()
    assert league.payoffs == match.payoffs != match.wins
    assert match.measures["measure"].mean == 1
    for report in (league, match, lab.compare({"whist": Whist()}, entrants, games=2, seed=1)):
        assert "payoffs" in str(report)
    assert "payoffs" not in str(lab.simulate(DUEL, first, games=1))
    seated = [entrants[next(match.rows())[f"seat_{seat}_bot"]] for seat in range(4)]
    assert play_out(Whist(), seated, seed="1/0") == match.record(0)


NAME = "=1+<b>$x_$</b>\x1b[31m\n"


def test_names_stay_text_in_every_form(tmp_path):
    results = lab.simulate(
        DUEL, {NAME: first, "b": last}, games=4, seed="<i>", measure=lambda r: {"@a": "-b", "n": -1}
    )
    assert "\x1b" not in str(results)
    assert "<b>" not in results._repr_html_()
    assert "&lt;i&gt;" in results._repr_html_()
    results.to_csv(tmp_path / "games.csv")
    rows = list(csv.DictReader(io.StringIO((tmp_path / "games.csv").read_text("utf-8"))))
    assert len(rows) == 4
    assert rows[0]["seat_0_bot"].startswith("'=1+<b>")
    assert (rows[0]["'@a"], rows[0]["n"]) == ("'-b", "-1")
    assert results.to_pandas().seat_0_bot[0] == NAME
    figure = results.plot().figure
    figure.savefig(tmp_path / "wins.png")
    matplotlib.pyplot.close(figure)


def test_a_plot_draws_each_interval():
    results = lab.simulate(DUEL, bots.random, games=50, seed=1)
    ax = results.plot("endings")
    assert [label.get_text() for label in ax.get_yticklabels()] == list(results.endings)
    drawn = [x for line in ax.collections[0].get_segments() for x in line[:, 0]]
    assert drawn == pytest.approx([x for e in results.endings.values() for x in (e.low, e.high)])
    assert results.plot("length", ax) is ax
    matplotlib.pyplot.close(ax.figure)
    with pytest.raises(InvalidArgument, match="did you mean 'endings'"):
        results.plot("ending")


def test_a_bar_shows_only_when_wanted_or_watched(capsys):
    lab.simulate(DUEL, first, games=3)
    assert capsys.readouterr() == ("", "")
    lab.simulate(DUEL, first, games=3, progress=True)
    assert "0/3" in capsys.readouterr().err


def test_a_game_adds_only_a_few_bytes_to_the_results():
    lab.simulate(dream.Game(1), bots.random, games=1)  # The first run imports modules.
    tracemalloc.start()
    results = lab.simulate(dream.Game(1), bots.random, games=1000, seed=1)
    gc.collect()
    used = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert used / len(results.numbers) < 50


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: lab.simulate(dream.Game, first), "must be an instance"),
        (lambda: lab.simulate(DUEL, [first]), "2 seats, but was given 1 bot"),
        (lambda: lab.simulate(DUEL, ["random", first]), "'random' is not a bot"),
        (lambda: lab.simulate(DUEL, first, games=0), "games must be"),
        (lambda: lab.simulate(DUEL, first, games=10**19), "games must be from 1 to"),
        (
            lambda: lab.simulate(DUEL, first, games=3, rotate=True),
            "games must be a multiple of that, such as 4",
        ),
        (lambda: lab.simulate(DUEL, first, executor=4), "not a concurrent.futures.Executor"),
        (lambda: lab.simulate(DUEL, first, measure="length"), "a function of a record"),
        (lambda: lab.simulate(DUEL, first, measure=lambda r: {"seed": 1}), "rename the measure"),
        (lambda: lab.simulate(DUEL, first, games=2).record(2), "from 0 to 1, not 2"),
        (lambda: lab.compare([DUEL], first), "map a name to each game"),
        (lambda: lab.compare({"a": DUEL, "b": dream.Game(3)}, first, rotate=True), "same number"),
        (lambda: lab.tournament(DUEL, [first]), "2 seats, but was given 1 bot"),
    ],
)
def test_a_slip_is_named(call, cause):
    with pytest.raises(InvalidArgument, match=cause):
        call()


def curses_the_next_seat(view, actions, rng):
    wanted = [a for a in actions if isinstance(a, dream.Curse) and a.target == (view.seat + 1) % 3]
    return rng.choice(wanted or actions)


def test_twins_tie_whoever_sits_beside_them():
    entrants = {"a": bots.random, "b": bots.random, "bully": curses_the_next_seat}
    fixed = lab.simulate(dream.Game(3), entrants, games=900, seed=1, rotate=True).wins
    assert fixed["a"].high < fixed["b"].low
    league = lab.tournament(dream.Game(3), entrants, games=900, seed=1)
    assert abs(league.wins["a"].mean - league.wins["b"].mean) < 0.05
    (match,) = league.matches.values()
    assert (match.to_pandas().groupby("seed").seat_0_bot.nunique() == 3).all()
    part = lab.simulate(dream.Game(3), entrants, start=30, games=3, seed=1, rotate=True, mix=True)
    assert list(part.rows()) == list(match.rows())[30:33]


def at_least(length):
    return lambda record: len(record.actions) >= length


@pytest.mark.parametrize(
    ("make", "part"),
    [
        (lambda n: {"measure": [bool, repr][n]}, "the measure"),
        (lambda n: {"measure": [None, bool][n]}, "the measure"),
        (
            lambda n: {"measure": [lambda r: r.state.turn, lambda r: r.state.called][n]},
            "the measure",
        ),
        (lambda n: {"measure": at_least(100 * n)}, "the measure"),
        (lambda n: {"bots": bots.ISMCTS(DUEL, iterations=1 + 29 * n)}, "game 1 was"),
        (lambda n: {"bots": {"a": first, "b": [first, last][n]}}, "game 1 was"),
        (lambda n: {"mix": bool(n)}, "the seating"),
    ],
)
def test_parts_of_different_experiments_are_not_merged(make, part):
    def run(start, n):
        return lab.simulate(
            DUEL, **{"bots": first, "start": start, "games": 1, "seed": 1} | make(n)
        )

    assert len(lab.merge([run(0, 0), run(1, 0)]).numbers) == 2
    with pytest.raises(InvalidArgument, match=part):
        lab.merge([run(0, 0), run(1, 1)])


@pytest.mark.parametrize("seed", [-1, "$a_$", "=1+1", " a #b\x1b", "@x\n"])
def test_each_row_of_a_csv_can_be_replayed_and_any_seed_plotted(seed, tmp_path):
    results = lab.simulate(DUEL, first, games=2, seed=seed)
    results.to_csv(tmp_path / "games.csv")
    cell = list(csv.DictReader(io.StringIO((tmp_path / "games.csv").read_text("utf-8"))))[1]["seed"]
    assert cell == "-1/1" if seed == -1 else cell[0] not in "=+-@"
    loaded = Record.loads(f"cardrites record 1\ngame: dream\nseed: {cell}\nend", dream.Game)
    assert loaded.seed == results.record(1).seed
    figure = results.plot().figure
    figure.savefig(tmp_path / "wins.png")
    matplotlib.pyplot.close(figure)


def test_a_long_title_is_wrapped():
    results = lab.simulate(dream.Game(2, dream.Rules(chain=True)), first, games=2)
    assert max(map(len, str(results).splitlines())) <= 80
