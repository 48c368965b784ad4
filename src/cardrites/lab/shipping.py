"""Getting a run's game and bots to its workers only once, as a bot may carry a large model."""

import pickle
import threading
from collections.abc import Callable
from typing import TypeAlias

from cardrites.core.errors import InvalidArgument
from cardrites.core.game.protocols import A, GameState, S, V
from cardrites.lab.trials import Trial

_ADVICE = "Define it at the top of a module that the workers can import, or use threads or Dask"
_UNPICKLABLE = (pickle.PicklingError, AttributeError, TypeError)

_AnyTrial: TypeAlias = Trial[GameState, object, object]


class _Latest(threading.local):
    """Each thread has its own copy, so a bot need not be safe to share."""

    loaded: tuple[str, _AnyTrial] | None = None


_latest = _Latest()


def loaded(key: str, fetch: Callable[[], bytes]) -> _AnyTrial:
    """In a worker, unpickle a trial, unless it is the one that was last used."""
    if _latest.loaded is None or _latest.loaded[0] != key:
        try:
            _latest.loaded = key, pickle.loads(fetch())
        except (AttributeError, ImportError) as error:
            reason = f"a worker can't load the game, a bot or the measure: {error}"
            raise InvalidArgument(f"{reason}. {_ADVICE}") from error
    return _latest.loaded[1]


def pickled(trial: Trial[S, A, V], dumps: Callable[[object], bytes] = pickle.dumps) -> bytes:
    """Pickle a trial, or name the part of it that can't be."""
    try:
        return dumps(trial)
    except _UNPICKLABLE:
        parts: dict[str, object] = {"the game": trial.game, "the measure": trial.measure}
        parts |= {f"the bot {name}": bot for name, bot in zip(trial.names, trial.bots, strict=True)}
        for name, part in parts.items():
            try:
                dumps(part)
            except _UNPICKLABLE as error:
                reason = f"{name} can't be pickled, to go to another process: {error}"
                raise InvalidArgument(f"{reason}. {_ADVICE}") from error
        raise
