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
    """List what the seat to act may do. A `seat` that is not the one to act gets nothing.

    The order is fixed. Moves come as plays face up, plays face down, reveals, curses by seat,
    and ascents. Cards come in canonical order, and bridge positions left to right, before curses.

    Examples:
        >>> from cardrites import dream
        >>> state = dream.new_game(players=2, seed=7)
        >>> dream.legal_actions(state)
        (<show M3>, <show M11>, <show 7W>)
    """
    return _JUDGE.legal(state, seat)


def apply(state: State, action: Action | str, *, seat: Asker = ...) -> State:
    """Return the state after an action, or its text. A host passes `seat` to say who asks.

    Raises:
        IllegalAction: If `legal_actions` does not list it.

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
    """Do as `apply` does, and also return what happened, unfiltered.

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

    Examples:
        >>> from cardrites import dream
        >>> state = dream.new_game(players=2, seed=7)
        >>> dream.why_not(state, "show the fool").code
        'not_in_hand'
    """
    return _JUDGE.why_not(state, action, seat)


def show(state: State, card: Card | str) -> State:
    """Pick a hand card for the opening."""
    return apply(state, Show(card))


def play(state: State, card: Card | str, *, down: bool = False) -> State:
    """Put a hand card on the bridge."""
    return apply(state, Play(card, down))


def reveal(state: State, position: int) -> State:
    """Turn up a bridge card."""
    return apply(state, Reveal(position))


def curse(state: State, target: int, card: Card | str) -> State:
    """Lay a hand card on the seat `target`."""
    return apply(state, Curse(target, card))


def ascend(state: State, card: Card | str) -> State:
    """Give up a hand card to lower one's size by 1."""
    return apply(state, Ascend(card))


def discard(state: State, card: Card | str) -> State:
    """Discard a hand card."""
    return apply(state, Discard(card))


def take_back(state: State, target: int | Card | str) -> State:
    """Perform a return order on a bridge position, such as `0`, or a curse, such as `"KS"`."""
    return apply(state, TakeBack(target))


def sacrifice(state: State, target: int | Card | str) -> State:
    """Discard from a bridge position, such as `0`, or a curse, such as `"KS"`."""
    return apply(state, Sacrifice(target))


def exhume(state: State, card: Card | str) -> State:
    """Move a discarded card to the bridge."""
    return apply(state, Exhume(card))
