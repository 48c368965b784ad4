"""Finding again the pack that a save is played with."""

from pathlib import Path

from cardrites.cli.registry import GameEntry
from cardrites.core.errors import InvalidArgument
from cardrites.core.game.protocols import A, S, V
from cardrites.core.records.record import Record
from cardrites.packs.marks import noted_file
from cardrites.pages.guides import guide_of


def pack_for(record: Record[S, A, V], save: Path, given: Path | None, entry: GameEntry) -> object:
    """Read the pack that was given, or else the one that the save names, if that is there."""
    noted = noted_file(record, save)
    if given is not None or noted is None or entry.ours is None:
        return entry.load_pack(given)
    if noted.is_file():
        return entry.load_pack(noted)
    try:
        guide_of(record.game).steward.prepare(record, None)
    except InvalidArgument:  # Only the pack can say what was asked.
        missing = f"{save} was played with the pack {noted.name}, which is not there now"
        raise InvalidArgument(f"{missing}: give it with --pack") from None
    return None
