"""What a seat can be sure of, from its view alone, about how its turn will end."""

from collections.abc import Sequence

import attrs

from cardrites.core.rng import Rng
from cardrites.dream.bots.lookahead import MOST_LINES
from cardrites.dream.engine.api import apply, legal_actions
from cardrites.dream.engine.resampling import resample
from cardrites.dream.model.actions import Action, Reveal
from cardrites.dream.model.state import DEALT, State
from cardrites.dream.model.views import View, cards_seen

_LONGEST_CHAIN = 5


def certain_implosions(view: View, actions: Sequence[Action]) -> list[Action]:
    """List the actions that make the seat implode this turn, whatever is hidden or chosen."""
    seat = view.to_act or 0
    if view.phase == "opening":
        return []

    def doomed(state: State, action: Action, depth: int, lines: int) -> bool:
        # In a chain, a card that nobody has seen brings an order that nobody knows.
        if depth > _LONGEST_CHAIN or (view.rules.chain and _is_blind(state, action)):
            return False
        after = apply(state, action)
        if after.phase in ("move", "over"):
            return after.seats[seat].imploded
        options = legal_actions(after)
        share = lines // len(options)
        return share > 0 and all(doomed(after, option, depth + 1, share) for option in options)

    luckiest = _with_lowest_dealt_cards(view)
    return [action for action in actions if doomed(luckiest, action, 0, MOST_LINES)]


def can_have_vision(view: View, action: Action) -> bool:
    """Say whether the seat can go on from an action to a vision this turn, with no luck."""
    seat = view.to_act or 0

    def wins(state: State, action: Action, depth: int, lines: int) -> bool:
        if depth > _LONGEST_CHAIN or _is_blind(state, action):
            return False
        after = apply(state, action)
        if after.phase in ("move", "over"):
            return (
                after.outcome is not None
                and after.outcome.ending == "vision"
                and after.turn == seat
            )
        options = legal_actions(after)
        share = lines // len(options)
        results = (wins(after, option, depth + 1, share) for option in options)
        return share > 0 and (any(results) if after.to_act == seat else all(results))

    return view.phase != "opening" and wins(resample(view, Rng(0)), action, 0, MOST_LINES)


def _is_blind(state: State, action: Action) -> bool:
    return type(action) is Reveal and state.seats[state.to_act or 0].bridge[action.position].dealt


def _with_lowest_dealt_cards(view: View) -> State:
    """Guess the state that is safest from implosion: each dealt card is the lowest unseen."""
    state, number = resample(view, Rng(0)), view.to_act or 0
    placed = cards_seen(view).union(*(seat.known for seat in view.seats))
    unseen = [card for card in view.rules.cards if card not in placed]
    if not unseen:
        return state
    lowest = DEALT[min(unseen, key=lambda card: view.rules.values.of[card])]
    seats = list(state.seats)
    bridge = tuple(lowest if entry.dealt else entry for entry in seats[number].bridge)
    seats[number] = attrs.evolve(seats[number], bridge=bridge)
    return attrs.evolve(state, seats=tuple(seats))
