"""What may be done in a state. An action is legal exactly when it is listed here."""

from functools import lru_cache

from cardrites.french import Card
from cardrites.starmaker.model.actions import ANSWER, DEPART, FACE, Action, Challenge, Spend
from cardrites.starmaker.model.payments import paying_sets
from cardrites.starmaker.model.state import StateFields
from cardrites.starmaker.model.values import RankValues

_ANSWER_OR_FACE = (ANSWER, FACE)


def list_actions(game: StateFields) -> tuple[Action, ...]:
    """List the legal actions, in the order that `legal_actions` documents."""
    if game.phase == "answering":
        return _ANSWER_OR_FACE if game.answers < game.rules.questions else (FACE,)
    if game.phase == "over":
        return ()
    actions: tuple[Action, ...] = (DEPART,)
    if game.hand:
        # The list is built from its end, so that the Crisis comes first.
        values = game.rules.values
        if game.companion is not None:
            actions = _spends("companion", game.hand, values.of[game.companion], values) + actions
        if game.crisis is not None:
            actions = _spends("crisis", game.hand, values.of[game.crisis], values) + actions
        if game.final is not None:
            actions = _spends("final", game.hand, values.of[game.final], values) + actions
    return actions


_spend = lru_cache(maxsize=1 << 14)(Spend)


@lru_cache(maxsize=1 << 15)
def _spends(
    challenge: Challenge, hand: tuple[Card, ...], target: int, values: RankValues
) -> tuple[Spend, ...]:
    return tuple([_spend(challenge, cards) for cards in paying_sets(hand, target, values)])
