"""What a game must offer to get records, bots and the lab, and what it may add."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import ModuleType
from typing import Protocol, Self, TypeAlias, TypeVar, runtime_checkable

from cardrites.core.errors import InvalidArgument
from cardrites.core.game.events import Event
from cardrites.core.game.outcome import Outcome
from cardrites.core.rng import Rng, Seed
from cardrites.core.validation import as_int
from cardrites.core.wording import quoted


class GameState(Protocol):
    """All that the tools read from a state."""

    @property
    def to_act(self) -> int | None:
        """The seat that must decide, or `None` when the game is over."""

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or `None` while it goes on."""


S = TypeVar("S", bound=GameState)
A = TypeVar("A")
V = TypeVar("V")
V_co = TypeVar("V_co", covariant=True)

Bot: TypeAlias = Callable[[V, Sequence[A], random.Random], A]
"""A player, `Bot[View, Action]`: any callable `bot(view, actions, rng)` that returns an action."""


@runtime_checkable
class Game(Protocol[S, A, V_co]):
    """A game and its table's settings, as `Game[State, Action, View]`.

    States are immutable values with `to_act` and `outcome`, and hold their own randomness.
    `str(action)` is an action's notation, and differs between the actions of a state.
    """

    @property
    def name(self) -> str:
        """The name that records of this game carry."""

    @property
    def players(self) -> int:
        """The number of seats."""

    def new(self, seed: Seed, /) -> S:
        """Start a game. The same seed gives the same state."""

    def legal_actions(self, state: S, /) -> Sequence[A]:
        """List what the seat to act may do, in a fixed order. Empty only when the game is over."""

    def apply(self, state: S, action: A, /) -> S:
        """Return the state after an action, or raise `IllegalAction` if it is not listed."""

    def view(self, state: S, seat: int | None, /) -> V_co:
        """Return what a seat may know, or a spectator if `seat` is `None`."""


@runtime_checkable
class ResamplingGame(Game[S, A, V], Protocol[S, A, V]):
    """A `Game` that can guess at the hidden cards, which is all that search bots need."""

    def resample(self, view: V, rng: Rng, /) -> S:
        """Invent a whole state that gives this same view."""


# The tools use each of the following where a game has it.

A_co = TypeVar("A_co", covariant=True)
A_contra = TypeVar("A_contra", contravariant=True)
C = TypeVar("C")
S_co = TypeVar("S_co", covariant=True)
S_contra = TypeVar("S_contra", contravariant=True)


@runtime_checkable
class SupportsParseAction(Protocol[A_co]):
    """A game that reads actions more freely than by their exact notation."""

    def parse_action(self, text: str, /) -> A_co:
        """Read an action, or raise `IllegalAction`."""


@runtime_checkable
class SupportsStep(Protocol[S, A_contra]):
    """A game that says what happens during an action."""

    def step(self, state: S, action: A_contra, /) -> tuple[S, Sequence[Event]]:
        """Do as `apply` does, and also return what happened."""


@runtime_checkable
class SupportsInterventions(Protocol[S]):
    """A game whose host can do things that are no action, such as to let a seat resign."""

    def intervene(self, state: S, text: str, /) -> tuple[S, Sequence[Event], str]:
        """Return the next state, what happened, and the text as a record is to keep it.

        A `Table` asks for `resign 1` and so on. Refuse with `IllegalAction`.
        """


@runtime_checkable
class SupportsEarlyActions(Protocol[S_contra, A_co]):
    """A game in which the seats sometimes choose at once and in secret, as in a pass of cards.

    The rules take such choices in turn. A `Table` lets each person choose early, in any order.
    """

    def early_actions(self, state: S_contra, seat: int, /) -> Sequence[A_co]:
        """List what a seat may choose in this round. It is empty once the seat has chosen."""


@runtime_checkable
class SupportsReveals(Protocol[S_contra]):
    """A game that knows whether an action showed anyone something new."""

    def reveals(self, before: S_contra, after: S_contra, /) -> bool:
        """Say whether any seat knows more cards after the action than before."""


@runtime_checkable
class SupportsDeal(Protocol[S_co, C]):
    """A game that can start from a given deck."""

    def parse_deck(self, deck: str | Iterable[C], /) -> Sequence[C]:
        """Read a deck, top first, from its cards or their text."""

    def deal(self, deck: Sequence[C], /) -> S_co:
        """Start a game from what `parse_deck` returned."""


@runtime_checkable
class SupportsPositions(Protocol[S]):
    """A game whose states can be written down, as the start of a record."""

    def write_position(self, state: S, /) -> str:
        """Write a state on one line."""

    def read_position(self, text: str, /) -> S:
        """Read what `write_position` wrote, and refuse a state of another table."""


@runtime_checkable
class SupportsSettings(Protocol):
    """A game with settings that are more than plain numbers, flags and text."""

    def settings(self) -> Mapping[str, str]:
        """Write the settings as text, by name."""

    def with_setting(self, name: str, text: str, /) -> Self:
        """Return the game with one setting read from text."""


_MEMBERS = ("name", "players", "new", "legal_actions", "apply", "view")


def check_game_object(game: object) -> None:
    """Refuse what is not a `Game`, such as its class or its module."""
    if isinstance(game, type):
        raise InvalidArgument(f"the game must be an instance: write {game.__name__}()")
    if isinstance(game, ModuleType) and hasattr(game, "Game"):
        raise InvalidArgument(f"that is a module, not a game: write {game.__name__}.Game()")
    for member in _MEMBERS:
        if not hasattr(game, member):
            raise InvalidArgument(f"{quoted(game)} is not a Game: it has no {member!r}")


def version_of(game: object) -> int:
    """Return the version of a game's rules."""
    return as_int(getattr(game, "version", 1), "the game's version", 1)
