"""A change that touches one game in a hundred is caught, and no change costs only a sample."""

import os
import shutil
import threading
from functools import partial

import pytest

from cardrites import InvalidArgument, bots, dream, lab
from tests.support.helpers import ROOT
from tests.support.processes import run_python

# The sample of 100 games passes over game 1.
FILES = {
    "study.py": """
import sys, time, dataclasses, enum
from cardrites import dream, lab
from examples.hearts import Hearts
import tools.rare
from bots import Bot
STARTED = time.time()
ODD = {"a", "b", "c"}

class Mood(enum.Enum):
    CALM = 1

@dataclasses.dataclass
class Weights:
    names: frozenset = frozenset(["x", "y", Mood.CALM])

def measure(record):
    from tools import late
    return tools.rare.is_odd(record.seed) or record.seed in ODD or late.is_odd(record.seed)

bot = Bot(Weights(), sys.argv[1:], Hearts())
lab.simulate(dream.Game(1), bot, games=100, seed=1, measure=measure, checkpoint="kept.jsonl")
""",
    "bots.py": """
import attrs

@attrs.frozen
class Bot:
    weights: object
    words: list
    other_game: object

    def __call__(self, view, actions, rng):
        return actions[0]
""",
    "tools/__init__.py": "",
    "tools/rare.py": "from tools.deep import SEED\ndef is_odd(seed):\n    return seed == SEED",
    "tools/deep.py": "SEED = 'none'",
    "tools/late.py": "def is_odd(seed):\n    return seed == globals()['SEED']\nSEED = 'none'",
}


@pytest.mark.slow
def test_an_unchanged_script_goes_on_and_any_edit_has_every_game_played_again(tmp_path):
    def run(*words, hash_seed="1"):
        env = {"PYTHONHASHSEED": hash_seed, "PYTHONDONTWRITEBYTECODE": "1"}
        env["PYTHONPATH"] = os.pathsep.join([str(ROOT / "src"), str(ROOT)])
        return run_python("study.py", *words, cwd=tmp_path, env=os.environ | env).stderr

    (tmp_path / "tools").mkdir()
    for name, source in FILES.items():
        (tmp_path / name).write_text(source)
    assert run() == run(hash_seed="2") == ""
    for name, old in [
        ("study.py", '"c"'),
        ("tools/deep.py", "'none'"),
        ("tools/late.py", "'none'"),
    ]:
        (tmp_path / name).write_text(FILES[name].replace(old, "'1/1'"))
        assert "another experiment: game 1 had False for the measure" in run(), name
        (tmp_path / name).write_text(FILES[name])
    assert "100 kept games again, since the game, a bot or the measure has changed" in run("word")
    assert run("word") == ""


@pytest.mark.slow
def test_an_edit_to_a_clone_of_the_library_has_every_game_played_again(tmp_path):
    def run():
        env = os.environ | {"PYTHONPATH": str(tmp_path)}
        return run_python("-c", script, cwd=tmp_path, env=env).stderr

    script = """
from cardrites import bots, dream, lab
lab.simulate(dream.Game(1), bots.random, games=100, seed=1, checkpoint="kept.jsonl")
"""
    clone = shutil.copytree(ROOT / "src" / "cardrites", tmp_path / "cardrites")
    assert run() == run() == ""
    for name in "dream/game.py", "dream/bots/table_network.json":
        with (clone / name).open("a") as file:
            file.write("\n")
        assert "100 kept games again, since the source of a module has changed" in run()


class Rare:
    """A measure that is true for the seeds that it holds."""

    def __init__(self, *seeds):
        self.seeds = list(seeds)

    def __call__(self, record):
        return record.seed in self.seeds


STUDY = partial(lab.simulate, dream.Game(1), bots.random, games=100, seed=1)


def test_a_value_that_is_changed_in_place_is_noticed_by_a_checkpoint_and_a_merge(tmp_path):
    rare = Rare()
    part = STUDY(measure=rare, checkpoint=tmp_path / "a")
    rare.seeds.append("1/1")
    with pytest.raises(InvalidArgument, match="game 1 had False"):
        STUDY(measure=rare, checkpoint=tmp_path / "a")
    with pytest.raises(InvalidArgument, match="game 1 had False"):
        lab.merge([part, STUDY(measure=rare, start=100, games=1)])


def test_an_unchanged_merge_plays_only_a_sample(capsys):
    lab.merge([STUDY(measure=Rare(), games=5), STUDY(measure=Rare(), start=5, games=5)])
    assert capsys.readouterr().err == ""


def test_what_cannot_be_compared_has_every_game_played_again(tmp_path, capsys):
    for _ in range(2):
        STUDY(measure=Rare(threading.Lock()), games=40, checkpoint=tmp_path / "a")
    assert "40 kept games again, since" in capsys.readouterr().err


def test_games_that_were_let_through_unchecked_are_not_trusted_later(tmp_path):
    study = partial(STUDY, checkpoint=tmp_path / "a")
    study(measure=Rare(), games=1)
    study(measure=Rare("1/1"), verify=False)
    with pytest.raises(InvalidArgument, match="game 1 had True"):
        study(measure=Rare())


def test_games_beyond_those_asked_for_are_checked_too(tmp_path):
    STUDY(measure=Rare(), checkpoint=tmp_path / "a")
    with pytest.raises(InvalidArgument, match="game 1 had False"):
        STUDY(measure=Rare("1/1"), games=1, checkpoint=tmp_path / "a")
