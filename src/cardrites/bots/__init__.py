"""Players for any game. A bot is a callable `bot(view, actions, rng)` that returns an action."""

from cardrites.bots.search import ISMCTS
from cardrites.bots.uniform import random
from cardrites.bots.values import ActionValue

__all__ = ["ISMCTS", "ActionValue", "random"]
