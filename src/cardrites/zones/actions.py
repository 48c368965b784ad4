"""Actions that write their own notation, and reading that notation back."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import Enum
from functools import lru_cache
from itertools import product
from types import NoneType
from typing import Literal, Protocol, get_args, get_origin

import attrs

from cardrites.core.cards import BaseCard
from cardrites.core.codec.annotations import hints_of, members_of
from cardrites.core.errors import IllegalAction, UnknownCard
from cardrites.core.fields import declared_fields, fields_of
from cardrites.core.wording import hint, listed, quoted
from cardrites.zones.places import Zone

_LONGEST_ACTION, _MOST_WORDS_IN_PART = 1000, 8
_MOST_ACTIONS = 100_000
_FILLERS = ("to", "from", "on", "onto")


class Action:
    """A base for your actions, which writes their notation and lets the game read it.

    Make a frozen attrs class or dataclass. Its notation is its name in lower case, and then each
    field. A field may be a card, a tuple or frozenset of cards, a `Zone`, a whole number, a word, a
    `Literal` or an enum. A field is left out if it is `None` or false, and gives its name if true.

    Examples:
        >>> import attrs
        >>> from cardrites import french, zones
        >>> @attrs.frozen
        ... class Discard(zones.Action):
        ...     card: french.Card
        ...     knock: bool = False
        >>> print(Discard(french.card("7C"), knock=True))
        discard 7C knock
    """

    __slots__ = ()

    def __str__(self) -> str:
        parts = [_written(name, value) for name, value in fields_of(self).items()]
        return " ".join(filter(None, [verb_of(type(self)), *parts]))


def verb_of(kind: type) -> str:
    """Name a class of action: `TakeDiscard` is `take discard`."""
    return re.sub(r"\B([A-Z])", r" \1", kind.__name__).lower()


def parts_of(action: object) -> list[object]:
    """List the cards, zones and other values that an action names."""
    parts: list[object] = []
    kind: type = type(action)
    for value in fields_of(action).values() if declared_fields(kind) else [action]:
        parts += _in_order(value) if isinstance(value, tuple | frozenset) else [value]
    return parts


def _in_order(values: tuple[object, ...] | frozenset[BaseCard]) -> Sequence[object]:
    return sorted(values) if isinstance(values, frozenset) else values


def _written(name: str, value: object) -> str:
    if value is None or isinstance(value, bool):
        return name.replace("_", " ") if value else ""
    if isinstance(value, tuple | frozenset):
        return " ".join(map(str, _in_order(value)))
    return value.name.lower() if isinstance(value, Enum) else str(value)


class _Finder(Protocol):
    def find(self, text: str) -> BaseCard | None: ...

    def card(self, text: object) -> BaseCard: ...


@attrs.frozen
class Grammar:
    """All that one game's actions can be, by their annotations."""

    kinds: tuple[object, ...]
    cards: Sequence[BaseCard]
    lexicon: _Finder
    zones: Sequence[Zone]

    def read(self, text: str) -> object:
        """Read an action, or raise `IllegalAction`."""
        words = text[:_LONGEST_ACTION].replace(",", " ").split()
        for kind in self.kinds:
            for action, rest in self._readings("", kind, words):
                if not rest and len(text) <= _LONGEST_ACTION:
                    return action
        raise self._refusal(text, words)

    def every_action(self) -> list[object] | None:
        """List every action, unless some field has too many values to list."""
        actions: list[object] = []
        for kind in self.kinds:
            values = self._every_value(kind)
            if values is None:
                return None
            actions += values
        return actions

    def _every_value(self, kind: object) -> list[object] | None:
        members = list(members_of(kind))
        if len(members) > 1:
            return attrs.evolve(self, kinds=tuple(members)).every_action()
        if (choices := self._choices(members[0])) is not None or not _is_action(kind):
            return choices
        assert isinstance(kind, type)
        fields, size = [], 1
        for annotation in _annotations(kind).values():
            values = self._every_value(annotation)
            if values is None or (size := size * len(values)) > _MOST_ACTIONS:
                return None
            fields.append(values)
        return [action for values in product(*fields) for action in _made(kind, values)]

    def _choices(self, kind: object) -> list[object] | None:
        if get_origin(kind) is Literal:
            return list(get_args(kind))
        if isinstance(kind, type) and issubclass(kind, BaseCard | Enum):
            return list(kind) if issubclass(kind, Enum) else list(self.cards)
        few: dict[object, list[object]] = {
            NoneType: [None],
            bool: [False, True],
            Zone: [*self.zones],
        }
        return few.get(kind)

    # Each of these yields the ways to read a value from the first words, with the words left over.

    def _readings(
        self, name: str, annotation: object, words: list[str]
    ) -> Iterator[tuple[object, list[str]]]:
        for kind in members_of(annotation):
            origin = get_origin(kind)
            if origin in (tuple, frozenset):
                items, rest = self._several(get_args(kind)[0], words)
                yield origin(items), rest
            elif isinstance(kind, type) and _is_action(kind):
                yield from self._actions(kind, words)
            else:
                for size in range(min(len(words), _MOST_WORDS_IN_PART), -1, -1):
                    for value in self._values(name, kind, " ".join(words[:size])):
                        yield value, words[size:]

    def _several(self, kind: object, words: list[str]) -> tuple[list[object], list[str]]:
        items = []
        while (found := next(self._readings("", kind, words), None)) and found[1] != words:
            item, words = found
            items.append(item)
        return items, words

    def _actions(self, kind: type, words: list[str]) -> Iterator[tuple[object, list[str]]]:
        verb = verb_of(kind).split()
        if [word.casefold() for word in words[: len(verb)]] != verb:
            return
        ways: list[tuple[list[object], list[str]]] = [([], words[len(verb) :])]
        for name, annotation in _annotations(kind).items():
            ways = [
                ([*values, value], rest)
                for values, left in ways
                for value, rest in self._readings(name, annotation, left)
            ]
        yield from ((action, rest) for values, rest in ways for action in _made(kind, values))

    def _values(self, name: str, kind: object, text: str) -> list[object]:
        if kind is int:
            return [int(text)] if re.fullmatch("-?[0-9]+", text) else []
        if kind is str:
            return [text] if text else []
        if isinstance(kind, type) and issubclass(kind, BaseCard):
            return [card] if (card := self.lexicon.find(text)) else []
        first, _, rest = text.casefold().partition(" ")
        wanted = rest if kind is Zone and first in _FILLERS else text.casefold()
        return [
            value
            for value in self._choices(kind) or ()
            if _written(name, value).casefold() == wanted
        ]

    def _refusal(self, text: str, words: list[str]) -> IllegalAction:
        kinds = [kind for kind in self.kinds if isinstance(kind, type)]
        forms = {verb_of(kind): _annotations(kind) for kind in kinds if _is_action(kind)}
        for verb, fields in forms.items():
            if " ".join(words).casefold().startswith(verb):
                form = " ".join([verb, *map(str.upper, fields)])
                if any(Zone in members_of(annotation) for annotation in fields.values()):
                    form += f", where a zone is {listed(self.zones, 'or')}"
                return IllegalAction("bad_notation", f"{quoted(text)} can't be read: write {form}")
        if not forms and any(issubclass(kind, BaseCard) for kind in kinds):
            try:
                self.lexicon.card(text)
            except UnknownCard as error:
                return IllegalAction("unknown_card", str(error))
        advice = f": {hint(words[0], forms)}" if words and forms else ""
        return IllegalAction("bad_notation", f"{quoted(text)} is not an action{advice}")


def _is_action(kind: object) -> bool:
    return isinstance(kind, type) and issubclass(kind, Action)


@lru_cache(maxsize=256)
def _annotations(kind: type) -> dict[str, object]:
    hints = hints_of(kind)
    return {f.argument: hints[f.name] for f in declared_fields(kind) or () if f.argument}


def _made(kind: type, values: Sequence[object]) -> Iterator[object]:
    with suppress(ValueError):  # The class's own validators may refuse them.
        yield kind(**dict(zip(_annotations(kind), values, strict=True)))
