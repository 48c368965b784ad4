"""Any game as an OpenSpiel game, and adapters that let each library use the other's bots."""

from __future__ import annotations

import pickle
import re
from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from inspect import signature
from itertools import repeat
from random import Random
from typing import ClassVar, Generic

import attrs

from cardrites import catalog
from cardrites.bots.turns import check_turn
from cardrites.core.errors import FormatError, IllegalAction, InvalidArgument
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
from cardrites.core.game.rl_encoding import LONGEST_EPISODE
from cardrites.core.lazy import needing
from cardrites.core.records.playing import bot_name, bot_rng, seat_bots
from cardrites.core.rng import Rng, Seed
from cardrites.core.validation import as_instance
from cardrites.core.wording import quoted
from cardrites.interop import parameters
from cardrites.interop.chance import Node, Step, resampling

with needing("openspiel"):
    import pyspiel

    from cardrites.interop import observers

__all__ = ["as_our_bot", "as_spiel_bot", "game", "upgrade_state"]

_MOST_ACTIONS = 4096
_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
_SERIALIZED = re.compile(r"^(history=([-\d:,]*)\r?\nmove_number=\d+\r?\n__dict__=)(\S*)", re.M)


def game(game: Game[S, A, V]) -> pyspiel.Game:
    """Make a `pyspiel.Game`, on which OpenSpiel's algorithms can run.

    With two seats, the returns are 1 for a win, -1 for a loss and 0 for a tie. With any other
    number of seats, a seat's return is its share of the win. A game is cut off after 10,000
    actions, and every return is then 0.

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


def as_our_bot(game: ResamplingGame[S, A, V], make_bot: Callable[..., pyspiel.Bot]) -> Bot[V, A]:
    """Turn an OpenSpiel bot into a cardrites bot, which can then play in the lab.

    The OpenSpiel bot is given a state whose hidden cards are guessed from the seat's view. That
    state has no history, so this suits a search, but not a policy over information states.

    Args:
        game: The game that the bot will play. It must have a `resample` method.
        make_bot: A function `make_bot(spiel_game, seed)` that returns the OpenSpiel bot. It is
            called for each decision. For games to be repeatable, the bot must take all its
            randomness from that seed. If the function also has a parameter named `seat`, it is
            given the seat that is to act.

    Raises:
        InvalidArgument: If the game has no `resample`, or `make_bot` can't be called.
    """
    check_game_object(game)
    if not callable(make_bot):
        raise InvalidArgument(f"make_bot must be a function, not {quoted(make_bot)}")
    return _OurBot(resampling(game), make_bot)


def upgrade_state(text: str) -> str:
    """Rewrite a state that cardrites 0.2 or 0.3 serialized, so that OpenSpiel can read it.

    Only `pyspiel.deserialize_game_and_state` needs this. `game.deserialize_state` and
    `pickle.loads` open such states as they are, unless they were guessed or not yet dealt.

    Args:
        text: What `state.serialize()` or `pyspiel.serialize_game_and_state` gave. If a later
            release wrote it, it is returned as it is.

    Raises:
        FormatError: If the text is not such a state, or is an old one whose history has no deal.
    """
    found = _SERIALIZED.search(text)
    if found is None:
        raise FormatError("this is not a serialized state: it has no 'history' line")
    head, history, pickled = found.groups()
    try:
        if b"cardrites" not in b64decode(pickled):  # Those releases pickled our own classes.
            return text
        steps = tuple(int(move.partition(":")[2]) for move in history.split(",") if history)
    except ValueError as error:
        raise FormatError(f"this serialized state is damaged: {error}") from error
    if not history.startswith(f"{_CHANCE}:"):
        raise FormatError("this state has no deal in its history: it is a guess, or is not dealt")
    return text.replace(found[0], head + b64encode(pickle.dumps({"node": steps})).decode())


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
        self.root = Node.root(dealer)
        info = pyspiel.GameInfo(
            num_distinct_actions=dealer.encoding.action_count if dealer.encoding else _MOST_ACTIONS,
            max_chance_outcomes=len(dealer.outcomes),
            num_players=seats,
            min_utility=-1.0 if seats == 2 else 0.0,
            max_utility=1.0,
            utility_sum=0.0 if seats == 2 else None,
            max_game_length=LONGEST_EPISODE,
        )
        short_name, given = parameters.write(ours)
        super().__init__(_game_type(short_name, range(seats, seats + 1), ours), info, given)

    def new_initial_state(self) -> _State[S, A, V]:
        return _State(self, self.root)

    def max_chance_nodes_in_history(self) -> int:
        return LONGEST_EPISODE

    def deserialize_state(self, text: str) -> pyspiel.State:
        return super().deserialize_state(upgrade_state(text))

    def make_py_observer(
        self, iig_obs_type: pyspiel.IIGObservationType | None = None, params: object = None
    ) -> observers.Observer[S, A, V] | None:
        if isinstance(iig_obs_type, Mapping):
            # When no type is asked for, OpenSpiel's C++ passes the parameters alone.
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise InvalidArgument(f"an observer takes no parameters, but got {quoted(params)}")
        dealer = self.root.dealer
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        public = kind.public_info
        private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if kind.perfect_recall:
            return observers.MemoryObserver(dealer) if public and private else None
        if private or (public and kind.private_info == pyspiel.PrivateInfoType.NONE):
            return observers.ViewObserver(dealer, public=public, private=private)
        return None

    def __reduce__(self) -> tuple[object, ...]:
        return game, (self.ours,)


def _unpickled(text: str) -> pyspiel.State:
    """Pickles name this function, so it must keep its name."""
    _, state = pyspiel.deserialize_game_and_state(text)
    return state


class _State(pyspiel.State, Generic[S, A, V]):
    def __init__(self, spiel: _Game[S, A, V], node: Node[S, A, V]) -> None:
        super().__init__(spiel)
        self.node = node

    def __setattr__(self, name: str, value: object) -> None:
        if name == "node" and isinstance(value, tuple):
            # OpenSpiel is deserializing this state, whose node was written as its steps.
            steps: tuple[Step, ...] = value
            value = reduce(Node.after, steps, self.node)
        self.__dict__[name] = value

    def __reduce__(self) -> tuple[object, ...]:
        # OpenSpiel's own way leaves two Python objects for one state, and Windows moves the other.
        return _unpickled, (pyspiel.serialize_game_and_state(self.get_game(), self),)

    def __setstate__(self, text: str) -> None:
        super().__setstate__(upgrade_state(text))

    def __deepcopy__(self, memo: object) -> pyspiel.State:
        return self.clone()

    def current_player(self) -> int:
        if self.node.options:
            return _CHANCE
        seat = self.node.seat
        return _TERMINAL if seat is None else seat

    def is_terminal(self) -> bool:
        return not self.node.options and self.node.seat is None

    def is_chance_node(self) -> bool:
        return bool(self.node.options)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        options = self.node.options
        return list(zip(options, repeat(1 / len(options)))) if options else []

    def returns(self) -> list[float]:
        seats = range(self.node.dealer.game.players)
        outcome = None if self.node.options else self.node.table.outcome
        winners = outcome.winners if outcome else ()
        shares = [1 / len(winners) if seat in winners else 0.0 for seat in seats]
        if len(seats) == 2:
            return [shares[0] - shares[1], shares[1] - shares[0]]
        return shares

    def resample_from_infostate(self, seat: int, sampler: Callable[[], float]) -> _State[S, A, V]:
        # OpenSpiel's ISMCTS passes a sampler with no seed, so in the lab we draw from our own.
        guesses: Random | None = self.get_game().guesses
        drawn = sampler() if guesses is None else guesses.random()
        return _State(self.get_game(), self.node.after((seat, drawn.hex())))

    def _legal_actions(self, seat: int) -> list[int]:
        return sorted(self.node.by_id())

    def _apply_action(self, number: int) -> None:
        self.node = self.node.after(number)

    def _action_to_string(self, seat: int, number: int) -> str:
        if seat == _CHANCE:
            return f"deal {self.node.dealer.outcomes[number]}"
        return str(self.node.by_id().get(number, f"action {number}"))

    def __str__(self) -> str:
        return "dealing" if self.node.state is None else str(self.node.state)


class _SpielBot(pyspiel.Bot, Generic[V, A]):
    def __init__(self, bot: Bot[V, A], rng: Random) -> None:
        super().__init__()
        self._bot, self._rng = bot, rng

    def restart_at(self, state: pyspiel.State) -> None:
        """Our bots keep no memory."""

    def step(self, state: _State[GameState, A, V]) -> int:
        node = as_instance(state, _State, "the state").node
        ours, table = node.dealer.game, node.table
        choice = self._bot(ours.view(table, table.to_act), ours.legal_actions(table), self._rng)
        for number, action in node.by_id().items():
            if choice in (action, str(action)):
                return number
        raise IllegalAction("not_legal", f"the bot {bot_name(self._bot)} chose {choice}")


@attrs.frozen
class _OurBot(Generic[S, A, V]):
    game: ResamplingGame[S, A, V]
    make_bot: Callable[..., pyspiel.Bot]

    @property
    def __name__(self) -> str:
        return bot_name(self.make_bot)

    def __call__(self, view: V, actions: Sequence[A], rng: Random) -> A:
        check_turn(view, actions, rng)
        guess = self.game.resample(view, Rng(rng.getrandbits(64)))
        seed = rng.getrandbits(31)
        spiel = _Game(self.game, guesses=Random(rng.getrandbits(64)))
        node = Node(spiel.root.dealer, guess, guessed=True)
        seat = {"seat": node.seat} if "seat" in signature(self.make_bot).parameters else {}
        bot = self.make_bot(spiel, seed, **seat)
        if not hasattr(bot, "step"):
            raise InvalidArgument(f"make_bot must give an OpenSpiel bot, not {quoted(bot)}")
        number = bot.step(_State(spiel, node))
        if number not in node.by_id():
            raise IllegalAction(
                "not_legal",
                f"the OpenSpiel bot chose {number}, which seat {node.seat} can't take: "
                "if the bot needs its seat, give make_bot a parameter named 'seat'",
            )
        return node.by_id()[number]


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
