"""What the two adapters share: a record, played by action ids and seen as arrays."""

from typing import Generic, Literal, TypeAlias

from cardrites.core.errors import IllegalAction, InvalidArgument
from cardrites.core.extras import needing
from cardrites.core.game.protocols import A, Game, S, V, check_game_object
from cardrites.core.game.rl_encoding import encoding_of
from cardrites.core.records.record import Record
from cardrites.core.rng import Seed
from cardrites.core.validation import one_of, whole

with needing("rl"):
    import numpy as np
    from gymnasium import spaces
    from numpy.typing import NDArray

RenderMode: TypeAlias = Literal["ansi", "human"]
RENDER_MODES: tuple[RenderMode, ...] = ("ansi", "human")

Observation: TypeAlias = NDArray[np.float32]
Mask: TypeAlias = NDArray[np.int8]


class Episode(Generic[S, A, V]):
    """The game that an environment is playing."""

    def __init__(self, game: Game[S, A, V], render_mode: RenderMode | None) -> None:
        check_game_object(game)
        self.game, self.encoding = game, encoding_of(game)
        self.render_mode = render_mode and one_of(render_mode, RENDER_MODES, "a render mode")
        self._record: Record[S, A, V] | None = None
        self._legal: dict[int, A] = {}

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

    def start(self, seed: Seed) -> None:
        """Deal."""
        self._go_to(Record(self.game, seed))

    def take(self, action: object) -> None:
        """Take an action by its id, or raise `IllegalAction`."""
        record = self.record
        number = whole(action, "an action id", 0, self.encoding.action_count - 1)
        if number not in self._legal:
            legal = sorted(self._legal)
            raise IllegalAction(
                "not_legal", f"action {number} is masked: the legal ids are {legal}"
            )
        self._go_to(record.apply(self._legal[number]))

    def view(self, seat: int | None) -> V:
        """Return what a seat may know."""
        return self.game.view(self.record.state, seat)

    def is_out(self, seat: int) -> bool:
        """Say whether a seat has nothing more to do."""
        if self.record.state.outcome is not None:
            return True
        return hasattr(self.encoding, "is_out") and bool(self.encoding.is_out(self.view(seat)))

    def observe(self, seat: int) -> Observation:
        """Encode a seat's view."""
        return np.array(self.encoding.observe(self.view(seat)), np.float32)

    def mask(self, seat: int) -> Mask:
        """Mark a seat's legal actions. A seat that is not to act has none."""
        mask = np.zeros(self.encoding.action_count, np.int8)
        if seat == self.record.state.to_act:
            mask[list(self._legal)] = 1
        return mask

    def render(self) -> str | None:
        """Draw the table as a spectator sees it or, in a game for one, the player."""
        if self.render_mode is None:
            return None
        text = str(self.view(0 if self.game.players == 1 else None))
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def _go_to(self, record: Record[S, A, V]) -> None:
        self._record, view = record, self.game.view(record.state, record.state.to_act)
        legal = self.game.legal_actions(record.state)
        self._legal = {self.encoding.action_id(view, action): action for action in legal}
        if self.render_mode == "human":
            self.render()
