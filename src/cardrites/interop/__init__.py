"""Games as environments for reinforcement learning. These need the `rl` extra."""

from typing import TYPE_CHECKING

from cardrites.core.lazy import on_first_use

__all__ = ["gymnasium", "pettingzoo"]

if TYPE_CHECKING:
    from cardrites.interop import gymnasium, pettingzoo
else:
    __getattr__, __dir__ = on_first_use(__name__, dict.fromkeys(__all__, ""))
