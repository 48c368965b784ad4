"""The screens and their requests, with no browser."""

import json
import random
import re
import statistics

import pytest

from cardrites import Record, bots, dream, starmaker
from cardrites.hosting import Table, respond
from examples.harbour import Harbour
from examples.hearts import Hearts
from examples.klondike import WASTE, Klondike
from examples.whist import Whist
from tests.support import dream_tables
from tests.support.bare import whist as bare
from tests.support.screens import Screen
from tests.support.secrets import leaks


def journey(seed=1):
    screen = Screen(Table(Record(starmaker.Game(), seed), follow=False))
    screen.turn_up_the_world()
    return screen


@pytest.mark.slow
@pytest.mark.parametrize("follow", [True, False])
@pytest.mark.parametrize(
    "game", [dream.Game(1), dream.Game(6), starmaker.Game(), Whist(), Harbour()], ids=repr
)
def test_any_game_is_played_to_its_end_by_clicking_at_random_and_shows_no_secret(game, follow):
    seats, rng = ["Ada", *[bots.random] * (game.players - 1)], random.Random(1)
    screen = Screen(Table(Record(game, "a secret seed"), seats, follow=follow))
    while offered := screen.buttons("move", "select"):
        for key in list(screen.boxes)[:1]:
            screen.write(key, "<b>Words</b>")
        screen.ask(*rng.choice(offered))
        assert "refused" not in screen.reply
        assert "<b>Words" not in screen.reply["html"]
        if game.name in ("dream", "starmaker"):
            assert leaks(screen.sent, screen.table.record, 0) == []
            assert leaks(Screen(screen.table, None).sent, screen.table.record, None) == []
    assert screen.table.record.state.outcome is not None


def test_the_search_for_secrets_can_find_one():
    record = Record(dream.Game(), 7)
    assert len(leaks(Screen(Table(record, ["a", "b"]), 1).sent, record, 0)) == 3


def test_choosing_cards_shows_the_arithmetic():
    state = starmaker.position(hand="2D 8H AS", crisis="6C", companion="6H", seed=1)
    screen = Screen(Table(Record(starmaker.Game(), position=state)))
    assert "8/4/2" in screen.words.replace("/ ", "/")
    assert "Pay the" not in screen.ask("select", "8H")
    assert "Companion: Two of Diamonds as 2 + Eight of Hearts as 4 = 6" in screen.ask(
        "select", "2D"
    )
    assert "Hint: Pay the" in screen.ask("hint")


def test_an_undo_that_costs_something_asks_first_and_the_answer_returns_to_its_box():
    screen = journey()
    screen.write("world 1 question 2", "Words.")
    screen.ask("move", "answer 2")
    assert "a card that has been seen" in screen.ask("undo")
    assert screen.table.record.actions
    screen.ask("undo", "sure")
    assert not screen.table.record.actions
    assert screen.boxes["world 1 question 2"] == "Words."


def test_an_edit_from_an_older_screen_changes_the_right_piece_and_other_screens_learn_of_it():
    newer = journey()
    for number in (1, 2):
        newer.write(f"world 1 question {number}", f"Answer {number}.")
        newer.ask("move", f"answer {number}")
    older = Screen(newer.table)
    newer.ask("panel", "writing")
    newer.write("title", "Far Out")
    older.table = newer.table
    older.write("world 1 question 2", "Mended.")
    assert dict(older.table.writing(0)) == {
        "title": "Far Out",
        "world 1 question 1": "Answer 1.",
        "world 1 question 2": "Mended.",
    }
    assert respond(older.table, 0, {"do": "poll"})[1]["stamp"] != newer.reply["stamp"]
    assert older.table.point == newer.table.point


def test_a_note_that_is_sent_twice_is_one_note():
    table = Table(starmaker.Game())
    (key,) = [field.key for field in table.page(0).fields if field.word == "note"]
    for _ in range(2):
        table, reply = respond(table, 0, {"do": "write", "value": key, "text": "Once.", "was": ""})
    assert (starmaker.journal(table.record).chapters[0].notes, reply["text"]) == (
        ("Once.",),
        "Once.",
    )


@pytest.mark.parametrize("text", ["a\u202bb\u202c", "a\u2028b", "\n a\x1b\\u202b</textarea>&amp;"])
def test_a_box_holds_the_text_as_it_was_written(text):
    screen = journey()
    screen.write("world 1 question 1", text)
    loaded = Table.loads(screen.table.dumps(), starmaker.Game)
    assert Screen(loaded).boxes["world 1 question 1"] == text


def test_people_who_share_a_screen_pass_it_behind_a_curtain():
    screen = Screen(Table(Record(dream.Game(), 7), ["Ada", "Ben"]), ...)
    for seat, pick in enumerate(["show M3", "show AC"]):
        assert leaks(screen.reply["html"], screen.table.record, None) == []
        assert "Your hand" in screen.ask(*screen.buttons("seat")[0])
        assert screen.reply["seat"] == str(seat)
        screen.ask("move", pick)


def test_at_the_end_each_person_at_a_shared_screen_gets_their_own_reading():
    table = Table(Record(dream.Game(), 7), ["Ada", "Ben"]).resign(0).write(0, "response", "Mine.")
    screen = Screen(table, ...)
    assert screen.buttons("seat") == [("seat", "0"), ("seat", "1")]
    screen.ask("seat", "1")
    assert screen.boxes["response"] == ""
    screen.ask("seat", "")
    screen.ask("seat", "0")
    assert screen.boxes["response"] == "Mine."


def test_a_journey_with_real_cards_asks_for_them_and_shows_no_stand_in():
    def name(cards):
        screen.write("cards", cards)
        return screen.ask(*screen.buttons("move")[0])

    screen = Screen(Table(starmaker.with_real_cards(Record(starmaker.Game(), 1)), follow=False))
    assert "name all five" in screen.words
    name("2C 3C 4C 5C 6C")
    assert "drew" not in screen.ask("move", "answer 1")
    assert "not one of your cards" in name("KS")
    assert "drew the Eight of Hearts" in name("8H")


@pytest.mark.parametrize(
    ("seat", "asked", "cause"),
    [
        (0, {"do": "cheat"}, "is not a request"),
        (0, {"do": "move", "value": ["face"]}, "must be of type str"),
        (0, {"do": "move", "value": "<i>"}, "&#x27;&lt;i&gt;&#x27; is no action"),
        (0, {"do": "move", "value": "face", "at": "0.5"}, "moved on"),
        (0, {"do": "write", "value": "edit 1", "text": "a"}, "no place to write"),
        (0, {"do": "write", "value": "title", "text": "\ud83d"}, "lone surrogate"),
        (0, {"do": "write", "value": "title", "text": "a" * 100_001}, "at most 100,000"),
        (None, {"do": "move", "value": "face"}, "can only watch"),
        (None, {"do": "save"}, "every seat&#x27;s secrets"),
    ],
)
def test_a_bad_request_changes_nothing_and_says_why(seat, asked, cause):
    table = Table(starmaker.Game())
    after, reply = respond(table, seat, asked)
    assert (after, cause in reply["html"]) == (table, True)
    assert json.dumps(reply, ensure_ascii=False).encode()


@pytest.mark.parametrize("sent", [None, [], "look", 1])
def test_a_request_that_is_no_object_is_refused_on_the_screen(sent):
    table = Table(Record(dream.Game(), 7))
    after, reply = respond(table, 0, sent)
    assert after == table
    assert "A request must be a JSON object" in reply["html"]


@pytest.mark.slow
@pytest.mark.parametrize("game", [dream.Game(2), dream.Game(6), starmaker.Game()], ids=repr)
def test_an_idle_poll_is_tiny_and_a_typical_move_is_small_once_the_art_is_sent(game):
    def size(replies):
        return sum(len(json.dumps(reply, ensure_ascii=False).encode()) for reply in replies)

    art, sizes = set(), []
    for _ in range(2):
        screen, sizes = Screen(Table(Record(game, 1), follow=False)), []
        screen.art = art
        while offered := screen.buttons("move") or screen.buttons("select"):
            screen.ask(*offered[0])
            if offered[0][0] == "move":
                sizes.append(size(screen.replies))
    assert statistics.median(sizes) < 20_000
    assert size([respond(screen.table, 0, {"do": "poll"})[1]]) < 300


def test_a_save_is_offered_only_where_one_person_or_one_screen_holds_the_whole_game():
    duel = Table(Record(dream.Game(), 7), ["Ada", "Ben"]).resign(1)
    for table, seat, offered in [
        (Table(Record(dream.Game(), 7)), 0, True),
        (duel, ..., True),
        (duel, 0, False),
        (duel.hand_over(1, bots.random), 0, False),
    ]:
        assert bool(Screen(table, seat).buttons("save")) == offered
        agreed = {"do": "save", "value": "sure"}
        assert ("content" in respond(table, seat, agreed, saves=True)[1]) == offered
        assert "content" not in respond(table, seat, agreed)[1]


def test_a_bot_that_fails_costs_no_move_and_gives_away_nothing(caplog):
    def faulty(view, actions, rng):
        raise ValueError(view.hand)

    screen = Screen(Table(Record(dream.Game(), 7), ["Ada", faulty], follow=False))
    assert "A bot raised ValueError" in screen.ask("move", "show M3")
    assert screen.table.record.lines == ("show M3",)
    assert "ValueError: (AC, 2C, QP)" in caplog.text
    assert leaks(screen.sent, screen.table.record, 0) == []


def test_a_hint_is_offered_only_where_there_is_one_to_give():
    class Unsearchable:
        name, players = "whist", 4

        def __getattr__(self, name):
            if name in ("resample", "guide"):
                raise AttributeError(name)
            return getattr(bare.Whist(), name)

    for game, is_offered in ((Whist(), True), (Unsearchable(), False)):
        _, reply = respond(Table(Record(game, 1)), 0, {})
        assert ('data-do="hint"' in reply["html"]) == is_offered


def test_a_stack_sends_its_top_card_and_its_count():
    screen = Screen(Table(Record(Klondike(3), 2)))
    screen.ask("move", "turn")
    *under, top = screen.table.record.state.cards[WASTE]
    assert f'data-card="{top}"' in screen.reply["html"]
    assert [card for card in under if f'data-card="{card}"' in screen.reply["html"]] == []
    assert re.findall(r'"cr-count">(\d+)', screen.reply["html"]) == ["21", "3"]


def test_one_who_was_played_for_is_told_every_turn_until_they_move():
    screen = Screen(Table(Record(Hearts(), 1)))
    point = screen.table.point
    for _ in range(4):
        screen.table = screen.table.move(0, screen.table.hint(0).action)
    missed = [line for page in screen.table.pages(0, point) for line in page.news]
    assert len(missed) > 2 * len(screen.table.page(0).news)
    assert " ".join(missed) in screen.ask()
    assert " ".join(missed) in screen.ask(*screen.buttons("select")[0])
    assert missed[0] not in screen.ask(*screen.buttons("move")[0])


def test_the_last_trick_of_a_hand_of_hearts_outlasts_the_new_deal():
    table = Table(Record(Hearts(), 1))
    while table.record.state.hand_number == 1:
        table = table.move(0, table.hint(0).action)
    played = [line.split()[1] for line in table.record.lines if line.startswith("play")]
    assert re.findall(r'data-card="last (\w+)"', Screen(table).reply["html"]) == played[-4:]


def test_a_place_takes_no_move_that_has_a_warning():
    state = dream_tables.table({"hand": "KS 2C 3C", "bridge": "9W 10W"}, {})
    screen = Screen(Table(Record(dream.Game(2, state.rules), position=state)))
    assert "You would implode" in screen.ask("select", "KS")
    moves = [value for _, value in screen.buttons("move")]
    assert (moves.count("play KS"), moves.count("curse 1 KS")) == (1, 2)
