"""The checks for "Sampling error and paired tests"."""

from fractions import Fraction
from itertools import product
from math import isclose, sqrt
from random import Random

from cardrites import lab

from .checking import Wrong, call, described, exercise, expect_chance, expect_near, number


@exercise("7.1")
def standard_error(function: object) -> str:
    for p, n in product((0.5, 0.2, 0.9, 0.37, 0.001, 0.0, 1.0), (100, 400, 25, 7, 1, 12_345)):
        given, wanted = number(call(function, p, n)), sqrt(p * (1 - p) / n)
        if not isclose(given, wanted):
            raise Wrong(
                f"For p={p} and n={n}, the standard error is {wanted:.6g}, but your function gave "
                f"{given:.6g}. Divide `p * (1 - p)` by `n`, and then take the square root. "
                "Don't round."
            )
    return "Try it with 100 games and with 400, and see the error halve."


@exercise("7.2")
def games_needed(answer: object) -> str:
    slips = {
        Fraction(2500): "That makes the standard error 0.01. The margin is 1.96 times as large.",
        Fraction(98): "That is the square root of `n`. Square it.",
        Fraction(4900): "The 1.96 must be squared too.",
        Fraction(10_000): "That is a good rule of thumb, with 2 in place of 1.96. Now use 1.96.",
    }
    expect_near(answer, Fraction(9604), slips, "Begin by squaring both sides of the equation.")
    return "It takes nearly ten thousand games to know a win rate to within one point."


def _compare_pairs(function: object, first: list[int], second: list[int]) -> None:
    wanted = lab.estimate([one - other for one, other in zip(first, second, strict=True)])
    try:
        given = call(function, list(first), list(second))
    except Wrong as fault:
        if not isinstance(fault.__cause__, TypeError):
            raise
        advice = "Subtract the scores deal by deal, and then estimate the list of differences."
        raise Wrong(f"{fault} {advice}") from fault
    if not isinstance(given, lab.Estimate):
        raise Wrong(
            f"Your function gave {described(given)}, which has no interval. "
            "Return what `lab.estimate` gives for the list of differences."
        )
    if wanted.mean and isclose(given.mean, -wanted.mean):
        raise Wrong("The sign is reversed. Take the second player's score from the first player's.")
    parts = [(given.mean, wanted.mean), (given.low, wanted.low), (given.high, wanted.high)]
    if not all(isclose(yours, ours, abs_tol=1e-9) for yours, ours in parts):
        raise Wrong(
            f"For {first} and {second}, the estimate is {wanted}, but your function gave {given}. "
            "Subtract deal by deal, and keep the signs and the order."
        )


@exercise("7.3")
def paired_difference(function: object) -> str:
    _compare_pairs(function, [12, 30, 7, 22, 16, 41], [10, 29, 4, 23, 13, 39])
    rng = Random(0)
    for deals in [*range(3, 13)] * 3:
        first = [rng.randrange(40) for _ in range(deals)]
        _compare_pairs(function, first, [score + rng.randint(-3, 3) for score in first])
    return "The lab's own `difference` works in this way."


@exercise("7.4")
def some_false_alarm(answer: object) -> str:
    quiet = Fraction(95, 100) ** 20
    slips = {
        quiet: "That is the chance of no false alarm. Take it from 1.",
        Fraction(1): "20 times 0.05 is the expected number of false alarms, and not their chance.",
        Fraction(5, 100) ** 20: "That is the chance that all twenty tests give a false alarm.",
        Fraction(5, 100): "That is the chance for one test, and there are twenty tests.",
    }
    expect_chance(answer, 1 - quiet, slips, "First find the chance that all twenty stay quiet.")
    return "That is about 64%, so a false alarm is more likely than not."
