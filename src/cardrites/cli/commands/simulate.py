"""The `simulate` command."""

import json
import math
from argparse import Namespace

import attrs

from cardrites import lab
from cardrites.cli import saves
from cardrites.cli.console import Console
from cardrites.cli.games import game_for
from cardrites.cli.workers import workers
from cardrites.core.game.protocols import A, S, V
from cardrites.core.game.settings import settings_of
from cardrites.core.validation import as_int, one_of
from cardrites.lab.trials import distinct_names
from cardrites.pages.guides import ready_bots

_MOST_JOBS = 512


def simulate(options: Namespace, console: Console) -> None:
    """Let bots play many games, and report them."""
    typed = [] if options.bots is None else options.bots.split(",")
    seated = len(typed) if len(typed) > 1 else None
    game = game_for(options, seated)
    ready = ready_bots(game)
    typed = typed or ["heuristic" if "heuristic" in ready else "random"]
    kinds = [one_of(name, ready, "a bot") for name in typed]
    if len(kinds) == 1:
        kinds *= game.players
    bots = {name: ready[kind] for name, kind in zip(distinct_names(kinds), kinds, strict=True)}
    jobs = as_int(options.jobs, "--jobs", 1, _MOST_JOBS)
    if options.csv is not None:
        saves.check_free(options.csv, options.force)
    with workers(jobs) as executor:
        results = lab.simulate(
            game,
            bots,
            games=options.games,
            seed=options.seed,
            executor=executor,
            rotate=options.rotate,
            mix=options.mix,
            max_actions=options.max_actions,
            start=options.start,
            batch=options.batch,
            in_flight=8 * jobs,
            progress=options.progress,
            precision=options.precision,
            checkpoint=options.checkpoint,
            verify=options.verify,
        )
    if options.json:
        console.write_document(json.dumps(_summary(results, options.rotate), indent=2) + "\n")
    else:
        console.show(results)
    if options.csv is not None:
        results.to_csv(options.csv)


def _summary(results: lab.Results[S, A, V], rotate: bool) -> dict[str, object]:
    settings = dict(settings_of(results.game))
    settings.pop("players", None)
    return {
        "game": results.game.name,
        "players": results.game.players,
        "settings": settings,
        "seed": results.seed,
        "games": len(results.numbers),
        "rotate": rotate,
        "wins": {name: _as_json(estimate) for name, estimate in results.wins.items()},
        "seat_wins": [_as_json(estimate) for estimate in results.seat_wins],
        "endings": {name: _as_json(estimate) for name, estimate in results.endings.items()},
        "length": _as_json(results.length),
    }


def _as_json(estimate: lab.Estimate) -> dict[str, float | None]:
    """JSON has no infinity, so a bound that is not known is null."""
    numbers = attrs.asdict(estimate)
    return {name: number if math.isfinite(number) else None for name, number in numbers.items()}
