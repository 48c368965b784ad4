"""What `--rule` reads, and the help that lists the rules."""

import pytest

from cardrites import InvalidArgument, Record, dream, starmaker
from cardrites.cli import main
from tests.support.processes import run_python


def saved_rules(game, rule, folder, monkeypatch):
    """Let a bot play with a house rule, and return the rules of the save."""
    monkeypatch.chdir(folder)
    seats = ",".join(["random"] * game.players)
    arguments = ["--seats", seats, "--seed", "1", "--rule", rule, "--save", "game.txt"]
    assert main(["play", game.name, *arguments]) == 0
    return Record.load("game.txt", type(game)).game.rules


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("courts=10", {11: 10, 12: 10, 13: 10}),
        ("Court=10", {11: 10, 12: 10, 13: 10}),
        ("aces=11", {1: 11}),
        ("ACE=11", {1: 11}),
        ("Sixes=7, twos=3 jacks=1", {6: 7, 2: 3, 11: 1}),
        ("kings=20 COURTS=10", {11: 10, 12: 10, 13: 20}),
    ],
)
def test_star_makers_ranks_may_be_named_as_people_say_them(text, values, tmp_path, monkeypatch):
    rules = saved_rules(starmaker.Game(), f"values={text}", tmp_path, monkeypatch)
    assert rules == starmaker.Rules(values=values)


def test_a_rank_is_not_given_two_values_under_two_names():
    with pytest.raises(InvalidArgument, match="'aces' is given a value twice"):
        starmaker.Game().with_setting("values", "A=2 aces=11")


def test_dreams_court_cards_may_be_named_in_the_singular():
    assert dream.Rules(values={"Court": 10}) == dream.Rules(values={"courts": 10})


@pytest.mark.parametrize(("text", "wanted"), [("Y", True), ("y", True), ("N", False), ("n", False)])
def test_a_flag_may_be_one_letter(text, wanted, tmp_path, monkeypatch):
    assert saved_rules(dream.Game(), f"chain={text}", tmp_path, monkeypatch).chain is wanted


def test_the_rules_help_needs_no_docstrings():
    usual = run_python("-m", "cardrites", "play", "--help", check=True)
    stripped = run_python("-OO", "-B", "-m", "cardrites", "play", "--help", check=True)
    rules = stripped.stdout.partition("the rules of")[2]
    assert rules == usual.stdout.partition("the rules of")[2]
    assert "How many worlds are visited" in rules
    assert "How many curses a seat can bear" in rules
