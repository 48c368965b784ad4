"""A file that keeps a study's games so far, under a line that says which experiment it is."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from fractions import Fraction
from numbers import Real
from typing import Generic, NamedTuple, TypeAlias

from cardrites.core.errors import FormatError, InvalidArgument
from cardrites.core.files import FilePath, as_path, check_format, is_special
from cardrites.core.game.outcome import Outcome
from cardrites.core.game.protocols import A, S, V
from cardrites.core.game.settings import settings_of
from cardrites.core.rng import Rng, Seed
from cardrites.core.validation import as_instance, as_int, type_name
from cardrites.core.wording import quoted
from cardrites.lab.line_files import LineFile
from cardrites.lab.locks import locked
from cardrites.lab.trials import NO_DIGEST, Batch, Played, Trial, plain_number

FORMAT = 2
_MARK = "cardrites checkpoint"
_NO_MEASURE_IN_FORMAT_1 = "dc937b59892604f5"

_Description: TypeAlias = dict[str, object]
"""What identifies one run. Its keys, such as "the seed", are worded to be used in an error."""


class _Header(NamedTuple):
    """A checkpoint's first line."""

    format: int
    release: str
    runs: list[_Description]


def seed_for(seed: Seed | None, path: FilePath | None) -> str:
    """Return a study's seed. If none is given, a checkpoint's own goes on."""
    if seed is None and path is not None and as_path(path).is_file():
        with as_path(path).open("rb") as file:
            lines = LineFile(file)
            with _as_format_error(path, lines):
                header = _read_header(lines.values())
                if header is not None:
                    return as_instance(header.runs[0]["the seed"], str, "the seed")
    return Rng(seed).seed


class Checkpoint(Generic[S, A, V]):
    """An open checkpoint of some runs."""

    def __init__(
        self, path: FilePath, lines: LineFile, trials: Sequence[Trial[S, A, V]], start: int
    ) -> None:
        self._path, self._lines, self._trials, self._start = path, lines, trials, start
        self._next = [start] * len(trials)
        self._format, self._release = FORMAT, _release()

    def read(self, cells: Sequence[Mapping[str, object]]) -> Iterator[tuple[int, Batch]]:
        """Yield each game that is kept, with its run. An empty file is given its first line."""
        runs = [
            _described(trial, self._start, cell)
            for trial, cell in zip(self._trials, cells, strict=True)
        ]
        values = self._lines.values()
        with _as_format_error(self._path, self._lines):
            header = _read_header(values)
        if header is None:
            self._lines.add([{_MARK: FORMAT, "release": self._release, "runs": runs}])
            return
        self._format, self._release, kept = header
        self._check(runs, kept)
        with _as_format_error(self._path, self._lines):
            yield from map(self._read_game, values)

    def add(self, run: int, batch: Batch) -> None:
        """Keep a run's next games."""
        lines: list[object] = []
        for at, played in enumerate(batch.played):
            number, outcome = self._next[run] + at, played.outcome
            measured = _storable(batch.measured[at]) if batch.measured else None
            line: list[object] = [run, number, outcome.ending, outcome.winners, outcome.payoffs]
            line += [played.length, measured]
            if self._format > 1:
                line.append(f"{batch.digests[at]:08x}")
            lines.append(line)
        self._lines.add(lines)
        self._next[run] += len(lines)

    def refusal(self, run: int, change: str) -> InvalidArgument:
        """Explain that a game went differently when it was played again."""
        where = f"in run {run}, " if len(self._trials) > 1 else ""
        causes = "A bot, the game or the measure has changed, or does not repeat"
        if self._release != _release():
            causes += f" (the file was begun by cardrites {quoted(self._release)})"
        advice = "Use a new file, or skip this check with verify=False (--no-verify in the shell)"
        return InvalidArgument(
            f"{self._path} is of another experiment: {where}{change}. {causes}. {advice}"
        )

    def _check(self, runs: Sequence[_Description], kept: Sequence[_Description]) -> None:
        refusal = f"{self._path} is of another experiment: it differs in"
        for run, old in zip(runs, kept, strict=False):
            known = _from_format_1(old, run) if self._format == 1 else old
            for name in run:
                if run[name] != known.get(name):
                    raise InvalidArgument(f"{refusal} {name}")
        if len(runs) != len(kept):
            raise InvalidArgument(f"{refusal} the number of runs")

    def _read_game(self, line: object) -> tuple[int, Batch]:
        size = 7 if self._format == 1 else 8
        if not isinstance(line, list) or len(line) != size:
            raise ValueError(f"a game must be a list of {size} items")
        run, number, ending, winners, payoffs, length, measured = line[:7]
        run = as_int(run, "the run", 0, len(self._next) - 1)
        if number != self._next[run]:
            raise ValueError(f"game {self._next[run]} should come next")
        if len(payoffs) != self._trials[run].game.players:
            raise ValueError("there must be a payoff for each seat")
        if (measured is None) != (self._trials[run].measure is None):
            raise ValueError("a game must have measures if its run does, and only then")
        self._next[run] += 1
        played = Played(
            Outcome(ending, tuple(winners), tuple(payoffs)), as_int(length, "length", 0)
        )
        digest = NO_DIGEST
        if self._format > 1:
            digest = int(as_instance(line[7], str, "the digest"), 16)
            digest = as_int(digest, "the digest", 0, 2**32 - 1)
        return run, Batch([played], [] if measured is None else [_storable(measured)], [digest])


@contextmanager
def opened(
    path: FilePath, trials: Sequence[Trial[S, A, V]], start: int
) -> Iterator[Checkpoint[S, A, V]]:
    """Open a checkpoint for this study alone, or make an empty one."""
    if is_special(path):
        raise InvalidArgument(f"a checkpoint must be an ordinary file, and {path} is not")
    with as_path(path).open("a+b") as file, locked(file.fileno(), os.fspath(path)):
        yield Checkpoint(path, LineFile(file), trials, start)
        os.fsync(file.fileno())


def _described(trial: Trial[S, A, V], start: int, cell: Mapping[str, object]) -> _Description:
    game = [trial.game.name, str(trial.game.players)]
    with suppress(InvalidArgument):  # Settings that have no text are judged by the replay alone.
        game += [f"{name}={text}" for name, text in settings_of(trial.game).items()]
    parts = {"the grid's values": cell, **trial.parts(), "the game": game, "the first game": start}
    # It will be compared with what is read from JSON, which has lists in place of tuples.
    described: _Description = json.loads(json.dumps(parts))
    return described


def _from_format_1(old: _Description, run: _Description) -> _Description:
    """Take on trust what format 1 did not keep, or kept as a digest of code."""
    known = run | old
    known["the measure"] = old.get("the measure") != _NO_MEASURE_IN_FORMAT_1
    game = old.get("the game")
    # After the name and the seats come settings as `name=text`, or else a digest.
    if isinstance(game, list) and "=" not in str(game[2:]):
        known["the game"] = game[:2]
    return known


def _read_header(values: Iterator[object]) -> _Header | None:
    """Read the first line, or return `None` if the file is empty."""
    try:
        header = next(values)
    except StopIteration:
        return None
    if not isinstance(header, dict) or _MARK not in header:
        raise ValueError(f"its first line must name the format, as {_MARK!r}")
    number = as_int(header[_MARK], "the format")
    if number == 1:
        release = "0.2.0"
    else:
        check_format(number, FORMAT, "format")
        release = as_instance(header["release"], str, "the release")
    return _Header(number, release, [dict(run) for run in header["runs"]])


def _release() -> str:
    from importlib import metadata  # It is slow to import, and few studies need it.

    try:
        return metadata.version("cardrites")
    except metadata.PackageNotFoundError:
        return "unknown"


def _storable(measured: Mapping[str, object]) -> dict[str, object]:
    for name, value in measured.items():
        if not isinstance(value, Real | str | None) or isinstance(value, Fraction):
            kind = f"the measure {name!r} is of type {type_name(type(value))}"
            raise InvalidArgument(f"{kind}, but a checkpoint holds numbers, text, bools and None")
    return {name: plain_number(value) for name, value in measured.items()}


@contextmanager
def _as_format_error(path: FilePath, lines: LineFile) -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        reason = f"can't be read as a checkpoint: {_reason(error)}"
        raise FormatError(reason, lines.line_number, os.fspath(path)) from error


def _reason(error: Exception) -> str:
    if isinstance(error, FormatError):
        return error.reason
    if isinstance(error, json.JSONDecodeError):
        return f"each line must be one JSON value, but this one breaks at column {error.colno}"
    if isinstance(error, KeyError):
        return f"{error} is missing"
    return str(error)
