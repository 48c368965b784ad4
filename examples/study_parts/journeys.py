"""Who wins Star Maker, how many of its deals can be won, and what wins."""

from collections.abc import Sequence
from functools import partial
from random import Random
from statistics import median
from typing import TypeAlias

from cardrites import Bot, Record, Rng, bots, french, lab, starmaker
from study_parts.page import COLOURS, plot, points, shares, table
from study_parts.running import SEED, Study, paired, wins_by_deal

LOSSES = ("faded", "homecoming")
VERDICTS = ("winnable", "unwinnable", "undecided")

Journey: TypeAlias = Record[starmaker.State, starmaker.Action, starmaker.View]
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
    players: dict[str, tuple[Traveller, int]] = {
        "`random`": (bots.random, 20_000),
        "`ISMCTS`, 100 iterations": (bots.ISMCTS(game, iterations=100), 100),
        "Greed: it takes all that it can": (greedy, 20_000),
        "`heuristic`": (starmaker.bots.heuristic, 40_000),
        "`expert`": (starmaker.bots.expert, 40_000),
    }
    runs = {
        name: study.simulate(
            f"journeys {name}",
            game,
            {"bot": bot},
            games,
            measure=habits if name == "`expert`" else None,
        )
        for name, (bot, games) in players.items()
    }
    rows = [
        [name, f"{len(run.numbers):,}", f"{run.wins['bot']:.1%}", *shares(run.endings, LOSSES)]
        for name, run in runs.items()
    ]
    head = ["Player", "Games", "Wins", "Fades at the Final", "Never reaches it"]
    table(study.docs, "journeys", head, rows)
    taken = runs["`expert`"].measures
    lines: dict[str, dict[int, lab.Estimate]] = {}
    for colour in COLOURS:
        kinds = {rank: f"{colour} {rank}" for rank in range(1, 14)}
        lines[colour] = {rank: taken[name] for rank, name in kinds.items() if name in taken}
    plot(study.docs, "taken", "the challenge's rank", "taken by the expert", lines)


def solve(number: int) -> dict[str, float]:
    solution = starmaker.solve(starmaker.new_game(seed=f"{SEED}/{number}"), nodes=10_000)
    verdicts = {verdict: solution.verdict == verdict for verdict in VERDICTS}
    return {"nodes": solution.nodes, **verdicts}


def winnable(study: Study) -> None:
    solutions = study.numbered_work("winnable", solve, study.games(10_000))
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


def spends_on(
    colour: str, view: starmaker.View, actions: Sequence[starmaker.Action]
) -> list[starmaker.Action]:
    """List the ways to win a Crisis or a Companion of one colour."""
    cards = {"crisis": view.crisis, "companion": view.companion}
    wanted = [name for name, card in cards.items() if card and card.is_red == (colour == "red")]
    return [a for a in actions if isinstance(a, starmaker.Spend) and a.challenge in wanted]


def always_taking(
    colour: str, view: starmaker.View, actions: Sequence[starmaker.Action], rng: Random
) -> starmaker.Action:
    """Play as the expert does, but never depart while a card of this colour can be won."""
    if spends_on(colour, view, actions):
        actions = [action for action in actions if not isinstance(action, starmaker.Depart)]
    return starmaker.bots.expert(view, actions, rng)


def refusing_at_first(
    colour: str, view: starmaker.View, actions: Sequence[starmaker.Action], rng: Random
) -> starmaker.Action:
    """Play as the expert does, but win no card of this colour on the first visit."""
    if view.visit == 1:
        refused = spends_on(colour, view, actions)
        actions = [action for action in actions if action not in refused]
    return starmaker.bots.expert(view, actions, rng)


def journey_ablations(study: Study) -> None:
    players: dict[str, Traveller] = {
        "`expert`": starmaker.bots.expert,
        "`heuristic`": starmaker.bots.heuristic,
        "`expert`, budget 1": partial(starmaker.bots.expert, budget=1),
    }
    for colour in COLOURS:
        players[f"It never leaves a {colour} card"] = partial(always_taking, colour)
        players[f"It refuses {colour} cards on the first visit"] = partial(
            refusing_at_first, colour
        )
    runs = {
        name: study.simulate(f"ablation {name}", starmaker.Game(), {"bot": bot}, 400)
        for name, bot in players.items()
    }
    wins = {name: wins_by_deal(run, "bot") for name, run in runs.items()}
    usual = wins.pop("`expert`")
    rows = [[name, points(paired(won, usual))] for name, won in wins.items()]
    table(
        study.docs,
        "journey ablations",
        ["In place of the expert", "Change in wins, in points"],
        rows,
    )
