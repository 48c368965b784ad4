"""Tests for your own games. `testing.strategies` has Hypothesis strategies, from the extra."""

from cardrites.testing.checking import BrokenPromise, check_game

__all__ = ["BrokenPromise", "check_game"]
