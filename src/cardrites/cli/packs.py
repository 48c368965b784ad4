"""Finding again the pack that a save is played with."""

from pathlib import Path

from cardrites import catalog
from cardrites.core.errors import InvalidArgument
from cardrites.core.game.protocols import A, Game, S, V
from cardrites.core.records.record import Record
from cardrites.packs.marks import noted_file
from cardrites.pages.guides import guide_of


def load_pack(game: Game[S, A, V], path: Path | None) -> object:
    """Read a pack, if one is given."""
    if path is None:
        return None
    entry = catalog.entry_of(game)
    if entry is None:
        raise InvalidArgument(f"{game.name} has no packs")
    return entry.load_pack(path)


def pack_for(record: Record[S, A, V], save: Path, given: Path | None) -> object:
    """Read the pack that was given, or else the one that the save names, if that is there."""
    noted = noted_file(record, save)
    if given is not None or noted is None or catalog.entry_of(record.game) is None:
        return load_pack(record.game, given)
    if noted.is_file():
        return load_pack(record.game, noted)
    try:
        guide_of(record.game).steward.prepare(record, None)
    except InvalidArgument:  # Only the pack can say what was asked.
        missing = f"{save} was played with the pack {noted.name}, which is not there now"
        raise InvalidArgument(f"{missing}: give it with --pack") from None
    return None
