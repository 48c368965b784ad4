"""JSON as text: limits, strict syntax, and the envelope that says what a document holds."""

import json
from collections.abc import Mapping, Sequence
from typing import NoReturn, TypeAlias

from cardrites.core.codec.shapes import Json
from cardrites.core.errors import FormatError
from cardrites.core.files import as_text, check_format
from cardrites.core.wording import quoted

Document: TypeAlias = str | bytes | Mapping[str, object]

FORMAT = 1
KEYS = frozenset({"format", "game", "version", "type"})
LONGEST_LIST = 200
LARGEST_JSON = 1_000_000
TOO_DEEP = "the JSON is nested too deeply"


def wrap(game: str, version: int, kind: str, body: Mapping[str, Json]) -> dict[str, Json]:
    """Make a document."""
    return {"format": FORMAT, "game": game, "version": version, "type": kind, **body}


def as_json(document: Json) -> str:
    """Write a document on one line, in ASCII."""
    return json.dumps(document, separators=(",", ":"))


def unwrap(
    data: Document, game: str, version: int, kinds: Sequence[str]
) -> tuple[str, dict[str, Json]]:
    """Check a document's envelope, and return its type and the rest of it."""
    body = parse(data)
    if not isinstance(body, dict) or "format" not in body:
        raise FormatError("this is not JSON that cardrites wrote: it has no field 'format'")
    check_format(_pop_number(body, "format"), FORMAT, "format")
    kind = body.get("type")
    for name, wanted in (("game", [game]), ("type", kinds)):
        found = body.pop(name, None)
        if found not in wanted:
            raise FormatError(f"{name}: expected {wanted[0]!r}, found {quoted(found)}")
    check_format(_pop_number(body, "version"), version, "rules version")
    return str(kind), body


def parse(data: Document) -> Json:
    """Read JSON, or a mapping that stands for it, within the limits."""
    if isinstance(data, Mapping):
        try:
            data = json.dumps(dict(data))
        except (TypeError, ValueError, RecursionError) as error:
            raise FormatError(f"this is not plain data: {error}") from None
    text = as_text(data, LARGEST_JSON, "a JSON document")
    try:
        document: Json = json.loads(
            text, object_pairs_hook=_object, parse_int=_integer, parse_constant=_constant
        )
    except json.JSONDecodeError as error:
        reason = f"this is not valid JSON ({error.msg.removesuffix(' at')} at column {error.colno})"
        raise FormatError(reason, error.lineno) from None
    except RecursionError:
        raise FormatError(TOO_DEEP) from None
    return document


def _object(pairs: list[tuple[str, Json]]) -> dict[str, Json]:
    fields: dict[str, Json] = {}
    for name, value in pairs:
        if name in fields:
            raise FormatError(f"the field {quoted(name)} is given twice")
        fields[name] = value
    return fields


def _integer(digits: str) -> int:
    if len(digits) > 18:
        raise FormatError(f"the number {quoted(digits)} is too long")
    return int(digits)


def _constant(name: str) -> NoReturn:
    raise FormatError(f"{name} is not a number that JSON allows")


def _pop_number(body: dict[str, Json], name: str) -> int:
    value = body.pop(name, None)
    if isinstance(value, bool) or not isinstance(value, int | float) or value % 1 != 0:
        raise FormatError(f"{name}: expected a whole number, found {quoted(value)}")
    return int(value)
