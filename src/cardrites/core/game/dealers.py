"""A game's chance made explicit, for a tree in which each random event is a node."""

from collections.abc import Sequence
from typing import Generic

from cardrites.core.game.protocols import A, Game, S, V

_SEED_BYTES = 8


class Dealer(Generic[S, A, V]):
    """Chance for a game that we know nothing about: it draws a seed, a byte at a time."""

    outcomes: Sequence[object] = range(256)

    def __init__(self, game: Game[S, A, V]) -> None:
        self.game = game

    def options(self, state: S | None, action: A | None, drawn: tuple[int, ...]) -> Sequence[int]:
        """List what may be drawn next for the deal, or for an action. It is empty when done."""
        return range(256) if state is None and len(drawn) < _SEED_BYTES else ()

    def arranged(self, state: S | None, action: A | None, drawn: tuple[int, ...]) -> S:
        """Return the deal, or the state in which the action will turn up what was drawn."""
        return self.game.new(bytes(drawn).hex()) if state is None else state
