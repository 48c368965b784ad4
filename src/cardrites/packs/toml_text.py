"""TOML within limits, flattened to dotted names."""

import re
import tomllib
from collections.abc import Iterator, Mapping

from cardrites.core.errors import FormatError
from cardrites.core.files import as_text, split_lines

LARGEST_PACK = 1_000_000
DEEPEST_PACK = 20

_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?'
    r"|'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+",
    re.DOTALL,
)
_PLACE = re.compile(r" \(at line (\d+), column (\d+)\)$")


def read(data: str | bytes) -> list[tuple[str, object]]:
    """Return each value under its dotted name, in lower case."""
    text = "\n".join(split_lines(as_text(data, LARGEST_PACK, "a pack")))
    _check_depth(text)
    try:
        return list(_flattened(tomllib.loads(text), ""))
    except ValueError as error:
        place = _PLACE.search(str(error))
        reason = _PLACE.sub(r" at column \2", str(error))[:200]
        line = int(place[1]) if place else None
        raise FormatError(f"this is not valid TOML: {reason}", line) from None


def _check_depth(text: str) -> None:
    """Deep brackets would exhaust the parser's stack, and long dotted names its time."""
    bare = _STRING_OR_COMMENT.sub(lambda match: "\n" * match[0].count("\n"), text)
    depth = 0
    for number, line in enumerate(bare.split("\n"), 1):
        dots = 0
        for mark in re.findall(r"[\[\]{}.,=]", line):
            if mark in "[{":
                depth += 1
            elif mark in "]}":
                depth = max(0, depth - 1)
            dots = dots + 1 if mark == "." else 0
            if max(depth, dots) > DEEPEST_PACK:
                raise FormatError(f"a pack may be nested at most {DEEPEST_PACK} deep", number)


def _flattened(table: Mapping[str, object], prefix: str) -> Iterator[tuple[str, object]]:
    for key, value in table.items():
        name = prefix + key.strip().casefold()[:100]
        if isinstance(value, dict):
            yield from _flattened(value, f"{name}.")
        else:
            yield name, value
