import os
import re

from cardrites import french
from examples import whist
from tests.support.helpers import ROOT
from tests.support.processes import run_python


def test_the_demo_plays_both_games_to_the_end_on_an_ascii_console():
    env = os.environ | {"PYTHONIOENCODING": "ascii"}
    told = run_python(ROOT / "examples" / "demo.py", env=env, check=True).stdout
    assert "The journey ended in epiphany" in told
    assert "The game ended in vision" in told
    assert max(map(len, told.splitlines())) <= 80


def test_whist_is_won_by_the_highest_trump_or_else_the_highest_of_the_suit_led():
    def winner(trick):
        table = whist.Table(french.card("2S"))
        for card in french.cards(trick):
            table = table.after(card)
        return table.leader, table.tricks

    assert winner("KH AH 2H AD") == (1, (0, 1))
    assert winner("KH AH 3S AD") == (2, (1, 0))


def test_the_study_regenerates_every_table_and_plot_of_its_page(tmp_path):
    (tmp_path / "images").mkdir()
    page = (ROOT / "docs" / "study.md").read_text("utf-8")
    (tmp_path / "study.md").write_text(re.sub(r"(?m)^\|.*\n", "", page), "utf-8")
    options = ["--docs", tmp_path, "--scale", "0.001", "--jobs", "2"]
    env = os.environ | {"MPLBACKEND": "agg"}
    run_python(ROOT / "examples" / "study.py", *options, env=env, check=True)

    def outline(text):
        return re.sub(r"[-+]?\d[\d,.]*%?|inf", "#", text)

    assert outline((tmp_path / "study.md").read_text("utf-8")) == outline(page)
    assert {path.name for path in (tmp_path / "images").iterdir()} == set(
        re.findall(r"images/([^)]+)", page)
    )
