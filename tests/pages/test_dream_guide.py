"""What Dream's guide says of each action is true."""

import pytest

from cardrites import Record, dream, hosting
from tests.support import dream_tables
from tests.support.dream_tables import HAND

NAMES = ["you", "Nyx"]


def advised(state):
    guide = dream.Game(len(state.seats), state.rules).guide
    view, actions = dream.view(state, state.to_act), dream.legal_actions(state)
    offers = {str(action): guide.offer(view, action, NAMES) for action in actions}
    return offers, guide.hint(view, actions, NAMES)


def test_each_label_stands_alone():
    offers, _ = advised(dream.new_game(seed=7))
    assert [offer.label for offer in offers.values()] == [
        "Show the Empress",
        "Show Justice",
        "Show the Seven of Wands",
    ]


@pytest.mark.parametrize(
    ("action", "detail"),
    [
        ("curse 1 7W", "It subtracts 7, so they score 3. They must then discard a card from hand."),
        ("ascend 2C", "It is discarded, and your hand and bridge shrink to 2 for good."),
        ("play 3C", "so you score 8. Its exhume order finds no card to act on."),
        ("play 2C", "so you score 7. You must then turn up a bridge card."),
        ("reveal 0", "Nobody has seen it. Its value is added to your score."),
    ],
)
def test_an_offer_says_what_will_follow(action, detail):
    own, rival = {"hand": HAND, "bridge": "[?] 2W 3W"}, {"hand": "9P", "bridge": "10W"}
    offers, _ = advised(dream_tables.table(own, rival, special={"7W": "discard", "3C": "exhume"}))
    assert offers[action].detail.endswith(detail)
    assert offers[action].warning == ""


def test_a_draw_from_an_empty_deck_is_told_with_a_warning():
    seat = {"hand": HAND, "bridge": "2W", "deck": ""}
    draws = dict.fromkeys(HAND.split(), "draw")
    offers, _ = advised(dream_tables.table(seat, {"deck": ""}, special=draws))
    assert offers["play 7W"].detail.endswith("You must then draw, from an empty deck.")
    for action in ("play 7W", "curse 1 7W"):
        assert offers[action].warning == "The game will be called: this turn is the last."
    assert offers["play 7W down"].warning == ""


def test_a_hint_promises_no_card_that_is_not_there():
    for order, seat, told in [
        ("draw", {"hand": "7W", "bridge": "", "deck": ""}, "The game will be called"),
        ("exhume", {"hand": HAND, "bridge": "[?] [?] 2W"}, "finds no card"),
    ]:
        state = dream_tables.table(seat, special={"7W": order})
        view, play = dream.view(state, 0), dream.Play("7W")
        assert told in dream.Game(1, state.rules).guide.hint(view, [play], NAMES).reason


def test_a_hint_admits_that_every_move_implodes():
    state = dream_tables.table({"hand": "KC QC NC PC", "bridge": "KW QW"})
    offers, hint = advised(state)
    assert {offer.warning for offer in offers.values()} == {"You would implode."}
    assert hint.reason == "You will implode whatever you choose."


@pytest.mark.parametrize("players", [1, 2])
def test_a_question_is_invited_until_play_begins(players):
    table = hosting.Table(Record(dream.Game(players), 7))
    assert [field.minor for field in table.page(0).fields] == [False]
    table = table.choose(0, table.page(0).offers[0].key)
    assert [field.minor for field in table.page(0).fields] == [True]


def test_one_who_plays_alone_is_no_seat_and_has_no_rivals():
    table = hosting.Table(Record(dream.Game(1), 7)).resign(0)
    assert table.page(0).question == "The game is over. It was lost, as you resigned."
    assert "The reading for you" in table.journal(0).markdown()


def test_a_person_with_no_name_takes_the_screen_by_their_seat():
    table = hosting.Table(Record(dream.Game(2), 7), ["", ""])
    assert "I am in seat 0" in hosting.respond(table, ..., {})[1]["html"]
