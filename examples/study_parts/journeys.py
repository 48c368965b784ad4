"""Who wins Star Maker, how many of its deals can be won, and what wins."""

from collections.abc import Sequence
from functools import partial
from random import Random
from statistics import median
from typing import TypeAlias

from cardrites import Bot, Rng, bots, lab, starmaker
from study_parts.page import points, shares, table
from study_parts.running import SEED, Study, paired, wins_by_deal

LOSSES = ("faded", "homecoming")
VERDICTS = ("winnable", "unwinnable", "undecided")

Traveller: TypeAlias = Bot[starmaker.View, starmaker.Action]


def greedy(
    view: starmaker.View, actions: Sequence[starmaker.Action], rng: Random
) -> starmaker.Action:
    """Answer every question. Win both challenges if it can, or else the kind that is behind."""

    def gain(action: starmaker.Action) -> tuple[int, int]:
        after = starmaker.apply(guess, action)
        tally = after.crises_won, after.companions_won
        wins = sum(tally)
        if len(starmaker.legal_actions(after)) > 1:
            wins += 1  # The other challenge can still be paid.
        return wins, min(tally)

    spends = [action for action in actions if isinstance(action, starmaker.Spend)]
    if not spends:
        return actions[0]
    guess = starmaker.resample(view, Rng(0))
    return max(spends, key=gain)


def journeys(study: Study) -> None:
    game = starmaker.Game()
    players: dict[str, tuple[Traveller, int]] = {
        "`random`": (bots.random, 20_000),
        "`ISMCTS`, 100 iterations": (bots.ISMCTS(game, iterations=100), 100),
        "Greed: it takes all that it can": (greedy, 20_000),
        "`heuristic`": (starmaker.bots.heuristic, 40_000),
        "`expert`": (starmaker.bots.expert, 40_000),
    }
    runs = {
        name: study.simulate(f"journeys {name}", game, {"bot": bot}, games)
        for name, (bot, games) in players.items()
    }
    rows = [
        [name, f"{len(run.numbers):,}", f"{run.wins['bot']:.1%}", *shares(run.endings, LOSSES)]
        for name, run in runs.items()
    ]
    head = ["Player", "Games", "Wins", "Fades at the Final", "Never reaches it"]
    table(study.docs, "journeys", head, rows)


def solve(number: int) -> dict[str, float]:
    solution = starmaker.solve(starmaker.new_game(seed=f"{SEED}/{number}"), nodes=10_000)
    verdicts = {verdict: solution.verdict == verdict for verdict in VERDICTS}
    return {"nodes": solution.nodes, **verdicts}


def winnable(study: Study) -> None:
    solutions = list(study.executor.map(solve, range(study.games(10_000)), chunksize=10))
    counts = [sum(solution[verdict] for solution in solutions) for verdict in VERDICTS]
    nodes = median(solution["nodes"] for solution in solutions)
    cells = [f"{n:,.0f}" for n in (len(solutions), *counts, nodes)]
    won = lab.estimate(solution["winnable"] for solution in solutions)
    table(
        study.docs,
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
        checkpoint=study.checkpoint("journey variants"),
    )
    table(
        study.docs,
        "journey variants",
        ["Variant", "Change in wins, in points"],
        [[name, points(found.difference(name, "Standard"))] for name in list(rules)[1:]],
    )


def refusing(
    colour: str,
    visit: int,
    view: starmaker.View,
    actions: Sequence[starmaker.Action],
    rng: Random,
) -> starmaker.Action:
    """Play as the heuristic does, but win no card of this colour on this visit."""
    if view.visit == visit:
        cards = {"crisis": view.crisis, "companion": view.companion}
        is_red = colour == "red"
        refused = [name for name, card in cards.items() if card and card.is_red == is_red]
        actions = [
            a for a in actions if not (isinstance(a, starmaker.Spend) and a.challenge in refused)
        ]
    return starmaker.bots.heuristic(view, actions, rng)


def refusals(study: Study) -> None:
    def wins(name: str, bot: Traveller) -> list[float]:
        run = study.simulate(f"refusing {name}", starmaker.Game(), {"bot": bot}, 2000)
        return wins_by_deal(run, "bot")

    usual, rows = wins("nothing", starmaker.bots.heuristic), list[list[str]]()
    for colour, visit in [("red", 1), ("black", 1), ("black", 9)]:
        name = f"{colour.title()} cards on visit {visit}"
        rows.append([name, points(paired(wins(name, partial(refusing, colour, visit)), usual))])
    table(study.docs, "refusals", ["The heuristic refuses", "Change in wins, in points"], rows)
