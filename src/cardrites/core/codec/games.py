"""JSON for any game, from the annotations of its methods and of its classes."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, TypeVar, cast, get_args

import attrs

from cardrites.core.codec.annotations import hints_of, unaliased
from cardrites.core.codec.documents import Codec
from cardrites.core.codec.envelope import Document
from cardrites.core.codec.forms import Shapes
from cardrites.core.codec.schemas import whole_schema
from cardrites.core.codec.shapes import Json
from cardrites.core.errors import FormatError, InvalidArgument
from cardrites.core.game.protocols import A, Game, S, V, check_game_object, version_of
from cardrites.core.pydantic_fields import PydanticField
from cardrites.core.wording import quoted

if TYPE_CHECKING:
    from typing_extensions import TypeForm

T = TypeVar("T")

_LONGEST_LIST = 100_000


def to_json(game: Game[S, A, V], value: object) -> str:
    """Write a state, a view, an action or an event of any game as one line of JSON.

    It also writes a sequence of actions, such as the legal ones, and an `IllegalAction`.

    The types come from what the game's `new`, `view`, `legal_actions` and `step` are annotated to
    return. They may be made of attrs classes, dataclasses, named tuples, enums, cards, `Rng`, plain
    values, and tuples, frozensets, mappings and unions of those.

    Raises:
        InvalidArgument: If a type can't be stored, or the value would not be read back equal.
    """
    codec = codec_of(game)
    text = codec.write(value)
    if not hasattr(game, "_codec") and codec.types_of(type(value))[0] in codec.types:
        try:
            same = codec.read(type(value), text) == value
        except FormatError as error:
            raise InvalidArgument(f"{quoted(value)} would not be read back: {error}") from error
        if not same:
            advice = "its annotations must be exact, and it must equal its own copy"
            raise InvalidArgument(f"{quoted(value)} would be read back as another value: {advice}")
    return text


def to_dict(game: Game[S, A, V], value: object) -> dict[str, Json]:
    """Return the document that `to_json` writes, in plain dicts and lists."""
    document: dict[str, Json] = json.loads(to_json(game, value))
    return document


def json_schema(game: Game[S, A, V]) -> dict[str, Json]:
    """Return a JSON Schema (2020-12) for every document of a game.

    Its `$defs` has each type of document, such as `ViewDocument` and `EventDocument`.
    """
    return whole_schema(codec_of(game))


def from_json(game: Game[S, A, V], kind: TypeForm[T], text: Document) -> T:
    """Read what `to_json` wrote, or the dict that `json.loads` gives for it, as `kind`.

    Raises:
        FormatError: If it is not such a document. The message names the field.
    """
    return cast("T", codec_of(game).read(kind, text))


def codec_of(game: Game[S, A, V]) -> Codec:
    """Return a game's own codec, or make one."""
    check_game_object(game)
    if isinstance(own := getattr(game, "_codec", None), Codec):
        return own
    kind: type = type(game)
    parse = getattr(game, "parse_action", None)
    return attrs.evolve(
        _annotated(kind), game=game.name, version=version_of(game), parse_action=parse
    )


@lru_cache(maxsize=64)
def _annotated(game: type) -> Codec:
    types = {
        "state": _returned(game, "new"),
        "view": _returned(game, "view"),
        "action": _part(_returned(game, "legal_actions"), 0),
    }
    if hasattr(game, "step"):
        types["event"] = _part(_part(_returned(game, "step"), 1), 0)
    # A game that wraps another has its states, and so must store and check them as it does.
    state = types["state"]
    if (
        isinstance(state, type)
        and issubclass(state, PydanticField)
        and (own := state._load_codec())
    ):
        return attrs.evolve(own, types=types)
    return Codec(
        game="", version=1, shapes=Shapes({}, _LONGEST_LIST), types=types, parse_action=None
    )


def _returned(game: type, method: str) -> object:
    hints: Mapping[str, object] = hints_of(getattr(game, method, None))
    if "return" not in hints:
        raise InvalidArgument(f"for JSON, annotate what {game.__name__}.{method} returns")
    return hints["return"]


def _part(annotation: object, place: int) -> object:
    parts = get_args(unaliased(annotation))
    if len(parts) <= place:
        raise InvalidArgument(f"for JSON, the annotation {annotation} must say what it holds")
    return parts[place]
