"""Every search stops after counted work, however long or wide the game is."""

from collections import Counter
from math import isnan
from random import Random

import pytest

from cardrites import InvalidArgument, bots, dream, hosting, tarot
from cardrites.dream.bots import dangers, lookahead
from cardrites.pages.guides import ready_bots
from tests.support.long_games import Marathon, Patience, Redeals, Scores


def ask(bot, game, state, seed=0):
    return bot(game.view(state, state.to_act), game.legal_actions(state), Random(seed))


@pytest.fixture
def count(monkeypatch):
    """Give a function that starts to count the calls of some functions of a class or a module."""
    calls = Counter()

    def start(owner, *names):
        def counting(name, original):
            def counted(*arguments):
                calls[name] += 1
                return original(*arguments)

            return counted

        for name in names:
            monkeypatch.setattr(owner, name, counting(name, getattr(owner, name)))
        return calls

    return start


def test_a_search_stops_in_a_game_that_can_never_end(count):
    calls, stuck = count(Redeals, "apply"), Patience((0, 2, 1, 3))
    found = ask(bots.ISMCTS(Redeals(), iterations=4).values, Redeals(), stuck)
    assert 4000 < calls["apply"] <= 8000
    assert [value.visits for value in found.values()] == [2, 2]
    assert all(isnan(value.value) for value in found.values())


def test_the_descent_is_cut_short_too(count):
    game, calls = Marathon(width=1), count(Marathon, "apply")
    search = bots.ISMCTS(game, budget=6400, value=lambda state: [0, 0])
    found = ask(search.values, game, Scores())
    # Each guess goes one step deeper than the last, until it has had its share of ten.
    assert found[0].visits > 10
    assert calls["apply"] == sum(min(guess + 1, 10) for guess in range(found[0].visits))


@pytest.mark.parametrize(
    "game", [Marathon(), Marathon(target=3000), Marathon(target=2), Marathon(width=2000)], ids=repr
)
@pytest.mark.parametrize("asked", ["hint", "opponent"])
def test_a_person_waits_for_little_work_in_any_game(game, asked, count):
    table = hosting.Table(game, seats=["Ada", "Ben"])
    calls = count(Marathon, "apply", "resample")
    if asked == "hint":
        table.hint(0)
    else:
        name, usual = next(iter(ready_bots(game).items()))
        assert name == "quick-ismcts"
        ask(usual, game, Scores())
    assert 0 < calls["apply"] * (15 + game.width) < 210_000
    assert calls["resample"] <= 400


def test_a_hint_admits_that_the_search_learnt_nothing():
    def reason(target):
        return hosting.Table(Marathon(target=target), seats=["Ada", "Ben"]).hint(0).reason

    assert "only a guess" in reason(3000)
    assert "did best" in reason(5)


class Estimated(Marathon):
    def estimate(self, state):
        return [0.25, 0.75]


def test_a_guess_that_is_cut_short_is_scored_by_the_games_estimate():
    found = ask(bots.ISMCTS(Estimated(), iterations=6).values, Estimated(), Scores(to_act=1))
    assert [value.value for value in found.values()] == [0.75] * 3


def test_an_estimate_of_the_wrong_length_is_refused(monkeypatch):
    monkeypatch.setattr(Estimated, "estimate", lambda *_: [1])
    with pytest.raises(InvalidArgument, match="estimate must give a payoff for each of 2 seats"):
        ask(bots.ISMCTS(Estimated()), Estimated(), Scores())


def test_with_no_estimate_going_on_counts_as_halfway_to_a_win():
    game = Marathon(target=10)
    found = ask(bots.ISMCTS(game, budget=2000).values, game, Scores((8, 0)))
    assert found[2].value == 1
    # A budget this small has no room for a second action.
    found = [ask(bots.ISMCTS(game, budget=600).values, game, Scores((8, 0)), n) for n in range(9)]
    assert 0.5 in {values[0].value for values in found}


def test_a_search_that_learns_nothing_does_not_always_take_the_first_action():
    search = bots.ISMCTS(Marathon(), budget=5000)
    assert {ask(search, Marathon(), Scores(), seed) for seed in range(20)} == {0, 1, 2}


@pytest.mark.parametrize("asked", ["heuristic", "hint"])
def test_dreams_bots_stop_in_an_endless_chain_of_orders(asked, count):
    orders = dict.fromkeys(tarot.DECK, "exhume")
    rules = dream.Rules(chain=True, orders=orders, size=5, deck_size=20, target=999)
    hand, discard = "2W 3W 4W 5W 6W", "AC 2C 3C 4C 5C 6C 7C 8C 9C 10C AS 2S 3S 4S 5S 6S"
    seats = [dream.Layout(hand=hand, discard=discard), dream.Layout(hand="7W")]
    game, state = dream.Game(2, rules), dream.position(seats, seed=1, rules=rules)
    count(lookahead, "advance")
    calls = count(dangers, "apply")
    if asked == "hint":
        game.guide.hint(game.view(state, 0), game.legal_actions(state), ["you", "Ben"])
    else:
        ask(dream.bots.heuristic, game, state)
    assert 10_000 < calls.total() < 40_000
