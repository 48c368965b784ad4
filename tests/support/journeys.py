"""Short ways to set up a journey."""

from cardrites import french, starmaker
from tests.support.helpers import after

STARTER = french.cards("8H 2H AH 8D 2D AD 8C AC 8S AS")


def at(**arguments):
    return starmaker.position(seed=1, **arguments)


def go(state, *actions):
    return after(starmaker, state, *actions)
