"""A run for every combination of some settings."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from enum import Enum
from itertools import product
from typing import Generic, final

import attrs

from cardrites.core.errors import InvalidArgument
from cardrites.core.files import FilePath
from cardrites.core.game.protocols import A, Game, S, V
from cardrites.core.records.playing import Bots, bot_name
from cardrites.core.rng import Seed
from cardrites.core.validation import each, instance
from cardrites.core.wording import quoted
from cardrites.lab.checkpoints import seed_for
from cardrites.lab.results import Results
from cardrites.lab.running import run_all
from cardrites.lab.tables import NUMBER, Line, Report, lines_of
from cardrites.lab.trials import COLUMNS, Measure, distinct_names, plain_number, trial_of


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
            cell: dict[str, object] = dict(zip(self.settings, self._shown(values), strict=True))
            for row in results.rows():
                if shared := cell.keys() & row.keys():
                    raise InvalidArgument(f"{min(shared)!r} names both a setting and a measure")
                yield cell | row

    def _title(self) -> str:
        seed = next(iter(self.results.values())).seed
        return f"By {', '.join(self.settings)}: seed {seed}, with the wins of the first bot"

    def _lines(self) -> Sequence[Line]:
        names = distinct_names([", ".join(map(str, self._shown(cell))) for cell in self.results])
        runs = dict(zip(names, self.results.values(), strict=True))
        wins = lines_of("wins", {name: run._share_of(run._wins(0)) for name, run in runs.items()})
        return wins + lines_of("length", {name: run.length for name, run in runs.items()}, NUMBER)

    def _shown(self, cell: tuple[Hashable, ...]) -> list[object]:
        """Give a bot by its name, as its repr may hold an address."""
        shown: list[object] = []
        for at, value in enumerate(cell):
            values = list(dict.fromkeys(other[at] for other in self.results))
            names = distinct_names([bot_name(other) for other in values])
            shown.append(names[values.index(value)] if callable(value) else value)
        return shown


def grid(
    make: Callable[..., tuple[Game[S, A, V], Bots[V, A]]],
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
    verify: bool = True,
) -> Grid[S, A, V]:
    """Simulate every combination of some settings, from the same seed.

    `settings` lists the values of each. `make` takes them as keywords, and returns a game and its
    bots. The other arguments are those of `simulate`.
    """
    if not isinstance(settings, Mapping):
        raise InvalidArgument("settings must map each setting's name to its values")
    for name in settings:
        if instance(name, str, "a setting's name") in COLUMNS or name.startswith("seat_"):
            raise InvalidArgument(f"the results have a column {name!r}: rename the setting")
    if not callable(make):
        raise InvalidArgument(f"grid takes a function that makes a game, not {quoted(make)}")
    combinations = product(*[each(values, f"the {name}") for name, values in settings.items()])
    try:
        cells = list(dict.fromkeys(combinations))
    except TypeError as error:
        advice = "list names for them, and look each up in your function"
        raise InvalidArgument(f"a setting's values must be hashable ({error}): {advice}") from None
    if not cells:
        raise InvalidArgument("each setting needs at least one value")
    seed = seed_for(seed, checkpoint)
    trials = []
    for cell in cells:
        made = make(**dict(zip(settings, cell, strict=True)))
        if not isinstance(made, tuple | list) or len(made) != 2:
            raise InvalidArgument(f"the function must give a game and its bots, not {quoted(made)}")
        trials.append(trial_of(*made, seed, rotate, mix, measure))
    kept = [dict(zip(settings, map(_as_json, cell), strict=True)) for cell in cells]
    found = run_all(
        trials,
        games,
        executor,
        start,
        batch,
        in_flight,
        progress,
        precision,
        checkpoint,
        verify,
        kept,
    )
    return Grid(tuple(settings), dict(zip(cells, found, strict=True)))


def _as_json(value: object) -> object:
    """Write a setting's value for a checkpoint. An object goes by name, as its repr may vary."""
    if isinstance(value, tuple):
        return [_as_json(item) for item in value]
    if isinstance(value, Enum):
        return value.name
    plain = plain_number(value)
    return plain if isinstance(plain, int | float | str | None) else bot_name(value)
