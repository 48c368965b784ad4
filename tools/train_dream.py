"""Train the network of Dream's expert: `python tools/train_dream.py`. It needs NumPy.

The expert plays, on a small budget, and learns each table's chance of a win from the tables that
came after it. Most games are against itself at two seats. Some have other seats or other rules,
and some are against the heuristic, so that it meets a second style of play.
"""

import gc
import random

import numpy as np
from fitting import BATCH, Learner, rng, sigmoid

from cardrites import dream
from cardrites.dream.bots.expert_features import INPUTS, Describer

ROUNDS, GAMES, UNITS, BUDGET = 70, 2000, 48, 200
WHIMS = 0.03  # How often a choice is random, so that bad tables are seen too.
LOOK_AHEAD = 0.6  # How much of a target comes from later turns, and not the next one's estimate.
REMEMBERED, STEPS = 50, 1200  # The rounds that it learns from, and the batches after each.
SEATS = [2] * 16 + [1, 3, 3, 4, 6]
VARIANTS = {
    "chain": [True],
    "implode_hidden": [False],
    "ascend_to_bridge": [True],
    "target": [15, 28, 35, 42],
    "size": [2, 4],
    "deck_size": [4, 10],
    "most_curses": [0, 1, 3],
}
WIDTH = 200  # Room for the inputs of six seats. The rest of a row repeats the bias.


def expert(view, actions, chance):
    return dream.bots.expert(view, actions, chance, budget=BUDGET)


def random_game(chance):
    if chance.random() > 0.12:
        return dream.Game(chance.choice(SEATS))
    names = chance.sample(sorted(VARIANTS), chance.choice([1, 2]))
    return dream.Game(2, dream.Rules(**{name: chance.choice(VARIANTS[name]) for name in names}))


def play(seed, warming_up):
    """Yield each seat's tables as turns end, those that a whim followed, and how it fared."""
    chance = random.Random(seed)
    game = random_game(chance)
    state, seats = game.new(seed), range(game.players)
    meets_heuristic = game.players > 1 and chance.random() < 0.3
    learning = [chance.choice(seats)] if meets_heuristic else seats
    tables = {seat: [] for seat in learning}
    whims = {seat: set() for seat in learning}
    while state.outcome is None:
        if state.phase == "move":
            start = state
        seat, actions = state.to_act, dream.legal_actions(state)
        if seat in learning and state.phase != "opening" and chance.random() < WHIMS:
            action = chance.choice(actions)
            whims[seat].add(len(tables[seat]) - 1)
        else:
            bot = expert if seat in learning and not warming_up else dream.bots.heuristic
            action = bot(dream.view(state, seat), actions, chance)
        before, state = state, dream.apply(state, action)
        if state.phase == "move" and before.phase != "opening":
            for seat in learning:
                if not state.seats[seat].imploded:
                    # A seat that answered a rival's curse knows the table as it was by then.
                    known = start if start.turn == seat or before.to_act != seat else before
                    tables[seat].append(Describer(known, seat)(state))
    is_duel = meets_heuristic and game == dream.Game()
    for seat in learning:
        yield tables[seat], whims[seat], state.outcome.payoffs[seat], is_duel


def play_round(number):
    """Return each table's inputs, whether a whim followed, and the payoff if it was the last."""
    rows, before_whim, payoffs, duels = [], [], [], []
    for game in range(GAMES):
        seed = f"training/{number}/{game}"
        for tables, whims, payoff, is_duel in play(seed, warming_up=number < 2):
            rows += [inputs + [0] * (WIDTH - len(inputs)) for inputs in tables]
            before_whim += [at in whims for at in range(len(tables))]
            payoffs += [payoff if at == len(tables) - 1 else np.nan for at in range(len(tables))]
            if is_duel:
                duels.append(payoff)
    print(f"round {number + 1}: won {np.mean(duels):.1%} against the heuristic", flush=True)
    return np.array(rows, np.int16), np.array(before_whim), np.array(payoffs)


def dense(rows):
    """Turn rows of input numbers into a matrix that counts each input."""
    places = (rows + np.arange(len(rows))[:, None] * INPUTS.count)[rows > 0]
    x = np.zeros((len(rows), INPUTS.count), np.float32)
    np.add.at(x.reshape(-1), places, np.float32(1))
    x[:, 0] = 1
    return x


def targets_of(learner, rows, before_whim, payoffs):
    """Blend each table's later estimates and its payoff. What follows a whim teaches nothing."""
    batches = np.array_split(rows, len(rows) // 4096 + 1)
    estimates = sigmoid(np.concatenate([learner(dense(batch)) for batch in batches]))
    targets = estimates
    for _ in range(12):
        following = np.roll(LOOK_AHEAD * targets + (1 - LOOK_AHEAD) * estimates, -1)
        targets = np.where(before_whim, estimates, np.where(np.isnan(payoffs), following, payoffs))
    return targets


def train(learner, rounds, rate, steps=STEPS):
    rows, before_whim, payoffs = map(np.concatenate, zip(*rounds, strict=True))
    targets, kept = targets_of(learner, rows, before_whim, payoffs), np.flatnonzero(~before_whim)
    for _ in range(min(steps, 4 * len(rows) // BATCH)):
        batch = rng.choice(kept, BATCH)
        learner.learn(dense(rows[batch]), targets[batch], sigmoid, rate)


def main():
    gc.disable()  # Play makes few cycles, so it is enough to look for them after each round.
    learner, rounds = Learner(INPUTS, UNITS, decay=0.1), []
    for number in range(ROUNDS):
        rounds.append(play_round(number))
        rounds = rounds[-min(REMEMBERED, 3 + number * 2 // 3) :]
        train(learner, rounds, 2e-3)
        learner.save("dream", "table")
        gc.collect()


if __name__ == "__main__":
    main()
