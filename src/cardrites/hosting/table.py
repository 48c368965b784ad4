"""What happens between the rules and the people at a table."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Generic, Literal, Protocol, TypeVar, final, overload

import attrs

from cardrites import catalog
from cardrites.core.errors import IllegalAction, InvalidArgument
from cardrites.core.game.events import Event
from cardrites.core.game.protocols import A, Bot, Game, GameState, ResamplingGame, S, V
from cardrites.core.records.players import HUMAN, names_for
from cardrites.core.records.playing import MOST_ACTIONS, BotError, Bots, ask_bot, listed_bots
from cardrites.core.records.record import (
    Record,
    WithEvents,
    facts_of,
    goes_on_from,
    is_same_deal,
    papers_of,
    with_facts,
    with_papers,
)
from cardrites.core.records.sitting import Sitting, with_sitting, without_sitting
from cardrites.core.validation import as_bool, as_instance, as_int, one_of
from cardrites.core.wording import listed
from cardrites.hosting.picks import chosen_pick, is_withdrawal, without_lapsed_picks
from cardrites.hosting.referee import Referee, stale
from cardrites.hosting.seating import (
    Setup,
    check_someone_names_cards,
    kind_of,
    opened,
    seated,
    seated_as_saved,
)
from cardrites.hosting.values import Choice, News, Pending
from cardrites.hosting.writing import with_question_asked, written
from cardrites.packs.entries import theme_of
from cardrites.packs.marks import with_pack_noted
from cardrites.pages import Book, Guide, Hint, Page, Steward
from cardrites.pages.parts import UNDO_STEP
from cardrites.pages.theming import refusing_in

S2 = TypeVar("S2", bound=GameState)
A2 = TypeVar("A2")
V2 = TypeVar("V2")
E = TypeVar("E", bound=Event, covariant=True)


class _TableWithEvents(Protocol[E]):
    @property
    def record(self) -> WithEvents[E]: ...


@final
@attrs.frozen(init=False, repr=False)
class Table(Generic[S, A, V]):
    """A game with people and bots in its seats. Like a record, it is immutable and secret.

    A method that changes the game returns a new table. A method that takes a `seat` tells no more
    than that seat may know, so its result is safe to send to that player. Such a method raises
    `InvalidArgument` for a seat that the game does not have.

    Args:
        game: A game to deal from a new seed, or a record to go on with.
        seats: For each seat, a person's name, a bot, or `None` for the game's usual bot. By
            default, a person in seat 0 plays against bots. A saved record that names its players
            keeps them.
        allow_undo: Whether one of several people may undo another's move, or a move that has
            shown a card, whatever a saved record says. A person who plays alone may always undo.
        pack: A theme to use in place of ours, from the game's `load_pack`. The save names it, and
            a table that opens the save without it, or with another, says so on its pages.
        follow: Whether the table makes the moves that need no person at once, after each change.
            If false, your program takes each of those steps with `advance`.

    Examples:
        >>> from cardrites import Record, dream, hosting
        >>> table = hosting.Table(Record(dream.Game(2), seed=7), ["Ada", dream.bots.heuristic])
        >>> offer = table.page(0).offers[0]
        >>> offer.label
        'Show the Empress'
        >>> table = table.choose(0, offer.key)
    """

    _record: Record[S, A, V]
    _sitting: Sitting
    _setup: Setup[S, A, V] = attrs.field(eq=False)
    # A table never changes, so each seat's present page is made only once.
    _pages: dict[int | None, Page] = attrs.field(eq=False, factory=dict)

    def __init__(
        self,
        game: Game[S, A, V] | Record[S, A, V],
        seats: Sequence[str | Bot[V, A] | None] | None = None,
        *,
        allow_undo: bool = False,
        pack: object = None,
        follow: bool = True,
    ) -> None:
        record = game if isinstance(game, Record) else Record(game)
        if seats is not None:
            sitting, bots = seated(record, seats)
        elif facts_of(record).seats is not None:
            sitting, bots = seated_as_saved(record)
        else:
            sitting, bots = seated(record, ["", *[None] * (record.game.players - 1)])
        check_someone_names_cards(record, sitting)
        ready = _table(*opened(record, sitting, bots, allow_undo, pack, follow))._followed()
        self.__attrs_init__(ready._record, ready._sitting, ready._setup)

    # What there is to know.

    @property
    def record(self) -> Record[S, A, V]:
        """The game so far, with every hidden card.

        A secret pick that a seat made ahead of its turn enters the record when that turn comes.
        """
        return self._record

    @property
    def point(self) -> str:
        """A short text that names this moment of the game. Pass it back as `since` or `at`.

        Each move and each undo changes the point. Writing does not.
        """
        return str(self._referee.now)

    @property
    def people(self) -> tuple[int, ...]:
        """The seats that people play."""
        return self._sitting.people

    @property
    def waiting_for(self) -> tuple[int, ...]:
        """The seats of the people who can decide now. In Dream's opening there may be several."""
        return self._referee.waiting_for()

    def at_screen(self, holder: int | None) -> int | None:
        """Say which seat should have a screen that the people share.

        Args:
            holder: The seat that has the screen now, or `None`. That seat keeps the screen unless
                the game is waiting only for other people.
        """
        if len(self.people) == 1:
            return self.people[0]
        due: Sequence[int] = self.waiting_for
        if self._referee.is_held:
            due = [seat for seat in self.people if self._page(seat).offers]
        if due and holder not in due:
            return due[0]
        return holder if holder in self.people else None

    def is_alone(self, seat: int) -> bool:
        """Say whether this seat's person is the only one here. Only then is a save safe to give."""
        return self._sitting.peoples_seats == {self._seat(seat)}

    def names(self, reader: int | None = None) -> list[str]:
        """Return a name for each seat, as `Event.tell` takes. The seat `reader` is "you"."""
        return names_for(self._sitting.players, reader)

    def view(self, seat: int | None) -> V:
        """Return what a seat may know. For `None`, return what a spectator may know."""
        return self._record.game.view(self._record.state, self._viewer(seat))

    def choices(self, seat: int | None) -> tuple[Choice[A], ...]:
        """List what a seat may do now, with a label and any warning for each action."""
        if seat is None:
            return ()
        view, reader = self.view(seat), self._referee.reader(seat)
        choices = []
        for action in self._referee.actions(seat):
            offer = reader.offer(view, action)
            choices.append(Choice(action, offer.label, offer.warning))
        return tuple(choices)

    @overload
    def news(self: _TableWithEvents[E], seat: int | None, since: str | None = None) -> News[E]: ...
    @overload
    def news(self, seat: int | None, since: str | None = None) -> News[Event]: ...
    def news(self, seat: int | None, since: str | None = None) -> News[Event]:
        """Return the events that a seat has yet to be told.

        Args:
            seat: Who is to be told, or `None` for a spectator.
            since: The `point` of the last news that this seat got. With no point, or if there has
                been an undo since, the news begins at the deal.
        """
        return self._referee.news(self._viewer(seat), since)

    def page(self, seat: int | None, *, step: int | None = None) -> Page:
        """Return all that a seat sees and may do.

        Args:
            seat: Whose page it is, or `None` for a spectator's.
            step: To look back, a number of steps from 0 to the present page's `step`. You then get
                the page as it stood after that step, with that step's news, and with no offers
                and no fields.
        """
        seat = self._viewer(seat)
        if step is None:
            return self._page(seat)
        last = self._referee.now.steps
        earlier = self._record.undo(last - as_int(step, "step", 0, last))
        return self._referee.reader(seat).past_page(earlier)

    def pages(self, seat: int | None, since: str) -> tuple[Page, ...]:
        """Return a seat's page after each step since a `point`, to show the steps one at a time.

        If there has been an undo since that point, you get just the page after the last step.
        """
        last, steps = self._referee.now.steps, self._referee.steps_since(since)
        first = last if steps is None else last - steps + 1
        return tuple(self.page(seat, step=step) for step in range(first, last + 1))

    @property
    def gives_hints(self) -> bool:
        """Whether the game has anything to base a `hint` on, such as a bot."""
        guide = self._setup.guide
        is_own = type(guide).hint is not Guide.hint
        return is_own or bool(guide.bots()) or isinstance(guide.game, ResamplingGame)

    def hint(self, seat: int) -> Hint[A]:
        """Advise a seat, from its view alone.

        Raises:
            IllegalAction: If the seat has nothing to decide, or the game has no bot to ask.
        """
        actions = self._referee.actions(self._seat(seat))
        if not actions:
            raise IllegalAction("not_your_turn", "you have nothing to decide now")
        hint = self._referee.reader(seat).hint(self.view(seat), actions)
        offers = self._page(seat).offers
        if offers and not any(offer.action for offer in offers):
            # The reason would speak of a decision that the page has not come to.
            return Hint(hint.action, f"There is nothing to weigh yet. {offers[0].label}.")
        return hint

    def writing(self, seat: int) -> Mapping[str, str]:
        """Return what a seat has written, as a text for the key of each field."""
        return self._record.writing(seat)

    def journal(self, seat: int) -> Book:
        """Return a seat's journal, which has no other seat's writing.

        Raises:
            InvalidArgument: If the game has no journal, or has none yet.
        """
        seat = self._seat(seat)
        names = {seat: self._sitting.writer(seat)}
        return self._setup.guide.journal(self._record, names, self._setup.pack)

    def confirmation(
        self, seat: int, request: Literal["undo", "resign"], *, agreed: bool = False
    ) -> str:
        """Return the warning that a seat should see before it undoes or resigns.

        The warning is empty if the request costs nothing. `agreed` is as for `undo`.

        Raises:
            IllegalAction: If the request would be refused.
        """
        seat = self._seat(seat)
        if one_of(request, ("undo", "resign"), "a request to confirm") == "resign":
            self._referee.after_resigning(seat)
            return "You will be out of the game."
        if self._has_own_undo(seat) or self._sitting.pick_of(seat) is not None:
            return ""
        undo = self._referee.allowed_undo(seat, agreed=as_bool(agreed, "agreed"))
        return " ".join(undo.costs(seat, self.names(seat)))

    # What a person may do.

    def move(self, seat: int, action: A | str, *, at: str | None = None) -> Table[S, A, V]:
        """Take a seat's action.

        Args:
            seat: Who asks.
            action: The action, or its notation.
            at: The table's `point` when the player last looked. If the game has moved on since,
                the move is refused. So a button that is clicked twice makes only one move.

        Raises:
            IllegalAction: If the move is refused. A late move has the code `stale`.
        """
        seat = self._seat(seat)
        self._referee.check_may_move(seat, at)
        return self._moved(seat, action)

    def choose(self, seat: int, key: str, *, at: str | None = None) -> Table[S, A, V]:
        """Take one of the offers on a seat's page.

        Args:
            seat: Who asks.
            key: The offer's `key`. If no offer has this key, it is tried as an action's notation.
            at: The table's `point` when the player last looked, as for `move`.

        Raises:
            IllegalAction: If the choice is refused.
        """
        seat, key = self._seat(seat), as_instance(key, str, "an offer's key")
        self._referee.check_may_move(seat, at)
        page = self._page(seat)
        offer = next((offer for offer in page.offers if offer.key == key), None)
        if offer is None:
            self._referee.refuse_closed_step(page, key, at)
        if offer is None or not offer.step:
            return self._moved(seat, key)
        with refusing_in(theme_of(self._setup.pack)):
            record = self._steward.take(self._record, seat, offer)
        sitting = self._sitting_for(record)
        if record.history[-1].actions > self._record.history[-1].actions:
            sitting = sitting.after_move(seat)
        return self._changed(record, sitting.after_guide_step(seat, offer.step))

    def write(self, seat: int, key: str, text: str, *, was: str | None = None) -> Table[S, A, V]:
        """Keep a seat's text in the field that has this key.

        Args:
            seat: Who writes.
            key: The field's key.
            text: All that the field now holds.
            was: The text that the writer started from. If the field has since been changed
                elsewhere, as in a second tab, both texts are kept whole. You can tell that this
                has happened, as `writing` then differs from `text`.

        Raises:
            InvalidArgument: If there is no such field, or no room for the text.
        """
        seat = self._seat(seat)
        record = written(self._steward, self._record, seat, key, text, was)
        if record is self._record:
            return self
        if self._record.writing(seat).get(key, "").strip():
            return self._changed(record, self._sitting)
        asked = with_question_asked(Referee(record, self._sitting, self._setup), seat, key)
        return self._prepared(asked, self._sitting)

    def undo(self, seat: int, *, at: str | None = None, agreed: bool = False) -> Table[S, A, V]:
        """Take back the last choice that a person made, and the moves since. Writing is kept.

        If the seat's page offers a guide's step that is named `undo`, that step is taken instead.

        Args:
            seat: Who asks.
            at: The table's `point` when the player last looked, as for `move`.
            agreed: Whether all the people have agreed. That allows this one undo, as `allow_undo`
                would.

        Raises:
            IllegalAction: With the code `nothing_to_undo`, `undo_not_allowed` or `stale`.
        """
        record, sitting, seat = self._record, self._sitting, self._seat(seat)
        if self._has_own_undo(seat):
            return self.choose(seat, UNDO_STEP, at=at)
        if sitting.pick_of(seat) is not None:
            self._referee.check_only_others_picked(seat, at)
            return self._changed(record, sitting.after_withdrawal(seat))
        self._referee.check_nothing_happened(at)
        plan = self._referee.allowed_undo(seat, agreed=as_bool(agreed, "agreed"))
        if is_withdrawal(record, plan.steps):
            sitting = sitting.after_withdrawal(plan.mover)
        else:
            sitting = attrs.evolve(sitting.after_going_back(), early=())
        earlier = record.undo(plan.steps)
        earlier = with_papers(earlier, papers_of(record).moved_back_to(earlier.history[-1].actions))
        return self._changed(self._steward.after_undo(earlier), sitting)

    def resign(self, seat: int) -> Table[S, A, V]:
        """Take a seat out of the game.

        Raises:
            IllegalAction: If the seat is already out, or the game allows no resigning. Dream allows
                it, and Star Maker does not.
        """
        record = self._referee.after_resigning(self._seat(seat))
        return self._changed(record, self._sitting.without_pick(seat))

    # What the host may do.

    @property
    def pending(self) -> Pending[A, V] | None:
        """The next step if it needs no person, or else `None`. It is for the host alone."""
        return self._referee.pending()

    def advance(self, action: A | str | None = None, *, at: str | None = None) -> Table[S, A, V]:
        """Take the `pending` step.

        Args:
            action: The bot's choice, if you have asked the bot yourself. By default the table asks.
            at: The `point` at which the step was pending. If the game has moved on since, the
                action is refused.

        Raises:
            IllegalAction: With the code `stale` or `nothing_pending`, or if the action is illegal.
            BotError: If the bot fails. This table is unchanged, so no person's move is lost.
        """
        pending = self.pending
        if pending is None and at is not None:
            raise stale()
        self._referee.check_nothing_happened(at)
        if pending is None:
            raise IllegalAction("nothing_pending", "there is no step that needs no person")
        return self._advanced(pending, action)._followed()

    def hand_over(self, seat: int, bot: Bot[V, A] | None) -> Table[S, A, V]:
        """Let a bot play a seat, as when its player has left. The seat keeps its name.

        To give the seat back to a person, pass `None` for the bot.

        Raises:
            InvalidArgument: If the game is played with real cards, and nobody would be left.
        """
        seat, kind, bots = self._seat(seat), HUMAN, dict(self._setup.bots)
        if bot is not None:
            kind = kind_of(bot, bots)
            bots[kind] = bot
        sitting = self._sitting.with_kind(seat, kind)
        check_someone_names_cards(self._record, sitting)
        return _table(self._record, sitting, attrs.evolve(self._setup, bots=bots))._followed()

    def with_record(self, record: Record[S, A, V]) -> Table[S, A, V]:
        """Go on with a changed record, such as one in which an answer has been written.

        Raises:
            InvalidArgument: If the record is of another game, or of another deal.
        """
        if as_instance(record, Record, "the record").game != self._record.game:
            raise InvalidArgument(f"this table plays {self._record.game!r}, not {record.game!r}")
        if not is_same_deal(record, self._record):
            raise InvalidArgument("this record is of another deal: make a new table for it")
        sitting = self._sitting_for(record)
        if not self._has_the_steps_of(record):
            sitting = attrs.evolve(sitting, taken=())
        return self._prepared(without_sitting(record), sitting)

    def dumps(self) -> str:
        """Return the table as a save, with every secret. `loads` and `cardrites resume` read it."""
        return with_sitting(self._record, self._sitting).dumps()

    @staticmethod
    def loads(
        text: str | bytes,
        game: Callable[[], Game[S2, A2, V2]] | Game[S2, A2, V2],
        *,
        bots: Bots[V2, A2] = (),
        allow_undo: bool | None = None,
        pack: object = None,
        follow: bool = True,
    ) -> Table[S2, A2, V2]:
        """Read a save that `dumps` wrote. In the save of a plain record, people get all the seats.

        Args:
            text: The save.
            game: The game that was saved, or its class, as for `Record.loads`.
            bots: Any bots of your own that sat at the table. A save holds only a bot's name, so if
                two bots share a name, give them in the order in which they first sat down.
            allow_undo: As for `Table`. By default it is as the saved table had it.
            pack: As for `Table`.
            follow: As for `Table`.

        Raises:
            FormatError: If the save can't be read, or names a bot that you have not given.
        """
        record = Record.loads(text, game)
        sitting, known = seated_as_saved(record, listed_bots(bots, 1))
        if allow_undo is None:
            allow_undo = sitting.allow_undo
        return _table(*opened(record, sitting, known, allow_undo, pack, follow))._followed()

    @staticmethod
    def restore(
        text: str | bytes,
        *,
        allow_undo: bool | None = None,
        pack: object = None,
        follow: bool = True,
    ) -> Table[GameState, object, object]:
        """Read a save of Dream or of Star Maker, when you don't know which game it holds.

        The arguments are as for `loads`, but `pack` may also be the path of a pack's file.
        """
        entry = catalog.entry_of_save(text, "For a game of your own, use Table.loads")
        if isinstance(pack, str | os.PathLike):
            pack = entry.load_pack(pack)
        return Table.loads(text, entry.game, allow_undo=allow_undo, pack=pack, follow=follow)

    def __repr__(self) -> str:
        return f"<Table of {self._record.game.name}: {listed(self.names())}, at {self.point}>"

    # From here on, the arguments have been checked.

    def _with_follow(self, follow: bool) -> Table[S, A, V]:
        """Return this table with another setting of `follow`. No pending step is taken."""
        return _table(self._record, self._sitting, attrs.evolve(self._setup, follow=follow))

    def _page(self, seat: int | None) -> Page:
        if seat not in self._pages:
            self._pages[seat] = self._referee.page(seat)
        return self._pages[seat]

    def _has_own_undo(self, seat: int) -> bool:
        return any(offer.step == UNDO_STEP for offer in self._page(seat).offers)

    def _moved(self, seat: int, action: A | str) -> Table[S, A, V]:
        record, sitting = self._record, self._sitting
        if self._referee.is_held:
            first = self._page(seat).question
            raise IllegalAction("wrong_phase", f"something else comes first: {first}")
        if sitting.pick_of(seat) is not None:
            reason = "you have already picked, and the others have not"
            raise IllegalAction("already_picked", reason)
        if seat != record.state.to_act and (early := self._referee.actions(seat)):
            pick = chosen_pick(record.game, early, action)
            return self._changed(record, sitting.with_pick(seat, pick))
        with refusing_in(theme_of(self._setup.pack)):
            record = record.apply(action, seat=seat)
        return self._changed(record, sitting.after_move(seat))

    def _prepared(self, record: Record[S, A, V], sitting: Sitting) -> Table[S, A, V]:
        """Go on with a record whose writing is as it would be if its save were opened."""
        record, _ = self._steward.prepare(record, self._setup.pack)
        return self._changed(with_pack_noted(record, self._setup.pack), sitting)

    def _changed(self, record: Record[S, A, V], sitting: Sitting) -> Table[S, A, V]:
        if facts_of(record).unfinished and not self._has_the_steps_of(record):
            record = with_facts(record, attrs.evolve(facts_of(record), unfinished=None))
        return _table(record, without_lapsed_picks(sitting, record), self._setup)._followed()

    def _advanced(self, pending: Pending[A, V], action: A | str | None) -> Table[S, A, V]:
        if action is None:
            if pending.bot is None:
                action = pending.actions[0]
            else:
                action = ask_bot(self._record, pending.seat, pending.bot, pending.rng)
        record = self._record.apply(action)
        if pending.bot is None and record.history[-1].action != pending.actions[0]:
            raise IllegalAction("not_legal", "this seat has already picked another action")
        sitting = without_lapsed_picks(self._sitting.after_move(pending.seat), record)
        return _table(record, sitting, self._setup)

    def _followed(self) -> Table[S, A, V]:
        """Take every pending step, at a table that follows."""
        table = self
        for _ in range(MOST_ACTIONS):
            if not self._setup.follow or (pending := table.pending) is None:
                return table
            table = table._advanced(pending, None)
        reason = f"the game has gone on for {MOST_ACTIONS:,} actions with no person's choice"
        raise BotError(f"{reason}: make the table with follow=False", table.record)

    def _sitting_for(self, record: Record[S, A, V]) -> Sitting:
        """Return the sitting for a changed record. If a step was taken back, that is an undo."""
        if goes_on_from(record, self._record):
            return self._sitting
        return self._sitting.after_going_back()

    def _has_the_steps_of(self, record: Record[S, A, V]) -> bool:
        return goes_on_from(self._record, record) and goes_on_from(record, self._record)

    @property
    def _referee(self) -> Referee[S, A, V]:
        return Referee(self._record, self._sitting, self._setup)

    @property
    def _steward(self) -> Steward[S, A, V]:
        return self._setup.guide.steward

    def _seat(self, seat: int) -> int:
        return as_int(seat, "seat", 0, len(self._sitting.players) - 1)

    def _viewer(self, seat: int | None) -> int | None:
        return None if seat is None else self._seat(seat)


def _table(record: Record[S, A, V], sitting: Sitting, setup: Setup[S, A, V]) -> Table[S, A, V]:
    table: Table[S, A, V] = object.__new__(Table)
    table.__attrs_init__(record, sitting, setup)
    return table
