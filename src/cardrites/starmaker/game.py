"""Star Maker as a `cardrites.Game`."""

from typing import TYPE_CHECKING, final

import attrs

from cardrites.core.game.rl_encoding import Encoding
from cardrites.core.game.ruled import RuledGame
from cardrites.core.rng import Seed
from cardrites.starmaker.engine import api, dealing, naming, resampling
from cardrites.starmaker.formats import json_documents
from cardrites.starmaker.formats.rl_encoding import StarMakerEncoding
from cardrites.starmaker.model import actions, views
from cardrites.starmaker.model.rules import STANDARD_RULES, Rules, as_players, as_rules
from cardrites.starmaker.model.state import State

if TYPE_CHECKING:
    from cardrites.pages import Guide


@final
@attrs.frozen(init=False, repr=False)
class Game(RuledGame[State]):
    """Star Maker with its rules, as one object that you can pass to a record, a table or the lab.

    A `Game` holds no cards, so one object serves any number of plays.

    Attributes:
        players: Always 1.
        rules: The rules being played. They are the standard rules unless you give others.

    Examples:
        >>> from cardrites import starmaker
        >>> game = starmaker.Game(rules=starmaker.Rules(visits=3))
        >>> game.legal_actions(game.new(seed=8))
        (<answer>, <face>)
    """

    name = json_documents.NAME
    version = json_documents.VERSION
    _codec = json_documents.CODEC

    players: int
    rules: Rules

    def __init__(self, players: int = 1, rules: Rules | None = None) -> None:
        # Converters would do, but Pyright then takes these fields for something other than values.
        super().__init__(as_players(players), as_rules(rules))

    legal_actions = staticmethod(api.legal_actions)
    """List the actions that may be taken in a state.

    See [`starmaker.legal_actions`][cardrites.starmaker.legal_actions].
    """
    apply = staticmethod(api.apply)
    """Take an action, and return the new state.

    See [`starmaker.apply`][cardrites.starmaker.apply].
    """
    step = staticmethod(api.step)
    """Take an action, and return the new state and the events.

    See [`starmaker.step`][cardrites.starmaker.step].
    """
    why_not = staticmethod(api.why_not)
    """Say why an action is not legal. See [`starmaker.why_not`][cardrites.starmaker.why_not]."""
    view = staticmethod(views.view)
    """Return what a seat may know. See [`starmaker.view`][cardrites.starmaker.view]."""
    resample = staticmethod(resampling.resample)
    """Make a whole state from a view. See [`starmaker.resample`][cardrites.starmaker.resample]."""
    reveals = staticmethod(views.reveals)
    """Say whether an action showed a player any new card.

    See [`SupportsReveals`][cardrites.SupportsReveals].
    """
    intervene = staticmethod(naming.intervene)
    """Name the real cards that the next action turns up, given text such as `"draw 8H"`.

    See [`SupportsInterventions`][cardrites.SupportsInterventions].
    """
    parse_action = staticmethod(actions.parse_action)
    """Read an action from text.

    See [`starmaker.parse_action`][cardrites.starmaker.parse_action].
    """

    @property
    def encoding(self) -> Encoding[views.View, actions.Action]:
        """The game's views and actions as numbers, for reinforcement learning."""
        return StarMakerEncoding()

    @property
    def guide(self) -> "Guide[State, actions.Action, views.View]":
        """The guide that makes this game's pages, and supplies its hints, bots and journal.

        A game of your own that wraps this one can use the same guide.
        """
        from cardrites.starmaker.guide import StarMakerGuide

        return StarMakerGuide(self, self.rules)

    def new(self, seed: Seed | None = None) -> State:
        """Deal a game with these settings. With no seed, a random seed is chosen."""
        return dealing.new_game(seed=seed, rules=self.rules)

    def estimate(self, state: State) -> tuple[float]:
        """Return the chance of winning, as the expert judges it if the expert plays on."""
        from cardrites.starmaker.bots.chances import chance

        return (chance(state),)

    def write_position(self, state: State) -> str:
        """Write a state as one line of JSON, for a record that starts from that state."""
        return json_documents.to_json(state)

    def _load_position(self, text: str) -> tuple[State, "Game"]:
        state = json_documents.from_json(State, text)
        return state, Game(rules=state.rules)

    def __repr__(self) -> str:
        rules = "" if self.rules == STANDARD_RULES else f"rules={self.rules!r}"
        return f"starmaker.Game({rules})"
