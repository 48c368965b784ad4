"""Building a position by hand: a puzzle, a test, or a game on a real table."""

from collections.abc import Collection, Iterator, Sequence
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
from cardrites.starmaker.model.state import SECTIONS, WORLD_CARDS, Draft, Section, State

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

    The checks are that no card is in two places, and that the stacks, the challenges won and the
    section are possible on that visit.
    No series of actions is searched for, so a position that no game reaches may be accepted.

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
        ImpossiblePosition: If the position fails a check. The message says what is wrong.
        InvalidArgument: If a card or another argument can't be read.

    Examples:
        >>> from cardrites import starmaker
        >>> state = starmaker.position(hand="2D 8H", crisis="3C", companion="6H", seed=1)
        >>> starmaker.legal_actions(state)
        (<spend companion 2D 8H>, <depart>)
    """
    rules = as_rules(rules)
    visit = as_int(visit, "visit", 0, rules.visits)
    won_here = None if won is None else one_of(won, CHALLENGES[:2], "a world's challenge")
    crises_won = as_int(crises_won, "crises_won", 0, rules.visits)
    companions_won = as_int(companions_won, "companions_won", 0, rules.visits)
    layers = _layers(draw)
    hand, discard, world = french.cards(hand), french.cards(discard), french.cards(world)
    crisis, companion, final = _card_if_any(crisis), _card_if_any(companion), _card_if_any(final)
    crisis_stack, companion_stack = french.cards(crisis_stack), french.cards(companion_stack)
    final_stack, lost = french.cards(final_stack), french.cards(lost)
    owned = [*hand, *discard, *chain.from_iterable(layers)]
    if max(len(owned), len(layers)) > len(french.DECK):
        raise ImpossiblePosition("the player has more cards, or layers, than a deck has cards")

    # The cards that are not named come from these two, in the sequence of the lines below.
    rng = Rng(seed)
    named = {*owned, *rules.starter, crisis, companion, final}
    named.update(crisis_stack, companion_stack, final_stack, lost)
    spare = _shuffled_without(named, rng.split("challenges"))
    spare_worlds = _shuffled_without(world, rng.split("worlds"))

    wins = crises_won + companions_won
    unnamed = tuple(card for card in rules.starter if card not in owned)
    unnamed = _topped_up(unnamed, len(rules.starter) + wins - len(owned), spare)
    if draw is None:
        layer, rng = rng.split("draw").shuffle(canonical(unnamed))
        layers = (layer,)
    else:
        discard += unnamed

    facing = any([crisis, companion, final, won_here])
    on_a_world = visit < rules.visits
    if facing and on_a_world:
        if crisis is None and won_here != "crisis":
            crisis = next(spare, None)
        if companion is None and won_here != "companion":
            companion = next(spare, None)
    worlds_ahead = rules.visits - 1 - visit
    challenges_ahead = worlds_ahead if facing else worlds_ahead + 1
    earlier_wins = wins if won_here is None else wins - 1
    earlier_companions = companions_won - 1 if won_here == "companion" else companions_won
    section, section_visit = _section(min(visit, rules.visits - 1), earlier_companions)
    draft = Draft(
        rules,
        rng,
        world_stack=tuple(_topped_up((), WORLD_CARDS, spare_worlds) for _ in range(worlds_ahead)),
        crisis_stack=_topped_up(crisis_stack, challenges_ahead, spare),
        companion_stack=_topped_up(companion_stack, challenges_ahead, spare),
        final_stack=_topped_up(final_stack, 1 if final is None else 0, spare),
        draw_layers=layers,
        world=_topped_up(world, WORLD_CARDS if on_a_world else 0, spare_worlds),
        hand=canonical(hand),
        discard=canonical(discard),
        visit=visit,
        section=section,
        section_visit=section_visit,
        phase="facing" if facing else "answering",
        answers=len(hand) if answers is None else as_int(answers, "answers"),
        crisis=crisis,
        companion=companion,
        final=final,
        crises_won=crises_won,
        companions_won=companions_won,
        lost=_topped_up(lost, 2 * visit - earlier_wins, spare),
        seen_worlds=_topped_up((), WORLD_CARDS * visit, spare_worlds),
    )
    return checked(freeze(draft, State))


def _layers(draw: Cards | None) -> tuple[tuple[Card, ...], ...]:
    if draw is None:
        return ()
    if isinstance(draw, str):
        return tuple(french.cards(text) for text in draw.split("|"))
    return (french.cards(draw),)


def _card_if_any(card: Card | str | None) -> Card | None:
    return None if card is None else french.card(card)


def _shuffled_without(named: Collection[Card | None], rng: Rng) -> Iterator[Card]:
    shuffled, _ = rng.shuffle([card for card in french.DECK if card not in named])
    return iter(shuffled)


def _section(visit: int, earlier_companions: int) -> tuple[Section, int]:
    """Return `section` and `section_visit`, as if each Companion was won as late as possible."""
    companions = max(0, min(earlier_companions, visit))
    index = min(companions, len(SECTIONS) - 1)
    if index == 0:
        return SECTIONS[0], visit
    return SECTIONS[index], companions - index


def _topped_up(cards: tuple[Card, ...], size: int, spare: Iterator[Card]) -> tuple[Card, ...]:
    return (*cards, *islice(spare, max(0, size - len(cards))))
