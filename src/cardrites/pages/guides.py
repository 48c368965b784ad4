"""What a guide is: all that a table needs to know of a game, beyond its rules."""

import re
from collections.abc import Mapping, Sequence
from inspect import getdoc
from math import isnan
from random import Random
from typing import Generic, final

import attrs

from cardrites.bots import random as random_bot
from cardrites.bots.search import ISMCTS, QUICK_BUDGET
from cardrites.bots.values import favourite
from cardrites.core.errors import IllegalAction, InvalidArgument
from cardrites.core.game.events import Event
from cardrites.core.game.outcome import Outcome
from cardrites.core.game.protocols import A, Bot, Game, ResamplingGame, S, V
from cardrites.core.records.players import HUMAN
from cardrites.core.records.record import Record
from cardrites.core.wording import capitalized, quoted
from cardrites.display.pictures import Picture
from cardrites.pages.books import Book
from cardrites.pages.page import Page
from cardrites.pages.parts import Field, Offer, Prose
from cardrites.pages.stewards import Steward


@final
@attrs.frozen
class Hint(Generic[A]):
    """Advice for a player: the `action` that a bot would take, and the `reason` as a sentence."""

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
        views: The seat's view at the deal, and after each step of the game since. Each is made
            when you first look at it.
        news: The events since the seat last chose among several actions, as the seat saw them.
        actions: The actions that the seat may take now. There are none while the seat waits for
            others, or looks back at an earlier page.
        names: A name for each seat, in which this seat is "you".
        outcome: How the game ended, or `None` if it has not.
        writing: What the seat has written, as a text for the key of each `Field`.
        asked: The question that each of those texts answers, by the same key, where it is known.
        pack: The prose that `Steward.prepare` returned.
        taken: The names of the guide's own steps (see `Offer.step`) that the seat has taken since
            its last action. They include a step that came with that action.
        awaited: The names that `Steward.awaited` returned.
    """

    seat: int | None
    views: Sequence[V]
    news: Sequence[Event]
    actions: Sequence[A]
    names: Sequence[str]
    outcome: Outcome | None
    writing: Mapping[str, str]
    asked: Mapping[str, str] = attrs.field(factory=dict)
    pack: object
    taken: Sequence[str]
    awaited: Sequence[str]

    @property
    def view(self) -> V:
        """The seat's view now."""
        return self.views[-1]


class Guide(Generic[S, A, V]):
    """Describes a game to the people who play it.

    Subclass `Guide[State, Action, View]`, and return your guide from a property of your game that
    is named `guide`. Each method has a default, so override only those that you want. The methods
    that make a page get no state and no record, so a page can't show a hidden card.

    Several methods take `names`. That is a name for each seat, in which the reader is "you".

    Args:
        game: The game that the guide describes.

    Attributes:
        hides_forced_moves: Whether a person's only action waits for them at any table that has
            other people. Taking it at once would tell the others that there was no choice.
        steward: What looks after the record. Few games need one of their own.
    """

    hides_forced_moves: bool = True
    steward: Steward[S, A, V] = Steward()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for name in vars(cls).keys() & {"prepare", "awaited", "holds", "take", "after_undo"}:
            raise InvalidArgument(f"{name} is a method of pages.Steward: give the guide a steward")

    def __init__(self, game: Game[S, A, V]) -> None:
        self.game = game

    def title(self) -> str:
        """Return the game's title. By default it is the game's name."""
        return capitalized(self.game.name)

    def rules(self) -> Sequence[str]:
        """Return the rules in brief, as paragraphs. By default they are the game's docstring."""
        docstring = getdoc(self.game) or "This game does not give its rules."
        return [" ".join(paragraph.split()) for paragraph in docstring.split("\n\n")]

    def bots(self) -> Mapping[str, Bot[V, A]]:
        """Return the game's own bots, by names in lower case. The first is the usual opponent."""
        return {}

    def page(self, situation: Situation[A, V]) -> Page:
        """Make a seat's page. By default it has the view's text or picture, and the `offers`."""
        view = situation.view
        svg = view._repr_svg_() if hasattr(view, "_repr_svg_") else None
        return Page([Picture(str(view), svg or "")], offers=self.offers(situation))

    def offers(self, situation: Situation[A, V]) -> list[Offer]:
        """Call `offer` for each action that the seat may take, and list the results."""
        return [self.offer(situation.view, action, situation.names) for action in situation.actions]

    def offer(self, view: V, action: A, names: Sequence[str]) -> Offer:
        """Describe one action. By default its label is its notation."""
        return Offer(str(action), action)

    def tell(self, event: Event, names: Sequence[str]) -> str:
        """Put an event into words for a page's news. An empty text leaves the event out."""
        return event.tell(names)

    def hint(self, view: V, actions: Sequence[A], names: Sequence[str]) -> Hint[A]:
        """Advise a seat. By default it asks the game's first bot, or else a search.

        If you override this, give your bot the same generator each time, such as `Random(0)`. A
        hint then tells nothing about the game's seed.

        Raises:
            IllegalAction: With the code `no_hint`, if the game has no bot and no `resample`.
        """
        if bots := self.bots():
            name, bot = next(iter(bots.items()))
            return Hint(bot(view, actions, Random(0)), f"The {name} bot would do this.")
        if not isinstance(self.game, ResamplingGame):
            raise IllegalAction("no_hint", "this game has no bot that could advise you")
        values = ISMCTS(self.game, budget=QUICK_BUDGET).values(view, actions, Random(0))
        action = favourite(values)
        if isnan(values[action].value):
            return Hint(action, "This is only a guess, since the game's end is too far off to see.")
        return Hint(action, "It did best when the game was played out many times from here.")

    def waits(self, view: V, action: A) -> bool:
        """Say whether a person should be asked to take this action, though it is their only one.

        By default the answer is no. Only a table with `follow=False` asks this, as our own front
        ends do. An action may also wait because its `offer` has a field, or because of
        `hides_forced_moves`.
        """
        return False

    def journal(self, record: Record[S, A, V], names: Mapping[int, str], pack: object) -> Book:
        """Make a journal. By default it lists what each seat wrote, under each question.

        Args:
            record: The game so far.
            names: The name of each seat whose writing belongs in this journal.
            pack: The prose that `Steward.prepare` returned.

        Raises:
            InvalidArgument: If there is no journal to make.
        """
        parts: list[Prose | Field] = []
        for seat, name in names.items():
            if writing := record.writing(seat):
                parts.append(Prose(heading=f"Written by {name}"))
                asked = questions_asked(record, seat)
                parts += [Field(key, asked.get(key, key), text=writing[key]) for key in writing]
        if not parts:
            raise InvalidArgument(f"nothing has been written in this game of {self.title()}")
        return Book(self.title(), parts)


def guide_of(game: Game[S, A, V]) -> Guide[S, A, V]:
    """Return a game's guide, or the plain one if it has none."""
    # Looking in the class first lets an AttributeError inside the property be seen.
    has_one = hasattr(type(game), "guide") or hasattr(game, "guide")
    own: object = getattr(game, "guide") if has_one else None  # noqa: B009
    if isinstance(own, type) and issubclass(own, Guide):
        raise InvalidArgument(f"guide must be a property that returns {own.__name__}(self)")
    if isinstance(own, Guide):
        return own
    if callable(own):
        raise InvalidArgument("the game's guide is a method: write @property above it")
    return Guide(game)


def questions_asked(record: Record[S, A, V], seat: int | None) -> dict[str, str]:
    """Return the question that each of a seat's texts answers, by its key, where that is known."""
    own = (piece for piece in record.pieces if piece.seat == seat)
    return {piece.key: piece.question for piece in own if piece.question and piece.text.strip()}


def ready_bots(game: Game[S, A, V]) -> dict[str, Bot[V, A]]:
    """Name the bots that can play a game. The first takes the seats that nobody is named for."""
    ready = dict(guide_of(game).bots())
    for name in ready:
        if name == HUMAN or not re.fullmatch(r"[\w-]+", name) or name != name.casefold():
            advice = f"one word in lower case, other than {HUMAN}"
            raise InvalidArgument(f"a guide's bot is named by {advice}, not {quoted(name)}")
    if isinstance(game, ResamplingGame):
        # No function's name has a hyphen, so no user's bot in an old save is taken for this one.
        ready.setdefault("quick-ismcts", ISMCTS(game, budget=QUICK_BUDGET))
        ready.setdefault("ismcts", ISMCTS(game))
    ready.setdefault("random", random_bot)
    return ready
