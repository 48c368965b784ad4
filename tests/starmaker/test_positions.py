import pytest

from cardrites import ImpossiblePosition, starmaker
from tests.support.helpers import edited, text
from tests.support.journeys import STARTER, at, go


def test_what_a_position_leaves_open_is_filled_from_the_seed():
    given = {"visit": 4, "crises_won": 3, "companions_won": 2, "hand": "KD 8H", "lost": "3C"}
    state = starmaker.position(**given, seed=1)
    assert state == starmaker.position(**given, seed=1) != starmaker.position(**given, seed=2)
    assert (text(state.hand), state.answers, state.section) == ("KD 8H", 2, "symbiotes")
    assert (len(state.draw), len(state.lost), len(state.crisis_stack)) == (13, 3, 6)
    assert set(STARTER) <= {*state.hand, *state.draw}


def test_any_possible_tally_makes_a_position():
    for visit in range(11):
        for won in range(visit + 1):
            state = at(visit=visit, companions_won=won, rules=starmaker.Rules(needed=0))
            assert starmaker.SECTIONS.index(state.section) == min(won, 5)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"hand": "8H", "crisis": "8H"}, "8H is in two places"),
        ({"crisis": "7C", "companion": "7C"}, "7C is in two places"),
        ({"world": "7C 7C"}, "the World card 7C is in two places"),
        ({"crisis": "RJ"}, "no jokers"),
        ({"crisis": "8H"}, "8H is in two places"),
        ({"hand": "KD"}, "1 card beyond the starter deck, but won 0"),
        ({"visit": 2, "crises_won": 3}, "3 Crisis cards can't be won in 2 visits"),
        ({"hand": "8H 8D 8C 8S AS AC"}, "at most 5 answers"),
        ({"visit": 1, "draw": "8H 8D"}, "never has fewer than 5 cards, and has 2"),
        ({"visit": 3, "draw": "8H 8D 8C 8S AS | AC"}, "a layer goes under"),
        ({"discard": "8H"}, "none can have been discarded"),
        ({"final": "7C"}, "the Final can't be face up"),
        ({"visit": 10, "crises_won": 6, "companions_won": 5}, "exactly when 6 cards of each"),
        ({"lost": "7C"}, "lost challenges must be 0, not 1"),
        ({"visit": 9, "crisis_stack": "7C 9C"}, "Crisis stack must be 1, not 2"),
        ({"world": "2C 3C 4C 5C 6C 7C"}, "World cards face up must be 5, not 6"),
    ],
)
def test_an_impossible_position_is_refused_by_name(arguments, message):
    with pytest.raises(ImpossiblePosition, match=message):
        at(**arguments)


MIDWAY = at(visit=3, companions_won=1, hand="8H")
FINAL = at(visit=10, crises_won=6, companions_won=6, hand="8H", final="4S")
FADED = {"ending": "faded", "winners": [], "payoffs": [0]}


@pytest.mark.parametrize(
    ("state", "changes", "message"),
    [
        (MIDWAY, {"visit": 11}, "visit is from 0 to 10"),
        (MIDWAY, {"phase": "over"}, "has an outcome exactly when"),
        (MIDWAY, {"phase": "over", "outcome": FADED}, "only after its last visit"),
        (MIDWAY, {"hand": []}, "lack 8H, of the starter deck"),
        (MIDWAY, {"answers": 2}, "a hand of 1 can't follow 2 answers"),
        (MIDWAY, {"section": "earths"}, "1 Companion does not lead to the section earths"),
        (MIDWAY, {"section_visit": 3}, "section_visit must be from 0 to 2, not 3"),
        (FINAL, {"final": None}, "the Final must be face up"),
        (go(FINAL, "depart"), {"outcome.winners": [0]}, "no journey ends in"),
    ],
)
def test_an_edited_state_or_view_is_refused_by_name(state, changes, message):
    for value in (state, starmaker.view(state)):
        with pytest.raises(ImpossiblePosition, match=message):
            starmaker.from_json(type(value), edited(starmaker.to_json(value), changes))


@pytest.mark.parametrize(("won", "left"), [("crisis", "companion"), ("companion", "crisis")])
def test_a_position_can_have_one_challenge_of_its_visit_already_won(won, left):
    tally = {"crises_won" if won == "crisis" else "companions_won": 1}
    state = starmaker.position(
        won=won, answers=4, hand="6H", discard="2D 8H", **tally, **{left: "3C"}
    )
    assert [str(a) for a in starmaker.legal_actions(state)] == [f"spend {left} 6H", "depart"]
    assert (state.answers, state.section) == (4, "earths")
