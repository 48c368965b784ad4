"""Looking to the end of a turn: the move, its order and the clean-up."""

from collections.abc import Callable, Iterator, Sequence
from math import inf

from cardrites.core.game.drafts import freeze
from cardrites.dream.engine.legal_actions import list_actions
from cardrites.dream.engine.transitions import advance
from cardrites.dream.model.actions import Action, Discard, Reveal, Sacrifice, TakeBack
from cardrites.dream.model.rules import STANDARD_RULES
from cardrites.dream.model.state import Seat, State
from cardrites.dream.model.views import View

# Only a chain of orders makes a turn longer than this.
_LONGEST_PLAN = 6
# House rules can give a turn millions of endings. So after this many steps, a search narrows to
# this many lines of play, which each choice shares out equally among its actions.
MOST_LINES = 10_000


def worths(
    state: State,
    actions: Sequence[Action],
    judge: Callable[[State], float],
    *,
    only_best: bool = False,
) -> Iterator[tuple[Action, float]]:
    """Judge each different legal action by the best table that it leads to, as the turn ends.

    A rival who is asked to choose is taken to do its worst. With `only_best`, an action is left
    as soon as it is known not to beat an earlier one, so its worth is only an upper bound.
    """
    seat, to_beat = state.to_act, -inf
    # The standard rules keep a turn small by themselves.
    steps_left = inf if state.rules == STANDARD_RULES else MOST_LINES

    def worth_after(before: State, action: Action, depth: int, lines: int) -> float:
        nonlocal steps_left
        steps_left -= 1
        # Most of these states are only judged, so their legal actions are not listed.
        ahead = freeze(advance(before, action, None), State)
        if ahead.to_act is None or ahead.phase == "move" or depth == _LONGEST_PLAN:
            return judge(ahead)
        options = _different(ahead, list_actions(ahead))
        if steps_left < 0 and len(options) > lines:
            return judge(ahead)
        is_own_choice = ahead.to_act == seat
        found = []
        for option in options:
            found.append(worth_after(ahead, option, depth + 1, lines // len(options)))
            if not is_own_choice and found[-1] <= to_beat:
                break
        return max(found) if is_own_choice else min(found)

    different = _different(state, actions)
    for action in different:
        worth = worth_after(state, action, 1, MOST_LINES // len(different))
        if only_best and worth > to_beat:
            to_beat = worth
        yield action, worth


def turns_left(seat: Seat, its_turn: bool) -> int:
    """Count a turn for each card in a seat's deck, and the turn that it is taking now."""
    return len(seat.deck) + 1 if its_turn else len(seat.deck)


def stand_in(view: View, action: Action) -> Action:
    """Return the action that `worths` judges in place of this one, which is mostly itself."""
    bridge = view.seats[view.to_act or 0].bridge
    dealt = [at for at, entry in enumerate(bridge) if entry.dealt]
    if isinstance(action, Reveal | Sacrifice | TakeBack) and _position(action) in dealt:
        return type(action)(dealt[0])
    return action


def _different(state: State, actions: Sequence[Action]) -> Sequence[Action]:
    """Of the dealt face-down cards, which are all alike to their owner, consider only the first."""
    if type(actions[0]) is Discard:
        return actions
    bridge = state.seats[state.to_act or 0].bridge
    alike = [at for at, entry in enumerate(bridge) if entry.dealt][1:]
    if not alike:
        return actions
    return [action for action in actions if _position(action) not in alike]


def _position(action: Action) -> object:
    if type(action) is Sacrifice or type(action) is TakeBack:
        return action.target
    return action.position if type(action) is Reveal else None
