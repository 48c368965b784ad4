"""A study's games so far, in a file of JSON lines that only grows."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from fractions import Fraction
from numbers import Integral, Real
from pathlib import Path
from typing import BinaryIO, TypeAlias

from cardrites.core.errors import FormatError, InvalidArgument
from cardrites.core.files import FilePath, as_path, check_format, write_file
from cardrites.core.game.outcome import Outcome
from cardrites.core.game.protocols import A, S, V
from cardrites.core.game.settings import settings_of
from cardrites.core.rng import Rng, Seed
from cardrites.core.validation import instance, is_bool, type_name, whole
from cardrites.lab.fingerprints import fingerprint
from cardrites.lab.trials import Batch, Played, Trial

FORMAT = 1
_MARK = "cardrites checkpoint"
_LONGEST_LINE = 1_000_000

_Run: TypeAlias = Mapping[str, object]


def seed_for(seed: Seed | None, path: FilePath | None) -> str:
    """Return a study's seed. If none is given, a checkpoint's own goes on."""
    if seed is None and path is not None and _is_begun(path):
        with Path(path).open("rb") as file, _blaming(path, 1):
            return instance(_header(file)[0]["the seed"], str, "the seed")
    return Rng(seed).seed


class Checkpoint:
    """An open checkpoint, which has been checked to be of these runs."""

    def __init__(self, file: BinaryIO, start: int, trials: Sequence[Trial[S, A, V]]) -> None:
        self._file, self._next = file, [start] * len(trials)
        self._seats = [trial.game.players for trial in trials]
        self._measures = [trial.measure is not None for trial in trials]

    def add(self, run: int, batch: Batch) -> None:
        """Keep a run's next games."""
        lines = []
        for at, played in enumerate(batch[0]):
            outcome = played.outcome
            measured = _storable(batch[1][at]) if batch[1] else None
            game = [outcome.ending, outcome.winners, outcome.payoffs, played.length, measured]
            lines.append(_line([run, self._next[run] + at, *game]))
        self._file.write(b"".join(lines))
        self._file.flush()
        self._next[run] += len(lines)

    def read(self, path: FilePath) -> Iterator[tuple[int, Batch]]:
        """Yield each game that is kept, with its run. A last line that was cut short is dropped."""
        for number, line in enumerate(iter(lambda: self._file.readline(_LONGEST_LINE), b""), 2):
            if not line.endswith(b"\n") and len(line) < _LONGEST_LINE:
                self._file.truncate(self._file.seek(-len(line), os.SEEK_CUR))
            elif line.strip():
                with _blaming(path, number):
                    game = self._game(line)
                yield game

    def _game(self, line: bytes) -> tuple[int, Batch]:
        run, number, ending, winners, payoffs, length, measured = json.loads(line)
        if number != self._next[whole(run, "the run", 0, len(self._next) - 1)]:
            raise ValueError(f"game {self._next[run]} should come next")
        if len(payoffs) != self._seats[run]:
            raise ValueError("there must be a payoff for each seat")
        if (measured is not None) != self._measures[run]:
            raise ValueError("a game must have measures if its run does, and only then")
        self._next[run] += 1
        played = Played(Outcome(ending, tuple(winners), tuple(payoffs)), whole(length, "length", 0))
        return run, ([played], [] if measured is None else [_storable(measured)])


@contextmanager
def opened(path: FilePath, trials: Sequence[Trial[S, A, V]], start: int) -> Iterator[Checkpoint]:
    """Open a checkpoint, or begin one. One of another experiment is refused, and left alone."""
    runs = [_described(trial, start) for trial in trials]
    if not _is_begun(path):
        write_file(path, _line({_MARK: FORMAT, "runs": runs}).decode())
    with Path(path).open("r+b") as file:
        with _blaming(path, 1):
            kept = _header(file)
        pairs = zip(runs, kept, strict=False)
        differing = [name for run, old in pairs for name in run if run[name] != old.get(name)]
        if differing or len(runs) != len(kept):
            what = differing[0] if differing else "the number of runs"
            raise InvalidArgument(f"{path} is of another experiment: it differs in {what}")
        yield Checkpoint(file, start, trials)
        os.fsync(file.fileno())


def _is_begun(path: FilePath) -> bool:
    return as_path(path).is_file() and Path(path).stat().st_size > 0


def _described(trial: Trial[S, A, V], start: int) -> _Run:
    game = [trial.game.name, str(trial.game.players), fingerprint(trial.game)]
    with suppress(InvalidArgument):
        game[2:] = (f"{name}={text}" for name, text in settings_of(trial.game).items())
    parts = trial.parts() | {"the game": game, "the first game": start}
    described: _Run = json.loads(json.dumps(parts))
    return described


def _header(file: BinaryIO) -> Sequence[_Run]:
    header = json.loads(file.readline(_LONGEST_LINE))
    check_format(whole(header[_MARK], "the format"), FORMAT, "format")
    return [dict(run) for run in header["runs"]]


def _storable(measured: Mapping[str, object]) -> dict[str, object]:
    for name, value in measured.items():
        if not isinstance(value, Real | str | None) or isinstance(value, Fraction):
            kind = f"the measure {name!r} is of type {type_name(type(value))}"
            raise InvalidArgument(f"{kind}, but a checkpoint holds numbers, text, bools and None")
    return {name: _plain(value) for name, value in measured.items()}


def _plain(value: object) -> object:
    """Turn one of NumPy's numbers into Python's."""
    if is_bool(value) or not isinstance(value, Real):
        return value
    return int(value) if isinstance(value, Integral) else float(value)


def _line(value: object) -> bytes:
    line = json.dumps(value, separators=(",", ":")).encode() + b"\n"
    if len(line) >= _LONGEST_LINE:
        raise InvalidArgument(f"a checkpoint's line must be under {_LONGEST_LINE:,} bytes")
    return line


@contextmanager
def _blaming(path: FilePath, line: int) -> Iterator[None]:
    try:
        yield
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        reason = error.reason if isinstance(error, FormatError) else error
        raise FormatError(
            f"{path}, line {line}: can't be read as a checkpoint: {reason}"
        ) from error
