"""All that a table holds besides its record, and how that is kept among the record's facts."""

from collections.abc import Collection

import attrs

from cardrites.core.errors import FormatError, InvalidArgument
from cardrites.core.game.protocols import A, S, V
from cardrites.core.records.players import HUMAN, Player, names_for, parse_seats, seats_as_text
from cardrites.core.records.record import Record, facts_of, with_facts
from cardrites.core.validation import as_int, parse_flag, parse_int
from cardrites.core.wording import counted, quoted, spaced

# A sitting remembers only this many withdrawals, and this many of the guide's steps.
_MOST_REMEMBERED = 200
_MOST_UNDOS = 900_000_000


@attrs.frozen
class Sitting:
    """Who sits where, and what the record can't say.

    Attributes:
        players: One for each seat.
        allow_undo: Whether people may undo what another has done, or anyone has seen.
        undos: How often the game has gone back, which makes older requests stale.
        withdrawals: The seats that have withdrawn a secret pick since the last ordinary undo,
            oldest first. Each withdrawal counts among the `undos`.
        early: Each seat that has decided ahead of its turn, with its action's notation.
        lent: The seats that a person has handed to a bot.
        taken: The guide's own steps that each seat has taken, with or since its last move.
    """

    players: tuple[Player, ...]
    allow_undo: bool = False
    undos: int = 0
    withdrawals: tuple[int, ...] = attrs.field(default=(), eq=False)
    early: tuple[tuple[int, str], ...] = ()
    lent: frozenset[int] = frozenset()
    taken: tuple[tuple[int, str], ...] = ()

    @property
    def people(self) -> tuple[int, ...]:
        """The seats that people play now."""
        return tuple(seat for seat, player in enumerate(self.players) if player.kind == HUMAN)

    @property
    def peoples_seats(self) -> frozenset[int]:
        """The seats that belong to people, including any that a bot is playing for them."""
        return self.lent.union(self.people)

    def writer(self, seat: int) -> str:
        """Name a seat in its journal. One who plays alone, and gave no name, is "you"."""
        is_you = self.peoples_seats == {seat} and not self.players[seat].name
        return names_for(self.players, seat if is_you else None)[seat]

    def guide_steps_of(self, seat: int | None) -> list[str]:
        """List the guide's own steps that a seat has taken, with or since its last move."""
        return [name for taker, name in self.taken if taker == seat]

    def pick_of(self, seat: int | None) -> str | None:
        """Return the notation of a seat's early pick."""
        return next((action for picker, action in self.early if picker == seat), None)

    def with_pick(self, seat: int, notation: str) -> "Sitting":
        """Keep a seat's early pick."""
        return attrs.evolve(self, early=tuple(sorted([*self.early, (seat, notation)])))

    def with_kind(self, seat: int, kind: str) -> "Sitting":
        """Let a person, or a kind of bot, play a seat. The seat keeps its name."""
        lent = self.lent
        if kind == HUMAN:
            lent -= {seat}
        elif seat in self.people:
            lent |= {seat}
        players = list(self.players)
        players[seat] = Player(kind, players[seat].name)
        return attrs.evolve(self, players=tuple(players), lent=lent)

    def without_pick(self, seat: int) -> "Sitting":
        """Drop a seat's early pick."""
        early = tuple((picker, action) for picker, action in self.early if picker != seat)
        return attrs.evolve(self, early=early)

    def after_move(self, seat: int) -> "Sitting":
        """Forget what led up to a seat's move."""
        taken = tuple((taker, step) for taker, step in self.taken if taker != seat)
        return attrs.evolve(self.without_pick(seat), taken=taken)

    def after_guide_step(self, seat: int, step: str) -> "Sitting":
        """Note that a seat has taken a step of the guide's."""
        others = [taken for taken in self.taken if taken != (seat, step)]
        return attrs.evolve(self, taken=(*others, (seat, step))[-_MOST_REMEMBERED:])

    def after_withdrawal(self, seat: int) -> "Sitting":
        """Make a seat's earlier points stale, but leave the other seats' picks standing."""
        withdrawals = (*self.withdrawals, seat)[-_MOST_REMEMBERED:]
        return attrs.evolve(self.without_pick(seat), undos=self.undos + 1, withdrawals=withdrawals)

    def only_others_withdrew(self, seat: int, undos_then: int) -> bool:
        """Say whether each undo since an earlier moment was another seat's withdrawal of a pick."""
        undos_since = self.undos - undos_then
        if not 0 <= undos_since <= len(self.withdrawals):
            return False
        return seat not in self.withdrawals[len(self.withdrawals) - undos_since :]

    def after_going_back(self) -> "Sitting":
        """Make earlier points stale."""
        return attrs.evolve(self, undos=self.undos + 1, withdrawals=(), taken=())


def with_sitting(record: Record[S, A, V], sitting: Sitting) -> Record[S, A, V]:
    """Note a sitting in a record."""
    lines = []
    if sitting.allow_undo:
        lines.append("allow_undo yes")
    if sitting.undos:
        lines.append(f"undos {sitting.undos}")
    if sitting.withdrawals:
        lines.append(f"withdrawals {spaced(sitting.withdrawals)}")
    lines += [f"early {seat} {action}" for seat, action in sitting.early]
    lines += [f"lent {seat}" for seat in sorted(sitting.lent)]
    lines += [f"taken {seat} {step}" for seat, step in sitting.taken]
    seats, table = seats_as_text(sitting.players), "\n".join(lines) or None
    return with_facts(record, attrs.evolve(facts_of(record), seats=seats, table=table))


def without_sitting(record: Record[S, A, V]) -> Record[S, A, V]:
    """Take the sitting out of a record."""
    return with_facts(record, attrs.evolve(facts_of(record), seats=None, table=None))


def sitting_in(
    record: Record[S, A, V],
    *,
    bots: Collection[str] | None = None,
    players: tuple[Player, ...] | None = None,
) -> Sitting:
    """Read the sitting that is noted in a record. If none is, people sit in all the seats.

    Args:
        record: The record to read.
        bots: The kinds of bot that the record may name. By default it may name any.
        players: Who sits where, in place of those that the record names.
    """
    facts, seats = facts_of(record), record.game.players
    try:
        if not players:
            all_people = ",".join([HUMAN] * seats)
            players = parse_seats(all_people if facts.seats is None else facts.seats, bots)
        sitting = Sitting(players)
        for line in (facts.table or "").split("\n"):
            if line.strip():
                sitting = _with_line(sitting, line)
    except InvalidArgument as error:
        raise FormatError(f"the note on the table can't be read: {error}") from None
    if len(players) != seats:
        named = counted(len(players), "player")
        raise InvalidArgument(f"the game has {counted(seats, 'seat')}, but {named} are named")
    return sitting


def _with_line(sitting: Sitting, line: str) -> Sitting:
    def seat(text: str) -> int:
        return as_int(parse_int(text, "a seat"), "a seat", 0, len(sitting.players) - 1)

    def count(text: str) -> int:
        return as_int(parse_int(text, "a count"), "a count", 0, _MOST_UNDOS)

    match line.split(maxsplit=2):
        case "allow_undo", answer:
            return attrs.evolve(sitting, allow_undo=parse_flag(answer, "allow_undo"))
        case "undos", number:
            return attrs.evolve(sitting, undos=count(number))
        case "withdrawals", *_:
            return attrs.evolve(sitting, withdrawals=tuple(map(seat, line.split()[1:])))
        case "early", number, action if sitting.pick_of(seat(number)) is None:
            return attrs.evolve(sitting, early=(*sitting.early, (seat(number), action)))
        case "lent", number:
            return attrs.evolve(sitting, lent=sitting.lent | {seat(number)})
        case "taken", number, step:
            return sitting.after_guide_step(seat(number), step)
    raise InvalidArgument(f"{quoted(line)} means nothing here")
