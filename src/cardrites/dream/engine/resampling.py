"""From a view back to a state that it could be a view of."""

from collections.abc import Iterator
from itertools import islice

from cardrites.core.cards import canonical
from cardrites.core.errors import ImpossiblePosition
from cardrites.core.game.drafts import freeze
from cardrites.core.rng import Rng
from cardrites.core.validation import as_instance
from cardrites.dream.model.state import DEALT, FACE_UP, BridgeCard, Draft, Seat, SeatDraft, State
from cardrites.dream.model.views import BridgeCardView, SeatView, View, cards_seen
from cardrites.tarot import Card


def resample(view: View, rng: Rng) -> State:
    """Make a whole state from a view, by guessing at random the cards that the view hides.

    The state gives this same view, and every such state is equally likely. A bot can play on from
    the state to try an action out, and learns no secret by doing so.

    A view has no history, so the guess can't use one. For example, if a seat's hand has been empty
    since one of its `known` cards was seen, that card must be on the seat's bridge. The guess may
    still put the card in the hand.

    Args:
        view: What a seat knows.
        rng: The `Rng` that makes the guess. The same `Rng` always makes the same guess. In a bot,
            whose `rng` is a `random.Random`, pass `Rng(rng.getrandbits(128))`.
    """
    as_instance(view, View, "the view")
    as_instance(rng, Rng, "rng")
    seen = cards_seen(view)
    placed = seen.union(*[seat.known for seat in view.seats])
    shuffled, rng = rng.shuffle([card for card in view.rules.cards if card not in placed])
    unseen = iter(shuffled)
    seats = []
    for number, seat in enumerate(view.seats):
        places, rng = _place_known(seat, seen, rng)
        draft = _fill(seat, places, unseen)
        draft._values, draft.resigned = view.rules.values, seat.resigned
        picked = view.phase == "opening" and (number < view.turn or seat.resigned)
        if picked and seat.pick is None and draft.hand:
            draft.pick, rng = rng.choice(draft.hand)
        seats.append(freeze(draft, Seat))
    table = Draft(
        view.rules,
        tuple(seats),
        canonical(unseen),
        None,
        view.turn,
        view.to_act,
        view.phase,
        view.order,
        view.called,
        view.outcome,
    )
    return freeze(table, State)


def _place_known(seat: SeatView, seen: set[Card], rng: Rng) -> tuple[dict[int, Card], Rng]:
    """Choose a place for each known card that is hidden.

    A place from 0 up is a bridge position, and a place below 0 is in the hand.
    """
    options: dict[Card, list[int]] = {}
    for card in seat.known:
        if card not in seen:
            on_bridge = [at for at, entry in enumerate(seat.bridge) if card in entry.may_be]
            options[card] = [*range(-seat.hand_count, 0), *on_bridge]
    places: dict[int, Card] = {}
    # A card known for longer may be anywhere that a later one may. So if the card with the fewest
    # options goes first, no choice changes how many the others have, and the spread is even.
    for card in sorted(options, key=lambda card: len(options[card])):
        free = [place for place in options[card] if place not in places]
        if not free:
            raise ImpossiblePosition(f"{card} is known to be with a seat that has no room for it")
        place, rng = rng.choice(free)
        places[place] = card
    return places, rng


def _fill(seat: SeatView, places: dict[int, Card], unseen: Iterator[Card]) -> SeatDraft:
    try:
        hand = seat.hand
        if hand is None:
            hand = canonical([places.get(at) or next(unseen) for at in range(-seat.hand_count, 0)])
        bridge = [
            _bridge_card(entry, entry.card or places.get(at) or next(unseen))
            for at, entry in enumerate(seat.bridge)
        ]
    except StopIteration:
        raise ImpossiblePosition("the view has more hidden places than unseen cards") from None
    deck = tuple(islice(unseen, seat.deck_count))
    return SeatDraft(
        hand,
        deck,
        tuple(bridge),
        seat.curses,
        seat.discard,
        seat.size,
        seat.imploded,
        seat.known,
        seat.pick,
    )


def _bridge_card(entry: BridgeCardView, card: Card) -> BridgeCard:
    if entry.face_up:
        return FACE_UP[card]
    return DEALT[card] if entry.dealt else BridgeCard(card, False, False, entry.may_be)
