"""Players for any game. A bot is a callable `bot(view, actions, rng)` that returns an action."""

from cardrites.bots.search import ISMCTS
from cardrites.bots.uniform import random

__all__ = ["ISMCTS", "random"]
