"""A floor under each bot's strength."""

import pytest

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
