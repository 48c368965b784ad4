"""A file that keeps a study's games so far, under a line that says which experiment it is."""

import json
import os
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from fractions import Fraction
from numbers import Real
from pathlib import Path
from typing import Generic, TypeAlias

import attrs

from cardrites.core.errors import FormatError, InvalidArgument
from cardrites.core.files import FilePath, as_path, check_format, is_special, write_file
from cardrites.core.game.outcome import Outcome
from cardrites.core.game.protocols import A, S, V
from cardrites.core.game.settings import settings_of
from cardrites.core.locks import locked
from cardrites.core.rng import Rng, Seed
from cardrites.core.validation import as_instance, as_int, type_name
from cardrites.lab.fingerprints import Fingerprint
from cardrites.lab.trials import NO_DIGEST, Batch, Played, Trial, plain_number

FORMAT = 3
_MARK = "cardrites checkpoint"
_NO_MEASURE_IN_FORMAT_1 = "dc937b59892604f5"
_LONGEST_LINE = 1_000_000

_Description: TypeAlias = dict[str, object]
"""What identifies one run. Its keys, such as "the seed", are worded to be used in an error."""


@attrs.frozen
class _Header:
    """A checkpoint's first line."""

    format: int
    runs: list[_Description]
    fingerprint: Fingerprint | None


def seed_for(seed: Seed | None, path: FilePath | None) -> str:
    """Return a study's seed. If none is given, a checkpoint's own goes on."""
    if seed is None and path is not None:
        with _values_in(as_path(path)) as values:
            if header := _read_header(values):
                return as_instance(header.runs[0]["the seed"], str, "the seed")
    return Rng(seed).seed


class Checkpoint(Generic[S, A, V]):
    """The file of some runs. It is read, then begun again, and then added to.

    Attributes:
        fingerprint: That of the experiment which played all the games that were read, if known.
    """

    def __init__(
        self,
        path: FilePath,
        trials: Sequence[Trial[S, A, V]],
        start: int,
        cells: Sequence[Mapping[str, object]],
    ) -> None:
        self.path, self._trials, self._start = as_path(path), trials, start
        self.fingerprint: Fingerprint | None = None
        self._runs = [_described(*run, start) for run in zip(trials, cells, strict=True)]
        self._next = [start] * len(trials)

    @contextmanager
    def held(self) -> Iterator[None]:
        """Keep the file for this study alone."""
        if is_special(self.path):
            raise InvalidArgument(f"a checkpoint must be an ordinary file, and {self.path} is not")
        with ExitStack() as lock:
            try:
                lock.enter_context(locked(self.path, 0))
            except TimeoutError:
                advice = "wait for that to end, or give this one a file of its own"
                raise InvalidArgument(f"{self.path} is in use by another run: {advice}") from None
            yield

    def read(self) -> Iterator[tuple[int, Batch]]:
        """Yield each game that is kept, with its run."""
        with _values_in(self.path) as values:
            header = _read_header(values)
            if header is None:
                return
            difference = self._difference(header)
            if not difference:
                self.fingerprint = header.fingerprint
                yield from (self._read_game(line, header.format) for line in values)
        if difference:
            raise InvalidArgument(
                f"{self.path} is of another experiment: it differs in {difference}"
            )

    def begin(self, fingerprint: Fingerprint | None, kept: Sequence[Batch]) -> None:
        """Write the file afresh, in today's format, with the games so far of each run."""
        self._next = [self._start] * len(kept)
        made_of = None if fingerprint is None else attrs.asdict(fingerprint)
        header = _line({_MARK: FORMAT, "fingerprint": made_of, "runs": self._runs})
        write_file(self.path, header + "".join(map(self._lines, range(len(kept)), kept)))

    @contextmanager
    def adding(self) -> Iterator[Callable[[int, Batch], None]]:
        """Give a function that keeps a run's next games."""
        with self.path.open("ab") as file:

            def add(run: int, batch: Batch) -> None:
                file.write(self._lines(run, batch).encode())
                file.flush()

            yield add
            os.fsync(file.fileno())

    def _lines(self, run: int, batch: Batch) -> str:
        lines = []
        for at, played in enumerate(batch.played):
            number, outcome = self._next[run] + at, played.outcome
            measured = _storable(batch.measured[at]) if batch.measured else None
            game = [run, number, outcome.ending, outcome.winners, outcome.payoffs, played.length]
            lines.append(_line([*game, measured, f"{batch.digests[at]:08x}"]))
        self._next[run] += len(lines)
        return "".join(lines)

    def _difference(self, header: _Header) -> str:
        for run, old in zip(self._runs, header.runs, strict=False):
            known = _from_format_1(old, run) if header.format == 1 else old
            for name in run:
                if run[name] != known.get(name):
                    return name
        return "" if len(self._runs) == len(header.runs) else "the number of runs"

    def _read_game(self, line: object, format_number: int) -> tuple[int, Batch]:
        if format_number == 1 and isinstance(line, list):
            line = [*line, str(NO_DIGEST)]
        if not isinstance(line, list) or len(line) != 8:
            raise ValueError(f"a game must be a list of {7 if format_number == 1 else 8} items")
        run, number, ending, winners, payoffs, length, measured, digest = line
        run = as_int(run, "the run", 0, len(self._next) - 1)
        if number != self._next[run]:
            raise ValueError(f"game {self._next[run]} should come next")
        if len(payoffs) != self._trials[run].game.players:
            raise ValueError("there must be a payoff for each seat")
        if (measured is None) != (self._trials[run].measure is None):
            raise ValueError("a game must have measures if its run does, and only then")
        self._next[run] += 1
        outcome = Outcome(ending, tuple(winners), tuple(payoffs))
        played = Played(outcome, as_int(length, "length", 0))
        digest = as_int(int(as_instance(digest, str, "the digest"), 16), "the digest", 0, 2**32 - 1)
        return run, Batch([played], [] if measured is None else [_storable(measured)], [digest])


def _described(trial: Trial[S, A, V], cell: Mapping[str, object], start: int) -> _Description:
    game = [trial.game.name, str(trial.game.players)]
    with suppress(InvalidArgument):  # Settings that have no text are judged by the fingerprint.
        game += [f"{name}={text}" for name, text in settings_of(trial.game).items()]
    parts = {"the grid's values": cell, **trial.parts(), "the game": game, "the first game": start}
    # It will be compared with what is read from JSON, which has lists in place of tuples.
    described: _Description = json.loads(json.dumps(parts))
    return described


def _from_format_1(old: _Description, run: _Description) -> _Description:
    """Leave to the replay what format 1 did not keep, or kept as a digest of code."""
    known = run | old
    known["the measure"] = old.get("the measure") != _NO_MEASURE_IN_FORMAT_1
    game = old.get("the game")
    # After the name and the seats come settings as `name=text`, or else a digest.
    if isinstance(game, list) and "=" not in str(game[2:]):
        known["the game"] = game[:2]
    return known


def _read_header(values: Iterator[object]) -> _Header | None:
    """Read the first line, or return `None` if the file is empty."""
    for header in values:
        if not isinstance(header, dict) or _MARK not in header:
            raise ValueError(f"its first line must name the format, as {_MARK!r}")
        number = as_int(header[_MARK], "the format")
        if number not in (1, 2):
            check_format(number, FORMAT, "format")
        made_of = header["fingerprint"] if number > 2 else None
        fingerprint = None if made_of is None else Fingerprint(**made_of)
        return _Header(number, [dict(run) for run in header["runs"]], fingerprint)
    return None


def _storable(measured: Mapping[str, object]) -> dict[str, object]:
    for name, value in measured.items():
        if not isinstance(value, Real | str | None) or isinstance(value, Fraction):
            kind = f"the measure {name!r} is of type {type_name(type(value))}"
            raise InvalidArgument(f"{kind}, but a checkpoint holds numbers, text, bools and None")
    return {name: plain_number(value) for name, value in measured.items()}


def _line(value: object) -> str:
    line = json.dumps(value, separators=(",", ":")) + "\n"
    if len(line) >= _LONGEST_LINE - 1:
        raise InvalidArgument(f"a checkpoint's line must be under {_LONGEST_LINE:,} bytes")
    return line


@contextmanager
def _values_in(path: Path) -> Iterator[Iterator[object]]:
    """Give each line's value, less a last game that was cut short. Any error names its line."""
    number = 0

    def values() -> Generator[object, None, None]:
        nonlocal number
        with path.open("rb") as start:
            encoding = json.detect_encoding(start.read(4))
        # A kill can cut a character in two.
        with path.open(encoding=encoding, errors="replace") as file:
            while line := file.readline(_LONGEST_LINE):
                number += 1
                if len(line) >= _LONGEST_LINE:
                    raise ValueError(f"a line must be under {_LONGEST_LINE:,} bytes")
                if line.strip() and (line.endswith("\n") or number == 1):
                    yield json.loads(line)

    try:
        with closing(values()) as read:
            yield read if path.is_file() else iter(())
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        reason = f"can't be read as a checkpoint: {_reason(error)}"
        raise FormatError(reason, number, os.fspath(path)) from error


def _reason(error: Exception) -> str:
    if isinstance(error, FormatError):
        return error.reason
    if isinstance(error, json.JSONDecodeError):
        return f"each line must be one JSON value, but this one breaks at column {error.colno}"
    if isinstance(error, KeyError):
        return f"{error} is missing"
    return str(error)
