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
from cardrites.dream.model.state import Seat, State
from cardrites.tarot import Card


def checked(state: State) -> State:
    """Return the state, or raise `ImpossiblePosition` for the first fault in it."""
    for fault in _faults(state):
        raise ImpossiblePosition(fault)
    return state


def cards_of(seat: Seat) -> tuple[Card, ...]:
    """Return every card in front of a seat."""
    bridge = (entry.card for entry in seat.bridge)
    return (*seat.hand, *seat.deck, *bridge, *seat.curses, *seat.discard)


def most_in_deck(rules: Rules, size: int, played_down: int, moving: bool) -> int:
    """Each ascent, each card played face down, and the turn under way, took a draw."""
    return rules.deck_size - (rules.size - size) - played_down - moving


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
    for number, seat in enumerate(state.seats):
        for check in (_size_faults, _bridge_faults, _memory_faults, _standing_faults):
            yield from (f"seat {number} {fault}" for fault in check(state, number, seat))
    if len(in_play) != players * cards_per_seat(state.rules):
        should = f"a table of {players} has {players * cards_per_seat(state.rules)} cards in play"
        yield f"{should}, and this has {len(in_play)}"
    yield from _phase_faults(state)
    yield from _ending_faults(state)


def _cut_short(state: State) -> bool:
    """A resignation may have ended the game in the middle of a turn."""
    ended = state.outcome is not None and state.outcome.ending == "implosion"
    return ended and any(seat.resigned for seat in state.seats)


def _size_faults(state: State, number: int, seat: Seat) -> Iterator[str]:
    players = len(state.seats)
    if not 1 <= seat.size <= state.rules.size:
        yield f"has size {seat.size}, and a size is {listed(range(1, state.rules.size + 1), 'or')}"
    if len(seat.curses) > state.rules.most_curses:
        most_curses = spelt(state.rules.most_curses) if state.rules.most_curses else "none"
        yield f"has {counted(len(seat.curses), 'curse')}, and {most_curses} is the most"
    if seat.curses and players == 1:
        yield "has a curse, but plays alone"
    moving = number == state.turn and state.phase == "move"
    played_down = sum(not entry.face_up and not entry.dealt for entry in seat.bridge)
    most = most_in_deck(state.rules, seat.size, played_down, moving)
    if len(seat.deck) > most:
        yield f"has a deck of {len(seat.deck)}, but its turns so far leave at most {most}"
    # Each other seat can have cursed it once since it last cleaned up.
    between_turns = seat.size + players - 1
    in_mid_turn = state.phase in ("order", "cleanup") or _cut_short(state)
    moved = seat.resigned or (number == state.turn and in_mid_turn)
    # In a chain, a reveal can draw or return a card though none has left the hand.
    if len(seat.hand) > between_turns + moving + moved * (1 + state.rules.chain):
        yield f"has {len(seat.hand)} cards in hand, too many for size {seat.size}"
    if len(seat.bridge) > between_turns + 2 * moved and not state.rules.chain:
        yield f"has {len(seat.bridge)} cards on its bridge, too many for size {seat.size}"


def _bridge_faults(state: State, number: int, seat: Seat) -> Iterator[str]:
    face_down = [entry for entry in seat.bridge if not entry.face_up]
    if any(entry.dealt and entry.face_up for entry in seat.bridge):
        yield "has a face-up card marked as dealt face down"
    if any(entry.dealt for entry in seat.bridge[state.rules.size :]) or any(
        right.dealt and not left.dealt for left, right in pairwise(face_down)
    ):
        yield "has a dealt face-down card to the right of one that came later"


def _memory_faults(state: State, number: int, seat: Seat) -> Iterator[str]:
    played = [entry for entry in seat.bridge if not entry.face_up and not entry.dealt]
    if twice := repeated(seat.known):
        yield f"is known twice to have {twice}"
    for card in seat.known:
        if card not in seat.hand and not any(e.card is card and card in e.may_be for e in played):
            yield f"is known to have {card}, but it is not in hand or where it may be face down"
    doubts = [*(entry.may_be for entry in played), seat.known]
    if (
        any(entry.may_be for entry in seat.bridge if entry not in played)
        or any(repeated(cards) for cards in doubts)
        or any(not set(earlier) <= set(later) for earlier, later in pairwise(doubts))
    ):
        yield "has a bridge card that may be a card which was not known when it was played"


def _standing_faults(state: State, number: int, seat: Seat) -> Iterator[str]:
    bursting = endings.implodes(seat, state.rules)
    if seat.resigned and not seat.imploded:
        yield "has resigned, and so must have imploded"
    if seat.imploded and not bursting and not seat.resigned:
        yield f"has imploded, which takes a full bridge and a score over {state.rules.target}"
    all_checked = state.phase == "move" or (state.outcome and state.outcome.ending != "vision")
    if bursting and not seat.imploded and all_checked and not _cut_short(state):
        yield f"has a full bridge and a score of {seat.score}, so it would have imploded"
    alone = len(state.seats) == 1 and state.phase == "move"
    if alone and endings.has_vision(seat, state.rules):
        yield "plays alone and has a vision, so the game would be over"
    acting = (state.to_act,) if seat.resigned else (state.turn, state.to_act)
    if seat.imploded and state.outcome is None and number in acting:
        yield "has imploded, so it can't act"
    picked = state.phase == "opening" and (number < state.turn or seat.resigned)
    if (seat.pick not in seat.hand) if picked else (seat.pick is not None):
        yield "must have a pick, from its hand, exactly when it has had its part in the opening"
    if state.phase == "opening":
        shape = (len(seat.hand), len(seat.deck), len(seat.bridge), seat.size, seat.known)
        size = state.rules.size
        dealt = (size, state.rules.deck_size, size, size, ())
        if shape != dealt or not all(e.dealt for e in seat.bridge):
            yield "is not as it was dealt, though the opening is not over"


def _phase_faults(state: State) -> Iterator[str]:
    phase, player = state.phase, state.seats[state.turn]
    if not (phase == "over") == (state.to_act is None) == (state.outcome is not None):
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
    if state.called and (phase not in ("cleanup", "over") or all(s.deck for s in state.seats)):
        yield "the game is called only by an empty deck, and then only clean-up is left"


def _ending_faults(state: State) -> Iterator[str]:
    ending = state.outcome and state.outcome.ending
    if endings.too_few_left(state) != (ending == "implosion"):
        yield "a game ends in implosion exactly when too few seats are left"
    if ending == "vision" and not endings.has_vision(state.seats[state.turn], state.rules):
        yield f"seat {state.turn} has no vision"
    if ending == "called" and not state.called:
        yield "the game ended as called, but no draw met an empty deck"
    possible = (endings.outcome(state, each) for each in get_args(endings.Ending))
    if state.outcome is not None and state.outcome not in possible:
        yield f"these cards don't give {state.outcome}"
