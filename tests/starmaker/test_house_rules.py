"""A worked example for each house rule that changes the journey's length or its sums."""

from fractions import Fraction

import pytest

from cardrites import InvalidArgument, Record, starmaker
from cardrites.starmaker import Rules
from tests.support.helpers import played, texts

TENS = {"J": 10, "queen": 10, 13: 10}


def test_a_short_journey_meets_the_first_worlds_of_the_long_one_and_the_same_final():
    long, short = starmaker.new_game(seed=1), starmaker.new_game(seed=1, rules=Rules(visits=3))
    assert (short.world, short.world_stack) == (long.world, long.world_stack[:2])
    assert (
        short.crisis_stack + short.companion_stack
        == long.crisis_stack[:3] + long.companion_stack[:3]
    )
    assert (short.final_stack, short.draw) == (long.final_stack, long.draw)
    assert "world 2 of 3" in str(starmaker.step(starmaker.face(short), "depart")[1][-1])
    assert "World 1 of 3" in str(short)


def test_needed_follows_visits_unless_it_is_given():
    assert [Rules(visits=visits).needed for visits in range(1, 11)] == [
        1,
        2,
        2,
        3,
        3,
        4,
        5,
        5,
        6,
        6,
    ]
    assert starmaker.Game().with_setting("visits", "5").rules.needed == 3
    game = starmaker.Game(rules=Rules(visits=8, needed=6))
    assert game.settings() == {"needed": "6", "visits": "8"}
    assert Record.loads(Record(game).dumps(), starmaker.Game).game == game
    with pytest.raises(InvalidArgument, match="needed is 6, which is more than visits, 5"):
        Rules(visits=5, needed=6)


def test_questions_limit_the_answers_but_the_reshuffle_still_comes_below_five():
    state = starmaker.position(visit=1, draw="8H 2H AH 8D 2D AD", rules=Rules(questions=2), seed=1)
    state, events = starmaker.step(starmaker.answer(state), "answer")
    assert isinstance(events[-1], starmaker.Reshuffled)
    assert "allows only two answers" in str(starmaker.why_not(state, "answer"))


def test_a_value_is_the_target_and_the_source_of_divisors():
    rules = Rules(values=TENS | {8: 1})
    assert [n for n in range(-20, 20) if starmaker.payments("KH", n, rules)] == [2, 5, 10]
    assert texts(starmaker.payments("8S JD", "9C", rules)) == ["JD as 10 + 8S as -1"]
    state = starmaker.position(hand="2D 8H", crisis_stack="KS", rules=Rules(values=TENS), seed=1)
    state, (faced, _) = starmaker.step(state, "face")
    assert str(faced).endswith("it costs 10.")
    assert "Crisis (costs 10): KS" in str(state)
    assert str(starmaker.why_not(state, "spend crisis 2D")) == "2D can make 2, not 10"
    assert str(starmaker.step(state, "spend crisis 2D 8H")[1][0]).startswith("You paid 10 with")


def test_the_odds_and_the_solver_use_the_values():
    # 8H pays 2, 4 or 8: two twos and four fours, and now four kings.
    state = starmaker.position(hand="8H", rules=Rules(values={"K": 8}), seed=1)
    assert starmaker.odds(starmaker.view(state)) == Fraction(10, 42)
    state = starmaker.new_game(seed=2, rules=Rules(visits=4, values=TENS))
    for action in starmaker.solve(state).line:
        state = starmaker.apply(state, action)
    assert state.outcome.ending == "epiphany"


def test_a_short_journeys_story_ends_with_the_final():
    book = starmaker.journal(played(starmaker.Game(rules=Rules(visits=2, needed=0)), 1))
    assert [len(chapter.scene.prompts) for chapter in book.chapters] == [5, 5, 0]


@pytest.mark.parametrize(
    ("values", "cause"), [({"J": 0}, "from 1 to 30"), ({"X": 1}, "not a rank")]
)
def test_a_bad_value_is_named(values, cause):
    with pytest.raises(InvalidArgument, match=cause):
        Rules(values=values)
