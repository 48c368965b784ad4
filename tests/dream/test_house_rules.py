"""A worked example for each house rule that changes the cards or the table."""

import itertools

import pytest

from cardrites import FormatError, ImpossiblePosition, InvalidArgument, Record, Rng, dream, tarot
from cardrites.dream import Layout, Rules
from tests.support.dream_tables import HAND, OTHER, go, options, stacked, table
from tests.support.helpers import text

SIX = "AW 2W 3W 4W 5W 6W"


def test_values_count_in_scores_curses_and_pictures_and_change_no_order():
    me = {"hand": "AW KC 3C 4C", "bridge": "KW QW"}
    state = table(me, OTHER, values={"courts": 10})
    assert state.seats[0].score == dream.view(state, 1).seats[0].score == 20
    assert go(state, "play AW").outcome.ending == "vision"
    assert go(state, "curse 1 KC").seats[1].score == -10
    assert "King of Wands       10" in str(state)
    assert Rules(values={"KW": 0}).orders == Rules().orders
    assert "<span>King of Wands</span><i>10</i>" in dream.marking_sheet(rules=state.rules)


def test_values_set_the_openings_ladder_with_ties_in_canonical_order():
    def starter(**values):
        state = dream.new_game(deck=stacked("5W 6W 7W", "KC QC M21"), rules=Rules(values=values))
        return go(state, "show 5W", "show M21").turn

    assert [starter(), starter(M21=5), starter(M21=6)] == [0, 1, 0]


def test_a_cards_value_overrules_its_groups_and_equal_values_are_equal_rules():
    rules = dream.Game().with_setting("values", "king of cups: 3, Kings=9 courts = 10").rules
    assert [rules.values[card] for card in ("KC", "KW", "PW", "10W")] == [3, 9, 10, 10]
    assert Rules(values=rules.values) == Rules(values=dict(rules.values)) == rules
    assert Rules(values={"KW": 14}) == Rules()
    assert repr(Rules(values={"the fool": 22})) == "Rules(values={'M0': 22})"


def test_size_and_deck_size_shape_the_deal():
    seat, other = dream.new_game(deck=tarot.DECK, rules=Rules(size=4, deck_size=2)).seats
    assert repr(seat.bridge) == "([M0], [M1], [M2], [M3])"
    assert (text(seat.hand), text(seat.deck), seat.size) == ("M4 M5 M6 M7", "M8 M9", 4)
    assert other.bridge[0].card is tarot.card("M10")
    assert table({}, OTHER, size=4).seats[1].size == 4


def test_cards_are_shuffled_from_canonical_order_and_a_deck_must_be_just_those():
    rules = Rules(size=1, deck_size=1, cards=SIX.split()[::-1])
    deck = Rng(3).shuffle(tarot.cards(SIX))[0]
    assert dream.new_game(seed=3, rules=rules) == dream.new_game(deck=deck, rules=rules)
    with pytest.raises(InvalidArgument, match="the deck has M0, which the rule cards leaves out"):
        dream.new_game(deck=f"{SIX} M0", rules=rules)
    with pytest.raises(InvalidArgument, match="5 cards, not 6: it lacks AW"):
        dream.new_game(deck=SIX[3:], rules=rules)
    assert dream.deck_sheets(rules=rules).count('class="sheet"') == 1


@pytest.mark.parametrize(
    ("most", "curses", "refusal"),
    [(0, "", "played without curses"), (1, "AW", "has one curse"), (3, "AW 2W", None)],
)
def test_most_curses(most, curses, refusal):
    found = dream.why_not(table({"hand": HAND}, {"curses": curses}, most_curses=most), "curse 1 7W")
    assert found is None if refusal is None else refusal in str(found)


def test_clear_to_ascend_binds_only_a_seat_that_has_ascended():
    def may_ascend(size, bridge):
        me = {"hand": "7W 2C", "bridge": bridge, "size": size}
        return dream.why_not(table(me, OTHER, clear_to_ascend=True), "ascend 7W")

    assert may_ascend(3, "[AW] 2W 3W") is may_ascend(2, "2W 3W") is None
    assert may_ascend(2, "[AW] 2W").code == "bridge_not_clear"


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: dream.Game(6, Rules(size=4)), "players=6, size=4 and deck_size=7 need 90 cards"),
        (lambda: dream.new_game(3, rules=Rules(cards=tarot.DECK[:30])), "but cards has 30"),
        (lambda: Rules(cards=SIX), "size=3 and deck_size=7 need 13 cards, but cards has 6"),
        (lambda: Rules(cards="AW AW"), "cards has AW twice"),
        (lambda: Rules(size=6), "size must be from 1 to 5"),
        (lambda: Rules(values={"KW": 100}), "the value of KW must be from 0 to 99"),
        (lambda: Rules(values={"KW": 1, "kw": 2}), "given a value twice"),
        (lambda: Rules(values=[1]), "values must be a mapping"),
        (lambda: dream.Game().with_setting("values", "KW 10"), "written like"),
    ],
)
def test_what_cannot_be_played_is_refused_at_once(make, cause):
    with pytest.raises(InvalidArgument, match=cause):
        make()


def test_settings_are_judged_together_in_any_order():
    lines = ["players: 1", "size: 1", "deck_size: 2", "cards: AW 2W 3W 4W"]

    def load(lines):
        header = "\n".join(lines)
        return Record.loads(f"cardrites record 1\ngame: dream\n{header}\nseed: 1\nend", dream.Game)

    assert len({load(order) for order in itertools.permutations(lines)}) == 1
    with pytest.raises(FormatError, match="line 5: players=2, size=1 and deck_size=2 need 8 cards"):
        load(lines[1:])


class TestPositions:
    def test_an_opening(self):
        seats = [Layout(pick="7W"), Layout(), Layout(hand="M0 M1 M2")]
        state = dream.position(seats, phase="opening", turn=2, seed=1)
        assert options(state) == ["show M0", "show M1", "show M2"]
        assert go(state, "show M0").seats[0].known == tarot.cards("7W")

    def test_an_order_that_answers_a_curse(self):
        seats = [Layout(), Layout(hand="2W 3W 4W", curses="M1")]
        state = dream.position(seats, phase="order", order="discard", to_act=1, seed=1)
        assert options(state) == ["discard 2W", "discard 3W", "discard 4W"]
        assert go(state, "discard 2W").turn == 1

    def test_a_clean_up_in_a_called_game(self):
        me = Layout(bridge="2W 3W 4W 5W", deck="")
        state = dream.position([me, Layout()], phase="cleanup", called=True, seed=1)
        assert go(state, "sacrifice bridge 0").outcome.ending == "called"

    @pytest.mark.parametrize(
        ("arguments", "cause"),
        [
            ({"phase": "cleanup"}, "nothing to clean up"),
            ({"phase": "order"}, "an order is pending exactly when"),
            ({"phase": "order", "order": "draw"}, "offers no choice"),
            ({"to_act": 1}, "only seat 0 can act"),
        ],
    )
    def test_a_phase_that_cannot_be_is_refused(self, arguments, cause):
        with pytest.raises(ImpossiblePosition, match=cause):
            dream.position([Layout(), Layout()], **arguments)
