"""Random play through the public API, beside peers in the same run. Run it with `make bench`."""

import compileall
import gc
import platform
import random
import runpy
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
import pettingzoo
import pyspiel
import rlcard

import cardrites
from cardrites import Record, Rng, bots, dream, hosting, interop, play_out, starmaker

# Many short rounds, so that a machine's slow spells fall on every engine alike.
ROUNDS = 100
SECONDS = 0.05
HEARTS_HAND = 4 + 52  # The passes, and the cards.
UNO, POKER = "RLCard uno", "PettingZoo texas_holdem"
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
    """A decision makes a new state, as ours do. Chance steps in place, and is not counted."""
    state, decisions = game.new_initial_state(), 0
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(choice(state.legal_actions()))
        else:
            state = state.child(choice(state.legal_actions()))
            decisions += 1
    return decisions


def episode(env):
    """Play one game of a PettingZoo environment, observing at each step."""
    env.reset(seed=next(seeds))
    decisions = 0
    for _ in env.agent_iter():
        seen, _, terminated, truncated, _ = env.last()
        over = terminated or truncated
        env.step(None if over else choice(seen["action_mask"].nonzero()[0].tolist()))
        decisions += not over
    return decisions


def solo_episode(env):
    """Play one game of a Gymnasium environment. The opponents' decisions count too."""
    (_, info), over = env.reset(seed=next(seeds)), False
    while not over:
        _, _, over, _, info = env.step(choice(info["action_mask"].nonzero()[0].tolist()))
    return len(env.record.actions)


def spiel_episode(game):
    """Play one game of OpenSpiel in place, observing at each decision."""
    state, decisions = game.new_initial_state(), 0
    while not state.is_terminal():
        if not state.is_chance_node():
            state.observation_tensor()
            decisions += 1
        state.apply_action(choice(state.legal_actions()))
    return decisions


def rate(work):
    done, start = 0, time.process_time()
    while (spent := time.process_time() - start) < SECONDS:
        done += work()
    return done / spent


def compare_engines():
    engines = {name: partial(ours, module) for name, module in GAMES.items()} | {
        UNO: partial(uno, rlcard.make("uno", config={"seed": 0}).game),
        "OpenSpiel crazy_eights (C++)": partial(spiel, pyspiel.load_game("crazy_eights")),
        "OpenSpiel python_block_dominoes": partial(
            spiel, pyspiel.load_game("python_block_dominoes")
        ),
    }
    compare(engines, UNO)


def compare_environments():
    """Ours check each action themselves, so the peer's checking wrappers count as its own."""
    envs = {name: interop.pettingzoo.env(module.Game()) for name, module in GAMES.items()}
    envs[POKER] = pettingzoo.make("aec", "classic/texas_holdem-v4")
    compare({name: partial(episode, env) for name, env in envs.items()}, POKER)


def compare_adapters(game):
    adapters = {
        "PettingZoo": partial(episode, interop.pettingzoo.env(game)),
        "Gymnasium": partial(solo_episode, interop.gymnasium.env(game, opponents=bots.random)),
        "OpenSpiel": partial(spiel_episode, interop.openspiel.game(game)),
    }
    compare(adapters, "PettingZoo")


def compare(engines, baseline):
    rounds = [{name: rate(work) for name, work in engines.items()} for _ in range(ROUNDS)]
    print(f"{'':32}{'decisions/s':>12}  ratio to {baseline}: median (quartiles) of {ROUNDS} rounds")
    for name in engines:
        ratios = [each[name] / each[baseline] for each in rounds]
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


def clicks(game, record, steps):
    """Give the work of one click, at each of seat 0's turns in a hand that ends after `steps`."""
    requests = []
    for step in range(steps - HEARTS_HAND, steps):
        moment = record.undo(len(record.history) - 1 - step)
        if moment.state.to_act == 0 and len(game.legal_actions(moment.state)) <= 13:
            table = hosting.Table(moment, follow=False)
            move = {"do": "move", "value": table.page(0).offers[0].key, "at": table.point}
            requests.append(partial(hosting.respond, table, 0, move))
    return lambda: len([request() for request in requests])


def compare_clicks():
    """Play a card at the clickable table, in the first hand of Hearts and ten hands later."""
    game = runpy.run_path(Path(__file__).parents[1] / "examples" / "hearts.py")["Hearts"](1000)
    record = Record(game, 1)
    while len(record.history) <= 11 * HEARTS_HAND:
        record = record.apply(game.legal_actions(record.state)[0])
    early, late = (clicks(game, record, hands * HEARTS_HAND) for hands in (1, 11))
    rounds = [(1000 / rate(early), 1000 / rate(late)) for _ in range(ROUNDS)]
    first, last = (statistics.median(each) for each in zip(*rounds, strict=True))
    ratio = statistics.median(late / early for early, late in rounds)
    print(f"A click in Hearts: {first:.2f} ms in hand 1, {last:.2f} ms in hand 11 ({ratio:.2f}x)")


def import_time():
    """Go from `import` to legal actions, in new processes and from bytecode, as when installed."""
    compileall.compile_dir(Path(cardrites.__file__).parent, quiet=1)
    script = (
        "import time; t = time.perf_counter(); from cardrites import dream;"
        "dream.legal_actions(dream.new_game(seed=1)); print(time.perf_counter() - t)"
    )
    runs = (subprocess.check_output([sys.executable, "-c", script]) for _ in range(7))
    return statistics.median(map(float, runs))


if __name__ == "__main__":
    peers = ", ".join(f"{name} {version(name)}" for name in ("rlcard", "open_spiel", "pettingzoo"))
    print(f"Python {platform.python_version()} on {platform.machine()}, with {peers}\n")
    compare_engines()
    print()
    compare_environments()
    for title, module in GAMES.items():
        print(f"\n{title}, through each adapter")
        compare_adapters(module.Game())
    print(f"\n{'':18}{'views/s':>12}{'resamples/s':>14}{'iterations/s':>14}{'bytes/state':>14}")
    for title, module in GAMES.items():
        views, *others = [*tools(module.Game()), bytes_per_state(module.Game())]
        print(f"{title:18}{views:12,.0f}", *(f"{figure:13,.0f}" for figure in others))
    print()
    compare_clicks()
    print(f"\nFrom import to Dream's first legal actions: {import_time() * 1000:.0f} ms")
