"""The meanings of the cards, and the frame of a reading, as a pack."""

from typing import final

import attrs

from cardrites import tarot
from cardrites.core.files import FilePath
from cardrites.core.validation import as_instance
from cardrites.packs.entries import BasePack, Entries, PackReader

PACK_READER = PackReader("dream", tarot.LEXICON)


@final
@attrs.frozen(repr=False)
class Pack(BasePack):
    """Prose for Dream: the meanings of the 78 cards, and the other sentences of a reading.

    Get one from `load_pack` or `Pack.loads`, and pass it as `pack` to use it in place of ours.
    """

    _reader = PACK_READER

    def __repr__(self) -> str:
        return "<dream.Pack>"


def load_pack(path: FilePath) -> Pack:
    """Read a pack of your own prose from a TOML file.

    The command `cardrites pack dream` writes a file for you to start from.

    Raises:
        FormatError: If the file is not a pack for Dream. The message names each entry that is
            missing or malformed.
        OSError: If the file can't be opened.
    """
    return Pack(PACK_READER.load(path))


def entries_of(pack: Pack | None) -> Entries:
    """Return a pack's prose, or our own."""
    return PACK_READER.edition() if pack is None else as_instance(pack, Pack, "the pack")._entries
