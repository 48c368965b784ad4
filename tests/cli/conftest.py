"""The command, run in this process, in a folder with some saves."""

import io
import shlex
from pathlib import Path

import pytest

from cardrites import Record, dream, starmaker
from cardrites.cli import main
from tests.support.helpers import played


class Typist(io.StringIO):
    """Types lines, and calls any function that stands between them."""

    def __init__(self, steps):
        super().__init__()
        self.steps = iter(steps)

    def readline(self):
        for step in self.steps:
            if isinstance(step, str):
                return step + "\n"
            step()
        return ""


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    played(dream.Game(3), 1).save("dream.txt")
    starmaker.write_answer(Record(starmaker.Game(), 8), 1, "On stilts.").save("journey.txt")
    Path("cut.txt").write_text(Path("dream.txt").read_text()[:120])
    Path("chess.txt").write_text("cardrites record 1\ngame: chess\nend")
    Path("nameless.txt").write_text("cardrites record 1\nseed: 1\nend")

    def run(line, typed="", code=0):
        monkeypatch.setattr(
            "sys.stdin", io.StringIO(typed) if isinstance(typed, str) else Typist(typed)
        )
        try:
            returned = main(shlex.split(line))
        except SystemExit as leaving:
            returned = leaving.code
        out, err = capsys.readouterr()
        assert returned == code, err
        return " ".join((err if code else out).split())

    return run
