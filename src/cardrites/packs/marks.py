"""How a record knows the pack that it is played with. Here a pack is whatever a table was given."""

import os
from pathlib import Path

import attrs

from cardrites.core.game.protocols import A, S, V
from cardrites.core.records.papers import PackMark
from cardrites.core.records.record import Record, facts_of, with_facts
from cardrites.core.wording import quoted
from cardrites.packs.entries import BasePack


def file_of(pack: object) -> Path | None:
    """Return the file that a pack was read from, or `None` if it has none."""
    return pack._entries.path if isinstance(pack, BasePack) else None


def mark_of(pack: object) -> PackMark | None:
    """Mark a user's pack. The mark leaves out its folder, since a save may be passed on."""
    if not isinstance(pack, BasePack) or not pack._entries.name:
        return None
    entries = pack._entries
    return PackMark(entries.name, entries.digest_of_questions(), entries.digest())


def with_pack_noted(record: Record[S, A, V], pack: object) -> Record[S, A, V]:
    """Note a pack in a record. With no pack, the record still names the one that it had."""
    facts, mark = facts_of(record), mark_of(pack)
    if mark is None or (facts.pack is not None and _is_unchanged(facts.pack, mark)):
        return record
    return with_facts(record, attrs.evolve(facts, pack=mark))


def pack_warning(record: Record[S, A, V], pack: object) -> str:
    """Say so if a record was played with another pack than this."""
    noted, mark = facts_of(record).pack, mark_of(pack)
    if noted is None or (mark is not None and _is_unchanged(noted, mark)):
        return ""
    played = f"This game was played with the pack {quoted(noted.path)}"
    if mark is None:
        return f"{played}, which was not given. The prose here is not that pack's."
    return f"{played}, and the prose has changed since. Each answer keeps its own question."


def noted_file(record: Record[S, A, V], save: Path) -> Path | None:
    """Return where a save says that its pack lies."""
    noted = facts_of(record).pack
    return None if noted is None else save.resolve().parent / noted.path


def with_pack_seen_from(record: Record[S, A, V], save: Path, file: Path) -> Record[S, A, V]:
    """Note the way from a save to its pack, which holds if the two are moved together."""
    facts = facts_of(record)
    if facts.pack is None:
        return record
    try:
        path = os.path.relpath(file, save.resolve().parent)
    except ValueError:  # On Windows, they are on different drives.
        path = str(file)
    return with_facts(record, attrs.evolve(facts, pack=attrs.evolve(facts.pack, path=path)))


def _is_unchanged(noted: PackMark, mark: PackMark) -> bool:
    return noted.questions == mark.questions and noted.prose in ("", mark.prose)
