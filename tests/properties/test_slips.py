"""A plausible slip with one of the tools gets our error, which names it."""

import numpy as np
import pytest

from cardrites import (
    CardritesError,
    Record,
    bots,
    dream,
    hosting,
    interop,
    lab,
    notebook,
    play_out,
    starmaker,
    to_dict,
)

GAME = dream.Game(2)
START = Record(GAME, 7)


def lowest(observation, mask):
    return mask.argmax()


def policy_at(game):
    return play_out(game, interop.policy_bot(GAME, lowest), seed=1)


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda: lab.grid(GAME, {"n": [2]}), "takes a function"),
        (lambda: lab.grid(dream.Game, {"players": [2]}), "must give a game and its bots"),
        (lambda: lab.grid(dream.Game, {"rules": [{"target": 9}]}), "must be hashable"),
        (lambda: lab.simulate(GAME, bots.random, checkpoint=True), "not the path of a file"),
        (lambda: lab.simulate(GAME, "random"), "pass the function, and not its name"),
        (lambda: interop.gymnasium.env(GAME, opponents="heuristic"), "not its name"),
        (lambda: policy_at(dream.Game(3)), "was made for dream.Game"),
        (lambda: policy_at(dream.Game(2, dream.Rules(size=4))), "was made for dream.Game"),
        (lambda: policy_at(starmaker.Game()), "was made for dream.Game"),
        (lambda: play_out(GAME, interop.policy_bot(GAME, lambda _, m: m)), "a whole number"),
        (lambda: dream.Game(np.array([2])), "must be a whole number"),
        (lambda: interop.openspiel.as_spiel_bot(3), "3 is not a bot"),
        (lambda: interop.openspiel.as_our_bot(GAME, 3), "must be a function"),
        (lambda: play_out(GAME, interop.openspiel.as_our_bot(GAME, lambda *_: 0)), "OpenSpiel bot"),
        (lambda: to_dict(GAME, START.step("show M3")[1]), "one at a time"),
        (lambda: hosting.respond(START, 0, {}), "the table must be"),
        (lambda: notebook.Widget(GAME), "the table must be"),
        (lambda: GAME.early_actions(START.state, 9), "seat must be from 0 to 1"),
    ],
)
def test_a_slip_is_named(slip, message):
    with pytest.raises(CardritesError, match=message):
        slip()
