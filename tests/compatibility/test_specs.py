"""What Gymnasium and OpenSpiel saved of our games opens, though it names private modules."""

import json
import pickle
from base64 import b64decode

import gymnasium
import pyspiel
import pytest
from gymnasium.envs.registration import EnvSpec

from cardrites import FormatError, bots, dream, interop, starmaker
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


def saved_states(release):
    lines = (SAMPLES / release / "openspiel-states.jsonl").read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


@pytest.mark.parametrize("release", ["release-0.2", "release-0.3"])
def test_a_saved_state_opens_as_it_stood(release):
    for saved in saved_states(release):
        text = interop.openspiel.upgrade_state(saved["text"])
        assert interop.openspiel.upgrade_state(text) == text
        game, state = pyspiel.deserialize_game_and_state(text)
        states = [state, game.deserialize_state(saved["text"].partition("[State]\n")[2].strip())]
        if "pickle" in saved:
            states.append(pickle.loads(b64decode(saved["pickle"])))
        for state in states:
            assert (state.history(), state.legal_actions()) == (saved["history"], saved["legal"])
            seen = {str(at): round(x, 4) for at, x in enumerate(state.observation_tensor()) if x}
            assert seen == saved["observation"]


def test_a_saved_state_that_cannot_be_opened_says_why():
    saved, upgrade = saved_states("release-0.3")[0], interop.openspiel.upgrade_state
    with pytest.raises(FormatError, match=r"pass it through openspiel\.upgrade_state"):
        pyspiel.deserialize_game_and_state(saved["text"])
    with pytest.raises(FormatError, match="no deal in its history"):
        upgrade(saved["guess"])
    with pytest.raises(FormatError, match="is damaged"):
        upgrade(saved["text"].replace("history=", "history=,"))
    with pytest.raises(FormatError, match="not a serialized state"):
        upgrade("cardrites_dream")
