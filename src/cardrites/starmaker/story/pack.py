"""All of Star Maker's prose, as a pack."""

from typing import final

import attrs

from cardrites import french
from cardrites.core.files import FilePath
from cardrites.core.validation import as_instance
from cardrites.packs.entries import BasePack, Entries, PackReader

PACK_READER = PackReader("starmaker", french.LEXICON, fixed=("questions", "reveals", "labels"))


@final
@attrs.frozen(repr=False)
class Pack(BasePack):
    """Prose for Star Maker: its scenes, its questions, and what each World card means.

    Get one from `Pack.loads`, `load_pack` or `pack_of`, and pass it as `pack` to use that prose.
    """

    _reader = PACK_READER

    def __repr__(self) -> str:
        return f"<starmaker.Pack {self._entries.text('title')!r}>"


def load_pack(path: FilePath) -> Pack:
    """Read a pack of your own prose from a TOML file.

    The command `cardrites pack starmaker` writes a file for you to start from.

    Raises:
        FormatError: If the file is not a pack for Star Maker. The message names each entry that is
            missing or malformed.
        OSError: If the file can't be opened.
    """
    return Pack(PACK_READER.load(path))


def entries_of(pack: Pack | None) -> Entries:
    """Return a pack's prose, or our own."""
    return PACK_READER.edition() if pack is None else as_instance(pack, Pack, "the pack")._entries
