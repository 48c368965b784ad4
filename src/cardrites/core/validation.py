"""Checks on the values that callers and files hand us.

Each returns the value that it checked, or raises `InvalidArgument` with `name` in the message.
"""

import operator
import re
from collections.abc import Collection, Iterable, Mapping
from typing import SupportsIndex, TypeVar

from cardrites.core.errors import InvalidArgument
from cardrites.core.wording import hint, quoted

T = TypeVar("T")
Word = TypeVar("Word", bound=str)

_DIGITS = re.compile(r"[-+]?[0-9]{1,18}")
_YES = ("yes", "y", "true", "on")
_NO = ("no", "n", "false", "off")

BOTS_RNG = "a bot's rng is a random.Random, so make an Rng from it with Rng(rng.getrandbits(128))"


def as_int(value: object, name: str, least: int | None = None, most: int | None = None) -> int:
    """Return `value` as an int within the bounds. NumPy's integers pass, and bools don't."""
    if type(value) is int:
        number = value
    # An array has `__index__` too, but it works only if the array has no dimensions.
    elif isinstance(value, SupportsIndex) and not is_bool(value) and not getattr(value, "ndim", 0):
        number = int(operator.index(value))
    else:
        raise InvalidArgument(f"{name} must be a whole number, not {quoted(value)}")
    if (least is not None and number < least) or (most is not None and number > most):
        raise InvalidArgument(f"{name} must be {_bounds(least, most)}, not {quoted(number)}")
    return number


def _bounds(least: int | None, most: int | None) -> str:
    if least == most:
        return str(least)
    if most is None:
        return f"at least {least}"
    return f"from {least} to {most}"


def as_instance(value: object, kind: type[T], name: str) -> T:
    """Return `value` if it is a `kind`."""
    if isinstance(value, kind):
        return value
    given = "None" if value is None else type_name(type(value))
    fault = f"{name} must be of type {type_name(kind)}, not {given}"
    if given == "Record" and isinstance(getattr(value, "state", None), kind):
        fault += ": use record.state"
    if given == "Random" and type_name(kind) == "Rng":
        fault += f": {BOTS_RNG}"
    raise InvalidArgument(fault)


def as_bool(value: object, name: str) -> bool:
    """Return `value` as a bool. NumPy's bools pass, and numbers don't."""
    return bool(value) if is_bool(value) else as_instance(value, bool, name)


def as_colour(value: object) -> str:
    """Return a colour that is safe to write into a picture."""
    colour = as_instance(value, str, "colour")
    if not re.fullmatch("#[0-9a-fA-F]{6}", colour):
        raise InvalidArgument(f"a colour is written like '#8a5a14', not {quoted(colour)}")
    return colour


def is_bool(value: object) -> bool:
    """Say whether this is Python's bool or NumPy's, which is neither a bool nor a number."""
    return type(value).__name__ in ("bool", "bool_")


def type_name(kind: type) -> str:
    """Name a class as users import it, so that `dream.State` and `starmaker.State` differ."""
    package, _, rest = kind.__module__.partition(".")
    subpackage = rest.partition(".")[0]
    if package == "cardrites" and subpackage != "core":
        return f"{subpackage}.{kind.__name__}"
    return kind.__name__


def as_tuple(items: Iterable[T], name: str) -> tuple[T, ...]:
    """Return the items as a tuple. A set is refused, as its order changes from run to run."""
    if type(items) is tuple:
        return items
    if isinstance(items, set | frozenset):
        raise InvalidArgument(f"{name} must be in a fixed order, and a set has none: sort it first")
    if isinstance(items, str) and " " in items:
        # Letters can be shuffled, but "AS KD" is surely meant as two cards.
        raise InvalidArgument(f"{name} must be a sequence, and not the one text {quoted(items)}")
    if isinstance(items, Mapping) or not isinstance(items, Iterable):
        raise InvalidArgument(f"{name} must be a sequence, not {quoted(items)}")
    return tuple(items)


def one_of(value: object, choices: Iterable[Word], name: str) -> Word:
    """Return the choice that `value` spells, in any letter case."""
    word = value.strip().casefold() if isinstance(value, str) else ""
    options = tuple(choices)
    for choice in options:
        if choice == word:
            return choice
    raise InvalidArgument(f"{quoted(value)} is not {name}: {hint(word, options)}")


def exactly_one_of(value: str, choices: Collection[str], name: str) -> str:
    """Return `value` if it is one of some names that a user chose, letter case and all."""
    if as_instance(value, str, name) not in choices:
        raise InvalidArgument(f"{quoted(value)} is not {name}: {hint(value, choices)}")
    return value


def parse_int(text: str, name: str) -> int:
    """Read a whole number as a person types it."""
    if not _DIGITS.fullmatch(as_instance(text, str, name).strip()):
        raise InvalidArgument(f"{name} must be a whole number, not {quoted(text)}")
    return int(text)


def parse_flag(text: str, name: str) -> bool:
    """Read yes or no as a person types it."""
    word = as_instance(text, str, name).strip().casefold()
    if word not in _YES + _NO:
        raise InvalidArgument(f"{name} must be yes or no, not {quoted(text)}")
    return word in _YES
