"""Resigning, which a host does for a seat. It is no action, and is never listed."""

from cardrites.core.errors import IllegalAction
from cardrites.core.game.drafts import settle
from cardrites.core.game.judge import Judge
from cardrites.core.game.notation import reading_action, split_verb
from cardrites.core.validation import as_instance, parse_int
from cardrites.dream.engine.endings import end, too_few_left
from cardrites.dream.engine.legal_actions import list_actions
from cardrites.dream.engine.transitions import clean_up, go_on_picking
from cardrites.dream.model.events import Event, Imploded, Picked
from cardrites.dream.model.state import Draft, State, put_seat, thaw, thaw_seat


def intervene(state: State, text: str) -> tuple[State, tuple[Event, ...], str]:
    """Let a seat resign. The seat implodes at once, whatever its bridge holds.

    Args:
        state: A game that is not over.
        text: The word `resign` and a seat, as in `"resign 1"`.

    Returns:
        The new state, the events, and the text as a record keeps it.

    Raises:
        IllegalAction: If the game is over, or the text names no seat that is still in the game.
    """
    Judge.check_open(as_instance(state, State, "the state"), ...)
    _, words = split_verb(text, ("resign",))
    with reading_action():
        number = parse_int(" ".join(words), "the seat that resigns")
    if not 0 <= number < len(state.seats):
        raise IllegalAction("no_such_seat", f"there is no seat {number}")
    if state.seats[number].imploded:
        raise IllegalAction("seat_imploded", f"seat {number} is already out of the game")
    table = thaw(state)
    log: list[Event] = []
    _resign(table, number, log)
    return settle(table, list_actions(table), State), tuple(log), f"resign {number}"


def _resign(table: Draft, number: int, log: list[Event]) -> None:
    seat = thaw_seat(table.seats[number])
    seat.imploded = seat.resigned = True
    log.append(Imploded(number, seat.score, resigned=True))
    owes_a_pick = table.phase == "opening" and seat.pick is None
    if owes_a_pick:
        seat.pick = seat.hand[0]
    put_seat(table, number, seat)
    if too_few_left(table):
        for other in range(len(table.seats)):
            draft = thaw_seat(table.seats[other])
            draft.pick = None
            put_seat(table, other, draft)
        table.order = None
        end(table, "implosion", log)
    elif owes_a_pick:
        log.append(Picked(number, seat.pick))
        go_on_picking(table, log)
    elif table.to_act == number:
        # Its choice lapses. A seat that has resigned has nothing to clean up.
        table.order = None
        clean_up(table, log)
