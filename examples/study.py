"""Regenerate the tables and plots of docs/study.md. It needs the `lab` extra.

`python examples/study.py` takes about an hour and a half of one core. `--only` picks some parts.
"""

# Matplotlib leaves its keyword arguments untyped.
# pyright: reportUnknownMemberType=false

import argparse
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from typing import TypeAlias

import attrs
from matplotlib import pyplot, ticker

from cardrites import Bot, Record, Rng, bots, dream, french, lab, starmaker

SEED = "study"  # The bots were tuned on other seeds.
COLOURS = ("red", "black")
LOSSES = ("faded", "homecoming")
ENDINGS = ("vision", "implosion", "called")

Journey: TypeAlias = Record[starmaker.State, starmaker.Action, starmaker.View]
Dream: TypeAlias = Record[dream.State, dream.Action, dream.View]
Dreams: TypeAlias = lab.Results[dream.State, dream.Action, dream.View]
Dreamer: TypeAlias = Bot[dream.View, dream.Action]


@attrs.frozen
class Study:
    docs: Path
    scale: float
    executor: Executor

    def games(self, full: int, seats: int = 2) -> int:
        return seats * max(1, round(full * self.scale / seats))

    def dreams(self, game: dream.Game) -> Dreams:
        return lab.simulate(
            game,
            dream.bots.heuristic,
            games=self.games(2000),
            seed=SEED,
            executor=self.executor,
            measure=turns,
        )

    def table(self, name: str, head: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        """Replace the table that follows a comment in the page."""
        lines = ["| " + " | ".join(map(str, row)) + " |\n" for row in (head, *rows)]
        lines.insert(1, "|---" * len(head) + "|\n")
        page, mark = self.docs / "study.md", f"<!-- {name} -->\n\n"
        table = re.escape(mark) + r"(\|.*\n)*"
        page.write_text(re.sub(table, mark + "".join(lines), page.read_text("utf-8")), "utf-8")

    def plot(self, name: str, x: str, y: str, of: Mapping[str, Mapping[int, lab.Estimate]]) -> None:
        figure, ax = pyplot.subplots(figsize=(6.4, 3.2), layout="constrained")
        for (label, line), marker in zip(of.items(), "os^Dv", strict=False):
            means = [point.mean for point in line.values()]
            spans = [
                [p.mean - p.low for p in line.values()],
                [p.high - p.mean for p in line.values()],
            ]
            colour = label if label in COLOURS else None
            ax.errorbar(list(line), means, spans, c=colour, marker=marker, capsize=3, label=label)
        ax.set(xlabel=x, ylabel=y, ylim=(0, None))
        ax.xaxis.set_major_locator(ticker.MultipleLocator())
        ax.yaxis.set_major_formatter(ticker.PercentFormatter(1, decimals=0))
        ax.grid(alpha=0.3)
        figure.legend(loc="outside right center", frameon=False)
        figure.savefig(self.docs / "images" / f"study-{name}.png", dpi=110)
        pyplot.close(figure)


def shares(estimates: Mapping[str, lab.Estimate], names: Iterable[str]) -> list[str]:
    return [f"{estimates[name].mean:.1%}" if name in estimates else "0%" for name in names]


def greedy(
    view: starmaker.View, actions: Sequence[starmaker.Action], rng: Random
) -> starmaker.Action:
    """Answer every question. Win both challenges if it can, or else the kind that is behind."""

    def gain(action: starmaker.Action) -> tuple[int, int]:
        after = starmaker.apply(guess, action)
        tally = after.crises_won, after.companions_won
        return sum(tally) + (len(starmaker.legal_actions(after)) > 1), min(tally)

    spends = [action for action in actions if isinstance(action, starmaker.Spend)]
    if not spends:
        return actions[0]
    guess = starmaker.resample(view, Rng(0))
    return max(spends, key=gain)


def habits(record: Journey) -> dict[str, bool]:
    """At the first visit where just one of the challenges could be paid, say whether it was."""
    for state, action in zip(record.replay(), record.actions, strict=False):
        payable = {
            a.challenge for a in starmaker.legal_actions(state) if isinstance(a, starmaker.Spend)
        }
        if len(payable) == 1 and state.crisis and state.companion:
            card = state.crisis if "crisis" in payable else state.companion
            return {kind(card): isinstance(action, starmaker.Spend)}
    return {}


def kind(card: french.Card) -> str:
    return f"{'red' if card.is_red else 'black'} {card.rank}"


def journeys(study: Study) -> None:
    game = starmaker.Game()
    players: dict[str, tuple[Bot[starmaker.View, starmaker.Action], int]] = {
        "`random`": (bots.random, 20_000),
        "`ISMCTS`, 100 iterations": (bots.ISMCTS(game, iterations=100), 100),
        "Greed: it takes all that it can": (greedy, 20_000),
        "`heuristic`": (starmaker.bots.heuristic, 40_000),
        "`expert`": (starmaker.bots.expert, 40_000),
    }
    runs = {
        name: lab.simulate(
            game,
            {"bot": bot},
            games=study.games(games),
            seed=SEED,
            executor=study.executor,
            measure=habits if name == "`expert`" else None,
        )
        for name, (bot, games) in players.items()
    }
    study.table(
        "journeys",
        ["Player", "Games", "Wins", "Fades at the Final", "Never reaches it"],
        [
            [name, f"{len(r.numbers):,}", f"{r.wins['bot']:.1%}", *shares(r.endings, LOSSES)]
            for name, r in runs.items()
        ],
    )
    taken, ranks = runs["`expert`"].measures, range(1, 14)
    lines = {
        colour: {rank: taken[key] for rank in ranks if (key := f"{colour} {rank}") in taken}
        for colour in COLOURS
    }
    study.plot("taken", "the challenge's rank", "taken by the expert", lines)


def solve(number: int) -> starmaker.Solution:
    return starmaker.solve(starmaker.new_game(seed=f"{SEED}/{number}"), nodes=10_000)


def winnable(study: Study) -> None:
    solutions = list(study.executor.map(solve, range(study.games(10_000)), chunksize=20))
    verdicts = Counter(solution.verdict for solution in solutions)
    counts = [verdicts["winnable"], verdicts["unwinnable"], verdicts["undecided"]]
    cells = [f"{n:,.0f}" for n in (len(solutions), *counts, median(s.nodes for s in solutions))]
    won = lab.estimate(solution.verdict == "winnable" for solution in solutions)
    study.table(
        "winnable",
        [
            "Deals",
            "Can be won",
            "Can't be won",
            "Undecided",
            "Median nodes",
            "Shown to be winnable",
        ],
        [[*cells, f"{won:.2%}"]],
    )


def journey_variants(study: Study) -> None:
    rules = {
        "Standard": starmaker.Rules(),
        **{f"`needed={n}`": starmaker.Rules(needed=n) for n in (4, 5, 7, 8)},
        "Red fours for the black eights": starmaker.Rules(starter="8H 2H AH 8D 2D AD 4H AC 4D AS"),
        "Black twos for the black aces": starmaker.Rules(starter="8H 2H AH 8D 2D AD 8C 2C 8S 2S"),
    }
    found = lab.compare(
        {name: starmaker.Game(rules=variant) for name, variant in rules.items()},
        starmaker.bots.heuristic,
        games=study.games(4000),
        seed=f"{SEED} of variants",
        executor=study.executor,
    )
    study.table(
        "journey variants",
        ["Variant", "Change in wins, in points"],
        [
            [name, f"{found.difference(name, 'Standard'):+.1%}".replace("%", "")]
            for name in list(rules)[1:]
        ],
    )


def turns(record: Dream) -> dict[str, float]:
    """Count the turns, and give each seat's win by its place in the order of play."""
    moves = [state.turn for state in record.replay() if state.phase == "move"]
    assert record.state.outcome is not None
    wins = record.state.outcome.payoffs
    return {
        "turns": len(moves) / len(wins),
        **{str(place + 1): wins[(moves[0] + place) % len(wins)] for place in range(len(wins))},
    }


def tables(study: Study) -> None:
    runs = {players: study.dreams(dream.Game(players)) for players in range(1, 7)}
    study.table(
        "tables",
        ["Seats", "Turns for each seat", "Actions", "The starter wins", "Seat 0 wins"],
        [
            [
                seats,
                f"{run.measures['turns']:.2f}",
                f"{run.length:.1f}",
                *([f"{run.measures['1']:.1%}", f"{run.seat_wins[0]:.1%}"] if seats > 1 else "--"),
            ]
            for seats, run in runs.items()
        ],
    )
    endings = {e: {n: r.endings[e] for n, r in runs.items() if e in r.endings} for e in ENDINGS}
    study.plot("endings", "seats", "share of games", endings)
    places = {
        f"{seats} seats": {place: run.measures[str(place)] for place in range(1, seats + 1)}
        for seats, run in list(runs.items())[1:]
    }
    study.plot("order", "place in the order of play", "share of wins", places)


def table_variants(study: Study) -> None:
    rules = {
        "Standard": dream.Rules(),
        "`chain=True`": dream.Rules(chain=True),
        "`implode_hidden=False`": dream.Rules(implode_hidden=False),
        "`ascend_to_bridge=True`": dream.Rules(ascend_to_bridge=True),
        "`call_caps=True`": dream.Rules(call_caps=True),
        "`target=15`": dream.Rules(target=15),
        "`target=35`": dream.Rules(target=35),
    }
    runs = {name: study.dreams(dream.Game(2, variant)) for name, variant in rules.items()}
    study.table(
        "table variants",
        [
            "Variant",
            *(ending.title() for ending in ENDINGS),
            "Turns for each seat",
            "The starter wins",
        ],
        [
            [
                name,
                *shares(r.endings, ENDINGS),
                f"{r.measures['turns']:.2f}",
                f"{r.measures['1']:.1%}",
            ]
            for name, r in runs.items()
        ],
    )


def abstaining(
    move: type, view: dream.View, actions: Sequence[dream.Action], rng: Random
) -> dream.Action:
    """Play as the heuristic does, but without one kind of move."""
    others = [action for action in actions if not isinstance(action, move)]
    return dream.bots.heuristic(view, others or actions, rng)


def fair(study: Study) -> None:
    game = dream.Game(2, dream.Rules(target=42, deck_size=10))
    found = study.dreams(game).measures
    rows = [
        ["The starter wins", f"{found['1']:.1%}"],
        ["Turns for each seat", f"{found['turns']:.2f}"],
    ]
    for verb, move in {"curses": dream.Curse, "ascends": dream.Ascend}.items():
        pair: dict[str, Dreamer] = {"it": partial(abstaining, move), "rival": dream.bots.heuristic}
        games = study.games(600)
        run = lab.simulate(game, pair, games=games, seed=SEED, executor=study.executor, rotate=True)
        rows.append([f"A seat that never {verb} wins", f"{run.wins['it']:.1%}"])
    study.table("fair", ["Measure", "Result"], rows)


def dreamers(study: Study) -> None:
    ready: dict[str, Dreamer] = {
        "`random`": bots.random,
        "`ISMCTS`, 200 iterations": bots.ISMCTS(dream.Game(), iterations=200),
        "`heuristic`": dream.bots.heuristic,
        "`expert`": dream.bots.expert,
    }
    random, search, heuristic, expert = ready
    rows: list[list[str]] = []
    for names, games in [
        ([random], 2000),
        ([heuristic], 2000),
        ([expert], 200),
        ([search, random], 100),
        ([search, heuristic], 100),
        ([heuristic, random], 2000),
        ([expert, heuristic], 2000),
        ([expert, *[heuristic] * 2], 900),
        ([expert, *[heuristic] * 5], 600),
    ]:
        run = lab.simulate(
            dream.Game(len(names)),
            {f"{name} {at}": ready[name] for at, name in enumerate(names)},
            games=study.games(games, len(names)),
            seed=SEED,
            executor=study.executor,
            rotate=True,
        )
        player, *rivals = names
        against = f"{len(rivals)} of {rivals[0]}" if rivals[1:] else "".join(rivals) or "Nobody"
        rows.append([player, against, f"{len(run.numbers):,}", f"{run.wins[f'{player} 0']:.1%}"])
    study.table("dreamers", ["Player", "Against", "Games", "Wins"], rows)


if __name__ == "__main__":
    every = (journeys, winnable, journey_variants, dreamers, tables, table_variants, fair)
    parts = {part.__name__: part for part in every}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--docs", type=Path, default=Path(__file__).parent.parent / "docs")
    parser.add_argument("--scale", type=float, default=1, help="a fraction of the games to play")
    parser.add_argument("--jobs", type=int, help="processes (default: one for each core)")
    options = parser.parse_args()
    with ProcessPoolExecutor(options.jobs) as executor:
        for name in options.only:
            print(name, flush=True)
            parts[name](Study(options.docs, options.scale, executor))
