"""Star Maker as a `cardrites.Game`."""

from collections.abc import Mapping
from typing import ClassVar, Self, final

import attrs

from cardrites.core.errors import InvalidArgument
from cardrites.core.game.rl_encoding import Encoding
from cardrites.core.game.settings import changed_fields, fields_of, with_field
from cardrites.core.rng import Seed
from cardrites.core.validation import one_of, parse_whole
from cardrites.core.wording import spaced
from cardrites.starmaker.engine import api, dealing, resampling
from cardrites.starmaker.formats import json_documents
from cardrites.starmaker.formats.rl_encoding import StarMakerEncoding
from cardrites.starmaker.model import actions, views
from cardrites.starmaker.model.rules import STANDARD_RULES, Rules, as_players, as_rules
from cardrites.starmaker.model.state import State


@final
@attrs.frozen(repr=False)
class Game:
    """Star Maker's functions, bundled with a variant, for records, bots and the lab.

    Attributes:
        players: Always 1.
        rules: The variant.
    """

    name: ClassVar[str] = json_documents.NAME
    version: ClassVar[int] = json_documents.VERSION

    players: int = attrs.field(default=1, converter=as_players)
    rules: Rules = attrs.field(default=None, converter=as_rules)

    legal_actions = staticmethod(api.legal_actions)
    apply = staticmethod(api.apply)
    step = staticmethod(api.step)
    why_not = staticmethod(api.why_not)
    view = staticmethod(views.view)
    resample = staticmethod(resampling.resample)
    reveals = staticmethod(views.reveals)
    parse_action = staticmethod(actions.parse_action)

    @property
    def encoding(self) -> Encoding[views.View, actions.Action]:
        """The game as numbers, for learning agents."""
        return StarMakerEncoding()

    def new(self, seed: Seed | None = None) -> State:
        """Deal a game from a seed."""
        return dealing.new_game(seed=seed, rules=self.rules)

    def settings(self) -> Mapping[str, str]:
        """Write each rule that is not standard as text."""
        return {
            name: spaced(value) if isinstance(value, tuple) else str(value)
            for name, value in changed_fields(self.rules, STANDARD_RULES).items()
        }

    def with_setting(self, name: str, text: str) -> Self:
        """Return the game with a field of its rules read from text."""
        name = one_of(name, ["players", *fields_of(self.rules)], "a setting")
        if name == "players":
            return attrs.evolve(self, players=parse_whole(text, name))
        if name == "starter":
            return attrs.evolve(self, rules=attrs.evolve(self.rules, starter=text))
        return attrs.evolve(self, rules=with_field(self.rules, name, text))

    def write_position(self, state: State) -> str:
        """Write a state as the start of a record."""
        return json_documents.to_json(state)

    def read_position(self, text: str) -> State:
        """Read the start of a record, and check that it is of this variant."""
        state = json_documents.from_json(State, text)
        if state.rules != self.rules:
            raise InvalidArgument(f"the position has {state.rules!r}, not {self.rules!r}")
        return state

    def __repr__(self) -> str:
        rules = "" if self.rules == STANDARD_RULES else f"rules={self.rules!r}"
        return f"starmaker.Game({rules})"
