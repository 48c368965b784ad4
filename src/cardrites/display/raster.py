"""SVG as PNG. This needs the `images` extra."""

from functools import cache

from cardrites.core.errors import CardritesError, InvalidArgument
from cardrites.core.lazy import needing
from cardrites.core.validation import as_int

with needing("images"):
    import resvg_py

TALLEST_PNG = 10_000

# The renderer knows no usual font of its own, so it is told the first of these that it finds.
_FAMILIES = ("Helvetica", "Arial", "Liberation Sans", "DejaVu Sans", "Noto Sans", "Segoe UI")


def as_png(svg: str, height: int) -> bytes:
    """Render a picture so many pixels high."""
    height = as_int(height, "the height in pixels", 1, TALLEST_PNG)
    try:
        return resvg_py.svg_to_bytes(
            svg_string=svg, height=height, sans_serif_family=_font_family()
        )
    except ValueError as error:
        raise InvalidArgument(f"this picture has no SVG that can be drawn: {error}") from None


@cache
def _font_family() -> str:
    def rendered(words: str, family: str) -> bytes:
        sample = f'<text y="16" font-family="{family}">{words}</text>'
        frame = f'<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20">{sample}</svg>'
        # With a fallback that does not exist, only the named family can draw the sample.
        return resvg_py.svg_to_bytes(svg_string=frame, serif_family="none", font_family="none")

    blank = rendered("", "none")
    for family in _FAMILIES:
        if rendered("8", family) != blank:
            return family
    raise CardritesError(
        "a PNG needs a font for the cards' words, and this machine has none of "
        f"{', '.join(_FAMILIES)}. Install one, such as Debian's package fonts-dejavu-core"
    )
