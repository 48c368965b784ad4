"""Saving over a file that another program is reading, which Windows refuses for that moment."""

from pathlib import Path

import pytest

from cardrites import Record, dream

RECORD = Record(dream.Game(), 1)


def refuse(times, monkeypatch):
    refusals, replace = iter(range(times)), Path.replace

    def as_on_windows(scratch, target):
        if next(refusals, None) is not None:
            raise PermissionError(13, "Access is denied")
        return replace(scratch, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    monkeypatch.setattr("time.sleep", lambda seconds: None)


def test_a_save_waits_for_the_reader(tmp_path, monkeypatch):
    refuse(3, monkeypatch)
    RECORD.save(tmp_path / "game.txt")
    assert Record.load(tmp_path / "game.txt", dream.Game) == RECORD


def test_a_file_that_stays_held_is_named_and_left_as_it_was(tmp_path, monkeypatch):
    (path := tmp_path / "game.txt").write_text("old")
    refuse(1000, monkeypatch)
    with pytest.raises(PermissionError, match=r"game\.txt"):
        RECORD.save(path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]
