"""Each kind of executor, made ready to play one run's games."""

import pickle
import time
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Protocol, TypeAlias, runtime_checkable

import attrs

from cardrites.core.errors import CardritesError
from cardrites.core.game.protocols import A, S, V
from cardrites.core.records.playing import BotError
from cardrites.lab.trials import Batch, Trial

# Dask warns of a task of over 10 MB.
_PIECE_BYTES = 4_000_000

Timed: TypeAlias = tuple[Batch, float]
Answer: TypeAlias = Timed | bytes


@runtime_checkable
class DaskClient(Protocol):
    """What the lab uses of a `distributed.Client`. Its futures act as `concurrent.futures`' do."""

    status: str

    def get_executor(self) -> Executor: ...

    def submit(
        self, work: Callable[..., object], /, *given: object, pure: bool
    ) -> Future[Answer]: ...


@contextmanager
def ready(
    trial: Trial[S, A, V], executor: Executor | DaskClient, *, by_value: bool
) -> Iterator[Callable[[Sequence[int]], Future[Answer]]]:
    """Give a function that submits some games. Where it can, it sends the bots only once."""
    if isinstance(executor, ThreadPoolExecutor):
        yield lambda numbers: executor.submit(_play, trial, numbers)
        return
    from cardrites.lab.shipping import packed  # It needs an extra.

    key, data = packed(trial, by_value=by_value)
    if isinstance(executor, ProcessPoolExecutor):
        with TemporaryDirectory(prefix="cardrites-", ignore_cleanup_errors=True) as folder:
            (path := Path(folder, "run")).write_bytes(data)
            yield lambda numbers: executor.submit(_play_sent, key, numbers, path)
    elif isinstance(executor, Executor):
        yield lambda numbers: executor.submit(_play_sent, key, numbers, data)
    else:
        # Unlike scattered data, a task's result is made again if the worker that holds it dies.
        submit = partial(executor.submit, pure=False)
        starts = range(0, len(data), _PIECE_BYTES)
        pieces = [submit(bytes, data[start : start + _PIECE_BYTES]) for start in starts]
        whole = submit(b"".join, pieces)
        yield lambda numbers: submit(_play_sent, key, numbers, whole)


def opened(answer: Answer, trial: Trial[S, A, V]) -> Timed:
    """Return a worker's games, or raise its error."""
    sent: Timed | _Failure | CardritesError
    sent = pickle.loads(answer) if isinstance(answer, bytes) else answer
    if isinstance(sent, _Failure):
        record = trial.dealt(trial.seed_of(sent.number))
        for line in sent.lines[len(record.lines) :]:
            record = record.apply(line)
        error = BotError(sent.message, record)
        error.add_note(f"On the worker:\n{sent.traceback}")
        raise error
    if isinstance(sent, CardritesError):
        raise sent
    return sent


@attrs.frozen
class _Failure:
    """A `BotError`, with its record as text, as a worker may have copies of the classes."""

    message: str
    number: int
    lines: Sequence[str]
    traceback: str


def _play(trial: Trial[S, A, V], numbers: Iterable[int]) -> Answer:
    start = time.perf_counter()
    return trial.play_batch(numbers), time.perf_counter() - start


def _play_sent(key: str, numbers: Sequence[int], run: bytes | Path) -> Answer:
    """Return an error of ours, as Dask would log a traceback for each batch that raised it."""
    from cardrites.lab.shipping import dumps, unpacked

    unplayed = iter(numbers)
    try:
        trial = unpacked(key, lambda: run if isinstance(run, bytes) else run.read_bytes())
        return dumps(_play(trial, unplayed))
    except BotError as error:
        number = numbers[-1 - len(list(unplayed))]
        return dumps(_Failure(str(error), number, error.record.lines, traceback.format_exc()))
    except CardritesError as error:
        return dumps(error)
