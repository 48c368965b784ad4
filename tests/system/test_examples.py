import os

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
