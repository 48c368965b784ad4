"""Experiments on any game: bots play it many times, and you get averages with 95% intervals.

Start with `simulate`. One seed gives the same results on a laptop and on a cluster.
"""

from cardrites.lab.comparisons import Comparison, compare
from cardrites.lab.decision_rows import decisions
from cardrites.lab.estimates import Estimate, estimate
from cardrites.lab.grids import Grid, grid
from cardrites.lab.merging import merge
from cardrites.lab.results import Results
from cardrites.lab.simulation import simulate
from cardrites.lab.tournaments import Tournament, tournament

__all__ = [
    "Comparison",
    "Estimate",
    "Grid",
    "Results",
    "Tournament",
    "compare",
    "decisions",
    "estimate",
    "grid",
    "merge",
    "simulate",
    "tournament",
]
