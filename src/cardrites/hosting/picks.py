"""Rounds in which the seats pick at once and in secret, though the rules take them in turn."""

from collections.abc import Sequence

from cardrites.core.errors import IllegalAction
from cardrites.core.game.protocols import A, Game, S, SupportsEarlyActions, SupportsParseAction, V
from cardrites.core.records.record import Record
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


def has_yet_to_pick(record: Record[S, A, V], seat: int, since: int) -> bool:
    """Say whether a seat has been in one round, and has not picked, since so many steps were taken.

    If it has, then the others' picks meanwhile change nothing for it.
    """
    for link in record._last.backwards():
        if not early_actions(record.game, link.state, seat):
            return False
        if link.steps <= since or link.came_by is None:
            return True
        if link.came_by[0].state.to_act == seat and link.came_by[0].actions < link.actions:
            return False
    return True


def is_withdrawal(record: Record[S, A, V], steps: int) -> bool:
    """Say whether so many of the last steps are all picks of a round that is still going on."""
    states = [link.state for link in record._back(steps)]
    seats = [state.to_act for state in states]
    if len(set(seats)) < len(seats):
        return False
    mover = seats[-1]
    if mover is None or early_actions(record.game, record.state, mover):
        return False
    return all(
        state.to_act is not None and early_actions(record.game, state, state.to_act)
        for state in states
    )
