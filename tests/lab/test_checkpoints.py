"""A study that is stopped goes on, and ends as if it never had been."""

import json
import random
import shutil
import subprocess
import sys
import time
from fractions import Fraction
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from cardrites import FormatError, InvalidArgument, bots, dream, lab

GAME = dream.Game(2)
SAMPLE = Path(__file__).parents[1] / "samples" / "release-0.2" / "checkpoint.jsonl"


def first(view, actions, rng):
    return actions[0]


def measure(record):
    steps = len(record.actions)
    return {"long": steps > 20, "third": steps / 3, "word": str(record.actions[0]), "no": None}


STUDIES = {
    "simulate": lambda **more: lab.simulate(GAME, [first, bots.random], rotate=True, **more),
    "compare": lambda **more: lab.compare({"a": GAME, "b": dream.Game(3)}, first, **more),
    "tournament": lambda **more: lab.tournament(GAME, [first, first, bots.random], **more),
    "grid": lambda **more: lab.grid(lambda n: (dream.Game(n), first), {"n": [1, 2]}, **more),
}


@pytest.mark.parametrize("study", STUDIES.values(), ids=STUDIES)
def test_a_file_that_is_cut_anywhere_goes_on_to_the_same_results(study, tmp_path):
    path, options = tmp_path / "study.jsonl", {"games": 6, "start": 2, "measure": measure}
    whole = study(checkpoint=path, **options)
    data = path.read_bytes()
    for end in [len(data), *random.Random(0).sample(range(data.index(b"\n") + 1, len(data)), 5)]:
        path.write_bytes(data[:end])
        assert study(checkpoint=path, **options) == whole
        assert path.read_bytes() == data


def test_kept_games_are_not_played_again_and_a_study_can_grow_or_shrink(tmp_path):
    measured = []

    def run(games, **more):
        return lab.simulate(
            GAME, first, games=games, seed=1, measure=lambda r: measured.append(r), **more
        )

    grown = [run(games, checkpoint=tmp_path / "a") for games in (4, 7, 2)]
    assert len(measured) == 7
    assert grown == [run(4), run(7), run(2)]


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"seed": 2}, "the seed"),
        ({"game": dream.Game(2, dream.Rules(target=9))}, "the game"),
        ({"bots": {"a": first, "b": bots.random}}, "the bot b"),
        ({"measure": measure}, "the measure"),
        ({"rotate": True}, "the seating"),
        ({"start": 2}, "the first game"),
    ],
)
def test_another_experiments_file_is_refused_and_left_alone(change, named, tmp_path):
    options = {"game": GAME, "bots": {"a": first, "b": first}, "games": 2, "seed": 1}
    lab.simulate(**options, checkpoint=(path := tmp_path / "a"))
    data = path.read_bytes()
    with pytest.raises(InvalidArgument, match=f"another experiment: it differs in {named}"):
        lab.simulate(**options | change, checkpoint=path)
    assert path.read_bytes() == data


@pytest.mark.parametrize(
    "text", ["my notes", "[]\n", "[" * 10**5, '{"cardrites checkpoint": 2}\n'], ids=len
)
def test_a_file_that_is_no_checkpoint_is_refused_and_left_alone(text, tmp_path):
    (path := tmp_path / "a").write_text(text)
    with pytest.raises(FormatError, match="line 1"):
        lab.simulate(GAME, first, games=2, seed=1, checkpoint=path)
    assert path.read_text() == text


def test_a_missing_game_is_noticed(tmp_path):
    lab.simulate(GAME, first, games=3, checkpoint=(path := tmp_path / "a"))
    header, _, *rest = path.read_text().splitlines(keepends=True)
    path.write_text("".join([header, *rest]))
    with pytest.raises(FormatError, match=r"line 2: .* game 0 should come next"):
        lab.simulate(GAME, first, games=3, checkpoint=path)


def test_a_measure_that_the_file_cannot_hold_is_refused_at_the_first_game(tmp_path):
    with pytest.raises(InvalidArgument, match="of type Fraction"):
        lab.simulate(
            GAME, first, games=10**9, measure=lambda _: Fraction(1), checkpoint=tmp_path / "a"
        )


def test_the_sample_of_format_1_goes_on(tmp_path):
    path = shutil.copy(SAMPLE, tmp_path)
    resumed = lab.simulate(GAME, bots.random, games=6, checkpoint=path)
    assert resumed == lab.simulate(GAME, bots.random, games=6, seed="sample")


KILLED = """
import sys
from cardrites import bots, dream, lab

def run(executor):
    options = {"checkpoint": sys.argv[1], "executor": executor}
    lab.simulate(dream.Game(2), bots.random, games=3000, seed=1, **options)

if sys.argv[2] == "dask":
    from distributed import Client
    with Client(processes=False, n_workers=2, dashboard_address=None) as client:
        run(client.get_executor())
else:
    run(None)
"""


@pytest.mark.slow
@pytest.mark.parametrize("way", ["alone", "dask"])
def test_a_study_that_is_killed_at_random_equals_the_unbroken_one(way, tmp_path):
    (path := tmp_path / "a").touch()
    command, rng = [sys.executable, "-c", KILLED, str(path), way], random.Random(0)
    for _ in range(3):
        goal, child = path.stat().st_size + rng.randrange(1000, 15_000), subprocess.Popen(command)
        while path.stat().st_size < goal and child.poll() is None:
            time.sleep(0.002)
        child.kill()
        child.wait()
    assert 10 < len(path.read_bytes().splitlines()) < 3000
    subprocess.run(command, check=True)
    assert len(path.read_bytes().splitlines()) == 3001
    options = {"games": 3000, "seed": 1}
    resumed = lab.simulate(GAME, bots.random, checkpoint=path, **options)
    assert resumed == lab.simulate(GAME, bots.random, **options)


@pytest.mark.parametrize(("given", "stored"), [(measure, None), (None, {"long": True})])
def test_a_game_whose_measures_do_not_fit_its_run_is_refused(given, stored, tmp_path):
    study = partial(lab.simulate, GAME, first, games=3, measure=given, checkpoint=tmp_path / "s")
    study()
    head, game, *rest = (tmp_path / "s").read_text().splitlines(keepends=True)
    game = json.dumps([*json.loads(game)[:-1], stored]) + "\n"
    (tmp_path / "s").write_text("".join([head, game, *rest]))
    with pytest.raises(FormatError, match=r"line 2: .* must have measures if its run does"):
        study()


def test_numpys_numbers_are_kept(tmp_path):
    def numbers(record):
        return {"third": np.float32(len(record.actions) / 3), "all": np.int8(len(record.actions))}

    study = partial(lab.simulate, GAME, first, games=3, seed=1, measure=numbers)
    assert study(checkpoint=tmp_path / "s") == study(checkpoint=tmp_path / "s") == study()
