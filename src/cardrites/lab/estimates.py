"""Means with 95% intervals."""

from collections import Counter
from collections.abc import Iterable
from math import atan, cos, fsum, inf, nan, pi, sin, sqrt
from statistics import NormalDist
from typing import final

import attrs

_Z = NormalDist().inv_cdf(0.975)


@final
@attrs.frozen(repr=False)
class Estimate:
    """A mean and its 95% interval. It takes a format, as in `f"{estimate:.1%}"`.

    Attributes:
        mean: The mean over the games.
        low: The interval's lower end.
        high: Its upper end.
    """

    mean: float
    low: float
    high: float

    def __format__(self, spec: str) -> str:
        mean, low, high = (format(number, spec or ".3f") for number in attrs.astuple(self))
        return f"{mean} ({low} to {high})"

    def __repr__(self) -> str:
        return format(self)


def mean_of(values: Iterable[float]) -> Estimate:
    """Estimate a mean from independent values, by Student's t."""
    return _student(Counter(values))


def share_of(values: Iterable[float]) -> Estimate:
    """Estimate a share from independent values between 0 and 1.

    Wilson's interval serves where each is 0 or 1, and where all are equal and t would give none.
    """
    counts = Counter(values)
    plain = _student(counts)
    if len(counts) > 1 and not counts.keys() <= {0, 1}:
        return Estimate(plain.mean, max(0.0, plain.low), min(1.0, plain.high))
    share, pull = plain.mean, _Z**2 / counts.total()
    middle = (share + pull / 2) / (1 + pull)
    margin = sqrt(pull * (share * (1 - share) + pull / 4)) / (1 + pull)
    return Estimate(share, middle - margin if share else 0.0, middle + margin if share < 1 else 1.0)


def _student(counts: Counter[float]) -> Estimate:
    size = counts.total()
    if not size or not all(-inf < value < inf for value in counts):
        return Estimate(nan, nan, nan)
    mean = fsum(value * count for value, count in counts.items()) / size
    if size == 1:
        return Estimate(mean, -inf, inf)
    squares = fsum((value - mean) * (value - mean) * count for value, count in counts.items())
    margin = _t(size - 1) * sqrt(squares / (size - 1) / size)
    return Estimate(mean, mean - margin, mean + margin)


def _t(freedom: int) -> float:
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
        low, high = (middle, high) if _within(middle, freedom) < 0.95 else (low, middle)
    return low


def _within(t: float, freedom: int) -> float:
    """The chance that Student's t lies between `-t` and `t`."""
    angle, odd = atan(t / sqrt(freedom)), freedom % 2
    series, term = 0.0, cos(angle) if odd else 1.0
    for power in range(odd, freedom - 1, 2):
        series += term
        term *= cos(angle) ** 2 * (power + 1) / (power + 2)
    return 2 / pi * (angle + sin(angle) * series) if odd else sin(angle) * series
