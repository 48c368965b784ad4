"""How far an undo goes back, and what it costs."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import attrs

from cardrites.core.errors import IllegalAction
from cardrites.core.game.protocols import A, S, V
from cardrites.core.records.record import Record
from cardrites.core.records.sitting import Sitting


@attrs.frozen
class Undo:
    """Going back to the last choice that a person made.

    Attributes:
        steps: How many steps of the game that takes back.
        mover: Whose choice it was.
        overrules: Whether the host has intervened since, or a bot has chosen for a person.
        reveals: Whether a card has been seen since.
    """

    steps: int
    mover: int
    overrules: bool
    reveals: bool

    def costs(self, seat: int, names: Sequence[str]) -> list[str]:
        """Say what a seat should know before it undoes."""
        costs = []
        if self.mover != seat:
            costs.append(f"This takes back a move by {names[self.mover]}.")
        if self.reveals:
            costs.append("This takes back a card that has been seen.")
        return costs

    def check_allowed(self, seat: int, sitting: Sitting) -> None:
        """Refuse an undo that would be unfair to another person."""
        others = sitting.peoples_seats - {seat}
        if sitting.allow_undo or not others:
            return
        if self.mover != seat or self.overrules:
            raise IllegalAction("undo_not_allowed", "you can take back only your own last move")
        if self.reveals:
            raise IllegalAction(
                "undo_not_allowed", "a card has been seen since, so the move stands"
            )


def plan_undo(record: Record[S, A, V], sitting: Sitting, is_choice: Callable[[S], bool]) -> Undo:
    """Find what an undo would do, or refuse if there is nothing to undo."""
    overrules = False
    for steps, (after, before) in enumerate(pairwise(reversed(record.history)), 1):
        if after.action is None:
            overrules = True
        # An undo stops wherever a person had a choice, even if a resignation came in its place.
        due = before.state.to_act
        if due is not None and due in sitting.people and is_choice(before.state):
            return Undo(steps, due, overrules, record.undo_reveals(steps))
        if due in sitting.lent and is_choice(before.state):
            overrules = True
    raise IllegalAction("nothing_to_undo", "there is nothing to undo")
