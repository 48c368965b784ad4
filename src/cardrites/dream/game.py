"""Dream as a `cardrites.Game`."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, final

import attrs

from cardrites.core.game.rl_encoding import Encoding
from cardrites.core.game.ruled import RuledGame
from cardrites.core.rng import Seed
from cardrites.core.validation import as_int
from cardrites.dream.engine import api, dealing, resampling, resigning
from cardrites.dream.formats import json_documents
from cardrites.dream.formats.rl_encoding import DreamEncoding
from cardrites.dream.model import actions, views
from cardrites.dream.model.rules import STANDARD_RULES, Rules, as_players, as_rules
from cardrites.dream.model.state import State
from cardrites.tarot import Card

if TYPE_CHECKING:
    from cardrites.pages import Guide


@final
@attrs.frozen(init=False, repr=False)
class Game(RuledGame[State]):
    """Dream with its settings, as one object that you can pass to a record, a table or the lab.

    A `Game` holds no cards, so one object serves any number of plays.

    Attributes:
        players: The number of seats, from 1 to 6.
        rules: The rules being played. They are the standard rules unless you give others.

    Raises:
        InvalidArgument: If the game can't seat this many players.

    Examples:
        >>> from cardrites import dream
        >>> game = dream.Game(players=3, rules=dream.Rules(target=30))
        >>> game.new(seed=7).rules.target
        30
    """

    name = json_documents.NAME
    version = json_documents.VERSION
    _codec = json_documents.CODEC

    players: int
    rules: Rules

    def __init__(self, players: int = 2, rules: Rules | None = None) -> None:
        # Converters would do, but Pyright then takes these fields for something other than values.
        super().__init__(as_players(players, as_rules(rules)), as_rules(rules))

    legal_actions = staticmethod(api.legal_actions)
    """List the actions that may be taken in a state.

    See [`dream.legal_actions`][cardrites.dream.legal_actions].
    """
    apply = staticmethod(api.apply)
    """Take an action, and return the new state. See [`dream.apply`][cardrites.dream.apply]."""
    step = staticmethod(api.step)
    """Take an action, and return the new state and the events.

    See [`dream.step`][cardrites.dream.step].
    """
    why_not = staticmethod(api.why_not)
    """Say why an action is not legal. See [`dream.why_not`][cardrites.dream.why_not]."""
    view = staticmethod(views.view)
    """Return what a seat may know. See [`dream.view`][cardrites.dream.view]."""
    resample = staticmethod(resampling.resample)
    """Make a whole state from a view. See [`dream.resample`][cardrites.dream.resample]."""
    reveals = staticmethod(views.reveals)
    """Say whether an action showed a player any new card.

    See [`SupportsReveals`][cardrites.SupportsReveals].
    """
    intervene = staticmethod(resigning.intervene)
    """Let a seat resign, given text such as `"resign 1"`.

    See [`SupportsInterventions`][cardrites.SupportsInterventions].
    """
    parse_action = staticmethod(actions.parse_action)
    """Read an action from text. See [`dream.parse_action`][cardrites.dream.parse_action]."""

    @property
    def encoding(self) -> Encoding[views.View, actions.Action]:
        """The game's views and actions as numbers, for reinforcement learning."""
        return DreamEncoding(self.players, self.rules)

    @property
    def guide(self) -> "Guide[State, actions.Action, views.View]":
        """The guide that makes this game's pages, and supplies its hints, bots and journal.

        A game of your own that wraps this one can use the same guide.
        """
        from cardrites.dream.guide import DreamGuide

        return DreamGuide(self, self.rules)

    def new(self, seed: Seed | None = None) -> State:
        """Deal a game with these settings. With no seed, a random seed is chosen."""
        return dealing.new_game(self.players, seed=seed, rules=self.rules)

    parse_deck = staticmethod(dealing.parse_deck)

    def deal(self, deck: Sequence[Card]) -> State:
        """Deal a game from a deck of your own, top first, in place of a shuffled deck.

        Raises:
            InvalidArgument: Unless the deck has every card in play exactly once.
        """
        return dealing.new_game(self.players, deck=deck, rules=self.rules)

    def early_actions(self, state: State, seat: int) -> tuple[actions.Action, ...]:
        """List the cards that a seat may pick for the opening without waiting for its turn.

        The list is empty once the seat has picked, and after the opening.
        """
        seat = as_int(seat, "seat", 0, len(state.seats) - 1)
        waiting = state.phase == "opening" and state.seats[seat].pick is None
        return tuple(map(actions.Show, state.seats[seat].hand)) if waiting else ()

    def estimate(self, state: State) -> tuple[float, ...]:
        """Return each seat's chance of winning, as the expert judges it if experts play on."""
        from cardrites.dream.bots.chances import chances

        return chances(state)

    def settings(self) -> Mapping[str, str]:
        """Return the number of players, and each rule that is not standard, as text by name."""
        return {"players": str(self.players), **super().settings()}

    def write_position(self, state: State) -> str:
        """Write a state as one line of JSON, for a record that starts from that state."""
        return json_documents.to_json(state)

    def _load_position(self, text: str) -> tuple[State, "Game"]:
        state = json_documents.from_json(State, text)
        return state, Game(len(state.seats), state.rules)

    def __repr__(self) -> str:
        rules = "" if self.rules == STANDARD_RULES else f", rules={self.rules!r}"
        return f"dream.Game(players={self.players}{rules})"
