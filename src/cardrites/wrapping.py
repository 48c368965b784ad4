"""A base for a game that is another game with a house rule."""

from collections.abc import Mapping, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Generic, Self

import attrs

from cardrites.core.codec.documents import Codec
from cardrites.core.codec.games import codec_of
from cardrites.core.errors import IllegalAction, InvalidArgument
from cardrites.core.fields import fields_of
from cardrites.core.game.events import Event
from cardrites.core.game.protocols import (
    A,
    Game,
    S,
    SupportsEarlyActions,
    SupportsParseAction,
    SupportsStep,
    V,
    check_game_object,
    version_of,
)
from cardrites.core.game.settings import read_settings, setting_text, settings_of, with_settings
from cardrites.core.rng import Rng, Seed

# The tools ask whether a game has each of these, so a wrapper has just those that its game has.
_OPTIONAL = (
    "deal",
    "encoding",
    "estimate",
    "guide",
    "intervene",
    "parse_action",
    "parse_deck",
    "read_position",
    "resample",
    "reveals",
    "version",
    "write_position",
)


class _Named:
    name: str  # It is declared here so that it is not a field.


@attrs.frozen(slots=False)
class Wrapper(_Named, Generic[S, A, V]):
    """A base for a game that is another game with a house rule.

    Make a frozen attrs subclass of `Wrapper[State, Action, View]`. Give it a `name`, a default for
    `game`, and the method `forbids`. It has all that its game has, such as settings, pages, bots
    and JSON. Any fields that you add are settings too.

    Attributes:
        game: The game that is wrapped. Any that you pass must be of the same class as the default.
    """

    game: Game[S, A, V]

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        # attrs makes the class a second time, from one that has already been here.
        if "__attrs_attrs__" in vars(cls):
            return
        if Wrapper in cls.__bases__ and not {"name", "game"} <= vars(cls).keys():
            raise InvalidArgument(f"give {cls.__name__} a name, and a default for its field game")
        if game := vars(cls).get("game"):
            check_game_object(game)
            for member in _OPTIONAL:
                is_there = hasattr(type(game), member) or hasattr(game, member)
                if is_there and not hasattr(cls, member):
                    setattr(cls, member, property(attrgetter(f"game.{member}")))

    def forbids(self, view: V, action: A, /) -> str | None:
        """Return the reason why the house forbids an action that is otherwise legal, or `None`.

        It is given the view of the seat that would act, so a rule can't leak a hidden card. It must
        leave the seat at least one action.
        """
        return None

    @property
    def players(self) -> int:
        """The number of seats."""
        return self.game.players

    def new(self, seed: Seed, /) -> S:
        """Deal a game, and return its first state."""
        return self.game.new(seed)

    def view(self, state: S, seat: int | None, /) -> V:
        """Return what a seat may know."""
        return self.game.view(state, seat)

    def legal_actions(self, state: S, /) -> Sequence[A]:
        """List the game's legal actions, less those that are forbidden."""
        return self._allowed(state, state.to_act, self.game.legal_actions(state))

    def early_actions(self, state: S, seat: int, /) -> Sequence[A]:
        """List what a seat may choose ahead of its turn, less what is forbidden."""
        if not isinstance(self.game, SupportsEarlyActions):
            return ()
        return self._allowed(state, seat, self.game.early_actions(state, seat))

    def apply(self, state: S, action: A, /) -> S:
        """Take an action, or raise `IllegalAction`."""
        after = self.game.apply(state, action)
        self._check(state, action)
        return after

    def step(self, state: S, action: A, /) -> tuple[S, Sequence[Event]]:
        """Take an action as `apply` does, and also return its events."""
        if not isinstance(self.game, SupportsStep):
            return self.apply(state, action), ()
        stepped: tuple[S, Sequence[Event]] = self.game.step(state, action)
        self._check(state, action)
        return stepped

    if TYPE_CHECKING:

        def resample(self, view: V, rng: Rng, /) -> S:
            """Make a whole state that gives this same view, if the game can."""

    def settings(self) -> Mapping[str, str]:
        """Return the game's settings and the wrapper's own, as text by name."""
        own = {name: setting_text(name, value) for name, value in self._own_settings().items()}
        return {**settings_of(self.game), **own}

    def with_setting(self, name: str, text: str, /) -> Self:
        """Return a copy with one setting changed."""
        return self._with_settings({name: text})

    def _with_settings(self, texts: Mapping[str, str], /) -> Self:
        own = self._own_settings()
        changes = read_settings({name: texts[name] for name in texts if name in own}, own)
        others = {name: texts[name] for name in texts if name not in own}
        return attrs.evolve(self, game=with_settings(self.game, others), **changes)

    def _own_settings(self) -> dict[str, object]:
        return {name: value for name, value in fields_of(self).items() if name != "game"}

    @property
    def _codec(self) -> Codec:
        return attrs.evolve(codec_of(self.game), game=self.name, version=version_of(self))

    def _allowed(self, state: S, seat: int | None, actions: Sequence[A]) -> Sequence[A]:
        view = self.view(state, seat)
        return tuple([action for action in actions if self.forbids(view, action) is None])

    def _check(self, state: S, action: A) -> None:
        # Our own games take an action's notation in its place.
        if isinstance(action, str) and isinstance(self.game, SupportsParseAction):
            action = self.game.parse_action(action)
        reason = self.forbids(self.view(state, state.to_act), action)
        if reason is not None:
            raise IllegalAction("not_legal", reason)
