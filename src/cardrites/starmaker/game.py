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
    """Star Maker's functions, bundled with a variant, for records, bots and the lab.

    Attributes:
        players: Always 1.
        rules: The variant.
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
    """The same as [`starmaker.legal_actions`][cardrites.starmaker.legal_actions]."""
    apply = staticmethod(api.apply)
    """The same as [`starmaker.apply`][cardrites.starmaker.apply]."""
    step = staticmethod(api.step)
    """The same as [`starmaker.step`][cardrites.starmaker.step]."""
    why_not = staticmethod(api.why_not)
    """The same as [`starmaker.why_not`][cardrites.starmaker.why_not]."""
    view = staticmethod(views.view)
    """The same as [`starmaker.view`][cardrites.starmaker.view]."""
    resample = staticmethod(resampling.resample)
    """The same as [`starmaker.resample`][cardrites.starmaker.resample]."""
    reveals = staticmethod(views.reveals)
    """See [`SupportsReveals`][cardrites.SupportsReveals]."""
    intervene = staticmethod(naming.intervene)
    """See [`SupportsInterventions`][cardrites.SupportsInterventions]."""
    parse_action = staticmethod(actions.parse_action)
    """The same as [`starmaker.parse_action`][cardrites.starmaker.parse_action]."""

    @property
    def encoding(self) -> Encoding[views.View, actions.Action]:
        """The game as numbers, for learning agents."""
        return StarMakerEncoding()

    @property
    def guide(self) -> "Guide[State, actions.Action, views.View]":
        """The game's pages, hints, bots and journal. A game that wraps this one can use it too."""
        from cardrites.starmaker.guide import StarMakerGuide

        return StarMakerGuide(self, self.rules)

    def new(self, seed: Seed | None = None) -> State:
        """Deal a game from a seed."""
        return dealing.new_game(seed=seed, rules=self.rules)

    def write_position(self, state: State) -> str:
        """Write a state as the start of a record."""
        return json_documents.to_json(state)

    def _load_position(self, text: str) -> tuple[State, "Game"]:
        state = json_documents.from_json(State, text)
        return state, Game(rules=state.rules)

    def __repr__(self) -> str:
        rules = "" if self.rules == STANDARD_RULES else f"rules={self.rules!r}"
        return f"starmaker.Game({rules})"
