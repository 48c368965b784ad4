"""Bradley-Terry ratings from matches that were played on the same deals."""

from collections.abc import Mapping, Sequence
from math import fsum, log, sqrt
from statistics import fmean
from typing import TypeAlias

from cardrites.core.estimates import Estimate, student_t

_Pair: TypeAlias = tuple[str, str]

_NUDGE = 1e-4
_MOST_ROUNDS = 10_000


def ratings_of(deals: Mapping[_Pair, Sequence[float]]) -> dict[str, Estimate]:
    """Rate the bots, given the first one's share of each deal of each match.

    Each side of a match is given half a deal more, so that an unbeaten bot's rating is finite.
    The intervals come from how far each deal moves the ratings (the delta method), which allows for
    the matches' sharing their deals. They count one more deal won by each side, to keep some width.
    """
    count = len(next(iter(deals.values())))
    shares = {pair: (fsum(won) + 0.5) / (count + 1) for pair, won in deals.items()}
    ratings = _fit(shares)
    steps = {pair: _NUDGE * share * (1 - share) for pair, share in shares.items()}
    nudged = {pair: _fit(shares | {pair: shares[pair] + step}) for pair, step in steps.items()}

    def pull(name: str, pair: _Pair, share: float) -> float:
        """How far one deal's share, in one match, moves a bot's rating."""
        return (share - shares[pair]) * (nudged[pair][name] - ratings[name]) / steps[pair]

    found = {}
    for name, rating in ratings.items():
        pulls = [pull(name, pair, share) for pair in deals for share in (0, 1)]
        for at in range(count):
            pulls.append(fsum(pull(name, pair, won[at]) for pair, won in deals.items()))
        spread = sqrt(fsum(moved * moved for moved in pulls) / (count + 1) / (count + 2))
        margin = student_t(count + 1) * spread
        found[name] = Estimate(rating, rating - margin, rating + margin)
    return found


def _fit(shares: Mapping[_Pair, float]) -> dict[str, float]:
    """Find the likeliest ratings, by the iteration of Newman (2023)."""
    won: dict[str, dict[str, float]] = {}
    for (one, other), share in shares.items():
        won.setdefault(one, {})[other] = share
        won.setdefault(other, {})[one] = 1 - share
    strength = dict.fromkeys(won, 1.0)
    for _ in range(_MOST_ROUNDS):
        before = dict(strength)
        for name, against in won.items():
            gains, losses = [], []
            for rival, share in against.items():
                both = strength[name] + strength[rival]
                gains.append(share * strength[rival] / both)
                losses.append((1 - share) / both)
            strength[name] = fsum(gains) / fsum(losses)
        if all(abs(strength[name] / before[name] - 1) < 1e-13 for name in won):
            break
    middle = fmean(map(log, strength.values()))
    return {name: log(value) - middle for name, value in strength.items()}
