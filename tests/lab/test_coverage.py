"""Each 95% interval, on simulated samples whose truth is known."""

import numpy as np
import pytest

from cardrites.core.estimates import as_one_mean, difference_of, mean_of, share_of

pytestmark = [pytest.mark.slow, pytest.mark.no_cover]
TRIALS = 3000


def coverage(estimate, values, chances, size):
    """Samples are drawn as counts of each value, and equal ones are estimated once."""
    truth = np.dot(values, chances)
    samples = np.random.default_rng(0).multinomial(size, chances, TRIALS)
    covered = 0
    for counts, times in zip(*np.unique(samples, axis=0, return_counts=True), strict=True):
        found = estimate(np.repeat(values, counts).tolist())
        covered += times * (found.low <= truth <= found.high)
    return covered / TRIALS


@pytest.mark.parametrize("deals", [5, 20, 100, 1000])
@pytest.mark.parametrize("luck", [0, 0.5, 1])
def test_a_rotated_share_is_covered_however_near_it_is_to_certain(deals, luck):
    """`luck` is the chance that a deal's two games go the same way, whoever plays them."""
    for p in (0.5, 0.7, 0.9, 0.97, 0.99, 0.995):
        apart = np.array([(1 - p) ** 2, 2 * p * (1 - p), p**2])
        chances = (1 - luck) * apart + luck * np.array([1 - p, 0, p])
        assert coverage(share_of, [0, 0.5, 1], chances, deals) >= 0.93, p


@pytest.mark.parametrize("deals", [10, 100, 300, 1000])
@pytest.mark.parametrize("size", [1, 12])
def test_a_rare_difference_is_covered(deals, size):
    def estimate(gaps):
        bases = [at % 2 * size if not gap else max(0, -gap) for at, gap in enumerate(gaps)]
        pairs = [(base + gap, base) for base, gap in zip(bases, gaps, strict=True)]
        return difference_of(pairs, of_shares=size == 1)

    for up, down in [(0.01, 0), (0.003, 0), (0.05, 0.01), (0.3, 0.2)]:
        chances = [down, 1 - up - down, up]
        assert coverage(estimate, [-size, 0, size], chances, deals) >= 0.93, (up, down)


def test_a_mean_over_games_that_come_in_unequal_groups_is_covered():
    """A deal's games share its luck, and a lucky deal gives more of them a number."""
    rng, covered = np.random.default_rng(0), 0
    for _ in range(1000):
        sizes = rng.integers(1, 4, 60)
        groups = [(size + rng.normal() + rng.normal(size=size)).tolist() for size in sizes]
        found = mean_of(as_one_mean(groups))
        covered += found.low <= 14 / 6 <= found.high
    assert covered >= 930
