"""Worked examples of the rules of Hearts."""

import random

import attrs
import pytest

from cardrites import (
    IllegalAction,
    InvalidArgument,
    Record,
    Rng,
    bots,
    french,
    from_json,
    play_out,
    to_json,
)
from cardrites.french import cards
from cardrites.zones import Spread
from examples.hearts import HANDS, STOCK, TAKEN, TRICK, Hearts, Pass, Play, State, careful, dealt

GAME = Hearts()
LOW_HEARTS = "2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH KH"
TEN_SPADES = "AS 2S 3S 4S 5S 6S 7S 8S 9S 10S"


def position(*hands, trick="", taken=(), game=GAME, **fields):
    spread = Spread(GAME.new(1).cards.zones, french.DECK, 1)
    piles = [*zip(HANDS, hands, strict=False), *zip(TAKEN, taken, strict=False), (TRICK, trick)]
    for zone, text in piles:
        spread = spread.move(cards(text), STOCK, zone)
    points = tuple(game.worth(spread[zone]) for zone in TAKEN)
    return State(spread, is_passing=False, this_hand=points, **fields)


def play(state, text, game=GAME):
    told = []
    for card in cards(text):
        state, events = game.step(state, Play(card))
        told += map(str, events)
    return state, told


def after_passes(state, count=4):
    for _ in range(count):
        state = GAME.apply(state, GAME.legal_actions(state)[-1])
    return state


@pytest.mark.parametrize(("hand_number", "onward"), [(1, 1), (2, 3), (3, 2), (5, 1)])
def test_cards_change_hands_when_all_four_have_chosen(hand_number, onward):
    start = dealt(attrs.evolve(GAME.new(1), hand_number=hand_number))
    waiting, done = after_passes(start, 3), after_passes(start)
    assert not GAME.reveals(start, waiting)
    assert GAME.reveals(waiting, done)
    passed = [set(GAME.early_actions(start, seat)[-1].cards) for seat in range(4)]
    for giver in range(4):
        receiver = (giver + onward) % 4
        hand = HANDS[receiver]
        assert set(done.cards[hand]) == set(start.cards[hand]) - passed[receiver] | passed[giver]
        for seat in {0, 1, 2, 3, None} - {receiver}:
            known = set(GAME.view(done, seat).state.cards.known(hand)) - set(cards("2C"))
            assert known == (passed[giver] if seat == giver else set())
    assert list(map(str, GAME.legal_actions(done))) == ["play 2C"]


def test_the_fourth_hand_has_no_pass():
    state, _ = play(position("2D", "3D", "4D", "5D", hand_number=3), "2D 3D 4D 5D")
    assert list(map(str, GAME.legal_actions(state))) == ["play 2C"]


def test_any_seat_that_has_not_chosen_may_choose_early():
    state = after_passes(GAME.new(1), 1)
    assert [len(GAME.early_actions(state, seat)) for seat in range(4)] == [0, 286, 286, 286]
    early = GAME.early_actions(state, 3)
    assert careful(GAME.view(state, 3), early, random.Random(1)) in early
    assert GAME.early_actions(after_passes(state, 3), 3) == ()


def test_a_pass_is_told_only_to_its_giver_and_its_receiver():
    state = after_passes(GAME.new(1), 3)
    _, events = GAME.step(state, action := GAME.legal_actions(state)[-1])
    for seat in (0, 1, 2, 3, None):
        told = " ".join(event.seen_by(seat).tell() for event in events)
        assert (action.cards[0].name in told) == (seat in (0, 3))


@pytest.mark.parametrize(
    ("hand", "trick", "taken", "legal", "reason"),
    [
        (f"2C 3C 4D {TEN_SPADES}", "", "", "2C", "lead the Two of Clubs"),
        ("3D AD 4S", "5D", "", "3D AD", "follow suit"),
        (f"{LOW_HEARTS} 4D", "2C", "", "4D", "out of the first trick"),
        (f"{LOW_HEARTS} QS", "2C", "", f"{LOW_HEARTS} QS", None),
        ("4S 5H QS", "5D", "", "5H 4S QS", None),
        ("5H QS", "", "", "QS", "until a heart has been played"),
        ("5H 6H", "", "", "5H 6H", None),
        ("5H QS", "", "2C 3C 4C 2H", "5H QS", None),
    ],
)
def test_which_cards_may_be_played(hand, trick, taken, legal, reason):
    state = position(hand, trick=trick, taken=[taken])
    assert GAME.legal_actions(state) == list(map(Play, cards(legal)))
    for card in set(cards(hand)) - set(cards(legal)):
        with pytest.raises(IllegalAction, match=reason):
            GAME.apply(state, Play(card))


def test_the_highest_card_of_the_suit_led_takes_the_trick_and_leads():
    state, told = play(position("KD 6C", "AD 7C", "QS 8C", "AH 9C"), "KD AD QS AH")
    assert "Seat 1 took the trick." in told
    assert (state.to_act, state.this_hand) == (1, (0, 14, 0, 0))
    assert state.last_trick == cards("KD AD QS AH")


@pytest.mark.parametrize(
    ("taken", "jack", "scores"),
    [
        ((LOW_HEARTS, "QS", "JD", ""), False, (13, 13, 0, 0)),
        ((LOW_HEARTS, "QS", "JD", ""), True, (13, 13, -10, 0)),
        ((f"{LOW_HEARTS} QS", "", "JD", ""), False, (0, 26, 26, 26)),
        ((f"{LOW_HEARTS} QS", "", "JD", ""), True, (0, 26, 16, 26)),
        ((f"{LOW_HEARTS} QS JD", "", "", ""), True, (-10, 26, 26, 26)),
    ],
)
def test_scoring_a_hand(taken, jack, scores):
    game = Hearts(jack_of_diamonds=jack)
    state, told = play(
        position("AH", "2D", "3D", "4D", taken=taken, game=game), "AH 2D 3D 4D", game
    )
    assert (state.score, state.passing[0]) == (scores, "right")
    assert ("Seat 0 shot the moon." in told) == (26 in scores)


def test_the_lowest_scores_share_the_win_when_someone_reaches_the_target():
    state, told = play(position("AH", "2D", "3D", "4D", score=(99, 40, 60, 40)), "AH 2D 3D 4D")
    scores = "100 for seat 0, 40 for seat 1, 60 for seat 2, 40 for seat 3"
    assert state.outcome.payoffs == (0, 0.5, 0, 0.5)
    assert told[-1] == f"The hand is over, and the scores are {scores}."
    with pytest.raises(InvalidArgument, match="at least 1"):
        Hearts(target=0)


@pytest.mark.parametrize(("name", "shown"), [("iPhoneGuy", "iPhoneGuy"), ("you", "You")])
def test_a_name_keeps_its_letter_case(name, shown):
    _, (event,) = GAME.step(position("QS", "2D", "3D", "4D"), Play(french.card("QS")))
    assert event.tell([name, "b", "c", "d"]) == f"{shown} played the Queen of Spades to this trick."


def test_actions_are_read_as_people_type_them():
    assert GAME.parse_action(" Pass qs, 2c 5h") == Pass(cards("2C 5H QS"))
    assert str(GAME.parse_action("play queen of spades")) == "play QS"
    held = GAME.new(1).cards[HANDS[0]][0]
    for text in ("", "pass", "play ZZ", "bid 3", f"play {held}", f"pass {held} {held} {held}"):
        with pytest.raises(IllegalAction):
            Record(GAME, 1).apply(text)


def test_resampling_keeps_what_a_seat_knows():
    for state in play_out(Hearts(1), bots.random, seed=1).replay():
        for seat in (0, 1, 2, 3, None):
            view = GAME.view(state, seat)
            twin = GAME.resample(view, Rng(2))
            assert GAME.view(twin, seat) == view
            assert sorted(c for zone in twin.cards.zones for c in twin.cards[zone]) == list(
                french.DECK
            )
            assert twin.outcome or GAME.legal_actions(twin)


def test_a_game_is_saved_as_text_and_as_json():
    game = Hearts(1, jack_of_diamonds=True)
    record = play_out(game, careful, seed=1)
    assert Record.loads(record.dumps(), Hearts) == record
    for state, action in zip(record.replay(), record.actions, strict=False):
        for value in (state, game.view(state, 0), action, *game.step(state, action)[1]):
            assert from_json(game, type(value), to_json(game, value)) == value


@pytest.mark.slow
def test_the_careful_bot_beats_random_play():
    seats = [careful, bots.random, bots.random, bots.random]
    wins = sum(play_out(GAME, seats, seed=seed).state.outcome.payoffs[0] for seed in range(20))
    assert wins >= 15
