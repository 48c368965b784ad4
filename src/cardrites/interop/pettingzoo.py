"""A game as a PettingZoo environment, with an agent in every seat. The agents take turns (AEC)."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import Generic, SupportsIndex, TypeAlias, TypeVar

from cardrites.core.game.protocols import A, Game, S, V
from cardrites.core.lazy import needing
from cardrites.core.records.record import Record
from cardrites.core.rng import Rng
from cardrites.core.validation import one_of
from cardrites.interop.episodes import RENDER_MODES, Episode, Mask, Observation, RenderMode

with needing("rl"):
    from gymnasium import spaces
    from pettingzoo import AECEnv

__all__ = ["Env", "env", "flat_env"]

_DictObservation: TypeAlias = Mapping[str, object]
_Observed = TypeVar("_Observed")


def env(game: Game[S, A, V], render_mode: RenderMode | None = None) -> "Env[S, A, V]":
    """Make a PettingZoo environment, in which every seat of a game is an agent.

    Args:
        game: A game that has an `encoding`, which turns its views and actions into numbers.
        render_mode: With `"ansi"`, `render()` returns the game as text. With `"human"`, the game is
            printed as it is played.

    Raises:
        InvalidArgument: If the game has no `encoding`.

    Examples:
        >>> from cardrites import dream, interop
        >>> env = interop.pettingzoo.env(dream.Game(players=3))
        >>> env.reset(seed=7)
        >>> for agent in env.agent_iter():
        ...     seen, reward, terminated, truncated, info = env.last()
        ...     env.step(None if terminated else seen["action_mask"].argmax())
        >>> env.record
        <Record of dream: 55 actions, called>
    """
    return Env(game, render_mode)


def flat_env(game: Game[S, A, V], render_mode: RenderMode | None = None) -> "_Flat[S, A, V]":
    """Make an environment like `env`, but in which an observation is one array and not a dict.

    SuperSuit's wrappers need this form. The mask of legal actions is in `info["action_mask"]`.
    """
    return _Flat(game, render_mode)


class _BaseEnv(AECEnv[str, _Observed, SupportsIndex | None], Generic[S, A, V, _Observed]):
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
        """The record of the episode so far. It has the hidden cards, so keep it from a learner."""
        return self._episode.record

    def observation_space(self, agent: str) -> spaces.Space[_Observed]:
        """Return the space of what an agent observes."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[SupportsIndex | None]:
        """Return the space of an agent's action ids."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, object] | None = None) -> None:
        """Start a new game.

        Args:
            seed: Deals the same cards as `game.new(seed)`. It also decides the deals of later
                resets that give no seed.
            options: `{"deck": cards}` deals from those cards, and `{"position": state}` starts from
                that state. Other keys are ignored.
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
        """Take an action for the agent in `agent_selection`.

        Args:
            action: The id of a legal action, or `None` if that agent is terminated or truncated.

        Raises:
            IllegalAction: If the agent's mask rules the action out. Nothing is changed.
            InvalidArgument: If the id is outside the action space, or `reset` has not been called.
        """
        _ = self.record  # Before the first reset, this raises a clear error.
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self._episode.take(action)
        self._select()

    def render(self) -> str | None:
        """Show the game: return it as text in `"ansi"` mode, or print it in `"human"`.

        It is shown as a spectator sees it or, in a game for one seat, as that seat does.
        """
        return self._episode.render()

    def close(self) -> None:
        """Do nothing, since the environment holds no window or file."""

    def _select(self) -> None:
        """Pay and terminate whoever is finished, and select them before the seat to act."""
        state = self.record.state
        for agent in self.agents:
            seat = self.possible_agents.index(agent)
            self.rewards[agent] = state.outcome.payoffs[seat] if state.outcome else 0.0
            self.terminations[agent] = self._episode.is_out(seat)
            self.truncations[agent] = self._episode.cut_off
        self._accumulate_rewards()
        self.agent_selection = self.possible_agents[state.to_act or 0]
        self._deads_step_first()

    @abstractmethod
    def _space(self) -> spaces.Space[_Observed]: ...

    def _seat(self, agent: str) -> int:
        return self.possible_agents.index(one_of(agent, self.possible_agents, "an agent"))


class Env(_BaseEnv[S, A, V, _DictObservation]):
    """The environment that `env` makes. It takes the same arguments.

    The agent `player_0` has seat 0, and so on. An agent is selected whenever it must decide, which
    may be out of turn or twice in a row. It is terminated as soon as it is out of the game. The
    rewards are 0 until the game ends, and are then the payoffs. After 10,000 actions, every agent
    is truncated.
    """

    def observe(self, agent: str) -> dict[str, Observation | Mask]:
        """Return a dict of the agent's `observation` and `action_mask`, made from its view."""
        seat = self._seat(agent)
        return {"observation": self._episode.observe(seat), "action_mask": self._episode.mask(seat)}

    def _space(self) -> spaces.Space[_DictObservation]:
        mask = spaces.MultiBinary(self._episode.encoding.action_count)
        return spaces.Dict(observation=self._episode.observation_space(), action_mask=mask)


class _Flat(_BaseEnv[S, A, V, Observation]):
    def observe(self, agent: str) -> Observation:
        return self._episode.observe(self._seat(agent))

    def _space(self) -> spaces.Space[Observation]:
        return self._episode.observation_space()

    def _select(self) -> None:
        super()._select()
        self.infos = {
            agent: {"action_mask": self._episode.mask(self._seat(agent))} for agent in self.agents
        }
