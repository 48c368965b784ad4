"""What was saved with the features of 0.2 opens."""

import pytest

from cardrites import Record
from tests.support.helpers import MODULES, SAMPLES
from tests.support.playthroughs import every_document, with_later_features

RECORDS = with_later_features()


@pytest.mark.parametrize("name", RECORDS)
def test_a_record_and_its_documents_open(name):
    expected, path = RECORDS[name], SAMPLES / "release-0.2" / f"{name}.txt"
    assert Record.load(path, type(expected.game)) == expected
    assert expected.dumps() == path.read_text("utf-8")
    lines, module = (
        path.with_suffix(".jsonl").read_text("utf-8").splitlines(),
        MODULES[expected.game.name],
    )
    for line, value in zip(lines, every_document(expected), strict=True):
        assert module.from_json(type(value), line) == value
        assert module.to_json(value) == line
