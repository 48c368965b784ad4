"""What a hand can win. The whole hand is discarded afterwards, so how it pays hardly matters."""

from collections.abc import Mapping, Sequence

from cardrites.bots.values import ActionValue
from cardrites.starmaker.model.actions import DEPART, FACE, Action, Challenge, Spend
from cardrites.starmaker.model.payments import can_pay
from cardrites.starmaker.model.reprs import open_challenges
from cardrites.starmaker.model.views import View


def prizes(view: View, actions: Sequence[Action]) -> dict[tuple[Challenge, ...], Action]:
    """Map each set of challenges that can be won to the first action on the way to it."""
    face_up = open_challenges(view)
    ways: dict[tuple[Challenge, ...], Action] = {(): DEPART}
    both = tuple(face_up)
    for action in actions:
        if isinstance(action, Spend):
            ways.setdefault((action.challenge,), action)
            if both not in ways and leaves_other_payable(view, action):
                ways[both] = action
    return ways


def by_action(
    view: View, actions: Sequence[Action], worth: Mapping[tuple[Challenge, ...], float]
) -> dict[Action, ActionValue]:
    """Value each action by the best set of challenges that it is on the way to."""
    return {
        action: ActionValue(
            max(worth[won] for won, a in prizes(view, [action]).items() if a == action)
        )
        for action in actions
    }


def by_rule(actions: Sequence[Action]) -> dict[Action, ActionValue]:
    """Where there is nothing to weigh, answering or paying is worth 1, and stopping 0."""
    return {action: ActionValue(float(action not in (FACE, DEPART))) for action in actions}


def leaves_other_payable(view: View, spend: Spend) -> bool:
    """Say whether the cards that are kept, and the one that is won, can pay the other challenge."""
    if view.crisis is None or view.companion is None:
        return False
    won, other = (view.crisis, view.companion)[:: 1 if spend.challenge == "crisis" else -1]
    kept = [card for card in view.hand if card not in spend.cards]
    return can_pay((*kept, won), other, view.rules.values)
