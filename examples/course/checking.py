"""How an answer is judged. Each notebook's own checks are in a module beside this one."""

from collections.abc import Callable, Collection, Mapping
from decimal import Decimal
from fractions import Fraction
from inspect import signature
from math import isclose
from numbers import Real
from random import Random
from typing import TypeGuard, TypeVar

from cardrites import CardritesError

Check = TypeVar("Check", bound=Callable[..., str])

_CHECKS: dict[str, Callable[..., str]] = {}
_ROUNDING = 0.005
_MOST_DIGITS = 15


class Blank(Exception):
    """The answer is still the three dots that the notebook came with."""


class Wrong(Exception):
    """The answer is wrong, and the message helps the learner to see why."""


def check(number: str, *answers: object) -> None:
    """Print whether an exercise is solved. A wrong answer raises nothing, so the notebook runs on.

    Args:
        number: The exercise, such as `"1.2"`.
        answers: What the exercise asks for.
    """
    if str(number) not in _CHECKS:
        print(f"There is no exercise {number!r}. The exercises are {', '.join(sorted(_CHECKS))}.")
        return
    judge = _CHECKS[str(number)]
    try:
        if len(answers) != (needed := len(signature(judge).parameters)):
            raise Wrong(f"After the number, `check` needs {needed} value(s), not {len(answers)}.")
        if any(answer is ... for answer in answers):
            raise Blank
        remark = judge(*answers)
    except Blank:
        print(f"Exercise {number} is not answered yet. Put your answer in place of the three dots.")
    except (Wrong, CardritesError) as fault:
        print(f"Exercise {number} is not right yet. {fault}")
    else:
        print(f"Exercise {number} is right. {remark}")


def exercise(number: str) -> Callable[[Check], Check]:
    """Register a check, which returns a remark on a right answer, or raises `Wrong`."""

    def register(judge: Check) -> Check:
        _CHECKS[number] = judge
        return judge

    return register


def described(value: object) -> str:
    """Name a value briefly, for a message."""
    if isinstance(value, int | Fraction):
        top, bottom = value.as_integer_ratio()
        is_long = max(abs(top), bottom) >= 10**_MOST_DIGITS
        return f"about {Decimal(top) / bottom:.4g}" if is_long else str(value)
    text = " ".join(repr(value).split())
    return text if len(text) <= 70 else f"{text[:67]}..."


def call(function: object, *arguments: object) -> object:
    """Call a learner's function, and put any failure into words."""
    if not callable(function):
        raise Wrong(
            f"The check needs a function, but it got {described(function)}. "
            "Give the function's name, with no brackets after it."
        )
    try:
        result = function(*arguments)
    except Exception as error:
        shown = [described(value) for value in arguments if not isinstance(value, Random)]
        fault = f"Your code raised {type(error).__name__}: {error}."
        raise Wrong(f"{fault} It was given {' and '.join(shown)}.") from error
    if result is ...:
        raise Blank
    if result is None:
        raise Wrong("Your function returned None. Does every way through it end with `return`?")
    return result


def is_collection(value: object) -> TypeGuard[Collection[object]]:
    return isinstance(value, list | tuple | set | frozenset | range)


def items(answer: object, what: str) -> list[object]:
    """Read an answer that must be a list, a tuple or a set."""
    if not is_collection(answer):
        raise Wrong(f"The check needs a list of {what}, but it got {described(answer)}.")
    if any(item is ... for item in answer):
        raise Blank
    return list(answer)


def number(answer: object) -> float:
    """Read an answer that must be a number."""
    if isinstance(answer, bool) or not isinstance(answer, Real):
        raise Wrong(f"The check needs a number, but it got {described(answer)}.")
    try:
        return float(answer)
    except OverflowError:
        raise Wrong(f"That is {described(answer)}, which is far too large.") from None


def expect_number(answer: object, right: int, slips: Mapping[int, str], hint: str) -> None:
    """Accept only the right whole number. `slips` has advice for the usual wrong ones."""
    given = number(answer)
    if given != right:
        advice = [advice for slip, advice in slips.items() if slip == given]
        raise Wrong(advice[0] if advice else f"It is not {described(answer)}. {hint}")


def expect_near(answer: object, right: Fraction, slips: Mapping[Fraction, str], hint: str) -> None:
    """Accept the right fraction, or a decimal that has been rounded from it."""
    given = number(answer)

    def is_rounded_from(value: Fraction) -> bool:
        last_place = 10.0 ** int(Decimal(repr(given)).as_tuple().exponent)
        return isinstance(answer, float) and abs(given - value) < last_place

    def matches(value: Fraction) -> bool:
        is_close = isclose(given, value, rel_tol=_ROUNDING)
        return isclose(given, value) or (is_close and is_rounded_from(value))

    if matches(right):
        return
    for slip, advice in slips.items():
        if matches(slip):
            raise Wrong(advice)
    if isclose(given, right, rel_tol=4 * _ROUNDING):
        advice = "Give at least three significant digits." if is_rounded_from(right) else hint
        raise Wrong(f"That is near, but it is not exact. {advice}")
    raise Wrong(f"It is not {described(answer)}. {hint}")


def expect_chance(
    answer: object, right: Fraction, slips: Mapping[Fraction, str], hint: str
) -> None:
    """Do as `expect_near` does, for an answer that is a probability."""
    if not 0 <= number(answer) <= 1:
        raise Wrong(f"A probability lies between 0 and 1, and {described(answer)} does not. {hint}")
    expect_near(answer, right, slips, hint)
