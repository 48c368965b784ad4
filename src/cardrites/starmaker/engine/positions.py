"""Building a position by hand: a puzzle, a test, or a game on a real table."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Literal, TypeAlias

from cardrites import french
from cardrites.core.cards import canonical
from cardrites.core.errors import ImpossiblePosition
from cardrites.core.game.drafts import freeze
from cardrites.core.rng import Rng, Seed
from cardrites.core.validation import as_int, one_of
from cardrites.french import Card
from cardrites.starmaker.engine.position_checks import checked
from cardrites.starmaker.model.actions import CHALLENGES
from cardrites.starmaker.model.rules import Rules, as_rules
from cardrites.starmaker.model.state import SECTIONS, WORLD_CARDS, Draft, State

Cards: TypeAlias = str | Sequence[Card | str]


def position(
    *,
    visit: int = 0,
    crises_won: int = 0,
    companions_won: int = 0,
    answers: int | None = None,
    hand: Cards = (),
    draw: Cards | None = None,
    discard: Cards = (),
    crisis: Card | str | None = None,
    companion: Card | str | None = None,
    final: Card | str | None = None,
    crisis_stack: Cards = (),
    companion_stack: Cards = (),
    final_stack: Cards = (),
    won: Literal["crisis", "companion"] | None = None,
    lost: Cards = (),
    world: Cards = (),
    rules: Rules | None = None,
    seed: Seed | None = None,
) -> State:
    """Build a state by hand, for a puzzle, a test, or a game that is laid out on a real table.

    The player is still answering questions, unless you give `crisis`, `companion`, `final` or
    `won`. In that case the challenges have been turned up.

    Give each pile as text, such as `"2D 8H"`, or as a sequence of cards. The player owns the
    starter cards, and one more card for each challenge won. Any of those cards that you don't name
    are shuffled to make the Draw stack. If you give `draw`, they go to the Discard stack instead.

    Args:
        visit: The number of the visit, counted from 0. The Final is `rules.visits`.
        crises_won: How many Crisis cards have been won.
        companions_won: How many Companion cards have been won.
        answers: How many questions have been answered on this visit. If you leave this out, it is
            the number of cards in the hand.
        hand: The cards in the hand.
        draw: The whole Draw stack, top first. In text, a `|` divides one layer from the next.
        discard: Cards in the Discard stack.
        crisis: The Crisis card that is face up.
        companion: The Companion card that is face up.
        final: The Final card, if it is face up.
        crisis_stack: The top cards of the face-down Crisis stack.
        companion_stack: The top cards of the face-down Companion stack.
        final_stack: The Final card, if it is face down.
        won: The challenge of this visit that has already been won. Count it in `crises_won` or
            `companions_won` too.
        lost: The challenges that were lost, or the first few of them.
        world: The cards of the present world, or the first few of them.
        rules: House rules. Leave this out for the standard game.
        seed: Decides every card that you don't name.

    Raises:
        ImpossiblePosition: If no game could reach this state. The message says what is wrong.
        InvalidArgument: If a card or another argument can't be read.

    Examples:
        >>> from cardrites import starmaker
        >>> state = starmaker.position(hand="2D 8H", crisis="3C", companion="6H", seed=1)
        >>> starmaker.legal_actions(state)
        (<spend companion 2D 8H>, <depart>)
    """
    rules = as_rules(rules)
    visit = as_int(visit, "visit", 0, rules.visits)
    here = None if won is None else one_of(won, CHALLENGES[:2], "a world's challenge")
    tallies = [
        as_int(crises_won, "crises_won", 0, rules.visits),
        as_int(companions_won, "companions_won", 0, rules.visits),
    ]
    texts = draw.split("|") if isinstance(draw, str) else [] if draw is None else [draw]
    layers = tuple(map(french.cards, texts))
    held, discarded, given_world = map(french.cards, (hand, discard, world))
    face_up = [None if card is None else french.card(card) for card in (crisis, companion, final)]
    piles = [french.cards(pile) for pile in (crisis_stack, companion_stack, final_stack, lost)]
    owned = [*held, *discarded, *chain.from_iterable(layers)]

    if max(len(owned), len(layers)) > len(french.DECK):
        raise ImpossiblePosition("the player has more cards, or layers, than a deck has cards")
    rng = Rng(seed)
    named = {*owned, *face_up, *rules.starter}.union(*piles)
    spare = iter(rng.split("challenges").shuffle([c for c in french.DECK if c not in named])[0])
    worlds = iter(rng.split("worlds").shuffle([c for c in french.DECK if c not in given_world])[0])

    unnamed = tuple(card for card in rules.starter if card not in owned)
    unnamed = _topped_up(unnamed, len(rules.starter) + sum(tallies) - len(owned), spare)
    if draw is None:
        layer, rng = rng.split("draw").shuffle(canonical(unnamed))
        layers = (layer,)
    else:
        discarded += unnamed

    facing = any(face_up) or here is not None
    if facing and visit < rules.visits:
        face_up[:2] = [
            card or (None if name == here else next(spare, None))
            for name, card in zip(CHALLENGES, face_up[:2], strict=False)
        ]
    ahead = rules.visits - visit - facing
    last_world = min(visit, rules.visits - 1)
    companions = max(0, min(tallies[1] - (here == "companion"), last_world))
    section = min(companions, len(SECTIONS) - 1)
    draft = Draft(
        rules,
        rng,
        world_stack=tuple(
            _topped_up((), WORLD_CARDS, worlds) for _ in range(rules.visits - 1 - visit)
        ),
        crisis_stack=_topped_up(piles[0], ahead, spare),
        companion_stack=_topped_up(piles[1], ahead, spare),
        final_stack=_topped_up(piles[2], face_up[2] is None, spare),
        draw_layers=layers,
        world=_topped_up(given_world, WORLD_CARDS * (visit < rules.visits), worlds),
        hand=canonical(held),
        discard=canonical(discarded),
        visit=visit,
        section=SECTIONS[section],
        section_visit=companions - section if section else last_world,
        phase="facing" if facing else "answering",
        answers=len(held) if answers is None else as_int(answers, "answers"),
        crisis=face_up[0],
        companion=face_up[1],
        final=face_up[2],
        crises_won=tallies[0],
        companions_won=tallies[1],
        lost=_topped_up(piles[3], 2 * visit - sum(tallies) + (here is not None), spare),
        seen_worlds=tuple(islice(worlds, WORLD_CARDS * visit)),
    )
    return checked(freeze(draft, State))


def _topped_up(cards: tuple[Card, ...], size: int, spare: Iterator[Card]) -> tuple[Card, ...]:
    return (*cards, *islice(spare, max(0, size - len(cards))))
