"""Regenerate Dream's bot weights: `python tools/tune_dream.py`. It needs NumPy.

1. The heuristic plays itself. A logistic regression finds which signs, at the end of a seat's turn,
   went with a win, and those weights play the next round.
2. Another regression finds what tells a rival's true hand from a random guess.
3. The expert's network plays itself, and learns to correct the heuristic's judgement.
"""

import random

import numpy as np
from fitting import Network, save, sigmoid

from cardrites import Rng, dream
from cardrites.bots.weights import tuned
from cardrites.dream.bots.expert_value import details, finer_worth
from cardrites.dream.bots.heuristic_bot import best
from cardrites.dream.bots.heuristic_value import (
    Outlook,
    readiness,
    signs,
    supply_of,
    weighed,
    worth,
)

ROUNDS, GAMES = 4, 2000
NETWORK_ROUNDS, NETWORK_GAMES, UNITS = 24, 1000, 16
WHIMS = 0.1  # How often a move is random, so that bad tables are seen too.
LOOK_AHEAD = 0.6  # How much of a target comes from later turns, and not the next one's estimate.
RIDGE = 1.0


def play(players, seed, judge):
    """Return the payoffs, and each turn's end as the seats that decided in it foresaw it."""
    state, rng = dream.new_game(players, seed=seed), random.Random(seed)
    outlooks, tables = {}, []
    while state.outcome is None:
        actions = dream.legal_actions(state)
        if state.phase != "opening":
            outlooks.setdefault(state.to_act, Outlook(state))
        whim = state.phase == "move" and rng.random() < WHIMS
        state = dream.apply(state, rng.choice(actions) if whim else best(state, actions, judge))
        if state.phase == "move":
            tables += [(state, o) for o in outlooks.values() if not state.seats[o.seat].imploded]
            outlooks = {}
    return state.outcome.payoffs, tables


def regress(rows):
    x, y = np.array(rows)[:, :-1], np.array(rows)[:, -1]
    weights, ridge = np.zeros(x.shape[1]), RIDGE * np.eye(x.shape[1])
    for _ in range(12):
        p = sigmoid(x @ weights)
        curvature = (x.T * p * (1 - p)) @ x + ridge
        weights += np.linalg.solve(curvature, x.T @ (y - p) - ridge @ weights)
    return weights.round(2)


def tune_heuristic():
    # To begin with, only its own nearness to a vision counts.
    weights = {name: [-1, 1, 2, 1, 2, 0.5, 1] for name in ("solo", "table")}
    rows = {}
    for number in range(ROUNDS):
        save("dream", weights)
        for name, players in (("solo", 1), ("table", 2)):
            games = (play(players, f"tuning/{number}/{game}", worth) for game in range(GAMES))
            rows[name, number] = [
                [*signs(state, outlook), payoffs[outlook.seat]]
                for payoffs, tables in games
                for state, outlook in tables
                if outlook.start.phase == "move"
            ]
            weights[name] = regress(rows[name, number] + rows.get((name, number - 1), []))
    save("dream", weights)
    rows = [row for game in range(GAMES // 2) for row in tells(f"tuning/tells/{game}")]
    save("dream", weights | {"tells": regress(rows)})


def tells(seed):
    """Yield how a rival's true hand differs from a guess at it, at each turn of a game."""
    state, rng = dream.new_game(seed=seed), random.Random(seed)
    while state.outcome is None:
        rival = 1 - state.turn
        if state.phase == "move" and len(state.seats[rival].deck) < 7:
            for _ in range(4):
                guess = dream.resample(dream.view(state, state.turn), Rng(rng.getrandbits(64)))
                true, guessed = (
                    readiness(each.seats[rival], 21, supply_of(state.rules))
                    for each in (state, guess)
                )
                yield [*np.subtract(true, guessed), 1]
        state = dream.apply(state, best(state, dream.legal_actions(state)))


def lessons(players, seed, judge):
    """Yield each table's inputs, the heuristic's opinion, and the chance of a win to learn."""
    payoffs, tables = play(players, seed, judge)
    targets = list(payoffs)
    for state, outlook in reversed(tables):
        its_signs, seat = signs(state, outlook), outlook.seat
        yield [*its_signs, *details(state, outlook), weighed(state, its_signs), targets[seat]]
        estimate = sigmoid(judge(state, outlook))
        targets[seat] = LOOK_AHEAD * targets[seat] + (1 - LOOK_AHEAD) * estimate


def tune_network():
    weights, network, judge, recent = dict(tuned("dream")), None, worth, []
    for number in range(NETWORK_ROUNDS):
        tables = [
            (4 if game % 20 == 0 else 3 if game % 10 == 0 else 2, game)
            for game in range(NETWORK_GAMES)
        ]
        rows = [row for n, game in tables for row in lessons(n, f"tuning/n{number}/{game}", judge)]
        recent = [*recent[-11:], np.array(rows)]
        data = np.concatenate(recent)
        network = network or Network(data.shape[1] - 2, UNITS)
        rate = 3e-3 * (1 - number / NETWORK_ROUNDS) ** 2 + 1e-4
        for _ in range(4):
            network.train(data[:, :-2], data[:, -1], sigmoid, rate, offsets=data[:, -2])
        save("dream", weights | network.stored("table"))
        judge = finer_worth
        print(f"round {number + 1} of {NETWORK_ROUNDS}", flush=True)


if __name__ == "__main__":
    tune_heuristic()
    tune_network()
