"""The expert's chance of a win: on leaving a world, on facing its challenges, and on drawing."""

from collections import Counter
from collections.abc import Iterable
from itertools import accumulate, combinations_with_replacement, starmap
from math import comb, exp, fsum, perm
from typing import NamedTuple

from cardrites.bots.networks import Network, network
from cardrites.core.rng import Rng
from cardrites.french import Card
from cardrites.starmaker.bots.expert_features import Group, Prospects, kinds_of
from cardrites.starmaker.engine.api import answer
from cardrites.starmaker.engine.naming import intervene
from cardrites.starmaker.engine.resampling import resample
from cardrites.starmaker.model.actions import Challenge
from cardrites.starmaker.model.payments import leftovers, makes, widened
from cardrites.starmaker.model.reprs import open_challenges
from cardrites.starmaker.model.state import State
from cardrites.starmaker.model.views import View
from cardrites.starmaker.model.views import view as view_of

# The stop network gives a gain in the chance of a win, times this.
STOP_SCALE = 20
# It is trusted when it sees a gain or a loss of more than this.
_SURE = 0.02


def worth_of_leaving(
    view: View, sets: Iterable[tuple[Challenge, ...]]
) -> dict[tuple[Challenge, ...], float]:
    """Give the chance of a win, on departing with each set of the face-up challenges."""
    prospects, value = Prospects(view), network("starmaker", "value")
    kinds, cards = kinds_of(view.rules.values), open_challenges(view)
    worth = dict.fromkeys(sets, 0.0)
    for won in worth:
        if groups := prospects.after("crisis" in won, "companion" in won):
            for challenge in won:
                groups += prospects.prize(kinds[cards[challenge]], len(won))
            worth[won] = _chance(value, _stirred(value, groups))
    return worth


def gain_by_stopping(view: View, budget: int) -> float:
    """Say how much likelier a win is for facing the challenges now, and not drawing again."""
    guess = _guessed_gain(Prospects(view))
    top, draws = len(view.draw_layers[0]), view.rules.questions - view.answers
    # Past the top layer, the count of hands is not this simple, and so it looks no further.
    hands = accumulate(comb(top, more) for more in range(min(draws, top) + 1))
    depth = sum(count <= budget for count in hands) - 1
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
            prospects = Prospects(seen := view_of(state))
            found = _worth_of_facing(seen, prospects)
            if state.answers < state.rules.questions:
                more = worth_of_drawing(state, depth) if depth else found - _guessed_gain(prospects)
                found = max(found, more)
            known[state.hand] = found
        return known[state.hand]

    # Only the cards that are drawn come into this, so any guess at the others will do.
    return _worth_of_facing(view, Prospects(view)) - worth_of_drawing(resample(view, Rng(0)), depth)


def _guessed_gain(prospects: Prospects) -> float:
    stop = network("starmaker", "stop")
    return stop.output(_stirred(stop, prospects.stopping())) / STOP_SCALE


class _Coming(NamedTuple):
    """The unseen challenges of one value and colour."""

    cards: int
    cost: int
    then: int  # The sums that can be made after paying for it.
    as_crisis: float  # The chance of a win, with this at most.
    as_companion: float
    stirs: int  # What it does to the network, as one of two cards won.


def _worth_of_facing(view: View, prospects: Prospects) -> float:
    """Average, over every pair of challenges that may be turned up, the best that can be won."""
    value, values = network("starmaker", "value"), view.rules.values
    neither, crisis, companion, both = [
        _stirred(value, groups) if (groups := prospects.after(*won)) else None
        for won in ((0, 0), (1, 0), (0, 1), (1, 1))
    ]
    if both is None:
        return 0
    least = 0 if neither is None else _chance(value, neither)
    left, kinds = leftovers(view.hand, values), kinds_of(values)

    def coming(card: Card, cards: int) -> _Coming:
        cost, stirs = values.of[card], _stirred(value, prospects.prize(kinds[card], 2))
        if cost not in left:
            return _Coming(cards, cost, 0, least, least, stirs)
        alone = _stirred(value, prospects.prize(kinds[card], 1))
        as_crisis, as_companion = [
            least if stirred is None else max(least, _chance(value, stirred + alone))
            for stirred in (crisis, companion)
        ]
        then = widened(left[cost], card, values)
        return _Coming(cards, cost, then, as_crisis, as_companion, stirs)

    alike = {(values.of[card], card.is_red): card for card in prospects.unseen}
    unseen = Counter([alike[values.of[card], card.is_red] for card in prospects.unseen])
    total = 0.0
    for one, other in combinations_with_replacement(starmap(coming, unseen.items()), 2):
        together = 0.0
        if makes(one.then, other.cost) or makes(other.then, one.cost):
            together = _chance(value, both + one.stirs + other.stirs)
        pairs = comb(one.cards, 2) if one is other else one.cards * other.cards
        total += pairs * max(one.as_crisis, other.as_companion, together)
        total += pairs * max(other.as_crisis, one.as_companion, together)
    return total / perm(unseen.total(), 2)


def _stirred(net: Network, groups: Iterable[Group]) -> int:
    return sum([net.stir(inputs, share) for inputs, share in groups])


def _chance(value: Network, stirred: int) -> float:
    return 1 / (1 + exp(-value.output(stirred)))
