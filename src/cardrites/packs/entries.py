"""A pack's entries, checked against the game's own pack, which shows what each must be like."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import resources
from pathlib import Path

import attrs

from cardrites.core.errors import FormatError
from cardrites.core.files import FilePath, check_format, read_file
from cardrites.core.wording import counted, listed, nearest, quoted
from cardrites.packs import toml_text

EDITION = 2
_FILES = {1: "first_edition.toml", 2: "pack.toml"}
_MOST_FAULTS = 200
LONGEST_ENTRY = 20_000
_MOST_SUGGESTIONS = 20
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


@attrs.frozen(repr=False)
class Entries:
    """Prose by dotted name. A single text is kept as a list of one.

    `path` is the file that a user's pack was read from. Our own prose has none.
    """

    _texts: Mapping[str, tuple[str, ...]] = attrs.field(hash=False)
    edition: int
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


class PackReader:
    """Loads the packs of one game. A list whose name ends in one of `fixed` keeps its length.

    A pack's `format` says which edition of our prose it is checked against, and falls back on.
    """

    def __init__(self, game: str, fixed: tuple[str, ...] = ()) -> None:
        self._game = game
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
        entries = read_file(path, toml_text.LARGEST_PACK, self._parse)
        return attrs.evolve(entries, path=Path(path).resolve())

    def _parse(self, data: str | bytes) -> Entries:
        given: dict[str, object] = {}
        for name, value in toml_text.read(data):
            if name in given:
                raise FormatError(f"{quoted(name)} is given twice, in different letter case")
            given[name] = value
        edition, partial = self._read_header(given)
        ours = _own_values(self._game, edition)
        faults = list(self._faults(given, ours))
        missing = [] if partial else [name for name in ours if name not in given]
        if faults or missing:
            raise FormatError(_report(faults, missing))
        return _as_entries({**ours, **given}, edition)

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
        if name.endswith(self._fixed) and len(texts) != len(our_texts):
            return f"must be a list of {len(our_texts)} texts, not {len(texts)}"
        if not texts or not all(texts):
            return "is empty"
        if any(len(text) > LONGEST_ENTRY for text in texts):
            return f"may have at most {LONGEST_ENTRY:,} characters"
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
    return _as_entries(_own_values(game, edition), edition)


def _as_entries(values: Mapping[str, object], edition: int) -> Entries:
    return Entries({name: _texts(value) for name, value in values.items()}, edition)


def _texts(value: object) -> tuple[str, ...]:
    items = value if isinstance(value, list) else [value]
    return tuple(str(item).strip() for item in items)
