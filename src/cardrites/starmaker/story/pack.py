"""All of Star Maker's prose, as a pack."""

from typing import final

import attrs

from cardrites.core.files import FilePath
from cardrites.core.validation import as_instance
from cardrites.packs.entries import Entries, Schema

SCHEMA = Schema("starmaker", fixed=("questions", "reveals", "labels"))


@final
@attrs.frozen(repr=False)
class Pack:
    """All of Star Maker's prose. Get one from `load_pack`."""

    _entries: Entries

    def __repr__(self) -> str:
        return f"<starmaker.Pack {self._entries.text('title')!r}>"


def load_pack(path: FilePath) -> Pack:
    """Read a pack from TOML. `cardrites pack starmaker` writes one to start from.

    Raises:
        FormatError: Naming each entry that is missing or malformed.
    """
    return Pack(SCHEMA.load(path))


def entries_of(pack: Pack | None) -> Entries:
    """Return a pack's prose, or our own."""
    return SCHEMA.edition() if pack is None else as_instance(pack, Pack, "the pack")._entries
