"""The checks at the end of a turn, and who wins each ending."""

from functools import lru_cache
from typing import Literal, TypeAlias

from cardrites.core.game.outcome import Outcome
from cardrites.dream.model import events
from cardrites.dream.model.events import Log
from cardrites.dream.model.rules import Rules
from cardrites.dream.model.state import Draft, Seat, StateFields, put_seat, thaw_seat

Ending: TypeAlias = Literal["vision", "implosion", "called"]


def check_turn(table: Draft, log: Log) -> bool:
    """Check for a vision, then implosions, then a call. Return whether the game goes on."""
    for seat in table.seats:
        # Most turns end with no seat that either of the first two checks could apply to.
        if len(seat.bridge) == seat.size and seat.score >= table.rules.target:
            _check_bridges(table, log)
            break
    if table.called and table.outcome is None:
        end(table, "called", log)
    return table.outcome is None


def _check_bridges(table: Draft, log: Log) -> None:
    if has_vision(table.seats[table.turn], table.rules):
        end(table, "vision", log)
        return
    for number, seat in enumerate(table.seats):
        if not seat.imploded and implodes(seat, table.rules):
            draft = thaw_seat(seat)
            draft.imploded = True
            put_seat(table, number, draft)
            if log is not None:
                log.append(events.Imploded(number, seat.score))
    if too_few_left(table):
        end(table, "implosion", log)


def has_vision(seat: Seat, rules: Rules) -> bool:
    """A full bridge, all face up, that scores the target exactly."""
    full = len(seat.bridge) == seat.size
    return full and seat.score == rules.target and _all_up(seat) and not seat.resigned


def implodes(seat: Seat, rules: Rules) -> bool:
    """A full bridge that scores over the target."""
    over = len(seat.bridge) == seat.size and seat.score > rules.target
    return over and (rules.implode_hidden or _all_up(seat))


def too_few_left(table: StateFields) -> bool:
    """At most one seat has not imploded or, in solo play, none."""
    left = 0
    for seat in table.seats:
        if not seat.imploded:
            left += 1
    return left < min(2, len(table.seats))


def end(table: Draft, ending: Ending, log: Log) -> None:
    """End the game."""
    table.outcome = outcome(table, ending)
    table.phase, table.to_act = "over", None
    if log is not None:
        scores = tuple(seat.score for seat in table.seats)
        bridges = tuple(tuple(entry.card for entry in seat.bridge) for seat in table.seats)
        log.append(events.Ended(table.outcome, scores, bridges))


def outcome(table: StateFields, ending: Ending) -> Outcome:
    """Work out who wins, given how the game ends."""
    seats, rules = table.seats, table.rules
    left = [number for number, seat in enumerate(seats) if not seat.imploded]
    if ending == "vision":
        winners = [table.turn]
    elif len(seats) == 1:
        winners = []
    elif ending == "implosion":
        winners = left
    else:
        if rules.call_caps:
            left = [number for number in left if seats[number].score <= rules.target]
        best = max([seats[number].score for number in left], default=0)
        winners = [number for number in left if seats[number].score == best]
    return _cached_outcome(ending, tuple(winners), len(seats))


_cached_outcome = lru_cache(maxsize=512)(Outcome.shared)


def _all_up(seat: Seat) -> bool:
    return all(entry.face_up for entry in seat.bridge)
