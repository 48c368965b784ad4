"""How Star Maker's values reach their JSON and their pictures.

Each is imported only when it is asked for, so that the rules load without them.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from cardrites.core.pydantic_fields import PydanticField

if TYPE_CHECKING:
    from cardrites.core.codec.documents import Codec
    from cardrites.starmaker.model.state import State
    from cardrites.starmaker.model.views import View


class Stored(PydanticField):
    """A state, a view, an action or an event, which has a JSON document."""

    __slots__ = ()

    @classmethod
    def _load_codec(cls) -> Codec:
        from cardrites.starmaker.formats.json_documents import CODEC

        return CODEC


class Pictured(Stored):
    """A state or a view, which prints as text and shows as SVG in a notebook."""

    __slots__ = ()

    def __str__(self) -> str:
        from cardrites.starmaker.display.table import as_text

        return as_text(cast("State | View", self))

    def _repr_svg_(self) -> str:
        from cardrites.starmaker.display.table import as_svg

        return as_svg(cast("State | View", self))
