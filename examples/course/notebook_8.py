"""The checks for "Writing a game of your own"."""

from collections.abc import Iterator, Sequence
from random import Random

from cardrites import french

from .checking import Wrong, call, described, exercise, items

_LIMIT = 21


def _total(pile: Sequence[french.Card]) -> int:
    return sum(card.rank for card in pile)


def _cards(value: object, part: str) -> list[french.Card]:
    found = items(getattr(value, part, None), "cards")
    return [card for card in found if isinstance(card, french.Card)]


def _ask(game: object, method: str, *arguments: object) -> object:
    if isinstance(game, type) or not hasattr(game, method):
        raise Wrong("The check needs a game. Make one with brackets, as in `Brink()`.")
    return call(getattr(game, method), *arguments)


def _turns(game: object) -> Iterator[tuple[object, object]]:
    """Yield each state of some random games, with the view of the seat that is to act."""
    for seed in range(30):
        state, rng = _ask(game, "new", seed), Random(seed)
        while (seat := getattr(state, "to_act", None)) is not None:
            yield state, _ask(game, "view", state, seat)
            actions = items(_ask(game, "legal_actions", state), "cards")
            state = _ask(game, "apply", state, rng.choice(actions))


@exercise("8.1")
def safe_cards(function: object) -> str:
    hand = french.cards("AS 6D 3H 4C")
    for total in (0, 16, 18, 21):
        wanted = [card for card in hand if total + card.rank <= _LIMIT]
        given = items(call(function, hand, total), "cards")
        if len(given) != len(wanted) or any(card not in given for card in wanted):
            raise Wrong(
                f"With the hand {hand} and a total of {total}, the safe cards are {wanted}, "
                f"but your function gave {described(given)}. A total of exactly 21 is safe."
            )
    return "You can use this function in the next exercise."


@exercise("8.2")
def highest_safe_card(bot: object, game: object) -> str:
    for _, view in _turns(game):
        hand, total = _cards(view, "hand"), _total(_cards(view, "pile"))
        safe = [card.rank for card in hand if total + card.rank <= _LIMIT]
        try:
            card = call(bot, view, tuple(hand), Random(0))
        except Wrong as fault:
            if safe:
                raise
            raise Wrong(f"A bot must return a card even when no card is safe. {fault}") from fault
        if not isinstance(card, french.Card) or card not in hand:
            raise Wrong(f"A bot must return one of its `actions`, not {described(card)}.")
        if safe and card.rank != max(safe):
            raise Wrong(
                f"With the hand {hand} and a total of {total}, your bot played {card}. "
                f"The highest safe card has rank {max(safe)}."
            )
    return "Use `lab.simulate` to see how your bot does against the search bot."


def _legal_cards(game: object, state: object, pile: Sequence[french.Card]) -> list[object]:
    try:
        return items(_ask(game, "legal_actions", state), "cards")
    except Wrong as fault:
        if pile or not isinstance(fault.__cause__, IndexError):
            raise
        raise Wrong(
            "Your code raised IndexError on the first turn, when the pile is empty and has no "
            "last card. Any card may be played then."
        ) from fault


@exercise("8.3")
def follow_suit(game: object) -> str:
    for state, view in _turns(game):
        hand, pile = _cards(view, "hand"), _cards(view, "pile")
        following = [card for card in hand if pile and card.suit == pile[-1].suit]
        wanted = following or hand
        given = _legal_cards(game, state, pile)
        if len(given) != len(wanted) or any(card not in given for card in wanted):
            reason = "must follow suit" if following else "has no suit to follow"
            raise Wrong(
                f"With the hand {hand} and the pile {pile}, the player {reason}. "
                f"The legal cards are {wanted}, but your game gave {described(given)}."
            )
    return "Your rule held at every turn of thirty games."
