"""Games as environments for reinforcement learning. These need the `rl` extra."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["gymnasium", "pettingzoo"]

if TYPE_CHECKING:
    from cardrites.interop import gymnasium, pettingzoo
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return import_module(f"{__name__}.{name}")
