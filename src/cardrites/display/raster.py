"""SVG as PNG. This needs the `images` extra."""

import struct
import zlib
from functools import cache

from cardrites.core.errors import CardritesError, InvalidArgument
from cardrites.core.lazy import needing
from cardrites.core.validation import as_int

with needing("images"):
    import resvg_py

TALLEST_PNG = 10_000

# The renderer knows no usual fonts of its own, so it is told the first of each kind that it finds.
_SANS = ("Helvetica", "Arial", "Liberation Sans", "DejaVu Sans", "Noto Sans", "Segoe UI")
_SERIF = ("Times New Roman", "Times", "Liberation Serif", "DejaVu Serif", "Noto Serif", *_SANS)
_MONOSPACE = ("Menlo", "Consolas", "Liberation Mono", "DejaVu Sans Mono", "Noto Sans Mono", *_SANS)
# As in CSS. It gives millimetres and points their size among the other lengths.
_DPI = 96
_END_OF_PNG_HEADER, _INCHES_IN_A_METRE = 33, 39.3701


def as_png(svg: str, height: int) -> bytes:
    """Render a picture so many pixels high."""
    height = as_int(height, "the height in pixels", 1, TALLEST_PNG)
    sans, serif = _first_found(_SANS), _first_found(_SERIF)
    try:
        return resvg_py.svg_to_bytes(
            svg_string=svg,
            height=height,
            dpi=_DPI,
            font_family=serif,
            serif_family=serif,
            sans_serif_family=sans,
            monospace_family=_first_found(_MONOSPACE),
        )
    except ValueError as error:
        raise InvalidArgument(f"this picture has no SVG that can be drawn: {error}") from None


def with_dpi(png: bytes, dpi: int) -> bytes:
    """Record in a PNG how many of its pixels make an inch."""
    in_a_metre = round(dpi * _INCHES_IN_A_METRE)
    body = struct.pack(">4sII?", b"pHYs", in_a_metre, in_a_metre, True)
    chunk = struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))
    return png[:_END_OF_PNG_HEADER] + chunk + png[_END_OF_PNG_HEADER:]


@cache
def _first_found(families: tuple[str, ...]) -> str:
    def rendered(words: str, family: str) -> bytes:
        sample = f'<text y="16" font-family="{family}">{words}</text>'
        frame = f'<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20">{sample}</svg>'
        # With a fallback that does not exist, only the named family can draw the sample.
        return resvg_py.svg_to_bytes(svg_string=frame, serif_family="none", font_family="none")

    blank = rendered("", "none")
    for family in families:
        if rendered("8", family) != blank:
            return family
    raise CardritesError(
        "a PNG needs a font for the cards' words, and this machine has none of "
        f"{', '.join(families)}. Install one, such as Debian's package fonts-dejavu-core"
    )
