"""The slips that a caller can make in asking a bot."""

from collections.abc import Sequence

from cardrites.core.errors import InvalidArgument
from cardrites.core.rng import Rng


def check_turn(view: object, actions: Sequence[object], rng: object) -> None:
    """Refuse the wrong kind of generator, and a choice among no actions."""
    if type(rng) is Rng:
        raise InvalidArgument(
            "a bot takes a random.Random, and not an Rng: pass random.Random(seed)"
        )
    if not actions:
        to_act = getattr(view, "to_act", ...)
        why = "the game is over" if to_act is None else f"this seat is waiting for seat {to_act}"
        unsure = "the game is over, or this seat is waiting"
        raise InvalidArgument(f"there is no action to choose: {unsure if to_act is ... else why}")
