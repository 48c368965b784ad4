"""A seed keeps its game, and what was saved opens."""

import json

import pytest

from cardrites import Record
from tests.support.helpers import MODULES, SAMPLES
from tests.support.playthroughs import GAMES, annotated, deal, documents, ends, playthrough

pytestmark = pytest.mark.parametrize("name", GAMES)


def test_a_seed_keeps_its_game(name):
    assert playthrough(*GAMES[name]) == (SAMPLES / "playthroughs" / f"{name}.txt").read_text(
        "utf-8"
    )


def test_a_seed_keeps_its_deal(name):
    assert deal(*GAMES[name]) == (SAMPLES / "deals" / f"{name}.txt").read_text("utf-8")


def test_a_record_of_format_1_opens(name):
    expected, path = annotated(*GAMES[name]), SAMPLES / "format-1" / f"{name}.txt"
    assert Record.load(path, type(expected.game)) == expected
    assert expected.dumps() == path.read_text("utf-8")


def test_json_of_format_1_opens(name):
    game, seed = GAMES[name]
    module = MODULES[game.name]
    lines = (SAMPLES / "format-1" / f"{name}.jsonl").read_text("utf-8").splitlines()
    lines += (SAMPLES / "format-1" / f"{name}.ends.jsonl").read_text("utf-8").splitlines()
    for line, expected in zip(lines, documents(game, seed) + ends(game, seed), strict=True):
        assert module.from_json(getattr(module, json.loads(line)["type"].title()), line) == expected
        assert module.to_json(expected) == line
