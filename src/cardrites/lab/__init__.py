"""Experiments on any game: bots play it many times, and you get averages with 95% intervals.

Start with `simulate`. One seed gives the same results on a laptop and on a cluster.
"""

from cardrites.core.estimates import Estimate, estimate
from cardrites.lab.comparisons import Comparison, compare
from cardrites.lab.decision_rows import decisions
from cardrites.lab.grids import Grid, grid
from cardrites.lab.groups import Groups
from cardrites.lab.merging import merge
from cardrites.lab.results import Results
from cardrites.lab.simulation import simulate
from cardrites.lab.tournaments import Tournament, tournament
from cardrites.reviews.reports import Move, Review
from cardrites.reviews.reviewing import review

__all__ = [
    "Comparison",
    "Estimate",
    "Grid",
    "Groups",
    "Move",
    "Results",
    "Review",
    "Tournament",
    "compare",
    "decisions",
    "estimate",
    "grid",
    "merge",
    "review",
    "simulate",
    "tournament",
]
