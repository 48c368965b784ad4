"""A review judges choices, and not luck."""

from pathlib import Path
from random import Random
from statistics import fmean

import attrs
import pytest

from cardrites import InvalidArgument, Outcome, Record, Rng, bots, dream, lab, play_out, starmaker
from cardrites.cli import main
from cardrites.hosting import Table
from examples.whist import Whist


@attrs.frozen
class Toss:
    roll: int | None
    outcome: Outcome | None = None

    @property
    def to_act(self):
        return None if self.outcome else 0


@attrs.frozen
class Bet:
    """Bet on some faces of a hidden die of ten."""

    bets: tuple = ((0, 8), (8, 10))
    name, players = "bet", 1

    def new(self, seed):
        return Toss(int(seed) % 10)

    def legal_actions(self, state):
        return () if state.outcome else self.bets

    def apply(self, state, bet):
        return Toss(state.roll, Outcome.shared("shown", [0] * (state.roll in range(*bet)), 1))

    def view(self, state, seat):
        return Toss(None, state.outcome)

    def resample(self, view, rng):
        return Toss(rng.below(10)[0])


def test_a_lucky_bad_bet_is_a_mistake_and_an_unlucky_good_one_is_not():
    lucky, unlucky = (lab.review(Record(Bet(), 9).apply(bet)) for bet in ((8, 10), (0, 8)))
    (move,) = lucky.mistakes
    assert (move.best, move.chance.low < 0.8 < move.chance.high) == ((0, 8), True)
    assert move.loss.low < 0.6 < move.loss.high
    assert "and won" in repr(lucky)
    assert (unlucky.mistakes, unlucky.moves[0].loss.high) == ([], 0)
    assert "No move was a clear mistake." in " ".join(repr(unlucky).split())
    assert lab.review(Record(Bet(), 0).apply((8, 10))).moves == lucky.moves


def test_the_best_of_many_equal_actions_is_seldom_called_better():
    game = Bet(tuple((face, face + 1) for face in range(10)))
    record = Record(game, 1).apply((0, 1))
    assert sum(bool(lab.review(record, budget=40, seed=seed).mistakes) for seed in range(30)) <= 3


@pytest.mark.parametrize("game", [dream.Game(3), starmaker.Game(), Whist()], ids=repr)
def test_later_moves_and_hidden_cards_change_nothing(game):
    record = play_out(game, bots.random, seed=1, max_actions=9)
    moves = lab.review(record, budget=20).moves
    assert lab.review(record.undo(3), budget=20).moves == tuple(m for m in moves if m.step < 6)
    state = record.undo().state
    twin = game.resample(game.view(state, state.to_act), Rng(1))
    one, other = (
        lab.review(Record(game, position=start).apply(record.actions[-1]), budget=20).moves
        for start in (state, twin)
    )
    assert one == other != ()


def test_giving_up_a_journeys_last_chance_is_its_worst_mistake():
    record = play_out(starmaker.Game(), starmaker.bots.heuristic, seed=5)
    while not isinstance(record.actions[-1], starmaker.Spend):
        record = record.undo()
    found = lab.review(record.undo().apply("depart"), budget=20)
    assert (str(found.mistakes[0].action), found.mistakes[0].loss.mean) == ("depart", 1)
    assert [row["step"] for row in found.rows()] == [move.step for move in found.moves]
    assert found.plot().get_ylabel() == "chance of winning"


@pytest.mark.parametrize("module", [dream, starmaker])
def test_an_experts_values_are_all_chances_and_near_the_games_estimate(module):
    game = module.Game()
    record = play_out(game, module.bots.heuristic, seed=5)
    for state in list(record.replay())[:-1]:
        view, actions = game.view(state, state.to_act), game.legal_actions(state)
        values = module.bots.expert_values(view, actions, Random(0), budget=1)
        assert all(0 <= found.value <= 1 for found in values.values())
    first = game.new(5)
    values = module.bots.expert_values(game.view(first, 0), game.legal_actions(first), Random(0))
    assert 0.3 < max(found.value for found in values.values()) < 0.9


def test_dreams_estimate_gives_the_starter_the_two_games_in_three_that_it_wins():
    game = dream.Game(2)
    opened = [play_out(game, dream.bots.heuristic, seed=n, max_actions=2).state for n in range(150)]
    assert 0.61 < fmean(game.estimate(state)[state.turn] for state in opened) < 0.71


def test_the_command_reviews_the_people_but_not_while_they_play(tmp_path, capsys):
    table, save = Table(Record(dream.Game(), 7), ["Ada", "Ben"]), str(tmp_path / "s.txt")
    table = table.move(0, "show M3").move(1, "show AC")
    Path(save).write_text(table.dumps())
    assert main(["review", save]) == 1
    assert "finish the game first" in capsys.readouterr().err
    Path(save).write_text(table.resign(0).dumps())
    assert main(["review", save, "--seat", "1"]) == 0
    told = capsys.readouterr().out
    assert ("Ben began with a chance of" in told, "Ada" in told) == (True, False)
    assert main(["review", save]) == 0
    told = capsys.readouterr().out
    assert "Ada began with a chance of" in told
    assert "Ben began with a chance of" in told


def test_a_game_that_cannot_be_guessed_at_is_refused():
    class Blind:
        name, players = "blind", 1
        new, legal_actions, apply, view = Bet.new, Bet.legal_actions, Bet.apply, Bet.view

    with pytest.raises(InvalidArgument, match="it has no 'resample'"):
        lab.review(Record(Blind(), 1))


def test_a_bots_name_in_place_of_the_bot_is_refused():
    with pytest.raises(InvalidArgument, match="'expert' is not a bot"):
        lab.review(Record(Bet(), 1).apply((0, 8)), bot="expert")


def test_one_seat_in_place_of_a_list_is_refused():
    with pytest.raises(InvalidArgument, match="seats is a list of seats"):
        lab.review(Record(dream.Game(), 1), seats=0)
