"""A game's chance made explicit, for a tree in which each random event is a node."""

from collections.abc import Mapping, Sequence
from typing import Generic, Protocol, Self, TypeVar

from cardrites.core.game.protocols import A, Game, S, V
from cardrites.core.game.rl_encoding import encoding_of

_SEED_BYTES = 8
_State = TypeVar("_State", contravariant=True)
_Action = TypeVar("_Action", contravariant=True)


class Memory(Protocol[_State, _Action]):
    """A seat's information state: all that it has seen and done."""

    @property
    def text(self) -> str:
        """Words that two memories share only if the seat could not tell them apart."""

    @property
    def ones(self) -> Sequence[int] | None:
        """The places in the flat tensor that hold 1, or `None` if there is no tensor."""

    def after(self, before: _State, action: _Action, after: _State) -> Self:
        """Add what the seat saw of an action."""


class Dealer(Generic[S, A, V]):
    """Chance for a game that we know nothing about: it draws a seed, a byte at a time."""

    outcomes: Sequence[object] = range(256)
    puts_back = True

    def __init__(self, game: Game[S, A, V]) -> None:
        self.game = game
        self.encoding = encoding_of(game) if hasattr(game, "encoding") else None

    def draw(self, state: S | None, action: A | None) -> tuple[Sequence[int], int]:
        """Say which outcomes the deal or an action draws from, and how many of them it draws."""
        return range(256), _SEED_BYTES if state is None else 0

    def arranged(self, state: S | None, action: A | None, drawn: tuple[int, ...]) -> S:
        """Return the deal, or the state in which the action will turn up what was drawn."""
        return self.game.new(bytes(drawn).hex())

    def memory(self, deal: S, seat: int) -> Memory[S, A] | None:
        """Start a seat's memory, if the game has a notation of its own for one."""
        return None

    def memory_shapes(self) -> Mapping[str, tuple[int, ...]]:
        """Name the parts of a memory's tensor, in order. There are none if it has no tensor."""
        return {}
