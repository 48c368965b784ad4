"""Letting our values be pydantic fields. Nothing here is imported until pydantic asks."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, ClassVar

if TYPE_CHECKING:
    from pydantic_core import CoreSchema

    from cardrites.core.codec.documents import Codec


class PydanticField:
    """A card is its notation to pydantic, and any other value of ours is its JSON document."""

    __slots__ = ()

    _codec_module: ClassVar[str] = ""  # Its `CODEC` reads and writes this class.

    @classmethod
    def _load_codec(cls) -> Codec | None:
        """Return the codec of this class's game, if the game has one of its own."""
        return import_module(cls._codec_module).CODEC if cls._codec_module else None

    @classmethod
    def __get_pydantic_core_schema__(
        cls, source: object, handler: Callable[[object], CoreSchema]
    ) -> object:
        if not cls.__module__.startswith("cardrites."):
            return handler(source)  # A user's own event is whatever pydantic makes of it.
        return import_module("cardrites.core.codec.pydantic_schemas").core_schema_for(cls)

    @classmethod
    def __get_pydantic_json_schema__(
        cls, schema: CoreSchema, handler: Callable[[CoreSchema], object]
    ) -> object:
        if not cls.__module__.startswith("cardrites."):
            return handler(schema)
        return import_module("cardrites.core.codec.pydantic_schemas").json_schema_for(cls)
