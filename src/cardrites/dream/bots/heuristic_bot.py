"""Dream played a whole turn at a time: the move, its order and the clean-up."""

from collections.abc import Iterator, Sequence
from math import copysign, inf
from random import Random

from cardrites.bots.turns import check_turn
from cardrites.bots.values import ActionValue
from cardrites.core.errors import InvalidArgument
from cardrites.core.game.outcome import Outcome
from cardrites.core.rng import Rng
from cardrites.core.validation import as_instance
from cardrites.dream.bots.heuristic_value import Outlook, worth
from cardrites.dream.bots.lookahead import stand_in, worths
from cardrites.dream.engine.resampling import resample
from cardrites.dream.model.actions import Action, Show
from cardrites.dream.model.state import State
from cardrites.dream.model.views import View

# A table's worth is the log odds of a win, and a sure one counts as this.
_CERTAIN = 12.0
_ALL_BUT_CERTAIN = 11.0


def heuristic(view: View, actions: Sequence[Action], rng: Random) -> Action:
    """A quick bot that tries every way to finish its turn, and takes the one that looks best.

    It likes to be few turns from a vision, with many cards that would complete one, and to leave
    its rivals further from theirs. As the decks run out, it cares more about having the highest
    score. In the opening it shows its lowest card, so as to go first.

    Args:
        view: The view of the seat that must act.
        actions: That seat's legal actions.
        rng: A `random.Random`, with which the bot makes one guess at the hidden cards.

    Raises:
        InvalidArgument: If the view is not that of the seat to act, or there are no actions.

    Examples:
        >>> from cardrites import bots, dream, play_out
        >>> play_out(dream.Game(players=2), [dream.bots.heuristic, bots.random], seed=7)
        <Record of dream: 17 actions, vision>
    """
    check_own_turn(view, actions, rng)
    seed = rng.getrandbits(64)
    if len(actions) == 1:
        return actions[0]
    return _best(resample(view, Rng(seed)), actions)


def heuristic_values(
    view: View, actions: Sequence[Action], rng: Random
) -> dict[Action, ActionValue]:
    """Return what `heuristic` thinks of each action. The arguments and errors are the same.

    A value is the log odds of a win after the action, on one guess at the hidden cards: 0 is an
    even chance, 12 is a sure win and -12 is a sure loss. In the opening, showing a card that is
    worth 5 has the value -5, since the lowest card goes first.
    """
    check_own_turn(view, actions, rng)
    state = resample(view, Rng(rng.getrandbits(64)))
    found = dict(_judged(state, [stand_in(view, action) for action in actions]))
    return {action: ActionValue(found[stand_in(view, action)]) for action in actions}


def check_own_turn(view: View, actions: Sequence[Action], rng: Random) -> None:
    """Refuse the view of anyone but the seat to act."""
    check_turn(as_instance(view, View, "the view"), actions, rng)
    if view.seat != view.to_act:
        whose = "a spectator's" if view.seat is None else f"seat {view.seat}'s"
        raise InvalidArgument(f"this is {whose} view, but seat {view.to_act} is to act")


def _best(state: State, actions: Sequence[Action]) -> Action:
    choice, most = actions[0], -inf
    for action, its_worth in _judged(state, actions, only_best=True):
        if its_worth == _CERTAIN:
            return action
        if its_worth > most:
            choice, most = action, its_worth
    return choice


def _judged(
    state: State, actions: Sequence[Action], *, only_best: bool = False
) -> Iterator[tuple[Action, float]]:
    if state.phase == "opening":
        value = state.rules.values.of
        return ((action, -value[action.card]) for action in actions if type(action) is Show)
    outlook = Outlook(state)

    def judge(ahead: State) -> float:
        if ahead.outcome is not None:
            return _final_worth(ahead, ahead.outcome, outlook)
        if ahead.seats[outlook.seat].imploded:
            return -_CERTAIN
        found = worth(ahead, outlook)
        if abs(found) < _ALL_BUT_CERTAIN:
            return found
        return copysign(_ALL_BUT_CERTAIN, found)

    return worths(state, actions, judge, only_best=only_best)


def _final_worth(state: State, outcome: Outcome, outlook: Outlook) -> float:
    bridge = state.seats[state.turn].bridge
    if outcome.ending == "vision" and any(entry.card in outlook.unseen for entry in bridge):
        # That was luck in the guess, and no plan.
        return 0
    return _CERTAIN * (2 * outcome.payoffs[outlook.seat] - 1)
