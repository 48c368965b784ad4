"""The simplest player."""

from collections.abc import Sequence
from random import Random

from cardrites.bots.turns import check_turn
from cardrites.core.game.protocols import A
from cardrites.core.records.playing import SHORTCUTS


def random(view: object, actions: Sequence[A], rng: Random) -> A:
    """Choose any legal action, each as likely as another.

    Args:
        view: The view of the seat that must act. This bot makes no use of it.
        actions: That seat's legal actions.
        rng: A `random.Random`, and not a `cardrites.Rng`.

    Raises:
        InvalidArgument: If there are no actions, or `rng` is a `cardrites.Rng`.

    Examples:
        >>> from cardrites import bots, dream, play_out
        >>> play_out(dream.Game(players=2), bots.random, seed=7)
        <Record of dream: 36 actions, called>
    """
    check_turn(view, actions, rng)
    return rng.choice(actions)


# `play_out` and the lab then make the same choice without building a view.
SHORTCUTS[id(random)] = Random.choice
