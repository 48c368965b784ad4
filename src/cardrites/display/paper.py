"""Pages of HTML, their style sheets, and the paper that they print on."""

from functools import cache
from importlib import resources
from typing import Literal, TypeAlias

from cardrites.core.validation import one_of
from cardrites.display.escaping import in_html
from cardrites.display.svg import images_once

Paper: TypeAlias = Literal["a4", "letter"]
_PAPERS: dict[Paper, tuple[float, float]] = {"a4": (210, 297), "letter": (215.9, 279.4)}
# A sheet is so many millimetres shorter than its paper, lest rounding spill it onto a second page.
SHORTFALL = 0.5


def html_page(title: str, style: str, body: str) -> str:
    """Wrap HTML as a page that loads nothing and runs nothing."""
    return (
        '<!DOCTYPE html>\n<html>\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        '<meta http-equiv="Content-Security-Policy" '
        "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n"
        f"<title>{in_html(title)}</title>\n<style>\n{style}</style>\n</head>\n"
        f"<body>\n{images_once(body)}\n</body>\n</html>\n"
    )


@cache
def read_style(package: str, name: str) -> str:
    """Read one of our CSS files."""
    return (resources.files(package) / name).read_text("utf-8")


def paper_size(paper: Paper) -> tuple[float, float]:
    """Return the width and height in millimetres."""
    return _PAPERS[one_of(paper, _PAPERS, "a size of paper")]


def paper_style(paper: Paper) -> str:
    """Return the CSS that gives a printer the paper's size."""
    width, height = paper_size(paper)
    return f"@page {{ size: {width}mm {height}mm }}\n"


def sheet_style(paper: Paper) -> str:
    """Return the CSS that prints each element of the class `sheet` on a page of its own."""
    width, height = paper_size(paper)
    sizes = f":root {{ --sheet-width: {width}mm; --sheet-height: {height - SHORTFALL}mm }}\n"
    return paper_style(paper) + sizes + read_style("cardrites.display", "sheets.css")
