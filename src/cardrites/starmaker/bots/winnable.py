"""What a hand can win. The whole hand is discarded afterwards, so how it pays hardly matters."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from cardrites.bots.values import ActionValue
from cardrites.starmaker.model.actions import DEPART, Action, Challenge, Spend
from cardrites.starmaker.model.payments import can_pay
from cardrites.starmaker.model.state import open_challenges
from cardrites.starmaker.model.views import View

Prize: TypeAlias = tuple[Challenge, ...]
"""The challenges that are won on one visit: neither, one or both."""


def prizes(view: View, actions: Sequence[Action]) -> dict[Prize, Action]:
    """Map each set of challenges that can be won to the first action on the way to it."""
    face_up = open_challenges(view)
    ways: dict[Prize, Action] = {(): DEPART}
    both = tuple(face_up)
    for action in actions:
        if isinstance(action, Spend):
            ways.setdefault((action.challenge,), action)
            if both not in ways and leaves_other_payable(view, action):
                ways[both] = action
    return ways


def by_action(
    view: View, actions: Sequence[Action], worth: Mapping[Prize, float]
) -> dict[Action, ActionValue]:
    """Value each action by the best set of challenges that it is on the way to."""
    values = {}
    for action in actions:
        reached = [won for won, first in prizes(view, [action]).items() if first == action]
        values[action] = ActionValue(max(worth[won] for won in reached))
    return values


def leaves_other_payable(view: View, spend: Spend) -> bool:
    """Say whether the cards that are kept, and the one that is won, can pay the other challenge."""
    if view.crisis is None or view.companion is None:
        return False
    if spend.challenge == "crisis":
        won, other = view.crisis, view.companion
    else:
        won, other = view.companion, view.crisis
    kept = [card for card in view.hand if card not in spend.cards]
    return can_pay((*kept, won), other, view.rules.values)
