"""Setting a table up, and seating its people and its bots."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Generic

import attrs

from cardrites.core.errors import FormatError, InvalidArgument
from cardrites.core.game.protocols import A, Bot, S, V
from cardrites.core.records.players import HUMAN, Player
from cardrites.core.records.playing import bot_name
from cardrites.core.records.record import Record, facts_of
from cardrites.core.records.sitting import Sitting, sitting_in, without_sitting
from cardrites.core.validation import as_bool, as_tuple
from cardrites.core.wording import quoted
from cardrites.hosting.picks import early_pick
from cardrites.packs.marks import pack_warning, with_pack_noted
from cardrites.pages.guides import Guide, guide_of, ready_bots


@attrs.frozen
class Setup(Generic[S, A, V]):
    """What the host gives a table, which no save holds.

    Attributes:
        guide: The game's guide.
        bots: Each kind of bot, by its name.
        pack: The prose that the pages get.
        pack_warning: What the pages say if the game was played with another pack.
        follow: Whether each pending step is taken at once.
    """

    guide: Guide[S, A, V]
    bots: Mapping[str, Bot[V, A]]
    pack: object
    pack_warning: str
    follow: bool


def opened(
    record: Record[S, A, V],
    sitting: Sitting,
    bots: Mapping[str, Bot[V, A]],
    allow_undo: bool,
    pack: object,
    follow: bool,
) -> tuple[Record[S, A, V], Sitting, Setup[S, A, V]]:
    """Make the parts of a new table. Every deal and every save comes to a table this way."""
    sitting = attrs.evolve(sitting, allow_undo=as_bool(allow_undo, "allow_undo"))
    guide, warning = guide_of(record.game), pack_warning(record, pack)
    record, prose = guide.steward.prepare(without_sitting(record), pack)
    for seat, pick in sitting.early:
        if early_pick(record.game, record.state, seat, pick) is None:
            raise FormatError(f"seat {seat} can't have picked {quoted(pick)} early")
    setup = Setup(guide, bots, prose, warning, as_bool(follow, "follow"))
    return with_pack_noted(record, pack), sitting, setup


def seated(
    record: Record[S, A, V], seats: Sequence[str | Bot[V, A] | None]
) -> tuple[Sitting, Mapping[str, Bot[V, A]]]:
    """Read the `seats` of `Table`. Return who sits where, and each kind of bot by its name."""
    bots, needed = ready_bots(record.game), record.game.players
    # One name is a slip for a list of names, and must not be read letter by letter.
    given = () if isinstance(seats, str) else as_tuple(seats, "the seats")
    usual_bot = next(iter(bots.values()))
    occupants = [usual_bot if seat is None else seat for seat in given]
    bots = _by_kind((bot for bot in occupants if not isinstance(bot, str)), bots)
    if len(occupants) != needed:
        raise InvalidArgument(f"the game needs {needed} seats, not {quoted(seats)}")
    players = []
    for occupant in occupants:
        if isinstance(occupant, str):
            players.append(Player(HUMAN, occupant))
        else:
            players.append(Player(kind_of(occupant, bots)))
    return Sitting(tuple(players)), bots


def seated_as_saved(
    record: Record[S, A, V], own_bots: Iterable[Bot[V, A]] = ()
) -> tuple[Sitting, Mapping[str, Bot[V, A]]]:
    """Read who sits where from a save, which must name only ready bots and these."""
    sitting, bots = sitting_in(record), _by_kind(own_bots, ready_bots(record.game))
    for player in sitting.players:
        if player.kind != HUMAN and player.kind not in bots:
            advice = "give it to Table.loads, in bots="
            raise FormatError(f"this table has a bot of its own, {quoted(player.kind)}: {advice}")
    return sitting, bots


def check_someone_names_cards(record: Record[S, A, V], sitting: Sitting) -> None:
    """Refuse to leave a game with real cards to bots, which would wait for ever."""
    if facts_of(record).real_cards and not sitting.people and record.state.outcome is None:
        raise InvalidArgument("this game is played with real cards, which only a person can name")


def kind_of(bot: Bot[V, A], taken: Mapping[str, Bot[V, A]]) -> str:
    """Name a bot as a save will, apart from any other bot at this table."""
    if not callable(bot):
        raise InvalidArgument(f"a seat takes a person's name or a bot, not {quoted(bot)}")
    for kind, known in taken.items():
        if known is bot:
            return kind
    name = re.sub(r"\W", "", bot_name(bot)).casefold()
    kind, number = name, 1
    while kind == HUMAN or (kind in taken and taken[kind] != bot):
        number += 1
        kind = f"{name}{number}"
    return kind


def _by_kind(own: Iterable[Bot[V, A]], ready: Mapping[str, Bot[V, A]]) -> dict[str, Bot[V, A]]:
    """Add some bots to the ready ones. None takes a ready bot's name, so a save can't swap them."""
    named = dict(ready)
    for bot in own:
        named[kind_of(bot, named)] = bot
    return named
