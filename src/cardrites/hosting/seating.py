"""Seating the people and the bots of a new table."""

from collections.abc import Container, Mapping, Sequence

from cardrites.core.errors import FormatError, InvalidArgument
from cardrites.core.game.protocols import A, Bot, S, V
from cardrites.core.records.record import Record, facts_of
from cardrites.core.validation import as_tuple
from cardrites.core.wording import quoted
from cardrites.hosting.players import HUMAN, Player, by_kind, kind_of, ready_bots
from cardrites.hosting.sitting import Sitting, sitting_in


def seated(
    record: Record[S, A, V], seats: Sequence[str | Bot[V, A] | None] | None
) -> tuple[Sitting, Mapping[str, Bot[V, A]]]:
    """Read the `seats` of `Table`. Return who sits where, and each kind of bot by its name."""
    bots, needed = ready_bots(record.game), record.game.players
    if seats is None:
        if facts_of(record).seats is not None:
            return saved_sitting(record, bots), bots
        seats = ["", *[None] * (needed - 1)]
    # One name is a slip for a list of names, and must not be read letter by letter.
    given = () if isinstance(seats, str) else as_tuple(seats, "the seats")
    usual_bot = next(iter(bots.values()))
    occupants = [usual_bot if seat is None else seat for seat in given]
    bots = by_kind((bot for bot in occupants if not isinstance(bot, str)), bots)
    if len(occupants) != needed:
        raise InvalidArgument(f"the game needs {needed} seats, not {quoted(seats)}")
    players = []
    for occupant in occupants:
        if isinstance(occupant, str):
            players.append(Player(HUMAN, occupant))
        else:
            players.append(Player(kind_of(occupant, bots)))
    return Sitting(tuple(players)), bots


def check_someone_names_cards(record: Record[S, A, V], sitting: Sitting) -> None:
    """Refuse to leave a game with real cards to bots, which would wait for ever."""
    if facts_of(record).real_cards and not sitting.people and record.state.outcome is None:
        raise InvalidArgument("this game is played with real cards, which only a person can name")


def saved_sitting(record: Record[S, A, V], known_bots: Container[str]) -> Sitting:
    """Read who sits where from a save, which must name no other bots than these."""
    sitting = sitting_in(record)
    for player in sitting.players:
        if player.kind != HUMAN and player.kind not in known_bots:
            advice = "give it to Table.loads, in bots="
            raise FormatError(f"this table has a bot of its own, {quoted(player.kind)}: {advice}")
    return sitting
