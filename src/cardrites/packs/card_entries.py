"""The entries of a pack that are keyed by a card: their spelling, the names and the pictures."""

import re
from collections.abc import Mapping
from typing import Protocol

from cardrites.core.artwork import Artwork, Folder, as_artwork
from cardrites.core.cards import BaseCard
from cardrites.core.errors import FormatError, InvalidArgument
from cardrites.core.wording import quoted, spaced

LONGEST_NAME = 100
_KEYED_BY_CARD = re.compile(r"(names|pictures|(?:tables\.\w+\.)?cards)\.(.+)")


class CardReader(Protocol):
    """The `Lexicon` of either deck."""

    def card(self, text: object) -> BaseCard: ...
    def find(self, text: str) -> BaseCard | None: ...


def respelt(name: str, lexicon: CardReader) -> str:
    """Spell an entry's name with the notation of its card, if it ends in one."""
    keyed = _KEYED_BY_CARD.fullmatch(name)
    card = None if keyed is None else lexicon.find(keyed[2])
    return name if keyed is None or card is None else f"{keyed[1]}.{card}".casefold()


class CardEntries:
    """Reads the entries under `names` and `pictures`, and lists their faults."""

    def __init__(
        self, entries: Mapping[str, object], lexicon: CardReader, folder: Folder | None
    ) -> None:
        self._lexicon, self._folder = lexicon, folder
        self.names: dict[BaseCard, str] = {}
        self.pictures: dict[BaseCard, Artwork] = {}
        self.back: Artwork | None = None
        self.faults: list[str] = []
        # The folder comes first, so that a picture that is named takes the place of a scan.
        for name in sorted(entries, key=lambda name: name != "pictures.folder"):
            try:
                self._read(name, entries[name])
            except (FormatError, InvalidArgument) as fault:
                self.faults.append(f"{quoted(name)}: {fault}")

    def _read(self, name: str, value: object) -> None:
        table, key = name.split(".", 1)
        if table == "names":
            if not isinstance(value, str) or not 0 < len(value.strip()) <= LONGEST_NAME:
                raise FormatError(f"must be one text of 1 to {LONGEST_NAME} characters")
            self.names[self._lexicon.card(key)] = spaced(value.split())
        elif key == "folder":
            self._read_scans(value)
        else:
            self._read_picture(key, value)

    def _read_picture(self, key: str, file: object) -> None:
        if key.casefold() == "back":
            self.back = as_artwork(file, self._folder)
        else:
            self.pictures[self._lexicon.card(key)] = as_artwork(file, self._folder)

    def _read_scans(self, name: object) -> None:
        if not isinstance(name, str) or self._folder is None:
            raise FormatError("must name a folder within the pack's own")
        files: dict[object, str] = {}
        for stem, file in self._folder.listing(name).items():
            try:
                if (other := files.setdefault(self._lexicon.find(stem) or stem, file)) != file:
                    raise FormatError(f"{quoted(other)} is of the same card")
                self._read_picture(stem, file)
            except (FormatError, InvalidArgument) as fault:
                self.faults.append(f"{quoted(file)}: {fault}")
