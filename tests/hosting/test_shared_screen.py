"""What `respond` holds back: a save from one of several people, and a failed bot's cards."""

import pytest

from cardrites import Record, bots, dream
from cardrites.hosting import Keeper, Table, respond
from tests.support.screens import Screen
from tests.support.secrets import leaks

DUEL = Table(Record(dream.Game(), 7), ["Ada", "Ben"])
ENDED = DUEL.resign(0).write(1, "response", "For Ben alone.")


@pytest.mark.parametrize(
    ("table", "holder"),
    [(DUEL, ""), (DUEL, "0"), (ENDED, ""), (ENDED, "0"), (ENDED.hand_over(1, bots.random), "0")],
    ids=["curtain", "in play", "watching", "at the end", "after Ben has left"],
)
def test_a_save_of_several_people_is_given_only_once_they_all_agree(table, holder):
    screen = Screen(table, ...)
    screen.ask("seat", holder)
    assert "Does everyone agree" in screen.ask("save")
    assert "content" not in screen.reply
    assert ("save", "sure") in screen.buttons("save")
    screen.ask("save", "sure")
    assert screen.reply["content"] == table.dumps()


def test_one_who_plays_alone_gets_a_save_at_once():
    table = Table(Record(dream.Game(), 7))
    assert respond(table, ..., {"do": "save"}, saves=True)[1]["content"] == table.dumps()


class Faulty:
    """A bot whose error names its cards, until it is mended."""

    broken = True

    def __call__(self, view, actions, rng):
        if self.broken:
            raise ValueError(view.hand)
        return actions[0]


def check_safe_refusal(table, reply):
    assert reply["refused"] == "A bot raised ValueError, so its move was not made."
    assert "Try again" in reply["html"]
    assert "pending" not in reply
    assert leaks("".join(reply.values()), table.record, 0) == []


def test_a_bot_that_fails_at_a_table_that_follows_costs_no_move_and_can_be_tried_again():
    bot = Faulty()
    table = Table(Record(dream.Game(), 7), ["Ada", bot])
    for request in ({"do": "move", "value": "show M3"}, {"do": "advance"}):
        table, reply = respond(table, 0, request)
        check_safe_refusal(table, reply)
        assert table.record.lines == ("show M3",)
    bot.broken = False
    table, reply = respond(table, 0, {"do": "advance"})
    assert "refused" not in reply
    following = Table(Record(dream.Game(), 7), ["Ada", bot]).move(0, "show M3")
    assert table == following
    while choices := table.choices(0):
        table = table.move(0, choices[0].action)
    assert table.record.state.outcome is not None


def test_a_bot_that_fails_costs_no_resignation_no_writing_and_no_undo():
    table = Table(Record(dream.Game(4), 7), ["Ada", Faulty(), "Ben", "Cy"])
    table, reply = respond(table, 0, {"do": "resign", "value": "sure"})
    check_safe_refusal(table, reply)
    assert table.record.state.seats[0].imploded

    table, reply = respond(table, 0, {"do": "write", "value": "response", "text": "Mine."})
    assert (reply["text"], table.writing(0)["response"]) == ("Mine.", "Mine.")

    table, reply = respond(table, 2, {"do": "move", "value": table.page(2).offers[0].key})
    assert 2 not in table.waiting_for
    table, reply = respond(table, 2, {"do": "undo"})
    assert reply["refused"].startswith("A bot raised ValueError")
    assert 2 in table.waiting_for


def test_people_at_a_keepers_screen_may_agree_on_an_undo_that_their_save_does_not_allow():
    table = Table(Record(dream.Game(2), 7), ["Ada", "Ben"], follow=False).move(0, "show M3")
    keeper, request = Keeper(table), {"do": "undo", "seat": "1"}
    assert "only your own" in respond(table, ..., request)[1]["refused"]
    assert "This takes back a move by Ada." in keeper.respond(request)["html"]
    keeper.respond(request | {"value": "sure"})
    assert keeper.table.record.actions == ()
    assert "allow_undo" not in keeper.table.dumps()
