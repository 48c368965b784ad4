"""A pack's entries, checked against the game's own pack, which shows what each must be like."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import resources
from pathlib import Path
from typing import ClassVar, Self

import attrs

from cardrites.core.artwork import Folder
from cardrites.core.errors import FormatError
from cardrites.core.files import FilePath, as_path, check_format, read_file
from cardrites.core.wording import counted, listed, nearest, quoted, spaced
from cardrites.packs import toml_text
from cardrites.packs.card_entries import LONGEST_NAME, CardEntries, CardReader, respelt
from cardrites.packs.themes import PLAIN, Theme

EDITION = 2
_FILES = {1: "first_edition.toml", 2: "pack.toml"}
_MOST_FAULTS = 200
LONGEST_ENTRY = 20_000
_MOST_SUGGESTIONS = 20
# A save's name for its pack is tried as a file's name, which may have 255 bytes.
_LONGEST_MARK = 60
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_TITLES = ("title", "words.title")
# Before there were terms, a pack had these words for its journal alone.
_OLDER_TERMS = {"words.crisis": "crisis", "words.companion": "companion", "words.final": "Final"}


@attrs.frozen(repr=False)
class Entries:
    """Prose by dotted name. A single text is kept as a list of one.

    `name` is what a save calls a user's pack, and `path` is its file if it has one. Our own prose
    has neither.
    """

    _texts: Mapping[str, tuple[str, ...]] = attrs.field(hash=False)
    edition: int
    theme: Theme = PLAIN
    name: str = attrs.field(default="", eq=False)
    path: Path | None = attrs.field(default=None, eq=False)

    def text(self, name: str, turn: int = 0, /, **values: object) -> str:
        """Return an entry with its placeholders filled. A list's texts are used in turn."""
        texts = self._texts[name.casefold()]
        text = texts[turn % len(texts)]
        # Not `str.format`, which would let a pack reach into the values' attributes.
        return _PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), text)

    def texts(self, name: str) -> tuple[str, ...]:
        """Return all of a list."""
        return self._texts[name]

    def digest_of_questions(self) -> str:
        """Digest the questions, which a player's answers would make no sense without."""
        asked = [self._texts[name] for name in sorted(self._texts) if name.endswith("questions")]
        return _digest(asked)

    def digest(self) -> str:
        """Digest all the prose."""
        return _digest(sorted(self._texts.items()))


@attrs.frozen(repr=False)
class BasePack:
    """What each game's `Pack` is made of."""

    _entries: Entries
    _reader: ClassVar["PackReader"]

    @classmethod
    def loads(
        cls, source: str | bytes | Mapping[str, object], *, folder: FilePath | None = None
    ) -> Self:
        """Read a pack from the text of a TOML file, or from a mapping with the same entries.

        Args:
            source: The pack. In a mapping, a picture may be a `display.Artwork`.
            folder: Where the pack's pictures lie, if it names any files.

        Raises:
            FormatError: If the pack has faults. The message names each of them.
        """
        return cls(cls._reader.parse(source, folder))


def theme_of(pack: object) -> Theme:
    """Return the theme of whatever a table was given as its pack."""
    return pack._entries.theme if isinstance(pack, BasePack) else PLAIN


class PackReader:
    """Loads the packs of one game. A list whose name ends in one of `fixed` keeps its length.

    A pack's `format` says which edition of our prose it is checked against, and falls back on.
    """

    def __init__(self, game: str, lexicon: CardReader, fixed: tuple[str, ...] = ()) -> None:
        self._game = game
        self._lexicon = lexicon
        self._fixed = fixed

    @property
    def template(self) -> str:
        """The text of the game's own pack."""
        return _source(self._game, EDITION)

    def edition(self, number: int = EDITION) -> Entries:
        """Return an edition of the game's own pack."""
        return _own_entries(self._game, number)

    def with_later_words(self, entries: Entries) -> Entries:
        """Return `entries`, or our newest if they are of the first edition, which lacks words."""
        return entries if entries.edition > 1 else self.edition()

    def load(self, path: FilePath) -> Entries:
        """Read a pack, naming every entry that is missing or malformed."""
        folder = as_path(path).parent
        entries = read_file(path, toml_text.LARGEST_PACK, lambda data: self.parse(data, folder))
        file = Path(path).resolve()
        return attrs.evolve(entries, name=file.name, path=file)

    def parse(self, data: str | bytes | Mapping[str, object], folder: FilePath | None) -> Entries:
        """Read a pack that is in memory. Its pictures lie in `folder`."""
        given: dict[str, object] = {}
        for written, value in toml_text.read(data):
            if (name := respelt(written, self._lexicon)) in given:
                raise FormatError(f"{quoted(name)} is given twice, in different spellings")
            given[name] = value
        edition, partial = self._read_header(given)
        ours = _own_values(self._game, edition)
        of_cards = {n: given.pop(n) for n in list(given) if n.startswith(("names.", "pictures."))}
        cards = CardEntries(of_cards, self._lexicon, None if folder is None else Folder(folder))
        faults = [*self._faults(given, ours), *cards.faults]
        missing = [] if partial else [n for n in ours if n not in given and _is_prose(n)]
        if faults or missing:
            raise FormatError(_report(faults, missing))
        changed = {n: _texts(given[n]) for n in given if _texts(given[n]) != _texts(ours[n])}
        title = next((changed[name][0] for name in _TITLES if name in changed), "")
        theme = Theme(title, _terms(changed, ours), cards.names, cards.pictures, cards.back)
        # A pack with no terms of its own keeps our prose to the letter, as its saves expect.
        say = (PLAIN if all(map(_is_prose, changed)) else Theme(terms=theme.terms)).say
        texts = {
            name: usual if name == "words.credit" else tuple(map(say, usual))
            for name, usual in self.edition(edition)._texts.items()
        }
        called = spaced(title.split())[:_LONGEST_MARK] or "untitled"
        return Entries({**texts, **changed}, edition, theme, f"<{called}>")

    def _read_header(self, given: dict[str, object]) -> tuple[int, bool]:
        """Take the header out of `given`. Return the edition, and whether the pack is partial."""
        # Packs were written for the first edition before there was another to tell it from.
        number = given.pop("format", 1)
        if type(number) is not int:
            raise FormatError(f"format must be a whole number, not {quoted(number)}")
        nearest_edition = min(EDITION, max(1, number))
        check_format(number, nearest_edition, "format")
        game = given.pop("game", self._game)
        if not isinstance(game, str) or game.strip().casefold() != self._game:
            raise FormatError(f"this is a pack for {quoted(game)}, not for {self._game}")
        partial = given.pop("partial", False)
        if not isinstance(partial, bool):
            raise FormatError(f"partial must be true or false, not {quoted(partial)}")
        return number, partial

    def _faults(self, given: Mapping[str, object], ours: Mapping[str, object]) -> Iterator[str]:
        unknown = 0
        for name, value in given.items():
            if name in ours:
                if fault := self._entry_fault(name, value, ours[name]):
                    yield f"{name}: {fault}"
            elif name in _own_values(self._game, EDITION):
                yield f"{name}: this entry needs format = {EDITION} at the top"
            else:
                unknown += 1
                guess = nearest(name, ours) if unknown <= _MOST_SUGGESTIONS else None
                advice = f": did you mean {guess}?" if guess else ""
                yield f"{quoted(name)}: no such entry{advice}"

    def _entry_fault(self, name: str, value: object, ours: object) -> str | None:
        """Say how an entry is unlike the same entry of our own pack."""
        if isinstance(value, list) and not isinstance(ours, list):
            return "must be one text, not a list"
        items = value if isinstance(value, list) else [value]
        if not all(isinstance(item, str) for item in items):
            return "must be text in quotes"
        texts, our_texts = _texts(value), _texts(ours)
        is_term = name.startswith("terms.")
        if (is_term or name.endswith(self._fixed)) and len(texts) != len(our_texts):
            return f"must be a list of {len(our_texts)} texts, not {len(texts)}"
        if not texts or not all(texts):
            return "is empty"
        longest = LONGEST_NAME if is_term else LONGEST_ENTRY
        if any(len(text) > longest for text in texts):
            return f"may have at most {longest:,} characters"
        wanted = sorted(_PLACEHOLDER.findall(our_texts[0]))
        if any(sorted(_PLACEHOLDER.findall(text)) != wanted for text in texts):
            braces = listed(f"{{{word}}}" for word in wanted)
            return f"must have {braces} in braces" + (", once each" if wanted else "")
        return None


def _digest(texts: object) -> str:
    return hashlib.sha256(ascii(texts).encode()).hexdigest()[:8]


def _report(faults: list[str], missing: list[str]) -> str:
    faults = [*faults, *(f"{name}: missing" for name in missing)]
    lines = [f"the pack has {counted(len(faults), 'fault')}:", *faults[:_MOST_FAULTS]]
    if len(faults) > _MOST_FAULTS:
        lines.append("...")
    if missing:
        lines.append("To keep the usual text where you give none, set partial = true at the top.")
    return "\n  ".join(lines)


def _source(game: str, edition: int) -> str:
    return (resources.files(f"cardrites.{game}.story") / _FILES[edition]).read_text("utf-8")


@cache
def _own_values(game: str, edition: int) -> Mapping[str, object]:
    header = ("format", "game", "partial")
    return {
        name: value for name, value in toml_text.read(_source(game, edition)) if name not in header
    }


@cache
def _own_entries(game: str, edition: int) -> Entries:
    ours = _own_values(game, edition)
    return Entries({name: _texts(ours[name]) for name in ours if _is_prose(name)}, edition)


def _is_prose(name: str) -> bool:
    return not name.startswith(("terms.", "names.", "pictures."))


def _terms(changed: Mapping[str, tuple[str, ...]], ours: Mapping[str, object]) -> dict[str, str]:
    terms = {term: changed[name][0] for name, term in _OLDER_TERMS.items() if name in changed}
    for name, forms in changed.items():
        if name.startswith("terms."):
            terms.update(zip(_texts(ours[name]), forms, strict=True))
    return {form: spaced(word.split()) for form, word in terms.items()}


def _texts(value: object) -> tuple[str, ...]:
    items = value if isinstance(value, list) else [value]
    return tuple(str(item).strip() for item in items)
