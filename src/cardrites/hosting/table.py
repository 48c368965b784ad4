"""What happens between the rules and the people at a table."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Mapping, Sequence
from typing import Generic, TypeVar, final

import attrs

from cardrites import dream, starmaker
from cardrites.core.errors import FormatError, IllegalAction, InvalidArgument
from cardrites.core.game.events import Event
from cardrites.core.game.protocols import A, Bot, Game, GameState, S, V
from cardrites.core.records.playing import Bots, ask_bot, bot_rng, listed_bots
from cardrites.core.records.record import Record
from cardrites.core.rng import Rng
from cardrites.core.validation import each, flag, instance, whole
from cardrites.core.wording import listed, quoted
from cardrites.hosting.guides import guide_for
from cardrites.hosting.guides.base import Guide
from cardrites.hosting.players import HUMAN, Player, by_kind, kind_of, names_for
from cardrites.hosting.screens.parts import Choice
from cardrites.hosting.sitting import (
    SEATS_LABEL,
    Sitting,
    sitting_in,
    with_sitting,
    without_sitting,
)
from cardrites.hosting.undoing import Undo, plan_undo
from cardrites.pages import Hint

S2 = TypeVar("S2", bound=GameState)
A2 = TypeVar("A2")
V2 = TypeVar("V2")

_POINT = re.compile(r"([0-9]{1,9})\.([0-9]{1,9})")


@final
@attrs.frozen
class News:
    """What a seat has yet to be told.

    Attributes:
        events: What happened, as that seat saw it.
        point: Where the table is now. Pass it as `since` next time.
        from_start: Whether the events begin at the deal, as they do after an undo.
    """

    events: tuple[Event, ...]
    point: str
    from_start: bool


@final
@attrs.frozen(init=False, repr=False)
class Table(Generic[S, A, V]):
    """A game with people and bots in its seats. Like a record, it is immutable and secret.

    A method that changes the game returns a new table, once the bots and any forced moves have
    followed. A method that takes a `seat` tells no more than that seat may know.

    Args:
        game: A game to deal from a new seed, or a record to go on with.
        seats: A person's name, or a bot, for each seat. By default, they are those that a saved
            record names, or else a person against bots.
        allow_undo: Between several people, let an undo take back a seen card or another's move.
        pack: The prose, for one of our games.
    """

    _record: Record[S, A, V]
    _sitting: Sitting
    _bots: Mapping[str, Bot[V, A]] = attrs.field(eq=False)
    _guide: Guide[S, A, V] = attrs.field(eq=False)
    # A front end that shows each step as it comes takes the steps itself.
    _by_steps: bool = attrs.field(default=False, eq=False)

    def __init__(
        self,
        game: Game[S, A, V] | Record[S, A, V],
        seats: Sequence[str | Bot[V, A]] | None = None,
        *,
        allow_undo: bool = False,
        pack: dream.Pack | starmaker.Pack | None = None,
    ) -> None:
        record = game if isinstance(game, Record) else Record(game)
        guide = guide_for(record, pack)
        record = guide.prepared(record)
        bots, allow_undo = guide.bots, flag(allow_undo, "allow_undo")
        if seats is None and any(note.label == SEATS_LABEL for note in record.notes):
            sitting = _saved_sitting(record, bots)
            sitting = attrs.evolve(sitting, allow_undo=allow_undo or sitting.allow_undo)
        else:
            if seats is None:
                seats = ["", *[next(iter(bots.values()))] * (record.game.players - 1)]
            given = () if isinstance(seats, str) else each(seats, "the seats")
            bots = by_kind((seat for seat in given if not isinstance(seat, str)), bots)
            if len(given) != record.game.players:
                raise InvalidArgument(
                    f"the game needs {record.game.players} seats, not {quoted(seats)}"
                )
            players = (
                Player(HUMAN, s) if isinstance(s, str) else Player(kind_of(s, bots)) for s in given
            )
            sitting = Sitting(tuple(players), allow_undo)
        ready = assemble(record, sitting, bots, guide)._followed()
        self.__attrs_init__(ready._record, ready._sitting, bots, guide)

    @property
    def record(self) -> Record[S, A, V]:
        """The game so far, with every hidden card. It has no early pick until that one's turn."""
        return self._record

    @property
    def point(self) -> str:
        """Where the game is, for `news` and for the `at` of a request. It hides nothing."""
        return f"{self._sitting.undos}.{len(self._record.lines)}"

    @property
    def waiting_for(self) -> tuple[int, ...]:
        """The people who can decide now. In Dream's opening there may be several."""
        return tuple(seat for seat in self._sitting.people if self._actions(seat))

    def names(self, reader: int | None = None) -> list[str]:
        """Name each seat, for `Event.tell`. The seat `reader` is "you"."""
        return names_for(self._sitting.players, reader)

    def view(self, seat: int | None) -> V:
        """Return what a seat may know, or a spectator if it is `None`."""
        return self._record.game.view(self._record.state, self._viewer(seat))

    def choices(self, seat: int | None) -> tuple[Choice[A], ...]:
        """List what a seat may do now, with a label and any warning for each action."""
        actions = () if seat is None else self._actions(self._seat(seat))
        return self._guide.choices(self.view(seat), actions, self.names(seat)) if actions else ()

    def news(self, seat: int | None, since: str | None = None) -> News:
        """Tell a seat all that it has seen since a `point` or, for `None`, since the deal."""
        viewer, steps = self._viewer(seat), self._steps_since(since)
        events = self._record._events(len(self._record.lines) if steps is None else steps)
        return News(tuple(event.seen_by(viewer) for event in events), self.point, steps is None)

    def hint(self, seat: int) -> Hint[A]:
        """Advise a seat that must decide, from its view alone."""
        if not (actions := self._actions(self._seat(seat))):
            raise IllegalAction("not_your_turn", "you have nothing to decide now")
        return self._guide.hint(self.view(seat), actions, self.names(seat))

    def move(self, seat: int, action: A | str, *, at: str | None = None) -> Table[S, A, V]:
        """Take a seat's action, or its text.

        Args:
            seat: Who asks.
            action: What they do.
            at: The `point` that they saw. A request that is repeated, or is late, is then refused.

        Raises:
            IllegalAction: If it is refused. A late request has the code `stale`.
        """
        record, seat = self._record, self._seat(seat)
        steps = 0 if at is None else self._steps_since(at)
        # Others may have picked meanwhile, which changes nothing for a seat that has yet to.
        if (
            steps is None
            or (steps and not self._early_actions(seat, record.undo(steps).state))
            or (steps and not self._early_actions(seat, record.state))
        ):
            raise _stale()
        if seat not in self._sitting.people:
            raise IllegalAction("not_your_turn", "a bot is playing this seat")
        if seat in dict(self._sitting.early):
            raise IllegalAction(
                "already_picked", "you have already picked, and the others have not"
            )
        if seat != record.state.to_act and (early := self._actions(seat)):
            picks = (*self._sitting.early, (seat, self._early_pick(early, action)))
            return self._changed(record, attrs.evolve(self._sitting, early=tuple(sorted(picks))))
        return self._changed(record.apply(action, seat=seat))

    def resign(self, seat: int) -> Table[S, A, V]:
        """Take a seat out of the game, in a game that allows it, such as Dream."""
        try:
            record = self._record.intervene(f"resign {self._seat(seat)}")
        except IllegalAction as refusal:
            if refusal.code == "bad_notation":
                raise IllegalAction("not_legal", "nobody can resign from this game") from None
            raise
        return self._changed(
            record,
            attrs.evolve(
                self._sitting, early=tuple(e for e in self._sitting.early if e[0] != seat)
            ),
        )

    def hand_over(self, seat: int, bot: Bot[V, A] | None) -> Table[S, A, V]:
        """Let a bot play a seat or, for `None`, a person again. The seat keeps its name."""
        players = list(self._sitting.players)
        kind = HUMAN if bot is None else kind_of(bot, self._bots)
        players[seat] = Player(kind, players[self._seat(seat)].name)
        bots = self._bots if bot is None else {**self._bots, kind: bot}
        table = assemble(self._record, self._sitting, bots, self._guide, self._by_steps)
        return table._changed(self._record, attrs.evolve(self._sitting, players=tuple(players)))

    def undo(self, seat: int, *, at: str | None = None) -> Table[S, A, V]:
        """Take back the last choice that a person made, and all that followed it.

        Raises:
            IllegalAction: With the code `nothing_to_undo`, `undo_not_allowed` or `stale`.
        """
        if at is not None and self._steps_since(at) != 0:
            raise _stale()
        sitting = self._sitting
        if seat in dict(sitting.early):
            kept = tuple(pick for pick in sitting.early if pick[0] != seat)
            return self._changed(
                self._record, attrs.evolve(self._sitting, early=kept, undos=sitting.undos + 1)
            )
        plan = self._plan_undo(seat)
        return self._changed(
            self._guide.after_undo(plan.record),
            attrs.evolve(self._sitting, undos=sitting.undos + 1),
        )

    def with_record(self, record: Record[S, A, V]) -> Table[S, A, V]:
        """Go on with a changed record of this game, such as one with an answer written in it."""
        if instance(record, Record, "the record").game != self._record.game:
            raise InvalidArgument(f"this table plays {self._record.game!r}, not {record.game!r}")
        if record._start != self._record._start:
            raise InvalidArgument("this record is of another deal: make a new table for it")
        lines = self._record.lines
        went_back = record.lines[: len(lines)] != lines
        return self._changed(
            without_sitting(record),
            attrs.evolve(self._sitting, undos=self._sitting.undos + went_back),
        )

    def dumps(self) -> str:
        """Write the whole table as a record with some more notes, which the command can resume."""
        return with_sitting(self._record, self._sitting).dumps()

    @staticmethod
    def loads(
        text: str | bytes,
        game: Callable[[], Game[S2, A2, V2]] | Game[S2, A2, V2],
        *,
        bots: Bots[V2, A2] = (),
        pack: dream.Pack | starmaker.Pack | None = None,
    ) -> Table[S2, A2, V2]:
        """Read what `dumps` wrote, or any record. Give any `bots` of your own that it names.

        A bot is saved by its name, so give namesakes in the order in which they first sat down.
        """
        record = Record.loads(text, game)
        guide = guide_for(record, pack)
        record = guide.prepared(record)
        known = by_kind(listed_bots(bots, 1), guide.bots)
        return assemble(record, _saved_sitting(record, known), known, guide)._followed()

    def _next(self) -> Table[S, A, V] | None:
        """Take one step that needs no person: an early pick, a forced move or a bot's."""
        record, early = self._record, dict(self._sitting.early)
        if (seat := record.state.to_act) is None or self._guide.waits(record):
            return None
        actions, kind = record.game.legal_actions(record.state), self._sitting.players[seat].kind
        action: A | str
        if seat in early or len(actions) == 1:
            action = early.pop(seat, actions[0])
        elif kind != HUMAN:
            # The bot's randomness follows from the step, so saving and loading changes nothing.
            stream = Rng(record.seed or "").split("cardrites.cli").split(len(record.actions))
            action = ask_bot(record, seat, self._bots[kind], bot_rng(stream))
        else:
            return None
        sitting = attrs.evolve(self._sitting, early=tuple(early.items()))
        return assemble(record.apply(action), sitting, self._bots, self._guide, self._by_steps)

    def _followed(self) -> Table[S, A, V]:
        table = self
        while not self._by_steps and (later := table._next()) is not None:
            table = later
        return table

    def _changed(self, record: Record[S, A, V], changed: Sitting | None = None) -> Table[S, A, V]:
        sitting = changed or self._sitting
        still_early = [pick for pick in sitting.early if self._early_actions(pick[0], record.state)]
        sitting = attrs.evolve(sitting, early=tuple(still_early))
        return assemble(record, sitting, self._bots, self._guide, self._by_steps)._followed()

    def _plan_undo(self, seat: int) -> Undo[S, A, V]:
        people = self._sitting.people
        plan = plan_undo(self._record, people)
        others = [person for person in people if person != self._seat(seat)]
        if others and not self._sitting.allow_undo:
            if plan.mover != seat or plan.overrules:
                raise IllegalAction("undo_not_allowed", "you can take back only your own last move")
            if plan.reveals:
                raise IllegalAction(
                    "undo_not_allowed", "a card has been seen since, so the move stands"
                )
        return plan

    def _actions(self, seat: int) -> Sequence[A]:
        state = self._record.state
        if seat in dict(self._sitting.early) or self._guide.waits(self._record):
            return ()
        legal = self._record.game.legal_actions
        return legal(state) if seat == state.to_act else self._early_actions(seat, state)

    def _early_actions(self, seat: int, state: S) -> Sequence[A]:
        listing = getattr(self._record.game, "early_actions", None)
        return () if listing is None else tuple(listing(state, seat))

    def _early_pick(self, early: Sequence[A], action: A | str) -> str:
        parse = getattr(self._record.game, "parse_action", str)
        notation = str(parse(action) if isinstance(action, str) else action)
        if notation not in map(str, early):
            raise IllegalAction("not_legal", f"you can choose from {listed(early, 'or')}")
        return notation

    def _steps_since(self, point: str | None) -> int | None:
        """Count the steps since a point, or give `None` if the game has gone back since."""
        if point is None:
            return None
        if (parts := _POINT.fullmatch(instance(point, str, "a point"))) is None:
            raise InvalidArgument(f"{quoted(point)} is not a point of a table")
        steps = len(self._record.lines) - int(parts[2])
        return steps if int(parts[1]) == self._sitting.undos and steps >= 0 else None

    def _seat(self, seat: int) -> int:
        return whole(seat, "seat", 0, len(self._sitting.players) - 1)

    def _viewer(self, seat: int | None) -> int | None:
        return None if seat is None else self._seat(seat)

    def __repr__(self) -> str:
        return f"<Table of {self._record.game.name}: {listed(self.names())}, at {self.point}>"


def assemble(
    record: Record[S, A, V],
    sitting: Sitting,
    bots: Mapping[str, Bot[V, A]],
    guide: Guide[S, A, V],
    by_steps: bool = False,
) -> Table[S, A, V]:
    """Make a table from its parts, and let nothing follow yet."""
    table: Table[S, A, V] = object.__new__(Table)
    table.__attrs_init__(without_sitting(record), sitting, bots, guide, by_steps)
    for seat, action in sitting.early:
        if seat not in range(len(sitting.players)) or action not in map(
            str, table._early_actions(seat, record.state)
        ):
            raise FormatError(f"seat {seat} can't have picked {quoted(action)} early")
    return table


def _saved_sitting(record: Record[S, A, V], bots: Container[str]) -> Sitting:
    sitting = sitting_in(record, None, None)
    for player in sitting.players:
        if player.kind != HUMAN and player.kind not in bots:
            advice = "give it to Table.loads, in bots="
            raise FormatError(f"this table has a bot of its own, {quoted(player.kind)}: {advice}")
    return sitting


def _stale() -> IllegalAction:
    return IllegalAction("stale", "the game has moved on since then: look again")
