import os

from tests.support.helpers import ROOT
from tests.support.processes import run_python


def test_the_demo_plays_both_games_to_the_end_on_an_ascii_console():
    env = os.environ | {"PYTHONIOENCODING": "ascii"}
    told = run_python(ROOT / "examples" / "demo.py", env=env, check=True).stdout
    assert "The journey ended in epiphany" in told
    assert "The game ended in vision" in told
    assert max(map(len, told.splitlines())) <= 80
