"""Variants side by side, on the same deals."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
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
from cardrites.lab.tables import NUMBER, Line, Report, lines_of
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
        return difference_between(
            self._run(variant), self._run(baseline), of, among=self.results.values()
        )

    def rows(self) -> Iterator[dict[str, object]]:
        """Yield the `Results.rows` of every variant, each with the variant's name as `variant`."""
        for name, results in self.results.items():
            yield from ({"variant": name} | row for row in results.rows())

    def _run(self, variant: str) -> Results[S, A, V]:
        return self.results[exactly_one_of(variant, self.results, "a variant")]

    def _title(self) -> str:
        first = next(iter(self.results.values()))
        whose = f"with the wins of {first._trial.names[0]}"
        return f"{first._size()} of each variant, seed {first.seed}, {whose}"

    def _lines(self) -> Sequence[Line]:
        runs = self.results
        baseline, *others = runs
        lines = lines_of("wins", {name: run._first_bots_wins() for name, run in runs.items()})
        lines += lines_of("change", {name: self.difference(name, baseline) for name in others})
        if any(run._for_points() for run in runs.values()):
            payoffs = {name: mean_of(run._payoffs(0)) for name, run in runs.items()}
            lines += lines_of("payoffs", payoffs, NUMBER)
        for ending in _endings(runs.values()):
            shares = {name: run._share_of(run._ending(ending)) for name, run in runs.items()}
            lines += lines_of(ending, shares)
        lines += lines_of("length", {name: run.length for name, run in runs.items()}, NUMBER)
        # Each measure becomes a group, with a line for each variant.
        measured = [
            attrs.evolve(line, group=line.name, name=name)
            for name, run in runs.items()
            for line in run._measure_lines()
        ]
        return lines + sorted(measured, key=lambda line: line.group)


def difference_between(
    one: Results[S, A, V], other: Results[S, A, V], of: str, among: Collection[Results[S, A, V]]
) -> Estimate:
    """Estimate `one` minus `other`. `of` may be any ending or measure of the runs `among`."""
    measures = [name for run in among for name in run.measures]
    figures = dict.fromkeys([*_endings(among), *measures, "wins", "payoffs", "length"])
    exactly_one_of(of, figures, "something that was measured")
    ours, theirs = (_by_deal(run, of, measures) for run in (one, other))
    pairs = [(a, b) for a, b in zip(ours, theirs, strict=True) if a is not None and b is not None]
    return difference_of(pairs, of_shares=_is_share(one, of) and _is_share(other, of))


def _by_deal(run: Results[S, A, V], of: str, measures: Collection[str]) -> Iterable[float | None]:
    if of == "wins":
        return run._wins(0)
    if of == "payoffs":
        return run._payoffs(0)
    if of == "length":
        return run._lengths()
    if of in measures:
        return [fmean(deal) if deal else None for deal in run._measure(of)]
    return run._ending(of)


def _is_share(run: Results[S, A, V], of: str) -> bool:
    if of == "payoffs":
        return not run._for_points()
    if of == "length":
        return False
    return not any(line.name == of and line.spec == NUMBER for line in run._measure_lines())


def _endings(runs: Iterable[Results[S, A, V]]) -> list[str]:
    return sorted({ending for run in runs for ending in run.endings})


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
