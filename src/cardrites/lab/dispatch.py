"""Handing a run's games out in batches, and getting them back in order."""

import pickle
import time
from collections.abc import Callable, Generator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, wait
from functools import partial
from typing import TypeAlias

from cardrites.core.errors import InvalidArgument
from cardrites.core.game.protocols import A, S, V
from cardrites.lab.trials import Batch, Trial

# Long enough to hide the cost of sending, and short enough that Ctrl-C is prompt.
_BATCH_SECONDS = 0.25
_LARGEST_BATCH = 2000
_ADVICE = "Define it at the top of a module that the workers can import, or use threads or Dask"

_Timed: TypeAlias = tuple[Batch, float]


def batches(
    trial: Trial[S, A, V],
    numbers: range,
    executor: Executor | None,
    size: int | None,
    in_flight: int,
) -> Generator[Batch, None, None]:
    """Yield the games' results in order. With no `size`, batches are sized as the run goes."""
    if executor is None:
        yield from (trial.play_batch(range(number, number + 1)) for number in numbers)
        return
    work = _work(trial, executor)
    pending: list[Future[_Timed]] = []
    games, seconds = 0, 0.0
    try:
        while numbers or pending:
            while numbers and len(pending) < in_flight:
                fitting = int(_BATCH_SECONDS * games / seconds) if seconds else 1
                # Batches shrink towards the end, so that the workers finish together.
                step = size or max(1, min(fitting, _LARGEST_BATCH, len(numbers) // in_flight))
                pending.append(_submit(executor, work, numbers[:step], trial))
                numbers = numbers[step:]
            # Without a timeout, some systems would not hear Ctrl-C.
            while not wait(pending[:1], timeout=0.2).done:
                pass
            batch, spent = pending.pop(0).result()
            games, seconds = games + len(batch[0]), seconds + spent
            yield batch
    finally:
        for future in pending:
            future.cancel()


def _submit(
    executor: Executor, work: Callable[[range], _Timed], numbers: range, trial: Trial[S, A, V]
) -> Future[_Timed]:
    try:
        return executor.submit(work, numbers)
    except (pickle.PicklingError, TypeError):
        # Dask pickles a task as it takes it. Name the part that it can't.
        _pickled(trial)
        raise


def _work(trial: Trial[S, A, V], executor: Executor) -> Callable[[range], _Timed]:
    if isinstance(executor, ProcessPoolExecutor):
        # A worker that can't unpickle its task dies unheard, so the task unpickles the trial.
        return partial(_play_pickled, _pickled(trial))
    return partial(_play, trial)


def _play(trial: Trial[S, A, V], numbers: range) -> _Timed:
    start = time.perf_counter()
    return trial.play_batch(numbers), time.perf_counter() - start


def _play_pickled(data: bytes, numbers: range) -> _Timed:
    try:
        trial = pickle.loads(data)
    except (AttributeError, ImportError) as error:
        reason = f"a worker can't load the game, a bot or the measure: {error}"
        raise InvalidArgument(f"{reason}. {_ADVICE}") from error
    return _play(trial, numbers)


def _pickled(trial: Trial[S, A, V]) -> bytes:
    parts: dict[str, object] = {"the game": trial.game, "the measure": trial.measure}
    parts |= {f"the bot {name}": bot for name, bot in zip(trial.names, trial.bots, strict=True)}
    for name, part in parts.items():
        try:
            pickle.dumps(part)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            reason = f"{name} can't be pickled, to go to another process: {error}"
            raise InvalidArgument(f"{reason}. {_ADVICE}") from error
    return pickle.dumps(trial)
