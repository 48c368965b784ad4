"""Adapters that let Gymnasium, PettingZoo and OpenSpiel play any game.

`gymnasium`, `pettingzoo` and `policy_bot` need the `rl` extra, and `openspiel` needs the
`openspiel` extra.
"""

from typing import TYPE_CHECKING

from cardrites.core.lazy import on_first_use

# `import *` leaves out `openspiel`, so that it works with the `rl` extra alone.
__all__ = ["gymnasium", "pettingzoo", "policy_bot"]

if TYPE_CHECKING:
    from cardrites.interop import gymnasium, pettingzoo
    from cardrites.interop import openspiel as openspiel
    from cardrites.interop.policies import policy_bot
else:
    _HOMES = {"gymnasium": "", "openspiel": "", "pettingzoo": "", "policies": "policy_bot"}
    __getattr__, __dir__ = on_first_use(__name__, _HOMES)
