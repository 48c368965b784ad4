"""A checkout with Windows line ends draws and prints the same."""

import shutil
from pathlib import Path

import cardrites
from tests.support.processes import run_python

SCRIPT = """
import hashlib, sys
sys.path.insert(0, sys.argv[1])
import cardrites
from cardrites import bots, dream, hosting, play_out, starmaker
assert cardrites.__file__.startswith(sys.argv[1])
journal = starmaker.journal(play_out(starmaker.Game(), bots.random, seed=1))
pages = dream.deck_sheets(), dream.marking_sheet(), starmaker.play_sheets(), journal.html()
for text in (*pages, hosting.script()):
    print(hashlib.sha256(text.encode()).hexdigest())
"""


def test_style_sheets_scripts_and_art_are_read_the_same_with_crlf(tmp_path):
    package = Path(cardrites.__file__).parent
    shutil.copytree(package, tmp_path / "cardrites")
    files = [path for path in tmp_path.rglob("*") if path.suffix in (".css", ".js", ".txt")]
    assert len(files) > 10
    for path in files:
        path.write_text(path.read_text("utf-8"), "utf-8", newline="\r\n")
    ours = run_python("-c", SCRIPT, package.parent, check=True).stdout
    assert run_python("-c", SCRIPT, tmp_path, check=True).stdout == ours
