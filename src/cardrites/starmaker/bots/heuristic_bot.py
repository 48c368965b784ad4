"""A way to play Star Maker that a person can follow."""

from collections.abc import Iterable, Sequence
from random import Random

from cardrites.bots.turns import check_turn
from cardrites.bots.values import ActionValue
from cardrites.core.validation import as_instance
from cardrites.french import Card
from cardrites.starmaker.bots.winnable import Prize, by_action, prizes
from cardrites.starmaker.model.actions import DEPART, FACE, Action, Challenge
from cardrites.starmaker.model.state import open_challenges
from cardrites.starmaker.model.views import View

# These numbers were fitted to self-play.
# By a card's value, how much it helps a deck if it is red, and if it is black.
_HELP = {
    1: (0.0, 0.0),
    2: (0.0, -0.362),
    3: (0.063, -0.316),
    4: (0.125, -0.309),
    5: (0.207, -0.289),
    6: (0.358, -0.249),
    7: (0.325, -0.329),
    8: (0.0, 0.0),
    9: (0.474, -0.23),
    10: (0.547, -0.236),
    11: (0.513, -0.305),
    12: (0.578, -0.171),
    13: (0.445, -0.292),
}
# How much a win is needed, with no chance to spare, with one, and so on.
_URGENCY = (1000, 1.376, 0.662, 0.471, 0.38)


def heuristic(view: View, actions: Sequence[Action], rng: Random) -> Action:
    """A quick bot that answers every question, and wins only the challenges that are worth having.

    It gives each challenge points for how much the card would help its deck, which for most black
    cards is less than nothing. It adds points for how badly it needs another win of that kind.

    Args:
        view: The player's view.
        actions: The legal actions.
        rng: A `random.Random`, which every bot is given. This one makes no use of it.

    Raises:
        InvalidArgument: If the view is not of Star Maker, or there are no actions.

    Examples:
        >>> from cardrites import play_out, starmaker
        >>> play_out(starmaker.Game(), starmaker.bots.heuristic, seed=8)
        <Record of starmaker: 83 actions, homecoming>
    """
    as_instance(view, View, "the view")
    check_turn(view, actions, rng)
    if len(actions) == 1 or view.phase == "answering" or view.final is not None:
        return actions[0]
    ways = prizes(view, actions)
    worth = _worths(view, ways)
    return ways[max(ways, key=lambda won: worth[won])]


def heuristic_values(
    view: View, actions: Sequence[Action], rng: Random
) -> dict[Action, ActionValue]:
    """Return what `heuristic` thinks of each action. The arguments and errors are the same.

    A value is the bot's points for the best set of challenges that the action leads to winning.
    While answering and in the Final there is nothing to weigh, so answering and paying have the
    value 1, and every other action has 0.
    """
    check_turn(as_instance(view, View, "the view"), actions, rng)
    if view.phase == "answering" or view.final is not None:
        return {action: ActionValue(0.0 if action in (FACE, DEPART) else 1.0) for action in actions}
    return by_action(view, actions, _worths(view, prizes(view, actions)))


def _worths(view: View, sets: Iterable[Prize]) -> dict[Prize, float]:
    worth = {
        challenge: _card_worth(card, view.rules.values.of[card]) + _urgency(view, challenge)
        for challenge, card in open_challenges(view).items()
    }
    return {won: sum(worth[challenge] for challenge in won) for won in sets}


def _card_worth(card: Card, value: int) -> float:
    """Say how much a card helps, or clogs, a deck. One above a king is taken for a king."""
    if_red, if_black = _HELP[min(value, 13)]
    return if_red if card.is_red else if_black


def _urgency(view: View, challenge: Challenge) -> float:
    """The fewer challenges of its kind may yet be lost, the more this one matters."""
    won = view.crises_won if challenge == "crisis" else view.companions_won
    wanted = view.rules.needed - won
    if wanted <= 0:
        return 0
    spare = view.rules.visits - view.visit - wanted
    return _URGENCY[max(0, min(spare, len(_URGENCY) - 1))]
