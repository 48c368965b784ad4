"""What a hand can win. The whole hand is discarded afterwards, so how it pays hardly matters."""

from collections.abc import Sequence

from cardrites.starmaker.model.actions import DEPART, Action, Challenge, Spend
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


def leaves_other_payable(view: View, spend: Spend) -> bool:
    """Say whether the cards that are kept, and the one that is won, can pay the other challenge."""
    if view.crisis is None or view.companion is None:
        return False
    won, other = (view.crisis, view.companion)[:: 1 if spend.challenge == "crisis" else -1]
    kept = [card for card in view.hand if card not in spend.cards]
    return can_pay((*kept, won), other, view.rules.values)
