"""Means with 95% intervals."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from math import atan, cos, fsum, inf, isnan, nan, pi, sin, sqrt
from numbers import Real
from statistics import NormalDist
from typing import NamedTuple, NoReturn, SupportsFloat, final

import attrs

from cardrites.core.errors import InvalidArgument
from cardrites.core.validation import as_tuple, is_bool
from cardrites.core.wording import quoted

_Z = NormalDist().inv_cdf(0.975)
FEW = 30


class Sample(NamedTuple):
    """How many values an estimate rests on, and how many of them are not the commonest value."""

    size: int
    unusual: int


class _Sampled:
    # It is no field, so an estimate is still just its three numbers.
    __slots__ = ("_sample",)


@final
@attrs.frozen(repr=False)
class Estimate(_Sampled):
    """A mean and its 95% interval, which shows how far the mean may be from the truth.

    `float(estimate)` and `round(estimate, 2)` give the mean. An estimate can't be compared with `<`
    or `>`, so compare one of its parts: `estimate.low > 0.5` says that the whole interval is above
    a half.

    Attributes:
        mean: The mean over the games.
        low: The lower end of the interval.
        high: The upper end of the interval.

    Examples:
        >>> from cardrites import lab
        >>> wins = lab.Estimate(mean=0.62, low=0.55, high=0.69)
        >>> f"{wins:.0%}"
        '62% (55% to 69%)'
        >>> float(wins), wins.low > 0.5
        (0.62, True)
    """

    mean: float
    low: float
    high: float

    def __format__(self, spec: str) -> str:
        mean, low, high = (format(number, spec or ".3f") for number in attrs.astuple(self))
        return f"{mean} ({low} to {high})"

    def __repr__(self) -> str:
        return format(self)

    def __float__(self) -> float:
        return float(self.mean)

    def __round__(self, digits: int | None = None) -> float:
        return round(self.mean, digits)

    def __lt__(self, other: object) -> NoReturn:
        number = other if isinstance(other, int | float) else 0.5
        raise TypeError(
            "an estimate is a mean with an interval, so compare one of its parts: .mean is the "
            f"best guess, and .low > {number} says that the whole interval is above {number}"
        )

    __le__ = __gt__ = __ge__ = __lt__


def estimate(values: Iterable[object], deals: Iterable[Hashable] | None = None) -> Estimate:
    """Return the mean of some values of your own, with the 95% interval that the lab would give.

    Args:
        values: A number or a bool for each game. `None` and NaN are left out.
        deals: A label for the deal of each game, such as the `seed` column of the results. Give it
            if deals were played more than once, so that each deal counts as one sample.

    Raises:
        InvalidArgument: If a value is not a number or a bool, or if `deals` has another length.

    Examples:
        >>> from cardrites import lab
        >>> lab.estimate([3, 5, 4, 4, 6])
        4.400 (2.984 to 5.816)
    """
    column = as_tuple(values, "the values")
    keys = range(len(column)) if deals is None else as_tuple(deals, "the deals")
    if len(keys) != len(column):
        raise InvalidArgument(f"there are {len(column)} values, but {len(keys)} deals")
    groups: dict[Hashable, list[float]] = {}
    all_bools = True
    for key, value in zip(keys, column, strict=True):
        if value is None:
            continue
        if not (is_bool(value) or isinstance(value, Real)) or not isinstance(value, SupportsFloat):
            raise InvalidArgument(f"the values must be numbers or bools, not {quoted(value)}")
        number = float(value)
        if not isnan(number):
            groups.setdefault(key, []).append(number)
            all_bools = all_bools and is_bool(value)
    return mean_of_groups(list(groups.values()), of_bools=all_bools)


def sample_of(estimate: Estimate) -> Sample | None:
    """Say what an estimate rests on, if that matters to when a run may stop."""
    return getattr(estimate, "_sample", None)


def mean_of_groups(groups: Sequence[Sequence[float]], *, of_bools: bool) -> Estimate:
    """Estimate the mean over all the members of some independent groups."""
    means, values = as_one_mean(groups), [value for group in groups for value in group]
    if not all(0 <= value <= 1 for value in values):
        return _resting_on(Counter(means), _spread(Counter(means)))
    share = share_of(means, of_single_games=len(values) == len(groups))
    # Bools can't be larger, but a count that has only been 0 or 1 may be.
    return _resting_on(Counter(means), share, is_bounded=of_bools)


def mean_of(values: Iterable[float]) -> Estimate:
    """Estimate a mean from independent values."""
    counts = Counter(values)
    if all(0 <= value <= 1 for value in counts):
        return _resting_on(counts, _share(counts, of_single_games=True))
    return _resting_on(counts, _spread(counts))


def share_of(values: Iterable[float], *, of_single_games: bool = False) -> Estimate:
    """Estimate a share from independent values between 0 and 1."""
    return _share(Counter(values), of_single_games=of_single_games)


def _share(counts: Counter[float], *, of_single_games: bool) -> Estimate:
    """Wilson's interval serves for single games that each give 0 or 1."""
    if of_single_games and counts and counts.keys() <= {0, 1}:
        return _wilson(_student(counts).mean, counts.total())
    return _padded(counts, 0, 1)


def difference_of(pairs: Sequence[tuple[float, float]], *, of_shares: bool) -> Estimate:
    """Estimate the mean difference within independent pairs of values."""
    counts = Counter(one - other for one, other in pairs)
    if of_shares:
        return _resting_on(counts, _padded(counts, -1, 1), is_bounded=True)
    return _resting_on(counts, _spread(counts, [value for pair in pairs for value in pair]))


def _spread(counts: Counter[float], seen: Collection[float] = ()) -> Estimate:
    """Take Student's interval, or a wider one if nearly all the values are the same."""
    if counts.total() < 2:
        return _student(counts)
    ((usual, times),) = counts.most_common(1)
    if counts.total() - times >= min(FEW, times):
        return _student(counts)
    # The others are too rare to show their size, so allow that one spans all that was seen.
    span = max(max(values) - min(values) for values in (counts, seen) if values) or 1
    return _padded(counts, usual - span, usual + span)


def _resting_on(counts: Counter[float], found: Estimate, *, is_bounded: bool = False) -> Estimate:
    size = counts.total()
    unusual = size if is_bounded else size - max(counts.values(), default=0)
    object.__setattr__(found, "_sample", Sample(size, unusual))
    return found


def as_one_mean(groups: Sequence[Sequence[float]]) -> list[float]:
    """Give each group a value, such that their mean is the mean over all the groups' members.

    Their spread is that of the usual estimate of a ratio, so the groups stay the independent units.
    """
    sizes = {len(group) for group in groups}
    if len(sizes) <= 1:
        return [fsum(group) / len(group) for group in groups]
    members = sum(map(len, groups))
    mean, size = fsum(map(fsum, groups)) / members, members / len(groups)
    return [mean + (fsum(group) - mean * len(group)) / size for group in groups]


def _wilson(share: float, games: int) -> Estimate:
    pull = _Z**2 / games
    middle = (share + pull / 2) / (1 + pull)
    margin = sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull)
    # At a share of 0 or 1, rounding must not move that end of the interval.
    low = middle - margin if share > 0 else 0.0
    high = middle + margin if share < 1 else 1.0
    return Estimate(share, low, high)


def _padded(counts: Counter[float], least: float, most: float) -> Estimate:
    """Take Student's interval with two more values at each bound, as Agresti and Coull do.

    Alone, that interval is too narrow where a sample has met few of the rare values, or none.
    """
    mean = _student(counts).mean
    if isnan(mean):
        return Estimate(nan, nan, nan)
    padded = _student(counts + Counter([least, least, most, most]))
    low, high = max(float(least), padded.low), min(float(most), padded.high)
    return Estimate(mean, min(mean, low), max(mean, high))


def _student(counts: Counter[float]) -> Estimate:
    size = counts.total()
    if not size or not all(-inf < value < inf for value in counts):
        return Estimate(nan, nan, nan)
    mean = fsum(value * count for value, count in counts.items()) / size
    if size == 1:
        return Estimate(mean, -inf, inf)
    squares = fsum((value - mean) * (value - mean) * count for value, count in counts.items())
    margin = student_t(size - 1) * sqrt(squares / (size - 1) / size)
    return Estimate(mean, mean - margin, mean + margin)


def student_t(freedom: int) -> float:
    """The 97.5th percentile of Student's t (Abramowitz and Stegun, 26.7.3 to 26.7.5)."""
    if freedom > 300:
        terms = (
            (_Z**3 + _Z) / 4,
            (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
            (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
        )
        return _Z + sum(term / freedom**power for power, term in enumerate(terms, 1))
    low, high = _Z, 13.0
    for _ in range(50):
        middle = (low + high) / 2
        if _within(middle, freedom) < 0.95:
            low = middle
        else:
            high = middle
    return low


def _within(t: float, freedom: int) -> float:
    """The chance that Student's t lies between `-t` and `t`."""
    angle, odd = atan(t / sqrt(freedom)), freedom % 2
    series = 0.0
    term = cos(angle) if odd else 1.0
    for power in range(odd, freedom - 1, 2):
        series += term
        term *= cos(angle) ** 2 * (power + 1) / (power + 2)
    if odd:
        return 2 / pi * (angle + sin(angle) * series)
    return sin(angle) * series
