"""The `cardrites` command. Private: its flags and exit codes are the interface."""

import os
import sys
from collections.abc import Sequence

from cardrites.cli.console import Console
from cardrites.cli.parser import build_parser
from cardrites.core.errors import CardritesError

FAILED, INTERRUPTED, PIPE_CLOSED = 1, 130, 141


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit code."""
    console = Console()
    options = build_parser().parse_args(arguments)
    try:
        options.run(options, console)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except CardritesError as error:
        console.complain(str(error))
        return FAILED
    except OSError as error:
        # Python flushes once more on the way out, and would report the same fault again.
        _abandon_output()
        if isinstance(error, BrokenPipeError):
            return PIPE_CLOSED
        console.complain(": ".join(filter(None, [error.filename, error.strerror or str(error)])))
        return FAILED
    return 0


def _abandon_output() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
