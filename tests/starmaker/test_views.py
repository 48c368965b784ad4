"""Who sees what in Star Maker."""

import json
from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from cardrites import Record, Rng, french, starmaker
from tests.support.helpers import records, starmaker_games, text, texts
from tests.support.journeys import at, go


def test_the_player_knows_the_cards_of_each_layer_but_not_their_order():
    view = starmaker.view(at(visit=2, draw="8S 2H | AH 8D 2D AD"), 0)
    assert [text(layer) for layer in view.draw_layers] == ["2H 8S", "AD 2D 8D AH"]


def test_lost_challenges_and_earlier_worlds_stay_known_to_a_spectator_too():
    before = at(crisis="7C", companion="KD")
    state = go(before, "depart")
    view = starmaker.view(state, None)
    assert (text(view.lost), list(view.seen_worlds)) == ("7C KD", list(before.world))
    assert view == starmaker.view(state, 0)


def test_resampling_keeps_each_card_in_its_layer_and_spreads_the_unseen_evenly():
    view = starmaker.view(at(visit=2, draw="8S 2H | AH 8D 2D AD"))
    guesses = [starmaker.resample(view, Rng(seed)) for seed in range(1900)]
    tops = Counter(str(guess.draw[0]) for guess in guesses)
    assert tops.keys() == {"8S", "2H"}
    assert abs(tops["8S"] - 950) < 80
    finals = Counter(guess.final_stack[0] for guess in guesses)
    assert len(finals) == 42 - 4
    assert 25 < min(finals.values()) <= max(finals.values()) < 80
    assert len({guess.world_stack[0][0] for guess in guesses}) == 52 - 15
    assert len({guess.rng for guess in guesses}) == 1900


@given(records(starmaker_games), st.randoms())
def test_rearranging_the_unseen_cards_changes_nothing_that_the_player_is_given(record, rng):
    for state in list(record.replay())[::7]:
        data = json.loads(starmaker.to_json(state))
        data["crisis_stack"], data["companion_stack"] = (
            *(data["companion_stack"], data["crisis_stack"]),
        )
        for pile in (data["world_stack"], data["crisis_stack"], *data["draw_layers"]):
            rng.shuffle(pile)
        data |= {"seed": "another", "rng": "ab" * 32}
        twin = starmaker.from_json(starmaker.State, json.dumps(data))
        assert starmaker.view(twin) == starmaker.view(state)
        assert starmaker.legal_actions(twin) == starmaker.legal_actions(state)
        probes = ("answer", "depart", "spend crisis 8H", "spend final 2D 8D")
        one, other = (texts(starmaker.why_not(s, p) for p in probes) for s in (state, twin))
        assert one == other


def test_a_reshuffle_does_not_tell_its_order():
    state, (_, reshuffled) = starmaker.step(at(visit=1, draw="8H 2H AH 8D 2D"), "answer")
    assert list(reshuffled.cards) == sorted(state.draw_layers[-1]) != list(state.draw_layers[-1])


@given(records(starmaker_games))
def test_cards_are_conserved_and_the_draw_stack_never_runs_low(record):
    def second_deck(s):
        face_up = [card for card in (s.crisis, s.companion, s.final) if card]
        stacks = s.crisis_stack + s.companion_stack + s.final_stack
        return sorted([*s.hand, *s.draw, *s.discard, *s.lost, *face_up, *stacks])

    def first_deck(s):
        return sorted(sum(s.world_stack, s.world + s.seen_worlds))

    first, *rest = record.replay()
    assert set(second_deck(first)) <= set(french.DECK)
    for state in rest:
        assert (first_deck(state), second_deck(state)) == (first_deck(first), second_deck(first))
        assert len(state.draw) >= 5
    departures = first.rules.visits + (record.state.outcome.ending == "faded")
    assert texts(record.actions).count("depart") == departures


def test_an_undo_says_whether_it_takes_back_something_seen():
    record = Record(starmaker.Game(), position=at(hand="2D", crisis_stack="2C"))
    assert record.apply("answer").undo_reveals()
    faced = record.apply("face")
    assert faced.undo_reveals()
    assert not faced.apply("spend crisis 2D").undo_reveals()
    assert faced.apply("spend crisis 2D").undo_reveals(2)
    assert faced.apply("depart").undo_reveals()
    last = Record(starmaker.Game(), position=at(visit=9, crisis="2C"))
    assert not last.apply("depart").undo_reveals()
