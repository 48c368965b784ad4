"""Dream as a `cardrites.Game`."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, Self, final

import attrs

from cardrites.core.errors import InvalidArgument
from cardrites.core.game.rl_encoding import Encoding
from cardrites.core.game.settings import changed_fields, fields_of, setting_text, with_field
from cardrites.core.rng import Seed
from cardrites.core.validation import one_of, parse_whole
from cardrites.dream.engine import api, dealing, resampling
from cardrites.dream.formats import json_documents
from cardrites.dream.formats.rl_encoding import DreamEncoding
from cardrites.dream.model import actions, views
from cardrites.dream.model.orders import Orders, parse_orders, write_orders
from cardrites.dream.model.rules import STANDARD_RULES, Rules, as_players, as_rules
from cardrites.dream.model.state import State
from cardrites.tarot import Card


@final
@attrs.frozen(repr=False)
class Game:
    """Dream's functions, bundled with a table's settings, for records, bots and the lab.

    Attributes:
        players: From 1 to 6.
        rules: The variant.
    """

    name: ClassVar[str] = json_documents.NAME
    version: ClassVar[int] = json_documents.VERSION

    players: int = attrs.field(default=2, converter=as_players)
    rules: Rules = attrs.field(default=None, converter=as_rules)

    legal_actions = staticmethod(api.legal_actions)
    apply = staticmethod(api.apply)
    step = staticmethod(api.step)
    why_not = staticmethod(api.why_not)
    view = staticmethod(views.view)
    resample = staticmethod(resampling.resample)
    reveals = staticmethod(views.reveals)
    parse_action = staticmethod(actions.parse_action)
    parse_deck = staticmethod(dealing.parse_deck)

    @property
    def encoding(self) -> Encoding[views.View, actions.Action]:
        """This table as numbers, for learning agents."""
        return DreamEncoding(self.players, self.rules)

    def new(self, seed: Seed | None = None) -> State:
        """Deal a game from a seed."""
        return dealing.new_game(self.players, seed=seed, rules=self.rules)

    def deal(self, deck: Sequence[Card]) -> State:
        """Deal a game from a given deck."""
        return dealing.new_game(self.players, deck=deck, rules=self.rules)

    def settings(self) -> Mapping[str, str]:
        """Write the number of players, and each rule that is not standard, as text."""
        return {"players": str(self.players)} | {
            name: write_orders(value) if isinstance(value, Orders) else setting_text(name, value)
            for name, value in changed_fields(self.rules, STANDARD_RULES).items()
        }

    def with_setting(self, name: str, text: str) -> Self:
        """Return the game with `players`, or a field of its rules, read from text."""
        name = one_of(name, ["players", *fields_of(self.rules)], "a setting")
        if name == "players":
            return attrs.evolve(self, players=parse_whole(text, name))
        if name == "orders":
            return attrs.evolve(self, rules=attrs.evolve(self.rules, orders=parse_orders(text)))
        return attrs.evolve(self, rules=with_field(self.rules, name, text))

    def write_position(self, state: State) -> str:
        """Write a state as the start of a record."""
        return json_documents.to_json(state)

    def read_position(self, text: str) -> State:
        """Read the start of a record, and check that it is of this table."""
        state = json_documents.from_json(State, text)
        if (fitting := Game(len(state.seats), state.rules)) != self:
            raise InvalidArgument(f"the position is of {fitting!r}, not of {self!r}")
        return state

    def __repr__(self) -> str:
        rules = "" if self.rules == STANDARD_RULES else f", rules={self.rules!r}"
        return f"dream.Game(players={self.players}{rules})"
