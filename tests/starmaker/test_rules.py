"""A worked example for each rule and ruling of Star Maker."""

import pytest

from cardrites import IllegalAction, InvalidArgument, Outcome, Rng, dream, french, starmaker
from tests.support.helpers import text, texts
from tests.support.journeys import STARTER, at, go


def options(state):
    return texts(starmaker.legal_actions(state))


class TestSetUp:
    def test_the_two_decks_are_laid_out(self):
        state = starmaker.new_game(seed=7)
        worlds = sum(state.world_stack, state.world)
        assert (len(state.world), len(set(worlds))) == (5, 50)
        assert sorted(state.draw) == sorted(STARTER)
        stacks = [state.crisis_stack, state.companion_stack, state.final_stack]
        assert [len(stack) for stack in stacks] == [10, 10, 1]
        assert len(set(sum(stacks, STARTER))) == 31
        assert (state.visit, state.section, state.hand, state.to_act) == (0, "earths", (), 0)

    def test_the_challenges_are_all_52_shuffled_with_the_starters_taken_out(self):
        state = starmaker.new_game(seed=7)
        shuffled = Rng(7).split("challenges").shuffle(french.DECK)[0]
        expected = tuple(card for card in shuffled if card not in STARTER)[:21]
        assert state.crisis_stack + state.companion_stack + state.final_stack == expected

    def test_another_starter_deck_gets_nearly_the_same_journey(self):
        one = starmaker.new_game(seed=7)
        taken = one.companion_stack[-1]
        other = starmaker.new_game(seed=7, rules=starmaker.Rules(starter=[*STARTER, taken]))
        assert (other.world_stack, other.crisis_stack) == (one.world_stack, one.crisis_stack)
        assert other.companion_stack == one.companion_stack[:-1] + one.final_stack

    def test_the_order_of_the_starter_deck_does_not_matter(self):
        assert starmaker.Rules(starter=STARTER[::-1]) == starmaker.Rules(starter=set(STARTER))

    def test_a_seed_that_was_made_can_be_read_back(self):
        state = starmaker.new_game()
        assert starmaker.new_game(seed=go(state, "answer").seed) == state

    @pytest.mark.parametrize(
        ("call", "message"),
        [
            (lambda: starmaker.new_game(players=2), "players must be 1, not 2"),
            (lambda: starmaker.new_game(rules=dream.Rules()), r"not dream\.Rules"),
            (lambda: starmaker.Rules(starter=STARTER[:9]), "10 to 31 cards, not 9"),
            (lambda: starmaker.Rules(starter=french.DECK[:32]), "10 to 31 cards, not 32"),
            (lambda: starmaker.Rules(starter=[*STARTER, "8H"]), "has 8H twice"),
            (lambda: starmaker.Rules(starter=[*STARTER, "RJ"]), "has a joker"),
            (lambda: starmaker.Rules(needed=11), "needed must be from 0 to 10, not 11"),
        ],
    )
    def test_a_bad_set_up_is_named(self, call, message):
        with pytest.raises(InvalidArgument, match=message):
            call()


class TestAVisit:
    def test_each_answer_draws_the_top_card(self):
        start = starmaker.new_game(seed=7)
        state = starmaker.answer(starmaker.answer(start))
        assert (sorted(start.draw[:2]), state.draw) == (list(state.hand), start.draw[2:])
        assert options(state) == ["answer", "face"]

    def test_the_player_says_face_even_after_the_fifth_answer(self):
        assert options(go(starmaker.new_game(seed=7), *["answer"] * 5)) == ["face"]

    def test_facing_turns_up_a_crisis_and_a_companion_even_with_no_answer(self):
        state = starmaker.face(at(crisis_stack="7C", companion_stack="KD"))
        assert texts([state.crisis, state.companion, state.final]) == ["7C", "KD", "None"]
        assert options(state) == ["depart"]

    def test_the_discards_go_underneath_when_fewer_than_five_are_left(self):
        state = go(at(visit=1, draw="8H 2H AH 8D 2D AD"), "answer")
        assert (len(state.draw), len(state.discard)) == (5, 4)
        state = go(state, "answer")
        assert (text(state.draw[:4]), state.discard) == ("AH 8D 2D AD", ())
        assert text(sorted(state.draw[4:])) == "AC 8C AS 8S"

    def test_the_order_of_discarding_never_matters(self):
        state = at(hand="8H 2H 2D AH AD", crisis="4C", companion="2S")
        one = go(state, "spend crisis 8H", "spend companion 2H", "depart", "answer")
        other = go(state, "spend companion 2D", "spend crisis 8H", "depart", "answer")
        assert one == other

    def test_spent_cards_are_discarded_and_the_won_card_joins_the_hand(self):
        state = at(hand="2D 8H AS", crisis="6C", companion="KD")
        state = starmaker.spend(state, "crisis", ["8H", "2D"])
        assert (text(state.hand), text(state.discard)) == ("6C AS", "2D 8H")
        assert (state.crisis, state.crises_won, state.companions_won) == (None, 1, 0)

    def test_a_won_card_may_be_spent_on_the_other_challenge_at_once(self):
        state = go(at(hand="2D 8H", crisis="3C", companion="6H"), "spend companion 2D 8H")
        assert options(state) == ["spend crisis 6H", "depart"]

    def test_departing_is_explicit_even_with_both_won(self):
        state = at(hand="2D 8H", crisis="2C", companion="4C")
        assert options(go(state, "spend crisis 2D", "spend companion 8H")) == ["depart"]

    def test_departing_discards_the_hand_and_loses_what_was_not_won(self):
        before = at(hand="2D 8H", crisis="2C", companion="4C")
        state = starmaker.depart(before)
        assert (state.hand, text(state.discard), text(state.lost)) == ((), "2D 8H", "2C 4C")
        assert (state.visit, state.world, state.crisis) == (1, before.world_stack[0], None)

    def test_a_world_card_is_not_its_twin_in_the_other_deck(self):
        state = at(hand="8H", crisis="4C", world="8H 4C")
        assert go(state, "spend crisis 8H").world == state.world


class TestSections:
    def test_only_a_companion_leads_to_the_next_section(self):
        state = at(hand="8H", crisis="2C", companion="4C")
        stays, moves = (go(state, f"spend {c} 8H", "depart") for c in ("crisis", "companion"))
        assert (stays.section, stays.section_visit) == ("earths", 1)
        assert (moves.section, moves.section_visit) == ("creatures", 0)

    def test_there_are_six_and_the_last_repeats(self):
        states = [at(visit=won, companions_won=won, hand="8H", companion="4C") for won in range(7)]
        assert [go(state, "spend companion 8H", "depart").section for state in states] == [
            *("creatures", "symbiotes", "collectives", "vegetatives"),
            *["unimaginables"] * 3,
        ]

    def test_the_section_stays_after_the_tenth_visit(self):
        state = go(at(visit=9, hand="8H", companion="4C"), "spend companion 8H", "depart")
        assert (state.visit, state.world, state.section) == (10, (), "earths")


class TestTheEnd:
    def tenth(self, crises, companions, **rules):
        state = at(
            visit=9, crises_won=crises, companions_won=companions, rules=starmaker.Rules(**rules)
        )
        return go(state, "answer", "answer", "face", "depart")

    @pytest.mark.parametrize("won", [(5, 9), (9, 5)])
    def test_fewer_than_six_of_either_kind_is_a_homecoming(self, won):
        state = self.tenth(*won)
        assert state.outcome == Outcome("homecoming", [], [0])
        assert (state.to_act, options(state), state.final) == (None, [], None)

    def test_six_of_each_reach_the_final_with_all_cards_shuffled_together(self):
        state = self.tenth(6, 6)
        assert (state.outcome, state.discard, state.visit) == (None, (), 10)
        assert [len(layer) for layer in state.draw_layers] == [22]
        faced = go(state, "face")
        assert (faced.final, faced.crisis, faced.companion) == (state.final_stack[0], None, None)

    def test_needed_changes_the_six(self):
        assert self.tenth(0, 0, needed=0).outcome is None
        assert self.tenth(9, 9, needed=10).outcome.ending == "homecoming"

    FINAL = at(visit=10, crises_won=6, companions_won=6, hand="8H AD", final="9S")

    def test_paying_the_final_is_an_epiphany_and_the_only_win(self):
        state = starmaker.spend(self.FINAL, "final", "8H AD")
        assert state.outcome == Outcome("epiphany", [0], [1])

    def test_departing_from_the_final_fades(self):
        assert go(self.FINAL, "depart").outcome == Outcome("faded", [], [0])


FACING = at(hand="2D 8H AS", crisis="7C", companion="4C")


def test_spends_are_listed_by_challenge_and_then_fewest_cards_first():
    assert options(FACING) == [
        *("spend crisis 8H AS", "spend companion 8H", "spend companion 2D 8H", "depart")
    ]


@pytest.mark.parametrize(
    ("state", "action", "code", "sentence"),
    [
        (FACING, "spend crisis 8H 2D", "wrong_sum", "2D 8H can make 4, 6 or 10, not 7"),
        (FACING, "spend crisis AS", "wrong_sum", "AS can make -1, not 7"),
        (FACING, "spend crisis 7H", "not_in_hand", "7H is not in the hand"),
        (FACING, "spend crisis 8H 8D AC", "not_in_hand", "AC and 8D are not in the hand"),
        (FACING, "spend final 8H", "no_such_challenge", "there is no Final here"),
        (TestTheEnd.FINAL, "spend crisis 8H", "no_such_challenge", "but only the Final"),
        (go(FACING, "spend companion 8H"), "spend companion 2D", "already_won", "already won"),
        (FACING, "answer", "wrong_phase", "already face up: spend or depart"),
        (FACING, "face", "wrong_phase", "already face up"),
        (at(), "depart", "wrong_phase", "face first"),
        (at(hand="8H"), "spend crisis 8H", "wrong_phase", "face first"),
        (at(hand="8H 8D 8C 8S AS"), "answer", "no_questions_left", "all five questions"),
        (FACING, "spend crisis 8H 8H", "bad_notation", "the payment has 8H twice"),
        (FACING, "spend crisis", "bad_notation", "like 'spend crisis 2D 8H'"),
        (FACING, "spend crisis ,", "bad_notation", "at least one card"),
        (FACING, "spend crises 8H", "bad_notation", "did you mean 'crisis'?"),
        (FACING, "depart now", "bad_notation", "depart is written alone"),
        (FACING, "spend crisis 8X", "unknown_card", "'8X' is not a playing card"),
        (
            FACING,
            dream.Play("7W"),
            "not_an_action",
            "dream.Play, and is not an action of Star Maker",
        ),
    ],
)
def test_a_refusal_has_a_code_and_a_sentence(state, action, code, sentence):
    with pytest.raises(IllegalAction) as caught:
        starmaker.apply(state, action)
    assert caught.value.code == code
    assert sentence in str(caught.value)
    assert starmaker.why_not(state, action).args == caught.value.args


def test_a_spend_is_read_in_any_order_and_printed_in_canonical_order():
    assert str(starmaker.parse_action("Spend CRISIS 8♥, two of diamonds")) == "spend crisis 2D 8H"
