"""The three ways that a record can start: from a seed, a deck or a position."""

from collections.abc import Iterable
from typing import Generic

import attrs

from cardrites.core.errors import InvalidArgument
from cardrites.core.game.protocols import (
    A,
    Game,
    S,
    SupportsDeal,
    SupportsPositions,
    V,
    check_game_object,
)
from cardrites.core.rng import Seed, given_or_random
from cardrites.core.wording import spaced


@attrs.frozen
class Start(Generic[S]):
    """A first state, and the seed or deck that it came from, if any."""

    state: S
    seed: str | None = None
    deck: str | None = None


def choose_start(
    game: Game[S, A, V],
    seed: Seed | None = None,
    deck: str | Iterable[object] | None = None,
    position: S | None = None,
) -> Start[S]:
    """Start a game from whichever one is given, or from a new seed."""
    check_game_object(game)
    given = [start for start in (seed, deck, position) if start is not None]
    if len(given) > 1:
        raise InvalidArgument("a game starts from one of a seed, a deck and a position")
    if deck is not None:
        if not isinstance(game, SupportsDeal):
            raise InvalidArgument(f"{game.name} can't start from a deck: give a seed or a position")
        cards = game.parse_deck(deck)
        return Start(game.deal(cards), deck=spaced(cards))
    if position is not None:
        if isinstance(game, SupportsPositions):
            # Reading checks that the position is possible, and is of this table.
            return Start(game.read_position(game.write_position(position)))
        return Start(position)
    text = given_or_random(seed)
    return Start(game.new(text), seed=text)
