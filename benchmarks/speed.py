"""Random play through the public API, beside peers in the same run. Run it with `make bench`."""

import compileall
import gc
import platform
import random
import statistics
import subprocess
import sys
import time
import tracemalloc
from functools import partial
from importlib.metadata import version
from itertools import count, cycle
from pathlib import Path

import open_spiel.python.games.block_dominoes  # noqa: F401  Importing it registers the game.
import pyspiel
import rlcard

import cardrites
from cardrites import Rng, bots, dream, play_out, starmaker

# Many short rounds, so that a machine's slow spells fall on every engine alike.
ROUNDS = 100
SECONDS = 0.05
BASELINE = "RLCard uno"
GAMES = {"Dream, two seats": dream, "Star Maker": starmaker}

choice = random.Random(0).choice
seeds = count()


def ours(module):
    """Play one game, dealing included, and count its decisions."""
    state, decisions = module.new_game(seed=next(seeds)), 0
    while actions := module.legal_actions(state):
        state = module.apply(state, choice(actions))
        decisions += 1
    return decisions


def uno(game):
    (state, _), decisions = game.init_game(), 0
    while not game.is_over():
        state, _ = game.step(choice(state["legal_actions"]))
        decisions += 1
    return decisions


def spiel(game):
    """Chance steps are run, but not counted."""
    state, decisions = game.new_initial_state(), 0
    while not state.is_terminal():
        if state.is_chance_node():
            state = state.child(choice(state.chance_outcomes())[0])
        else:
            state = state.child(choice(state.legal_actions()))
            decisions += 1
    return decisions


def rate(work):
    done, start = 0, time.perf_counter()
    while (spent := time.perf_counter() - start) < SECONDS:
        done += work()
    return done / spent


def compare_engines():
    engines = {name: partial(ours, module) for name, module in GAMES.items()} | {
        BASELINE: partial(uno, rlcard.make("uno", config={"seed": 0}).game),
        "OpenSpiel crazy_eights (C++)": partial(spiel, pyspiel.load_game("crazy_eights")),
        "OpenSpiel python_block_dominoes": partial(
            spiel, pyspiel.load_game("python_block_dominoes")
        ),
    }
    rounds = [{name: rate(work) for name, work in engines.items()} for _ in range(ROUNDS)]
    print(f"{'':32}{'decisions/s':>12}  ratio to {BASELINE}: median (quartiles) of {ROUNDS} rounds")
    for name in engines:
        ratios = [each[name] / each[BASELINE] for each in rounds]
        speed = statistics.median(each[name] for each in rounds)
        low, middle, high = statistics.quantiles(ratios)
        print(f"{name:32}{speed:12,.0f}  {middle:.2f} ({low:.2f} to {high:.2f})")


def tools(game):
    """Measure views, resamples and search iterations a second, over the states of random games."""
    records = (play_out(game, bots.random, seed=seed) for seed in range(50))
    states = [s for record in records for s in record.replay() if len(game.legal_actions(s)) > 1]
    random.Random(0).shuffle(states)
    turns = cycle([(state, game.view(state, state.to_act)) for state in states])
    search, rng = bots.ISMCTS(game, iterations=50), Rng(0)

    def view():
        return len([game.view(state, 0) for state in states])

    def resample():
        return bool(game.resample(next(turns)[1], rng))

    def iterate():
        state, seen = next(turns)
        search(seen, game.legal_actions(state), random.Random(0))
        return search.iterations

    return [statistics.median(rate(work) for _ in range(40)) for work in (view, resample, iterate)]


def bytes_per_state(game):
    """Replay games that have already filled the caches, and keep every state after the first."""
    records = [play_out(game, bots.random, seed=seed) for seed in range(200)]
    games = [(game.new(record.seed), record.actions) for record in records]
    kept = [None] * sum(len(actions) for _, actions in games)
    places = count()
    gc.collect()
    tracemalloc.start()
    for state, actions in games:
        for action in actions:
            state = kept[next(places)] = game.apply(state, action)
    used = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return used / len(kept)


def import_time():
    """Import in new processes, from bytecode, as an installed package does."""
    compileall.compile_dir(Path(cardrites.__file__).parent, quiet=1)
    script = (
        "import time; t = time.perf_counter(); import cardrites; print(time.perf_counter() - t)"
    )
    runs = (subprocess.check_output([sys.executable, "-c", script]) for _ in range(7))
    return statistics.median(map(float, runs))


if __name__ == "__main__":
    peers = ", ".join(f"{name} {version(name)}" for name in ("rlcard", "open_spiel"))
    print(f"Python {platform.python_version()} on {platform.machine()}, with {peers}\n")
    compare_engines()
    print(f"\n{'':18}{'views/s':>12}{'resamples/s':>14}{'iterations/s':>14}{'bytes/state':>14}")
    for title, module in GAMES.items():
        views, *others = [*tools(module.Game()), bytes_per_state(module.Game())]
        print(f"{title:18}{views:12,.0f}", *(f"{figure:13,.0f}" for figure in others))
    print(f"\nimport cardrites: {import_time() * 1000:.0f} ms")
