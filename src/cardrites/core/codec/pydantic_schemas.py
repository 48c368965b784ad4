"""How pydantic reads, writes and describes our values."""

from collections.abc import Mapping
from importlib import import_module

from pydantic_core import CoreSchema, PydanticSerializationUnexpectedValue, core_schema

from cardrites.core.cards import BaseCard
from cardrites.core.codec.documents import Codec
from cardrites.core.codec.schemas import document_schema, in_place
from cardrites.core.codec.shapes import Json, JsonSchema, Notation
from cardrites.core.errors import InvalidArgument
from cardrites.core.game.notation import Notated
from cardrites.core.pydantic_fields import PydanticField
from cardrites.core.validation import type_name
from cardrites.core.wording import quoted


def core_schema_for(kind: type[PydanticField]) -> CoreSchema:
    """Tell pydantic how to read and write one of our classes."""
    writer = core_schema.plain_serializer_function_ser_schema(lambda value: _write(kind, value))
    return core_schema.no_info_plain_validator_function(
        lambda data: _read(kind, data), serialization=writer
    )


def _read(kind: type[PydanticField], data: object) -> object:
    """Take an instance, or what it is written as. Our errors are the kind that pydantic wants."""
    if isinstance(data, kind):
        return data
    if issubclass(kind, BaseCard):
        return import_module(kind.__module__).card(data)
    if isinstance(data, Mapping):
        return _codec_of(kind).read(kind, data)
    if isinstance(data, str) and issubclass(kind, Notated):
        parse = _codec_of(kind).parse_action
        action = parse(data) if parse else None
        if isinstance(action, kind):
            return action
    raise InvalidArgument(f"{quoted(data)} is not a {type_name(kind)}, nor its JSON document")


def _write(kind: type[PydanticField], value: object) -> Json:
    # In a union, this is also given the values of the other members.
    if not isinstance(value, kind):
        raise PydanticSerializationUnexpectedValue(f"{quoted(value)} is not a {type_name(kind)}")
    return str(value) if isinstance(value, BaseCard) else _codec_of(kind).write_data(value)


def json_schema_for(kind: type[PydanticField]) -> JsonSchema:
    """Describe what one of our classes is written as."""
    if issubclass(kind, BaseCard):
        return Notation(kind._deck()).schema(in_place)
    codec = _codec_of(kind)
    schema = document_schema(codec, codec.types_of(kind)[0], kind, in_place)
    if issubclass(kind, Notated):
        # The document of every action has the same fields, so only its verb tells them apart.
        notation: JsonSchema = {"type": "string", "pattern": f"^{kind._verb()}( |$)"}
        return schema | {"allOf": [{"properties": {"action": notation}}]}
    return schema


def _codec_of(kind: type[PydanticField]) -> Codec:
    codec = kind._load_codec()
    if codec is None:
        raise InvalidArgument(f"{type_name(kind)} belongs to no one game, so it has no JSON")
    return codec
