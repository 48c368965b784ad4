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
from cardrites.dream.model.rules import Rules, as_players, as_rules, cards_per_seat
from cardrites.dream.model.state import DEALT, Draft, Seat, SeatDraft, State
from cardrites.tarot import Card


def new_game(
    players: int = 2,
    *,
    seed: Seed | None = None,
    rules: Rules | None = None,
    deck: str | Iterable[Card | str] | None = None,
) -> State:
    """Deal a game, and return its first state.

    With two players or more, the game begins with the opening, in which each seat picks a card to
    show. A solo game has no opening, so its player has already drawn a card and must move.

    Args:
        players: The number of seats, from 1 to 6.
        seed: Text or a whole number that decides the shuffle. If you give neither a seed nor a
            deck, a random seed is chosen, and you can read it from `state.seed`.
        rules: House rules. Leave this out for the standard game.
        deck: The cards to deal in place of a shuffled deck, top first. It must have every card in
            play once. Each seat in turn gets its bridge, its hand and then its own deck.

    Raises:
        InvalidArgument: If you give both a seed and a deck, if the deck lacks or repeats a card,
            or if the game can't seat this many players.

    Examples:
        >>> from cardrites import dream
        >>> dream.new_game(players=2, seed=7)
        <dream.State: seat 0 to show, scores 0 0>
    """
    rules = as_rules(rules)
    players = as_players(players, rules)
    if deck is None:
        rng = Rng(seed)
        cards, _ = rng.shuffle(rules.cards)
        seed = rng.seed
    elif seed is None:
        cards = parse_deck(deck)
        _check_complete(cards, rules)
    else:
        raise InvalidArgument("a game starts from a seed or from a deck, not from both")
    per_seat = cards_per_seat(rules)
    dealt = players * per_seat
    seats = [_seat(cards[top : top + per_seat], rules) for top in range(0, dealt, per_seat)]
    table = Draft(rules, tuple(seats), canonical(cards[dealt:]), seed)
    if players == 1:
        begin_turn(table, 0, None)
    return settle(table, list_actions(table), State)


def parse_deck(deck: str | Iterable[Card | str]) -> tuple[Card, ...]:
    """Read a deck from its cards or their text, top first.

    Raises:
        InvalidArgument: If a card is not a tarot card, or comes twice.
    """
    cards = tarot.cards(deck)
    if twice := repeated(cards):
        raise InvalidArgument(f"the deck has {twice} twice")
    return cards


def _check_complete(cards: tuple[Card, ...], rules: Rules) -> None:
    if strays := [card for card in cards if card not in rules.cards]:
        raise InvalidArgument(f"the deck has {a_few(strays)}, which the rule cards leaves out")
    if missing := [card for card in rules.cards if card not in cards]:
        have = f"{counted(len(cards), 'card')}, not {len(rules.cards)}"
        raise InvalidArgument(f"the deck has {have}: it lacks {a_few(missing)}")


def _seat(cards: tuple[Card, ...], rules: Rules) -> Seat:
    size = rules.size
    bridge = tuple([DEALT[card] for card in cards[:size]])
    seat = SeatDraft(canonical(cards[size : 2 * size]), cards[2 * size :], bridge)
    seat.size, seat._values = size, rules.values
    return freeze(seat, Seat)
