"""The functions that take a state and an action. All go through one judge."""

from collections.abc import Iterable
from typing import get_args

from cardrites.core.errors import IllegalAction
from cardrites.core.game.judge import Asker, Judge
from cardrites.french import Card
from cardrites.starmaker.engine.legal_actions import list_actions
from cardrites.starmaker.engine.refusals import explain
from cardrites.starmaker.engine.transitions import advance
from cardrites.starmaker.model.actions import (
    ANSWER,
    DEPART,
    FACE,
    Action,
    Challenge,
    Spend,
    parse_action,
)
from cardrites.starmaker.model.events import Event
from cardrites.starmaker.model.state import State

_JUDGE: Judge[State, Action] = Judge(
    "Star Maker", State, get_args(Action), list_actions, parse_action, explain
)


def legal_actions(state: State, *, seat: Asker = ...) -> tuple[Action, ...]:
    """List what the player, seat 0, may do. Any other `seat` gets nothing.

    The order is fixed: `answer` before `face`, and spends on the Crisis, then on the Companion,
    before `depart`. A challenge's spends come in the order of `payments`.

    Examples:
        >>> from cardrites import starmaker
        >>> state = starmaker.new_game(seed=8)
        >>> starmaker.legal_actions(state)
        (<answer>, <face>)
    """
    return _JUDGE.legal(state, seat)


def apply(state: State, action: Action | str, *, seat: Asker = ...) -> State:
    """Return the state after an action, or its text. A host passes `seat` to say who asks.

    Raises:
        IllegalAction: If `legal_actions` does not list it.

    Examples:
        >>> from cardrites import starmaker
        >>> state = starmaker.new_game(seed=8)
        >>> state = starmaker.apply(state, "answer")
        >>> state.hand
        (AD,)
    """
    return advance(state, _JUDGE.allow(state, action, seat), None)


def step(
    state: State, action: Action | str, *, seat: Asker = ...
) -> tuple[State, tuple[Event, ...]]:
    """Do as `apply` does, and also return what happened.

    Examples:
        >>> from cardrites import starmaker
        >>> state = starmaker.new_game(seed=8)
        >>> state, events = starmaker.step(state, "answer")
        >>> print(events[0])
        You answered a question and drew the Ace of Diamonds (AD).
    """
    log: list[Event] = []
    return advance(state, _JUDGE.allow(state, action, seat), log), tuple(log)


def why_not(state: State, action: Action | str, *, seat: Asker = ...) -> IllegalAction | None:
    """Return the error that `apply` would raise, or `None` if the action is legal.

    Examples:
        >>> from cardrites import starmaker
        >>> state = starmaker.new_game(seed=8)
        >>> starmaker.why_not(state, "depart").code
        'wrong_phase'
    """
    return _JUDGE.why_not(state, action, seat)


def answer(state: State) -> State:
    """Answer a question, and draw a card."""
    return apply(state, ANSWER)


def face(state: State) -> State:
    """Stop answering, and turn up the challenges."""
    return apply(state, FACE)


def spend(state: State, challenge: Challenge, cards: str | Iterable[Card | str]) -> State:
    """Pay for `"crisis"`, `"companion"` or `"final"` with cards from the hand."""
    return apply(state, Spend(challenge, cards))


def depart(state: State) -> State:
    """Leave, giving up any challenge not won."""
    return apply(state, DEPART)
