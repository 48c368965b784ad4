"""What a game must offer to get records, bots and the lab, and what it may add."""

import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from types import ModuleType
from typing import Protocol, Self, TypeAlias, TypeVar, cast, runtime_checkable

from cardrites.core.errors import InvalidArgument
from cardrites.core.game.events import Event
from cardrites.core.game.outcome import Outcome
from cardrites.core.rng import Rng, Seed
from cardrites.core.validation import as_int
from cardrites.core.wording import quoted


class GameState(Protocol):
    """The two attributes that every game's state must have. The library reads no others."""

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
"""A player that is a program: any callable `bot(view, actions, rng)` that returns an action.

`view` is what the bot's seat may know, and `actions` are the legal actions. `rng` is a
`random.Random`, not an `Rng`, and the bot should make any random choice with it. In an annotation,
write `Bot[View, Action]`.
"""


@runtime_checkable
class Game(Protocol[S, A, V_co]):
    """What a game must have to work with records, bots, tables and the lab.

    A game is an object that holds the rules and their settings, but no cards. Your class need not
    inherit from this one. In an annotation, write `Game[State, Action, View]`.

    A state must never change, and must have the attributes of `GameState`. If the game shuffles
    after the deal, the state holds the `Rng` for that. `str(action)` is the action's notation, and
    no two legal actions of a state may have the same notation.
    """

    @property
    def name(self) -> str:
        """The game's name, which is written in its saves."""

    @property
    def players(self) -> int:
        """The number of seats."""

    def new(self, seed: Seed, /) -> S:
        """Deal a game, and return its first state. The same seed must give the same state."""

    def legal_actions(self, state: S, /) -> Sequence[A]:
        """List the actions that the seat to act may take.

        The same state must always give the same list. It is empty only when the game is over.
        """

    def apply(self, state: S, action: A, /) -> S:
        """Take an action, and return the new state.

        Raises:
            IllegalAction: If `legal_actions` does not list the action.
        """

    def view(self, state: S, seat: int | None, /) -> V_co:
        """Return the part of a state that a seat may know. The seat `None` is a spectator."""


@runtime_checkable
class ResamplingGame(Game[S, A, V], Protocol[S, A, V]):
    """A `Game` that can also guess at the hidden cards. The search bots need such a game."""

    def resample(self, view: V, rng: Rng, /) -> S:
        """Make a whole state that gives this same view, using `rng` to guess the hidden cards."""


# The tools use each of the following where a game has it.

A_co = TypeVar("A_co", covariant=True)
A_contra = TypeVar("A_contra", contravariant=True)
C = TypeVar("C")
S_co = TypeVar("S_co", covariant=True)
S_contra = TypeVar("S_contra", contravariant=True)


@runtime_checkable
class SupportsParseAction(Protocol[A_co]):
    """A game that can read an action from loose text, and not only from its exact notation."""

    def parse_action(self, text: str, /) -> A_co:
        """Read an action from text, or raise `IllegalAction` if the text is not an action."""


@runtime_checkable
class SupportsStep(Protocol[S, A_contra]):
    """A game that reports the events that each action causes."""

    def step(self, state: S, action: A_contra, /) -> tuple[S, Sequence[Event]]:
        """Take an action as `apply` does, and return the new state together with the events."""


@runtime_checkable
class SupportsInterventions(Protocol[S]):
    """A game whose host can change it by something other than an action.

    Such a change is an intervention. Letting a seat resign is one.
    """

    def intervene(self, state: S, text: str, /) -> tuple[S, Sequence[Event], str]:
        """Make the change that some text describes.

        Args:
            state: The state to change.
            text: The change. When seat 1 resigns at a `Table`, the text is `"resign 1"`.

        Returns:
            The new state, the events, and the text in the form that a record should keep.

        Raises:
            IllegalAction: If the game does not know this change, or can't make it now.
        """


@runtime_checkable
class SupportsEarlyActions(Protocol[S_contra, A_co]):
    """A game in which the seats sometimes choose at once and in secret, as in a pass of cards.

    Your rules still take such choices one seat at a time. With this method, a `Table` lets each
    person choose without waiting for the seats before them.
    """

    def early_actions(self, state: S_contra, seat: int, /) -> Sequence[A_co]:
        """List the actions that a seat may choose now, even though another seat is to act.

        The list is empty once the seat has chosen.
        """


@runtime_checkable
class SupportsReveals(Protocol[S_contra]):
    """A game that can say whether an action showed anyone a card that they did not know.

    A `Table` asks this before an undo, since a player can't forget a card that they have seen.
    """

    def reveals(self, before: S_contra, after: S_contra, /) -> bool:
        """Say whether any seat knows more cards in the state `after` an action than `before` it."""


@runtime_checkable
class SupportsEstimate(Protocol[S_contra]):
    """A game that can say how well each seat is doing before the end.

    A search asks this when it stops short of the end, as it must in a long or endless game.
    """

    def estimate(self, state: S_contra, /) -> Sequence[float]:
        """Return the payoff that each seat can expect, from a state that has no outcome yet."""


@runtime_checkable
class SupportsDeal(Protocol[S_co, C]):
    """A game that can be dealt from a deck that you give, in place of a shuffled deck."""

    def parse_deck(self, deck: str | Iterable[C], /) -> Sequence[C]:
        """Read a deck, top first, from its cards or their text."""

    def deal(self, deck: Sequence[C], /) -> S_co:
        """Deal a game from a deck that `parse_deck` returned, and return its first state."""


@runtime_checkable
class SupportsPositions(Protocol[S]):
    """A game whose states can be written as text, so that a record can start from any state."""

    def write_position(self, state: S, /) -> str:
        """Write a state as one line of text."""

    def read_position(self, text: str, /) -> S:
        """Read what `write_position` wrote. Refuse a state of a game with other settings."""


@runtime_checkable
class SupportsSettings(Protocol):
    """A game that writes and reads its own settings, for its saves and the command line.

    You don't need this if your game is an attrs class or a dataclass, and each of its fields is
    an `int`, a `bool` or a `str`.
    """

    def settings(self) -> Mapping[str, str]:
        """Return each setting as text, by name."""

    def with_setting(self, name: str, text: str, /) -> Self:
        """Return a copy of the game with one setting changed to the value that `text` gives.

        Raises:
            InvalidArgument: If there is no such setting, or it can't take this value.
        """


_MEMBERS = ("name", "players", "new", "legal_actions", "apply", "view")


def check_game_object(game: object) -> None:
    """Refuse what is not a `Game`, such as its class or its module."""
    if isinstance(game, type):
        raise InvalidArgument(f"the game must be an instance: write {game.__name__}()")
    if isinstance(game, ModuleType) and hasattr(game, "Game"):
        raise InvalidArgument(f"that is a module, not a game: write {game.__name__}.Game()")
    if hasattr(game, "to_act") and not hasattr(game, "new"):
        raise InvalidArgument(
            "that is a state: to go on from it, give Record(game, position=state)"
        )
    for member in _MEMBERS:
        if not hasattr(game, member):
            raise InvalidArgument(f"{quoted(game)} is not a Game: it has no {member!r}")
    for member in ("name", "players", "version"):
        if callable(getattr(game, member, None)):
            raise InvalidArgument(f"the game's {member} is a method: write @property above it")


def as_game(game: object) -> Game[GameState, object, object]:
    """Return an object that was found by its name, once it is seen to be a `Game`."""
    check_game_object(game)
    # From Python 3.12, `isinstance` would refuse a wrapper that lends members by `__getattr__`.
    return cast("Game[GameState, object, object]", game)


def version_of(game: object) -> int:
    """Return the version of a game's rules."""
    return as_int(getattr(game, "version", 1), "the game's version", 1)
