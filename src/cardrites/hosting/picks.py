"""Rounds in which the seats pick at once and in secret, though the rules take them in turn.

A pick that is made before its seat's turn is an early pick. The table keeps it until that turn.
"""

from collections.abc import Sequence
from itertools import pairwise

from cardrites.core.errors import IllegalAction
from cardrites.core.game.protocols import A, Game, S, SupportsEarlyActions, SupportsParseAction, V
from cardrites.core.records.record import Record
from cardrites.core.records.sitting import Sitting
from cardrites.core.wording import hint


def early_actions(game: Game[S, A, V], state: S, seat: int) -> tuple[A, ...]:
    """List what a seat may pick in this round, if there is one and the seat has not picked."""
    if not isinstance(game, SupportsEarlyActions):
        return ()
    return tuple(game.early_actions(state, seat))


def chosen_pick(game: Game[S, A, V], options: Sequence[A], action: A | str) -> str:
    """Return the notation of a pick, or refuse one that is not among the options."""
    notation = str(action)
    if isinstance(action, str) and isinstance(game, SupportsParseAction):
        notation = str(game.parse_action(action))
    notations = [str(option) for option in options]
    if notation not in notations:
        raise IllegalAction("not_legal", f"you can't pick that: {hint(notation, notations)}")
    return notation


def early_pick(game: Game[S, A, V], state: S, seat: int, notation: str) -> A | None:
    """Return the action that a seat's early pick stands for, or `None` if it is not open."""
    for action in early_actions(game, state, seat):
        if str(action) == notation:
            return action
    return None


def without_lapsed_picks(sitting: Sitting, record: Record[S, A, V]) -> Sitting:
    """Drop each early pick that the game no longer allows."""
    for seat, notation in sitting.early:
        if early_pick(record.game, record.state, seat, notation) is None:
            sitting = sitting.without_pick(seat)
    return sitting


def has_yet_to_pick(record: Record[S, A, V], seat: int, since_step: int) -> bool:
    """Say whether a seat has been due to pick ever since a step, and still has not picked.

    If so, all that has happened since is other seats' picks, which change nothing for this seat.
    """
    if not early_actions(record.game, record.state, seat):
        return False
    for before, after in pairwise(record.history[since_step:]):
        has_acted = after.action is not None and before.state.to_act == seat
        if has_acted or not early_actions(record.game, before.state, seat):
            return False
    return True


def is_withdrawal(record: Record[S, A, V], steps: int) -> bool:
    """Say whether undoing the last `steps` steps takes back only picks of an unfinished round."""
    seats_due = []
    for moment in reversed(record.history[-steps - 1 :]):
        state = moment.state
        seat = state.to_act
        # A seat picks once in a round, so its second turn would belong to another round.
        if seat is None or seat in seats_due or not early_actions(record.game, state, seat):
            return False
        seats_due.append(seat)
    first_to_pick = seats_due[-1]
    has_a_new_round_begun = bool(early_actions(record.game, record.state, first_to_pick))
    return not has_a_new_round_begun
