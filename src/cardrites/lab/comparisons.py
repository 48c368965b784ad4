"""Variants side by side, on the same deals."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor
from statistics import fmean
from typing import Generic, final

import attrs

from cardrites.core.errors import InvalidArgument
from cardrites.core.files import FilePath
from cardrites.core.game.protocols import A, Game, S, V, check_game_object
from cardrites.core.records.playing import Bots
from cardrites.core.rng import Seed
from cardrites.core.validation import as_instance, exactly_one_of
from cardrites.lab.checkpoints import seed_for
from cardrites.lab.estimates import Estimate, difference_of, mean_of
from cardrites.lab.results import Results
from cardrites.lab.running import Aim, Options, run_all
from cardrites.lab.tables import NUMBER, SHARE, Line, Report, lines_of
from cardrites.lab.trials import Measure, trial_of


@final
@attrs.frozen(repr=False)
class Comparison(Report, Generic[S, A, V]):
    """What `compare` found. Print it to see a table that sets the variants side by side.

    The wins in the table are those of the first bot. Its `change` lines give each variant's wins
    minus those of the first variant.

    Attributes:
        results: The `Results` of each variant, by the variant's name.
    """

    results: Mapping[str, Results[S, A, V]] = attrs.field(hash=False)

    def difference(self, variant: str, baseline: str, of: str = "wins") -> Estimate:
        """Estimate a figure of one variant minus the same figure of another.

        The two are subtracted deal by deal, so the luck that they share cancels out. If the
        interval leaves out 0, the difference is unlikely to be chance.

        Args:
            variant: The name of a variant.
            baseline: The name of the variant to subtract.
            of: What to compare: `"wins"` or `"payoffs"`, which are those of the first bot,
                `"length"`, or the name of a measure or an ending.

        Raises:
            InvalidArgument: If no variant has such a name, or `of` names nothing that was found.
        """
        one, other = (self._values(name, of) for name in (variant, baseline))
        pairs = [(a, b) for a, b in zip(one, other, strict=True) if a is not None and b is not None]
        return difference_of(
            pairs, of_shares=all(self._is_share(name, of) for name in (variant, baseline))
        )

    def rows(self) -> Iterator[dict[str, object]]:
        """Yield the `Results.rows` of every variant, each with the variant's name as `variant`."""
        for name, results in self.results.items():
            yield from ({"variant": name} | row for row in results.rows())

    def _values(self, variant: str, of: str) -> Iterable[float | None]:
        run = self.results[exactly_one_of(variant, self.results, "a variant")]
        values: dict[str, Iterable[float | None]] = {e: run._ending(e) for e in self._endings()}
        values |= {
            name: _means(run._measure(name)) for r in self.results.values() for name in r.measures
        }
        values |= {"wins": run._wins(0), "payoffs": run._payoffs(0), "length": run._lengths()}
        return values[exactly_one_of(of, values, "something that was measured")]

    def _is_share(self, variant: str, of: str) -> bool:
        run = self.results[variant]
        measured = {line.name: line.spec == SHARE for line in run._measure_lines()}
        kinds = {"wins": True, "payoffs": not run._for_points(), "length": False}
        return (measured | kinds).get(of, True)

    def _endings(self) -> list[str]:
        return sorted({ending for run in self.results.values() for ending in run.endings})

    def _title(self) -> str:
        first = next(iter(self.results.values()))
        whose = f"with the wins of {first._trial.names[0]}"
        return f"{first._size()} of each variant, seed {first.seed}, {whose}"

    def _lines(self) -> Sequence[Line]:
        runs = self.results
        baseline, *others = runs
        lines = lines_of("wins", {name: run._share_of(run._wins(0)) for name, run in runs.items()})
        lines += lines_of("change", {name: self.difference(name, baseline) for name in others})
        if any(run._for_points() for run in runs.values()):
            payoffs = {name: mean_of(run._payoffs(0)) for name, run in runs.items()}
            lines += lines_of("payoffs", payoffs, NUMBER)
        for ending in self._endings():
            lines += lines_of(ending, {n: r._share_of(r._ending(ending)) for n, r in runs.items()})
        lines += lines_of("length", {name: run.length for name, run in runs.items()}, NUMBER)
        measured = [
            attrs.evolve(line, group=line.name, name=name)
            for name, run in runs.items()
            for line in run._measure_lines()
        ]
        return lines + sorted(measured, key=lambda line: line.group)


def _means(deals: Iterable[Sequence[float]]) -> Iterator[float | None]:
    return (fmean(deal) if deal else None for deal in deals)


def compare(
    variants: Mapping[str, Game[S, A, V]],
    bots: Bots[V, A],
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
    aim: Aim[Comparison[S, A, V]] | None = None,
) -> Comparison[S, A, V]:
    """Play several variants of a game on the same deals, to see what a house rule changes.

    The keyword arguments and the errors are those of `simulate`. `games` is for each variant.

    Args:
        variants: A name for each variant, and its game. The printed table measures the others
            against the first.
        bots: The bots that play every variant, given as for `simulate`.

    Examples:
        >>> from cardrites import bots, dream, lab
        >>> variants = {"usual": dream.Game(2), "to 30": dream.Game(2, dream.Rules(target=30))}
        >>> found = lab.compare(variants, bots.random, games=50, seed=1)
        >>> found.difference("to 30", "usual", of="length")
        2.260 (-0.260 to 4.446)
    """
    if not isinstance(variants, Mapping) or not variants:
        raise InvalidArgument("variants must map a name to each game, and there must be some")
    for name, game in variants.items():
        as_instance(name, str, "a variant's name")
        check_game_object(game)
    if rotate and len({game.players for game in variants.values()}) > 1:
        raise InvalidArgument("with rotation, the variants must have the same number of seats")
    seed = seed_for(seed, checkpoint)
    trials = [trial_of(game, bots, seed, rotate, mix, measure) for game in variants.values()]
    options = Options(
        games, executor, start, batch, in_flight, progress, precision, checkpoint, verify, aim
    )
    return run_all(trials, lambda runs: Comparison(dict(zip(variants, runs, strict=True))), options)
