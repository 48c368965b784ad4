"""Handing a run's games out in batches, and getting them back in order."""

import pickle
import time
import traceback
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import (
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeAlias

import attrs

from cardrites.core.errors import CardritesError
from cardrites.core.game.protocols import A, S, V
from cardrites.lab.dask_clients import DaskExecutor, SharedData, is_closed
from cardrites.lab.shipping import loaded, pickled
from cardrites.lab.trials import Batch, Trial

# Long enough to hide the cost of sending, and short enough that Ctrl-C is prompt.
_BATCH_SECONDS = 0.25
_LARGEST_BATCH = 2000

_Timed: TypeAlias = tuple[Batch, float]
_Answer: TypeAlias = _Timed | CardritesError


class RunStopped(CardritesError, RuntimeError):
    """The executor was shut down while a run needed it."""


@attrs.frozen
class _Workers:
    """An executor that is ready to play one run's games."""

    submit: Callable[[Sequence[int]], Future[_Answer]]
    cancel: Callable[[Future[_Answer]], object] = Future.cancel
    is_closed: Callable[[], bool] = lambda: False


def batches(
    trial: Trial[S, A, V],
    numbers: Sequence[int],
    executor: Executor | None,
    size: int | None,
    in_flight: int,
) -> Generator[Batch, None, None]:
    """Yield the games' results in order. With no `size`, batches are sized as the run goes."""
    if executor is None or not numbers:
        yield from (trial.play_batch([number]) for number in numbers)
        return
    pending: list[Future[_Answer]] = []
    games, seconds = 0, 0.0
    with _workers(trial, executor) as workers:
        try:
            while numbers or pending:
                while numbers and len(pending) < in_flight:
                    step = size or _batch_size(games, seconds, len(numbers) // in_flight)
                    pending.append(_submit(workers, numbers[:step], trial))
                    numbers = numbers[step:]
                batch, spent = _awaited(workers, pending[0])
                del pending[0]
                games, seconds = games + len(batch.played), seconds + spent
                yield batch
        except BrokenExecutor:
            # The executor is failing the other batches itself, and trips over a cancelled one.
            pending.clear()
            raise
        finally:
            for future in pending:
                workers.cancel(future)


def _batch_size(games: int, seconds: float, fair_share: int) -> int:
    """Size a batch by the pace of the games so far, and by its share of those that are left."""
    if not seconds:
        return 1
    fitting = int(_BATCH_SECONDS * games / seconds)
    # Batches shrink towards the end, so that the workers finish together.
    return max(1, min(fitting, _LARGEST_BATCH, fair_share))


def _submit(workers: _Workers, numbers: Sequence[int], trial: Trial[S, A, V]) -> Future[_Answer]:
    try:
        return workers.submit(numbers)
    except (pickle.PicklingError, TypeError):
        # Some executors pickle a task as they take it. Name the part that they can't.
        pickled(trial)
        raise
    except BrokenExecutor:
        raise
    except Exception as error:
        if not (isinstance(error, RuntimeError) or workers.is_closed()):
            raise
        raise RunStopped(f"the run stopped, as its executor takes no more work: {error}") from error


def _awaited(workers: _Workers, future: Future[_Answer]) -> _Timed:
    # `wait` never hears of a batch that a shutdown cancelled, and some systems would miss Ctrl-C.
    while not (future.done() or workers.is_closed()):
        wait([future], timeout=0.2)
    if workers.is_closed() or future.cancelled() or isinstance(future.exception(), CancelledError):
        raise RunStopped("the run stopped, as its executor was shut down")
    answer = future.result()
    if isinstance(answer, CardritesError):
        raise answer
    return answer


def _workers(trial: Trial[S, A, V], executor: Executor) -> AbstractContextManager[_Workers]:
    if isinstance(executor, ProcessPoolExecutor):
        return _processes(trial, executor)
    if isinstance(executor, DaskExecutor):
        return _dask(trial, executor)
    return nullcontext(_Workers(lambda numbers: executor.submit(_play, trial, numbers)))


@contextmanager
def _processes(trial: Trial[S, A, V], executor: Executor) -> Iterator[_Workers]:
    # Each worker loads the trial from a private file. It does so inside a task, as a worker that
    # can't unpickle the task itself dies unheard.
    with TemporaryDirectory(prefix="cardrites-", ignore_cleanup_errors=True) as folder:
        path = Path(folder, "trial")
        path.write_bytes(pickled(trial))
        yield _Workers(lambda numbers: executor.submit(_play_stored, path, numbers))


@contextmanager
def _dask(trial: Trial[S, A, V], executor: DaskExecutor) -> Iterator[_Workers]:
    if is_closed(executor):
        raise RunStopped("the run stopped, as its executor or its client is closed")
    shared = SharedData(executor, pickled(trial, import_module("cloudpickle").dumps))
    try:
        submit = partial(shared.submit, _play_sent)
        yield _Workers(submit, cancel=lambda future: None, is_closed=partial(is_closed, executor))
    finally:
        shared.withdraw()


def _play(trial: Trial[S, A, V], numbers: Sequence[int]) -> _Answer:
    start = time.perf_counter()
    return trial.play_batch(numbers), time.perf_counter() - start


def _play_stored(path: Path, numbers: Sequence[int]) -> _Answer:
    return _play(loaded(str(path), path.read_bytes), numbers)


def _play_sent(key: str, data: bytes, numbers: Sequence[int]) -> _Answer:
    """Return an error of ours, as Dask would log a traceback for each batch that raised it."""
    try:
        return _play(loaded(key, lambda: data), numbers)
    except CardritesError as error:
        if error.__cause__ is not None:
            cause = "".join(traceback.format_exception(error.__cause__))
            error.add_note(f"On the worker:\n{cause}")
        return error
