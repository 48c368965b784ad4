"""A worked example for each ruling on resigning, and resignations at any moment."""

import random

import pytest
from hypothesis import given

from cardrites import IllegalAction, Record, Rng, dream
from tests.support.dream_tables import HAND, OTHER, go, stacked, table
from tests.support.helpers import dream_games, seeds, texts


def resign(state, seat):
    return dream.Game.intervene(state, f"resign {seat}")[0]


@pytest.mark.parametrize(("players", "winners"), [(1, ()), (2, (1,))])
def test_with_too_few_seats_left_the_game_ends_at_once(players, winners):
    state, events, _ = dream.Game.intervene(dream.new_game(players, seed=1), "Resign 0")
    assert (state.outcome.ending, state.outcome.winners) == ("implosion", winners)
    assert (str(events[0]), state.seats[0].resigned) == ("Seat 0 resigned.", True)


def test_a_resigner_who_was_answering_a_curse_owes_nothing():
    me = {"hand": f"{HAND} 5C", "bridge": "2W"}
    state = go(table(me, OTHER, OTHER, special={"7W": "discard"}), "curse 1 7W")
    assert (resign(state, 1).phase, resign(state, 1).to_act) == ("cleanup", 0)


def test_on_its_own_turn_a_resigner_has_no_vision_and_anothers_order_is_finished_first():
    me = {"hand": f"{HAND} 5C", "bridge": "10W 9W 2W"}
    cursing = go(table(me, OTHER, OTHER, special={"7W": "discard"}), "curse 1 7W")
    state = resign(cursing, 0)
    assert (state.phase, state.to_act) == ("order", 1)
    state = go(state, dream.legal_actions(state)[0])
    assert (state.outcome, state.turn, state.phase, len(state.seats[0].hand)) == (
        None,
        1,
        "move",
        4,
    )


def test_the_checks_are_still_made_as_a_resigners_turn_passes():
    me = {"hand": "KW 2C 3C 4C 5C", "deck": ""}
    state = go(table(me, {"bridge": "5W"}, OTHER, special={"KW": "draw"}), "play KW")
    assert (resign(state, 0).outcome.ending, resign(state, 0).outcome.winners) == ("called", (1,))


def test_in_the_opening_a_resigner_shows_its_first_card_and_never_starts():
    state = dream.new_game(3, deck=stacked("5W 6W 7W", "M0 M20 M21", "4C 5C 6C"))
    state, (_, shown, *_) = dream.step(go(resign(state, 1), "show 5W"), "show 6C")
    assert (texts(shown.cards), shown.first) == (["5W", "M0", "6C"], 0)


@pytest.mark.parametrize(
    ("text", "code"),
    [("resign 3", "no_such_seat"), ("resign 1", "seat_imploded"), ("resign", "bad_notation")],
)
def test_a_resignation_can_be_refused(text, code):
    with pytest.raises(IllegalAction) as caught:
        Record(dream.Game(3), 1).intervene("resign 1").intervene(text)
    assert caught.value.code == code


@pytest.mark.slow
@given(dream_games, seeds)
def test_a_seat_can_resign_at_any_moment_and_never_wins(game, seed):
    record, rng = Record(game, seed), random.Random(seed)
    while (state := record.state).outcome is None:
        seats = [number for number, seat in enumerate(state.seats) if not seat.imploded]
        resigned = record.intervene(f"resign {rng.choice(seats)}")
        view = dream.view(resigned.state, rng.randrange(game.players))
        for value in (resigned.state, view):
            assert dream.from_json(type(value), dream.to_json(value)) == value
        assert dream.view(dream.resample(view, Rng(1)), view.seat) == view
        assert resigned.undo() == record
        record = (
            resigned if rng.random() < 0.1 else record.apply(rng.choice(dream.legal_actions(state)))
        )
    assert not any(record.state.seats[seat].resigned for seat in record.state.outcome.winners)
    assert Record.loads(record.dumps(), dream.Game) == record
