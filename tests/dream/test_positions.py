import pytest

from cardrites import ImpossiblePosition, InvalidArgument, UnknownCard, dream
from cardrites.dream import Layout
from tests.support.dream_tables import HAND, OTHER, go, table
from tests.support.helpers import edited, text


def test_what_a_layout_leaves_open_is_filled_from_the_seed():
    seats = [Layout(hand=["7W", "?"], bridge="[?] the fool (2C)"), Layout(deck="KP ? AP")]
    state = dream.position(seats, seed=3)
    assert state == dream.position(seats, seed=3) != dream.position(seats, seed=4)
    me, you = state.seats
    assert text(dream.view(state, 0).seats[0].bridge) == "[?] M0 (2C)"
    assert (len(me.hand), len(me.deck), len(me.discard)) == (2, 5, 3)
    assert (len(you.hand), text(you.deck[::2]), len(you.discard)) == (3, "KP AP", 4)


OUT = {"bridge": "M20 M19 M18", "imploded": True}


@pytest.mark.parametrize(
    ("seats", "message"),
    [
        ([{"hand": "7W 2C"}, {"bridge": "7W"}], "7W is in two places"),
        ([{"curses": "AW 2W 3W"}, OTHER], "seat 0 has 3 curses"),
        ([{"curses": "AW"}], "plays alone"),
        ([OTHER, {"size": 4}], "seat 1 has size 4"),
        ([{"size": 0}], "seat 0 has size 0"),
        ([{"deck": "?" * 7}], "has a deck of 7, but its turns so far leave at most 6"),
        ([OTHER, {"size": 1, "deck": "?" * 6}], "leave at most 5"),
        ([{"hand": "?" * 5}], "5 cards in hand, too many for size 3"),
        ([OTHER, {"hand": "?" * 5}], "5 cards in hand"),
        ([{"bridge": "AW 2W 3W 4W"}], "4 cards on its bridge"),
        ([{"hand": ""}], "its hand can't be empty"),
        ([{"bridge": "(AW) [2W]"}], "dealt face-down card to the right"),
        ([OTHER, {"bridge": "AW 2W 3W [4W]"}], "dealt face-down card to the right"),
        ([{"deck": "", "discard": ""}], "13 cards in play, and this has 7"),
        ([{"discard": "?" * 9}], "13 cards in play, and this has 16"),
        ([{"discard": "?" * 99}], "the deck only 78"),
        ([{"bridge": "M20 2W [?]"}], "so it would have imploded"),
        ([OTHER, OTHER, {"imploded": True}], "takes a full bridge and a score over 21"),
        ([OUT, OTHER, OTHER], "seat 0 has imploded, so it can't act"),
        ([OTHER, OUT], "too few seats are left"),
        ([{"hand": "2C", "deck": "7W", "known": "7W"}, OTHER], "is known to have 7W, but"),
        ([{"hand": "2C", "known": "2C 2C"}, OTHER], "known twice"),
    ],
)
def test_an_impossible_position_is_refused_by_name(seats, message):
    with pytest.raises(ImpossiblePosition, match=message):
        table(*seats)


def test_bad_arguments_are_named():
    with pytest.raises(InvalidArgument, match="players must be from 1 to 6, not 7"):
        dream.position([Layout()] * 7)
    with pytest.raises(InvalidArgument, match="turn must be from 0 to 1, not 2"):
        dream.position([Layout()] * 2, turn=2)
    with pytest.raises(InvalidArgument, match=r"a seat must be of type dream\.Layout"):
        dream.position([{}])
    with pytest.raises(UnknownCard):
        dream.position([Layout(bridge="[7W")])


MOVING = table({"hand": HAND, "bridge": "[AW] (2W) 3W"}, {"hand": "AS 2S 3S"})
OPENING = dream.new_game(2, seed=1)
CALLED = go(table({"hand": HAND, "bridge": ""}, {"deck": ""}), "play 7W")


def won_by(ending, *winners):
    return {"ending": ending, "winners": winners, "payoffs": [int(s in winners) for s in (0, 1)]}


@pytest.mark.parametrize(
    ("state", "changes", "message"),
    [
        (MOVING, {"seats": []}, "1 to 6 seats, not 0"),
        (MOVING, {"turn": 2}, "there is no seat 2"),
        (MOVING, {"to_act": -1}, "there is no seat -1"),
        (MOVING, {"to_act": 1}, "only seat 0 can act"),
        (MOVING, {"to_act": None}, "exactly when its phase is over"),
        (MOVING, {"out_of_play": []}, "the position lacks"),
        (MOVING, {"order": "reveal"}, "exactly when the phase is order"),
        (MOVING, {"phase": "order", "order": "draw"}, "offers no choice"),
        (MOVING, {"called": True}, "called only by an empty deck"),
        (MOVING, {"phase": "opening"}, "not as it was dealt"),
        (MOVING, {"phase": "cleanup", "turn": 1, "to_act": 1}, "nothing to clean up"),
        (MOVING, {"seats.1.pick": "AS"}, "must have a pick"),
        (MOVING, {"seats.0.bridge.2.dealt": True}, "marked as dealt"),
        (MOVING, {"seats.0.bridge.1.may_be": ["7W"]}, "not known when it was played"),
        (MOVING, {"seats.0.known": ["7W"], "seats.0.bridge.0.may_be": ["7W"]}, "not known when"),
        (MOVING, {"seats.0.known": ["2W"]}, "where it may be face down"),
        (MOVING, {"rules.orders": ["draw"]}, "1 orders for the 78 cards"),
        (OPENING, {"turn": 1, "to_act": 1}, "must have a pick"),
        (CALLED, {"called": False}, "no draw met an empty deck"),
        (CALLED, {"outcome": won_by("called", 1)}, "these cards don't give"),
        (CALLED, {"outcome": won_by("vision", 1)}, "seat 1 has no vision"),
        (CALLED, {"outcome": won_by("implosion", 0, 1)}, "too few seats are left"),
    ],
)
def test_an_edited_state_is_refused_by_name(state, changes, message):
    with pytest.raises(ImpossiblePosition, match=message):
        dream.from_json(dream.State, edited(dream.to_json(state), changes))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"seats.0.score": 21}, r"seats\[0\]\.score does not agree"),
        ({"seats.0.hand": None}, r"seats\[0\]\.hand does not agree"),
        ({"seats.1.curses": ["7W"]}, "7W is in two places"),
        ({"seats.1.hand_count": -1}, "more seats or cards"),
        ({"seats.1.hand_count": 78}, "more hidden places than unseen cards"),
        ({"seats.1.hand_count": 0, "seats.1.known": ["AS"]}, "no room for it"),
        ({"seat": 5}, "there is no seat 5"),
    ],
)
def test_an_edited_view_is_refused_by_name(changes, message):
    with pytest.raises(ImpossiblePosition, match=message):
        dream.from_json(dream.View, edited(dream.to_json(dream.view(MOVING, 0)), changes))


def test_a_card_left_open_is_chosen_so_that_the_position_is_possible():
    for seed in range(20):
        state = dream.position([dream.Layout(bridge="? ? ?"), dream.Layout()], seed=seed)
        assert state.seats[0].score <= 21


def test_a_solo_seat_cannot_be_moving_with_a_vision_already_made():
    with pytest.raises(ImpossiblePosition, match="plays alone and has a vision"):
        dream.position([dream.Layout(bridge="7W 7C 7S")])
