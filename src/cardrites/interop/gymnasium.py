"""A game for one as a Gymnasium environment."""

from collections.abc import Mapping
from typing import Generic, SupportsIndex

from cardrites.core.errors import IllegalAction, InvalidArgument
from cardrites.core.extras import needing
from cardrites.core.game.protocols import A, Game, S, V
from cardrites.core.records.record import Record
from cardrites.interop.episodes import RENDER_MODES, Episode, Mask, Observation, RenderMode

with needing("rl"):
    import gymnasium
    from gymnasium.envs.registration import EnvSpec

__all__ = ["Env", "env"]

_MOST_REFUSALS = 100


def env(game: Game[S, A, V], render_mode: RenderMode | None = None) -> "Env[S, A, V]":
    """Make an environment from a one-seat game that has an `encoding`."""
    return Env(game, render_mode)


class Env(gymnasium.Env[Observation, SupportsIndex], Generic[S, A, V]):
    """The reward is the game's payoff, at its end. `info["action_mask"]` marks the legal actions.

    Gymnasium expects every action id to be accepted. So an illegal action changes nothing, and
    `info["refused"]` says why. After 100 illegal actions in a row, the episode is truncated.
    """

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 1}  # noqa: RUF012

    def __init__(self, game: Game[S, A, V], render_mode: RenderMode | None = None) -> None:
        self._episode = episode = Episode(game, render_mode)
        if game.players != 1:
            raise InvalidArgument(f"{game!r} is not for one seat: use interop.pettingzoo")
        self._refusals = 0
        self.render_mode = episode.render_mode
        self.observation_space = episode.observation_space()
        self.action_space = gymnasium.spaces.Discrete(episode.encoding.action_count)
        name = f"cardrites/{game.name}-v{episode.encoding.version}"
        self.spec = EnvSpec(name, f"{__name__}:Env", kwargs={"game": game})

    @property
    def record(self) -> Record[S, A, V]:
        """The episode so far, hidden cards and all."""
        return self._episode.record

    def reset(
        self, *, seed: int | None = None, options: Mapping[str, object] | None = None
    ) -> tuple[Observation, dict[str, object]]:
        """Deal `game.new(seed)`. With no seed, deal the next game that the last seed leads to."""
        super().reset(seed=seed)
        self._episode.start(self.np_random.bytes(16).hex() if seed is None else seed)
        self._refusals = 0
        return self._episode.observe(0), {"action_mask": self.action_masks()}

    def step(
        self, action: SupportsIndex
    ) -> tuple[Observation, float, bool, bool, dict[str, object]]:
        """Take an action by its id."""
        info: dict[str, object] = {}
        try:
            self._episode.take(action)
            self._refusals = 0
        except IllegalAction as refusal:
            info["refused"] = str(refusal)
            self._refusals += 1
        outcome = self.record.state.outcome
        reward = outcome.payoffs[0] if outcome and not self._refusals else 0.0
        info["action_mask"] = self.action_masks()
        truncated = self._refusals >= _MOST_REFUSALS
        return self._episode.observe(0), reward, outcome is not None, truncated, info

    def action_masks(self) -> Mask:
        """Mark the legal actions, under the name that sb3-contrib looks for."""
        return self._episode.mask(0)

    def render(self) -> str | None:
        """Return the player's view as text in the `ansi` mode, or print it in `human`."""
        return self._episode.render()
