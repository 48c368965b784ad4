"""Any game as an OpenSpiel game, and adapters that let each library use the other's bots."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import ClassVar, Generic

import attrs

from cardrites import catalog
from cardrites.bots.turns import check_turn
from cardrites.core.errors import IllegalAction, InvalidArgument
from cardrites.core.game.protocols import (
    A,
    Bot,
    Game,
    GameState,
    ResamplingGame,
    S,
    V,
    check_game_object,
)
from cardrites.core.game.rl_encoding import encoding_of
from cardrites.core.lazy import needing
from cardrites.core.records.playing import bot_name, bot_rng, seat_bots
from cardrites.core.rng import Rng, Seed
from cardrites.core.validation import as_instance
from cardrites.core.wording import quoted
from cardrites.interop import parameters
from cardrites.interop.chance import Node

with needing("openspiel"):
    import pyspiel

    from cardrites.interop import observers

__all__ = ["as_our_bot", "as_spiel_bot", "game"]

_MOST_ACTIONS = 4096
_LONGEST_GAME = 10_000


def game(game: Game[S, A, V]) -> pyspiel.Game:
    """Make a `pyspiel.Game`, on which OpenSpiel's algorithms can run.

    With two seats, the returns are 1 for a win, -1 for a loss and 0 for a tie. With any other
    number of seats, a seat's return is its share of the win.

    Actions have the ids that the game's `encoding` gives them. If it has no encoding, an id is a
    place in the list of legal actions. In Dream and Star Maker, each chance node deals one card. In
    a game of your own, the chance nodes draw the game's seed.

    Examples:
        >>> from cardrites import dream, interop
        >>> spiel_game = interop.openspiel.game(dream.Game(players=2))
        >>> spiel_game.new_initial_state().is_chance_node()
        True
    """
    check_game_object(game)
    return _Game(game)


def as_spiel_bot(bot: Bot[V, A], seed: Seed | None = None) -> pyspiel.Bot:
    """Turn a cardrites bot into a `pyspiel.Bot`, for the games that `game` makes.

    Args:
        bot: A function `bot(view, actions, rng)`. As always, it is shown only its seat's view.
        seed: Decides the bot's random choices. With no seed, they differ from run to run.
    """
    return _SpielBot(seat_bots([bot], 1)[0], bot_rng(Rng(seed)))


def as_our_bot(
    game: ResamplingGame[S, A, V], make_bot: Callable[[pyspiel.Game, int], pyspiel.Bot]
) -> Bot[V, A]:
    """Turn an OpenSpiel bot into a cardrites bot, which can then play in the lab.

    The OpenSpiel bot is given a state whose hidden cards are guessed from the seat's view. That
    state has no history, so this suits a search, but not a policy over information states.

    Args:
        game: The game that the bot will play. It must have a `resample` method.
        make_bot: A function `make_bot(spiel_game, seed)` that returns the OpenSpiel bot. It is
            called for each decision. For games to be repeatable, the bot must take all its
            randomness from that seed.

    Raises:
        InvalidArgument: If the game has no `resample`, or `make_bot` can't be called.
    """
    check_game_object(game)
    if not callable(make_bot):
        raise InvalidArgument(f"make_bot must be a function, not {quoted(make_bot)}")
    return _OurBot(_resampling(game), make_bot)


def _resampling(game: Game[S, A, V]) -> ResamplingGame[S, A, V]:
    if not isinstance(game, ResamplingGame):
        raise InvalidArgument(f"{game.name} can't guess at hidden cards: it has no 'resample'")
    return game


def _game_type(short_name: str, seats: range, model: Game[S, A, V] | None) -> pyspiel.GameType:
    """Describe a game as `model` is. With none, describe users' games, which are not known yet."""
    ours = short_name in parameters.OUR_GAMES
    if model is None or model.players == 2:
        utility = pyspiel.GameType.Utility.ZERO_SUM
    else:
        utility = pyspiel.GameType.Utility.GENERAL_SUM
    has_memory_tensor = model is not None and not observers.why_no_memory_tensor(
        catalog.dealer_for(model)
    )
    return pyspiel.GameType(
        short_name=short_name,
        long_name=short_name.replace("_", " ") if ours else "A cardrites game",
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
        utility=utility,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=seats[-1],
        min_num_players=seats[0],
        provides_information_state_string=True,
        provides_information_state_tensor=has_memory_tensor,
        provides_observation_string=True,
        provides_observation_tensor=model is None or hasattr(model, "encoding"),
        parameter_specification=parameters.defaults_of(short_name),
        default_loadable=ours,
    )


class _Game(pyspiel.Game, Generic[S, A, V]):
    def __init__(self, ours: Game[S, A, V], guesses: Random | None = None) -> None:
        self.guesses = guesses
        self.ours = ours
        dealer, seats = catalog.dealer_for(ours), ours.players
        self.encoding = encoding_of(ours) if hasattr(ours, "encoding") else None
        self.root = Node.root(dealer)
        info = pyspiel.GameInfo(
            num_distinct_actions=self.encoding.action_count if self.encoding else _MOST_ACTIONS,
            max_chance_outcomes=len(dealer.outcomes),
            num_players=seats,
            min_utility=-1.0 if seats == 2 else 0.0,
            max_utility=1.0,
            utility_sum=0.0 if seats == 2 else None,
            max_game_length=_LONGEST_GAME,
        )
        short_name, given = parameters.write(ours)
        super().__init__(_game_type(short_name, range(seats, seats + 1), ours), info, given)

    def new_initial_state(self) -> _State[S, A, V]:
        return _State(self, self.root)

    def max_chance_nodes_in_history(self) -> int:
        return _LONGEST_GAME

    def make_py_observer(
        self, iig_obs_type: pyspiel.IIGObservationType | None = None, params: object = None
    ) -> observers.Observer[S, A, V]:
        if isinstance(iig_obs_type, Mapping):
            # When no type is asked for, OpenSpiel's C++ passes the parameters alone.
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise InvalidArgument(f"an observer takes no parameters, but got {quoted(params)}")
        dealer = self.root.dealer
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if kind.public_info and kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER:
            if kind.perfect_recall:
                return observers.MemoryObserver(dealer)
            return observers.ViewObserver(self.ours, self.encoding)
        public = kind.public_info and kind.private_info == pyspiel.PrivateInfoType.NONE
        if public and not kind.perfect_recall:
            return observers.PublicObserver(self.ours)
        raise InvalidArgument(
            f"there is no observer with public_info={kind.public_info}, "
            f"perfect_recall={kind.perfect_recall} and private_info={kind.private_info.name}: "
            "ask for one seat's observation or information state, or the public observation"
        )

    def by_id(self, state: S) -> dict[int, A]:
        actions, view = self.ours.legal_actions(state), self.ours.view(state, state.to_act)
        if self.encoding is None:
            return dict(enumerate(actions))
        return {self.encoding.action_id(view, action): action for action in actions}

    def __reduce__(self) -> tuple[object, ...]:
        return game, (self.ours,)


class _State(pyspiel.State, Generic[S, A, V]):
    def __init__(self, spiel: _Game[S, A, V], node: Node[S, A, V]) -> None:
        super().__init__(spiel)
        self.node = node

    def current_player(self) -> int:
        if self.node.options:
            return int(pyspiel.PlayerId.CHANCE)
        seat = self.table.to_act
        return int(pyspiel.PlayerId.TERMINAL) if seat is None else seat

    def is_terminal(self) -> bool:
        return not self.node.options and self.table.outcome is not None

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(outcome, 1 / len(self.node.options)) for outcome in self.node.options]

    def returns(self) -> list[float]:
        seats = range(self.node.dealer.game.players)
        outcome = None if self.node.options else self.table.outcome
        winners = outcome.winners if outcome else ()
        shares = [1 / len(winners) if seat in winners else 0.0 for seat in seats]
        if len(seats) == 2:
            return [shares[0] - shares[1], shares[1] - shares[0]]
        return shares

    def resample_from_infostate(self, seat: int, sampler: Callable[[], float]) -> _State[S, A, V]:
        ours = _resampling(self.node.dealer.game)
        # OpenSpiel's ISMCTS passes a sampler with no seed, so in the lab we draw from our own.
        guesses: Random | None = self.get_game().guesses
        drawn = sampler() if guesses is None else guesses.random()
        guess = ours.resample(ours.view(self.table, seat), Rng(drawn.hex()))
        node = Node.guess(self.node.dealer, guess, {seat: self.node.memory(seat)})
        return _State(self.get_game(), node)

    @property
    def table(self) -> S:
        if self.node.state is None:
            raise InvalidArgument("the cards are still being dealt")
        return self.node.state

    def by_id(self) -> dict[int, A]:
        spiel: _Game[S, A, V] = self.get_game()
        return spiel.by_id(self.table)

    def _legal_actions(self, seat: int) -> list[int]:
        return sorted(self.by_id())

    def _apply_action(self, number: int) -> None:
        node = self.node
        if number in node.options:
            self.node = node.after_outcome(number)
            return
        legal = {} if node.options else self.by_id()
        if number not in legal:
            raise IllegalAction("not_legal", f"action {number} is not legal here")
        self.node = node.after_action(legal[number])

    def _action_to_string(self, seat: int, number: int) -> str:
        if seat == pyspiel.PlayerId.CHANCE:
            return f"deal {self.node.dealer.outcomes[number]}"
        legal = {} if self.node.options else self.by_id()
        return str(legal.get(number, f"action {number}"))

    def __str__(self) -> str:
        return "dealing" if self.node.state is None else str(self.node.state)


class _SpielBot(pyspiel.Bot, Generic[V, A]):
    def __init__(self, bot: Bot[V, A], rng: Random) -> None:
        super().__init__()
        self._bot, self._rng = bot, rng

    def restart_at(self, state: pyspiel.State) -> None:
        """Our bots keep no memory."""

    def step(self, state: _State[GameState, A, V]) -> int:
        table = as_instance(state, _State, "the state").table
        ours = state.node.dealer.game
        choice = self._bot(ours.view(table, table.to_act), ours.legal_actions(table), self._rng)
        for number, action in state.by_id().items():
            if choice in (action, str(action)):
                return number
        raise IllegalAction("not_legal", f"the bot {bot_name(self._bot)} chose {choice}")


@attrs.frozen
class _OurBot(Generic[S, A, V]):
    game: ResamplingGame[S, A, V]
    make_bot: Callable[[pyspiel.Game, int], pyspiel.Bot]

    @property
    def __name__(self) -> str:
        return bot_name(self.make_bot)

    def __call__(self, view: V, actions: Sequence[A], rng: Random) -> A:
        check_turn(view, actions, rng)
        guess = self.game.resample(view, Rng(rng.getrandbits(64)))
        seed = rng.getrandbits(31)
        spiel = _Game(self.game, guesses=Random(rng.getrandbits(64)))
        state = _State(spiel, Node.guess(spiel.root.dealer, guess, {}))
        bot = self.make_bot(spiel, seed)
        if not hasattr(bot, "step"):
            raise InvalidArgument(f"make_bot must give an OpenSpiel bot, not {quoted(bot)}")
        return state.by_id()[bot.step(state)]


class _Loader:
    """Makes a game from its parameters. OpenSpiel crashes at exit if this is a plain function."""

    short_name: ClassVar[str]

    def __new__(cls, given: parameters.Parameters) -> pyspiel.Game:
        return _Game(parameters.read(cls.short_name, given))


def _register(short_name: str, seats: range, model: catalog.AnyGame | None) -> None:
    loader = type("Loader", (_Loader,), {"short_name": short_name})
    pyspiel.register_game(_game_type(short_name, seats, model), loader)


_register(parameters.ANY_GAME, range(1, 7), None)
for _short_name, _name in parameters.OUR_GAMES.items():
    _register(_short_name, catalog.named(_name).players, catalog.named(_name).game())
