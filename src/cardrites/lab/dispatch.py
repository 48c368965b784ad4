"""Handing a run's games out in batches, and getting them back in order."""

import pickle
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from functools import lru_cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TypeAlias

from cardrites.core.errors import CardritesError, InvalidArgument
from cardrites.core.game.protocols import A, GameState, S, V
from cardrites.lab.trials import Batch, Trial

# Long enough to hide the cost of sending, and short enough that Ctrl-C is prompt.
_BATCH_SECONDS = 0.25
_LARGEST_BATCH = 2000
_ADVICE = "Define it at the top of a module that the workers can import, or use threads or Dask"

_Timed: TypeAlias = tuple[Batch, float]
_UNPICKLABLE = (pickle.PicklingError, AttributeError, TypeError)


class RunStopped(CardritesError, RuntimeError):
    """The executor was shut down while a run needed it."""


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
    pending: list[Future[_Timed]] = []
    games, seconds = 0, 0.0
    with _work(trial, executor) as work:
        try:
            while numbers or pending:
                while numbers and len(pending) < in_flight:
                    fitting = int(_BATCH_SECONDS * games / seconds) if seconds else 1
                    # Batches shrink towards the end, so that the workers finish together.
                    step = size or max(1, min(fitting, _LARGEST_BATCH, len(numbers) // in_flight))
                    pending.append(_submit(executor, work, numbers[:step], trial))
                    numbers = numbers[step:]
                batch, spent = _awaited(pending[0])
                del pending[0]
                games, seconds = games + len(batch.played), seconds + spent
                yield batch
        except BrokenExecutor:
            # The executor is failing the other batches itself, and trips over a cancelled one.
            pending.clear()
            raise
        finally:
            for future in pending:
                future.cancel()


def _submit(
    executor: Executor,
    work: Callable[[Sequence[int]], _Timed],
    numbers: Sequence[int],
    trial: Trial[S, A, V],
) -> Future[_Timed]:
    try:
        return executor.submit(work, numbers)
    except (pickle.PicklingError, TypeError):
        # Dask pickles a task as it takes it. Name the part that it can't.
        _pickled(trial)
        raise
    except BrokenExecutor:
        raise
    except RuntimeError as error:
        raise RunStopped(f"the run stopped, as its executor takes no more work: {error}") from error


def _awaited(future: Future[_Timed]) -> _Timed:
    # `wait` never hears of a batch that a shutdown cancelled, and some systems would miss Ctrl-C.
    while not future.done():
        wait([future], timeout=0.2)
    if future.cancelled():
        raise RunStopped("the run stopped, as its executor was shut down")
    return future.result()


@contextmanager
def _work(trial: Trial[S, A, V], executor: Executor) -> Iterator[Callable[[Sequence[int]], _Timed]]:
    if not isinstance(executor, ProcessPoolExecutor):
        yield partial(_play, trial)
        return
    # A bot may carry a large model, so each worker loads the trial once, from a private file. It
    # does so inside a task, as a worker that can't unpickle the task itself dies unheard.
    with TemporaryDirectory(prefix="cardrites-", ignore_cleanup_errors=True) as folder:
        (path := Path(folder, "trial")).write_bytes(_pickled(trial))
        yield partial(_play_stored, path)


def _play(trial: Trial[S, A, V], numbers: Sequence[int]) -> _Timed:
    start = time.perf_counter()
    return trial.play_batch(numbers), time.perf_counter() - start


def _play_stored(path: Path, numbers: Sequence[int]) -> _Timed:
    return _play(_stored(path), numbers)


@lru_cache(maxsize=1)
def _stored(path: Path) -> Trial[GameState, object, object]:
    try:
        trial: Trial[GameState, object, object] = pickle.loads(path.read_bytes())
    except (AttributeError, ImportError) as error:
        reason = f"a worker can't load the game, a bot or the measure: {error}"
        raise InvalidArgument(f"{reason}. {_ADVICE}") from error
    return trial


def _pickled(trial: Trial[S, A, V]) -> bytes:
    try:
        return pickle.dumps(trial)
    except _UNPICKLABLE:
        parts: dict[str, object] = {"the game": trial.game, "the measure": trial.measure}
        parts |= {f"the bot {name}": bot for name, bot in zip(trial.names, trial.bots, strict=True)}
        for name, part in parts.items():
            try:
                pickle.dumps(part)
            except _UNPICKLABLE as error:
                reason = f"{name} can't be pickled, to go to another process: {error}"
                raise InvalidArgument(f"{reason}. {_ADVICE}") from error
        raise
