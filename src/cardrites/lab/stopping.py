"""When a run that plays to a precision may stop."""

from collections.abc import Callable, Mapping
from math import ceil, isnan

from cardrites.core.errors import InvalidArgument
from cardrites.core.estimates import FEW, Estimate, sample_of
from cardrites.core.wording import quoted

_FEWEST_DEALS = 100
# After so many, a value that has not come up is very likely rarer than one in a thousand.
_PATIENCE = 3000


def stopping_points(precision: float | None, most: int) -> list[int]:
    """List the numbers of deals at which a run may stop.

    They are few, and the first is late, so that a lucky streak can seldom end a run.
    """
    if precision is None:
        return [most]
    points = []
    deals = ceil(min(most, max(_FEWEST_DEALS, 8 / precision)))
    while deals < most:
        points.append(deals)
        deals += deals // 4
    return [*points, most]


def is_met(aim: Callable[[], object], precision: float, deals: int) -> bool:
    """Say whether all that an aim returns is known well enough."""
    try:
        aimed = aim()
    except KeyError:  # A measure may give a name only in some games.
        if deals < _PATIENCE:
            return False
        raise
    given = list(aimed.values()) if isinstance(aimed, Mapping) else [aimed]
    estimates = [value for value in given if isinstance(value, Estimate)]
    if not given or len(estimates) < len(given):
        raise InvalidArgument(f"aim must return an Estimate or a dict of them, not {quoted(aimed)}")
    if deals >= _PATIENCE and any(isnan(estimate.mean) for estimate in estimates):
        raise InvalidArgument(f"what aim returns has no finite mean after {deals:,} deals")
    return all(is_within(each, precision) and _is_settled(each) for each in estimates)


def is_within(estimate: Estimate, precision: float) -> bool:
    """Say whether both ends of an interval are near enough to its mean."""
    return max(estimate.high - estimate.mean, estimate.mean - estimate.low) <= precision


def _is_settled(estimate: Estimate) -> bool:
    """Say whether enough values have come, and enough unusual ones, to trust an interval."""
    sample = sample_of(estimate)
    if sample is None:  # It has a value from every deal, and is bounded. Or the user made it.
        return True
    return sample.size >= _FEWEST_DEALS and (sample.unusual >= FEW or sample.size >= _PATIENCE)
