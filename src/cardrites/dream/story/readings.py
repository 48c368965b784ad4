"""The divination: a seat's final bridge and curses, read with a pack of meanings."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import final

import attrs

from cardrites import pages, tarot
from cardrites.core.errors import InvalidArgument
from cardrites.core.validation import as_instance, as_int
from cardrites.dream.model.rules import Rules
from cardrites.dream.model.views import SeatView, View
from cardrites.dream.story.pack import Pack, entries_of
from cardrites.packs.entries import Entries
from cardrites.tarot import Card

# The entry under `places` for each card of a bridge, by the bridge's length.
_PLACES = {0: (), 1: ("only",), 2: ("leaving", "nearing"), 3: ("past", "present", "future")}


@final
@attrs.frozen
class Omen:
    """One card of a reading, with what is said about it.

    Attributes:
        card: The card.
        place: What the card's position stands for, such as the past.
        meaning: What the card means.
        remark: A further sentence if the card lay face down or is a curse. Otherwise empty.
    """

    card: Card
    place: str
    meaning: str
    remark: str

    def __str__(self) -> str:
        return f"{self.place}: {self.card.name}. {_text(self)}"


def _text(omen: Omen) -> str:
    return f"{omen.meaning} {omen.remark}".strip()


@final
@attrs.frozen
class Reading:
    """The fortune that is told from one seat's cards at the end of a game. Get one from `reading`.

    `str(reading)` gives all of it as plain text.

    Attributes:
        opening: A passage on how the game ended for this seat.
        bridge: An omen for each card of the bridge, from left to right.
        curses: An omen for each curse that the seat bears.
        closing: A few sentences on the whole game. It is empty with a pack whose `format` is 1.
    """

    opening: str
    bridge: tuple[Omen, ...]
    curses: tuple[Omen, ...]
    closing: str = ""

    def __str__(self) -> str:
        return "\n\n".join(map(str, _passages(self)))


def _passages(reading: Reading) -> list[str | Omen]:
    closing = [reading.closing] if reading.closing else []
    return [reading.opening, *reading.bridge, *reading.curses, *closing]


def as_prose(
    reading: Reading, pack: Pack | None, draw: Callable[[Card], pages.Card]
) -> Iterator[pages.Prose]:
    """Set a reading out for a page or a book."""
    for passage in _passages(reading):
        if isinstance(passage, Omen):
            name = entries_of(pack).theme.title_of(passage.card) or passage.card.name
            heading = f"{passage.place}: {name}"
            yield pages.Prose(_text(passage), heading=heading, card=draw(passage.card))
        else:
            yield pages.Prose(passage)


def meaning(card: Card | str, pack: Pack | None = None) -> str:
    """Return what a card means in a reading.

    Args:
        card: A tarot card, or its text, such as `"the Fool"`.
        pack: Your own prose, from `load_pack`. Leave it out to use ours.

    Raises:
        UnknownCard: If the text names no tarot card.
    """
    return entries_of(pack).text(f"cards.{tarot.card(card)}")


def reading(view: View, seat: int, pack: Pack | None = None) -> Reading:
    """Tell a seat's fortune from its bridge and its curses, once the game is over.

    Args:
        view: Any view of the finished game. A spectator's will do, since every bridge is then open.
        seat: The seat whose cards are read.
        pack: Your own prose, from `load_pack`. Leave it out to use ours.

    Raises:
        InvalidArgument: If the game is not over, or has no such seat.

    Examples:
        >>> from cardrites import bots, dream, play_out
        >>> record = play_out(dream.Game(players=2), bots.random, seed=7)
        >>> told = dream.reading(dream.view(record.state, None), seat=1)
        >>> [omen.card for omen in told.bridge]
        [M19, 5W, 6C]
    """
    prose = entries_of(pack)
    outcome = as_instance(view, View, "the view").outcome
    if outcome is None:
        raise InvalidArgument("a bridge is read when the game is over, and this game is not")
    dreamer = view.seats[as_int(seat, "seat", 0, len(view.seats) - 1)]
    won = seat in outcome.winners
    fate = _fate(dreamer, outcome.ending, won)
    opening = prose.text(f"openings.{fate}")
    if not dreamer.bridge:
        opening += " " + prose.text("remarks.empty")
    bridge = []
    for entry, place in zip(dreamer.bridge, _places(len(dreamer.bridge), prose), strict=True):
        if entry.card is not None:
            remark = "" if entry.face_up else prose.text("remarks.hidden")
            bridge.append(Omen(entry.card, place, meaning(entry.card, pack), remark))
    curses = [
        Omen(card, prose.text("places.curse"), meaning(card, pack), prose.text("remarks.curse"))
        for card in dreamer.curses
    ]
    closing = ""
    if prose.edition > 1:
        ending = "highest" if won and fate == "interrupted" else fate
        names = _closing_entries(dreamer, view.rules, ending)
        closing = " ".join(prose.text(f"closing.{name}") for name in names)
    return Reading(opening, tuple(bridge), tuple(curses), closing)


def _fate(dreamer: SeatView, ending: str, won: bool) -> str:
    """Name the entry under `openings` that tells how the game ended for a seat."""
    if won and ending == "vision":
        return "vision"
    if won and ending != "called":
        return "outlasted"
    if dreamer.imploded and not dreamer.resigned:
        return "imploded"
    return "interrupted"


def _places(length: int, prose: Entries) -> list[str]:
    """Say what each position of a bridge stands for. Beyond the last text, that one repeats."""
    places = [prose.text(f"places.{name}") for name in _PLACES[min(length, 3)]]
    beyond = prose.texts("places.beyond")
    for step in range(length - len(places)):
        places.append(beyond[min(step, len(beyond) - 1)])
    return places


def _closing_entries(dreamer: SeatView, rules: Rules, ending: str) -> Iterator[str]:
    """Name the entries under `closing` that make up a seat's closing."""
    yield f"endings.{ending}"
    if dreamer.size == rules.size:
        yield "floors.ground"
    elif dreamer.size == 1:
        yield "floors.final"
    else:
        yield "floors.next"
    if theme := _commonest_theme(dreamer, rules):
        yield theme
    if not dreamer.curses:
        yield "curses.none"
    elif len(dreamer.curses) == 1:
        yield "curses.one"
    else:
        yield "curses.many"


def _commonest_theme(dreamer: SeatView, rules: Rules) -> str | None:
    """Find the suit or order that most exceeds its share of a seat's cards, if any comes twice."""
    on_bridge = [entry.card for entry in dreamer.bridge if entry.card is not None]
    cards = [*on_bridge, *dreamer.discard, *dreamer.curses]
    met = _count_themes(cards, rules)
    in_play = _count_themes(rules.cards, rules)

    def excess(theme: str) -> int:
        # The difference of the two shares, multiplied out so that a tie is exact.
        return met[theme] * len(rules.cards) - in_play[theme] * len(cards)

    return max((theme for theme in met if met[theme] > 1), key=excess, default=None)


def _count_themes(cards: Iterable[Card], rules: Rules) -> Counter[str]:
    counts: Counter[str] = Counter()
    for card in cards:
        counts[f"suits.{card.suit}"] += 1
        counts[f"orders.{rules.orders[card]}"] += 1
    return counts
