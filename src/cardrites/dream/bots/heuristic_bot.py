"""Dream played a whole turn at a time: the move, its order and the clean-up."""

from collections.abc import Callable, Iterator, Sequence
from math import inf
from random import Random
from typing import TypeAlias

from cardrites.bots.turns import check_turn
from cardrites.bots.values import ActionValue
from cardrites.core.errors import InvalidArgument
from cardrites.core.game.outcome import Outcome
from cardrites.core.rng import Rng
from cardrites.core.validation import instance
from cardrites.dream.bots.heuristic_value import Outlook, worth
from cardrites.dream.engine.api import apply, legal_actions
from cardrites.dream.engine.resampling import resample
from cardrites.dream.model.actions import Action, Reveal, Sacrifice, Show, TakeBack
from cardrites.dream.model.state import State
from cardrites.dream.model.views import View

Judge: TypeAlias = Callable[[State, Outlook], float]

# A table's worth is the log odds of a win, and a sure one counts as this.
CERTAIN = 12.0
# Only a chain of orders makes a turn longer than this.
_LONGEST_PLAN = 6


def heuristic(view: View, actions: Sequence[Action], rng: Random) -> Action:
    """Try every way to finish the turn, and take the one that leaves the best table.

    A good table is few turns from a vision, with many cards that would complete it, and has the
    rivals further off. As the decks run out, the highest score matters more. In the opening it
    shows its lowest card, to go first.
    """
    check_own_turn(view, actions, rng)
    return best(resample(view, Rng(rng.getrandbits(64))), actions)


def heuristic_values(
    view: View, actions: Sequence[Action], rng: Random
) -> dict[Action, ActionValue]:
    """Give the heuristic's log odds of a win after each action, on one guess at the hidden cards.

    In the opening, a value is minus that of the card.
    """
    check_own_turn(view, actions, rng)
    state = resample(view, Rng(rng.getrandbits(64)))
    found = dict(worths(state, [stand_in(view, action) for action in actions], worth))
    return {action: ActionValue(found[stand_in(view, action)]) for action in actions}


def stand_in(view: View, action: Action) -> Action:
    """Return the action that `worths` judges in place of this one, which is mostly itself."""
    bridge = view.seats[view.to_act or 0].bridge
    dealt = [at for at, entry in enumerate(bridge) if entry.dealt]
    if isinstance(action, Reveal | Sacrifice | TakeBack) and _position(action) in dealt:
        return type(action)(dealt[0])
    return action


def check_own_turn(view: View, actions: Sequence[Action], rng: Random) -> None:
    """Refuse the view of anyone but the seat to act."""
    check_turn(instance(view, View, "the view"), actions, rng)
    if view.seat != view.to_act:
        whose = "a spectator's" if view.seat is None else f"seat {view.seat}'s"
        raise InvalidArgument(f"this is {whose} view, but seat {view.to_act} is to act")


def best(state: State, actions: Sequence[Action], judge: Judge = worth) -> Action:
    """Choose for the seat to act."""
    choice, most = actions[0], -inf
    if len(actions) > 1:
        for action, its_worth in worths(state, actions, judge):
            if its_worth == CERTAIN:
                return action
            if its_worth > most:
                choice, most = action, its_worth
    return choice


def worths(state: State, actions: Sequence[Action], judge: Judge) -> Iterator[tuple[Action, float]]:
    """Judge each different action by the best table that it leads to, as the turn ends."""
    outlook = Outlook(state)

    def look(ahead: State, depth: int) -> float:
        if ahead.outcome is not None:
            return _final_worth(ahead, ahead.outcome, outlook)
        if ahead.seats[outlook.seat].imploded:
            return -CERTAIN
        if ahead.phase == "move" or depth == _LONGEST_PLAN:
            return min(CERTAIN - 1, max(1 - CERTAIN, judge(ahead, outlook)))
        options = [
            look(apply(ahead, a), depth + 1) for a in _different(ahead, legal_actions(ahead))
        ]
        return max(options) if ahead.to_act == outlook.seat else min(options)

    for action in _different(state, actions):
        yield (
            action,
            -outlook.supply.value[action.card]
            if type(action) is Show
            else look(apply(state, action), 1),
        )


def _final_worth(state: State, outcome: Outcome, outlook: Outlook) -> float:
    bridge = state.seats[state.turn].bridge
    if outcome.ending == "vision" and any(entry.card in outlook.unseen for entry in bridge):
        # That was luck in the guess, and no plan.
        return 0
    return CERTAIN * (2 * outcome.payoffs[outlook.seat] - 1)


def _different(state: State, actions: Sequence[Action]) -> Sequence[Action]:
    """Of the dealt face-down cards, which are all alike to their owner, consider only the first."""
    assert state.to_act is not None
    alike = [at for at, entry in enumerate(state.seats[state.to_act].bridge) if entry.dealt][1:]
    if not alike:
        return actions
    return [action for action in actions if _position(action) not in alike]


def _position(action: Action) -> object:
    if type(action) is Sacrifice or type(action) is TakeBack:
        return action.target
    return action.position if type(action) is Reveal else None
