"""The `cardrites` command. Private: its flags and exit codes are the interface."""

import errno
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NoReturn

from cardrites.cli.console import Console
from cardrites.cli.own_games import place_of
from cardrites.cli.parser import build_parser
from cardrites.core.errors import CardritesError

FAILED = 1
INTERRUPTED = 130
PIPE_CLOSED = 141
TERMINATED = 143


class _Terminated(KeyboardInterrupt):
    """SIGTERM, which leaves as tidily as Ctrl-C does."""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit code."""
    if sys.stdout is None:
        Console.complain("standard output is closed: send it to a file or to /dev/null")
        return FAILED
    console = Console()
    options = build_parser().parse_args(arguments)
    try:
        with _sigterm_as_interrupt():
            options.run(options, console)
            sys.stdout.flush()
    except _Terminated:
        console.complain("terminated")
        return TERMINATED
    except KeyboardInterrupt:
        console.complain("interrupted")
        return INTERRUPTED
    except CardritesError as error:
        console.complain(f"{error}{place_of(error.__cause__)}")
        return FAILED
    except OSError as error:
        # Python flushes once more on the way out, and would report the same fault again.
        _abandon_output()
        if _is_a_closed_pipe(error):
            return PIPE_CLOSED
        reason = error.strerror or str(error)
        console.complain(f"{error.filename}: {reason}" if error.filename else reason)
        return FAILED
    return 0


@contextmanager
def _sigterm_as_interrupt() -> Iterator[None]:
    def terminate(*_: object) -> NoReturn:
        raise _Terminated

    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, terminate)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def _is_a_closed_pipe(error: OSError) -> bool:
    # Windows calls a write to a closed pipe an invalid argument, and names no file.
    if os.name == "nt" and error.errno == errno.EINVAL and not error.filename:
        return True
    return isinstance(error, BrokenPipeError)


def _abandon_output() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
