from functools import cache

import pytest

from cardrites import InvalidArgument, starmaker
from tests.support.helpers import after, played


@cache
def can_win(state):
    """Try every legal action, with none of the solver's short cuts."""
    if state.outcome is not None:
        return bool(state.outcome.winners)
    return any(can_win(starmaker.apply(state, a)) for a in starmaker.legal_actions(state))


@pytest.mark.parametrize("seed", range(20))
def test_a_winning_line_wins(seed):
    state = starmaker.new_game(seed=seed)
    solution = starmaker.solve(state)
    assert solution.verdict == "winnable"
    assert after(starmaker, state, *solution.line).outcome.ending == "epiphany"


def test_the_verdict_equals_a_search_of_every_line():
    verdicts = []
    for seed in range(25):
        game = starmaker.Game(rules=starmaker.Rules(needed=4 + seed % 3))
        for state in played(game, seed).replay():
            if state.visit >= 9 or (state.visit == 8 and state.phase == "facing"):
                solution = starmaker.solve(state)
                verdicts.append(solution.verdict)
                assert solution.verdict == ("winnable" if can_win(state) else "unwinnable")
                assert not solution.line or after(starmaker, state, *solution.line).outcome.winners
        can_win.cache_clear()
    assert min(verdicts.count("winnable"), verdicts.count("unwinnable")) > 50


def test_a_deck_of_black_cards_cannot_win():
    rules = starmaker.Rules(starter="AC 2C 3C 4C 5C 6C 7C 8C 9C 10C")
    solution = starmaker.solve(starmaker.new_game(seed=1, rules=rules))
    assert (solution.verdict, solution.line) == ("unwinnable", ())


def test_at_its_limit_the_solver_is_undecided():
    state = starmaker.new_game(seed=1)
    enough = starmaker.solve(state)
    assert starmaker.solve(state, nodes=enough.nodes) == enough
    assert repr(starmaker.solve(state, nodes=3)) == "<starmaker.Solution: undecided, 3 nodes>"
    with pytest.raises(TypeError, match=r"read \.verdict"):
        bool(enough)
    with pytest.raises(InvalidArgument, match=r"must be of type starmaker\.State"):
        starmaker.solve(starmaker.view(state))
