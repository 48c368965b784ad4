"""The checks for the exercises in the notebooks. They belong to the course, not to the library."""

from . import (
    notebook_1,
    notebook_2,
    notebook_3,
    notebook_4,
    notebook_5,
    notebook_6,
    notebook_7,
    notebook_8,
)
from .checking import check

__all__ = [
    "check",
    "notebook_1",
    "notebook_2",
    "notebook_3",
    "notebook_4",
    "notebook_5",
    "notebook_6",
    "notebook_7",
    "notebook_8",
]
