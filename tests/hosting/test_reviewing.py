"""The review that the clickable table offers when a game is over."""

import pytest

from cardrites import Record, bots, dream, lab, play_out
from cardrites.hosting import Table
from tests.support.long_games import Marathon
from tests.support.screens import Screen

REVIEW = ("panel", "review")


@pytest.fixture(scope="module")
def finished():
    return play_out(dream.Game(2), bots.random, seed=4)


def test_a_finished_game_offers_each_person_a_review_of_their_own_play(finished):
    screen = Screen(Table(finished, ["<b>Ada", "Bo"]), 1)
    assert REVIEW in screen.buttons("panel")
    screen.ask("panel", "step 3")
    assert REVIEW in screen.buttons("panel")

    (paragraph,) = lab.review(finished, seats=[1], budget=500).tell(["<b>Ada", "you"])
    assert paragraph.startswith("You began with a chance of")
    assert paragraph in screen.ask(*REVIEW)
    assert screen.words.count("began with") == 1


def test_no_review_is_given_while_the_game_goes_on(finished):
    going = Record(finished.game, finished.seed)
    for action in finished.actions[:-1]:
        going = going.apply(action)
    screen = Screen(Table(going, ["Ada", "Bo"], follow=False), 1)
    screen.ask("panel", "step 3")
    assert REVIEW not in screen.buttons("panel")
    assert "began with" not in screen.ask(*REVIEW)
    assert screen.reply["panel"] == ""


def test_a_spectator_and_a_game_that_cannot_be_guessed_at_get_no_review(finished):
    class Unguessed(Marathon):
        resample = None

    unguessed = play_out(Unguessed(target=5), bots.random, seed=1)
    for screen in Screen(Table(finished, ["a", "b"]), None), Screen(Table(unguessed), 0):
        assert REVIEW not in screen.buttons("panel")
        assert "began with" not in screen.ask(*REVIEW)
