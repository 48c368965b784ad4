"""Who wins Dream, and how its games go, at each size of table and under the variants."""

from typing import TypeAlias

from cardrites import Bot, Record, bots, dream, lab
from study_parts.page import shares, table
from study_parts.running import Study

ENDINGS = ("vision", "implosion", "called")

Dream: TypeAlias = Record[dream.State, dream.Action, dream.View]
Dreams: TypeAlias = lab.Results[dream.State, dream.Action, dream.View]
Dreamer: TypeAlias = Bot[dream.View, dream.Action]


def turns(record: Dream) -> dict[str, float]:
    """Count the turns, and give each seat's win by its place in the order of play."""
    moves = [state.turn for state in record.replay() if state.phase == "move"]
    assert record.state.outcome is not None
    wins = record.state.outcome.payoffs
    seats, starter = len(wins), moves[0]
    measures = {"turns": len(moves) / seats}
    for place in range(seats):
        measures[str(place + 1)] = wins[(starter + place) % seats]
    return measures


def among_heuristics(study: Study, name: str, game: dream.Game) -> Dreams:
    return study.simulate(name, game, dream.bots.heuristic, 2000, measure=turns)


def tables(study: Study) -> None:
    runs = {n: among_heuristics(study, f"table of {n}", dream.Game(n)) for n in range(1, 7)}
    rows: list[list[str]] = []
    for seats, run in runs.items():
        starter = f"{run.measures['1']:.1%}" if seats > 1 else "-"
        rows.append([str(seats), f"{run.measures['turns']:.2f}", f"{run.length:.1f}", starter])
    head = ["Seats", "Turns for each seat", "Actions", "The starter wins"]
    table(study.docs, "tables", head, rows)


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
    rows: list[list[str]] = []
    for name, variant in rules.items():
        run = among_heuristics(study, f"variant {name}", dream.Game(2, variant))
        length, starter = run.measures["turns"], run.measures["1"]
        figures = [f"{length:.2f}", f"{starter:.1%}"]
        if name == "Standard":
            figures = ["As in the last table"] * len(figures)
        rows.append([name, *shares(run.endings, ENDINGS), *figures])
    head = ["Variant", *map(str.title, ENDINGS), "Turns for each seat", "The starter wins"]
    table(study.docs, "table variants", head, rows)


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
        run = study.simulate(
            f"dreamers {' '.join(names)}",
            dream.Game(len(names)),
            {f"{name} {at}": ready[name] for at, name in enumerate(names)},
            games,
            rotate=True,
        )
        player, *rivals = names
        against = rivals[0] if rivals else "Nobody"
        if len(rivals) > 1:
            against = f"{len(rivals)} of {against}"
        rows.append([player, against, f"{len(run.numbers):,}", f"{run.wins[f'{player} 0']:.1%}"])
    table(study.docs, "dreamers", ["Player", "Against", "Games", "Wins"], rows)
