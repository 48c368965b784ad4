"""The simplest player."""

from collections.abc import Sequence
from random import Random

from cardrites.bots.turns import check_turn
from cardrites.core.game.protocols import A
from cardrites.core.records.playing import SHORTCUTS


def random(view: object, actions: Sequence[A], rng: Random) -> A:
    """Choose any legal action, each as likely as another."""
    check_turn(view, actions, rng)
    return rng.choice(actions)


SHORTCUTS[id(random)] = Random.choice
