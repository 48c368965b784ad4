"""The simplest player."""

from collections.abc import Sequence
from random import Random

from cardrites.core.errors import InvalidArgument
from cardrites.core.game.protocols import A


def random(view: object, actions: Sequence[A], rng: Random) -> A:
    """Choose any legal action, each as likely as another."""
    some(actions)
    return rng.choice(actions)


def some(actions: Sequence[A]) -> Sequence[A]:
    """Return the actions, having refused to choose among none."""
    if not actions:
        raise InvalidArgument("there is no action to choose: the game is over")
    return actions
