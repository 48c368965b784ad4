"""Hypothesis strategies. These need the `testing` extra."""

from collections.abc import Sequence
from typing import TypeVar

from cardrites.core.extras import needing
from cardrites.core.game.protocols import A, Game, S, V, check_game_object
from cardrites.core.records.record import Record
from cardrites.core.rng import Seed

with needing("testing"):
    from hypothesis import strategies as st

__all__ = ["cards", "piles", "records", "seeds", "states"]

_Card = TypeVar("_Card")
_LONGEST_RECORD = 200
_SHARES = 40


def cards(deck: Sequence[_Card]) -> st.SearchStrategy[_Card]:
    """Any card of a deck, such as `french.DECK`."""
    return st.sampled_from(deck)


def piles(
    deck: Sequence[_Card], min_size: int = 0, max_size: int | None = None
) -> st.SearchStrategy[tuple[_Card, ...]]:
    """Some of a deck's cards, in any order, with none more often than the deck has it."""
    places = st.sampled_from(range(len(deck)))
    chosen = st.lists(places, min_size=min_size, max_size=max_size, unique=True)
    return chosen.map(lambda taken: tuple(deck[place] for place in taken))


def seeds() -> st.SearchStrategy[Seed]:
    """Any seed: a whole number, or text."""
    return st.integers() | st.text(max_size=20)


def records(game: Game[S, A, V]) -> st.SearchStrategy[Record[S, A, V]]:
    """A game played some of the way, or all of it. It shrinks to fewer and earlier actions."""
    check_game_object(game)

    @st.composite
    def played(draw: st.DrawFn) -> Record[S, A, V]:
        record = Record(game, draw(seeds()))
        # The place to stop is a share of the game, which is played first to learn its length.
        share = draw(st.sampled_from(range(_SHARES + 1))) / _SHARES
        for _ in range(_LONGEST_RECORD if share else 0):
            if not (actions := game.legal_actions(record.state)):
                break
            record = record.apply(actions[draw(st.integers(0, len(actions) - 1))])
        return record.undo(round((1 - share) * len(record.actions)))

    return played()


def states(game: Game[S, A, V]) -> st.SearchStrategy[S]:
    """A state that play can reach, from anywhere in a game."""
    return records(game).map(lambda record: record.state)
