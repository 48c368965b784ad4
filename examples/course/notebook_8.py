"""The checks for "Writing a game of your own"."""

from collections.abc import Generator, Sequence
from contextlib import contextmanager
from inspect import signature
from itertools import product
from random import Random
from typing import Any, TypeAlias

from cardrites import french, zones
from cardrites.testing import check_game
from cardrites.zones import Zone

from .checking import Blank, Wrong, call, described, exercise, items

# The learner writes the class of state, so nothing is known of it.
_Game: TypeAlias = zones.Game[Any, french.Card]

_CARDS = [card for card in french.DECK if card.rank <= 6]
_HANDS = [Zone("Hand", seen_by="owner", seat=seat) for seat in range(2)]
_PILE = Zone("Pile")


def _as_game(answer: object) -> _Game:
    if isinstance(answer, type):
        raise Wrong(f"That is a class. Make a game with brackets, as in `{answer.__name__}()`.")
    if not isinstance(answer, zones.Game):
        raise Wrong(f"The check needs a game made from `zones.Game`, not {described(answer)}.")
    return answer  # pyright: ignore[reportUnknownVariableType]


@contextmanager
def _blaming_the_game() -> Generator[None]:
    try:
        yield
    except (Blank, Wrong):
        raise
    except Exception as error:
        fault = str(error).partition(" It shows after")[0]
        raise Wrong(f"Playing your game raised {type(error).__name__}: {fault}") from error


@exercise("8.1")
def safe_cards(function: object) -> str:
    rng = Random(0)
    for limit, room in product((21, 15, 10), (10, 6, 5, 4, 3, 2, 1, 0)):
        for size in range(7):
            hand, total = tuple(rng.sample(_CARDS, size)), limit - room
            wanted = [card for card in hand if card.rank <= room]
            given = items(call(function, hand, total, limit), "cards")
            if len(given) != len(wanted) or any(card not in given for card in wanted):
                raise Wrong(
                    f"With the hand {hand}, a total of {total} and a limit of {limit}, the safe "
                    f"cards are {wanted}, but your function gave {described(given)}. "
                    f"A total of exactly {limit} is safe."
                )
    return "You can use this function in the next exercise."


def _play_boldly(bot: object, game: _Game, limit: int, seed: int) -> None:
    state, rng = game.new(seed), Random(seed)
    while hand := game.legal_actions(state):
        total = sum(card.rank for card in state.cards[_PILE])
        safe = [card.rank for card in hand if total + card.rank <= limit]
        try:
            card = call(bot, game.view(state, state.to_act), hand, rng)
        except Wrong as fault:
            if safe:
                raise
            raise Wrong(f"A bot must return a card even when no card is safe. {fault}") from fault
        if not isinstance(card, french.Card) or card not in hand:
            raise Wrong(f"A bot must return one of its `actions`, not {described(card)}.")
        if safe and card.rank != max(safe):
            raise Wrong(
                f"With the hand {hand}, a total of {total} and a limit of {limit}, your bot "
                f"played {card}. The highest safe card has rank {max(safe)}."
            )
        state = game.apply(state, rng.choice(hand))


@exercise("8.2")
def highest_safe_card(bot: object, brink: object) -> str:
    with _blaming_the_game():
        for limit, seed in product((21, 15, 8), range(15)):
            _play_boldly(bot, _with(_as_game(brink), limit=limit), limit, seed)
    return "Use `lab.simulate` to see how your bot does against the search bot."


def _with(game: _Game, **settings: int) -> _Game:
    for name in settings.keys() - signature(type(game)).parameters.keys():
        raise Wrong(
            f"The game has no setting `{name}`. Put `@dataclass(frozen=True)` above its class, "
            f"and give the setting a kind and a default, as in `{name}: int = 5`."
        )
    return type(game)(**settings)


def _winners(pile: Sequence[french.Card]) -> tuple[list[int], list[int]]:
    """Return the seats that win Climb with this pile, and each seat's points."""
    points = [0, 0]
    for place in range(1, len(pile)):
        points[place % 2] += pile[place].rank > pile[place - 1].rank
    return [seat for seat in range(2) if points[seat] == max(points)], points


def _play_climb(game: _Game, size: int, seed: int) -> None:
    """Play at random, and compare each state with what the rules say."""
    state: Any = call(game.new, seed)
    hands, rng = [list(state.cards[zone]) for zone in _HANDS], Random(seed)
    if [len(hand) for hand in hands] != [size] * 2:
        raise Wrong(f"Each player must be dealt {size} card(s), but the hands are {hands}.")
    if any(card not in _CARDS for card in hands[0] + hands[1]):
        raise Wrong(f"Deal from `CARDS`, which are the aces to the sixes. You dealt {hands}.")
    pile: list[french.Card] = []
    for seat in [0, 1] * size:
        if state.to_act != seat or state.outcome is not None:
            raise Wrong(
                f"With the pile {pile}, `to_act` must be {seat} and `outcome` must be None. "
                f"Yours are {described(state.to_act)} and {described(state.outcome)}."
            )
        legal = items(call(game.legal_actions, state), "cards")
        if len(legal) != len(hands[seat]) or any(card not in legal for card in hands[seat]):
            raise Wrong(f"Seat {seat} may play any of {hands[seat]}, but your game lists {legal}.")
        pile.append(hands[seat].pop(rng.randrange(len(legal))))
        state = call(game.play, state, pile[-1])
        if list(state.cards[_PILE]) != pile:
            raise Wrong(
                f"After {pile[-1]} is played, the pile must be {pile}. `move` returns a new "
                "spread, so put what it returns in the next state."
            )
    if state.to_act is not None or state.outcome is None:
        raise Wrong("When both hands are empty, `to_act` must be None, and `outcome` must not be.")
    winners, points = _winners(pile)
    if sorted(state.outcome.winners) != winners:
        raise Wrong(
            f"With the pile {pile}, the points are {points}, so the winners are {winners}. "
            f"Your outcome has {list(state.outcome.winners)}."
        )


def _check_climb(game: _Game, size: int, games: int) -> None:
    for seed in range(games):
        _play_climb(game, size, seed)
    if len({game.new(seed).cards[_HANDS[0]] for seed in range(10)}) == 1:
        raise Wrong(
            "Every seed gives the same deal. Give `Spread` the seed, and shuffle the stock."
        )
    if game.players != 2:
        raise Wrong(f"Climb is for two players, but `players` is {described(game.players)}.")


@exercise("8.3")
def climb(answer: object) -> str:
    game = _as_game(answer)
    with _blaming_the_game():
        _check_climb(game, size=5, games=60)
        check_game(game, games=2)
    return "Your rules held at every turn of sixty games, and `check_game` found no fault."


@exercise("8.4")
def climb_of_any_size(answer: object) -> str:
    game = _as_game(answer)
    with _blaming_the_game():
        for size in range(1, 13):
            try:
                _check_climb(_with(game, size=size), size, games=5)
            except Wrong as fault:
                raise Wrong(f"The check tried `size={size}`. {fault}") from fault
        if game != _with(game, size=3):
            raise Wrong("The setting works. Now make a game with it, as in `Climb(size=3)`.")
        check_game(game, games=2)
    return "Your game works with every size from 1 to 12. Now play it."
