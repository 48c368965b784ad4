"""What a guide is: all that a table needs to know of a game, beyond its rules."""

from collections.abc import Mapping, Sequence
from inspect import getdoc
from random import Random
from typing import Generic, final

import attrs

from cardrites.bots.search import ISMCTS
from cardrites.core.errors import IllegalAction, InvalidArgument
from cardrites.core.game.events import Event
from cardrites.core.game.outcome import Outcome
from cardrites.core.game.protocols import A, Bot, Game, ResamplingGame, S, V
from cardrites.core.records.notes import Note
from cardrites.core.records.record import Record
from cardrites.core.wording import capitalized
from cardrites.display.pictures import Picture
from cardrites.pages.books import Book, Journal
from cardrites.pages.page import Page
from cardrites.pages.parts import Field, Offer, Prose


@final
@attrs.frozen
class Hint(Generic[A]):
    """An action that a bot would take, and a sentence on why."""

    action: A
    reason: str

    def __str__(self) -> str:
        return f"{self.action}: {self.reason}"


@final
@attrs.frozen(kw_only=True)
class Situation(Generic[A, V]):
    """All that a guide gets to make a page from. It holds only what one seat may know.

    Attributes:
        seat: Whose page it is, or `None` for a spectator's.
        views: The seat's view at the deal, and after each step since.
        news: The events since the seat's last real choice, as the seat saw them.
        actions: What the seat may do now. There are none while it waits, or looks back.
        names: What the seat calls each seat.
        outcome: How the game ended, or `None`.
        writing: The text of each piece that the seat has written, by its key.
        pack: The prose that `Guide.prepare` chose.
        taken: The guide's own steps that the seat has taken, with or since its last move.
        awaited: The steps that `Guide.awaited` names.
    """

    seat: int | None
    views: Sequence[V]
    news: Sequence[Event]
    actions: Sequence[A]
    names: Sequence[str]
    outcome: Outcome | None
    writing: Mapping[str, str]
    pack: object
    taken: Sequence[str]
    awaited: Sequence[str]

    @property
    def view(self) -> V:
        """The seat's view now."""
        return self.views[-1]


class Guide(Generic[S, A, V]):
    """Describes a game to people, as `Guide[State, Action, View]`. A game's `guide` returns one.

    Each member has a default, so override only those that you want. The methods that make a page
    get no state and no record, so a page can't show a hidden card.

    Args:
        game: The game that it describes.
    """

    def __init__(self, game: Game[S, A, V]) -> None:
        self.game = game

    def title(self) -> str:
        """Return the game's title. By default it is the game's name."""
        return capitalized(self.game.name)

    def rules(self) -> Sequence[str]:
        """Return the rules in brief, a paragraph to an item. By default, the game's docstring."""
        told = getdoc(self.game) or "This game does not give its rules."
        return [" ".join(paragraph.split()) for paragraph in told.split("\n\n")]

    def bots(self) -> Mapping[str, Bot[V, A]]:
        """Name the game's own bots, in lower case. The first is the usual opponent."""
        return {}

    def page(self, situation: Situation[A, V]) -> Page:
        """Make a seat's page. By default it has the view's text or picture, and the `offers`."""
        view = situation.view
        draw = getattr(view, "_repr_svg_", None)
        svg = None if draw is None else draw()
        return Page([Picture(str(view), svg or "")], offers=self.offers(situation))

    def offers(self, situation: Situation[A, V]) -> list[Offer]:
        """List the `offer` of each action that the seat may take."""
        return [self.offer(situation.view, action, situation.names) for action in situation.actions]

    def offer(self, view: V, action: A, names: Sequence[str]) -> Offer:
        """Describe one action. By default its label is its notation."""
        return Offer(str(action), action)

    def tell(self, event: Event, names: Sequence[str]) -> str:
        """Put an event into words for a page's news. An empty text leaves the event out."""
        return event.tell(names)

    def hint(self, view: V, actions: Sequence[A], names: Sequence[str]) -> Hint[A]:
        """Advise a seat. By default it asks the game's first bot, or else a search.

        Give a bot the same generator each time, so that a hint tells nothing of the seed.
        """
        for name, bot in self.bots().items():
            return Hint(bot(view, actions, Random(0)), f"The {name} bot would do this.")
        if not isinstance(self.game, ResamplingGame):
            raise IllegalAction("no_hint", "this game has no bot that could advise you")
        action = ISMCTS(self.game)(view, actions, Random(0))
        return Hint(action, "It did best when the game was played out many times from here.")

    def waits(self, view: V, action: A) -> bool:
        """Say whether a person's only action waits for them, at a table with `follow=False`.

        By default it does not. An action whose `offer` has a field waits at every table.
        """
        return False

    def writing(self, record: Record[S, A, V], seat: int) -> Mapping[str, str]:
        """Return the text of each piece that a seat has written, by its key."""
        prefix = _label(seat, "")
        own = (note for note in record.notes if note.label.startswith(prefix))
        return {note.label.removeprefix(prefix): note.text for note in own}

    def write(self, record: Record[S, A, V], seat: int, key: str, text: str) -> Record[S, A, V]:
        """Keep a piece of a seat's writing. By default it is a note, labelled `seat 0 KEY`.

        The piece's field may no longer be on the page, as after an undo. Keep it all the same.
        """
        label = _label(seat, key)
        earlier = [note for note in record.notes if note.label == label]
        if not earlier:
            return record.note(text, label)
        changed = Note(earlier[-1].after, text, label)
        return record.with_notes(changed if note is earlier[-1] else note for note in record.notes)

    def journal(self, record: Record[S, A, V], names: Mapping[int, str], pack: object) -> Journal:
        """Make the journal of the seats in `names`. By default it lists each piece under its key.

        Raises:
            InvalidArgument: If there is no journal to make.
        """
        parts: list[Prose | Field] = []
        for seat, name in names.items():
            if writing := self.writing(record, seat):
                parts.append(Prose(heading=f"Written by {name}"))
                parts += [Field(key, key, text=text) for key, text in writing.items()]
        if not parts:
            raise InvalidArgument(f"nothing has been written in this game of {self.title()}")
        return Book(self.title(), parts)

    def prepare(self, record: Record[S, A, V], pack: object) -> tuple[Record[S, A, V], object]:
        """Return the record that a new table starts from, and the pack that its pages get.

        `pack` is what the table was given, or `None`. By default a game takes no pack.
        """
        if pack is not None:
            raise InvalidArgument(f"{record.game.name} has no packs")
        return record, None

    def awaited(self, record: Record[S, A, V], seat: int | None) -> Sequence[str]:
        """Name the guide's own steps that the record has open. By default there are none."""
        return ()

    def holds(self, record: Record[S, A, V]) -> bool:
        """Say whether nobody may act, or hear of the last action, until a step has been taken."""
        return False

    def take(self, record: Record[S, A, V], seat: int, offer: Offer) -> Record[S, A, V]:
        """Carry out an offer that has a step. By default it takes just the offer's action."""
        return record.apply(offer.action, seat=seat) if offer.action else record

    def after_undo(self, record: Record[S, A, V]) -> Record[S, A, V]:
        """Take back whatever `take` put in before a move that has now been undone."""
        return record


def guide_of(game: Game[S, A, V]) -> Guide[S, A, V]:
    """Return a game's guide, or the plain one if it has none."""
    # Looking in the class first lets an AttributeError inside the property be seen.
    has_one = hasattr(type(game), "guide") or hasattr(game, "guide")
    own: object = getattr(game, "guide") if has_one else None  # noqa: B009
    if isinstance(own, type) and issubclass(own, Guide):
        raise InvalidArgument(f"guide must be a property that returns {own.__name__}(self)")
    return own if isinstance(own, Guide) else Guide(game)


def _label(seat: int, key: str) -> str:
    return f"seat {seat} {key}"
