"""A journey as text and as SVG. A state is drawn as its view, with the stacks face down."""

from collections.abc import Iterator

from cardrites.core.wording import spaced
from cardrites.display import faces, svg
from cardrites.display.measuring import ems
from cardrites.display.pictures import Picture, labelled
from cardrites.display.wrapping import wrap
from cardrites.french import Card
from cardrites.starmaker.model.actions import Challenge
from cardrites.starmaker.model.rules import QUESTIONS
from cardrites.starmaker.model.state import State, open_challenges
from cardrites.starmaker.model.views import View, view

_STEP = faces.FRENCH_SIZE[0] + 6
_WIDTH = 520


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
    return Picture(as_text(journey), as_svg(journey))


def as_text(journey: State | View) -> str:
    """Draw a journey in text."""
    seen = journey if isinstance(journey, View) else view(journey)
    rows = [("world", spaced(seen.world))] if seen.world else []
    for name, card, lying in _challenges(seen):
        if card is None:
            rows.append((name, lying))
        else:
            rows.append((name, f"{card}, which costs {seen.rules.values.of[card]}"))
    rows += [("hand", spaced(seen.hand)), *_piles(seen)]
    return "\n".join([_status(seen), _tally(seen), *(labelled(*row, indent=13) for row in rows)])


def as_svg(journey: State | View) -> str:
    """Draw a journey in SVG."""
    seen = journey if isinstance(journey, View) else view(journey)
    parts = [
        svg.text(_status(seen), 16, 26, 15, svg.GOLD, bold=True),
        svg.text(_tally(seen), 16, 45, 12),
        *_row("world", seen.world, 68),
        *_row("hand", seen.hand, 160),
    ]
    for at, (name, card, lying) in enumerate(_challenges(seen)):
        if card is not None:
            drawing = faces.french_face(card)
        elif lying == "face down":
            drawing = faces.back(faces.FRENCH_SIZE)
        else:
            drawing = faces.gap(faces.FRENCH_SIZE, lying)
        label = name if card is None else f"{name}: {seen.rules.values.of[card]}"
        parts += [
            svg.text(label, 330 + 84 * at, 68, 11, svg.DIM),
            svg.moved(drawing, 330 + 84 * at, 74),
        ]
    top = 254
    for label, words in _piles(seen):
        parts.append(svg.text(label, 16, top, 11, svg.DIM))
        for line in wrap(words or "-", (_WIDTH - 72 - 16) / 12, ems):
            parts.append(svg.text(line, 72, top))
            top += 17
    return svg.document(parts, _WIDTH, top, _status(seen))


def _row(label: str, cards: tuple[Card, ...], top: int) -> Iterator[str]:
    yield svg.text(label, 16, top, 11, svg.DIM)
    for at in range(QUESTIONS):
        drawing = faces.french_face(cards[at]) if at < len(cards) else faces.gap(faces.FRENCH_SIZE)
        yield svg.moved(drawing, 16 + at * _STEP, top + 6)


def _status(seen: View) -> str:
    if seen.outcome is not None:
        return f"The journey is over: {seen.outcome.ending}."
    if seen.visit == seen.rules.visits:
        where = "The Final"
    else:
        where = f"World {seen.visit + 1} of {seen.rules.visits}, {seen.section}"
    return f"{where}: {seen.answers} of {seen.rules.questions} answered"


def _tally(seen: View) -> str:
    won = f"Crises won: {seen.crises_won}. Companions won: {seen.companions_won}."
    return f"{won} The Final needs {seen.rules.needed} of each."


def _challenges(seen: View) -> Iterator[tuple[Challenge, Card | None, str]]:
    """Yield each challenge of this visit, its card if that is face up, and what to say if not."""
    if seen.outcome is not None:
        return
    names: list[Challenge] = ["crisis", "companion"]
    if seen.visit == seen.rules.visits:
        names = ["final"]
    lying = "face down" if seen.phase == "answering" else "won"
    for name in names:
        yield name, open_challenges(seen).get(name), lying


def _piles(seen: View) -> list[tuple[str, str]]:
    layers = ", then ".join(map(spaced, seen.draw_layers))
    order = "in some order" if len(seen.draw_layers) == 1 else "each in some order"
    rows = [("draw", f"{layers} ({order})"), ("discard", spaced(seen.discard))]
    if seen.lost:
        rows.append(("lost", spaced(seen.lost)))
    return rows
