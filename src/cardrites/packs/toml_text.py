"""TOML within limits, flattened to dotted names."""

import re
import tomllib
from collections.abc import Iterator, Mapping

from cardrites.core.errors import FormatError
from cardrites.core.files import as_text, split_lines

LARGEST_PACK = 1_000_000

# The parser's time and memory grow as the square of a name's parts, and it sets no limit itself.
_ENDLESS_NAME = re.compile(
    r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){40}"""
)
_PLACE = re.compile(r" \(at line (\d+), column (\d+)\)$")


def read(data: str | bytes | Mapping[str, object]) -> list[tuple[str, object]]:
    """Return each value under its dotted name, in lower case."""
    try:
        return list(_flattened(data if isinstance(data, Mapping) else _parsed(data), ""))
    except RecursionError:
        raise FormatError("this pack is nested too deeply") from None


def _parsed(data: str | bytes) -> Mapping[str, object]:
    text = "\n".join(split_lines(as_text(data, LARGEST_PACK, "a pack")))
    if _ENDLESS_NAME.search(text):
        raise FormatError("a name in a pack may have at most 40 parts")
    try:
        return tomllib.loads(text)
    except ValueError as error:
        place = _PLACE.search(str(error))
        reason = _PLACE.sub(r" at column \2", str(error))[:200]
        line = int(place[1]) if place else None
        raise FormatError(f"this is not valid TOML: {reason}", line) from None


def _flattened(table: Mapping[str, object], prefix: str) -> Iterator[tuple[str, object]]:
    for key, value in table.items():
        name = (prefix + str(key).strip().casefold())[:200]
        if isinstance(value, Mapping):
            yield from _flattened(value, f"{name}.")
        else:
            yield name, list(value) if isinstance(value, tuple) else value
