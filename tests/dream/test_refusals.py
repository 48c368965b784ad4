import pytest

from cardrites import IllegalAction, dream, french, starmaker
from tests.support.dream_tables import HAND, OTHER, go, table

START = table(
    {"hand": f"{HAND} 5C", "bridge": "AW [2W]", "curses": "QS", "discard": "KC"},
    {"curses": "AS 2S"},
    {"bridge": "M20 M19 M18", "imploded": True},
    OTHER,
    special={"7W": "sacrifice", "2C": "exhume", "3C": "return", "4C": "discard"},
)
CLEANING = go(table({"hand": HAND, "bridge": "AW 2W 3W", "curses": "QS"}, OTHER), "ascend 7W")
TOP = table({"hand": "7W", "bridge": "AW", "size": 1})


@pytest.mark.parametrize(
    ("state", "action", "code", "sentence"),
    [
        (START, "curse 1 7W", "too_many_curses", "seat 1 already has two curses"),
        (START, "curse 2 7W", "seat_imploded", "seat 2 has imploded, and can't be cursed"),
        (START, "curse 0 7W", "self_curse", "seat 0 can't curse itself"),
        (START, "curse 4 7W", "no_such_seat", "there is no seat 4: the table has 4 seats"),
        (START, "curse -1 7W", "no_such_seat", "there is no seat -1"),
        (START, "curse 3 KP", "not_in_hand", "KP is not in seat 0's hand"),
        (START, "play KP down", "not_in_hand", "KP is not in seat 0's hand"),
        (START, "ascend KP", "not_in_hand", "KP is not in seat 0's hand"),
        (START, "ascend 7W", "bridge_not_full", "exactly 3 cards, and seat 0 has 2"),
        (TOP, "ascend 7W", "final_floor", "seat 0 is already on the Final Floor"),
        (START, "reveal 0", "already_face_up", "bridge position 0 is already face up"),
        (START, "reveal 2", "no_such_position", "no position 2: seat 0's bridge has 2 cards"),
        (START, "reveal -1", "no_such_position", "there is no position -1"),
        (START, "discard 7W", "wrong_phase", "seat 0 must play, reveal, curse or ascend"),
        (dream.new_game(seed=1), "reveal 0", "wrong_phase", "must first show a card"),
        (dream.new_game(seed=1), "show 7W", "not_in_hand", "7W is not in seat 0's hand"),
        (go(START, "play 7W"), "reveal 1", "wrong_phase", "first perform the sacrifice order"),
        (go(START, "play 7W"), "sacrifice curse AS", "no_such_curse", "AS is not one of seat 0's"),
        (go(START, "play 3C"), "return bridge 3", "no_such_position", "there is no position 3"),
        (go(START, "play 4C"), "discard AW", "not_in_hand", "AW is not in seat 0's hand"),
        (go(START, "play 5C"), "reveal 0", "already_face_up", "already face up"),
        (go(START, "play 2C"), "exhume AW", "not_in_discard", "AW is not in seat 0's discard"),
        (CLEANING, "sacrifice bridge 0", "wrong_phase", "must discard down to 2 cards in hand"),
        (go(CLEANING, "discard 2C"), "discard 3C", "wrong_phase", "sacrifice down to 2 cards"),
        (go(CLEANING, "discard 2C"), "sacrifice curse QS", "curse_in_cleanup", "cleaned away"),
        (START, "plya 7W", "bad_notation", "did you mean 'play'?"),
        (START, "", "bad_notation", "choose from show, play, reveal"),
        (START, "curse 7W", "bad_notation", "curse is written like 'curse 2 7W'"),
        (START, "curse two 7W", "bad_notation", "the seat to curse must be a whole number"),
        (START, "return 0", "bad_notation", "'return bridge 0' or 'return curse KS'"),
        (START, "play " + "7W " * 400, "bad_notation", "at most 1000 characters"),
        (START, "play the towr", "unknown_card", "did you mean M16 (The Tower)?"),
        (START, starmaker.Face(), "not_an_action", "starmaker.Face, and is not an action of Dream"),
        (START, None, "not_an_action", "not an action of Dream"),
    ],
)
def test_a_refusal_has_a_code_and_a_sentence(state, action, code, sentence):
    with pytest.raises(IllegalAction) as caught:
        dream.apply(state, action)
    assert caught.value.code == code
    assert sentence in str(caught.value)
    assert dream.why_not(state, action).args == caught.value.args


@pytest.mark.parametrize(
    ("typed", "notation"),
    [
        ("  PLAY  seven of wands ", "play 7W"),
        ("Play the Fool face down", "play M0 down"),
        ("play 7w DOWN", "play 7W down"),
        ("play 7w up", "play 7W"),
        ("play death face up", "play M13"),
        ("reveal bridge 1", "reveal 1"),
        ("curse 2 Knight of Cups", "curse 2 NC"),
        ("Return Curse ks", "return curse KS"),
        ("SACRIFICE BRIDGE 0", "sacrifice bridge 0"),
    ],
)
def test_actions_are_read_as_people_type_them(typed, notation):
    assert str(dream.parse_action(typed)) == notation


@pytest.mark.parametrize(
    "call",
    [
        lambda: dream.play(START, french.card("2C")),
        lambda: dream.play(START, "7W", down="yes"),
        lambda: dream.reveal(START, True),
        lambda: dream.reveal(START, 1.0),
        lambda: dream.curse(START, "7W", 3),
        lambda: dream.take_back(START, None),
        lambda: dream.parse_action(None),
    ],
)
def test_an_action_function_refuses_parts_of_the_wrong_type(call):
    with pytest.raises(IllegalAction):
        call()
