"""States and views that draw themselves."""

from importlib import import_module
from types import ModuleType

from cardrites.core.pydantic_fields import PydanticField


class Drawn(PydanticField):
    """Prints as text, and shows as SVG in a notebook.

    The renderer is the module `display.table` of the class's own game. It is imported only when it
    is needed, so the rules don't depend on it.
    """

    __slots__ = ()

    def __str__(self) -> str:
        return str(self._renderer().as_text(self))

    def _repr_svg_(self) -> str:
        return str(self._renderer().as_svg(self))

    def _renderer(self) -> ModuleType:
        return import_module("...display.table", type(self).__module__)
