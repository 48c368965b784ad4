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
    """Write a value of any game as one line of JSON.

    For a game of your own, the library learns the types from the return annotations of the game's
    `new`, `view`, `legal_actions` and `step`. The types may be attrs classes, dataclasses, named
    tuples, enums, cards, `Rng` and plain values, and tuples, frozensets, mappings and unions of
    those.

    Args:
        game: The game that the value belongs to, such as `dream.Game()`.
        value: A state, a view, an event, an action, a sequence of actions or an `IllegalAction`.

    Raises:
        InvalidArgument: If a type can't be stored, or the value would not be equal when read back.

    Examples:
        >>> import cardrites
        >>> from cardrites import dream
        >>> game = dream.Game(players=2)
        >>> state = game.new(seed=7)
        >>> text = cardrites.to_json(game, state)
        >>> cardrites.from_json(game, dream.State, text) == state
        True
    """
    codec = codec_of(game)
    text = codec.write(value)
    # Our own games need no check. Nor do refusals and lists of actions, which are not in `types`.
    is_ours = getattr(type(game), "_codec", None) is codec
    if not is_ours and codec.types_of(type(value))[0] in codec.types:
        _check_read_back(codec, value, text)
    return text


def to_dict(game: Game[S, A, V], value: object) -> dict[str, Json]:
    """Return what `to_json` would write, as plain dicts and lists in place of text.

    The arguments and errors are the same as for `to_json`.
    """
    document: dict[str, Json] = json.loads(to_json(game, value))
    return document


def json_schema(game: Game[S, A, V]) -> dict[str, Json]:
    """Return a JSON Schema (2020-12) that describes all that `to_json` writes for a game.

    Under `$defs`, the schema has a definition for each kind of value, such as `ViewDocument` and
    `EventDocument`.

    Raises:
        InvalidArgument: If one of the game's types is not annotated, or can't be stored.
    """
    return whole_schema(codec_of(game))


def from_json(game: Game[S, A, V], kind: TypeForm[T], text: Document) -> T:
    """Read back a value that `to_json` wrote.

    Args:
        game: The game that the value belongs to.
        kind: The type that you expect to read, such as `dream.State` or `dream.Action`.
        text: The JSON text, or the dict that `json.loads` gives for it.

    Raises:
        FormatError: If the text does not hold a `kind` of this game. The message names the field
            at fault.
        ImpossiblePosition: If the text holds a state or a view that could not arise in Dream or
            Star Maker.
    """
    return cast("T", codec_of(game).read(kind, text))


def codec_of(game: Game[S, A, V]) -> Codec:
    """Return a game's own codec, or make one."""
    check_game_object(game)
    own = getattr(game, "_codec", None)
    if isinstance(own, Codec):
        return own
    kind: type = type(game)
    parse = getattr(game, "parse_action", None)
    return attrs.evolve(
        _codec_from_annotations(kind), game=game.name, version=version_of(game), parse_action=parse
    )


def _check_read_back(codec: Codec, value: object, text: str) -> None:
    try:
        same = codec.read(type(value), text) == value
    except FormatError as error:
        raise InvalidArgument(f"{quoted(value)} would not be read back: {error}") from error
    if not same:
        advice = "its annotations must be exact, and it must equal its own copy"
        raise InvalidArgument(f"{quoted(value)} would be read back as another value: {advice}")


@lru_cache(maxsize=64)
def _codec_from_annotations(game: type) -> Codec:
    types = {
        "state": _return_type(game, "new"),
        "view": _return_type(game, "view"),
        "action": _type_argument(_return_type(game, "legal_actions"), 0),
    }
    if hasattr(game, "step"):
        types["event"] = _type_argument(_type_argument(_return_type(game, "step"), 1), 0)
    # A game that wraps another has its states, and so must store and check them as it does.
    state = types["state"]
    if isinstance(state, type) and issubclass(state, PydanticField):
        wrapped = state._load_codec()
        if wrapped is not None:
            return attrs.evolve(wrapped, types=types)
    return Codec(
        game="", version=1, shapes=Shapes({}, _LONGEST_LIST), types=types, parse_action=None
    )


def _return_type(game: type, method: str) -> object:
    hints: Mapping[str, object] = hints_of(getattr(game, method, None))
    if "return" not in hints:
        raise InvalidArgument(f"for JSON, annotate what {game.__name__}.{method} returns")
    return hints["return"]


def _type_argument(annotation: object, place: int) -> object:
    parts = get_args(unaliased(annotation))
    if len(parts) <= place:
        raise InvalidArgument(f"for JSON, the annotation {annotation} must say what it holds")
    return parts[place]
