"""A run for every combination of some settings."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from itertools import product
from typing import Generic, final

import attrs

from cardrites.core.errors import InvalidArgument
from cardrites.core.files import FilePath
from cardrites.core.game.protocols import A, Game, S, V
from cardrites.core.records.playing import Bots
from cardrites.core.rng import Seed
from cardrites.core.validation import each, instance
from cardrites.lab.checkpoints import seed_for
from cardrites.lab.results import Results
from cardrites.lab.running import run_all
from cardrites.lab.tables import NUMBER, Line, Report, lines_of
from cardrites.lab.trials import COLUMNS, Measure, trial_of


@final
@attrs.frozen(repr=False)
class Grid(Report, Generic[S, A, V]):
    """What `grid` found. Its table has the first bot's wins, and the games' length.

    Attributes:
        settings: The names of the settings.
        results: Each run's results, by the values of its settings.
    """

    settings: tuple[str, ...]
    results: Mapping[tuple[Hashable, ...], Results[S, A, V]] = attrs.field(hash=False)

    def rows(self) -> Iterator[dict[str, object]]:
        """Yield the rows of each run, with a column for each setting."""
        for values, results in self.results.items():
            cell: dict[str, object] = dict(zip(self.settings, values, strict=True))
            for row in results.rows():
                if shared := cell.keys() & row.keys():
                    raise InvalidArgument(f"{min(shared)!r} names both a setting and a measure")
                yield cell | row

    def _title(self) -> str:
        seed = next(iter(self.results.values())).seed
        return f"By {', '.join(self.settings)}: seed {seed}, with the wins of the first bot"

    def _lines(self) -> Sequence[Line]:
        runs = {", ".join(map(str, values)): run for values, run in self.results.items()}
        wins = lines_of("wins", {name: run._share_of(run._wins(0)) for name, run in runs.items()})
        return wins + lines_of("length", {name: run.length for name, run in runs.items()}, NUMBER)


def grid(
    table: Callable[..., tuple[Game[S, A, V], Bots[V, A]]],
    settings: Mapping[str, Iterable[Hashable]],
    *,
    games: int | None = None,
    seed: Seed | None = None,
    executor: Executor | None = None,
    rotate: bool = False,
    mix: bool = False,
    measure: Measure[S, A, V] | None = None,
    start: int = 0,
    batch: int | None = None,
    in_flight: int = 64,
    progress: bool | None = None,
    precision: float | None = None,
    checkpoint: FilePath | None = None,
) -> Grid[S, A, V]:
    """Simulate every combination of some settings, from the same seed.

    `settings` lists the values of each. `table` takes them as keywords, and returns a game and its
    bots. The other arguments are those of `simulate`.
    """
    if not isinstance(settings, Mapping):
        raise InvalidArgument("settings must map each setting's name to its values")
    for name in settings:
        if instance(name, str, "a setting's name") in COLUMNS or name.startswith("seat_"):
            raise InvalidArgument(f"the results have a column {name!r}: rename the setting")
    cells = list(dict.fromkeys(product(*(each(v, f"the {n}") for n, v in settings.items()))))
    if not cells:
        raise InvalidArgument("each setting needs at least one value")
    seed = seed_for(seed, checkpoint)
    tables = (table(**dict(zip(settings, cell, strict=True))) for cell in cells)
    trials = [trial_of(game, bots, seed, rotate, mix, measure) for game, bots in tables]
    found = run_all(
        trials, games, executor, start, batch, in_flight, progress, precision, checkpoint
    )
    return Grid(tuple(settings), dict(zip(cells, found, strict=True)))
