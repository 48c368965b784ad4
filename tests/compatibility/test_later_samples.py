"""What was saved with the features of 0.2 opens."""

import pytest

from cardrites import Record, dream, from_json, hosting, starmaker, to_json
from cardrites.cli import main
from tests.support.bare.harbour import Harbour
from tests.support.helpers import MODULES, SAMPLES
from tests.support.playthroughs import (
    as_saved_before_questions,
    every_document,
    of_each_kind,
    seated_table,
    with_later_features,
)

FOLDER = SAMPLES / "release-0.2"
RECORDS = with_later_features()


@pytest.mark.parametrize("name", RECORDS)
def test_a_record_and_its_documents_open(name):
    expected, path = RECORDS[name], FOLDER / f"{name}.txt"
    assert as_saved_before_questions(expected) == Record.load(path, type(expected.game))
    assert expected.notes or expected.dumps() == path.read_text("utf-8")
    lines, module = (
        path.with_suffix(".jsonl").read_text("utf-8").splitlines(),
        MODULES[expected.game.name],
    )
    for line, value in zip(lines, every_document(expected), strict=True):
        assert module.from_json(type(value), line) == value
        assert module.to_json(value) == line


@pytest.mark.parametrize("game", [dream.Game(), starmaker.Game(), Harbour()], ids=repr)
def test_each_kind_of_document_opens(game):
    lines = (FOLDER / f"{game.name}-documents.jsonl").read_text("utf-8").splitlines()
    for line, kind in zip(lines, of_each_kind(game), strict=True):
        assert to_json(game, from_json(game, kind, line)) == line


def test_a_table_opens_with_its_people_and_their_early_picks():
    table = hosting.Table.loads((FOLDER / "table.txt").read_bytes(), dream.Game)
    assert table == seated_table()
    assert (table.waiting_for, table.names()[3], table.point) == ((0, 1), "Cy", "1.0")


def test_packs_of_the_second_edition_open():
    prompt = starmaker.look_up("planet", "KD", starmaker.load_pack(FOLDER / "starmaker-pack.toml"))
    assert (prompt.text, prompt.words) == ("It rains music.", ("Song", "Falling"))
    view = dream.view(RECORDS["dream-resigned"].state, None)
    reading = dream.reading(view, 1, dream.load_pack(FOLDER / "dream-pack.toml"))
    assert "You kept your feet dry." in reading.closing


def test_a_save_finds_the_pack_that_it_names(capsys):
    assert main(["journal", str(FOLDER / "with-pack.txt")]) == 0
    assert "It rains music." in capsys.readouterr().out
