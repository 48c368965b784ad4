"""The few SVG shapes that pictures need.

There are no classes or style sheets, which would clash between the pictures of a notebook. Only a
repeated image has an id, which follows from its content.
Suits are paths, so no font with card glyphs is needed.
"""

import hashlib
import math
import re
from collections import Counter

from cardrites.display.escaping import in_html

NIGHT, PANEL, RULE = "#1b1d36", "#292c4f", "#7b80b5"
PALE, DIM, GOLD = "#f3f0e6", "#bcc0e0", "#f0c75e"
PAPER, INK, RED = "#fffdf5", "#1c1c24", "#b3202c"

SANS = "Helvetica, Arial, sans-serif"
_IMAGE = re.compile("<image [^>]*/>")


def star(points: int, outer: float, inner: float) -> str:
    """Return the path of a star about the origin."""
    corners = []
    for corner in range(2 * points):
        angle = math.pi * corner / points
        radius = inner if corner % 2 else outer
        corners.append(f"{radius * math.sin(angle):.1f} {-radius * math.cos(angle):.1f}")
    return f"M{'L'.join(corners)}Z"


def _disc(x: float, y: float, r: float) -> str:
    return f"M{x - r} {y}a{r} {r} 0 1 1 {2 * r} 0a{r} {r} 0 1 1 {-2 * r} 0Z"


_STEM = "M0 0L4 10H-4Z"
# Each fits a box from -10 to 10.
_SUITS = {
    "clubs": _disc(0, -5, 4.6) + _disc(-5, 2.5, 4.6) + _disc(5, 2.5, 4.6) + _disc(0, 0, 2) + _STEM,
    "diamonds": "M0-10L7.5 0L0 10L-7.5 0Z",
    "hearts": "M0 9.5C-15-2-7-14 0-5C7-14 15-2 0 9.5Z",
    "spades": "M0-10C16 2 6 11 0 3C-6 11-16 2 0-10Z" + _STEM,
    "jokers": star(5, 10, 4),
    "majors": star(8, 10, 4.5),
    "wands": "M-1.3 10V-10H1.3V10ZM1 0Q2-7 8-7Q8-1 1 0ZM-1 5Q-8 4-8-2Q-2-2-1 5Z",
    "cups": "M-8-9H8Q8 1 1.4 2.5V7L6 10H-6L-1.4 7V2.5Q-8 1-8-9Z",
    "swords": "M0-11L2.3-7V3H6.5V5.2H1.2V10H-1.2V5.2H-6.5V3H-2.3V-7Z",
    "pentacles": _disc(0, 0, 9.5) + star(5, 8, 3.1),
}


def suit(name: str, x: float, y: float, size: float, fill: str = INK) -> str:
    """Draw a suit's sign, centred on a point."""
    hollow = ' fill-rule="evenodd"' if name == "pentacles" else ""
    place = f"translate({x:g} {y:g}) scale({size / 20:g})"
    return f'<path transform="{place}" d="{_SUITS[name]}" fill="{fill}"{hollow}/>'


def text(
    words: object,
    x: float,
    y: float,
    size: float = 12,
    fill: str = PALE,
    anchor: str = "start",
    bold: bool = False,
) -> str:
    """Write a line of text, with its baseline at `y`."""
    weight = ' font-weight="bold"' if bold else ""
    style = f'font-size="{size:g}" fill="{fill}" text-anchor="{anchor}"{weight}'
    return f'<text x="{x:g}" y="{y:g}" {style}>{in_html(str(words))}</text>'


def box(
    x: float,
    y: float,
    width: float,
    height: float,
    fill: str,
    stroke: str = "none",
    dashed: bool = False,
    corner: float = 6,
    line: float = 1.5,
) -> str:
    """Draw a rounded rectangle."""
    dashes = ' stroke-dasharray="5 3"' if dashed else ""
    shape = f'x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="{corner:g}"'
    return f'<rect {shape} fill="{fill}" stroke="{stroke}" stroke-width="{line:g}"{dashes}/>'


def moved(drawing: str, x: float, y: float, sideways: bool = False) -> str:
    """Move a drawing, and perhaps turn it a quarter to the left."""
    turn = " rotate(-90)" if sideways else ""
    return f'<g transform="translate({x:g} {y:g}){turn}">{drawing}</g>'


def inked(drawing: str, x: float, y: float, scale: float, ink: str = INK) -> str:
    """Place a piece of line art, and give it its colour."""
    return f'<g transform="translate({x:g} {y:g}) scale({scale:g})" color="{ink}">{drawing}</g>'


def image(url: str, x: float, y: float, width: float, height: float) -> str:
    """Show the whole of an image, as large as a box allows. No script in it can run."""
    return moved(f'<image width="{width:g}" height="{height:g}" href="{url}"/>', x, y)


def images_once(markup: str) -> str:
    """Keep the first of each image, and make its repeats refer to that."""
    counts, named = Counter(_IMAGE.findall(markup)), dict[str, str]()

    def shared(match: re.Match[str]) -> str:
        element = match[0]
        if counts[element] == 1:
            return element
        if element in named:
            return f'<use href="#{named[element]}"/>'
        named[element] = "image-" + hashlib.sha256(element.encode()).hexdigest()[:16]
        return element.replace("<image", f'<image id="{named[element]}"', 1)

    return _IMAGE.sub(shared, markup)


def document(drawing: str, width: float, height: float, title: str, size: str = "") -> str:
    """Wrap a drawing with nothing behind it. `size` has any attributes that size it otherwise."""
    size = size or f'width="{width:g}" height="{height:g}"'
    size += f' viewBox="0 0 {width:g} {height:g}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} role="img" font-family="{SANS}" '
        f'style="max-width:100%;height:auto"><title>{in_html(title)}</title>'
        f"{images_once(drawing)}</svg>"
    )
