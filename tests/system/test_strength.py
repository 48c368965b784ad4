"""A floor under each bot's strength."""

from functools import partial

import pytest
from scipy import stats

from cardrites import (
    bots,
    dream,
    lab,
    play_out,
    starmaker,
)
from tests.support.helpers import untraced


@untraced
@pytest.mark.parametrize(
    ("game", "seated", "games", "floor"),
    [
        (starmaker.Game(), [starmaker.bots.heuristic], 300, 0.48),
        (starmaker.Game(), [starmaker.bots.expert], 150, 0.48),
        (dream.Game(1), [dream.bots.heuristic], 100, 0.9),
        (dream.Game(2), [dream.bots.heuristic, bots.random], 100, 0.92),
        (dream.Game(2), [bots.ISMCTS(dream.Game(2), iterations=60), bots.random], 30, 0.75),
    ],
    ids=["journey", "expert journey", "solo", "duel", "search"],
)
def test_the_bots_are_strong(game, seated, games, floor):
    results = lab.simulate(game, seated, games=games, seed="floor", rotate=True)
    assert next(iter(results.wins.values())).mean >= floor


@untraced
def test_the_dream_expert_plays_whole_games():
    assert play_out(dream.Game(1), dream.bots.expert, seed=1).state.outcome.ending == "vision"


@untraced
def test_the_dream_expert_beats_the_heuristic_even_on_a_small_budget():
    seated = {"expert": partial(dream.bots.expert, budget=600), "rival": dream.bots.heuristic}
    results = lab.simulate(dream.Game(), seated, games=400, seed="floor", rotate=True)
    assert results.wins["expert"].low > 0.53


def chance_at_the_final(record):
    """The last hand's odds of paying the Final estimate a win with less noise than the ending."""
    hands = [s for s in record.replay() if s.visit == 10 and s.phase == "answering"]
    return float(starmaker.odds(starmaker.view(hands[-1]))) if hands else 0


@untraced
def test_the_star_maker_expert_wins_more_of_the_same_deals_than_the_heuristic():
    entrants = [starmaker.bots.expert, starmaker.bots.heuristic]
    league = lab.tournament(
        starmaker.Game(), entrants, games=1200, seed="floor", measure=chance_at_the_final
    )
    expert, heuristic = (match.to_pandas().measure for match in league.matches.values())
    assert stats.ttest_rel(expert, heuristic, alternative="greater").pvalue < 0.05
