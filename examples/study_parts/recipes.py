"""Searching Dream's house rules for a fair duel and a hard solo game, and confirming the best."""

from collections.abc import Sequence
from functools import partial
from random import Random

import attrs

from cardrites import dream
from study_parts.dreams import Dream, Dreamer, turns
from study_parts.page import points, table
from study_parts.running import SEED, Study, paired, wins_by_deal

SEARCH, FRESH = f"{SEED} search", f"{SEED} confirmation"
DUEL = dream.Rules(size=4, target=34, deck_size=10, ascend_to_bridge=True)
SOLO = dream.Rules(size=4, target=38, deck_size=3, ascend_to_bridge=True)

expert = partial(dream.bots.expert, budget=500)
hasty = partial(dream.bots.expert, budget=1)


def named(rules: dream.Rules) -> str:
    """Name some rules by the arguments that make them."""
    mine = attrs.asdict(rules, recurse=False)
    standard = attrs.asdict(dream.Rules(), recurse=False)
    changes = [f"{name}={value}" for name, value in mine.items() if value != standard[name]]
    return f"`{', '.join(changes)}`" if changes else "Standard"


def duel_measures(record: Dream) -> dict[str, float]:
    counted, outcome = turns(record), record.state.outcome
    assert outcome is not None
    return {
        "starter": counted["1"],
        "turns": counted["turns"],
        "ascent": any(isinstance(action, dream.Ascend) for action in record.actions),
        "called": outcome.ending == "called",
    }


def never_ascending(view: dream.View, actions: Sequence[dream.Action], rng: Random) -> dream.Action:
    return expert(view, [action for action in actions if not isinstance(action, dream.Ascend)], rng)


def hasty_never_ascending(
    view: dream.View, actions: Sequence[dream.Action], rng: Random
) -> dream.Action:
    return hasty(view, [action for action in actions if not isinstance(action, dream.Ascend)], rng)


def duel_search(study: Study) -> None:
    rows: list[list[str]] = []
    for size, target in [(3, 10), (3, 42), (4, 21), (4, 42), (4, 46), (4, 50)]:
        for to_bridge in (False, True):
            rules = dream.Rules(size=size, target=target, deck_size=10, ascend_to_bridge=to_bridge)
            found = study.simulate(
                f"duel search {named(rules)}",
                dream.Game(2, rules),
                hasty,
                120,
                seed=SEARCH,
                measure=duel_measures,
            ).measures
            means = [f"{found['ascent'].mean:.0%}", f"{found['turns'].mean:.1f}"]
            rows.append([named(rules), f"{found['starter']:.0%}", *means])
    head = ["Rules", "The starter wins", "Games with an ascent", "Turns for each seat"]
    table(study.docs, "duel search", head, rows)


def ascent_search(study: Study) -> None:
    pair: dict[str, Dreamer] = {"forbidden": hasty_never_ascending, "free": hasty}
    rows: list[list[str]] = []
    for target in (30, 34, 38, 42):
        rules = attrs.evolve(DUEL, target=target)
        game, label = dream.Game(2, rules), named(rules)
        run = study.simulate(f"ascent search {label}", game, pair, 60, seed=SEARCH, rotate=True)
        rows.append([label, f"{run.wins['forbidden']:.0%}"])
    table(study.docs, "ascent search", ["Rules", "The expert forbidden to ascend wins"], rows)


def duels(study: Study) -> None:
    columns: dict[str, list[str]] = {}
    for name, rules, games, ablated_games in [
        ("Standard", dream.Rules(), 200, 100),
        ("The duel", DUEL, 300, 240),
        ("The duel, to 46", attrs.evolve(DUEL, target=46), 300, 60),
    ]:
        game, label = dream.Game(2, rules), named(rules)
        run = study.simulate(
            f"duel {label}", game, expert, games, seed=FRESH, measure=duel_measures
        )
        pair: dict[str, Dreamer] = {"forbidden": never_ascending, "free": expert}
        ablated = study.simulate(
            f"ascents {label}", game, pair, ablated_games, seed=FRESH, rotate=True
        )
        columns[name] = [
            f"{len(run.numbers):,}",
            f"{run.measures['starter']:.1%}",
            f"{run.measures['turns']:.1f}",
            f"{run.measures['called']:.0%}",
            f"{run.measures['ascent']:.0%}",
            f"{len(ablated.numbers):,}",
            f"{ablated.wins['forbidden']:.1%}",
        ]
    labels = [
        "Games between experts",
        "The starter wins",
        "Turns for each seat",
        "Called",
        "Games with an ascent",
        "Games with one expert forbidden to ascend",
        "That expert wins",
    ]
    table(study.docs, "duels", ["Measure", *columns], zip(labels, *columns.values(), strict=True))


def solo_table(
    study: Study, name: str, variants: Sequence[dream.Rules], budget: int, games: int, seed: str
) -> None:
    players: dict[str, Dreamer] = {
        "expert": partial(dream.bots.expert, budget=budget),
        "heuristic": dream.bots.heuristic,
    }
    rows: list[list[str]] = []
    for rules in variants:
        game, label = dream.Game(1, rules), named(rules)
        runs = {
            player: study.simulate(f"{name} {label} {player}", game, {"bot": bot}, games, seed=seed)
            for player, bot in players.items()
        }
        lead = paired(wins_by_deal(runs["expert"], "bot"), wins_by_deal(runs["heuristic"], "bot"))
        rows.append([label, *(f"{run.wins['bot']:.1%}" for run in runs.values()), points(lead)])
    head = ["Rules", "The expert wins", "The heuristic wins", "The expert's lead, in points"]
    table(study.docs, name, head, rows)


def solo_search(study: Study) -> None:
    variants = [
        dream.Rules(deck_size=2, ascend_to_bridge=True),
        dream.Rules(deck_size=3),
        dream.Rules(deck_size=3, target=28),
        dream.Rules(deck_size=3, target=35, ascend_to_bridge=True),
        dream.Rules(deck_size=3, target=38, ascend_to_bridge=True, size=4),
        dream.Rules(deck_size=4, target=38),
    ]
    solo_table(study, "solo search", variants, budget=300, games=200, seed=SEARCH)


def solo(study: Study) -> None:
    solo_table(study, "solo", [SOLO], budget=500, games=400, seed=FRESH)
