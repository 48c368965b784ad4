"""The base classes that give the values of our own games their JSON and their pictures.

A class in a game's `model` folder finds its JSON in that game's `formats/json_documents.py`, and
its pictures in `display/table.py`. Each is imported only when it is asked for, so that the rules
load without them.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from cardrites.core.pydantic_fields import PydanticField

if TYPE_CHECKING:
    from cardrites.core.codec.documents import Codec


class Stored(PydanticField):
    """A state, a view, an action or an event, which has a JSON document."""

    __slots__ = ()

    @classmethod
    def _load_codec(cls) -> "Codec":
        codec: Codec = _import_from_game_of(cls, "formats.json_documents").CODEC
        return codec


class Pictured(Stored):
    """A state or a view, which prints as text and shows as SVG in a notebook."""

    __slots__ = ()

    def __str__(self) -> str:
        text: str = _import_from_game_of(type(self), "display.table").as_text(self)
        return text

    def _repr_svg_(self) -> str:
        svg: str = _import_from_game_of(type(self), "display.table").as_svg(self)
        return svg


class HasOldLabels:
    """A state whose game once gave meanings of its own to the labels of a record's notes."""

    __slots__ = ()

    def _old_labels(self) -> ModuleType:
        return _import_from_game_of(type(self), "story.old_labels")


def _import_from_game_of(kind: type, module: str) -> ModuleType:
    game = kind.__module__.partition(".model.")[0]
    return import_module(f"{game}.{module}")
