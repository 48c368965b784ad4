"""A game as a Gymnasium environment: one seat learns, and bots play any others."""

from collections.abc import Mapping, Sequence
from pkgutil import resolve_name
from random import Random
from typing import Generic, Literal, SupportsIndex, TypeAlias

from cardrites.core.errors import IllegalAction, InvalidArgument
from cardrites.core.game.protocols import A, Bot, Game, GameState, S, V
from cardrites.core.lazy import needing
from cardrites.core.records.playing import Bots, ask_bot, bot_rng, listed_bots, seat_bots
from cardrites.core.records.record import Record
from cardrites.core.rng import Rng
from cardrites.core.validation import as_int
from cardrites.core.wording import counted, quoted
from cardrites.interop.episodes import RENDER_MODES, Episode, Mask, Observation, RenderMode
from cardrites.interop.references import make
from cardrites.interop.specs import register_standard_games, spec_of

with needing("rl"):
    import gymnasium

__all__ = ["Env", "env"]

_MOST_REFUSALS = 100

_Seat: TypeAlias = int | Literal["random"]
_Opponent: TypeAlias = str | Bot[object, object]


def env(
    game: Game[S, A, V],
    render_mode: RenderMode | None = None,
    *,
    opponents: Bots[V, A] | None = None,
    seat: _Seat = 0,
) -> "Env[S, A, V]":
    """Make a Gymnasium environment, in which a learner plays one seat of a game.

    Args:
        game: A game that has an `encoding`, which turns its views and actions into numbers.
        render_mode: With `"ansi"`, `render()` returns the game as text. With `"human"`, the game is
            printed as it is played.
        opponents: One bot for all the other seats, or a list with a bot for each. The list starts
            with the seat after the learner's. A game for one seat needs none.
        seat: The learner's seat, or `"random"` for a new seat at each reset.

    Raises:
        InvalidArgument: If the game has no `encoding`, or the opponents don't fill the other seats.

    Examples:
        >>> from cardrites import bots, dream, interop
        >>> env = interop.gymnasium.env(dream.Game(players=2), opponents=bots.random)
        >>> observation, info = env.reset(seed=7)
        >>> action = info["action_mask"].argmax()
        >>> observation, reward, terminated, truncated, info = env.step(action)
        >>> reward, terminated
        (0.0, False)
    """
    return Env(game, render_mode, opponents=opponents, seat=seat)


class Env(gymnasium.Env[Observation, SupportsIndex], Generic[S, A, V]):
    """The environment that `env` makes. It takes the same arguments.

    The reward is 0 until the game ends, and is then the learner's payoff. `info["action_mask"]` has
    a 1 for each legal action, and `info["seat"]` is the learner's seat.

    Gymnasium expects every action id to be accepted. So an illegal action changes nothing, and
    `info["refused"]` says why. The episode is truncated after 100 illegal actions in a row, or
    after 10,000 actions by all the seats together.
    """

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        game: Game[S, A, V],
        render_mode: RenderMode | None = None,
        *,
        opponents: Bots[V, A] | None = None,
        seat: _Seat = 0,
    ) -> None:
        self._episode = episode = Episode(game, render_mode)
        bots = _rivals(game, opponents)
        # Each reset gives the bots new generators.
        self._opponents: list[tuple[Bot[V, A], Random]] = [(bot, Random(0)) for bot in bots]
        self._fixed_seat = None if seat == "random" else as_int(seat, "seat", 0, game.players - 1)
        self._seat = self._fixed_seat or 0
        self._refusals = 0
        self._paid = False
        self.render_mode = episode.render_mode
        self.observation_space = episode.observation_space()
        self.action_space = gymnasium.spaces.Discrete(episode.encoding.action_count)
        self.spec = spec_of(game, episode.render_mode, bots, self._fixed_seat)

    @property
    def record(self) -> Record[S, A, V]:
        """The record of the episode so far. It has the hidden cards, so keep it from a learner."""
        return self._episode.record

    def reset(
        self, *, seed: int | None = None, options: Mapping[str, object] | None = None
    ) -> tuple[Observation, dict[str, object]]:
        """Start a new game, and return the learner's first observation and the `info`.

        Args:
            seed: Deals the same cards as `game.new(seed)`. It also decides the deals of later
                resets that give no seed.
            options: `{"deck": cards}` deals from those cards, and `{"position": state}` starts from
                that state. Other keys are ignored.
        """
        super().reset(seed=seed)
        deal = self.np_random.bytes(16).hex() if seed is None else seed
        streams = Rng(deal).split("cardrites.interop.opponents")
        if self._fixed_seat is None:
            self._seat, _ = streams.below(self._episode.game.players)
        self._episode.viewer = self._seat
        self._opponents = [
            (bot, bot_rng(streams.split(at))) for at, (bot, _) in enumerate(self._opponents)
        ]
        self._episode.start(deal, options)
        self._refusals, self._paid = 0, False
        self._let_opponents_play()
        return self._episode.observe(self._seat), self._info()

    def step(
        self, action: SupportsIndex
    ) -> tuple[Observation, float, bool, bool, dict[str, object]]:
        """Take the action that has this id, and let the opponents play until the learner must act.

        Returns:
            Gymnasium's usual five: `observation, reward, terminated, truncated, info`.

        Raises:
            InvalidArgument: If the id is outside the action space, or `reset` has not been called.
            BotError: If an opponent raises an error or chooses an illegal action.
        """
        info: dict[str, object] = {}
        try:
            self._episode.take(action)
            self._refusals = 0
        except IllegalAction as refusal:
            info["refused"] = str(refusal)
            self._refusals += 1
        self._let_opponents_play()
        outcome = self.record.state.outcome
        terminated = outcome is not None
        # A step after the end is refused, and must not be paid again.
        reward = outcome.payoffs[self._seat] if outcome and not self._paid else 0.0
        self._paid = terminated
        truncated = self._refusals >= _MOST_REFUSALS or self._episode.cut_off
        return self._episode.observe(self._seat), reward, terminated, truncated, info | self._info()

    def action_masks(self) -> Mask:
        """Return the same array as `info["action_mask"]`. sb3-contrib looks for this method."""
        return self._episode.mask(self._seat)

    def render(self) -> str | None:
        """Show the learner's view: return it as text in `"ansi"` mode, or print it in `"human"`."""
        return self._episode.render()

    def _info(self) -> dict[str, object]:
        return {"action_mask": self.action_masks(), "seat": self._seat}

    def _let_opponents_play(self) -> None:
        record, taken, most = self.record, 0, self._episode.actions_left
        while (seat := record.state.to_act) is not None and seat != self._seat and taken < most:
            # The first opponent sits just after the learner.
            bot, rng = self._opponents[(seat - self._seat - 1) % record.game.players]
            record = record.apply(ask_bot(record, seat, bot, rng))
            taken += 1
        if taken:
            self._episode.go_to(record, taken)


def _rivals(game: Game[S, A, V], opponents: Bots[V, A] | None) -> tuple[Bot[V, A], ...]:
    others = game.players - 1
    if opponents is None and others:
        advice = "give it opponents, or use interop.pettingzoo"
        raise InvalidArgument(f"{game!r} is not for one seat: {advice}")
    bots = () if opponents is None else listed_bots(opponents, others)
    if len(bots) != others:
        needed = counted(others, "opponent")
        raise InvalidArgument(f"{game!r} has room for {needed}, but was given {len(bots)}")
    return seat_bots(bots, others)


class _NoSuchMode(InvalidArgument, TypeError):
    """Stable-Baselines3 asks for `rgb_array`, and asks again without it only on a `TypeError`."""


class _Maker:
    """What `gymnasium.make` calls. Gymnasium adds modes such as `ansi_list` by its `metadata`."""

    metadata = Env.metadata

    def __call__(
        self,
        game: str | Game[GameState, object, object],
        settings: Mapping[str, str],
        render_mode: RenderMode | None,
        opponents: _Opponent | Sequence[_Opponent],
        seat: _Seat,
    ) -> Env[GameState, object, object]:
        if render_mode and render_mode not in RENDER_MODES:
            raise _NoSuchMode(f"{quoted(render_mode)} is not a render mode: use 'ansi' or 'human'")
        made = make(game, settings) if isinstance(game, str) else game
        if isinstance(opponents, str) or callable(opponents):
            return Env(made, render_mode, opponents=_imported(opponents), seat=seat)
        return Env(made, render_mode, opponents=[_imported(bot) for bot in opponents], seat=seat)


def _imported(bot: _Opponent) -> Bot[object, object]:
    if not isinstance(bot, str):
        return bot
    try:
        found: Bot[object, object] = resolve_name(bot)
    except (ValueError, ImportError, AttributeError) as error:
        advice = "name a bot as MODULE:NAME, such as 'cardrites.bots:random'"
        raise InvalidArgument(f"the opponent {quoted(bot)} can't be imported: {advice}") from error
    return found


_from_spec = _Maker()  # Saved specs name it.
register_standard_games()
