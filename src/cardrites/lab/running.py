"""Playing the runs of a study: to a count or to a precision, and going on from a checkpoint."""

from array import array
from collections.abc import Callable, Iterator, Mapping, MutableSequence, Sequence
from concurrent.futures import Executor
from contextlib import closing, contextmanager
from math import ceil, inf, isnan
from numbers import Real
from typing import Generic, Self, TypeAlias, TypeVar

import attrs

from cardrites.core.errors import InvalidArgument
from cardrites.core.files import FilePath
from cardrites.core.game.protocols import A, S, V
from cardrites.core.validation import as_bool, as_int
from cardrites.core.wording import quoted
from cardrites.lab.checkpoints import Checkpoint, opened
from cardrites.lab.dispatch import batches
from cardrites.lab.estimates import Estimate
from cardrites.lab.progress import progress_bar
from cardrites.lab.replays import first_difference
from cardrites.lab.results import Results
from cardrites.lab.trials import Batch, Played, Trial

Found = TypeVar("Found")
Aim: TypeAlias = Callable[[Found], Estimate | Mapping[str, Estimate]]

_GAMES = 1000
_MOST_GAMES = 10**18


@attrs.frozen
class Options(Generic[Found]):
    """The arguments that every kind of study shares. `simulate` explains them, in this order."""

    games: int | None
    executor: Executor | None
    start: int
    batch: int | None
    in_flight: int
    progress: bool | None
    precision: float | None
    checkpoint: FilePath | None
    verify: bool
    aim: Aim[Found] | None

    def checked(self) -> Self:
        """Refuse a bad option. `games` and `start` are left to `numbers_of`."""
        _check_executor(self.executor)
        _check_precision(self.precision, self.aim)
        return attrs.evolve(
            self,
            verify=as_bool(self.verify, "verify"),
            batch=None if self.batch is None else as_int(self.batch, "batch", 1),
            in_flight=as_int(self.in_flight, "in_flight", 1),
        )


@attrs.define
class _Run(Generic[S, A, V]):
    """The numbers of all the games that one run may play, and those played so far."""

    trial: Trial[S, A, V]
    numbers: range
    played: list[Played] = attrs.Factory(list)
    measured: list[Mapping[str, object]] = attrs.Factory(list)
    digests: MutableSequence[int] = attrs.Factory(lambda: array("I"))
    _distinct: dict[Played, Played] = attrs.Factory(dict)

    def add(self, batch: Batch) -> None:
        # Games that ended alike share one object, to save memory.
        self.played += [self._distinct.setdefault(game, game) for game in batch.played]
        self.measured += batch.measured
        self.digests.extend(batch.digests)

    def unplayed(self, deals: int) -> range:
        """Number the games of the first deals that are still to be played."""
        return self.numbers[len(self.played) : deals * self.trial.games_per_deal]

    def results(self, deals: int) -> Results[S, A, V]:
        """Give the results of the first deals. A checkpoint may have held more."""
        size = min(len(self.numbers), deals * self.trial.games_per_deal)
        played, measured = tuple(self.played[:size]), tuple(self.measured[:size])
        return Results(self.trial, self.numbers.start, played, measured, self.digests[:size])


def run_all(
    trials: Sequence[Trial[S, A, V]],
    report: Callable[[list[Results[S, A, V]]], Found],
    options: Options[Found],
    cells: Sequence[Mapping[str, object]] = (),
) -> Found:
    """Play a run of each trial, and return what `report` makes of their results.

    With a precision, the runs all stop at the same deal, so that they can be compared deal by deal.
    In a grid, `cells` has the values of each run's settings, for the checkpoint.
    """
    options = options.checked()
    endless = options.precision is not None
    runs = [
        _Run(trial, numbers_of(options.start, options.games, trial.games_per_deal, endless))
        for trial in trials
    ]
    most_deals = max(len(run.numbers) // run.trial.games_per_deal for run in runs)
    total = None if endless else sum(len(run.numbers) for run in runs)
    with _resumed(runs, options, cells) as file, progress_bar(total, options.progress) as count:
        count(sum(len(run.played) for run in runs))
        for deals in stopping_points(options.precision, most_deals):
            for at, run in enumerate(runs):
                due = run.unplayed(deals)
                work = batches(run.trial, due, options.executor, options.batch, options.in_flight)
                with closing(work):
                    for batch in work:
                        if file is not None:
                            file.add(at, batch)
                        run.add(batch)
                        count(len(batch.played))
            found = [run.results(deals) for run in runs]
            if deals < most_deals and _is_precise(found, report, options, deals):
                break
    return report(found)


@contextmanager
def _resumed(
    runs: Sequence[_Run[S, A, V]], options: Options[Found], cells: Sequence[Mapping[str, object]]
) -> Iterator[Checkpoint[S, A, V] | None]:
    """Open the checkpoint, if there is one, and add the games that it holds to the runs."""
    if options.checkpoint is None:
        yield None
        return
    with opened(options.checkpoint, [run.trial for run in runs], runs[0].numbers.start) as file:
        for at, kept in file.read(cells or [{}] * len(runs)):
            runs[at].add(kept)
        if options.verify:
            _check_by_replay(file, runs, options)
        yield file


def _is_precise(
    found: list[Results[S, A, V]],
    report: Callable[[list[Results[S, A, V]]], Found],
    options: Options[Found],
    deals: int,
) -> bool:
    assert options.precision is not None
    if options.aim is None:
        estimates = [estimate for results in found for estimate in results.wins.values()]
    else:
        estimates = _as_estimates(options.aim(report(found)), deals)
    return all(is_within(estimate, options.precision) for estimate in estimates)


def _check_precision(precision: float | None, aim: object) -> None:
    if aim is not None and not callable(aim):
        example = 'lambda found: found.measures["score"]'
        raise InvalidArgument(f"aim must be a function, such as {example}, not {quoted(aim)}")
    if precision is None:
        if aim is not None:
            raise InvalidArgument("aim needs a precision, which says how well to know it")
        return
    if aim is None:
        most, wanted = 1.0, "a share above 0 and below 1"
    else:
        most, wanted = inf, "a number above 0"
    if not (isinstance(precision, Real) and 0 < precision < most):
        raise InvalidArgument(f"precision must be {wanted}, such as 0.01, not {quoted(precision)}")


def _as_estimates(aimed: object, deals: int) -> list[Estimate]:
    given = list(aimed.values()) if isinstance(aimed, Mapping) else [aimed]
    estimates = [value for value in given if isinstance(value, Estimate)]
    if not given or len(estimates) < len(given):
        raise InvalidArgument(f"aim must return an Estimate or a dict of them, not {quoted(aimed)}")
    if any(isnan(estimate.mean) for estimate in estimates):
        raise InvalidArgument(f"what aim returns has no finite mean after {deals:,} deals")
    return estimates


def _check_by_replay(
    file: Checkpoint[S, A, V], runs: Sequence[_Run[S, A, V]], options: Options[Found]
) -> None:
    for at, run in enumerate(runs):
        kept = Batch(run.played, run.measured, run.digests)
        numbers = run.numbers[: len(run.played)]
        change = first_difference(run.trial, numbers, kept, options.executor, options.in_flight)
        if change:
            raise file.refusal(at, change)


def stopping_points(precision: float | None, most: int) -> list[int]:
    """List the numbers of deals at which a run may stop.

    They are few, and the first is late, so that a lucky streak can seldom end a run.
    """
    if precision is None:
        return [most]
    points = []
    deals = ceil(min(most, max(100, 8 / precision)))
    while deals < most:
        points.append(deals)
        deals += deals // 4
    return [*points, most]


def is_within(estimate: Estimate, precision: float) -> bool:
    """Say whether both ends of an interval are near enough to its mean."""
    return max(estimate.high - estimate.mean, estimate.mean - estimate.low) <= precision


def numbers_of(start: int, games: int | None, per_deal: int, endless: bool = False) -> range:
    """Number the games of a run, which must be whole deals."""
    start = as_int(start, "start", 0, _MOST_GAMES)
    if games is None:
        games = _rounded_up(_MOST_GAMES if endless else _GAMES, per_deal)
    else:
        games = as_int(games, "games", 1, _MOST_GAMES)
    for name, number in (("games", games), ("start", start)):
        if number % per_deal:
            reason = f"with rotation each deal is played {per_deal} times"
            advice = f"{name} must be a multiple of that, such as {_rounded_up(number, per_deal)}"
            raise InvalidArgument(f"{reason}, and {advice}")
    return range(start, start + games)


def _rounded_up(games: int, per_deal: int) -> int:
    return (games + per_deal - 1) // per_deal * per_deal


def _check_executor(executor: object) -> None:
    if executor is not None and not isinstance(executor, Executor):
        advice = ": pass client.get_executor()" if hasattr(executor, "get_executor") else ""
        raise InvalidArgument(f"{quoted(executor)} is not a concurrent.futures.Executor{advice}")
