"""Decks of your own, whose cards parse, sort, lie in zones, are stored by code and are drawn."""

from __future__ import annotations

import csv
import io
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from math import isfinite
from pathlib import Path, PureWindowsPath
from typing import Self, TypeVar, get_type_hints

from cardrites.core.artwork import Artwork, Folder, as_artwork
from cardrites.core.card_parser import Lexicon
from cardrites.core.cards import BaseCard, _minted
from cardrites.core.errors import FormatError, InvalidArgument
from cardrites.core.files import FilePath, as_text, read_file
from cardrites.core.validation import as_colour, as_int, parse_flag, parse_int
from cardrites.core.wording import hint, nearest, quoted

__all__ = ["Card"]

OwnCard = TypeVar("OwnCard", bound="Card")

_LARGEST_FILE, _MOST_CARDS, _LONGEST_CODE = 10_000_000, 10_000, 100
_USUAL: Mapping[str, type] = {"name": str, "code": str, "copies": int, "text": str}
_NOT_COLUMNS = ("index", "_text", "_picture_module", "_back", "_copies")
_WORDS_FOR_COPIES = ("qty", "quantity", "count", "amount")
_IMAGES = ("picture", "_back")


class Card(BaseCard):
    """A base for the cards of your own deck. Subclass it, and annotate the cards' attributes.

    An attribute is an `int`, a `float`, a `bool` or a `str`, and may have a default. `str(card)` is
    the card's code. Each card is one object, so its copies are twins that can't be told apart.

    Attributes:
        name: The card's name.
        text: The words on its face.
        colour: The colour of the band behind its name.
        picture: Its own image, or `None`.

    Examples:
        >>> from cardrites import decks
        >>> class Ship(decks.Card):
        ...     cost: int = 0
        >>> Ship.deck([{"name": "Skiff", "copies": 2}, {"name": "Tall Ship", "cost": 5}])
        (skiff, skiff, tall_ship)
        >>> Ship.card("tall ship").cost
        5
    """

    _picture_module = "cardrites.display"
    text: str = ""
    colour: str = "#3d4178"
    picture: Artwork | None = None
    _back: Artwork | None = None
    _copies: int = 1

    @property
    def corner(self) -> object:
        """What is drawn in the card's corner. By default it is the card's `cost`, if it has one."""
        return getattr(self, "cost", "")

    @classmethod
    def deck(
        cls,
        rows: Iterable[Mapping[str, object]] | FilePath,
        *,
        pictures: FilePath | None = None,
        back: str | Artwork | None = None,
    ) -> tuple[Self, ...]:
        """Define this class's cards, and return every copy of them. They sort in this order.

        Args:
            rows: A dict for each card, or the path of a CSV file with a header. Each has a `name`
                and your attributes. It may have `copies`, which is 1 by default, `text`, and a
                `code` of one word, which is by default made from the name. It may also
                have a `picture`, which names a file in the folder of pictures.
            pictures: The folder of pictures, which is by default the CSV file's own. If you give
                it, a card with no `picture` takes any file there that has its code or its name,
                and a file that is called `back` is the back.
            back: The name of the picture for the cards' back.

        Raises:
            InvalidArgument: If a row has a bad or missing value, or two cards share a code.
            FormatError: If that is so of a file. The message names the line. Also if a picture
                is missing, broken, too large or outside the folder.
        """
        if cls is Card:
            raise InvalidArgument("make a subclass of decks.Card for your deck")
        home = Path(rows).parent if isinstance(rows, str | os.PathLike) else None
        art = _Pictures(pictures, home, back)
        if isinstance(rows, str | os.PathLike):
            return read_file(rows, _LARGEST_FILE, partial(cls._read, art))
        return cls._defined(
            enumerate(rows, 1), lambda why, row: InvalidArgument(f"row {row}: {why}"), art
        )

    @classmethod
    def card(cls, text: Self | str) -> Self:
        """Return the card that has this code or name, in any letter case.

        Raises:
            UnknownCard: If there is none.
        """
        return cls._lexicon().card(text)

    @classmethod
    def cards(cls, text: str | Iterable[Self | str]) -> tuple[Self, ...]:
        """Return several cards, from a sequence or from a text with spaces or commas between."""
        return cls._lexicon().cards(text)

    @classmethod
    def _lexicon(cls) -> Lexicon[Self]:
        return _lexicon(
            cls.__name__, tuple(card for card in cls._deck().values() if isinstance(card, cls))
        )

    @classmethod
    def _deck(cls) -> Mapping[str, BaseCard]:
        if cls not in _minted:
            raise InvalidArgument(f"there are no cards yet: call {cls.__name__}.deck first")
        return _minted[cls]

    @classmethod
    def _read(cls, art: _Pictures, data: bytes) -> tuple[Self, ...]:
        text = as_text(data, _LARGEST_FILE, "a deck")
        for separator in ",;\t|":
            reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator)
            try:
                names = (
                    [cell.strip().casefold().replace(" ", "_") for cell in row] for row in reader
                )
                header = next((row for row in names if "name" in row), None)
                if header is not None:
                    rows = [(reader.line_num, row) for row in reader if "".join(row).strip()]
                    return cls._defined(_by_column(header, rows, cls._columns()), FormatError, art)
            except csv.Error as error:
                raise FormatError(str(error), reader.line_num) from None
        raise FormatError("a deck needs a header row, with a column that is called name")

    @classmethod
    def _defined(
        cls,
        rows: Iterable[tuple[int, Mapping[str, object]]],
        fault: Callable[[str, int], Exception],
        art: _Pictures,
    ) -> tuple[Self, ...]:
        by_code: dict[str, dict[str, object]] = {}
        total = 0
        for number, row in rows:
            try:
                values = cls._values(row)
                code = str(values.pop("code", "_".join(str(values["name"]).casefold().split())))
                copies = as_int(values.pop("copies", 1), "copies", 0)
                if len(code.replace(",", " ").split()) != 1 or code.casefold() in by_code:
                    raise InvalidArgument(
                        f"a code is one word, and one card's, unlike {quoted(code)}"
                    )
                if len(code) > _LONGEST_CODE:  # A save must be able to read its actions back.
                    raise InvalidArgument(f"give a code of at most {_LONGEST_CODE} characters")
                if (total := total + max(copies, 1)) > _MOST_CARDS:
                    raise InvalidArgument(f"a deck may have at most {_MOST_CARDS:,} cards")
                values |= art.of(values.get("picture"), code, str(values["name"]))
            except (InvalidArgument, FormatError) as error:
                raise fault(str(error), number) from None
            by_code[code.casefold()] = values | {
                "_text": code,
                "index": len(by_code),
                "_copies": copies,
            }
        art.check_all_used()
        _minted[cls] = {}
        for values in by_code.values():
            _card(cls, values)
        return cls._every_copy()

    @classmethod
    def _every_copy(cls) -> tuple[Self, ...]:
        cards = sorted(card for card in cls._deck().values() if isinstance(card, cls))
        return tuple(card for card in cards for _ in range(card._copies))

    @classmethod
    def _columns(cls) -> dict[str, object]:
        return {k: v for k, v in {**get_type_hints(cls), **_USUAL}.items() if k not in _NOT_COLUMNS}

    @classmethod
    def _values(cls, row: Mapping[str, object]) -> dict[str, object]:
        if not isinstance(row, Mapping):
            raise InvalidArgument(f"a row is a dict, not {quoted(row)}")
        columns = cls._columns()
        values: dict[str, object] = {}
        for name, given in row.items():
            if name not in columns:
                raise InvalidArgument(
                    f"a {cls.__name__} has no {quoted(name)}: {hint(name, columns)}"
                )
            if given is not None and given == given and str(given).strip():  # pandas gives NaN.
                values[name] = _as(columns[name], given, name)
        for name in columns.keys() - values.keys() - {"code", "copies", "rank", "suit"}:
            if name == "name" or not hasattr(cls, name):
                raise InvalidArgument(f"the {name} is missing")
        if "colour" in values:
            as_colour(values["colour"])
        usual = {"rank": 0, "suit": ""}
        return {name: value for name, value in usual.items() if name not in vars(cls)} | values

    def __reduce__(self) -> tuple[Callable[..., Card], tuple[object, ...]]:
        slots = {name: getattr(self, name) for name in BaseCard.__slots__}
        # Pictures would swell every state. A process has them once it has defined the deck.
        light = {name: value for name, value in vars(self).items() if name not in _IMAGES}
        return _card, (type(self), slots | light)


class _Pictures:
    """Finds the pictures of one deck."""

    def __init__(self, scans: FilePath | None, home: Path | None, back: object) -> None:
        path = home if scans is None else scans
        self._folder = None if path is None else Folder(path)
        listing = {} if scans is None else Folder(scans).listing()
        self._files = {_plain(stem): file for stem, file in listing.items()}
        self._unused = set(listing.values()) - {self._files.get("back")}
        self._back = self._read(back or self._files.get("back"))

    def of(self, given: object, code: str, name: str) -> dict[str, Artwork | None]:
        scan = self._files.get(_plain(code)) or self._files.get(_plain(name))
        self._unused -= {scan}
        return {"picture": self._read(given or scan), "_back": self._back}

    def check_all_used(self) -> None:
        """Refuse a scan that is of no card, since its name is most likely a slip."""
        if self._unused:
            raise FormatError(f"no card is named like the picture {quoted(min(self._unused))}")

    def _read(self, file: object) -> Artwork | None:
        if isinstance(file, str | os.PathLike):
            self._unused -= {PureWindowsPath(str(file).strip()).as_posix()}
        return None if file is None else as_artwork(file, self._folder)


def _plain(name: str) -> str:
    return name.casefold().replace("_", " ").replace("-", " ")


def _by_column(
    header: list[str], rows: list[tuple[int, list[str]]], columns: Mapping[str, object]
) -> Iterator[tuple[int, dict[str, str]]]:
    """Name the cells of each numbered row, and refuse what would be misread."""
    for name in columns:
        if header.count(name) > 1:
            raise FormatError(f"two columns are called {name}")
    absent = [name for name in columns if name not in header]
    for name in (name for name in header if name not in columns):
        meant = "copies" if name in _WORDS_FOR_COPIES else nearest(name, absent, cutoff=0.8)
        if meant in absent:
            raise FormatError(f"the column {quoted(name)} would be ignored: is it {meant!r}?")
    if not rows:
        raise FormatError("there are no cards under the header")
    for line, row in rows:
        if "".join(row[len(header) :]).strip():
            raise FormatError("the row is longer than the header: put its text in quotes", line)
        cells = {name: cell for name, cell in zip(header, row, strict=False) if name in columns}
        name = cells.get("name", "").strip()
        if re.fullmatch("(?i)totals?:?|```", name) and not cells.get("code"):
            raise FormatError(
                f"delete the row {quoted(name)}, or give it a code if it is a card", line
            )
        yield line, cells


@lru_cache(maxsize=64)
def _lexicon(name: str, cards: tuple[OwnCard, ...]) -> Lexicon[OwnCard]:
    return Lexicon(name.lower(), sorted(cards))


def _card(kind: type[OwnCard], values: Mapping[str, object]) -> OwnCard:
    """Return the one card that has these values. A worker may have its class, but not its deck."""
    cards = _minted.setdefault(kind, {})
    card = cards.get(str(values["_text"]))
    if isinstance(card, kind) and all(getattr(card, k, None) == v for k, v in values.items()):
        return card
    card = cards[str(values["_text"])] = object.__new__(kind)
    for name, value in values.items():
        object.__setattr__(card, name, value)
    return card


def _as(kind: object, given: object, name: str) -> object:
    """Read a spreadsheet's cell, or check a value that was given in code."""
    text = str(given).strip()
    if kind is bool:
        return parse_flag(text, name)
    if kind is int:
        return parse_int(text.removesuffix(".0"), name)
    if kind is not float:
        return text if kind is str else given
    with suppress(ValueError):
        if isfinite(number := float(text)):
            return number
    raise InvalidArgument(f"{name} must be a number, not {quoted(text)}")
