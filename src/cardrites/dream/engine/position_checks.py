"""Refusing a position that no game could reach, by name."""

from collections.abc import Iterator
from itertools import pairwise
from typing import get_args

from cardrites.core.cards import repeated
from cardrites.core.errors import ImpossiblePosition
from cardrites.core.wording import a_few, counted, listed, spelt
from cardrites.dream.engine import endings
from cardrites.dream.engine.legal_actions import list_actions
from cardrites.dream.model.rules import MOST_PLAYERS, Rules, cards_per_seat
from cardrites.dream.model.state import BridgeCard, Seat, State
from cardrites.tarot import Card


def checked(state: State) -> State:
    """Return the state, or raise `ImpossiblePosition` for the first fault in it."""
    fault = next(_faults(state), None)
    if fault is not None:
        raise ImpossiblePosition(fault)
    return state


def cards_of(seat: Seat) -> tuple[Card, ...]:
    """Return every card in front of a seat."""
    bridge = (entry.card for entry in seat.bridge)
    return (*seat.hand, *seat.deck, *bridge, *seat.curses, *seat.discard)


def most_in_deck(rules: Rules, size: int, played_down: int, has_just_drawn: bool) -> int:
    """Say how many cards a deck can still have. Each ascent and face-down play took a draw."""
    draws = (rules.size - size) + played_down
    if has_just_drawn:
        draws += 1
    return rules.deck_size - draws


def _faults(state: State) -> Iterator[str]:
    """Yield faults. Only the first is read, so each check may count on those before it."""
    players = len(state.seats)
    if not 1 <= players <= MOST_PLAYERS:
        yield f"a table has 1 to {MOST_PLAYERS} seats, not {players}"
    for number in (state.turn, state.to_act or 0):
        if not 0 <= number < players:
            yield f"there is no seat {number} at a table of {players}"
    in_play = [card for seat in state.seats for card in cards_of(seat)]
    cards = [*in_play, *state.out_of_play]
    if twice := repeated(cards):
        yield f"{twice} is in two places"
    if strays := [card for card in cards if card not in state.rules.cards]:
        yield f"the position has {a_few(strays)}, which the rule cards leaves out"
    if missing := [card for card in state.rules.cards if card not in cards]:
        yield f"the position lacks {a_few(missing)}"
    for number in range(players):
        yield from (f"seat {number} {fault}" for fault in _seat_faults(state, number))
    dealt = players * cards_per_seat(state.rules)
    if len(in_play) != dealt:
        yield f"a table of {players} has {dealt} cards in play, and this has {len(in_play)}"
    yield from _phase_faults(state)
    yield from _ending_faults(state)


def _seat_faults(state: State, number: int) -> Iterator[str]:
    seat = state.seats[number]
    yield from _limit_faults(state, seat)
    yield from _pile_faults(state, number, seat)
    yield from _bridge_faults(state.rules, seat)
    yield from _known_card_faults(seat)
    yield from _implosion_faults(state, number, seat)
    yield from _opening_faults(state, number, seat)


def _played_face_down(seat: Seat) -> list[BridgeCard]:
    return [entry for entry in seat.bridge if not entry.face_up and not entry.dealt]


def _cut_short(state: State) -> bool:
    """A resignation may have ended the game in the middle of a turn."""
    ended = state.outcome is not None and state.outcome.ending == "implosion"
    return ended and any(seat.resigned for seat in state.seats)


def _limit_faults(state: State, seat: Seat) -> Iterator[str]:
    rules = state.rules
    if not 1 <= seat.size <= rules.size:
        yield f"has size {seat.size}, and a size is {listed(range(1, rules.size + 1), 'or')}"
    if len(seat.curses) > rules.most_curses:
        most = spelt(rules.most_curses) if rules.most_curses else "none"
        yield f"has {counted(len(seat.curses), 'curse')}, and {most} is the most"
    if seat.curses and len(state.seats) == 1:
        yield "has a curse, but plays alone"


def _pile_faults(state: State, number: int, seat: Seat) -> Iterator[str]:
    has_just_drawn = number == state.turn and state.phase == "move"
    in_mid_turn = state.phase in ("order", "cleanup") or _cut_short(state)
    has_moved = seat.resigned or (number == state.turn and in_mid_turn)
    most = most_in_deck(state.rules, seat.size, len(_played_face_down(seat)), has_just_drawn)
    if len(seat.deck) > most:
        yield f"has a deck of {len(seat.deck)}, but its turns so far leave at most {most}"
    # Each other seat can have cursed it once since it last cleaned up.
    most_in_hand = most_on_bridge = seat.size + len(state.seats) - 1
    if has_just_drawn:
        most_in_hand += 1
    if has_moved:
        # In a chain, a reveal can draw or return a card though none has left the hand.
        most_in_hand += 2 if state.rules.chain else 1
        most_on_bridge += 2
    if len(seat.hand) > most_in_hand:
        yield f"has {len(seat.hand)} cards in hand, too many for size {seat.size}"
    if len(seat.bridge) > most_on_bridge and not state.rules.chain:
        yield f"has {len(seat.bridge)} cards on its bridge, too many for size {seat.size}"


def _bridge_faults(rules: Rules, seat: Seat) -> Iterator[str]:
    if any(entry.dealt and entry.face_up for entry in seat.bridge):
        yield "has a face-up card marked as dealt face down"
    face_down = [entry for entry in seat.bridge if not entry.face_up]
    too_far_right = any(entry.dealt for entry in seat.bridge[rules.size :])
    after_a_played_card = any(right.dealt and not left.dealt for left, right in pairwise(face_down))
    if too_far_right or after_a_played_card:
        yield "has a dealt face-down card to the right of one that came later"


def _known_card_faults(seat: Seat) -> Iterator[str]:
    played = _played_face_down(seat)
    if twice := repeated(seat.known):
        yield f"is known twice to have {twice}"
    on_bridge = [entry.card for entry in played if entry.card in entry.may_be]
    for card in seat.known:
        if card not in seat.hand and card not in on_bridge:
            yield f"is known to have {card}, but it is not in hand or where it may be face down"
    # A card's `may_be` is what was known when it was played. So each is part of the next one.
    known_over_time = [*(entry.may_be for entry in played), seat.known]
    if (
        any(entry.may_be for entry in seat.bridge if entry not in played)
        or any(repeated(cards) for cards in known_over_time)
        or any(not set(earlier) <= set(later) for earlier, later in pairwise(known_over_time))
    ):
        yield "has a bridge card that may be a card which was not known when it was played"


def _implosion_faults(state: State, number: int, seat: Seat) -> Iterator[str]:
    should_implode = endings.implodes(seat, state.rules)
    if seat.resigned and not seat.imploded:
        yield "has resigned, and so must have imploded"
    if seat.imploded and not should_implode and not seat.resigned:
        yield f"has imploded, which takes a full bridge and a score over {state.rules.target}"
    # A vision ends the game before any implosion is looked for.
    ended_after_checks = state.outcome is not None and state.outcome.ending != "vision"
    was_checked = (state.phase == "move" or ended_after_checks) and not _cut_short(state)
    if should_implode and not seat.imploded and was_checked:
        yield f"has a full bridge and a score of {seat.score}, so it would have imploded"
    moving_alone = len(state.seats) == 1 and state.phase == "move"
    if moving_alone and endings.has_vision(seat, state.rules):
        yield "plays alone and has a vision, so the game would be over"
    # The turn of a seat that has resigned goes on until its curse has been answered.
    is_acting = number == state.to_act or (number == state.turn and not seat.resigned)
    if seat.imploded and state.outcome is None and is_acting:
        yield "has imploded, so it can't act"


def _opening_faults(state: State, number: int, seat: Seat) -> Iterator[str]:
    has_picked = state.phase == "opening" and (number < state.turn or seat.resigned)
    possible_picks = seat.hand if has_picked else (None,)
    if seat.pick not in possible_picks:
        yield "must have a pick, from its hand, exactly when it has had its part in the opening"
    if state.phase == "opening" and not _is_as_dealt(seat, state.rules):
        yield "is not as it was dealt, though the opening is not over"


def _is_as_dealt(seat: Seat, rules: Rules) -> bool:
    return (
        len(seat.hand) == len(seat.bridge) == seat.size == rules.size
        and len(seat.deck) == rules.deck_size
        and all(entry.dealt for entry in seat.bridge)
        and not seat.known
    )


def _phase_faults(state: State) -> Iterator[str]:
    phase, player = state.phase, state.seats[state.turn]
    over = phase == "over"
    if over != (state.to_act is None) or over != (state.outcome is not None):
        yield "a game has an outcome, and nobody to act, exactly when its phase is over"
    if (phase == "order") != (state.order is not None):
        yield "an order is pending exactly when the phase is order"
    if phase not in ("order", "over") and state.to_act != state.turn:
        yield f"only seat {state.turn} can act in the {phase} phase of its turn"
    if phase == "opening" and len(state.seats) == 1:
        yield "solo play has no opening"
    if phase == "move" and not player.hand:
        yield f"seat {state.turn} has just drawn, so its hand can't be empty"
    if phase == "cleanup" and max(len(player.hand), len(player.bridge)) <= player.size:
        yield f"seat {state.turn} has nothing to clean up"
    if phase == "order" and not list_actions(state):
        yield f"the {state.order} order offers no choice here, so it can't be pending"
    no_deck_is_empty = all(seat.deck for seat in state.seats)
    if state.called and (phase not in ("cleanup", "over") or no_deck_is_empty):
        yield "the game is called only by an empty deck, and then only clean-up is left"


def _ending_faults(state: State) -> Iterator[str]:
    ending = None if state.outcome is None else state.outcome.ending
    if endings.too_few_left(state) != (ending == "implosion"):
        yield "a game ends in implosion exactly when too few seats are left"
    if ending == "vision" and not endings.has_vision(state.seats[state.turn], state.rules):
        yield f"seat {state.turn} has no vision"
    if ending == "called" and not state.called:
        yield "the game ended as called, but no draw met an empty deck"
    possible = (endings.outcome(state, way) for way in get_args(endings.Ending))
    if state.outcome is not None and state.outcome not in possible:
        yield f"these cards don't give {state.outcome}"
