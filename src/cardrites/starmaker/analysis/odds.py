"""Exact odds of paying a challenge that is still face down."""

from collections import Counter
from fractions import Fraction

from cardrites.core.errors import InvalidArgument
from cardrites.core.validation import as_instance, as_int
from cardrites.french import Card
from cardrites.starmaker.engine.resampling import unseen_challenges
from cardrites.starmaker.model.payments import makes, reach, widened
from cardrites.starmaker.model.values import RankValues
from cardrites.starmaker.model.views import View


def odds(view: View, more: int = 0) -> Fraction:
    """Return the exact chance that the hand will be able to pay for the coming challenge.

    On a visit, the coming challenge is the Crisis. The chance of paying for the Companion alone is
    the same. After the last visit, the coming challenge is the Final.

    Args:
        view: The player's view, while the challenges are still face down.
        more: How many more questions the player will answer first. Each answer draws a card.

    Raises:
        InvalidArgument: If the challenges are already face up, the journey is over, or fewer than
            `more` questions are left.

    Examples:
        >>> from cardrites import starmaker
        >>> state = starmaker.new_game(seed=8)
        >>> starmaker.odds(starmaker.view(state), 1)
        Fraction(4, 105)
    """
    if as_instance(view, View, "the view").phase != "answering":
        raise InvalidArgument("no challenge is coming: odds are for before `face`")
    to_draw = as_int(more, "the number of further answers", 0, view.rules.questions - view.answers)
    values = view.rules.values
    # A hand stands for the set of sums that it can make, and is counted for each way to draw it.
    hands = Counter([reach(view.hand, values)])
    for layer in view.draw_layers:
        drawn = min(to_draw, len(layer))
        hands = _drawing(hands, layer, drawn, values)
        to_draw -= drawn
    costs = Counter(values.of[card] for card in unseen_challenges(view))
    paid = sum(
        ways * cards
        for sums, ways in hands.items()
        for cost, cards in costs.items()
        if makes(sums, cost)
    )
    return Fraction(paid, hands.total() * costs.total())


def _drawing(
    hands: Counter[int], layer: tuple[Card, ...], drawn: int, values: RankValues
) -> Counter[int]:
    """Count the ways to draw from a layer, merging the hands that make the same sums."""
    by_size = [hands, *(Counter[int]() for _ in range(drawn))]
    for card in layer:
        for size in reversed(range(drawn)):
            for sums, ways in by_size[size].items():
                by_size[size + 1][widened(sums, card, values)] += ways
    return by_size[drawn]
