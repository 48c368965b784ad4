"""The expert's chance of a win: on leaving a world, on facing its challenges, and on drawing."""

from collections import Counter
from collections.abc import Iterable
from itertools import accumulate, combinations_with_replacement, starmap
from math import comb, exp, fsum, perm
from typing import NamedTuple

from cardrites.bots.networks import Network, network
from cardrites.core.rng import Rng
from cardrites.french import Card
from cardrites.starmaker.bots.expert_features import PRIZES, Group, Prospects, kinds_of
from cardrites.starmaker.bots.winnable import Prize
from cardrites.starmaker.engine.api import answer
from cardrites.starmaker.engine.naming import intervene
from cardrites.starmaker.engine.resampling import resample
from cardrites.starmaker.model.payments import leftovers, makes, widened
from cardrites.starmaker.model.state import State, open_challenges
from cardrites.starmaker.model.views import View
from cardrites.starmaker.model.views import view as view_of

# The stop network gives a gain in the chance of a win, times this.
STOP_SCALE = 20
# It is trusted when it sees a gain or a loss of more than this.
_SURE = 0.02


def worth_of_leaving(view: View, sets: Iterable[Prize]) -> dict[Prize, float]:
    """Give the chance of a win, on departing with each set of the face-up challenges."""
    prospects, value = Prospects(view), network("starmaker", "value")
    kinds, cards = kinds_of(view.rules.values), open_challenges(view)
    worth = dict.fromkeys(sets, 0.0)
    for won in worth:
        groups = prospects.after(won)
        if groups is not None:
            for challenge in won:
                groups += prospects.prize(kinds[cards[challenge]], len(won))
            worth[won] = _chance(value, _weighted_sum(value, groups))
    return worth


def gain_by_stopping(view: View, budget: int) -> float:
    """Say how much likelier a win is for facing the challenges now, and not drawing again."""
    guess = _guessed_gain(Prospects(view))
    top, draws = len(view.draw_layers[0]), view.rules.questions - view.answers
    # Past the top layer, the count of hands is not this simple, and so it looks no further.
    hands = accumulate(comb(top, more) for more in range(min(draws, top) + 1))
    depth = max(more for more, count in enumerate(hands) if count <= budget)
    if abs(guess) > _SURE or depth < 1:
        return guess
    known: dict[tuple[Card, ...], float] = {}

    def worth_of_drawing(state: State, depth: int) -> float:
        layer = state.draw_layers[0]
        drawn = [answer(intervene(state, f"draw {card}")[0]) for card in sorted(layer)]
        # Unlike `sum`, this rounds alike in every version of Python.
        return fsum([worth(after, depth - 1) for after in drawn]) / len(drawn)

    def worth(state: State, depth: int) -> float:
        if state.hand not in known:
            seen = view_of(state)
            prospects = Prospects(seen)
            found = worth_of_facing(seen, prospects)
            if state.answers < state.rules.questions:
                more = worth_of_drawing(state, depth) if depth else found - _guessed_gain(prospects)
                found = max(found, more)
            known[state.hand] = found
        return known[state.hand]

    # Only the cards that are drawn come into this, so any guess at the others will do.
    return worth_of_facing(view, Prospects(view)) - worth_of_drawing(resample(view, Rng(0)), depth)


def _guessed_gain(prospects: Prospects) -> float:
    stop = network("starmaker", "stop")
    return stop.output(_weighted_sum(stop, prospects.stopping())) / STOP_SCALE


class _Unseen(NamedTuple):
    """The unseen challenges of one value and colour."""

    cards: int
    cost: int
    sums_after: int  # The sums that can be made after paying for it.
    as_crisis: float  # The chance of a win, if it is the Crisis and the Companion is not won.
    as_companion: float
    as_one_of_two: int  # Its weighted sum in the network, when both challenges are won.


def worth_of_facing(view: View, prospects: Prospects) -> float:
    """Average, over every pair of challenges that may be turned up, the best that can be won."""
    value, values = network("starmaker", "value"), view.rules.values
    neither, crisis, companion, both = [
        None if groups is None else _weighted_sum(value, groups)
        for groups in map(prospects.after, PRIZES)
    ]
    if both is None:
        return 0
    least = 0 if neither is None else _chance(value, neither)
    left, kinds = leftovers(view.hand, values), kinds_of(values)

    def chance_with(wins: int | None, card_won: int) -> float:
        if wins is None:
            return least
        return max(least, _chance(value, wins + card_won))

    def described(card: Card, cards: int) -> _Unseen:
        cost = values.of[card]
        as_one_of_two = _weighted_sum(value, prospects.prize(kinds[card], 2))
        if cost not in left:
            return _Unseen(cards, cost, 0, least, least, as_one_of_two)
        alone = _weighted_sum(value, prospects.prize(kinds[card], 1))
        as_crisis, as_companion = chance_with(crisis, alone), chance_with(companion, alone)
        sums_after = widened(left[cost], card, values)
        return _Unseen(cards, cost, sums_after, as_crisis, as_companion, as_one_of_two)

    alike = {(values.of[card], card.is_red): card for card in prospects.unseen}
    unseen = Counter([alike[values.of[card], card.is_red] for card in prospects.unseen])
    total = 0.0
    for one, other in combinations_with_replacement(starmap(described, unseen.items()), 2):
        together = 0.0
        if makes(one.sums_after, other.cost) or makes(other.sums_after, one.cost):
            together = _chance(value, both + one.as_one_of_two + other.as_one_of_two)
        pairs = comb(one.cards, 2) if one is other else one.cards * other.cards
        total += pairs * max(one.as_crisis, other.as_companion, together)
        total += pairs * max(other.as_crisis, one.as_companion, together)
    return total / perm(unseen.total(), 2)


def _weighted_sum(net: Network, groups: Iterable[Group]) -> int:
    return sum([net.weighted_sum(inputs, share) for inputs, share in groups])


def _chance(value: Network, weighted: int) -> float:
    return 1 / (1 + exp(-value.output(weighted)))
