"""A journey as zones and tallies. A state is drawn as its view, with the stacks face down."""

from collections.abc import Iterator

from cardrites import french, pages
from cardrites.display import CardFace, Picture
from cardrites.pages import Page, Tally, Zone
from cardrites.pages.theming import themed_face
from cardrites.starmaker.model.state import State, open_challenges
from cardrites.starmaker.model.views import View, view
from cardrites.starmaker.story.pack import Pack, entries_of

BACK = CardFace(french.DECK[0], lying="face down")


def picture(journey: State | View) -> Picture:
    """Draw a journey as text and as SVG.

    Args:
        journey: A view or a state. With either, the cards that are still in stacks stay face down.

    Examples:
        >>> from cardrites import starmaker
        >>> print(starmaker.picture(starmaker.new_game(seed=7)))
        World 1 of 10, earths: 0 of 5 answered
        ...
    """
    page = as_page(journey)
    return Picture(str(page), page._repr_svg_())


def card_face(card: french.Card | str, pack: Pack | None = None) -> CardFace:
    """Return a card for `display.card_picture` to draw, with a pack's name and pictures for it."""
    return themed_face(entries_of(pack).theme, CardFace(french.card(card)))


def as_page(journey: State | View) -> Page:
    """Make a page with the whole table, and nothing to do."""
    seen = journey if isinstance(journey, View) else view(journey)
    parts: list[Zone | Tally] = [*winnings(seen)]
    if seen.world:
        parts.append(Zone("World", seen.world))
    if seen.phase == "answering":
        face_down = ["Final"] if seen.visit == seen.rules.visits else ["Crisis", "Companion"]
        parts += [Zone(name, [BACK]) for name in face_down]
    return Page([*parts, *challenges(seen), *own_cards(seen)], _status(seen), seat=0)


def _status(seen: View) -> str:
    if seen.outcome is not None:
        return f"The journey is over: {seen.outcome.ending}."
    if seen.visit == seen.rules.visits:
        where = "The Final"
    else:
        where = f"World {seen.visit + 1} of {seen.rules.visits}, {seen.section}"
    return f"{where}: {seen.answers} of {seen.rules.questions} answered"


def winnings(seen: View) -> Iterator[Tally]:
    """Count the challenges won, out of those that the Final needs."""
    needed = seen.rules.needed
    for label, won in (("Crises", seen.crises_won), ("Companions", seen.companions_won)):
        yield Tally(label, won, out_of=needed if won <= needed else None)


def challenges(seen: View) -> Iterator[Zone]:
    """Yield each challenge that is face up, with its cost."""
    for name, card in open_challenges(seen).items():
        yield Zone(f"{name.title()} (costs {seen.rules.values.of[card]})", [card], key=name)


def own_cards(seen: View) -> Iterator[Zone]:
    """Yield the player's hand and stacks."""
    hand = []
    for card in seen.hand:
        numbers = seen.rules.values.readings[card]
        hand.append(pages.Card(card, caption="/".join(str(number) for number in numbers)))
    yield Zone("Your hand", hand, seat=0, places=seen.rules.questions)
    for depth, layer in enumerate(seen.draw_layers):
        label = "Draw stack, shuffled" if depth == 0 else "Under those"
        yield Zone(label, layer, seat=0, minor=True)
    if seen.discard:
        yield Zone("Your discards", seen.discard, seat=0, minor=True)
    if seen.lost:
        yield Zone("Lost for good", seen.lost, seat=0, minor=True)
