"""Setting a game up."""

from collections.abc import Iterable

from cardrites import tarot
from cardrites.core.cards import canonical, repeated
from cardrites.core.errors import InvalidArgument
from cardrites.core.game.drafts import freeze, settle
from cardrites.core.rng import Rng, Seed
from cardrites.core.wording import a_few, counted
from cardrites.dream.engine.legal_actions import list_actions
from cardrites.dream.engine.transitions import begin_turn
from cardrites.dream.model.rules import Rules, as_players, as_rules
from cardrites.dream.model.state import CARDS_PER_SEAT, DEALT, Draft, Seat, SeatDraft, State
from cardrites.tarot import Card


def new_game(
    players: int = 2,
    *,
    seed: Seed | None = None,
    rules: Rules | None = None,
    deck: str | Iterable[Card | str] | None = None,
) -> State:
    """Deal a game. Solo play has no opening, so its first card is already drawn.

    Args:
        players: From 1 to 6.
        seed: Text or an int. With no seed and no deck, one is made, and `state.seed` has it.
        rules: A variant.
        deck: All 78 cards, top first, to deal from in place of a shuffled deck.
    """
    players, rules = as_players(players), as_rules(rules)
    if deck is None:
        rng = Rng(seed)
        cards, seed = rng.shuffle(tarot.DECK)[0], rng.seed
    elif seed is None:
        cards = parse_deck(deck)
    else:
        raise InvalidArgument("a game starts from a seed or from a deck, not from both")
    dealt = players * CARDS_PER_SEAT
    seats = [_seat(cards[top : top + CARDS_PER_SEAT]) for top in range(0, dealt, CARDS_PER_SEAT)]
    table = Draft(rules, tuple(seats), canonical(cards[dealt:]), seed)
    if players == 1:
        begin_turn(table, 0, None)
    return settle(table, list_actions(table), State)


def parse_deck(deck: str | Iterable[Card | str]) -> tuple[Card, ...]:
    """Check that a given deck has each card once."""
    cards = tarot.cards(deck)
    if twice := repeated(cards):
        raise InvalidArgument(f"the deck has {twice} twice")
    if missing := [card for card in tarot.DECK if card not in cards]:
        have = counted(len(cards), "card")
        raise InvalidArgument(f"the deck has {have}, not 78: it lacks {a_few(missing)}")
    return cards


def _seat(cards: tuple[Card, ...]) -> Seat:
    bridge = tuple([DEALT[card] for card in cards[:3]])
    return freeze(SeatDraft(canonical(cards[3:6]), cards[6:], bridge), Seat)
