"""The keyword arguments that every kind of study takes."""

from collections.abc import Callable, Mapping
from concurrent.futures import Executor
from math import inf
from numbers import Real
from typing import Generic, TypedDict, TypeVar

from cardrites.core.errors import InvalidArgument
from cardrites.core.estimates import Estimate
from cardrites.core.files import FilePath
from cardrites.core.game.protocols import A, S, V
from cardrites.core.rng import Seed
from cardrites.core.validation import as_int
from cardrites.core.wording import hint, quoted
from cardrites.lab.dispatch import Dispatcher
from cardrites.lab.trials import Measure
from cardrites.lab.workers import DaskClient

Found = TypeVar("Found")

_GAMES, _MOST_GAMES = 1000, 10**18
_IN_FLIGHT = 64


class Options(TypedDict, Generic[S, A, V, Found], total=False):
    """`simulate` explains these."""

    games: int | None
    seed: Seed | None
    rotate: bool
    mix: bool
    measure: Measure[S, A, V] | None
    max_actions: int | None
    precision: float | None
    aim: Callable[[Found], Estimate | Mapping[str, Estimate]] | None
    checkpoint: FilePath | None
    verify: bool
    start: int
    executor: Executor | DaskClient | None
    batch: int | None
    in_flight: int
    progress: bool | None


def check_options(options: Options[S, A, V, Found]) -> None:
    """Refuse an unknown option, and a precision or an aim that could never be met."""
    for name in options.keys() - Options.__optional_keys__:
        raise TypeError(f"there is no option {quoted(name)}: {hint(name, Options.__annotations__)}")
    precision, aim = options.get("precision"), options.get("aim")
    if aim is not None and not callable(aim):
        example = 'lambda found: found.measures["score"]'
        raise InvalidArgument(f"aim must be a function, such as {example}, not {quoted(aim)}")
    if precision is None:
        if aim is not None:
            raise InvalidArgument("aim needs a precision, which says how well to know it")
        return
    most, wanted = (1, "a share above 0 and below 1") if aim is None else (inf, "a number above 0")
    if not (isinstance(precision, Real) and 0 < precision < most):
        raise InvalidArgument(f"precision must be {wanted}, such as 0.01, not {quoted(precision)}")


def dispatcher_for(options: Options[S, A, V, Found]) -> Dispatcher:
    """Check where the games are to be played."""
    executor, batch = options.get("executor"), options.get("batch")
    if not isinstance(executor, Executor | DaskClient | None):
        wanted = "a concurrent.futures.Executor, or a Dask client"
        raise InvalidArgument(f"{quoted(executor)} is not {wanted}")
    in_flight = as_int(options.get("in_flight", _IN_FLIGHT), "in_flight", 1)
    return Dispatcher(executor, None if batch is None else as_int(batch, "batch", 1), in_flight)


def numbers_of(start: int, games: int | None, per_deal: int, endless: bool = False) -> range:
    """Number the games of a run, which must be whole deals."""
    start = as_int(start, "start", 0, _MOST_GAMES)
    if games is None:
        games = _rounded_up(_MOST_GAMES if endless else _GAMES, per_deal)
    else:
        games = as_int(games, "games", 1, _MOST_GAMES)
    for name, number in (("games", games), ("start", start)):
        if number % per_deal:
            reason = f"with rotation each deal is played {per_deal} times"
            advice = f"{name} must be a multiple of that, such as {_rounded_up(number, per_deal)}"
            raise InvalidArgument(f"{reason}, and {advice}")
    return range(start, start + games)


def _rounded_up(games: int, per_deal: int) -> int:
    return (games + per_deal - 1) // per_deal * per_deal
