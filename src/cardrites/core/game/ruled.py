"""What our games share as a `Game`: settings that are seats and `Rules`, and positions as JSON."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Generic, Self

import attrs

from cardrites.core.errors import InvalidArgument
from cardrites.core.fields import fields_of
from cardrites.core.game.protocols import S
from cardrites.core.game.settings import read_settings, setting_text
from cardrites.core.game.variants import Variant, changed_rules
from cardrites.core.wording import spaced


@attrs.frozen(repr=False)
class RuledGame(ABC, Generic[S]):
    """A game that is made from a number of players and its `Rules`."""

    players: int
    rules: Variant

    def settings(self) -> Mapping[str, str]:
        """Return each rule that is not standard, as text by name."""
        changed = _with_cards_as_text(changed_rules(self.rules))
        return {name: setting_text(name, value) for name, value in changed.items()}

    def with_setting(self, name: str, text: str) -> Self:
        """Return a copy of the game with one setting changed.

        Args:
            name: `"players"`, or the name of a rule, such as `"values"`.
            text: The new value, written as in a save or after `--rule`, such as `"courts=10"`.

        Raises:
            InvalidArgument: If there is no such setting, or it can't take this value.
        """
        return self._with_settings({name: text})

    def read_position(self, text: str) -> S:
        """Read a state that `write_position` wrote.

        Raises:
            FormatError: If the text does not hold a state.
            ImpossiblePosition: If the state could not arise in a game.
            InvalidArgument: If the state has other rules, or other seats, than this game.
        """
        state, fitting = self._load_position(text)
        if (fitting.players, fitting.rules) != (self.players, self.rules):
            raise InvalidArgument(f"the position is of {fitting!r}, not of {self!r}")
        return state

    def _with_settings(self, texts: Mapping[str, str]) -> Self:
        """Change several settings at once, so that they are judged together."""
        current = {"players": self.players, **_with_cards_as_text(fields_of(self.rules))}
        changes = changed_rules(self.rules) | read_settings(texts, current)
        players = changes.pop("players", self.players)
        assert isinstance(players, int)
        return attrs.evolve(self, players=players, rules=type(self.rules)(**changes))

    @abstractmethod
    def _load_position(self, text: str) -> tuple[S, "RuledGame[S]"]:
        """Read a state, and return it with the game that it is a state of."""


def _with_cards_as_text(rules: Mapping[str, object]) -> dict[str, object]:
    """A list of cards is a setting like any other text, which its field's converter reads."""
    return {name: spaced(rule) if isinstance(rule, tuple) else rule for name, rule in rules.items()}
