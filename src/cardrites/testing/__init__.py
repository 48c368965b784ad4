"""Tests for a game of your own.

`check_game` needs no extra. The Hypothesis strategies in `testing.strategies` need the `testing`
extra.
"""

from cardrites.testing.checking import BrokenPromise, check_game

__all__ = ["BrokenPromise", "check_game"]
