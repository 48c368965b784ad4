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
    """List the actions that the player may take. The list is empty when the game is over.

    The list always comes in the same sequence. `answer` comes before `face`. Once the challenges
    are face up, the ways to pay for the Crisis come first, then the ways to pay for the Companion,
    and then `depart`. The ways to pay for one challenge come as `payments` lists them.

    Args:
        state: The state to act in.
        seat: The seat that is asking, or `None` for a spectator. Anyone but the player, who is
            seat 0, gets an empty list. Leave it out to mean the player.

    Raises:
        InvalidArgument: If `state` is not a state of Star Maker.

    Examples:
        >>> from cardrites import starmaker
        >>> state = starmaker.new_game(seed=8)
        >>> starmaker.legal_actions(state)
        (<answer>, <face>)
    """
    return _JUDGE.legal(state, seat)


def apply(state: State, action: Action | str, *, seat: Asker = ...) -> State:
    """Take an action, and return the new state. The state that you passed is not changed.

    Args:
        state: The state to act in.
        action: An action, or its notation, such as `"answer"`.
        seat: The seat that is asking. A host passes it, so that nobody can act out of turn.
            `None` is a spectator, who may never act. Leave it out to mean whoever is to act.

    Raises:
        IllegalAction: If `legal_actions` does not list the action. The message says why.
        InvalidArgument: If `state` is not a state of Star Maker.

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
    """Take an action, and return the new state together with the events that the action caused.

    The arguments and errors are the same as for `apply`.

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

    The arguments are the same as for `apply`. The error's `code` names the cause for a program,
    and `str(error)` explains it to a player.

    Examples:
        >>> from cardrites import starmaker
        >>> state = starmaker.new_game(seed=8)
        >>> starmaker.why_not(state, "depart").code
        'wrong_phase'
    """
    return _JUDGE.why_not(state, action, seat)


def answer(state: State) -> State:
    """Answer a question, and so draw a card. This is `apply(state, Answer())`.

    A state keeps no writing. To keep the answer's text in a record, use `write_answer`.
    """
    return apply(state, ANSWER)


def face(state: State) -> State:
    """Stop answering, and turn up the challenges. This is `apply(state, Face())`."""
    return apply(state, FACE)


def spend(state: State, challenge: Challenge, cards: str | Iterable[Card | str]) -> State:
    """Pay for a challenge, and so win its card. This is `apply(state, Spend(challenge, cards))`.

    Args:
        state: A state in which the challenge is face up.
        challenge: `"crisis"`, `"companion"` or `"final"`.
        cards: The hand cards to pay with, or their text, such as `"2D 8H"`.

    Raises:
        IllegalAction: If the challenge is not face up, or the cards are not in the hand, or they
            can't make its cost exactly.
    """
    return apply(state, Spend(challenge, cards))


def depart(state: State) -> State:
    """Leave the world, and lose any challenge not yet won. This is `apply(state, Depart())`."""
    return apply(state, DEPART)
