"""The functions that take a state and an action. All go through one judge."""

from typing import get_args

from cardrites.core.errors import IllegalAction
from cardrites.core.game.drafts import settle
from cardrites.core.game.judge import Asker, Judge
from cardrites.dream.engine.legal_actions import list_actions
from cardrites.dream.engine.refusals import explain
from cardrites.dream.engine.transitions import advance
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
    parse_action,
)
from cardrites.dream.model.events import Event
from cardrites.dream.model.state import State
from cardrites.tarot import Card

_JUDGE: Judge[State, Action] = Judge(
    "Dream", State, get_args(Action), list_actions, parse_action, explain
)


def legal_actions(state: State, *, seat: Asker = ...) -> tuple[Action, ...]:
    """List the actions that the seat to act may take. The list is empty when the game is over.

    The list always comes in the same sequence: plays face up, plays face down, reveals, curses
    seat by seat, and then ascents. Within each kind, cards come in canonical order, which is by
    suit and then by rank. Bridge positions come from left to right, and before any curse.

    Args:
        state: The state to act in.
        seat: The seat that is asking, or `None` for a spectator. Anyone but the seat to act gets
            an empty list. Leave it out to mean whoever is to act.

    Raises:
        InvalidArgument: If `state` is not a state of Dream.

    Examples:
        >>> from cardrites import dream
        >>> state = dream.new_game(players=2, seed=7)
        >>> dream.legal_actions(state)
        (<show M3>, <show M11>, <show 7W>)
    """
    return _JUDGE.legal(state, seat)


def apply(state: State, action: Action | str, *, seat: Asker = ...) -> State:
    """Take an action, and return the new state. The state that you passed is not changed.

    Args:
        state: The state to act in.
        action: An action, or its notation, such as `"play 7W"`.
        seat: The seat that is asking. A host passes it, so that nobody can act out of turn.
            `None` is a spectator, who may never act. Leave it out to mean whoever is to act.

    Raises:
        IllegalAction: If `legal_actions` does not list the action. The message says why.
        InvalidArgument: If `state` is not a state of Dream.

    Examples:
        >>> from cardrites import dream
        >>> state = dream.new_game(players=2, seed=7)
        >>> state = dream.apply(state, "show M3")
        >>> state.to_act
        1
    """
    table = advance(state, _JUDGE.allow(state, action, seat), None)
    return settle(table, list_actions(table), State)


def step(
    state: State, action: Action | str, *, seat: Asker = ...
) -> tuple[State, tuple[Event, ...]]:
    """Take an action, and return the new state together with the events that the action caused.

    The arguments and errors are the same as for `apply`. The events hold secrets, such as the
    card that a seat drew, so show a player only `event.seen_by(seat)`.

    Examples:
        >>> from cardrites import dream
        >>> state = dream.new_game(players=2, seed=7)
        >>> state, events = dream.step(state, "show M3")
        >>> print(events[0].seen_by(1))
        Seat 0 secretly picked a card for the opening.
    """
    log: list[Event] = []
    table = advance(state, _JUDGE.allow(state, action, seat), log)
    return settle(table, list_actions(table), State), tuple(log)


def why_not(state: State, action: Action | str, *, seat: Asker = ...) -> IllegalAction | None:
    """Return the error that `apply` would raise, or `None` if the action is legal.

    The arguments are the same as for `apply`. The error's `code` names the cause for a program,
    and `str(error)` explains it to a player.

    Examples:
        >>> from cardrites import dream
        >>> state = dream.new_game(players=2, seed=7)
        >>> dream.why_not(state, "show the fool").code
        'not_in_hand'
    """
    return _JUDGE.why_not(state, action, seat)


def show(state: State, card: Card | str) -> State:
    """Secretly pick a hand card for the opening. This is `apply(state, Show(card))`."""
    return apply(state, Show(card))


def play(state: State, card: Card | str, *, down: bool = False) -> State:
    """Put a hand card on the bridge. This is `apply(state, Play(card, down))`.

    Args:
        state: The state to act in.
        card: A card in the hand, or its text, such as `"7W"`.
        down: Whether to play the card face down. Its order is then not performed.
    """
    return apply(state, Play(card, down))


def reveal(state: State, position: int) -> State:
    """Turn up a face-down bridge card. This is `apply(state, Reveal(position))`.

    Positions on a bridge count from 0, starting at the left.
    """
    return apply(state, Reveal(position))


def curse(state: State, target: int, card: Card | str) -> State:
    """Curse the seat `target` with a hand card. This is `apply(state, Curse(target, card))`."""
    return apply(state, Curse(target, card))


def ascend(state: State, card: Card | str) -> State:
    """Give up a hand card to lower the seat's size by 1. This is `apply(state, Ascend(card))`."""
    return apply(state, Ascend(card))


def discard(state: State, card: Card | str) -> State:
    """Discard a hand card. This is `apply(state, Discard(card))`."""
    return apply(state, Discard(card))


def take_back(state: State, target: int | Card | str) -> State:
    """Take a bridge card or a curse into the hand. This is `apply(state, TakeBack(target))`.

    Args:
        state: A state in which a seat must perform the return order.
        target: A bridge position, such as `0`, or one of the seat's curses, such as `"KS"`.
    """
    return apply(state, TakeBack(target))


def sacrifice(state: State, target: int | Card | str) -> State:
    """Discard a bridge card or a curse. This is `apply(state, Sacrifice(target))`.

    Args:
        state: A state in which a seat must perform the sacrifice order, or clean up its bridge.
        target: A bridge position, such as `0`, or one of the seat's curses, such as `"KS"`.
    """
    return apply(state, Sacrifice(target))


def exhume(state: State, card: Card | str) -> State:
    """Move a discarded card to the bridge, face up. This is `apply(state, Exhume(card))`."""
    return apply(state, Exhume(card))
