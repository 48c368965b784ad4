"""Playing the runs of a study: to a count or to a precision, and going on from a checkpoint."""

from array import array
from collections.abc import Callable, Iterator, Mapping, MutableSequence, Sequence
from concurrent.futures import Executor
from contextlib import ExitStack, closing
from math import ceil, inf, isnan
from numbers import Real
from typing import Generic, TypeAlias, TypeVar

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


@attrs.define
class _Gathered(Generic[S, A, V]):
    trial: Trial[S, A, V]
    numbers: range
    played: list[Played] = attrs.Factory(list)
    measured: list[Mapping[str, object]] = attrs.Factory(list)
    digests: MutableSequence[int] = attrs.Factory(lambda: array("I"))
    shared: dict[Played, Played] = attrs.Factory(dict)

    def add(self, batch: Batch) -> None:
        self.played += [self.shared.setdefault(each, each) for each in batch.played]
        self.measured += batch.measured
        self.digests.extend(batch.digests)

    def within(self, deals: int) -> range:
        return self.numbers[: deals * self.trial.games_per_deal]

    def results(self, deals: int) -> Results[S, A, V]:
        size = len(self.within(deals))
        kept = tuple(self.played[:size]), tuple(self.measured[:size]), self.digests[:size]
        return Results(self.trial, self.numbers.start, *kept)


def run_all(
    trials: Sequence[Trial[S, A, V]],
    report: Callable[[list[Results[S, A, V]]], Found],
    *,
    games: int | None,
    executor: Executor | None,
    start: int,
    batch: int | None,
    in_flight: int,
    progress: bool | None,
    precision: float | None,
    aim: Aim[Found] | None,
    checkpoint: FilePath | None,
    verify: bool,
    cells: Sequence[Mapping[str, object]] = (),
) -> Found:
    """Play some runs. To a precision, they all stop at the same deal, and so stay paired."""
    _check_executor(executor)
    _check_precision(precision, aim)
    verify = as_bool(verify, "verify")
    size = None if batch is None else as_int(batch, "batch", 1)
    in_flight, endless = as_int(in_flight, "in_flight", 1), precision is not None
    runs = [_Gathered(t, numbers_of(start, games, t.games_per_deal, endless)) for t in trials]
    stops = looks(precision, max(len(run.numbers) // run.trial.games_per_deal for run in runs))
    total = None if endless else sum(len(run.numbers) for run in runs)
    with ExitStack() as stack:
        file = None
        if checkpoint is not None:
            file = stack.enter_context(opened(checkpoint, trials, runs[0].numbers.start))
            for at, kept in file.read(cells or [{}] * len(trials)):
                runs[at].add(kept)
            if verify:
                _check_by_replay(file, runs, executor, in_flight)
        count = stack.enter_context(progress_bar(total, progress))
        count(sum(len(run.played) for run in runs))
        for deals in stops:
            for at, run in enumerate(runs):
                due = run.within(deals)[len(run.played) :]
                with closing(batches(run.trial, due, executor, size, in_flight)) as work:
                    for new in work:
                        if file:
                            file.add(at, new)
                        run.add(new)
                        count(len(new.played))
            found = [run.results(deals) for run in runs]
            if precision is None or deals == stops[-1]:
                break
            if aim is None:
                aimed = [estimate for results in found for estimate in results.wins.values()]
            else:
                aimed = _estimates(aim(report(found)), deals)
            if all(is_within(estimate, precision) for estimate in aimed):
                break
    return report(found)


def _check_precision(precision: float | None, aim: object) -> None:
    if aim is not None and not callable(aim):
        example = 'lambda found: found.measures["score"]'
        raise InvalidArgument(f"aim must be a function, such as {example}, not {quoted(aim)}")
    if precision is None:
        if aim is not None:
            raise InvalidArgument("aim needs a precision, which says how well to know it")
        return
    most, wanted = (
        (1.0, "a share above 0 and below 1") if aim is None else (inf, "a number above 0")
    )
    if not (isinstance(precision, Real) and 0 < precision < most):
        raise InvalidArgument(f"precision must be {wanted}, such as 0.01, not {quoted(precision)}")


def _estimates(aimed: object, deals: int) -> list[Estimate]:
    given = list(aimed.values()) if isinstance(aimed, Mapping) else [aimed]
    estimates = [each for each in given if isinstance(each, Estimate)]
    if not given or len(estimates) < len(given):
        raise InvalidArgument(f"aim must return an Estimate or a dict of them, not {quoted(aimed)}")
    if any(isnan(estimate.mean) for estimate in estimates):
        raise InvalidArgument(f"what aim returns has no finite mean after {deals:,} deals")
    return estimates


def _check_by_replay(
    file: Checkpoint[S, A, V],
    runs: Sequence[_Gathered[S, A, V]],
    executor: Executor | None,
    in_flight: int,
) -> None:
    for at, run in enumerate(runs):
        kept = Batch(run.played, run.measured, run.digests)
        numbers = run.numbers[: len(run.played)]
        if change := first_difference(run.trial, numbers, kept, executor, in_flight):
            raise file.refusal(at, change)


def looks(precision: float | None, most: int) -> list[int]:
    """List the numbers of deals at which a run may stop.

    They are few, and the first is late, so that a lucky streak can seldom end a run.
    """
    if precision is None:
        return [most]
    return [*_growing(ceil(min(most, max(100, 8 / precision))), most), most]


def is_within(estimate: Estimate, precision: float) -> bool:
    """Say whether both ends of an interval are near enough to its mean."""
    return max(estimate.high - estimate.mean, estimate.mean - estimate.low) <= precision


def numbers_of(start: int, games: int | None, per_deal: int, endless: bool = False) -> range:
    """Number the games of a run, which must be whole deals."""
    start, usual = as_int(start, "start", 0, _MOST_GAMES), _MOST_GAMES if endless else _GAMES
    games = usual + -usual % per_deal if games is None else as_int(games, "games", 1, _MOST_GAMES)
    for name, number in (("games", games), ("start", start)):
        if number % per_deal:
            reason = f"with rotation each deal is played {per_deal} times"
            advice = f"{name} must be a multiple of that, such as {number + -number % per_deal}"
            raise InvalidArgument(f"{reason}, and {advice}")
    return range(start, start + games)


def _growing(deals: int, most: int) -> Iterator[int]:
    while deals < most:
        yield deals
        deals += deals // 4


def _check_executor(executor: object) -> None:
    if executor is not None and not isinstance(executor, Executor):
        advice = ": pass client.get_executor()" if hasattr(executor, "get_executor") else ""
        raise InvalidArgument(f"{quoted(executor)} is not a concurrent.futures.Executor{advice}")
