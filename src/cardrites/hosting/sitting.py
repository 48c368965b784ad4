"""All that a table holds besides its record, and how that is kept in the record's notes."""

from collections.abc import Collection

import attrs

from cardrites.core.errors import FormatError, InvalidArgument
from cardrites.core.game.protocols import A, S, V
from cardrites.core.records.notes import with_bookkeeping
from cardrites.core.records.record import Record
from cardrites.core.validation import parse_flag, parse_whole
from cardrites.core.wording import counted, quoted
from cardrites.hosting.players import HUMAN, Player, parse_seats, seats_as_text

SEATS_LABEL = "cardrites seats"
_TABLE_LABEL = "cardrites table"


@attrs.frozen
class Sitting:
    """Who sits where, and what the record can't say.

    Attributes:
        players: One for each seat.
        allow_undo: Whether people may undo what another has done, or anyone has seen.
        undos: How often the game has gone back, which makes older requests stale.
        early: Each seat that has decided ahead of its turn, with its action's notation.
    """

    players: tuple[Player, ...]
    allow_undo: bool = False
    undos: int = 0
    early: tuple[tuple[int, str], ...] = ()

    @property
    def people(self) -> list[int]:
        """The seats that people play."""
        return [seat for seat, player in enumerate(self.players) if player.kind == HUMAN]


def with_sitting(record: Record[S, A, V], sitting: Sitting) -> Record[S, A, V]:
    """Note a sitting in a record."""
    lines = ["allow_undo yes"] * sitting.allow_undo + [f"undos {sitting.undos}"] * (
        sitting.undos > 0
    )
    lines += [f"early {seat} {action}" for seat, action in sitting.early]
    notes = (
        with_bookkeeping(record.notes, _TABLE_LABEL, "\n".join(lines)) if lines else record.notes
    )
    return record.with_notes(with_bookkeeping(notes, SEATS_LABEL, seats_as_text(sitting.players)))


def without_sitting(record: Record[S, A, V]) -> Record[S, A, V]:
    """Take those notes out again."""
    notes = [note for note in record.notes if note.label not in (SEATS_LABEL, _TABLE_LABEL)]
    return record if len(notes) == len(record.notes) else record.with_notes(notes)


def sitting_in(
    record: Record[S, A, V], bots: Collection[str] | None, seated: tuple[Player, ...] | None
) -> Sitting:
    """Read a record's sitting. If it names no players, and none are given, all are people."""
    texts = {note.label: note.text for note in record.notes}
    seats = record.game.players
    try:
        players = seated or parse_seats(texts.get(SEATS_LABEL, ",".join([HUMAN] * seats)), bots)
        sitting = Sitting(players)
        for line in filter(str.strip, texts.get(_TABLE_LABEL, "").split("\n")):
            sitting = _with_line(sitting, line)
    except InvalidArgument as error:
        raise FormatError(f"the note on the table can't be read: {error}") from None
    if len(players) != seats:
        named = counted(len(players), "player")
        raise InvalidArgument(f"the game has {counted(seats, 'seat')}, but {named} are named")
    return sitting


def _with_line(sitting: Sitting, line: str) -> Sitting:
    match line.split(maxsplit=2):
        case "allow_undo", answer:
            return attrs.evolve(sitting, allow_undo=parse_flag(answer, "allow_undo"))
        case "undos", number:
            return attrs.evolve(sitting, undos=parse_whole(number, "undos"))
        case "early", seat, action if len(sitting.early) < len(sitting.players):
            return attrs.evolve(
                sitting, early=(*sitting.early, (parse_whole(seat, "a seat"), action))
            )
    raise InvalidArgument(f"{quoted(line)} means nothing here")
