"""The meanings of the cards, and the frame of a reading, as a pack."""

from typing import final

import attrs

from cardrites.core.files import FilePath
from cardrites.core.validation import as_instance
from cardrites.packs.entries import Entries, Schema

SCHEMA = Schema("dream")


@final
@attrs.frozen(repr=False)
class Pack:
    """The meanings of the 78 cards, and the frame of a reading. Get one from `load_pack`."""

    _entries: Entries

    def __repr__(self) -> str:
        return "<dream.Pack>"


def load_pack(path: FilePath) -> Pack:
    """Read a pack from TOML. `cardrites pack dream` writes one to start from.

    Raises:
        FormatError: Naming each entry that is missing or malformed.
    """
    return Pack(SCHEMA.load(path))


def entries_of(pack: Pack | None) -> Entries:
    return SCHEMA.edition() if pack is None else as_instance(pack, Pack, "the pack")._entries
