"""Runs on the same deals, set against each other."""

from collections.abc import Collection, Iterable, Mapping
from statistics import fmean

import attrs

from cardrites.core.estimates import Estimate, difference_of, mean_of
from cardrites.core.game.protocols import A, S, V
from cardrites.core.validation import exactly_one_of
from cardrites.lab.results import Results
from cardrites.lab.tables import NUMBER, Line, lines_of


def side_by_side(runs: Mapping[str, Results[S, A, V]]) -> list[Line]:
    """Make a table with a group for each figure, and a line in it for each run."""
    (_, baseline), *others = runs.items()
    changes = {
        name: difference_between(run, baseline, "wins", among=())
        for name, run in others
        if run._trial.games_per_deal == baseline._trial.games_per_deal
    }
    lines = lines_of("wins", {name: run._first_bots_wins() for name, run in runs.items()})
    lines += lines_of("change", changes)
    if any(run._for_points() for run in runs.values()):
        payoffs = {name: mean_of(run._payoffs(0)) for name, run in runs.items()}
        lines += lines_of("payoffs", payoffs, NUMBER)
    for ending in _endings(runs.values()):
        shares = {name: run._share_of(run._ending(ending)) for name, run in runs.items()}
        lines += lines_of(ending, shares)
    lines += lines_of("length", {name: run.length for name, run in runs.items()}, NUMBER)
    # Each measure becomes a group, with a line for each variant.
    measured = [
        attrs.evolve(line, group=line.name, name=name)
        for name, run in runs.items()
        for line in run._measure_lines()
    ]
    lines += sorted(measured, key=lambda line: line.group)
    if all(run._trial.is_mirror_match for run in runs.values()):
        # The wins of one bot among its own copies tell only of its seat, so they go last.
        return sorted(lines, key=lambda line: line.group in ("wins", "change", "payoffs"))
    return lines


def difference_between(
    one: Results[S, A, V], other: Results[S, A, V], of: str, among: Collection[Results[S, A, V]]
) -> Estimate:
    """Estimate `one` minus `other`. `of` may be any ending or measure of the runs `among`."""
    measures = [name for run in among for name in run.measures]
    figures = dict.fromkeys([*_endings(among), *measures, "wins", "payoffs", "length"])
    exactly_one_of(of, figures, "something that was measured")
    ours, theirs = (_by_deal(run, of, measures) for run in (one, other))
    pairs = [(a, b) for a, b in zip(ours, theirs, strict=True) if a is not None and b is not None]
    return difference_of(pairs, of_shares=one._is_share(of) and other._is_share(of))


def _by_deal(run: Results[S, A, V], of: str, measures: Collection[str]) -> Iterable[float | None]:
    if of == "wins":
        return run._wins(0)
    if of == "payoffs":
        return run._payoffs(0)
    if of == "length":
        return run._lengths()
    if of in measures:
        return [fmean(deal) if deal else None for deal in run._measure(of)]
    return run._ending(of)


def _endings(runs: Iterable[Results[S, A, V]]) -> list[str]:
    return sorted({ending for run in runs for ending in run.endings})
