"""The one judge behind `legal_actions`, `apply`, `step` and `why_not`.

An action is legal exactly when the game lists it. A game's refusals only explain why one is not
listed, so they can't disagree with the list.
"""

from collections.abc import Callable
from types import EllipsisType
from typing import Generic, Protocol, TypeAlias, TypeVar

from cardrites.core.errors import IllegalAction
from cardrites.core.game.protocols import GameState
from cardrites.core.validation import as_instance, as_int, type_name
from cardrites.core.wording import quoted

A = TypeVar("A")
A_co = TypeVar("A_co", covariant=True)


class _StateWithActions(GameState, Protocol[A_co]):
    @property
    def _legal(self) -> tuple[A_co, ...]: ...


S = TypeVar("S", bound=_StateWithActions[object])


Asker: TypeAlias = int | EllipsisType | None
"""Who asks: a seat, `None` for a spectator, or `...` for whoever is to act."""


class Judge(Generic[S, A]):
    """Decides whether an action may be taken, given a game's list, parser and explanations."""

    def __init__(
        self,
        title: str,
        state_type: type[S],
        action_types: tuple[type[A], ...],
        list_actions: Callable[[S], tuple[A, ...]],
        parse: Callable[[str], A],
        explain: Callable[[S, A], IllegalAction],
    ) -> None:
        self.title = title
        self.state_type = state_type
        self.action_types = action_types
        self.list_actions = list_actions
        self.parse = parse
        self.explain = explain

    def legal(self, state: S, seat: Asker) -> tuple[A, ...]:
        """List the actions that `seat` may take."""
        if type(state) is not self.state_type:
            as_instance(state, self.state_type, "the state")
        if seat is not ... and not _is_to_act(state, seat):
            return ()
        try:
            return state._legal  # type: ignore[return-value]  # A bound can't be generic in A.
        except AttributeError:
            return self.list_actions(state)

    def allow(self, state: S, action: A | str, seat: Asker) -> A:
        """Return the action, parsed if it was text, or raise `IllegalAction`."""
        legal = self.legal(state, seat)
        # Most actions come straight from the list, and identity is much quicker than equality.
        for candidate in legal:
            if candidate is action:
                return candidate
        self.check_open(state, seat)
        wanted = self.parse(action) if isinstance(action, str) else action
        if not isinstance(wanted, self.action_types):
            given = f"{quoted(wanted)} is of type {type_name(type(wanted))}"
            raise IllegalAction("not_an_action", f"{given}, and is not an action of {self.title}")
        if wanted in legal:
            return wanted
        raise self.explain(state, wanted)

    def why_not(self, state: S, action: A | str, seat: Asker) -> IllegalAction | None:
        """Return what `allow` would raise."""
        try:
            self.allow(state, action, seat)
        except IllegalAction as refusal:
            return refusal.with_traceback(None)
        return None

    @staticmethod
    def check_open(state: GameState, seat: Asker) -> None:
        """Refuse a seat that is not the one to act, and then any action in a finished game."""
        if seat is not ... and not _is_to_act(state, seat):
            who = "a spectator" if seat is None else f"seat {quoted(seat)}"
            why = "the game is over" if state.to_act is None else f"seat {state.to_act} is to act"
            raise IllegalAction("not_your_turn", f"{why}, so {who} can't act")
        if state.to_act is None:
            raise IllegalAction("game_over", "the game is over")


def _is_to_act(state: GameState, seat: int | None) -> bool:
    return seat is not None and as_int(seat, "seat") == state.to_act
