"""Two recipes of house rules for Dream: a duel in which ascents matter, and a hard solo game."""

from collections.abc import Sequence
from functools import partial
from random import Random

from cardrites import dream
from study_parts.dreams import Dream, Dreamer, turns
from study_parts.page import points, table
from study_parts.running import SEED, Study, paired, wins_by_deal

FRESH = f"{SEED} confirmation"  # The recipes were chosen on other seeds.
DUEL = dream.Rules(size=4, target=34, deck_size=10, ascend_to_bridge=True)
SOLO = dream.Rules(size=4, target=38, deck_size=3, ascend_to_bridge=True)

expert = partial(dream.bots.expert, budget=500)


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


def duels(study: Study) -> None:
    columns: dict[str, list[str]] = {}
    for name, rules, games, ablated_games in [
        ("Standard", dream.Rules(), 200, 100),
        ("The duel", DUEL, 300, 240),
    ]:
        game = dream.Game(2, rules)
        run = study.simulate(f"duel {name}", game, expert, games, seed=FRESH, measure=duel_measures)
        pair: dict[str, Dreamer] = {"forbidden": never_ascending, "free": expert}
        ablated = study.simulate(
            f"ascents {name}", game, pair, ablated_games, seed=FRESH, rotate=True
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


def solo(study: Study) -> None:
    players: dict[str, Dreamer] = {"expert": expert, "heuristic": dream.bots.heuristic}
    runs = [
        study.simulate(f"solo {name}", dream.Game(1, SOLO), {"bot": bot}, 400, seed=FRESH)
        for name, bot in players.items()
    ]
    lead = paired(*(wins_by_deal(run, "bot") for run in runs))
    head = ["The expert wins", "The heuristic wins", "The expert's lead, in points"]
    table(study.docs, "solo", head, [[*(f"{run.wins['bot']:.1%}" for run in runs), points(lead)]])
