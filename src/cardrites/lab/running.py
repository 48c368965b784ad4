"""Playing the runs of a study: to a count or to a precision, and going on from a checkpoint."""

from array import array
from collections.abc import Callable, Iterator, Mapping, MutableSequence, Sequence
from contextlib import closing, contextmanager
from functools import partial
from typing import Generic

import attrs

from cardrites.core.errors import InvalidArgument
from cardrites.core.game.protocols import A, S, V
from cardrites.core.progress import progress_bar
from cardrites.core.records.playing import Bots
from cardrites.core.validation import as_bool
from cardrites.lab.checkpoints import Checkpoint, seed_for
from cardrites.lab.fingerprints import Fingerprint, doubt, fingerprint_of
from cardrites.lab.options import Found, Options, check_options, dispatcher_for, numbers_of
from cardrites.lab.replays import Kept, first_difference
from cardrites.lab.results import Results
from cardrites.lab.stopping import is_met, stopping_points
from cardrites.lab.trials import Batch, Dealer, Played, Trial, trial_of


@attrs.define
class _Run(Generic[S, A, V]):
    """The numbers of all the games that one run may play, and those played so far."""

    trial: Trial[S, A, V]
    numbers: range
    fingerprint: Fingerprint | None
    played: list[Played] = attrs.Factory(list)
    measured: list[Mapping[str, object]] = attrs.Factory(list)
    digests: MutableSequence[int] = attrs.Factory(lambda: array("I"))
    _distinct: dict[Played, Played] = attrs.Factory(dict)

    def add(self, batch: Batch) -> None:
        # Games that ended alike share one object, to save memory.
        self.played += [self._distinct.setdefault(game, game) for game in batch.played]
        self.measured += batch.measured
        self.digests.extend(batch.digests)

    def unplayed(self, deals: int) -> range:
        """Number the games of the first deals that are still to be played."""
        return self.numbers[len(self.played) : deals * self.trial.games_per_deal]

    def results(self, deals: int) -> Results[S, A, V]:
        """Give the results of the first deals. A checkpoint may have held more."""
        size = min(len(self.numbers), deals * self.trial.games_per_deal)
        games = tuple(self.played[:size]), tuple(self.measured[:size]), self.digests[:size]
        return Results(self.trial, self.numbers.start, *games, self.fingerprint)


def run_all(
    tables: Sequence[tuple[Dealer[S, A, V], Bots[V, A]]],
    report: Callable[[list[Results[S, A, V]]], Found],
    options: Options[S, A, V, Found],
    cells: Sequence[Mapping[str, object]] = (),
) -> Found:
    """Play a run of each game with its bots, and return what `report` makes of their results.

    With a precision, the runs all stop at the same deal, so that they can be compared deal by deal.
    In a grid, `cells` has the values of each run's settings, for the checkpoint.
    """
    check_options(options)
    runs, dispatcher = _runs(tables, options), dispatcher_for(options)
    precision = options.get("precision")
    most_deals = max(len(run.numbers) // run.trial.games_per_deal for run in runs)
    total = sum(len(run.numbers) for run in runs) if precision is None else None
    with (
        _kept(runs, options, cells) as keep,
        progress_bar(total, "games", options.get("progress")) as count,
    ):
        count(sum(len(run.played) for run in runs))
        for deals in stopping_points(precision, most_deals):
            for at, run in enumerate(runs):
                with closing(dispatcher.batches(run.trial, run.unplayed(deals))) as batches:
                    for batch in batches:
                        keep(at, batch)
                        run.add(batch)
                        count(len(batch.played))
            found = [run.results(deals) for run in runs]
            aim = partial(_aimed, found, report, options)
            if precision is not None and deals < most_deals and is_met(aim, precision, deals):
                break
    return report(found)


def _runs(
    tables: Sequence[tuple[Dealer[S, A, V], Bots[V, A]]], options: Options[S, A, V, Found]
) -> list[_Run[S, A, V]]:
    seed = seed_for(options.get("seed"), options.get("checkpoint"))
    seating = options.get("rotate", False), options.get("mix", False)
    start, games = options.get("start", 0), options.get("games")
    runs = []
    for game, bots in tables:
        trial = trial_of(
            game, bots, seed, *seating, options.get("measure"), options.get("max_actions")
        )
        numbers = numbers_of(
            start, games, trial.games_per_deal, options.get("precision") is not None
        )
        runs.append(_Run(trial, numbers, fingerprint_of([trial])))
    return runs


def _aimed(
    found: list[Results[S, A, V]],
    report: Callable[[list[Results[S, A, V]]], Found],
    options: Options[S, A, V, Found],
) -> object:
    if aim := options.get("aim"):
        return aim(report(found))
    return dict(enumerate(wins for results in found for wins in results.wins.values()))


@contextmanager
def _kept(
    runs: Sequence[_Run[S, A, V]],
    options: Options[S, A, V, Found],
    cells: Sequence[Mapping[str, object]],
) -> Iterator[Callable[[int, Batch], None]]:
    """Add a checkpoint's games to the runs, and give a function that keeps more games in it."""
    path, verify = options.get("checkpoint"), as_bool(options.get("verify", True), "verify")
    if path is None:
        yield lambda run, batch: None
        return
    trials, start = [run.trial for run in runs], runs[0].numbers.start
    file, now = Checkpoint(path, trials, start, cells or [{}] * len(runs)), fingerprint_of(trials)
    with file.held():
        for at, game in file.read():
            runs[at].add(game)
        games = [Batch(run.played, run.measured, run.digests) for run in runs]
        why = doubt(file.fingerprint, now) if any(run.played for run in runs) else ""
        if verify:
            kept = [
                Kept(trial, start, batch, why) for trial, batch in zip(trials, games, strict=True)
            ]
            if change := first_difference(kept, dispatcher_for(options), options.get("progress")):
                raise InvalidArgument(f"{path} is of another experiment: {change}")
        elif why:  # Nobody can now say which code played all of these games.
            now = None
            for run in runs:
                run.fingerprint = None
        file.begin(now, games)
        with file.adding() as add:
            yield add
