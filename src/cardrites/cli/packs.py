"""Remembering, and finding again, the pack that a save is played with."""

import os
from pathlib import Path

from cardrites.core.errors import InvalidArgument
from cardrites.core.game.protocols import A, S, V
from cardrites.core.records.notes import with_bookkeeping
from cardrites.core.records.record import Record
from cardrites.packs.entries import PackReader
from cardrites.packs.marks import PACK_LABEL, PackMark, pack_mark


def with_pack_noted(
    record: Record[S, A, V], save: Path, pack: Path | None, schema: PackReader | None
) -> Record[S, A, V]:
    """Note the pack in the record, by a path that still holds if the two are moved together."""
    if pack is None:
        return record
    if schema is None:
        raise InvalidArgument(f"{record.game.name} has no packs")
    try:
        path = os.path.relpath(os.path.realpath(pack), Path(os.path.realpath(save)).parent)
    except ValueError:  # On Windows, they are on different drives.
        path = str(pack.resolve())
    mark = PackMark(path, schema.load(pack).digest_of_questions())
    return record.with_notes(with_bookkeeping(record.notes, PACK_LABEL, mark.as_text()))


def pack_path(
    record: Record[S, A, V], save: Path, given: Path | None, schema: PackReader | None
) -> Path | None:
    """Return the pack that was given, or else the one that the save names."""
    if given is not None or schema is None:
        return given
    mark = pack_mark(record.notes)
    if mark is None:
        return None
    path = save.resolve().parent / mark.path
    played = f"{save} was played with the pack {mark.path}"
    if not path.is_file():
        raise InvalidArgument(f"{played}, which is not there now: give it with --pack")
    if schema.load(path).digest_of_questions() != mark.questions:
        raise InvalidArgument(
            f"{played}, whose questions have changed: to use it anyway, give --pack"
        )
    return path
