"""Where this game's values find their JSON and their pictures."""

from cardrites.core.game import bases
from cardrites.core.pydantic_fields import PydanticField


class Stored(PydanticField):
    """A state, a view, an action or an event, which has a JSON document."""

    __slots__ = ()

    _codec_module = "cardrites.dream.formats.json_documents"


class Pictured(Stored, bases.Pictured):
    """A state or a view, which also draws itself."""

    __slots__ = ()

    _page_module = "cardrites.dream.display.table"
