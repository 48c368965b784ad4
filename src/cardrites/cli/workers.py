"""A pool of processes that leaves nothing running, and prints nothing, however the command ends."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

from cardrites.core.errors import CardritesError

P = ParamSpec("P")
T = TypeVar("T")


@contextmanager
def workers(jobs: int) -> Iterator[Executor | None]:
    """Give a pool of so many processes or, for one job, none."""
    if jobs == 1:
        yield None
        return
    with _Pool(jobs, multiprocessing.get_context("spawn"), _start_worker) as pool:
        try:
            yield pool
        except BaseException as error:
            # A bot may hang, so no batch is waited for.
            for worker in multiprocessing.active_children():
                worker.kill()
            if isinstance(error, BrokenExecutor):
                raise CardritesError("a worker was killed, perhaps for want of memory") from error
            raise


class _Pool(ProcessPoolExecutor):
    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        # This may start a worker, which inherits the blocked signals.
        with _ctrl_c_held_back():
            task = super().submit(fn, *args, **kwargs)
        # Python 3.11 prints a traceback if a pool breaks with a cancelled task in it. So callers
        # get a copy of each future, which is already running and can't be cancelled.
        copy: Future[T] = Future()
        copy.set_running_or_notify_cancel()

        def pass_on(done: Future[T]) -> None:
            error = done.exception()
            if error is None:
                copy.set_result(done.result())
            else:
                copy.set_exception(error)

        task.add_done_callback(pass_on)
        return copy


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker() -> None:
    """Ignore Ctrl-C, which the parent handles. Exit when the parent exits."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def follow_the_command() -> None:
        if (command := multiprocessing.parent_process()) is not None:
            command.join()
            os._exit(1)

    threading.Thread(target=follow_the_command, daemon=True).start()
