"""Looking back through a record. A recent moment costs the same however long the game has been."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Generic, TypeVar, final, overload

import attrs

from cardrites.core.game.protocols import A, Game, S, SupportsInterventions, SupportsStep, V
from cardrites.core.records.links import Intervention, Link

if TYPE_CHECKING:
    from cardrites.core.game.events import Event

T = TypeVar("T")


@final
@attrs.frozen(eq=False, repr=False)
class Moment(Generic[S, A, V]):
    """A game as it stood at the deal, or after one step. Get one from `Record.history`.

    A step is an action or an intervention. Like its record, a moment holds every hidden card.
    """

    _game: Game[S, A, V]
    _link: Link[S, A]

    @property
    def state(self) -> S:
        """The state at this moment."""
        return self._link.state

    @property
    def steps(self) -> int:
        """How many steps led here."""
        return self._link.steps

    @property
    def actions(self) -> int:
        """How many of those steps were actions."""
        return self._link.actions

    @property
    def action(self) -> A | None:
        """The action that led here, or `None` at the deal and after an intervention."""
        came_by = self._link.came_by
        return None if came_by is None or isinstance(came_by[1], Intervention) else came_by[1]

    @property
    def events(self) -> tuple[Event, ...]:
        """What happened in the step that led here. Show a player `event.seen_by(seat)`."""
        if self._link.came_by is None:
            return ()
        game, (before, step) = self._game, self._link.came_by
        if isinstance(step, Intervention):
            assert isinstance(game, SupportsInterventions)  # Or the record would have refused it.
            return tuple(game.intervene(before.state, step.text)[1])
        return tuple(game.step(before.state, step)[1]) if isinstance(game, SupportsStep) else ()

    def __repr__(self) -> str:
        return f"<Moment of {self._game.name}: step {self.steps}>"


class OnDemand(Sequence[T]):
    """A sequence that makes each item when it is first asked for."""

    def __init__(self, length: int, item_at: Callable[[int], T]) -> None:
        self._places, self._item_at = range(length), item_at
        self._made: dict[int, T] = {}

    def __len__(self) -> int:
        return len(self._places)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[T, ...]: ...
    def __getitem__(self, index: int | slice) -> T | tuple[T, ...]:
        if isinstance(index, slice):
            return tuple(self[place] for place in self._places[index])
        place = self._places[index]
        if place not in self._made:
            self._made[place] = self._item_at(place)
        return self._made[place]


def history(game: Game[S, A, V], last: Link[S, A]) -> Sequence[Moment[S, A, V]]:
    """Give the moments up to a link. The chain is followed back only as far as is asked."""
    latest_first: list[Link[S, A]] = []
    earlier = last.backwards()

    def moment_at(step: int) -> Moment[S, A, V]:
        while len(latest_first) <= last.steps - step:
            latest_first.append(next(earlier))
        return Moment(game, latest_first[last.steps - step])

    return OnDemand(last.steps + 1, moment_at)
