"""Players for any game.

A bot is a function `bot(view, actions, rng)`. It is given the view of the seat that must act, that
seat's legal actions and a `random.Random`, and it returns one of the actions.
"""

from cardrites.bots.search import ISMCTS
from cardrites.bots.uniform import random
from cardrites.bots.values import ActionValue

__all__ = ["ISMCTS", "ActionValue", "random"]
