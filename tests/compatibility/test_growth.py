"""A later release can add a rule or rename an attribute, and still open what was saved."""

import shutil

from tests.support.helpers import ROOT, SAMPLES
from tests.support.processes import run_python

CHECK = """
import json, sys
from pathlib import Path
from cardrites import Record, dream
from cardrites.cli import main

assert dream.__file__.startswith(str(Path.cwd()))
for line in Path(sys.argv[1] + ".jsonl").read_text().splitlines():
    value = dream.from_json(getattr(dream, json.loads(line)["type"].title()), line)
    assert dream.to_json(value) == line
old = Record.load(sys.argv[1] + ".txt", dream.Game)
assert old.dumps() == Path(sys.argv[1] + ".txt").read_text("utf-8")
"""
NEW_RULES = """
assert (old.state.rules.lucid, old.state.rules.naps) == (False, 2)
game = dream.Game().with_setting("lucid", "yes").with_setting("naps", "4")
assert repr(game.rules) == "Rules(lucid=True, naps=4)"
record = Record(game, 1)
assert "lucid: yes\\nnaps: 4" in record.dumps()
assert Record.loads(record.dumps(), dream.Game) == record
assert '"lucid":true,"naps":4}' in dream.to_json(record.state)
assert dream.from_json(dream.State, dream.to_json(record.state)) == record.state
main(["play", "--help"])
"""


def run_edited(folder, edits, script):
    """Run a script on a copy of the package with some edits made."""
    shutil.copytree(ROOT / "src" / "cardrites", folder / "cardrites")
    for files, old, new in edits:
        texts = {path: path.read_text("utf-8") for path in folder.glob(f"cardrites/dream/{files}")}
        assert any(old in text for text in texts.values())
        for path, text in texts.items():
            path.write_text(text.replace(old, new), "utf-8")
    result = run_python("-c", script, SAMPLES / "format-1" / "dream-variant", cwd=folder)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_a_rule_is_added_in_one_place_and_older_documents_still_open(tmp_path):
    fields = (
        '    lucid: bool = attrs.field(default=False, metadata=rule("You know it."))\n'
        '    naps: int = attrs.field(default=2, metadata=rule("How many.", between=(0, 9)))\n'
    )
    edits = [("model/rules.py", "    call_caps: bool", fields + "    call_caps: bool")]
    assert "lucid             You know it." in run_edited(tmp_path, edits, CHECK + NEW_RULES)


def test_a_renamed_attribute_leaves_the_format_alone(tmp_path):
    form = 'seed seats out_of_play", renamed={"aside": "out_of_play"}'
    edits = [
        ("**/*.py", "out_of_play", "aside"),
        ("formats/json_documents.py", 'seed seats aside"', form),
    ]
    run_edited(tmp_path, edits, CHECK + "assert old.state.aside")
