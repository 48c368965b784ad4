"""Why an action that is not listed is not. Nothing here uses a card hidden from the actor."""

from typing import assert_never

from cardrites.core.errors import IllegalAction
from cardrites.core.wording import counted
from cardrites.dream.model.actions import (
    Action,
    Ascend,
    Curse,
    Discard,
    Exhume,
    Play,
    Reveal,
    Sacrifice,
    Show,
    TakeBack,
)
from cardrites.dream.model.state import Seat, State

_MOVES = (Play, Reveal, Curse, Ascend)
_FOR_ORDER: dict[str | None, type[Action]] = {
    "discard": Discard,
    "reveal": Reveal,
    "return": TakeBack,
    "sacrifice": Sacrifice,
    "exhume": Exhume,
}


def explain(state: State, action: Action) -> IllegalAction:
    """Return the refusal of an action that is not legal, in a game that is not over."""
    assert state.to_act is not None
    seat, who = state.seats[state.to_act], f"seat {state.to_act}"
    kinds, duty = _duty(state, seat)
    if not isinstance(action, kinds):
        return IllegalAction("wrong_phase", f"{who} must {duty}")
    match action:
        case Exhume(card):
            return IllegalAction("not_in_discard", f"{card} is not in {who}'s discard pile")
        case Reveal(int(at)) | TakeBack(int(at)) | Sacrifice(int(at)):
            if 0 <= at < len(seat.bridge):
                return IllegalAction("already_face_up", f"bridge position {at} is already face up")
            has = f"{who}'s bridge has {counted(len(seat.bridge), 'card')}, counted from 0"
            return IllegalAction("no_such_position", f"there is no position {at}: {has}")
        case TakeBack(curse) | Sacrifice(curse):
            if state.phase == "cleanup":
                return IllegalAction("curse_in_cleanup", "a curse can't be cleaned away")
            return IllegalAction("no_such_curse", f"{curse} is not one of {who}'s curses")
        case Curse(target, card) if card in seat.hand:
            return _curse_refusal(state, target)
        case Ascend(card) if card in seat.hand:
            return _ascent_refusal(seat, who)
        case Show(card) | Play(card) | Discard(card) | Curse(_, card) | Ascend(card):
            return IllegalAction("not_in_hand", f"{card} is not in {who}'s hand")
        case _:
            assert_never(action)


def _duty(state: State, seat: Seat) -> tuple[tuple[type[Action], ...], str]:
    """Return the kinds of action that are due, and the same in words."""
    if state.phase == "opening":
        return (Show,), "first show a card for the opening"
    if state.phase == "move":
        return _MOVES, "play, reveal, curse or ascend"
    if state.phase == "order":
        return (_FOR_ORDER[state.order],), f"first perform the {state.order} order"
    if len(seat.hand) > seat.size:
        return (Discard,), f"discard down to {counted(seat.size, 'card')} in hand"
    return (Sacrifice,), f"sacrifice down to {counted(seat.size, 'card')} on the bridge"


def _ascent_refusal(seat: Seat, who: str) -> IllegalAction:
    if seat.size == 1:
        return IllegalAction("final_floor", f"{who} is already on the Final Floor")
    if len(seat.bridge) == seat.size:
        again = f"{who} can ascend again only with a bridge that is all face up"
        return IllegalAction("bridge_not_clear", again)
    needs = f"ascending needs a bridge of exactly {seat.size} cards"
    return IllegalAction("bridge_not_full", f"{needs}, and {who} has {len(seat.bridge)}")


def _curse_refusal(state: State, target: int) -> IllegalAction:
    if not 0 <= target < len(state.seats):
        has = f"the table has {counted(len(state.seats), 'seat')}, counted from 0"
        return IllegalAction("no_such_seat", f"there is no seat {target}: {has}")
    if target == state.to_act:
        return IllegalAction("self_curse", f"seat {target} can't curse itself")
    if state.seats[target].imploded:
        return IllegalAction("seat_imploded", f"seat {target} has imploded, and can't be cursed")
    most = state.rules.most_curses
    bears = f"seat {target} already has {counted(most, 'curse', in_words=True)}"
    return IllegalAction("too_many_curses", bears if most else "this game is played without curses")
