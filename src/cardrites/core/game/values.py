"""What each card is worth, where a house rule may change it."""

import re
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import ClassVar, Self, TypeVar
from weakref import WeakValueDictionary

from cardrites.core.errors import InvalidArgument
from cardrites.core.validation import as_int, parse_int
from cardrites.core.wording import quoted

K = TypeVar("K")

_PAIR = re.compile(r"[\s,;]*+([^=:,;]*+)[=:]\s*+([^\s,;]*+)[\s,;]*+")
_MOST_PAIRS = 1000
_shared_tables: WeakValueDictionary[object, object] = WeakValueDictionary()


class Values(Mapping[K, int]):
    """A value for every key. Equal tables are one object, so they are quick keys for a cache."""

    _bounds: ClassVar[tuple[int, int]]

    def __init__(self, changes: Mapping[K, int]) -> None:
        self._all = {**self._usual(), **changes}
        self._changes = {self._name(key): self._all[key] for key in self._all if key in changes}

    @classmethod
    def given(cls, given: object) -> Self:
        """Check a mapping of the values that differ from the usual ones, or `None`."""
        if given is not None and not isinstance(given, Mapping):
            raise InvalidArgument(f"values must be a mapping, not {quoted(given)}")
        return cls._from_pairs(() if given is None else given.items())

    @classmethod
    def from_text(cls, text: str) -> Self:
        """Read pairs such as "J=10 Q=10", with spaces or commas between."""
        pairs: list[tuple[str, int]] = []
        at = 0
        while text[at:].strip():
            pair = _PAIR.match(text, at)
            if pair is None or len(pairs) > _MOST_PAIRS:
                raise InvalidArgument(
                    f"values are written like 'Q=10 K=10', not {quoted(text[at:])}"
                )
            pairs.append((pair[1].strip(), parse_int(pair[2], f"the value of {quoted(pair[1])}")))
            at = pair.end()
        return cls._from_pairs(pairs)

    def as_text(self) -> str:
        """Write what `from_text` reads."""
        return " ".join(f"{name}={value}" for name, value in self._changes.items())

    @classmethod
    def _from_pairs(cls, pairs: Iterable[tuple[object, object]]) -> Self:
        by_group: dict[tuple[K, ...], int] = {}
        for name, value in pairs:
            group = cls._keys(name)
            if group in by_group:
                raise InvalidArgument(f"{quoted(name)} is given a value twice")
            by_group[group] = as_int(value, f"the value of {name}", *cls._bounds)
        # The largest groups go first, so that a value for one card overrules its group's.
        by_key: dict[K, int] = {}
        for group in sorted(by_group, key=len, reverse=True):
            by_key |= dict.fromkeys(group, by_group[group])
        usual = cls._usual()
        changes = {key: value for key, value in by_key.items() if value != usual[key]}
        identity = cls, frozenset(changes.items())
        values = _shared_tables.get(identity) or _shared_tables.setdefault(identity, cls(changes))
        assert isinstance(values, cls)
        return values

    @staticmethod
    @abstractmethod
    def _usual() -> Mapping[K, int]:
        """Return the usual values."""

    @staticmethod
    @abstractmethod
    def _keys(name: object) -> tuple[K, ...]:
        """Return the keys that a name stands for."""

    @staticmethod
    def _name(key: K) -> str:
        return str(key)

    def __getitem__(self, name: K | str) -> int:
        try:
            (key,) = self._keys(name)
        except ValueError:  # The name is unknown, or is that of a group.
            raise KeyError(name) from None
        return self._all[key]

    def __iter__(self) -> Iterator[K]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)

    def __eq__(self, other: object) -> bool:
        return self is other if isinstance(other, Values) else super().__eq__(other)

    __hash__ = object.__hash__

    def __reduce__(self) -> tuple[Callable[[object], Self], tuple[object]]:
        return type(self).given, (self._changes,)

    def __repr__(self) -> str:
        return repr(self._changes)
