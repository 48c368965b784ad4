"""A pack's entries, checked against the game's own pack, which serves as the schema."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import resources

import attrs

from cardrites.core.errors import FormatError
from cardrites.core.files import FilePath, check_format, read_file
from cardrites.core.wording import counted, listed, nearest, quoted
from cardrites.packs import toml_text

EDITION = 2
_FILES = {1: "first_edition.toml", 2: "pack.toml"}
_MOST_MISSING = 200
LONGEST_ENTRY = 20_000
_MOST_SUGGESTIONS = 20
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


@attrs.frozen(repr=False)
class Entries:
    """Prose by dotted name. A single text is kept as a list of one."""

    _texts: Mapping[str, tuple[str, ...]] = attrs.field(hash=False)
    edition: int

    def text(self, name: str, turn: int = 0, /, **values: object) -> str:
        """Return an entry with its placeholders filled. A list's texts are used in turn."""
        texts = self._texts[name.casefold()]
        # Not `str.format`, which would let a pack reach into the values' attributes.
        return _PLACEHOLDER.sub(lambda m: str(values.get(m[1], m[0])), texts[turn % len(texts)])

    def texts(self, name: str) -> tuple[str, ...]:
        """Return all of a list."""
        return self._texts[name]

    def digest_of_questions(self) -> str:
        """Digest the questions, which a player's answers would make no sense without."""
        asked = [self._texts[name] for name in sorted(self._texts) if name.endswith("questions")]
        return hashlib.sha256(ascii(asked).encode()).hexdigest()[:8]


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

    def load(self, path: FilePath) -> Entries:
        """Read a pack, naming every entry that is missing or malformed."""
        return read_file(path, toml_text.LARGEST_PACK, self._parse)

    def _parse(self, data: str | bytes) -> Entries:
        given: dict[str, object] = {}
        for name, value in toml_text.read(data):
            if name in given:
                raise FormatError(f"{quoted(name)} is given twice, in different letter case")
            given[name] = value
        edition, partial = self._read_header(given)
        models = _models(self._game, edition)
        faults = list(self._faults(given, models))
        missing = [] if partial else [name for name in models if name not in given]
        if faults or missing:
            lines = [*faults, *(f"{name}: missing" for name in missing[:_MOST_MISSING])]
            lines += ["..."] * (len(missing) > _MOST_MISSING)
            if missing:
                lines.append(
                    "To keep the usual text where you give none, set partial = true at the top."
                )
            heading = f"the pack has {counted(len(faults) + len(missing), 'fault')}:"
            raise FormatError("\n  ".join([heading, *lines]))
        return Entries(
            {name: _texts(value) for name, value in {**models, **given}.items()}, edition
        )

    def _read_header(self, given: dict[str, object]) -> tuple[int, bool]:
        # Packs were written for the first edition before there was another to tell it from.
        number = given.pop("format", 1)
        if type(number) is not int:
            raise FormatError(f"format must be a whole number, not {quoted(number)}")
        check_format(number, min(EDITION, max(1, number)), "format")
        game = given.pop("game", self._game)
        if not isinstance(game, str) or game.strip().casefold() != self._game:
            raise FormatError(f"this is a pack for {quoted(game)}, not for {self._game}")
        partial = given.pop("partial", False)
        if not isinstance(partial, bool):
            raise FormatError(f"partial must be true or false, not {quoted(partial)}")
        return number, partial

    def _faults(self, given: Mapping[str, object], models: Mapping[str, object]) -> Iterator[str]:
        unknown = 0
        for name, value in given.items():
            if name in models:
                yield from (
                    f"{name}: {fault}" for fault in self._entry_faults(name, value, models[name])
                )
                continue
            if name in _models(self._game, EDITION):
                yield f"{name}: this entry needs format = {EDITION} at the top"
                continue
            unknown += 1
            guess = unknown <= _MOST_SUGGESTIONS and nearest(name, models)
            yield f"{quoted(name)}: no such entry" + (f": did you mean {guess}?" if guess else "")

    def _entry_faults(self, name: str, value: object, model: object) -> Iterator[str]:
        items = value if isinstance(value, list) else [value]
        if isinstance(value, list) and not isinstance(model, list):
            yield "must be one text, not a list"
        elif not all(isinstance(item, str) for item in items):
            yield "must be text in quotes"
        elif name.endswith(self._fixed) and len(items) != len(_texts(model)):
            yield f"must be a list of {len(_texts(model))} texts, not {len(items)}"
        elif not items or not all(_texts(value)):
            yield "is empty"
        elif any(len(text) > LONGEST_ENTRY for text in _texts(value)):
            yield f"may have at most {LONGEST_ENTRY:,} characters"
        else:
            wanted = sorted(_PLACEHOLDER.findall(_texts(model)[0]))
            if any(sorted(_PLACEHOLDER.findall(text)) != wanted for text in _texts(value)):
                braces = listed(f"{{{word}}}" for word in wanted)
                yield f"must have {braces} in braces" + (", once each" if wanted else "")


def _source(game: str, edition: int) -> str:
    return (resources.files(f"cardrites.{game}.story") / _FILES[edition]).read_text("utf-8")


@cache
def _models(game: str, edition: int) -> Mapping[str, object]:
    header = ("format", "game", "partial")
    return {
        name: value for name, value in toml_text.read(_source(game, edition)) if name not in header
    }


@cache
def _own_entries(game: str, edition: int) -> Entries:
    return Entries({name: _texts(value) for name, value in _models(game, edition).items()}, edition)


def _texts(value: object) -> tuple[str, ...]:
    return tuple(str(item).strip() for item in (value if isinstance(value, list) else [value]))
