"""Strategies that give Hypothesis cards, piles and games. They need the `testing` extra."""

from collections.abc import Sequence
from typing import TypeVar

from cardrites.core.game.protocols import A, Game, S, V, check_game_object
from cardrites.core.lazy import needing
from cardrites.core.records.record import Record
from cardrites.core.rng import Seed

with needing("testing"):
    from hypothesis import strategies as st

__all__ = ["cards", "piles", "records", "seeds", "states"]

_Card = TypeVar("_Card")
_LONGEST_RECORD = 200
_SHARES = 40


def cards(deck: Sequence[_Card]) -> st.SearchStrategy[_Card]:
    """Generate any one card of a deck, such as `french.DECK`."""
    return st.sampled_from(deck)


def piles(
    deck: Sequence[_Card], min_size: int = 0, max_size: int | None = None
) -> st.SearchStrategy[tuple[_Card, ...]]:
    """Generate a tuple of cards in any order, with no card more often than the deck has it.

    Args:
        deck: The cards to choose from, such as `french.DECK`.
        min_size: The fewest cards in a pile.
        max_size: The most cards in a pile. By default, a pile may be the whole deck.
    """
    places = st.sampled_from(range(len(deck)))
    chosen = st.lists(places, min_size=min_size, max_size=max_size, unique=True)
    return chosen.map(lambda taken: tuple(deck[place] for place in taken))


def seeds() -> st.SearchStrategy[Seed]:
    """Generate any seed: an int, or text."""
    return st.integers() | st.text(max_size=20)


def records(game: Game[S, A, V]) -> st.SearchStrategy[Record[S, A, V]]:
    """Generate the record of a game that has been played some of the way, or to its end.

    A record has at most 200 actions. When a test fails, Hypothesis looks for a simpler record, with
    fewer actions and with ones that come earlier in `legal_actions`.
    """
    check_game_object(game)

    @st.composite
    def played(draw: st.DrawFn) -> Record[S, A, V]:
        record = Record(game, draw(seeds()))
        # The place to stop is a share of the game, which is played first to learn its length.
        share = draw(st.sampled_from(range(_SHARES + 1))) / _SHARES
        if share == 0:
            return record
        for _ in range(_LONGEST_RECORD):
            actions = game.legal_actions(record.state)
            if not actions:
                break
            record = record.apply(actions[draw(st.integers(0, len(actions) - 1))])
        return record.undo(round((1 - share) * len(record.actions)))

    return played()


def states(game: Game[S, A, V]) -> st.SearchStrategy[S]:
    """Generate a state that play can reach, from the deal to the end of the game.

    Examples:
        >>> from hypothesis import given, settings
        >>> from cardrites import dream
        >>> from cardrites.testing import strategies
        >>> @given(strategies.states(dream.Game(players=2)))
        ... @settings(max_examples=5, database=None)
        ... def test_nobody_is_stuck(state):
        ...     assert state.outcome or dream.legal_actions(state)
        >>> test_nobody_is_stuck()
    """
    return records(game).map(lambda record: record.state)
