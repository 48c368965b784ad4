"""A way to play Star Maker that a person can follow."""

from collections.abc import Iterable, Sequence
from random import Random

from cardrites.bots.turns import check_turn
from cardrites.bots.values import ActionValue
from cardrites.bots.weights import tuned
from cardrites.core.validation import as_instance
from cardrites.french import Card
from cardrites.starmaker.bots.winnable import by_action, by_rule, prizes
from cardrites.starmaker.model.actions import Action, Challenge
from cardrites.starmaker.model.reprs import open_challenges
from cardrites.starmaker.model.views import View

_VITAL = 1000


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
    return ways[max(ways, key=worth.__getitem__)]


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
        return by_rule(actions)
    return by_action(view, actions, _worths(view, prizes(view, actions)))


def _worths(
    view: View, sets: Iterable[tuple[Challenge, ...]]
) -> dict[tuple[Challenge, ...], float]:
    worth = {
        challenge: card_worth(card, view.rules.values.of[card]) + urgency(view, challenge)
        for challenge, card in open_challenges(view).items()
    }
    return {won: sum(worth[challenge] for challenge in won) for won in sets}


def card_worth(card: Card, value: int) -> float:
    """Say how much a card helps, or clogs, a deck. One above a king is taken for a king."""
    return tuned("starmaker")["red" if card.is_red else "black"][min(value, 13) - 1]


def urgency(view: View, challenge: Challenge) -> float:
    """The fewer chances there are to spare, the more this one matters."""
    spare = chances_to_spare(view, challenge)
    if spare is None:
        return 0
    by_spare = (_VITAL, *tuned("starmaker")["urgency"])
    return by_spare[max(0, min(spare, len(by_spare) - 1))]


def chances_to_spare(view: View, challenge: Challenge) -> int | None:
    """Count the challenges of a kind that may yet be lost, or give `None` if enough are won."""
    wanted = view.rules.needed - (view.crises_won if challenge == "crisis" else view.companions_won)
    return view.rules.visits - view.visit - wanted if wanted > 0 else None
