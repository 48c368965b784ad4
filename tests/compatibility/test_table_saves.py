"""What 0.3 adds to a table's save opens, and a page's JSON keeps its shape."""

import io
import json

import pytest

from cardrites import Record, bots, dream, starmaker
from cardrites.cli import main
from cardrites.hosting import Table
from examples.attic import Attic
from tests.support.helpers import SAMPLES
from tests.support.playthroughs import as_saved_before_questions

FOLDER = SAMPLES / "release-0.3"


def with_a_lent_seat():
    table = Table(Record(dream.Game(3), 7), ["Lee, Jr.", "Ben", "Cy"], follow=False)
    return table.move(0, "show M3").undo(0).hand_over(2, bots.random).write(1, "question", "Why?")


def with_drafts():
    table = Table(Record(starmaker.Game(), 1), follow=False).choose(0, "turn up 1")
    return table.write(0, "world 1 question 2", "Not sent.").write(0, "world 1 note 1", "Aside.")


def with_typed_cards():
    table = Table(starmaker.with_real_cards(Record(starmaker.Game(), 1)), follow=False)
    return table.write(0, "cards", "8H QS")


def with_writing_in_a_users_game():
    return Table(Record(Attic(), 1), follow=False).write(0, "find 1", "She mended nets.")


TABLES = {
    "lent-seat.txt": with_a_lent_seat,
    "drafts.txt": with_drafts,
    "typed-cards.txt": with_typed_cards,
    "attic.txt": with_writing_in_a_users_game,
}


@pytest.mark.parametrize("name", TABLES)
def test_a_save_opens_whole(name):
    table, text = TABLES[name](), (FOLDER / name).read_text("utf-8")
    loaded = Table.loads(text, table.record.game, follow=False)
    assert loaded == table.with_record(as_saved_before_questions(table.record))
    assert Table.loads(loaded.dumps(), table.record.game, follow=False) == loaded
    if name != "attic.txt":
        assert Table.restore(text, follow=False) == loaded


def test_a_save_with_no_writing_keeps_its_bytes():
    assert with_typed_cards().dumps() == (FOLDER / "typed-cards.txt").read_text("utf-8")


def test_a_piece_that_was_left_unfinished_goes_on(tmp_path, monkeypatch):
    save = tmp_path / "journey.txt"
    save.write_bytes((FOLDER / "unfinished.txt").read_bytes())
    monkeypatch.setattr("sys.stdin", io.StringIO("And the rest.\n.\n"))
    assert main(["resume", str(save)]) == 0
    writing = Table.restore(save.read_bytes()).writing(0)
    assert writing["world 1 question 2"] == "The first line.\nAnd the rest."


def keys_and_types(value, path=""):
    """List what a client relies on in some JSON. The wording of a page is free to improve."""
    if isinstance(value, dict):
        path += value.get("kind", "")
        return {found for key in value for found in keys_and_types(value[key], f"{path}.{key}")}
    if isinstance(value, list):
        return {found for item in value for found in keys_and_types(item, f"{path}[]")}
    return {(path, type(value))}


def test_a_pages_json_keeps_its_keys_and_their_types():
    lines = (FOLDER / "pages.jsonl").read_text("utf-8").splitlines()
    for line, table in zip(lines, [with_a_lent_seat(), with_drafts()], strict=True):
        assert keys_and_types(json.loads(line)) <= keys_and_types(table.page(0).to_dict())


def test_a_save_of_format_3_opens_with_its_questions_and_is_written_the_same():
    text = (SAMPLES / "release-0.4" / "journey.txt").read_text("utf-8")
    table = Table.restore(text, follow=False)
    pieces = [
        (p.key, p.text, p.given, p.question in text) for p in table.record.pieces if p.question
    ]
    assert pieces == [
        ("world 1 question 2", "They sing.\n\nAll day.", True, True),
        ("world 1 question 4", "Not sent.", False, True),
        ("title", "Far", False, True),
    ]
    assert table.dumps() == text
