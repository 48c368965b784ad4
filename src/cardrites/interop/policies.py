"""A learned policy as a bot."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Generic, SupportsIndex, TypeAlias

import attrs

from cardrites.bots.turns import check_turn
from cardrites.core.errors import InvalidArgument
from cardrites.core.game.protocols import A, Bot, Game, S, V, check_game_object
from cardrites.core.game.rl_encoding import SparseEncoding, encoding_of
from cardrites.core.records.playing import bot_name
from cardrites.core.wording import quoted
from cardrites.interop.episodes import Mask, Observation, by_id, mask_of, observation_of

Policy: TypeAlias = Callable[[Observation, Mask], SupportsIndex]


def policy_bot(game: Game[S, A, V], policy: Policy) -> Bot[V, A]:
    """Turn a trained policy into a bot, which can then play in the lab or against people.

    Args:
        game: The game that the policy was trained on, with the same seats and house rules.
        policy: A function `policy(observation, mask)` that returns the id of a legal action. It is
            given the same two NumPy arrays as in an environment.

    Raises:
        InvalidArgument: If the game has no `encoding`, or the policy can't be called.

    Examples:
        >>> from cardrites import dream, interop, play_out
        >>> game = dream.Game(players=2)
        >>> bot = interop.policy_bot(game, lambda observation, mask: mask.argmax())
        >>> play_out(game, bot, seed=7)
        <Record of dream: 37 actions, called>
    """
    check_game_object(game)
    encoding_of(game)
    if not callable(policy):
        raise InvalidArgument(f"{quoted(policy)} is not a policy: it can't be called")
    return _PolicyBot(game, policy, game.view(game.new(0), 0))


@attrs.frozen
class _PolicyBot(Generic[S, A, V]):
    game: Game[S, A, V]
    policy: Policy
    sample: V

    @property
    def __name__(self) -> str:
        return bot_name(self.policy)

    def __call__(self, view: V, actions: Sequence[A], rng: Random) -> A:
        check_turn(view, actions, rng)
        encoding = encoding_of(self.game)
        if isinstance(encoding, SparseEncoding) and _table_of(view) != _table_of(self.sample):
            raise InvalidArgument(f"this bot was made for {self.game!r}, and this is another table")
        legal = {encoding.action_id(view, action): action for action in actions}
        arrays = observation_of(encoding, view), mask_of(encoding, legal)
        return by_id(encoding, legal, self.policy(*arrays))


def _table_of(view: object) -> tuple[object, int]:
    """Give what one of our encodings takes for granted about a view."""
    return getattr(view, "rules", None), len(getattr(view, "seats", ()))
