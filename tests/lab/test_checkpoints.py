"""A study that is stopped goes on, and ends as if it never had been."""

import json
import os
import random
import shutil
import signal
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

    grown = [run(games, checkpoint=tmp_path / "a", verify=False) for games in (4, 7, 2)]
    assert len(measured) == 7
    assert grown == [run(4), run(7), run(2)]


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"seed": 2}, "the seed"),
        ({"game": dream.Game(2, dream.Rules(target=9))}, "the game"),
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
    "text", ["my notes", "[]\n", "[" * 10**5, '{"cardrites checkpoint": 4}\n'], ids=len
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
    assert lab.simulate(GAME, bots.random, games=6, checkpoint=path) == resumed


def test_the_sample_of_format_1_is_checked_by_its_results(tmp_path):
    path = shutil.copy(SAMPLE, tmp_path)
    with pytest.raises(InvalidArgument, match="game 0 was 'implosion' after 9 actions"):
        lab.simulate(GAME, {"random 0": first, "random 1": first}, games=6, checkpoint=path)
    with pytest.raises(InvalidArgument, match="it differs in the measure"):
        lab.simulate(GAME, bots.random, games=6, measure=measure, checkpoint=path)


def sampled(**options):
    def table(target):
        return dream.Game(2, dream.Rules(target=target)), [first, bots.random]

    return lab.grid(table, {"target": [15, 21]}, measure=measure, **options)


@pytest.mark.parametrize("release", ["release-0.3", "release-0.4"])
def test_the_samples_of_later_formats_go_on(release, tmp_path):
    path = shutil.copy(SAMPLE.parents[1] / release / "checkpoint.jsonl", tmp_path)
    assert sampled(games=5, checkpoint=path) == sampled(games=5, seed="sample")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\r", "\r\n"])
@pytest.mark.parametrize("cut", [0, 1, 7])
def test_a_file_that_was_saved_again_goes_on(encoding, line_end, cut, tmp_path):
    sampled(games=2, seed="é", checkpoint=(path := tmp_path / "a"))
    data = ("\ufeff" + path.read_text().replace("\n", line_end)).encode(encoding)
    path.write_bytes(data[: len(data) - cut])
    for games in (3, 4):
        assert sampled(games=games, checkpoint=path) == sampled(games=games, seed="é")


def test_a_second_run_on_one_file_is_refused(tmp_path):
    study = partial(lab.simulate, GAME, first, games=3, seed=1, checkpoint=tmp_path / "a")

    def intrude(record):
        with pytest.raises(InvalidArgument, match="in use by another run"):
            study()
        return 1

    assert study(measure=intrude) == study(measure=lambda _: 1)


HOLDING = """
import multiprocessing, sys, time
from cardrites import bots, dream, lab

def hold(record):
    if record.seed == "1/2":
        way = multiprocessing.get_context("spawn" if sys.platform == "win32" else "fork")
        # A forked worker shares the lock until it begins to run, so wait for that.
        running = way.Event()
        work = "import time; running.set(); time.sleep(120)"
        (worker := way.Process(target=exec, args=[work, {"running": running}])).start()
        assert running.wait(60)
        print(worker.pid, flush=True)
        time.sleep(120)

lab.simulate(dream.Game(2), bots.random, seed=1, measure=hold, checkpoint=sys.argv[1])
"""


def test_the_lock_ends_with_a_kill_though_a_worker_lives_on(tmp_path):
    study = partial(lab.simulate, GAME, bots.random, games=4, seed=1, measure=lambda _: None)
    command = [sys.executable, "-c", HOLDING, path := tmp_path / "a"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as child:
        worker = int(child.stdout.readline())
        try:
            with pytest.raises(InvalidArgument, match="in use by another run"):
                study(checkpoint=path)
            child.kill()
            child.wait()
            assert study(checkpoint=path) == study()
        finally:
            child.kill()
            os.kill(worker, signal.SIGTERM)


KILLED = """
import sys
from cardrites import bots, dream, lab

def run(executor):
    options = {"checkpoint": sys.argv[1], "executor": executor}
    lab.simulate(dream.Game(2), bots.random, games=3000, seed=1, **options)

if sys.argv[2] == "dask":
    from distributed import Client
    with Client(processes=False, n_workers=2, dashboard_address=None) as client:
        run(client)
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
    game = json.dumps([*json.loads(game)[:6], stored, json.loads(game)[7]]) + "\n"
    (tmp_path / "s").write_text("".join([head, game, *rest]))
    with pytest.raises(FormatError, match=r"line 2: .* must have measures if its run does"):
        study()


def test_numpys_numbers_are_kept(tmp_path):
    def numbers(record):
        return {"third": np.float32(len(record.actions) / 3), "all": np.int8(len(record.actions))}

    study = partial(lab.simulate, GAME, first, games=3, seed=1, measure=numbers)
    assert study(checkpoint=tmp_path / "s") == study(checkpoint=tmp_path / "s") == study()
