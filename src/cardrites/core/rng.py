"""Randomness as a value. Every byte made here is pinned: changing one changes every seed's game."""

import os
import struct
from collections.abc import Iterable, Sequence
from hashlib import shake_256
from typing import TypeAlias, TypeVar

import attrs

from cardrites.core.errors import InvalidArgument
from cardrites.core.validation import as_int, as_tuple
from cardrites.core.wording import quoted

T = TypeVar("T")
Seed: TypeAlias = str | int

KEY_BYTES = 32
LONGEST_SEED = 1000
_TOO_MANY_DIGITS = 10**LONGEST_SEED
_set = object.__setattr__


def seed_text(seed: object, name: str = "a seed") -> str:
    """Return the text that a seed stands for: an int means its digits."""
    if isinstance(seed, str):
        text = seed
    elif hasattr(seed, "__index__") and not isinstance(seed, bool):
        text = str(min(abs(number := as_int(seed, name)), _TOO_MANY_DIGITS))
        text = f"-{text}" if number < 0 else text
    else:
        raise InvalidArgument(f"{name} must be text or a whole number, not {quoted(seed)}")
    if len(text) > LONGEST_SEED:
        raise InvalidArgument(f"{name} may have at most {LONGEST_SEED} characters")
    if not text.isascii() and any("\ud800" <= char <= "\udfff" for char in text):
        raise InvalidArgument(f"{name} must be valid Unicode, and {quoted(text)} is not")
    return text


@attrs.frozen(init=False, repr=False)
class Rng:
    """An immutable random generator: each call returns its result and the generator to go on with.

    A seed gives the same results on every platform and in every release. It is text, and an int
    means its digits. With no seed, 128 bits come from the system, and `seed` reads them back.

    >>> roll, rng = Rng(7).below(6)
    >>> roll == Rng("7").below(6)[0]
    True

    Attributes:
        seed: The text that this generator, or the one that it came from, started with.
    """

    seed: str
    _key: bytes

    def __init__(self, seed: Seed | None = None) -> None:
        text = os.urandom(16).hex() if seed is None else seed_text(seed)
        _set(self, "seed", text)
        _set(self, "_key", shake_256(b"cardrites.Rng:" + text.encode()).digest(KEY_BYTES))

    def below(self, bound: int) -> tuple[int, "Rng"]:
        """Pick a whole number from 0 to `bound - 1`, each exactly as likely as another."""
        bound = as_int(bound, "the bound", 1)
        bits = (bound - 1).bit_length()
        rng = self
        while True:
            data, rng = rng._draw((bits + 7) // 8)
            number = int.from_bytes(data) >> (-bits % 8)
            # Trying again, where a remainder would favour the low numbers.
            if number < bound:
                return number, rng

    def choice(self, items: Sequence[T]) -> tuple[T, "Rng"]:
        """Pick one of the items.

        Examples:
            >>> from cardrites import Rng
            >>> weather, rng = Rng(7).choice(["sun", "rain"])
            >>> weather
            'sun'
        """
        # A sequence is not copied, as a range can be far larger than memory.
        whole_already = isinstance(items, Sequence) and not isinstance(items, str)
        options = items if whole_already else as_tuple(items, "the items")
        if not options:
            raise InvalidArgument("there is nothing to choose from")
        size = options.index(options[-1]) + 1 if isinstance(options, range) else len(options)
        index, rng = self.below(size)
        return options[index], rng

    def shuffle(self, items: Iterable[T]) -> tuple[tuple[T, ...], "Rng"]:
        """Return the items in a random order, top first, each order exactly as likely.

        Examples:
            >>> from cardrites import Rng, french
            >>> deck, rng = Rng(7).shuffle(french.DECK)
            >>> deck[:3]
            (9H, 9S, 3H)
        """
        pile = as_tuple(items, "the items")
        size = len(pile)
        rng = self
        while True:
            # Each item draws a 64-bit lot, and they line up by lot. A tie is drawn again.
            data, rng = rng._draw(8 * size)
            # Their first 16 bits mostly settle the order, and sort much faster.
            for layout in (">" + "H6x" * size, f">{size}Q") if size <= 200 else (f">{size}Q",):
                by_lot = dict(zip(struct.unpack(layout, data), pile, strict=True))
                if len(by_lot) == size:
                    return tuple([by_lot[lot] for lot in sorted(by_lot)]), rng

    def split(self, label: Seed) -> "Rng":
        """Return an independent generator. The same label gives the same one."""
        material = self._key + b"split:" + seed_text(label, "a label").encode()
        return rng_from_key(self.seed, shake_256(material).digest(KEY_BYTES))

    def _draw(self, size: int) -> tuple[bytes, "Rng"]:
        data = shake_256(self._key + b"draw").digest(KEY_BYTES + size)
        return data[KEY_BYTES:], rng_from_key(self.seed, data[:KEY_BYTES])

    def __repr__(self) -> str:
        if self == Rng(self.seed):
            return f"Rng({self.seed!r})"
        return f"<Rng from {self.seed!r} at {self._key[:4].hex()}>"


def rng_from_key(seed: str, key: bytes) -> Rng:
    """Rebuild a generator from its seed and its key."""
    rng = object.__new__(Rng)
    _set(rng, "seed", seed)
    _set(rng, "_key", key)
    return rng
