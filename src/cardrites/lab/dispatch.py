"""Handing a run's games out in batches, and getting them back in order."""

from collections.abc import Callable, Generator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import closing, suppress

import attrs

from cardrites.core.errors import CardritesError
from cardrites.core.game.protocols import A, S, V
from cardrites.lab.trials import Batch, OutOfDate, Trial
from cardrites.lab.workers import Answer, DaskClient, opened, ready

# Long enough to hide the cost of sending, and short enough that Ctrl-C is prompt.
_BATCH_SECONDS = 0.25
_LARGEST_BATCH = 2000


class RunStopped(CardritesError, RuntimeError):
    """The executor was shut down while a run needed it."""


@attrs.frozen
class Dispatcher:
    """Where games are played. With no `size`, batches are sized as a run goes."""

    executor: Executor | DaskClient | None = None
    size: int | None = None
    in_flight: int = 1

    def batches(
        self, trial: Trial[S, A, V], numbers: Sequence[int]
    ) -> Generator[Batch, None, None]:
        """Yield the games' results in order."""
        if self.executor is None or not numbers:
            yield from (trial.play_batch([number]) for number in numbers)
            return
        with suppress(OutOfDate), closing(self._sent(trial, numbers, by_value=False)) as sent:
            for batch in sent:
                numbers = numbers[len(batch.played) :]
                yield batch
        if numbers:
            yield from self._sent(trial, numbers, by_value=True)

    def _sent(
        self, trial: Trial[S, A, V], numbers: Sequence[int], *, by_value: bool
    ) -> Generator[Batch, None, None]:
        assert self.executor is not None
        self._check_open()
        pending: list[Future[Answer]] = []
        games, seconds = 0, 0.0
        with ready(trial, self.executor, by_value=by_value) as submit:
            try:
                while numbers or pending:
                    while numbers and len(pending) < self.in_flight:
                        size = self.size or self._fitting_size(games, seconds, len(numbers))
                        pending.append(self._submitted(submit, numbers[:size]))
                        numbers = numbers[size:]
                    batch, spent = opened(self._awaited(pending[0]), trial)
                    del pending[0]
                    games, seconds = games + len(batch.played), seconds + spent
                    yield batch
            except BrokenExecutor:
                # The executor is failing the other batches itself, and trips over a cancelled one.
                pending.clear()
                raise
            finally:
                # Dask drops a task when its future is dropped.
                for future in pending if isinstance(self.executor, Executor) else ():
                    future.cancel()
                pending.clear()

    def _fitting_size(self, games: int, seconds: float, left: int) -> int:
        if not seconds:
            return 1
        # Batches shrink towards the end, so that the workers finish together.
        fitting, fair_share = int(_BATCH_SECONDS * games / seconds), left // self.in_flight
        return max(1, min(fitting, _LARGEST_BATCH, fair_share))

    def _submitted(
        self, submit: Callable[[Sequence[int]], Future[Answer]], numbers: Sequence[int]
    ) -> Future[Answer]:
        try:
            return submit(numbers)
        except BrokenExecutor:
            raise
        except Exception as error:
            reason = f"the run stopped, as its executor takes no more work: {error}"
            raise RunStopped(reason) from error

    def _awaited(self, future: Future[Answer]) -> Answer:
        # Some systems would miss Ctrl-C in one long wait.
        while not future.done():
            self._check_open()
            with suppress(TimeoutError, CancelledError):
                future.exception(timeout=0.2)
        try:
            return future.result()
        except CancelledError:
            raise RunStopped("the run stopped, as its executor was shut down") from None
        finally:
            self._check_open()

    def _check_open(self) -> None:
        if isinstance(self.executor, DaskClient) and self.executor.status in ("closing", "closed"):
            raise RunStopped("the run stopped, as its executor, a Dask client, is closed")
