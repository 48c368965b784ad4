"""A run's games, split by what a measure returned."""

from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from itertools import product
from math import fsum, inf, nan, sqrt
from statistics import NormalDist, fmean
from typing import NamedTuple, final

import attrs

from cardrites.core.estimates import Estimate, mean_of_groups, student_t
from cardrites.core.wording import counted
from cardrites.lab.tables import Line, Report, lines_of


class Entry(NamedTuple):
    """One game: its deal, the figure of interest, and the groups that it is in."""

    deal: int
    value: float
    groups: Collection[Hashable]


@final
@attrs.frozen(repr=False)
class Groups(Report):
    """What `Results.split` found. Print it for each group's difference from the rest.

    The best group comes first, unless the groups are numbers.

    Attributes:
        games: How many games each group has.
        means: The figure in each group's games.
        differences: That figure less the same in all the other games. These intervals are widened
            for the number of groups, so that all of them at once hold the truth 95% of the time.
    """

    games: Mapping[Hashable, int] = attrs.field(hash=False)
    means: Mapping[Hashable, Estimate] = attrs.field(hash=False)
    differences: Mapping[Hashable, Estimate] = attrs.field(hash=False)
    _caption: str
    _of: str
    _spec: str

    def rows(self) -> Iterator[dict[str, object]]:
        """Yield a dict for each group, with its size, its mean, its difference and their ends."""
        for group, games in self.games.items():
            row: dict[str, object] = {"group": str(group), "games": games}
            for name, found in (
                ("mean", self.means[group]),
                ("difference", self.differences[group]),
            ):
                row |= {name: found.mean, f"{name}_low": found.low, f"{name}_high": found.high}
            yield row

    def _title(self) -> str:
        return self._caption

    def _lines(self) -> Sequence[Line]:
        changes = {str(group): found for group, found in self.differences.items()}
        means = {
            f"{group} ({counted(games, 'game')})": self.means[group]
            for group, games in self.games.items()
        }
        return lines_of("change", changes, self._spec) + lines_of(self._of, means, self._spec)


def grouped(entries: Sequence[Entry], caption: str, of: str, spec: str) -> Groups:
    """Estimate each group, and its difference from the rest."""
    names = list({group: None for entry in entries for group in entry.groups})
    games, means, differences = {}, {}, {}
    for name in names:
        by_deal: dict[int, list[float]] = {}
        for entry in entries:
            if name in entry.groups:
                by_deal.setdefault(entry.deal, []).append(entry.value)
        games[name] = sum(map(len, by_deal.values()))
        means[name] = mean_of_groups(list(by_deal.values()), of_bools=False)
        differences[name] = _difference(
            [(e.deal, e.value, name in e.groups) for e in entries], len(names)
        )
    numbers = [name for name in names if isinstance(name, int | float)]
    # Numbers keep their own order, which shows a trend.
    order = sorted(numbers) if numbers == names else sorted(names, key=lambda n: -means[n].mean)
    return Groups(
        {name: games[name] for name in order},
        {name: means[name] for name in order},
        {name: differences[name] for name in order},
        caption,
        of,
        spec,
    )


def _difference(games: list[tuple[int, float, bool]], comparisons: int) -> Estimate:
    """Subtract the mean outside a group from that inside, with Bonferroni's correction.

    Each deal counts as one sample. For the interval, each side gets one more game at each end of
    the range, as Agresti and Caffo do, since a small group may have met only one result.
    """
    inside, outside = ([value for _, value, is_in in games if is_in == side] for side in (1, 0))
    if not outside:
        return Estimate(nan, nan, nan)
    mean, ends = fmean(inside) - fmean(outside), _ends(inside + outside)
    sides = {True: inside + ends, False: outside + ends}
    centres = {side: fmean(values) for side, values in sides.items()}
    added = [(-1 - at, end, side) for at, (side, end) in enumerate(product(sides, ends))]
    pulls: dict[int, float] = {}
    for deal, value, side in games + added:
        pull = (value - centres[side]) / (len(sides[side]) - 1)
        pulls[deal] = pulls.get(deal, 0) + (pull if side else -pull)
    normal = NormalDist()
    for_few_games = student_t(min(map(len, sides.values())) - 1) / normal.inv_cdf(0.975)
    spread = sqrt(fsum(pull * pull for pull in pulls.values()))
    margin = normal.inv_cdf(1 - 0.025 / comparisons) * for_few_games * spread
    centre = centres[True] - centres[False]
    most = 1 if ends == [0, 1] else inf
    low, high = max(centre - margin, -most), min(centre + margin, most)
    return Estimate(mean, min(mean, low), max(mean, high))


def _ends(values: list[float]) -> list[float]:
    """Give the range that the values might have, which is never a single point."""
    low, high = min(values), max(values)
    if low >= 0 and high <= 1:
        return [0, 1]
    return [low, high] if low < high else [low - 1, high + 1]
