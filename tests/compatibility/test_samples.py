"""A seed keeps its game, and what was saved opens."""

import json
import re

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
    # An old journey's note tells its edition, so a new one must be saved in another format.
    assert expected.dumps() == path.read_text("utf-8") or name.startswith("starmaker")


def test_a_save_with_no_writing_keeps_its_bytes(name):
    text = (SAMPLES / "format-1" / f"{name}.txt").read_text("utf-8")
    bare = re.sub(r"(?m)^(>|note:).*\n", "", text)
    assert Record.loads(bare, type(GAMES[name][0])).dumps() == bare


def test_json_of_format_1_opens(name):
    game, seed = GAMES[name]
    module = MODULES[game.name]
    lines = (SAMPLES / "format-1" / f"{name}.jsonl").read_text("utf-8").splitlines()
    lines += (SAMPLES / "format-1" / f"{name}.ends.jsonl").read_text("utf-8").splitlines()
    for line, expected in zip(lines, documents(game, seed) + ends(game, seed), strict=True):
        assert module.from_json(getattr(module, json.loads(line)["type"].title()), line) == expected
        assert module.to_json(expected) == line
