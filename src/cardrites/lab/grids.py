"""A run for every combination of some settings."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from enum import Enum
from itertools import product
from typing import Generic, Unpack, final

import attrs

from cardrites.core.errors import InvalidArgument
from cardrites.core.estimates import Estimate
from cardrites.core.game.protocols import A, S, V
from cardrites.core.records.playing import Bots, bot_name
from cardrites.core.validation import as_instance, as_tuple
from cardrites.core.wording import quoted
from cardrites.lab.differences import difference_between, side_by_side
from cardrites.lab.options import Options
from cardrites.lab.results import Results
from cardrites.lab.running import run_all
from cardrites.lab.tables import Line, Report
from cardrites.lab.trials import Dealer, check_column_name, distinct_names, plain_number


@final
@attrs.frozen(repr=False)
class Grid(Report, Generic[S, A, V]):
    """What `grid` found. Print it to see its runs side by side, as `compare` sets them.

    Attributes:
        settings: The names of the settings, in the order in which they were given.
        results: The `Results` of each run. The key is a tuple with the value of each setting.
    """

    settings: tuple[str, ...]
    results: Mapping[tuple[Hashable, ...], Results[S, A, V]] = attrs.field(hash=False)

    def difference(self, run: Hashable, baseline: Hashable, of: str = "wins") -> Estimate:
        """Estimate a figure of one run minus the same figure of another, deal by deal.

        Args:
            run: The run's key in `results`, such as `(2, 21)`. If the grid has only one setting,
                its value alone will do.
            baseline: The key of the run to subtract.
            of: What to compare: `"wins"` or `"payoffs"`, which are those of the first bot,
                `"length"`, or the name of a measure or an ending.

        Raises:
            InvalidArgument: If no run has such a key, or `of` names nothing that was found. Also
                if the seats were rotated and the two runs have different numbers of seats.
        """
        one, other = self._run(run), self._run(baseline)
        if one._trial.games_per_deal != other._trial.games_per_deal:
            raise InvalidArgument("with rotation, the two runs must have the same number of seats")
        return difference_between(one, other, of, among=self.results.values())

    def _run(self, cell: Hashable) -> Results[S, A, V]:
        with suppress(TypeError):  # It can't be hashed, and so is no run's.
            for key in (cell, (cell,)):
                if isinstance(key, tuple) and key in self.results:
                    return self.results[key]
        wanted = f"give its {', '.join(self.settings)}, such as {quoted(next(iter(self.results)))}"
        raise InvalidArgument(f"the grid has no run for {quoted(cell)}: {wanted}")

    def rows(self) -> Iterator[dict[str, object]]:
        """Yield the `Results.rows` of every run, each with the values of the run's settings."""
        for values, results in self.results.items():
            cell: dict[str, object] = dict(zip(self.settings, self._shown(values), strict=True))
            for row in results.rows():
                shared = cell.keys() & row.keys()
                if shared:
                    raise InvalidArgument(f"{min(shared)!r} names both a setting and a measure")
                yield cell | row

    def _title(self) -> str:
        seed = next(iter(self.results.values())).seed
        return f"By {', '.join(self.settings)}: seed {seed}, with the wins of the first bot"

    def _lines(self) -> Sequence[Line]:
        names = distinct_names([", ".join(map(str, self._shown(cell))) for cell in self.results])
        return side_by_side(dict(zip(names, self.results.values(), strict=True)))

    def _shown(self, cell: tuple[Hashable, ...]) -> list[object]:
        """List a run's settings. A bot goes by its name, as its repr may hold an address."""
        shown: list[object] = list(cell)
        for at, value in enumerate(cell):
            if callable(value):
                values = list(dict.fromkeys(other[at] for other in self.results))
                names = distinct_names([bot_name(other) for other in values])
                shown[at] = names[values.index(value)]
        return shown


def grid(
    make: Callable[..., tuple[Dealer[S, A, V], Bots[V, A]]],
    settings: Mapping[str, Iterable[Hashable]],
    **options: Unpack[Options[S, A, V, Grid[S, A, V]]],
) -> Grid[S, A, V]:
    """Run `simulate` for every combination of some settings, each time from the same seed.

    Args:
        make: A function that takes one value of each setting, as keyword arguments, and returns a
            pair: the game and its bots.
        settings: The name of each setting, and the values to try.
        **options: Those of `simulate`. `games` is for each combination.

    Raises:
        InvalidArgument: If a setting has no values, has a value that can't be hashed, or has the
            name of a column of the results, such as `seed`. The errors of `simulate` apply too.

    Examples:
        >>> from cardrites import bots, dream, lab
        >>> def make(players, target):
        ...     return dream.Game(players, dream.Rules(target=target)), bots.random
        >>> found = lab.grid(make, {"players": [2, 3], "target": [15, 21]}, games=10, seed=1)
        >>> found.results[3, 21].length
        44.200 (41.226 to 47.174)
    """
    cells = _combinations(settings)
    if not callable(make):
        raise InvalidArgument(f"grid takes a function that makes a game, not {quoted(make)}")
    tables = [make(**dict(zip(settings, cell, strict=True))) for cell in cells]
    for made in tables:
        if not isinstance(made, tuple | list) or len(made) != 2:
            raise InvalidArgument(f"the function must give a game and its bots, not {quoted(made)}")
    return run_all(
        tables,
        lambda runs: Grid(tuple(settings), dict(zip(cells, runs, strict=True))),
        options,
        [dict(zip(settings, map(_as_json, cell), strict=True)) for cell in cells],
    )


def _combinations(settings: Mapping[str, Iterable[Hashable]]) -> list[tuple[Hashable, ...]]:
    if not isinstance(settings, Mapping):
        raise InvalidArgument("settings must map each setting's name to its values")
    for name in settings:
        check_column_name(as_instance(name, str, "a setting's name"), "setting")
    choices = [as_tuple(values, f"the {name}") for name, values in settings.items()]
    try:
        cells = list(dict.fromkeys(product(*choices)))
    except TypeError as error:
        advice = "list names for them, and look each up in your function"
        raise InvalidArgument(f"a setting's values must be hashable ({error}): {advice}") from None
    if not cells:
        raise InvalidArgument("each setting needs at least one value")
    return cells


def _as_json(value: object) -> object:
    """Write a setting's value for a checkpoint. An object goes by name, as its repr may vary."""
    if isinstance(value, tuple):
        return [_as_json(item) for item in value]
    if isinstance(value, Enum):
        return value.name
    plain = plain_number(value)
    return plain if isinstance(plain, int | float | str | None) else bot_name(value)
