"""Submitting to the client behind Dask's executor, with one piece of data that all tasks share.

The executor alone would send the data with every task, and logs a traceback for each task that is
cancelled as it ends.
"""

from __future__ import annotations

import secrets
import time
from collections.abc import Awaitable, Callable, Generator, Mapping, Sequence
from concurrent.futures import CancelledError, Future
from typing import TYPE_CHECKING, Protocol, TypeVar, runtime_checkable

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

_PATIENCE_SECONDS = 2

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class _Task(Protocol[T_co]):
    def __await__(self) -> Generator[object, None, T_co]: ...

    def exception(self) -> Awaitable[object]: ...

    def cancel(self) -> object: ...


class _Loop(Protocol):
    asyncio_loop: AbstractEventLoop


class _Client(Protocol):
    status: str
    loop: _Loop

    def submit(self, work: Callable[..., T], /, *given: object, **options: object) -> _Task[T]: ...


@runtime_checkable
class DaskExecutor(Protocol):
    """These members are private. An executor without them is used as any other is."""

    _client: _Client
    _kwargs: Mapping[str, object]
    _shutdown: bool


def is_closed(executor: DaskExecutor) -> bool:
    """Say whether the executor or its client has been shut down."""
    return executor._shutdown or executor._client.status in ("closing", "closed")


class SharedData:
    """Bytes on a cluster, which each worker fetches once."""

    def __init__(self, executor: DaskExecutor, data: bytes) -> None:
        self._executor = executor
        self._key = f"cardrites-{secrets.token_hex(16)}"
        self._is_withdrawn = False
        self._fetching = 0
        # Unlike scattered data, a task's result is made again if the worker that holds it dies.
        self._data = executor._client.submit(bytes, data, key=self._key, **executor._kwargs)

    def submit(
        self, work: Callable[[str, bytes, Sequence[int]], T], numbers: Sequence[int]
    ) -> Future[T]:
        """Have a worker call a function with a name for the data, the data and some numbers."""
        from asyncio import run_coroutine_threadsafe  # It is slow to import.

        client, options = self._executor._client, self._executor._kwargs
        task = client.submit(work, self._key, self._data, numbers, **options)
        return run_coroutine_threadsafe(self._result(task), client.loop.asyncio_loop)

    def withdraw(self) -> None:
        """Drop the data, and so cancel every task that still needs it."""
        self._is_withdrawn = True
        deadline = time.monotonic() + _PATIENCE_SECONDS
        # Dask logs an error if a task is cancelled while its result is on the way.
        while self._fetching and time.monotonic() < deadline:
            time.sleep(0.01)
        if self._executor._client.status == "running":
            self._data.cancel()

    async def _result(self, task: _Task[T]) -> T:
        await task.exception()  # It waits for the task to end, and fetches nothing.
        self._fetching += 1
        try:
            if self._is_withdrawn:
                raise CancelledError
            return await task
        finally:
            self._fetching -= 1
