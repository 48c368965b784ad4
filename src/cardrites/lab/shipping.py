"""Getting a run's game and bots to other processes, just as they are in this one.

What a module defines is sent by name at first. But a worker may have imported an older copy of the
module, so it checks what the names give it. If that differs, the module is sent by value.
"""

import io
import pickle
import secrets
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import lru_cache
from importlib import import_module
from typing import TypeAlias

from cardrites.core.errors import InvalidArgument
from cardrites.core.game.protocols import A, GameState, S, V
from cardrites.core.lazy import needing
from cardrites.lab.contents import CACHED_FUNCTION, Contents, own_modules
from cardrites.lab.trials import OutOfDate, Trial

with needing("lab"):
    import cloudpickle

_AnyTrial: TypeAlias = Trial[GameState, object, object]
_Names: TypeAlias = Sequence[tuple[str, str]]


class _Latest(threading.local):
    """Each thread loads a run once, and has its own copy, so a bot need not be safe to share."""

    loaded: tuple[str, _AnyTrial] | None = None


_latest = _Latest()


def packed(trial: Trial[S, A, V], *, by_value: bool) -> tuple[str, bytes]:
    """Return a key for a run, and what `unpacked` reads."""
    contents = Contents(trial.makings)
    modules = own_modules(contents)
    with ExitStack() as registered:
        # A late import would meet a second copy of each class.
        if by_value and not contents.imports_late:
            for module in modules:
                if module.__name__ not in cloudpickle.list_registry_pickle_by_value():
                    cloudpickle.register_pickle_by_value(module)
                    registered.callback(cloudpickle.unregister_pickle_by_value, module)
            modules = []
        data = _pickled(trial)
    names = sorted(name for name in contents.names if sys.modules.get(name[0]) in modules)
    return secrets.token_hex(16), pickle.dumps((names, _digest_of(names), data))


def unpacked(key: str, fetch: Callable[[], bytes]) -> _AnyTrial:
    """In a worker, load a run, unless it is the one that was last used."""
    if _latest.loaded is None or _latest.loaded[0] != key:
        names, digest, data = pickle.loads(fetch())
        try:
            if _digest_of(names) != digest:
                raise ImportError(f"it has another copy of {' or '.join(sorted(dict(names)))}")
            _latest.loaded = key, pickle.loads(data)
        except (AttributeError, ImportError) as error:
            reason = f"a worker can't load the game, a bot or the measure: {error}"
            raise OutOfDate(f"{reason}. Start new workers, which have the same code") from error
    return _latest.loaded[1]


def dumps(value: object) -> bytes:
    """Pickle a value, with any code in it that another process can't import."""
    file = io.BytesIO()
    _Pickler(file).dump(value)
    return file.getvalue()


class _Pickler(cloudpickle.Pickler):
    def reducer_override(self, value: object) -> object:
        # cloudpickle would send only the name of a function that is under `functools.cache`.
        by_value = {"__main__", *cloudpickle.list_registry_pickle_by_value()}
        if isinstance(value, CACHED_FUNCTION) and value.__module__ in by_value:
            return _cached, (value.__wrapped__, *value.cache_parameters().values())
        return super().reducer_override(value)


def _cached(function: Callable[..., object], most: int | None, typed: bool) -> object:
    return lru_cache(most, typed)(function)


def _digest_of(names: _Names) -> str:
    return Contents([vars(import_module(module)).get(name) for module, name in names]).digest


def _pickled(trial: Trial[S, A, V]) -> bytes:
    """Pickle a run, or name the part of it that can't be."""
    try:
        return dumps(trial)
    except (pickle.PicklingError, AttributeError, TypeError):
        parts: dict[str, object] = {"the game": trial.game, "the measure": trial.measure}
        parts |= {f"the bot {name}": bot for name, bot in zip(trial.names, trial.bots, strict=True)}
        for name, part in parts.items():
            try:
                dumps(part)
            except (pickle.PicklingError, AttributeError, TypeError) as error:
                reason = f"{name} can't be pickled, to go to another process: {error}"
                raise InvalidArgument(f"{reason}. Use threads, or no executor") from error
        raise
