"""Sheets of paper, as pages of HTML."""

from typing import Literal, TypeAlias

from cardrites.core.validation import one_of
from cardrites.display import svg

Paper: TypeAlias = Literal["a4", "letter"]
_PAPERS: dict[Paper, tuple[float, float]] = {"a4": (210, 297), "letter": (215.9, 279.4)}
# A sheet is so many millimetres shorter than its paper, lest rounding spill it onto a second page.
SHORTFALL = 0.5


def paper_size(paper: Paper) -> tuple[float, float]:
    """Return the width and height in millimetres."""
    return _PAPERS[one_of(paper, _PAPERS, "a size of paper")]


def sheet_style(paper: Paper) -> str:
    """Return the CSS that prints each element of the class `sheet` on a page of its own."""
    width, height = paper_size(paper)
    return f"""
@page {{ size: {width}mm {height}mm; margin: 0 }}
body {{ margin: 0; color: {svg.INK}; font-family: {svg.SANS} }}
.sheet {{ display: block; box-sizing: border-box; width: {width}mm; height: {height - SHORTFALL}mm;
  background: white }}
text {{ unicode-bidi: plaintext }}
.sheet + .sheet {{ break-before: page }}
@media screen {{ body {{ background: #777 }} .sheet {{ margin: 6mm auto }} }}
"""
