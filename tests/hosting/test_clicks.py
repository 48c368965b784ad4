"""The screens and their requests, with no browser."""

import html
import random
import re

import pytest

from cardrites import Note, Record, bots, dream, notebook, starmaker
from cardrites.hosting import Table, respond
from examples.harbour import Harbour
from examples.whist import Whist
from tests.support.secrets import leaks


class Screen:
    """Does as the script does."""

    def __init__(self, table, seat=0):
        self.table, self.seat, self.reply = table, seat, {}
        self.ask()

    def ask(self, do="look", value="", text=""):
        kept = {key: self.reply.get(key, "") for key in ("at", "seat", "selected")}
        self.table, self.reply = respond(
            self.table, self.seat, kept | {"do": do, "value": value, "text": text}
        )
        return self.words

    @property
    def words(self):
        return html.unescape(" ".join(re.sub("<[^>]*>", " ", self.reply["html"]).split()))

    def buttons(self, *kinds):
        found = re.findall(r'data-do="(\w+)" data-value="([^"]*)"', self.reply["html"])
        return [(do, html.unescape(value)) for do, value in found if do in kinds]


@pytest.mark.parametrize(
    "game", [dream.Game(1), dream.Game(6), starmaker.Game(), Whist(), Harbour()], ids=repr
)
def test_any_game_is_played_to_its_end_by_clicking_at_random_and_shows_no_secret(game):
    seats, rng = ["Ada", *[bots.random] * (game.players - 1)], random.Random(1)
    screen = Screen(Table(Record(game, "a secret seed"), seats))
    while offered := [
        b
        for b in screen.buttons("move", "select", "write")
        if b[1].startswith(("answer", "fate")) or b[0] != "write"
    ]:
        screen.ask(*rng.choice(offered), "<b>Words</b>")
        assert 'role="alert"' not in screen.reply["html"]
        assert "<b>" not in screen.reply["html"]
        if game.name in ("dream", "starmaker"):
            assert leaks(screen.reply["html"], screen.table.record, 0) == []
            assert leaks(Screen(screen.table, None).reply["html"], screen.table.record, None) == []
    assert screen.table.record.state.outcome is not None


def test_the_search_for_secrets_can_find_one():
    record = Record(dream.Game(), 7)
    assert len(leaks(Screen(Table(record, ["a", "b"]), 1).reply["html"], record, 0)) == 3


def test_choosing_cards_shows_the_arithmetic():
    state = starmaker.position(hand="2D 8H AS", crisis="6C", companion="6H", seed=1)
    screen = Screen(Table(Record(starmaker.Game(), position=state)))
    assert "8H is 8, 4 or 2; AS is -1. Together: 1, 3 or 7." in screen.ask("select", "8H AS")
    assert "Two of Diamonds as 2 + Eight of Hearts as 4 = 6 (then the Crisis too)" in screen.ask(
        "select", "2D 8H"
    )
    assert "Hint: spend" in screen.ask("hint")


def test_an_undo_that_costs_something_asks_first():
    screen = Screen(Table(Record(starmaker.Game(), 1)))
    screen.ask("write", "answer 2", "Words.")
    assert "a card that has been seen" in screen.ask("undo")
    assert screen.table.record.actions
    screen.ask("undo", "sure")
    assert not screen.table.record.actions


def test_people_who_share_a_screen_pass_it_behind_a_curtain():
    screen = Screen(Table(Record(dream.Game(), 7), ["Ada", "Ben"]), ...)
    for seat, pick in enumerate(["show M3", "show AC"]):
        assert leaks(screen.reply["html"], screen.table.record, None) == []
        assert "Your hand" in screen.ask(*screen.buttons("seat")[0])
        assert screen.reply["seat"] == str(seat)
        screen.ask("move", pick)


def test_a_journey_with_real_cards_asks_for_them_and_shows_no_stand_in():
    record = Record(starmaker.Game(), 1).with_notes([Note(0, "yes", "cardrites real cards")])
    screen = Screen(Table(record))
    assert "name all five" in screen.words
    screen.ask("write", "cards", "2C 3C 4C 5C 6C")
    assert "drew" not in screen.ask("write", "answer 1", "Words.")
    assert "not one of your cards" in screen.ask("write", "cards", "KS")
    assert "drew the Eight of Hearts" in screen.ask("write", "cards", "8H")


@pytest.mark.parametrize(
    ("seat", "asked", "cause"),
    [
        (0, {"do": "cheat"}, "is not a request"),
        (0, {"do": "move", "value": ["face"]}, "must be of type str"),
        (0, {"do": "move", "value": "<i>"}, "&#x27;&lt;i&gt;&#x27; is no action"),
        (0, {"do": "write", "value": "fate"}, "already told"),
        (0, {"do": "write", "value": "answer 1", "at": "0.5"}, "moved on"),
        (0, {"do": "write", "value": "edit 1"}, "Nothing has been written"),
        (None, {"do": "move", "value": "face"}, "can only watch"),
    ],
)
def test_a_bad_request_changes_nothing_and_says_why(seat, asked, cause):
    table = Table(starmaker.Game())
    after, reply = respond(table, seat, asked)
    assert (after, cause in reply["html"]) == (table, True)


def test_the_widget_answers_messages_and_reads_well_unopened():
    widget, sent = notebook.play(dream.Game(), seed=7), []
    widget.send = sent.append
    widget._handle_custom_msg({"id": "1", "request": {"do": "move", "value": "show M3"}}, [])
    assert (str(widget.record.actions[0]), sent[0]["id"]) == ("show M3", "1")
    assert "The Empress" in repr(widget)
    widget.close()


@pytest.mark.parametrize("sent", [None, [], "look", 1])
def test_a_request_that_is_no_object_is_refused_on_the_screen(sent):
    table = Table(Record(dream.Game(), 7))
    after, reply = respond(table, 0, sent)
    assert after == table
    assert "A request must be a JSON object" in reply["html"]
