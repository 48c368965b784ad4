"""What happens between the rules and the people at a table."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Container, Mapping, Sequence
from typing import Generic, Literal, Protocol, TypeVar, final, overload

import attrs

from cardrites import catalog
from cardrites.core.errors import FormatError, IllegalAction, InvalidArgument
from cardrites.core.game.events import Event
from cardrites.core.game.protocols import A, Bot, Game, GameState, S, V
from cardrites.core.records.playing import Bots, ask_bot, bot_rng, listed_bots
from cardrites.core.records.record import Record, WithEvents
from cardrites.core.rng import Rng
from cardrites.core.validation import as_bool, as_instance, as_int, as_tuple, one_of
from cardrites.core.wording import listed, quoted
from cardrites.hosting.answers import Choice, News, Pending
from cardrites.hosting.picks import chosen_pick, early_actions, has_yet_to_pick, is_withdrawal
from cardrites.hosting.players import HUMAN, Player, by_kind, kind_of, names_for, ready_bots
from cardrites.hosting.sitting import (
    SEATS_LABEL,
    Sitting,
    sitting_in,
    with_sitting,
    without_sitting,
)
from cardrites.hosting.undoing import Undo, plan_undo
from cardrites.hosting.writing import with_writing_of, written
from cardrites.pages import Guide, Hint, Journal, Page
from cardrites.pages.guides import guide_of
from cardrites.pages.paging import Reader, events_for, waiting_status

S2 = TypeVar("S2", bound=GameState)
A2 = TypeVar("A2")
V2 = TypeVar("V2")
E = TypeVar("E", bound=Event, covariant=True)

_POINT = re.compile(r"([0-9]{1,9})\.([0-9]{1,9})")


class _TableWithEvents(Protocol[E]):
    @property
    def record(self) -> WithEvents[E]: ...


@final
@attrs.frozen(init=False, repr=False)
class Table(Generic[S, A, V]):
    """A game with people and bots in its seats. Like a record, it is immutable and secret.

    A method that changes the game returns a new table. A method that takes a `seat` tells no more
    than that seat may know.

    Args:
        game: A game to deal from a new seed, or a record to go on with.
        seats: For each seat, a person's name, a bot, or `None` for the game's usual bot. By
            default, they are those that a saved record names, or else a person against bots.
        allow_undo: Between several people, let an undo take back a seen card or another's move.
        pack: The prose, for a game that takes a pack.
        follow: Whether the bots' moves and the forced moves follow each change at once. If false,
            the host takes each with `advance`, and those that the guide names wait for a person.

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
        bots = ready_bots(record.game)
        if seats is None and any(note.label == SEATS_LABEL for note in record.notes):
            sitting = _saved_sitting(record, bots)
        else:
            if seats is None:
                seats = ["", *[None] * (record.game.players - 1)]
            usual = next(iter(bots.values()))
            named = () if isinstance(seats, str) else as_tuple(seats, "the seats")
            given = [usual if seat is None else seat for seat in named]
            bots = by_kind((seat for seat in given if not isinstance(seat, str)), bots)
            if len(given) != record.game.players:
                needed = f"the game needs {record.game.players} seats"
                raise InvalidArgument(f"{needed}, not {quoted(seats)}")
            sitting = Sitting(tuple(_player(seat, bots) for seat in given))
        if as_bool(allow_undo, "allow_undo"):
            sitting = attrs.evolve(sitting, allow_undo=True)
        self._open(record, sitting, bots, pack, follow)

    # What there is to know.

    @property
    def record(self) -> Record[S, A, V]:
        """The game so far, with every hidden card. It has no early pick until that one's turn."""
        return self._record

    @property
    def point(self) -> str:
        """Names this moment of the game, for `since` and `at`. Writing does not change it."""
        return f"{self._sitting.undos}.{self._steps}"

    @property
    def people(self) -> tuple[int, ...]:
        """The seats that people play."""
        return self._sitting.people

    @property
    def waiting_for(self) -> tuple[int, ...]:
        """The people who can decide now. In Dream's opening there may be several."""
        return tuple(seat for seat in self.people if self._choices_of(seat))

    def at_screen(self, holder: int | None) -> int | None:
        """Say who should have a screen that the people share, given who has it now."""
        if len(self.people) == 1:
            return self.people[0]
        due: Sequence[int] = self.waiting_for
        if self._guide.holds(self._record):
            due = [seat for seat in self.people if self.page(seat).offers]
        if due and holder not in due:
            return due[0]
        return holder if holder in self.people else None

    def is_alone(self, seat: int) -> bool:
        """Say whether no other person has a seat here, so that this one may be given a save."""
        return {*self.people, *self._sitting.lent} == {self._seat(seat)}

    def names(self, reader: int | None = None) -> list[str]:
        """Name each seat, for `Event.tell`. The seat `reader` is "you"."""
        return names_for(self._sitting.players, reader)

    def view(self, seat: int | None) -> V:
        """Return what a seat may know, or a spectator if it is `None`."""
        return self._record.game.view(self._record.state, self._viewer(seat))

    def choices(self, seat: int | None) -> tuple[Choice[A], ...]:
        """List what a seat may do now, with a label and any warning for each action."""
        actions = () if seat is None else self._actions(self._seat(seat))
        view, names, choices = self.view(seat), self.names(seat), []
        for action in actions:
            offer = self._guide.offer(view, action, names)
            choices.append(Choice(action, offer.label, offer.warning))
        return tuple(choices)

    @overload
    def news(self: _TableWithEvents[E], seat: int | None, since: str | None = None) -> News[E]: ...
    @overload
    def news(self, seat: int | None, since: str | None = None) -> News[Event]: ...
    def news(self, seat: int | None, since: str | None = None) -> News[Event]:
        """Tell a seat all that it has seen since a `point` or, for `None`, since the deal."""
        viewer, steps = self._viewer(seat), self._steps_since(since)
        events = events_for(
            self._guide, self._record, viewer, self._steps if steps is None else steps
        )
        point = self.point
        if self._steps and steps != 0 and self._guide.holds(self._record):
            point = f"{self._sitting.undos}.{self._steps - 1}"
        return News(events, point, steps is None)

    def page(self, seat: int | None, *, step: int | None = None) -> Page:
        """Return all that a seat sees and may do, or a spectator if it is `None`.

        With `step`, it is the page as it stood after so many steps. That page has only that step's
        news, and has no offers and no fields.
        """
        reader = Reader(self._guide, self._pack, self._viewer(seat), self.names(seat))
        if step is not None:
            back = self._steps - as_int(step, "step", 0, self._steps)
            return reader.past_page(self._record.undo(back))
        plays = seat in self.people
        return reader.present_page(
            self._record,
            recent_steps=self._steps_since_choice(seat),
            plays=plays,
            actions=self._choices_of(seat) if seat is not None and plays else (),
            taken=[step for taker, step in self._sitting.taken if taker == seat],
            status=self._status(seat),
        )

    def pages(self, seat: int | None, since: str) -> tuple[Page, ...]:
        """Return a seat's page after each step since a `point`, to show the steps one at a time.

        If the game has gone back since that point, there is just the page after its last step.
        """
        steps = self._steps_since(as_instance(since, str, "a point"))
        first = self._steps if steps is None else self._steps - steps + 1
        return tuple(self.page(seat, step=step) for step in range(first, self._steps + 1))

    def hint(self, seat: int) -> Hint[A]:
        """Advise a seat that must decide, from its view alone."""
        if not (actions := self._actions(self._seat(seat))):
            raise IllegalAction("not_your_turn", "you have nothing to decide now")
        return self._guide.hint(self.view(seat), actions, self.names(seat))

    def writing(self, seat: int) -> Mapping[str, str]:
        """Return the text of each piece that a seat has written, by its field's key."""
        return self._guide.writing(self._record, self._seat(seat))

    def journal(self, seat: int) -> Journal:
        """Return a seat's journal, which has no other seat's writing.

        Raises:
            InvalidArgument: If the game has no journal, or has none yet.
        """
        seat = self._seat(seat)
        return self._guide.journal(self._record, {seat: self.names()[seat]}, self._pack)

    def confirmation(
        self, seat: int, request: Literal["undo", "resign"], *, agreed: bool = False
    ) -> str:
        """Say what a seat should be asked to confirm before `undo` or `resign`. It may be nothing.

        Raises:
            IllegalAction: If the request would be refused.
        """
        seat = self._seat(seat)
        if one_of(request, ("undo", "resign"), "a request to confirm") == "resign":
            self._resigned(seat)
            return "You will be out of the game."
        if self._sitting.pick_of(seat) is not None:
            return ""
        return " ".join(self._plan_undo(seat, agreed).costs(seat, self.names(seat)))

    # What a person may do.

    def move(self, seat: int, action: A | str, *, at: str | None = None) -> Table[S, A, V]:
        """Take a seat's action, or its text.

        Args:
            seat: Who asks.
            action: What they do.
            at: The `point` that they saw. A request that is repeated, or is late, is then refused.

        Raises:
            IllegalAction: If it is refused. A late request has the code `stale`.
        """
        record, sitting = self._record, self._sitting
        self._check_request(seat, at)
        if sitting.pick_of(seat) is not None:
            reason = "you have already picked, and the others have not"
            raise IllegalAction("already_picked", reason)
        if seat != record.state.to_act and (early := self._actions(seat)):
            picks = sorted([*sitting.early, (seat, chosen_pick(record.game, early, action))])
            return self._changed(record, attrs.evolve(sitting, early=tuple(picks)))
        return self._changed(record.apply(action, seat=seat), sitting.after_move(seat))

    def choose(self, seat: int, key: str, *, at: str | None = None) -> Table[S, A, V]:
        """Take the offer of a seat's page that has this key. `at` is as for `move`.

        Raises:
            IllegalAction: If it is refused. A key that is no offer's is tried as an action's text.
        """
        self._check_request(seat, at)
        key = as_instance(key, str, "an offer's key")
        page = self.page(seat)
        offer = next((offer for offer in page.offers if offer.key == key), None)
        if offer is None:
            self._check_not_a_step(page, key, at)
        if offer is None or not offer.step:
            return self.move(seat, key, at=at)
        record = self._guide.take(self._record, seat, offer)
        sitting = self._sitting_for(record)
        if len(record.actions) > len(self._record.actions):
            sitting = sitting.after_move(seat)
        return self._changed(record, sitting.after_step(seat, offer.step))

    def write(self, seat: int, key: str, text: str, *, was: str | None = None) -> Table[S, A, V]:
        """Keep a seat's text in the field that has this key.

        Args:
            seat: Who writes.
            key: The field's key.
            text: All that the field now holds.
            was: The text that the writer started from. If the piece has been changed elsewhere
                since, both texts are kept. To tell the writer, compare `writing` with `text`.

        Raises:
            InvalidArgument: If there is no such field, or no room for the text.
        """
        record = written(self._guide, self._record, self._seat(seat), key, text, was)
        return self if record is self._record else self._changed(record, self._sitting)

    def undo(self, seat: int, *, at: str | None = None, agreed: bool = False) -> Table[S, A, V]:
        """Take back the last choice that a person made, and the moves since. Writing is kept.

        Args:
            seat: Who asks.
            at: The `point` that they saw.
            agreed: Whether all the people have agreed, which counts as `allow_undo` for this once.

        Raises:
            IllegalAction: With the code `nothing_to_undo`, `undo_not_allowed` or `stale`.
        """
        record, sitting, seat = self._record, self._sitting, self._seat(seat)
        if sitting.pick_of(seat) is not None:
            self._check_fresh(seat, at)
            return self._changed(record, sitting.after_withdrawal(seat))
        if at is not None and self._steps_since(at) != 0:
            raise _stale()
        plan = self._plan_undo(seat, agreed)
        if is_withdrawal(record, plan.steps):
            sitting = sitting.after_withdrawal(plan.mover)
        else:
            sitting = attrs.evolve(sitting.after_going_back(), early=())
        earlier = self._guide.after_undo(record.undo(plan.steps))
        return self._changed(with_writing_of(self._guide, record, earlier), sitting)

    def resign(self, seat: int) -> Table[S, A, V]:
        """Take a seat out of the game, in a game that allows it, such as Dream."""
        return self._changed(self._resigned(self._seat(seat)), self._sitting.without_pick(seat))

    # What the host may do.

    @property
    def pending(self) -> Pending[A, V] | None:
        """The next step if it needs no person, or else `None`. It is for the host alone."""
        record, state = self._record, self._record.state
        if (seat := state.to_act) is None or self._guide.holds(record):
            return None
        actions, bot = tuple(record.game.legal_actions(state)), None
        if (pick := self._sitting.pick_of(seat)) is not None:
            actions = tuple(action for action in actions if str(action) == pick)
        elif seat in self.people and self._is_choice(state):
            return None
        elif len(actions) > 1:
            bot = self._bots[self._sitting.players[seat].kind]
        # The bot's randomness follows from the step, so saving and loading changes nothing.
        stream = Rng(record.seed or "").split("cardrites.cli").split(record._last.actions)
        return Pending(seat, self.view(seat), actions, bot, bot_rng(stream))

    def advance(self, action: A | str | None = None, *, at: str | None = None) -> Table[S, A, V]:
        """Take the `pending` step.

        Args:
            action: The answer, if the host has got it elsewhere. By default the bot is asked.
            at: The `point` at which the step was pending. A late answer is then refused.

        Raises:
            IllegalAction: With the code `stale` or `nothing_pending`, or if the answer is illegal.
            BotError: If the bot fails. This table stands, so no person's move is lost.
        """
        pending = self.pending
        if at is not None and (pending is None or self._steps_since(at) != 0):
            raise _stale()
        if pending is None:
            raise IllegalAction("nothing_pending", "there is no step that needs no person")
        return self._advanced(pending, action)._followed()

    def hand_over(self, seat: int, bot: Bot[V, A] | None) -> Table[S, A, V]:
        """Let a bot play a seat or, for `None`, a person again. The seat keeps its name."""
        seat, sitting, bots = self._seat(seat), self._sitting, self._bots
        if bot is None:
            kind, lent = HUMAN, sitting.lent - {seat}
        else:
            kind = kind_of(bot, bots)
            bots = {**bots, kind: bot}
            lent = sitting.lent | {seat} if seat in self.people else sitting.lent
        players = list(sitting.players)
        players[seat] = Player(kind, players[seat].name)
        sitting = attrs.evolve(sitting, players=tuple(players), lent=lent)
        return self._with(self._record, sitting, bots)._followed()

    def with_record(self, record: Record[S, A, V]) -> Table[S, A, V]:
        """Go on with a changed record of this game, such as one with an answer written in it."""
        if as_instance(record, Record, "the record").game != self._record.game:
            raise InvalidArgument(f"this table plays {self._record.game!r}, not {record.game!r}")
        if record._start != self._record._start:
            raise InvalidArgument("this record is of another deal: make a new table for it")
        sitting = self._sitting_for(record)
        if record.lines != self._record.lines:
            sitting = attrs.evolve(sitting, taken=())
        record, _ = self._guide.prepare(without_sitting(record), self._pack)
        return self._changed(record, sitting)

    def dumps(self) -> str:
        """Write the whole table as a record with some more notes, which the command can resume."""
        return with_sitting(self._record, self._sitting).dumps()

    @staticmethod
    def loads(
        text: str | bytes,
        game: Callable[[], Game[S2, A2, V2]] | Game[S2, A2, V2],
        *,
        bots: Bots[V2, A2] = (),
        pack: object = None,
        follow: bool = True,
    ) -> Table[S2, A2, V2]:
        """Read what `dumps` wrote, or any record. Give any `bots` of your own that it names.

        A bot is saved by its name, so give namesakes in the order in which they first sat down.
        """
        record = Record.loads(text, game)
        known = by_kind(listed_bots(bots, 1), ready_bots(record.game))
        table: Table[S2, A2, V2] = object.__new__(Table)
        table._open(record, _saved_sitting(record, known), known, pack, follow)
        return table

    @staticmethod
    def restore(
        text: str | bytes, *, pack: object = None, follow: bool = True
    ) -> Table[GameState, object, object]:
        """Read a save of one of our games, whichever it is. `pack` may be the path of a pack."""
        entry = catalog.entry_of_save(text, "For a game of your own, use Table.loads")
        if isinstance(pack, str | os.PathLike):
            pack = entry.load_pack(pack)
        return Table.loads(text, entry.game, pack=pack, follow=follow)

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
        guide = guide_of(record.game)
        record, pack = guide.prepare(without_sitting(record), pack)
        for seat, pick in sitting.early:
            if pick not in map(str, early_actions(record.game, record.state, seat)):
                raise FormatError(f"seat {seat} can't have picked {quoted(pick)} early")
        self.__attrs_init__(record, sitting, bots, guide, pack, as_bool(follow, "follow"))
        ready = self._followed()
        self.__attrs_init__(ready._record, ready._sitting, bots, guide, pack, self._follow)

    def _with(
        self, record: Record[S, A, V], sitting: Sitting, bots: Mapping[str, Bot[V, A]]
    ) -> Table[S, A, V]:
        table: Table[S, A, V] = object.__new__(Table)
        table.__attrs_init__(record, sitting, bots, self._guide, self._pack, self._follow)
        return table

    def _changed(self, record: Record[S, A, V], sitting: Sitting) -> Table[S, A, V]:
        return self._with(record, _with_legal_picks(sitting, record), self._bots)._followed()

    def _advanced(self, pending: Pending[A, V], action: A | str | None) -> Table[S, A, V]:
        if action is None and pending.bot is not None:
            action = ask_bot(self._record, pending.seat, pending.bot, pending.rng)
        record = self._record.apply(pending.actions[0] if action is None else action)
        if pending.bot is None and record.actions[-1] != pending.actions[0]:
            raise IllegalAction("not_legal", "this seat has already picked another action")
        sitting = _with_legal_picks(self._sitting.after_move(pending.seat), record)
        return self._with(record, sitting, self._bots)

    def _followed(self) -> Table[S, A, V]:
        table = self
        while self._follow and (pending := table.pending) is not None:
            table = table._advanced(pending, None)
        return table

    def _sitting_for(self, record: Record[S, A, V]) -> Sitting:
        lines = self._record.lines
        went_back = record.lines[: len(lines)] != lines
        return self._sitting.after_going_back() if went_back else self._sitting

    def _resigned(self, seat: int) -> Record[S, A, V]:
        try:
            return self._record.intervene(f"resign {seat}")
        except IllegalAction as refusal:
            if refusal.code == "bad_notation":
                raise IllegalAction("not_legal", "nobody can resign from this game") from None
            raise

    # Who may do what.

    def _actions(self, seat: int) -> Sequence[A]:
        game, state = self._record.game, self._record.state
        if self._sitting.pick_of(seat) is not None or self._guide.holds(self._record):
            return ()
        if seat == state.to_act:
            return game.legal_actions(state)
        return early_actions(game, state, seat)

    def _choices_of(self, seat: int) -> Sequence[A]:
        """List a person's actions, unless their one action is to be taken for them."""
        state = self._record.state
        return () if seat == state.to_act and not self._is_choice(state) else self._actions(seat)

    def _is_choice(self, state: S) -> bool:
        """Say whether a person who is to act would be asked, and not have the move made."""
        game, seat = self._record.game, state.to_act
        actions = game.legal_actions(state)
        if len(actions) != 1:
            return bool(actions)
        view = game.view(state, seat)
        if not self._follow and self._guide.waits(view, actions[0]):
            return True
        return bool(self._guide.offer(view, actions[0], self.names(seat)).field)

    def _plan_undo(self, seat: int, agreed: bool) -> Undo:
        plan = plan_undo(self._record, self._sitting, self._is_choice)
        if not as_bool(agreed, "agreed"):
            plan.check_allowed(seat, self._sitting)
        return plan

    def _check_request(self, seat: int, at: str | None) -> None:
        self._check_fresh(self._seat(seat), at)
        if seat not in self.people:
            raise IllegalAction("not_your_turn", "a bot is playing this seat")

    def _check_fresh(self, seat: int, at: str | None) -> None:
        if at is None or self._steps_since(at) == 0:
            return
        undos, steps = _read_point(at)
        only_withdrawals = self._sitting.only_others_withdrew(seat, undos)
        in_the_past = steps <= self._steps or undos < self._sitting.undos
        if not (only_withdrawals and in_the_past and has_yet_to_pick(self._record, seat, steps)):
            raise _stale()

    def _check_not_a_step(self, page: Page, key: str, at: str | None) -> None:
        """Refuse a key that is no offer's, unless it may be the text of an action."""
        if at is not None and (page.seat, key) in self._sitting.taken:
            raise _stale()
        verb = key.casefold().split()[:1]
        alike = [offer.step for offer in page.offers if offer.step.split()[:1] == verb]
        if verb and alike and len(key.split()) > 1:
            raise IllegalAction("not_legal", f"that is not open: choose from {listed(alike, 'or')}")
        if self._guide.holds(self._record):
            raise IllegalAction("wrong_phase", f"something else comes first: {page.question}")

    def _status(self, seat: int | None) -> str:
        state, names = self._record.state, self.names(seat)
        if state.to_act is None:
            return ""
        picked = ""
        if seat is not None and (pick := self._sitting.pick_of(seat)) is not None:
            actions = early_actions(self._record.game, state, seat)
            action = next(action for action in actions if str(action) == pick)
            picked = self._guide.offer(self.view(seat), action, names).label
        return waiting_status(self.waiting_for or [state.to_act], names, picked)

    # Counting steps and seats.

    @property
    def _steps(self) -> int:
        return self._record._last.steps

    def _steps_since(self, point: str | None) -> int | None:
        """Count the steps since a point, or give `None` if the game has gone back since."""
        if point is None:
            return None
        undos, steps = _read_point(point)
        return (
            self._steps - steps if undos == self._sitting.undos and steps <= self._steps else None
        )

    def _steps_since_choice(self, seat: int | None) -> int:
        """Count the steps from a seat's last real choice on. A spectator gets about one round."""
        if seat is None:
            return min(self._steps, self._record.game.players)
        for steps, link in enumerate(self._record._last.backwards(), 1):
            before = link.came_by[0] if link.came_by else link
            acted = before.actions < link.actions and before.state.to_act == seat
            if acted and self._is_choice(before.state):
                return steps
        return self._steps

    def _seat(self, seat: int) -> int:
        return as_int(seat, "seat", 0, len(self._sitting.players) - 1)

    def _viewer(self, seat: int | None) -> int | None:
        return None if seat is None else self._seat(seat)


def _player(seat: str | Bot[V, A], bots: Mapping[str, Bot[V, A]]) -> Player:
    return Player(HUMAN, seat) if isinstance(seat, str) else Player(kind_of(seat, bots))


def _with_legal_picks(sitting: Sitting, record: Record[S, A, V]) -> Sitting:
    for seat, pick in sitting.early:
        if pick not in map(str, early_actions(record.game, record.state, seat)):
            sitting = sitting.without_pick(seat)
    return sitting


def _saved_sitting(record: Record[S, A, V], bots: Container[str]) -> Sitting:
    sitting = sitting_in(record, None, None)
    for player in sitting.players:
        if player.kind != HUMAN and player.kind not in bots:
            advice = "give it to Table.loads, in bots="
            raise FormatError(f"this table has a bot of its own, {quoted(player.kind)}: {advice}")
    return sitting


def _read_point(point: str) -> tuple[int, int]:
    """Return how many undos and how many steps a point comes after."""
    if (parts := _POINT.fullmatch(as_instance(point, str, "a point"))) is None:
        raise InvalidArgument(f"{quoted(point)} is not a point of a table")
    return int(parts[1]), int(parts[2])


def _stale() -> IllegalAction:
    return IllegalAction("stale", "the game has moved on since then: look again")
