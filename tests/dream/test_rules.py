"""A worked example for each rule and ruling of Dream."""

import pytest

from cardrites import InvalidArgument, Outcome, dream, tarot
from tests.support.dream_tables import HAND, OTHER, go, options, stacked, table
from tests.support.helpers import text


class TestCards:
    def test_the_ladder_is_by_value_then_canonical(self):
        assert text(dream.LADDER[:8]) == "M0 M1 AW AC AS AP M2 2W"

    def test_the_ladder_is_dealt_round_robin_to_the_orders(self):
        orders = dream.Rules().orders
        assert [orders[card] for card in dream.LADDER[:7]] == [*dream.ORDERS, "draw"]
        groups = [[card.rank for card in orders if orders[card] == o] for o in dream.ORDERS]
        assert [len(group) for group in groups] == [13] * 6
        assert [sum(group) for group in groups] == [100, 104, 107, 110, 113, 117]


class TestSetUp:
    def test_a_whole_seat_is_dealt_at_a_time(self):
        state = dream.new_game(players=2, deck=tarot.DECK)
        first, second = state.seats
        assert repr(first.bridge) == "([M0], [M1], [M2])"
        assert text(first.hand) == "M3 M4 M5"
        assert text(first.deck) == "M6 M7 M8 M9 M10 M11 M12"
        assert repr(second.bridge) == "([M13], [M14], [M15])"
        assert state.out_of_play == tarot.DECK[26:]
        assert (first.size, first.score, first.curses, first.discard) == (3, 0, (), ())

    def test_six_seats_use_the_whole_deck(self):
        assert dream.new_game(6, seed=1).out_of_play == ()

    def test_the_score_is_face_up_cards_less_curses(self):
        state = table({"bridge": "[M21] KS (M20)", "curses": "2W 3W"}, OTHER)
        assert state.seats[0].score == 14 - 2 - 3

    def test_a_seed_that_was_made_can_be_read_back(self):
        state = dream.new_game(3)
        assert dream.new_game(3, seed=state.seed) == state
        assert dream.new_game(deck=tarot.DECK).seed is None

    @pytest.mark.parametrize(
        ("arguments", "message"),
        [
            ({"players": 7}, "players must be from 1 to 6, not 7"),
            ({"players": 0}, "players must be from 1 to 6, not 0"),
            ({"players": "2"}, "players must be a whole number"),
            ({"players": True}, "players must be a whole number"),
            ({"seed": 1.5}, "a seed must be text or a whole number, not 1.5"),
            ({"deck": tarot.DECK[:-2]}, "the deck has 76 cards, not 78: it lacks QP KP$"),
            ({"deck": []}, r"it lacks M0 M1 M2 M3 M4 M5 M6 M7 \.\.\.$"),
            ({"deck": [*tarot.DECK[:-1], "M3"]}, "the deck has M3 twice"),
            ({"deck": tarot.DECK, "seed": 1}, "not from both"),
            ({"rules": {"chain": True}}, r"rules must be of type dream\.Rules, not dict"),
        ],
    )
    def test_a_bad_set_up_is_named(self, arguments, message):
        with pytest.raises(InvalidArgument, match=message):
            dream.new_game(**arguments)


class TestOpening:
    def test_each_seat_picks_in_order_and_the_lowest_starts(self):
        state = dream.new_game(3, deck=stacked("9W KW QW", "5C KC QC", "7S KS QS"))
        assert (state.to_act, options(state)) == (0, ["show 9W", "show QW", "show KW"])
        state = dream.show(dream.show(state, "9W"), "5C")
        assert (state.phase, state.to_act) == ("opening", 2)
        state = dream.show(state, "7S")
        assert (state.phase, state.turn, state.to_act) == ("move", 1, 1)
        assert [len(seat.hand) for seat in state.seats] == [3, 4, 3]
        assert text(state.seats[0].hand) == "9W QW KW"

    @pytest.mark.parametrize(("picks", "first"), [(("5C", "5W"), 1), (("M5", "5W"), 0)])
    def test_a_tie_goes_by_the_ladder(self, picks, first):
        state = dream.new_game(2, deck=stacked("5C M5 KC", "5W KW QW"))
        assert go(state, *(f"show {pick}" for pick in picks)).turn == first

    def test_solo_play_has_no_opening(self):
        state = dream.new_game(1, deck=tarot.DECK)
        assert (state.phase, text(state.seats[0].hand)) == ("move", "M3 M4 M5 M6")


class TestMoves:
    def test_moves_are_listed_in_the_documented_order(self):
        state = table({"hand": "2C 7W", "bridge": "[?] 2W [?]"}, OTHER, OTHER)
        assert options(state) == [
            *("play 7W", "play 2C", "play 7W down", "play 2C down", "reveal 0", "reveal 2"),
            *("curse 1 7W", "curse 1 2C", "curse 2 7W", "curse 2 2C", "ascend 7W", "ascend 2C"),
        ]

    def test_a_turn_begins_with_the_top_card_of_the_deck(self):
        state = table({"hand": HAND, "bridge": ""}, {"hand": "AS", "deck": "KP QP"})
        state = go(state, "play 7W")
        assert (state.turn, text(state.seats[1].hand), text(state.seats[1].deck)) == (
            *(1, "AS KP", "QP"),
        )

    def test_a_card_is_played_to_the_right_end_even_of_a_full_bridge(self):
        state = dream.play(table({"hand": HAND, "bridge": "AW 2W 3W"}, OTHER), "7W")
        assert text(state.seats[0].bridge) == "AW 2W 3W 7W"

    def test_a_card_played_face_down_has_no_order_and_no_score(self):
        state = table({"hand": HAND, "bridge": "[AW]"}, OTHER)
        state = dream.play(state, "7W", down=True)
        assert (text(state.seats[0].bridge), state.seats[0].score, state.turn) == (
            *("[AW] (7W)", 0, 1),
        )

    def test_a_revealed_card_has_no_order(self):
        state = dream.reveal(table({"hand": "2C", "bridge": "[AW] [2W]"}, OTHER), 1)
        assert (text(state.seats[0].bridge), state.turn) == ("[AW] 2W", 1)

    def test_the_cursed_seat_performs_the_order_out_of_turn(self):
        state = table({"hand": HAND}, OTHER, {"hand": "AS 2S"}, special={"7W": "discard"})
        state = dream.curse(state, 2, "7W")
        assert (state.turn, state.to_act, state.order) == (0, 2, "discard")
        assert options(state) == ["discard AS", "discard 2S"]
        state = dream.discard(state, "2S")
        assert (text(state.seats[2].curses), state.seats[2].score, state.turn) == ("7W", -7, 1)

    def test_ascending_discards_the_card_with_no_order_and_lowers_the_size(self):
        state = table({"hand": HAND, "bridge": "[AW] [2W] 3W", "discard": ""}, OTHER)
        state = dream.ascend(state, "7W")
        assert (state.seats[0].size, text(state.seats[0].discard)) == (2, "7W")
        assert state.phase == "cleanup"

    def test_a_seat_may_ascend_again_with_a_full_bridge(self):
        state = table({"hand": "7W", "bridge": "AW 2W", "size": 2}, OTHER)
        assert go(state, "ascend 7W", "sacrifice bridge 0").seats[0].size == 1

    def test_turns_wrap_round_and_skip_imploded_seats(self):
        out = {"bridge": "M20 M19 M18", "imploded": True}
        also_out = {"bridge": "M17 M16 M15", "imploded": True}
        state = table(out, OTHER, {"hand": HAND, "bridge": ""}, also_out, turn=2)
        assert go(state, "play 7W").turn == 1

    @pytest.mark.parametrize("skipped", [1, 2, 3])
    def test_the_turn_goes_to_the_very_next_seat_that_is_still_in(self, skipped):
        bridges = ["M20 M19 M18", "M17 M16 M15", "M14 M13 M12"][:skipped]
        out = [{"bridge": bridge, "imploded": True} for bridge in bridges]
        state = table({"hand": HAND, "bridge": ""}, *out, OTHER, OTHER)
        assert go(state, "play 7W").turn == skipped + 1


class TestOrders:
    def order(self, order, **seat):
        state = table({"hand": "7W 2C", "bridge": "AW"} | seat, OTHER, special={"7W": order})
        return dream.play(state, "7W")

    def test_draw_needs_no_action(self):
        state = self.order("draw", deck="KP QP")
        assert (text(state.seats[0].hand), state.turn) == ("2C KP", 1)

    def test_a_choice_is_asked_even_with_one_option(self):
        state = self.order("discard")
        assert options(state) == ["discard 2C"]
        assert tarot.card("2C") in dream.discard(state, "2C").seats[0].discard

    def test_reveal_turns_up_a_face_down_card_and_stops_there(self):
        state = self.order("reveal", bridge="[AW] (2W)")
        assert options(state) == ["reveal 0", "reveal 1"]
        state = dream.reveal(state, 0)
        assert (text(state.seats[0].bridge), state.turn) == ("AW (2W) 7W", 1)

    def test_return_takes_any_bridge_card_or_curse_and_closes_the_gap(self):
        state = self.order("return", bridge="[AW] 2W", curses="KS")
        assert options(state) == [*(f"return bridge {at}" for at in range(3)), "return curse KS"]
        seat = dream.take_back(state, 0).seats[0]
        assert (text(seat.hand), text(seat.bridge)) == ("AW 2C", "2W 7W")
        seat = dream.take_back(state, "KS").seats[0]
        assert (text(seat.hand), seat.curses) == ("2C KS", ())

    def test_sacrifice_may_choose_the_card_that_set_it_off(self):
        seat = dream.sacrifice(self.order("sacrifice"), 1).seats[0]
        assert text(seat.bridge) == "AW"
        assert tarot.card("7W") in seat.discard

    def test_a_curse_may_be_sacrificed_to_its_own_order(self):
        state = table({"hand": HAND}, {"discard": ""}, special={"7W": "sacrifice"})
        seat = dream.sacrifice(dream.curse(state, 1, "7W"), "curse 7W").seats[1]
        assert (seat.curses, text(seat.discard)) == ((), "7W")

    def test_exhume_brings_any_discard_face_up_to_the_right_end_with_no_order(self):
        state = self.order("exhume", bridge="[AW]", discard="2S 3S 4S 5S")
        assert options(state) == ["exhume 2S", "exhume 3S", "exhume 4S", "exhume 5S"]
        state = dream.exhume(state, "3S")
        assert (text(state.seats[0].bridge), state.turn) == ("[AW] 7W 3S", 1)
        assert text(state.seats[0].discard) == "2S 4S 5S"

    @pytest.mark.parametrize(
        ("order", "seat"),
        [("discard", {"hand": "7W"}), ("reveal", {}), ("exhume", {"discard": ""})],
    )
    def test_an_order_with_no_target_is_skipped(self, order, seat):
        assert self.order(order, **seat).turn == 1


class TestCleanUp:
    def test_the_hand_comes_first_and_then_the_bridge(self):
        state = table({"hand": HAND, "bridge": "AW 2W 3W", "curses": "KS"}, OTHER)
        state = go(state, "ascend 7W")
        assert options(state) == ["discard 2C", "discard 3C", "discard 4C"]
        state = go(state, "discard 3C")
        assert options(state) == [f"sacrifice bridge {at}" for at in range(3)]
        state = go(state, "sacrifice bridge 1")
        assert (text(state.seats[0].bridge), state.turn) == ("AW 3W", 1)

    def test_only_the_turns_player_cleans_up(self):
        state = table({"hand": HAND}, OTHER, OTHER, special={"7W": "draw"})
        state = go(state, "curse 2 7W")
        assert (len(state.seats[2].hand), state.to_act, state.phase) == (4, 1, "move")


class TestVision:
    def test_a_full_face_up_bridge_of_21_wins_alone(self):
        state = go(table({"hand": HAND, "bridge": "10W 4W"}, OTHER), "play 7W")
        assert state.outcome == Outcome("vision", [0], [1, 0])
        assert (state.to_act, state.phase, dream.legal_actions(state)) == (None, "over", ())

    def test_curses_count_and_need_not_be_gone(self):
        state = table({"hand": HAND, "bridge": "10W 9W", "curses": "5S"}, OTHER)
        assert go(state, "play 7W").outcome.ending == "vision"

    def test_one_card_does_on_the_final_floor(self):
        state = table({"hand": "M21", "bridge": "", "size": 1})
        assert go(state, "play M21").outcome == Outcome("vision", [0], [1])

    @pytest.mark.parametrize(
        ("bridge", "move"), [("KW", "play 7W"), ("KW 7S", "play 7W down"), ("10W 3W", "play 7W")]
    )
    def test_a_short_bridge_a_hidden_card_or_20_is_no_vision(self, bridge, move):
        assert go(table({"hand": HAND, "bridge": bridge}, OTHER), move).outcome is None

    def test_nobody_wins_on_anothers_turn(self):
        state = table({"hand": HAND}, {"hand": "AS", "bridge": "10W [KW] 4W"}, OTHER)
        state = go(state, "curse 1 7W", "reveal 1")
        assert (state.seats[1].score, state.outcome, state.turn) == (21, None, 1)
        assert go(state, "curse 2 AS", "reveal 0").outcome.winners == (1,)


class TestImplosion:
    def test_a_full_bridge_over_21_implodes_with_cards_face_down(self):
        state = table({"hand": HAND, "bridge": "M20 2W"}, OTHER, OTHER)
        state = go(state, "play 7W down")
        assert (state.seats[0].imploded, state.outcome, state.turn) == (True, None, 1)
        assert text(state.seats[0].bridge) == "M20 2W (7W)"

    def test_a_bridge_that_is_not_full_does_not(self):
        state = go(table({"hand": HAND, "bridge": "M20"}, OTHER), "play 7W")
        assert (state.seats[0].score, state.seats[0].imploded) == (27, False)

    def test_the_check_comes_only_after_clean_up(self):
        state = table({"hand": f"{HAND} 5C", "bridge": "M20 AW"}, OTHER)
        state = go(state, "play 7W")
        assert (state.phase, state.seats[0].imploded) == ("cleanup", False)

    def test_a_cursed_seat_can_implode_and_the_survivor_wins(self):
        state = table({"hand": HAND}, {"bridge": "[M20] M10 AW"})
        state = go(state, "curse 1 7W", "reveal 0")
        assert state.outcome == Outcome("implosion", [0], [1, 0])

    def test_the_survivor_wins_over_21_even_where_a_call_is_capped(self):
        state = table({"hand": HAND, "bridge": "M20 AW"}, {"bridge": "M19 M18"}, call_caps=True)
        assert go(state, "play 7W").outcome == Outcome("implosion", [1], [0, 1])

    def test_a_bridge_overfilled_by_a_curse_neither_implodes_nor_ascends(self):
        victim = {"bridge": "10W 5W AW", "discard": "M20"}
        state = table({"hand": HAND}, victim, special={"7W": "exhume"})
        state = go(state, "curse 1 7W", "exhume M20")
        assert (state.seats[1].score, state.seats[1].imploded, state.turn) == (29, False, 1)
        assert not any(option.startswith("ascend") for option in options(state))

    def test_nobody_wins_if_the_last_seats_implode_together(self):
        me = {"hand": HAND, "bridge": "AS M19 M18 M17"}
        state = table(me, {"bridge": "[M20] M10 AW"})
        state = go(state, "curse 1 7W", "reveal 0", "sacrifice bridge 0")
        assert state.outcome == Outcome("implosion", [], [0, 0])

    def test_a_vision_comes_before_anothers_implosion(self):
        state = table({"hand": HAND, "bridge": "10W 9W 2W"}, {"bridge": "[M20] M10 AW"})
        state = go(state, "curse 1 7W", "reveal 0")
        assert (state.outcome.ending, state.seats[1].imploded) == ("vision", False)

    def test_a_solo_player_who_implodes_loses(self):
        state = go(table({"hand": HAND, "bridge": "M20 AW"}), "play 7W")
        assert state.outcome == Outcome("implosion", [], [0])


class TestCalling:
    def call(self, *others, **rules):
        """Seat 0 makes 7, and seat 1 has no card to draw."""
        first, *rest = others
        seats = [{"hand": HAND, "bridge": ""}, first | {"deck": ""}, *rest]
        return go(table(*seats, **rules), "play 7W").outcome

    def test_an_empty_deck_calls_the_game_at_once_and_the_highest_score_wins(self):
        assert self.call({"bridge": "8S"}) == Outcome("called", [1], [0, 1])

    def test_a_score_over_21_wins_and_an_overfull_bridge_counts_whole(self):
        assert self.call({"bridge": "M20 M19 AS 2S"}, {"bridge": "M21 M18"}).winners == (1,)

    def test_negative_scores_still_have_a_winner(self):
        me = {"hand": HAND, "bridge": "", "curses": "KS"}
        state = table(me, {"curses": "8S", "deck": ""})
        assert go(state, "play 7W").outcome.winners == (0,)

    def test_ties_share_the_win(self):
        outcome = self.call({"bridge": "7S"}, {"bridge": "2S"}, {"bridge": "3S 4S"})
        assert outcome == Outcome("called", [0, 1, 3], [1 / 3, 1 / 3, 0, 1 / 3])

    def test_an_imploded_seat_cannot_win(self):
        assert self.call({}, {"bridge": "M20 M19 M18", "imploded": True}).winners == (0,)

    def test_a_solo_player_wins_only_by_vision(self):
        state = table({"hand": HAND, "bridge": "KW", "deck": ""})
        assert go(state, "play 7W").outcome == Outcome("called", [], [0])

    def draw_on_empty(self, bridge):
        state = table({"hand": HAND, "bridge": bridge, "deck": ""}, OTHER, special={"7W": "draw"})
        return go(state, "play 7W")

    def test_a_draw_order_on_an_empty_deck_calls_the_game_after_clean_up(self):
        state = self.draw_on_empty("AW 2W 3W")
        assert (state.phase, state.called) == ("cleanup", True)
        assert go(state, "sacrifice bridge 0").outcome == Outcome("called", [0], [1, 0])

    def test_vision_and_implosion_come_before_that_call(self):
        assert self.draw_on_empty("10W 4W").outcome.ending == "vision"
        assert self.draw_on_empty("10W 5W").outcome.ending == "implosion"

    def test_a_curse_can_make_its_victim_call_the_game(self):
        state = table({"hand": HAND}, OTHER, {"deck": ""}, special={"7W": "draw"})
        assert go(state, "curse 2 7W").outcome == Outcome("called", [0, 1], [0.5, 0.5, 0])

    def test_call_caps_bars_scores_over_the_target(self):
        assert self.call({"bridge": "M20 2S"}, call_caps=True).winners == (0,)
        assert self.call({"bridge": "M20 AS"}, call_caps=True).winners == (1,)
        assert self.call({"bridge": "M20"}, call_caps=True, target=6).winners == ()


class TestVariants:
    def test_chain_performs_the_orders_of_revealed_and_exhumed_cards(self):
        me = {"hand": "2C", "bridge": "[AW] [2W]", "discard": "KS", "deck": "QP"}
        state = table(me, OTHER, special={"2W": "exhume", "KS": "draw"}, chain=True)
        state = go(state, "reveal 0")
        assert options(state) == ["reveal 1"]
        state = go(state, "reveal 1", "exhume KS")
        assert (text(state.seats[0].bridge), text(state.seats[0].hand)) == ("AW 2W KS", "2C QP")

    def test_a_chain_set_off_by_a_curse_stays_with_the_cursed_seat(self):
        state = table({"hand": HAND}, OTHER, {"bridge": "[AW] [2W]"}, chain=True)
        state = go(state, "curse 2 7W", "reveal 0")
        assert (state.turn, state.to_act, options(state)) == (0, 2, ["reveal 1"])

    def test_without_implode_hidden_only_a_face_up_bridge_implodes(self):
        state = table({"hand": HAND, "bridge": "M20 2W"}, OTHER, implode_hidden=False)
        assert go(state, "play 7W down").outcome is None
        assert go(state, "play 7W").outcome.ending == "implosion"

    def test_ascend_to_bridge_lays_the_card_face_up_with_no_order(self):
        state = table({"hand": "7W", "bridge": "[AW] 2W 3W"}, OTHER, ascend_to_bridge=True)
        state = go(state, "ascend 7W")
        assert (text(state.seats[0].bridge), state.phase) == ("[AW] 2W 3W 7W", "cleanup")

    def test_target_replaces_21(self):
        state = table({"hand": HAND, "bridge": "AW 2W"}, OTHER, target=6)
        assert go(state, "play 3C").outcome.ending == "vision"
        assert go(state, "play 4C").outcome.ending == "implosion"

    def test_orders_is_a_hashable_mapping_that_does_not_follow_its_source(self):
        source = dict.fromkeys(tarot.DECK, "Draw")
        rules = dream.Rules(orders=source)
        source[tarot.DECK[0]] = "exhume"
        assert rules.orders == dict.fromkeys(tarot.DECK, "draw")
        assert (rules.orders["the fool"], rules.orders.get("nonsense")) == ("draw", None)
        assert len({rules, dream.Rules(orders=dict(rules.orders)), dream.Rules()}) == 2

    @pytest.mark.parametrize(
        ("arguments", "message"),
        [
            ({"chain": "yes"}, "chain must be of type bool, not str"),
            ({"target": -1}, "target must be from 0 to 999"),
            ({"target": 1000}, "target must be from 0 to 999"),
            ({"orders": {"M0": "draw"}}, "no order is given for 77 cards: M1 M2"),
            ({"orders": {"M0": "drow"}}, "did you mean 'draw'"),
            ({"orders": {"M0": "draw", "fool": "draw"}}, "M0 is given an order twice"),
            ({"orders": "orders.csv"}, "orders must map each card"),
        ],
    )
    def test_a_bad_variant_is_named(self, arguments, message):
        with pytest.raises(InvalidArgument, match=message):
            dream.Rules(**arguments)


class TestTheEventsOfAnEnding:
    def last_events(self, bridge, curses=""):
        state = table({"hand": HAND, "bridge": bridge}, {"bridge": "AW 2W", "curses": curses})
        state, events = dream.step(state, "play 7W")
        assert events[-1].outcome == state.outcome
        return events[-2:]

    def test_a_vision(self):
        _, ended = self.last_events("10W 4W", curses="5W")
        assert (ended.outcome.ending, ended.scores) == ("vision", (21, -2))
        assert [text(bridge) for bridge in ended.bridges] == ["10W 4W 7W", "AW 2W"]

    def test_an_implosion(self):
        imploded, ended = self.last_events("10W 5W")
        assert (imploded, ended.outcome.winners) == (dream.Imploded(0, 22), (1,))
