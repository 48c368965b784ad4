"""House rules, real cards and a user's own game, from the command."""

import sys
from pathlib import Path

import pytest

from cardrites import Record, dream, starmaker
from examples.harbour import Harbour
from tests.support.helpers import ROOT


@pytest.fixture(autouse=True)
def own_folder(run, monkeypatch):
    Path("mygame.py").write_text(
        (ROOT / "tests/support/bare/whist.py").read_text().split("    def resample")[0]
    )
    Path("faulty.py").write_text("\n1 / 0")
    monkeypatch.setattr(sys, "path", [*sys.path])
    yield
    sys.modules.pop("mygame", None)


def test_a_game_with_only_the_required_members_has_every_command(run):
    told = run("play mygame:Whist --seed 1", "1\nhint\nrules\nundo\ny\n1\n")
    assert "no bot that could advise you" in told
    assert told.endswith("cardrites resume whist-1.txt --game mygame:Whist")
    assert "mygame" not in Path("whist-1.txt").read_text()
    assert "add --game MODULE:NAME" in run("resume whist-1.txt", code=1)
    assert "The game is over: played out" in run(
        "resume whist-1.txt --game mygame:Whist", "1\n" * 13
    )
    assert "tricks=" in run("replay whist-1.txt --game mygame:Whist")
    assert "random 3" in run("simulate mygame:Whist --games 4")


@pytest.mark.parametrize(("game", "mentions"), [("mygame:Whist", 0), ("dream", 2)])
def test_a_hint_is_mentioned_only_if_the_game_gives_one(run, game, mentions):
    assert run(f"play {game} --seed 1", "help\n").count("hint") == mentions


def test_a_replay_shows_the_page_of_a_game_with_a_guide(run):
    run("play examples.hearts:Hearts --seed 1 --save hearts.txt", "1\n")
    replay = "replay hearts.txt --game examples.hearts:Hearts"
    own, spectators = run(f"{replay} --seat 0"), run(replay)
    assert "Hand: AC 9C" in own
    assert "score 0" in spectators
    assert "Hand: AC 9C" not in spectators


def test_a_game_that_wraps_another_is_played(run):
    wrapper = """

class Wrapper:
    def __getattr__(self, name):
        return getattr(Whist(), name)
"""
    with Path("mygame.py").open("a") as module:
        module.write(wrapper)
    assert "The game is over: played out" in run("play mygame:Wrapper --seed 1", "1\n" * 13)
    assert "random 3" in run("simulate mygame:Wrapper --games 4")


def test_a_fault_that_a_bot_meets_in_the_game_is_named_with_its_line(run):
    source = "from mygame import Whist\nclass Game(Whist):\n    def resample(self, view, rng):\n"
    Path("slip.py").write_text(source + "        return 1 / 0\n")
    assert "slip.py, line 4)" in run("simulate slip:Game --bots quick-ismcts --games 1", code=1)


def test_the_deck_builder_is_played_with_its_settings(run):
    told = run(
        "play examples.harbour:Harbour --rule rounds=3 --seats human,random,random", "1\n" * 3
    )
    assert "Shed went from the market to your discards." in told
    record = Record.load("harbour-1.txt", Harbour)
    assert (record.game, record.state.to_act) == (Harbour(3, rounds=3), None)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("play mygame:Wist", "mygame has no Wist: did you mean 'Whist'?"),
        ("play nowhere:Game", "No module named 'nowhere'"),
        ("play faulty:Game", "faulty.py, line 2)"),
        ("play mygame:SEATS", "4 is not a Game"),
        ("play mygame.py", "named like mygame:MyGame"),
        ("play mygame:", "named like mygame:MyGame"),
        (
            "play mygame:Whist --seats human,expert,random,random",
            "'expert' is not a kind of player",
        ),
        ("simulate mygame:Whist --bots heuristic", "'heuristic' is not a bot"),
        ("play mygame:Whist --pack a.toml", "whist has no packs"),
        ("play dream --real-cards", "for a person who plays Star Maker"),
        (
            "play starmaker --rule needed=6 --rule visits=5",
            "needed is 6, which is more than visits",
        ),
        ("play dream --players 6 --rule size=4", "players=6, size=4"),
    ],
)
def test_a_slip_is_named_and_saves_nothing(run, line, cause):
    before = set(Path().glob("*.txt"))
    assert cause in run(line, code=1)
    assert set(Path().glob("*.txt")) == before


def test_house_rules_are_played_with_a_break(run):
    run("play starmaker --seed 1 --rule visits=5 --rule values=J=10,Q=10,K=10", "answer\n.\n" * 3)
    assert "World 5:" in run("resume starmaker-1.txt", "answer\n.\n1\n.\n" * 99)
    rules = Record.load("starmaker-1.txt", starmaker.Game).state.rules
    assert rules == starmaker.Rules(visits=5, values=dict.fromkeys("JQK", 10))
    run("play dream --seed 1 --rule values=courts=10 --rule size=4", "1\n1\n")
    assert "The reading for" in run("resume dream-1.txt", "1\n" * 99)
    assert Record.load("dream-1.txt", dream.Game).state.rules.values["KW"] == 10


def test_a_journey_with_real_cards_is_played_with_a_break_a_slip_and_an_undo(run):
    start = "play starmaker --real-cards --seed 1 --rule visits=2 --rule needed=1"
    told = run(start, "2C 3C 4C 5C 6C\n1\nWords.\n.\nKS\n2H\nundo\nquit\n")
    assert "five World stacks of 2" in told
    assert "it is not one of your cards" in told
    assert (told.count(" drew "), told.count("drew the Two of Hearts")) == (1, 1)
    typed = ["8H", "face", "4D 4H", "hint", "spend crisis 8H", "spend companion 4D", "Ice.", "."]
    typed += ["AS 2S 3S 4S 5S", "face", "KS KC", ".", "1", ".", "4D", "face", "2C", "1"]
    told = run("resume starmaker-1.txt", typed)
    assert told.index("Ice.") < told.index("Turn up the top card") < told.index("World 2:")
    assert "every card went into one shuffle" in told
    assert "The journey ended in epiphany" in told
    assert "**5S**" in run("journal starmaker-1.txt")
    assert "Its cards are AS 2S 3S 4S 5S" in run("replay starmaker-1.txt")


def test_enter_keeps_a_one_line_field_that_is_asked_for_again(run):
    named = "5C 9H QD 2S 7D"
    told = run("play starmaker --real-cards --seed 1 --save real.txt", f"{named}\nundo\n\n")
    assert f"Press Enter to keep what you wrote: {named}" in told
    assert Record.load("real.txt", starmaker.Game).lines == (f"! world {named}",)
