"""What the environments share: a record, played by action ids and seen as arrays."""

from collections.abc import Iterable, Mapping
from typing import Generic, Literal, TypeAlias

from cardrites.core.errors import IllegalAction, InvalidArgument
from cardrites.core.game.protocols import A, Game, S, V, check_game_object
from cardrites.core.game.rl_encoding import LONGEST_EPISODE, Encoding, SparseEncoding, encoding_of
from cardrites.core.lazy import needing
from cardrites.core.records.record import Record
from cardrites.core.rng import Seed
from cardrites.core.validation import as_instance, as_int, one_of
from cardrites.core.wording import quoted

with needing("rl"):
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray

RenderMode: TypeAlias = Literal["ansi", "human"]
RENDER_MODES: tuple[RenderMode, ...] = ("ansi", "human")

Observation: TypeAlias = NDArray[np.float32]
Mask: TypeAlias = NDArray[np.int8]


def observation_of(encoding: Encoding[V, A], view: V) -> Observation:
    """Encode a view."""
    if not isinstance(encoding, SparseEncoding):
        return np.array(encoding.observe(view), np.float32)
    zeros = np.zeros(encoding.observation_size, np.float32)
    encoding._write_observation(view, zeros.data.cast("B").cast("f"))
    return zeros


def mask_of(encoding: Encoding[V, A], legal: Iterable[int]) -> Mask:
    """Mark some action ids."""
    marks = bytearray(encoding.action_count)
    for number in legal:
        marks[number] = 1
    return np.frombuffer(marks, np.int8)


def by_id(encoding: Encoding[V, A], legal: Mapping[int, A], action: object) -> A:
    """Return the legal action that has an id, or raise `IllegalAction`."""
    number = as_int(action, "an action id", 0, encoding.action_count - 1)
    if number not in legal:
        reason = f"action {number} is masked: the legal ids are {sorted(legal)}"
        raise IllegalAction("not_legal", reason)
    return legal[number]


class Episode(Generic[S, A, V]):
    """The game that an environment is playing."""

    def __init__(self, game: Game[S, A, V], render_mode: RenderMode | None) -> None:
        check_game_object(game)
        self.game, self.encoding = game, encoding_of(game)
        self.render_mode = render_mode and one_of(render_mode, RENDER_MODES, "a render mode")
        self._record: Record[S, A, V] | None = None
        self.actions_left = LONGEST_EPISODE
        self._legal: dict[int, A] = {}
        self._views: dict[int | None, V] = {}
        self.viewer = 0 if game.players == 1 else None

    @property
    def record(self) -> Record[S, A, V]:
        """The game so far."""
        if self._record is None:
            raise InvalidArgument("no game has been dealt: call reset() first")
        return self._record

    def observation_space(self) -> spaces.Space[Observation]:
        """Make the space of one seat's observations."""
        # Only in an annotation, since older releases of Gymnasium can't subscript `Box`.
        box: spaces.Box[np.float32] = spaces.Box(
            0, 1, (self.encoding.observation_size,), np.float32
        )
        return box

    def start(self, seed: Seed, options: Mapping[str, object] | None) -> None:
        """Deal from the seed, unless the options give a `deck` or a `position`."""
        options = options or {}
        deck, position = options.get("deck"), options.get("position")
        if deck is not None and not isinstance(deck, Iterable):
            raise InvalidArgument(f"a deck is cards or their text, not {quoted(deck)}")
        state = None
        if position is not None:
            state = as_instance(position, type(self.game.new(0)), "the position")
        given = deck is not None or state is not None
        self.actions_left = LONGEST_EPISODE
        self.go_to(Record(self.game, None if given else seed, deck=deck, position=state), 0)

    def take(self, action: object) -> None:
        """Take an action by its id, or raise `IllegalAction`."""
        self.go_to(self.record.apply(by_id(self.encoding, self._legal, action)), 1)

    @property
    def cut_off(self) -> bool:
        """Whether the game has run to the limit without ending."""
        return self.actions_left <= 0 and self.record.state.outcome is None

    def view(self, seat: int | None) -> V:
        """Return what a seat may know."""
        if seat not in self._views:
            self._views[seat] = self.game.view(self.record.state, seat)
        return self._views[seat]

    def is_out(self, seat: int) -> bool:
        """Say whether a seat has nothing more to do."""
        if self.record.state.outcome is not None:
            return True
        return hasattr(self.encoding, "is_out") and bool(self.encoding.is_out(self.view(seat)))

    def observe(self, seat: int) -> Observation:
        """Encode a seat's view."""
        return observation_of(self.encoding, self.view(seat))

    def mask(self, seat: int) -> Mask:
        """Mark a seat's legal actions. A seat that is not to act has none."""
        return mask_of(self.encoding, self._legal if seat == self.record.state.to_act else ())

    def render(self) -> str | None:
        """Draw the table as its one player sees it or, if it has several, as a spectator does."""
        if self.render_mode is None:
            return None
        text = str(self.view(self.viewer))
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def go_to(self, record: Record[S, A, V], taken: int) -> None:
        """Take up a record of the game, which has `taken` more actions than the last."""
        self.actions_left -= taken
        self._record, self._views = record, {}
        view = self.view(record.state.to_act)
        actions = () if self.cut_off else self.game.legal_actions(record.state)
        self._legal = {self.encoding.action_id(view, action): action for action in actions}
        if self.render_mode == "human":
            self.render()
