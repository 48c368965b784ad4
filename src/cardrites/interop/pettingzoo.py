"""A game as a PettingZoo environment, in which the agents take turns (AEC)."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Generic, SupportsIndex, TypeAlias, TypeVar

from cardrites.core.extras import needing
from cardrites.core.game.protocols import A, Game, S, V
from cardrites.core.records.record import Record
from cardrites.core.rng import Rng
from cardrites.core.validation import one_of
from cardrites.interop.episodes import RENDER_MODES, Episode, Mask, Observation, RenderMode

with needing("rl"):
    from gymnasium import spaces
    from pettingzoo import AECEnv

__all__ = ["Env", "env", "flat_env"]

_Seen: TypeAlias = Mapping[str, object]
Seen = TypeVar("Seen")


def env(game: Game[S, A, V], render_mode: RenderMode | None = None) -> "Env[S, A, V]":
    """Make an environment from a game that has an `encoding`."""
    return Env(game, render_mode)


def flat_env(game: Game[S, A, V], render_mode: RenderMode | None = None) -> "_Flat[S, A, V]":
    """Make the same environment with one array as an observation, and the mask in `info`."""
    return _Flat(game, render_mode)


class _Turns(AECEnv[str, Seen, SupportsIndex | None], Generic[S, A, V, Seen]):
    """All of an environment but the form of its observations."""

    def __init__(self, game: Game[S, A, V], render_mode: RenderMode | None = None) -> None:
        self._episode = episode = Episode(game, render_mode)
        self._seeds = Rng()
        self.render_mode = episode.render_mode
        self.metadata = {
            "name": f"{game.name}_v{episode.encoding.version}",
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        ids = episode.encoding.action_count
        self.action_spaces = {agent: spaces.Discrete(ids) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._space() for agent in self.possible_agents}

    @property
    def record(self) -> Record[S, A, V]:
        """The episode so far, hidden cards and all."""
        return self._episode.record

    def observation_space(self, agent: str) -> spaces.Space[Seen]:
        """Return the space of what an agent observes."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[SupportsIndex | None]:
        """Return the space of an agent's action ids."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, object] | None = None) -> None:
        """Deal `game.new(seed)`. With no seed, deal the next game that the last seed leads to.

        `options` may give a `deck` or a `position` to start from. Other keys are ignored.
        """
        if seed is not None:
            self._seeds = Rng(seed).split("cardrites.interop")
        number, self._seeds = self._seeds.below(2**128)
        self._episode.start(number if seed is None else seed, options)
        self.agents = list(self.possible_agents)
        # This is left over if a reset came before an agent's last step.
        vars(self).pop("_skip_agent_selection", None)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._select()

    def step(self, action: SupportsIndex | None) -> None:
        """Take the selected agent's action, which is `None` once it is terminated."""
        _ = self.record
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self._episode.take(action)
        self._select()

    def render(self) -> str | None:
        """Return a spectator's view as text in the `ansi` mode, or print it in `human`."""
        return self._episode.render()

    def close(self) -> None:
        """There is nothing to release."""

    def _select(self) -> None:
        """Pay and terminate whoever is finished, and select them before the seat to act."""
        state = self.record.state
        for agent in self.agents:
            seat = self.possible_agents.index(agent)
            self.rewards[agent] = state.outcome.payoffs[seat] if state.outcome else 0.0
            self.terminations[agent] = self._episode.is_out(seat)
        self._accumulate_rewards()
        self.agent_selection = self.possible_agents[state.to_act or 0]
        self._deads_step_first()

    @abstractmethod
    def _space(self) -> spaces.Space[Seen]: ...

    def _seat(self, agent: str) -> int:
        return self.possible_agents.index(one_of(agent, self.possible_agents, "an agent"))


class Env(_Turns[S, A, V, _Seen]):
    """The agent `player_0` has seat 0, and so on. The rewards are the game's payoffs, at its end.

    An agent is selected whenever it must decide, even out of turn or twice running, and is
    terminated as soon as it is out of the game. A masked action raises `IllegalAction`.
    """

    def observe(self, agent: str) -> dict[str, Observation | Mask]:
        """Return an agent's `observation` and `action_mask`, made from its view alone."""
        seat = self._seat(agent)
        return {"observation": self._episode.observe(seat), "action_mask": self._episode.mask(seat)}

    def _space(self) -> spaces.Space[_Seen]:
        mask = spaces.MultiBinary(self._episode.encoding.action_count)
        return spaces.Dict(observation=self._episode.observation_space(), action_mask=mask)


class _Flat(_Turns[S, A, V, Observation]):
    def observe(self, agent: str) -> Observation:
        return self._episode.observe(self._seat(agent))

    def _space(self) -> spaces.Space[Observation]:
        return self._episode.observation_space()

    def _select(self) -> None:
        super()._select()
        self.infos = {a: {"action_mask": self._episode.mask(self._seat(a))} for a in self.agents}
