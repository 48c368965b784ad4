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
        # Python refuses to write out a huge number, so it is cut down to one that is refused below.
        number = as_int(seed, name)
        text = str(max(-_TOO_MANY_DIGITS, min(number, _TOO_MANY_DIGITS)))
    else:
        raise InvalidArgument(f"{name} must be text or a whole number, not {quoted(seed)}")
    if len(text) > LONGEST_SEED:
        raise InvalidArgument(f"{name} may have at most {LONGEST_SEED} characters")
    if not text.isascii() and any("\ud800" <= char <= "\udfff" for char in text):
        raise InvalidArgument(f"{name} must be valid Unicode, and {quoted(text)} is not")
    return text


def given_or_random(seed: Seed | None) -> str:
    """Return a seed's text or, for `None`, a new seed that nobody can guess."""
    return os.urandom(16).hex() if seed is None else seed_text(seed)


@attrs.frozen(init=False, repr=False)
class Rng:
    """A random generator that never changes, so that a game's state can hold one.

    Each method returns its result together with a new generator, which you use for the next call.
    If you use the old generator again, you get the same result again. A seed gives the same
    results on every platform and in every release.

    Args:
        seed: Text or an int. An int means its digits, so `7` and `"7"` are the same seed. With no
            seed, a random one is made, and `rng.seed` has it.

    Attributes:
        seed: The seed, as text. A generator that a method returns keeps the seed of the first.

    Examples:
        >>> from cardrites import Rng
        >>> rng = Rng(7)
        >>> first, rng = rng.below(100)
        >>> second, rng = rng.below(100)
        >>> first, second
        (60, 10)
    """

    seed: str
    _key: bytes

    def __init__(self, seed: Seed | None = None) -> None:
        text = given_or_random(seed)
        _set(self, "seed", text)
        _set(self, "_key", shake_256(b"cardrites.Rng:" + text.encode()).digest(KEY_BYTES))

    def below(self, bound: int) -> tuple[int, "Rng"]:
        """Pick a whole number from 0 to `bound - 1`. Return it, and the generator to use next.

        Every number is exactly as likely as any other.

        Raises:
            InvalidArgument: If `bound` is less than 1.

        Examples:
            >>> from cardrites import Rng
            >>> number, rng = Rng(7).below(6)
            >>> number + 1  # The roll of a die.
            4
        """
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
        """Pick one of the items. Return it, and the generator to use next.

        Raises:
            InvalidArgument: If there are no items, or if they are in a set, which has no order.

        Examples:
            >>> from cardrites import Rng
            >>> weather, rng = Rng(7).choice(["sun", "rain"])
            >>> weather
            'sun'
        """
        # A sequence is not copied, as a range can be far larger than memory.
        is_sequence = isinstance(items, Sequence) and not isinstance(items, str)
        options = items if is_sequence else as_tuple(items, "the items")
        if not options:
            raise InvalidArgument("there is nothing to choose from")
        # `len` overflows on a huge range.
        size = options.index(options[-1]) + 1 if isinstance(options, range) else len(options)
        index, rng = self.below(size)
        return options[index], rng

    def shuffle(self, items: Iterable[T]) -> tuple[tuple[T, ...], "Rng"]:
        """Return the items as a tuple in a random order, and the generator to use next.

        Every order is exactly as likely as any other.

        Raises:
            InvalidArgument: If the items are in a set, which has no order. Sort them first.

        Examples:
            >>> from cardrites import Rng, french
            >>> deck, rng = Rng(7).shuffle(french.DECK)
            >>> deck[:3]
            (9H, 9S, 3H)
        """
        pile = as_tuple(items, "the items")
        size = len(pile)
        # Each item draws a 64-bit lot, and they line up by lot. A tie is drawn again.
        layouts = [f">{size}Q"]
        if size <= 200:
            # The lots' first 16 bits mostly settle the order, and sort much faster.
            layouts.insert(0, ">" + "H6x" * size)
        rng = self
        while True:
            data, rng = rng._draw(8 * size)
            for layout in layouts:
                by_lot = dict(zip(struct.unpack(layout, data), pile, strict=True))
                if len(by_lot) == size:
                    return tuple([by_lot[lot] for lot in sorted(by_lot)]), rng

    def split(self, label: Seed) -> "Rng":
        """Return a separate generator, whose results do not depend on how this one is used.

        Give each use of chance its own label, and a change to one use leaves the others alone.

        Args:
            label: Text or an int. The same label always gives the same generator.

        Examples:
            >>> from cardrites import Rng
            >>> rng = Rng(7)
            >>> rng.split("dice") == rng.split("dice"), rng.split("dice") == rng.split("deck")
            (True, False)
        """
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
