"""Base classes for values that use a higher layer on request.

A subclass names the module that serves it. That module is imported only when it is asked for, so
the rules load without it.
"""

from importlib import import_module
from types import ModuleType
from typing import ClassVar


class Pictured:
    """A state or a view, which prints as text and shows as SVG in a notebook."""

    __slots__ = ()

    _page_module: ClassVar[str]  # Its `as_page` takes this value.

    def __str__(self) -> str:
        return str(import_module(self._page_module).as_page(self))

    def _repr_svg_(self) -> str:
        svg: str = import_module(self._page_module).as_page(self)._repr_svg_()
        return svg


class HasOldLabels:
    """A state whose game once gave meanings of its own to the labels of a record's notes."""

    __slots__ = ()

    _old_labels_module: ClassVar[str]

    def _old_labels(self) -> ModuleType:
        return import_module(self._old_labels_module)
