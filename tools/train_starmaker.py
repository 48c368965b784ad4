"""Train the networks of Star Maker's expert: `python tools/train_starmaker.py`. It needs NumPy.

Journeys are played side by side. At each visit every stopping point is tried with the same draws,
and is valued over every pair of challenges that could come, so that luck hardly touches what is
learned. The value network learns each visit's chance of a win from the visits after it, and the
stop network learns how much better it was to stop than to go on.
"""

import gc
import random
from functools import cache

import numpy as np
from fitting import BATCH, Learner, rng, sigmoid

from cardrites import french, starmaker
from cardrites.starmaker.bots.expert_bot import FEWEST_ANSWERS
from cardrites.starmaker.bots.expert_features import (
    KINDS,
    PRIZES,
    STOP_INPUTS,
    VALUE_INPUTS,
    Prospects,
    kinds_of,
)
from cardrites.starmaker.bots.expert_value import STOP_SCALE
from cardrites.starmaker.bots.winnable import prizes
from cardrites.starmaker.engine.resampling import unseen_challenges
from cardrites.starmaker.model.payments import leftovers, makes, reach, widened

ROUNDS, JOURNEYS, UNITS = 200, 1000, 64
LOOK_AHEAD = 0.5  # How much of the next visit's surprise goes into a target.
REMEMBERED, STEPS = 100, 400  # The rounds that it learns from, and the batches after each.
VALUES = starmaker.Rules().values
KIND = kinds_of(VALUES)
CARDS = sorted({KIND[card]: card for card in french.DECK}.values(), key=KIND.get)


def dense(rows, width):
    """Turn rows of groups of inputs into a matrix of each input's share. `None` gives zeros."""
    places, shares, counts, lengths = [], [], [], []
    for groups in rows:
        start = len(places)
        for inputs, share in groups or ():
            places += inputs
            shares.append(share)
            counts.append(len(inputs))
        lengths.append(len(places) - start)
    places = np.array(places) + np.repeat(np.arange(len(lengths)) * width, lengths)
    x = np.bincount(places, np.repeat(shares, counts), len(lengths) * width)
    return np.float32(x).reshape(-1, width)


@cache
def payable(kinds):
    """Say which kinds of card a hand can pay for, and which pairs of kinds, in either order."""
    left = leftovers(tuple(CARDS[kind] for kind in kinds), VALUES)
    alone = np.array([card.rank in left for card in CARDS])
    after = np.zeros((KINDS, KINDS), bool)
    for kind, card in enumerate(CARDS):
        if card.rank in left:
            sums = widened(left[card.rank], card, VALUES)
            after[kind] = [makes(sums, other.rank) for other in CARDS]
    return alone, after | after.T


def worth_of_facing(views, prospects, value):
    """Give each view's chance of a win, over all the challenges that it could turn up."""
    hidden, signs = value.weights()
    width, count = VALUE_INPUTS.count, len(views)
    x = dense([p.after(won) for p in prospects for won in PRIZES], width).reshape(count, 4, width)
    bases = x @ hidden
    # Where the journey would be lost, a row lacks even the bias.
    hopeful = x[:, :, 0] > 0

    def of_prizes(won):
        first = dense([p.prize(0, won) for p in prospects], width)
        return np.stack([first @ np.roll(hidden, -kind, axis=0) for kind in range(KINDS)], axis=1)

    def chance(weighted):
        return sigmoid(np.maximum(0, weighted, out=weighted) @ signs)

    one, two = of_prizes(1), of_prizes(2)
    hands = [payable(tuple(sorted(KIND[card] for card in view.hand))) for view in views]
    either, both = map(np.array, zip(*hands, strict=True))
    neither = np.where(hopeful[:, 0], chance(bases[:, 0].copy()), 0)
    crisis = np.where(hopeful[:, [1]] & either, chance(bases[:, [1]] + one), 0)
    companion = np.where(hopeful[:, [2]] & either, chance(bases[:, [2]] + one), 0)
    best = np.maximum(np.maximum(crisis[:, :, None], companion[:, None]), neither[:, None, None])
    for part in np.array_split(np.arange(count), count // 8 + 1):
        weighted = (bases[part, 3:] + two[part])[:, :, None] + two[part, None]
        best[part] = np.maximum(best[part], np.where(both[part], chance(weighted), 0))
    unseen = dense([[([KIND[card] for card in p.unseen], 1)] for p in prospects], KINDS)
    pairs = unseen[:, :, None] * (unseen[:, None] - np.eye(KINDS, dtype=np.float32))
    return (best * pairs).sum(axis=(1, 2)) / pairs.sum(axis=(1, 2))


def choose_stops(states, value, stop, lessons):
    """Return the state at which each journey stops answering, and its chance of a win."""
    points = []
    for state in states:
        for answers in range(1, 6):
            state = starmaker.answer(state)
            if answers >= FEWEST_ANSWERS:
                points.append(state)
    views = list(map(starmaker.view, points))
    prospects = list(map(Prospects, views))
    per_journey = len(points) // len(states)
    worth = worth_of_facing(views, prospects, value).reshape(-1, per_journey)
    journeys, chosen = np.arange(len(states)), np.full(len(states), per_journey - 1)
    for point in reversed(range(per_journey - 1)):
        x = dense([p.stopping() for p in prospects[point::per_journey]], STOP_INPUTS.count)
        lessons.append((np.float16(x), STOP_SCALE * (worth[:, point] - worth[journeys, chosen])))
        chosen = np.where(stop(x) > 0, point, chosen)
    return [points[at] for at in journeys * per_journey + chosen], worth[journeys, chosen]


def depart(states, value):
    """Face the challenges. Return the next visit, its inputs and its chance, or `None` if lost."""
    options, rows = [], []
    for number, state in enumerate(map(starmaker.face, states)):
        view = starmaker.view(state)
        prospects = Prospects(view)
        for won, first in prizes(view, starmaker.legal_actions(state)).items():
            groups = prospects.after(won)
            if groups is not None:
                for challenge in won:
                    groups += prospects.prize(KIND[getattr(view, challenge)], len(won))
                options.append((number, state, won, first))
                rows.append(groups)
    x = dense(rows, VALUE_INPUTS.count)
    chances, found = sigmoid(value(x)), [None] * len(states)
    for at in np.argsort(-chances):
        number, state, won, first = options[at]
        if found[number] is None:
            state = starmaker.apply(state, first)
            if len(won) == 2:
                state = starmaker.apply(state, starmaker.legal_actions(state)[0])
            if won:
                state = starmaker.depart(state)
            found[number] = state, x[at], chances[at]
    return found


def chance_at_the_final(state):
    chance, costs = random.Random(state.seed), unseen_challenges(starmaker.view(state))
    hands = [reach(tuple(chance.sample(state.draw, 5)), VALUES) for _ in range(6)]
    return np.mean([makes(sums, card.rank) for sums in hands for card in costs])


def play_round(number, value, stop):
    """Play journeys to their ends, and return what each network can learn from them."""
    live = {n: starmaker.new_game(seed=f"training/{number}/{n}") for n in range(JOURNEYS)}
    trails, stops, values = {n: [] for n in live}, [], []
    for _ in range(10):
        states, worths = choose_stops(list(live.values()), value, stop, stops)
        visits = zip(live, worths, depart(states, value), strict=True)
        live = {}
        for n, worth, found in visits:
            if found is None:
                trails[n].append((worth, None, 0))
            else:
                live[n], x, chance = found
                trails[n].append((worth, x, chance))
    won = 0
    for n, trail in trails.items():
        target = unbiased = chance_at_the_final(live[n]) if n in live else 0
        for worth, x, chance in reversed(trail):
            if x is not None:
                values.append((x, target))
            target = worth + LOOK_AHEAD * (target - chance)
            unbiased = unbiased + worth - chance
        won += unbiased
    print(f"round {number + 1}: won {won / JOURNEYS:.2%}", flush=True)
    x, targets = zip(*values, strict=True)
    stop_x, gains = zip(*stops, strict=True)
    return (np.float16(x), np.array(targets)), (np.concatenate(stop_x), np.concatenate(gains))


def train(learner, lessons, link, rate, steps=STEPS):
    for _ in range(steps):
        parts = [lessons[at] for at in rng.integers(len(lessons), size=4)]
        batch_x, batch_targets = [], []
        for x, targets in parts:
            picked = rng.integers(len(targets), size=BATCH // 4)
            batch_x.append(x[picked])
            batch_targets.append(targets[picked])
        learner.learn(
            np.float32(np.concatenate(batch_x)), np.concatenate(batch_targets), link, rate
        )


def main():
    gc.disable()  # Play makes no cycles, so looking for them is time lost.
    value, stop = Learner(VALUE_INPUTS, UNITS, decay=0.01), Learner(STOP_INPUTS, UNITS, decay=0.01)
    rounds = []
    for number in range(ROUNDS):
        rounds.append(play_round(number, value, stop))
        rounds = rounds[-min(REMEMBERED, 1 + number // 3) :]
        rate = 3e-3 * (1 - number / ROUNDS) + 2e-4
        train(value, [lessons for lessons, _ in rounds], sigmoid, rate)
        train(stop, [lessons for _, lessons in rounds], lambda out: out, rate)
    value.save("starmaker", "value")
    stop.save("starmaker", "stop")


if __name__ == "__main__":
    main()
