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
    record: Record[S, A, V], save: Path, pack: Path | None, reader: PackReader | None
) -> Record[S, A, V]:
    """Note the pack in the record, by a path that still holds if the two are moved together."""
    if pack is None:
        return record
    if reader is None:
        raise InvalidArgument(f"{record.game.name} has no packs")
    return _with_mark(record, save, pack, reader.load(pack).digest_of_questions())


def noted_pack(record: Record[S, A, V], save: Path) -> Path | None:
    """Return where the pack lies that a save names, if it names one."""
    mark = pack_mark(record.notes)
    return None if mark is None else save.resolve().parent / mark.path


def with_pack_seen_from(record: Record[S, A, V], save: Path, pack: Path) -> Record[S, A, V]:
    """Change a record's note of its pack, so that the path holds for a save in another folder."""
    mark = pack_mark(record.notes)
    return record if mark is None else _with_mark(record, save, pack, mark.questions)


def _with_mark(record: Record[S, A, V], save: Path, pack: Path, digest: str) -> Record[S, A, V]:
    try:
        path = os.path.relpath(os.path.realpath(pack), Path(os.path.realpath(save)).parent)
    except ValueError:  # On Windows, they are on different drives.
        path = str(pack.resolve())
    text = PackMark(path, digest).as_text()
    return record.with_notes(with_bookkeeping(record.notes, PACK_LABEL, text))


def pack_path(
    record: Record[S, A, V], save: Path, given: Path | None, reader: PackReader | None
) -> Path | None:
    """Return the pack that was given, or else the one that the save names."""
    if given is not None or reader is None:
        return given
    mark = pack_mark(record.notes)
    if mark is None:
        return None
    path = save.resolve().parent / mark.path
    played = f"{save} was played with the pack {mark.path}"
    if not path.is_file():
        raise InvalidArgument(f"{played}, which is not there now: give it with --pack")
    if reader.load(path).digest_of_questions() != mark.questions:
        raise InvalidArgument(
            f"{played}, whose questions have changed: to use it anyway, give --pack"
        )
    return path
