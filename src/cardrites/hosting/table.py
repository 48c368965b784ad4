"""What happens between the rules and the people at a table."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from typing import Generic, Literal, Protocol, TypeVar, final, overload

import attrs

from cardrites import catalog
from cardrites.core.errors import FormatError, IllegalAction, InvalidArgument
from cardrites.core.game.events import Event
from cardrites.core.game.protocols import A, Bot, Game, GameState, S, V
from cardrites.core.records.playing import MOST_ACTIONS, BotError, Bots, ask_bot, listed_bots
from cardrites.core.records.record import (
    Record,
    WithEvents,
    facts_of,
    papers_of,
    with_facts,
    with_papers,
)
from cardrites.core.validation import as_bool, as_instance, as_int, one_of
from cardrites.core.wording import listed, quoted
from cardrites.hosting.answers import Choice, News, Pending
from cardrites.hosting.picks import chosen_pick, early_pick, is_withdrawal, without_lapsed_picks
from cardrites.hosting.players import HUMAN, by_kind, kind_of, names_for, ready_bots
from cardrites.hosting.referee import Referee, stale
from cardrites.hosting.seating import check_someone_names_cards, saved_sitting, seated
from cardrites.hosting.sitting import Sitting, with_sitting, without_sitting
from cardrites.hosting.writing import with_question, written
from cardrites.packs.marks import pack_warning, with_pack_noted
from cardrites.pages import Book, Guide, Hint, Page
from cardrites.pages.guides import guide_of
from cardrites.pages.paging import Reader, events_for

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
        pack: Prose to use in place of ours, from the game's `load_pack`. The save names it, and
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
    _bots: Mapping[str, Bot[V, A]] = attrs.field(eq=False)
    _guide: Guide[S, A, V] = attrs.field(eq=False)
    _pack: object = attrs.field(eq=False)
    _follow: bool = attrs.field(eq=False)
    _pack_warning: str = attrs.field(eq=False)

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
        sitting, bots = seated(record, seats)
        check_someone_names_cards(record, sitting)
        sitting = attrs.evolve(sitting, allow_undo=as_bool(allow_undo, "allow_undo"))
        self._open(record, sitting, bots, pack, follow)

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
        if self._guide.steward.holds(self._record):
            due = [seat for seat in self.people if self.page(seat).offers]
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
        view, names = self.view(seat), self.names(seat)
        choices = []
        for action in self._referee.actions(self._seat(seat)):
            offer = self._guide.offer(view, action, names)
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
        viewer, point = self._viewer(seat), self._referee.now
        steps = None if since is None else self._referee.steps_since(since)
        from_start = steps is None
        if steps is None:
            steps = point.steps
        events = events_for(self._guide, self._record, viewer, steps)
        if steps > 0 and self._guide.steward.holds(self._record):
            # The last step's events are held back, so the next news must include that step.
            point = attrs.evolve(point, steps=point.steps - 1)
        return News(events, str(point), from_start)

    def page(self, seat: int | None, *, step: int | None = None) -> Page:
        """Return all that a seat sees and may do.

        Args:
            seat: Whose page it is, or `None` for a spectator's.
            step: To look back, a number of steps from 0 to the present page's `step`. You then get
                the page as it stood after that step, with that step's news, and with no offers
                and no fields.
        """
        referee = self._referee
        reader = Reader(self._guide, self._pack, self._viewer(seat), self.names(seat))
        if step is not None:
            last = referee.now.steps
            return reader.past_page(self._record.undo(last - as_int(step, "step", 0, last)))
        plays = seat in self.people
        return reader.present_page(
            self._record,
            recent_steps=referee.steps_since_choice(seat),
            plays=plays,
            actions=referee.actions_to_ask(seat) if seat is not None and plays else (),
            taken=self._sitting.guide_steps_of(seat),
            status=referee.status(seat),
            warning=self._pack_warning,
        )

    def pages(self, seat: int | None, since: str) -> tuple[Page, ...]:
        """Return a seat's page after each step since a `point`, to show the steps one at a time.

        If there has been an undo since that point, you get just the page after the last step.
        """
        last, steps = self._referee.now.steps, self._referee.steps_since(since)
        first = last if steps is None else last - steps + 1
        return tuple(self.page(seat, step=step) for step in range(first, last + 1))

    def hint(self, seat: int) -> Hint[A]:
        """Advise a seat, from its view alone.

        Raises:
            IllegalAction: If the seat has nothing to decide, or the game has no bot to ask.
        """
        actions = self._referee.actions(self._seat(seat))
        if not actions:
            raise IllegalAction("not_your_turn", "you have nothing to decide now")
        return self._guide.hint(self.view(seat), actions, self.names(seat))

    def writing(self, seat: int) -> Mapping[str, str]:
        """Return what a seat has written, as a text for the key of each field."""
        return self._record.writing(self._seat(seat))

    def journal(self, seat: int) -> Book:
        """Return a seat's journal, which has no other seat's writing.

        Raises:
            InvalidArgument: If the game has no journal, or has none yet.
        """
        seat = self._seat(seat)
        return self._guide.journal(self._record, {seat: self.names()[seat]}, self._pack)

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
        if self._sitting.pick_of(seat) is not None:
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
        record, sitting, seat = self._record, self._sitting, self._seat(seat)
        self._referee.check_may_move(seat, at)
        if self._guide.steward.holds(record):
            first = self.page(seat).question
            raise IllegalAction("wrong_phase", f"something else comes first: {first}")
        if sitting.pick_of(seat) is not None:
            reason = "you have already picked, and the others have not"
            raise IllegalAction("already_picked", reason)
        if seat != record.state.to_act and (early := self._referee.actions(seat)):
            pick = chosen_pick(record.game, early, action)
            return self._changed(record, sitting.with_pick(seat, pick))
        return self._changed(record.apply(action, seat=seat), sitting.after_move(seat))

    def choose(self, seat: int, key: str, *, at: str | None = None) -> Table[S, A, V]:
        """Take one of the offers on a seat's page.

        Args:
            seat: Who asks.
            key: The offer's `key`. If no offer has this key, it is tried as an action's notation.
            at: The table's `point` when the player last looked, as for `move`.

        Raises:
            IllegalAction: If the choice is refused.
        """
        self._referee.check_may_move(self._seat(seat), at)
        key = as_instance(key, str, "an offer's key")
        page = self.page(seat)
        offer = next((offer for offer in page.offers if offer.key == key), None)
        if offer is None:
            self._referee.refuse_closed_step(page, key, at)
        if offer is None or not offer.step:
            return self.move(seat, key, at=at)
        record = self._guide.steward.take(self._record, seat, offer)
        sitting = self._sitting_for(record)
        if len(record.actions) > len(self._record.actions):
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
        record = written(self._guide.steward, self._record, self._seat(seat), key, text, was)
        if record is self._record:
            return self
        if not self.writing(seat).get(key, "").strip():
            # Until it has a word, a piece answers whatever its field now asks.
            record = with_question(record, seat, key, "")
            fields = self._with(record, self._sitting, self._bots).page(seat).fields
            asked = next((field.question for field in fields if field.key == key), "")
            return self.with_record(with_question(record, seat, key, asked))
        return self._changed(record, self._sitting)

    def undo(self, seat: int, *, at: str | None = None, agreed: bool = False) -> Table[S, A, V]:
        """Take back the last choice that a person made, and the moves since. Writing is kept.

        Args:
            seat: Who asks.
            at: The table's `point` when the player last looked, as for `move`.
            agreed: Whether all the people have agreed. That allows this one undo, as `allow_undo`
                would.

        Raises:
            IllegalAction: With the code `nothing_to_undo`, `undo_not_allowed` or `stale`.
        """
        record, sitting, seat = self._record, self._sitting, self._seat(seat)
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
        earlier = with_papers(earlier, papers_of(record).moved_back_to(len(earlier.actions)))
        return self._changed(self._guide.steward.after_undo(earlier), sitting)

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
        return self._referee.pending(self._bots)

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
        seat, kind, bots = self._seat(seat), HUMAN, dict(self._bots)
        if bot is not None:
            kind = kind_of(bot, bots)
            bots[kind] = bot
        sitting = self._sitting.with_kind(seat, kind)
        check_someone_names_cards(self._record, sitting)
        return self._with(self._record, sitting, bots)._followed()

    def with_record(self, record: Record[S, A, V]) -> Table[S, A, V]:
        """Go on with a changed record, such as one in which an answer has been written.

        Raises:
            InvalidArgument: If the record is of another game, or of another deal.
        """
        if as_instance(record, Record, "the record").game != self._record.game:
            raise InvalidArgument(f"this table plays {self._record.game!r}, not {record.game!r}")
        if record._start != self._record._start:
            raise InvalidArgument("this record is of another deal: make a new table for it")
        sitting = self._sitting_for(record)
        if record.lines != self._record.lines:
            sitting = attrs.evolve(sitting, taken=())
        record, _ = self._guide.steward.prepare(without_sitting(record), self._pack)
        return self._changed(with_pack_noted(record, self._pack), sitting)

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
        known = by_kind(listed_bots(bots, 1), ready_bots(record.game))
        sitting = saved_sitting(record, known)
        if allow_undo is not None:
            sitting = attrs.evolve(sitting, allow_undo=as_bool(allow_undo, "allow_undo"))
        table: Table[S2, A2, V2] = object.__new__(Table)
        table._open(record, sitting, known, pack, follow)
        return table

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

    # Making tables.

    def _open(
        self,
        record: Record[S, A, V],
        sitting: Sitting,
        bots: Mapping[str, Bot[V, A]],
        pack: object,
        follow: bool,
    ) -> None:
        guide, warning = guide_of(record.game), pack_warning(record, pack)
        record, prose = guide.steward.prepare(without_sitting(record), pack)
        record = with_pack_noted(record, pack)
        for seat, pick in sitting.early:
            if early_pick(record.game, record.state, seat, pick) is None:
                raise FormatError(f"seat {seat} can't have picked {quoted(pick)} early")
        setting = (guide, prose, as_bool(follow, "follow"), warning)
        self.__attrs_init__(record, sitting, bots, *setting)
        # A bot may have the first move, and a constructor can't return another table.
        ready = self._followed()
        self.__attrs_init__(ready._record, ready._sitting, bots, *setting)

    def _reopened(self, text: bytes) -> Table[S, A, V]:
        """Read another save of this deal, with this table's bots and settings."""
        record = Record.loads(text, self._record.game)
        if record._start != self._record._start:
            raise InvalidArgument("this save is of another deal")
        sitting = saved_sitting(record, self._bots)
        sitting = attrs.evolve(sitting, allow_undo=self._sitting.allow_undo)
        table: Table[S, A, V] = object.__new__(Table)
        table._open(record, sitting, self._bots, self._pack, self._follow)
        return table

    def _with(
        self, record: Record[S, A, V], sitting: Sitting, bots: Mapping[str, Bot[V, A]]
    ) -> Table[S, A, V]:
        table: Table[S, A, V] = object.__new__(Table)
        setting = (self._guide, self._pack, self._follow, self._pack_warning)
        table.__attrs_init__(record, sitting, bots, *setting)
        return table

    def _with_follow(self, follow: bool) -> Table[S, A, V]:
        """Return this table with another setting of `follow`. No pending step is taken."""
        table = self._with(self._record, self._sitting, self._bots)
        object.__setattr__(table, "_follow", follow)
        return table

    def _changed(self, record: Record[S, A, V], sitting: Sitting) -> Table[S, A, V]:
        if facts_of(record).unfinished and record.lines != self._record.lines:
            record = with_facts(record, attrs.evolve(facts_of(record), unfinished=None))
        return self._with(record, without_lapsed_picks(sitting, record), self._bots)._followed()

    def _advanced(self, pending: Pending[A, V], action: A | str | None) -> Table[S, A, V]:
        if action is None:
            if pending.bot is None:
                action = pending.actions[0]
            else:
                action = ask_bot(self._record, pending.seat, pending.bot, pending.rng)
        record = self._record.apply(action)
        if pending.bot is None and record.actions[-1] != pending.actions[0]:
            raise IllegalAction("not_legal", "this seat has already picked another action")
        sitting = without_lapsed_picks(self._sitting.after_move(pending.seat), record)
        return self._with(record, sitting, self._bots)

    def _followed(self) -> Table[S, A, V]:
        """Take every pending step, at a table that follows."""
        table = self
        for _ in range(MOST_ACTIONS):
            if not self._follow or (pending := table.pending) is None:
                return table
            table = table._advanced(pending, None)
        reason = f"the game has gone on for {MOST_ACTIONS:,} actions with no person's choice"
        raise BotError(f"{reason}: make the table with follow=False", table.record)

    def _sitting_for(self, record: Record[S, A, V]) -> Sitting:
        """Return the sitting for a changed record. If a step was taken back, that is an undo."""
        lines = self._record.lines
        if record.lines[: len(lines)] != lines:
            return self._sitting.after_going_back()
        return self._sitting

    @property
    def _referee(self) -> Referee[S, A, V]:
        return Referee(self._record, self._sitting, self._guide, self._follow)

    def _seat(self, seat: int) -> int:
        return as_int(seat, "seat", 0, len(self._sitting.players) - 1)

    def _viewer(self, seat: int | None) -> int | None:
        return None if seat is None else self._seat(seat)
