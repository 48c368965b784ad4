"""What Gymnasium and OpenSpiel saved of our games opens, though it names private modules."""

import gymnasium
import pyspiel
from gymnasium.envs.registration import EnvSpec

from cardrites import bots, dream, interop, starmaker
from tests.support.helpers import SAMPLES

FOLDER = SAMPLES / "release-0.2"
CHAINED = dream.Game(3, dream.Rules(chain=True))


def environments():
    yield interop.gymnasium.env(CHAINED, opponents=[bots.random, dream.bots.heuristic])
    yield interop.gymnasium.env(starmaker.Game())


def test_a_saved_spec_makes_the_same_environment():
    lines = (FOLDER / "gymnasium-specs.jsonl").read_text("utf-8").splitlines()
    for line, expected in zip(lines, environments(), strict=True):
        loaded = gymnasium.make(EnvSpec.from_json(line))
        assert loaded.reset(seed=1)[0].tolist() == expected.reset(seed=1)[0].tolist()


def test_a_saved_game_string_makes_the_same_game():
    expected = [str(interop.openspiel.game(game)) for game in (CHAINED, starmaker.Game())]
    lines = (FOLDER / "openspiel-games.txt").read_text("utf-8").splitlines()
    assert [str(pyspiel.load_game(line)) for line in lines] == expected


def test_a_new_spec_names_only_public_modules():
    arguments = next(environments()).spec.kwargs
    assert arguments["game"] == "cardrites.dream:Game"
    assert arguments["opponents"] == ["cardrites.bots:random", "cardrites.dream.bots:heuristic"]
