"""A game as numbers, for learning agents."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Generic, Protocol, TypeVar

from cardrites.core.errors import InvalidArgument
from cardrites.core.game.protocols import A, Game, S, V

T = TypeVar("T")
A_contra = TypeVar("A_contra", contravariant=True)
V_contra = TypeVar("V_contra", contravariant=True)

LONGEST_EPISODE = 10_000
"""The adapters cut a game off after this many actions, since it may go on for ever."""


class Encoding(Protocol[V_contra, A_contra]):
    """A game's views and actions as numbers, for reinforcement learning.

    Give your game an `encoding` property that returns such an object, and `cardrites.interop` can
    make Gymnasium and PettingZoo environments of the game.

    An encoding may also have a method `is_out(view)`, which says whether the view's seat is out of
    a game that goes on without it. That seat's agent is then terminated at once, with a reward
    of 0.
    """

    @property
    def version(self) -> int:
        """A number that you raise whenever an action id or an observation changes its meaning."""

    @property
    def action_count(self) -> int:
        """How many action ids there are. The ids count from 0."""

    @property
    def observation_size(self) -> int:
        """How many numbers an observation has."""

    def action_id(self, view: V_contra, action: A_contra, /) -> int:
        """Return the id of an action that is legal for the seat whose view this is."""

    def observe(self, view: V_contra, /) -> Sequence[float]:
        """Return a view as an observation: `observation_size` numbers, each from 0 to 1."""


def encoding_of(game: Game[S, A, V]) -> Encoding[V, A]:
    """Return a game's encoding, or name what it lacks."""
    try:
        encoding: Encoding[V, A] = getattr(game, "encoding")  # noqa: B009
    except AttributeError as error:
        reason = error if hasattr(type(game), "encoding") else "it has no 'encoding'"
        raise InvalidArgument(f"{game.name} can't be an environment: {reason}") from error
    for member in ("version", "action_count", "observation_size", "action_id", "observe"):
        if not hasattr(encoding, member):
            advice = ": make it a property" if callable(encoding) else ""
            raise InvalidArgument(f"the encoding of {game.name} has no {member!r}{advice}")
    return encoding


class NumberBuffer(Protocol):
    """A list, or the memory of an array."""

    def __setitem__(self, at: int, number: float, /) -> None: ...


class SparseEncoding(ABC, Generic[V]):
    """An encoding whose numbers are mostly 0, so that it is quicker to write just the others."""

    __slots__ = ()

    @property
    @abstractmethod
    def observation_size(self) -> int:
        """How many numbers an observation has."""

    def observe(self, view: V) -> list[float]:
        """Return a seat's view as numbers from 0 to 1."""
        numbers = [0.0] * self.observation_size
        self._write_observation(view, numbers)
        return numbers

    @abstractmethod
    def _write_observation(self, view: V, zeros: NumberBuffer, /) -> None:
        """Write the numbers that are not 0 into a buffer that starts as all zeros."""


def numbered(choices: Iterable[T], start: int = 0) -> dict[T, int]:
    """Give each choice a number, counting up from `start`."""
    return {choice: at for at, choice in enumerate(choices, start)}
