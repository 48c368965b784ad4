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
    if actions:
        return
    if not hasattr(view, "to_act"):
        reason = "the game is over, or this seat is waiting"
    elif view.to_act is None:
        reason = "the game is over"
    else:
        reason = f"this seat is waiting for seat {view.to_act}"
    raise InvalidArgument(f"there is no action to choose: {reason}")
