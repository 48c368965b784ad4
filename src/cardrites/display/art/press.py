"""Turn the drawings in `plates/` into SVG.

A plate holds drawings, each opened by `= name` and followed by its steps, back to front:

    PEN PATH                        SVG path data, without arcs; `O x y r` is a circle
    pair PEN PATH                   the path and its mirror image in x = 0
    put NAME X Y [SCALE [DEGREES]]  another drawing; a negative scale mirrors it
    pair put ...                    that drawing and its mirror image
    ring COUNT STEP                 a step, repeated evenly about the origin

`{suit}` in a name stands for the card's suit, and a line that starts with `#` is a comment.
An indented line continues the step above it. The pens are `_PENS` and `tube`, a hollow line.
A card is drawn with x from -50 to 50, so that half of a symmetrical shape is enough.
"""

import functools
import re
from importlib import resources

_INK, _PAPER = "currentColor", "#fffdf5"
# The fill, the stroke and the stroke's width.
_PENS = {
    "shape": (_PAPER, _INK, 1.3),
    "solid": (_INK, "none", 0.0),
    "inlay": (_INK, _PAPER, 1.0),
    "blank": (_PAPER, "none", 0.0),
    "fine": ("none", _INK, 0.8),
    "line": ("none", _INK, 1.3),
    "bold": ("none", _INK, 2.4),
    "cut": ("none", _PAPER, 1.0),
    "heavy": ("none", _INK, 5.4),
    "core": ("none", _PAPER, 2.8),
}
# In most commands of a path, every second number is an x. These commands differ.
_X_STRIDES = {"H": 1, "h": 1, "O": 3}


@functools.cache
def _drawings() -> dict[str, list[str]]:
    drawings: dict[str, list[str]] = {}
    steps: list[str] = []
    for plate in (resources.files("cardrites.display.art") / "plates").iterdir():
        if plate.name.endswith(".txt"):
            for line in plate.read_text(encoding="utf-8").splitlines():
                if line.startswith("="):
                    steps = drawings[line[1:].strip()] = []
                elif line.startswith(" "):
                    steps[-1] += line
                elif line and not line.startswith("#"):
                    steps.append(line)
    return drawings


def _path(source: str, mirrored: bool = False) -> str:
    parts = []
    for command, arguments in re.findall(r"([A-Za-z])([^A-Za-z]*)", source):
        numbers = [float(number) for number in arguments.split()]
        if mirrored and command not in "Vv":
            stride = _X_STRIDES.get(command, 2)
            # `-x` would turn 0 into -0.
            numbers[::stride] = [0 - x for x in numbers[::stride]]
        if command == "O":
            x, y, r = numbers
            half = f"a{r:g} {r:g} 0 1 1 "
            parts.append(f"M{x - r:g} {y:g}{half}{2 * r:g} 0{half}{-2 * r:g} 0z")
        else:
            parts.append(command + " ".join(f"{number:g}" for number in numbers))
    # The spaces keep a path from spelling a card's code, such as M16 or 7C.
    return " ".join(parts).replace(" -", "-").replace("M", "M ")


def _stroke(pen: str, path: str, zoom: float) -> str:
    if pen == "tube":
        return _stroke("heavy", path, 1) + _stroke("core", path, 1)
    fill, stroke, width = _PENS[pen]
    paint = "" if fill == "none" else f' fill="{fill}"'
    if stroke != _INK:
        paint += f' stroke="{stroke}"'
    if width:
        # Lines shrink less than their drawing does, so that the deck seems cut by one hand.
        paint += f' stroke-width="{width / zoom**0.6:.2g}"'
    return f'<path d="{path}"{paint}/>'


def _put(suit: str, zoom: float, name: str, x: str, y: str, size: str = "1", turn: str = "") -> str:
    scale = abs(float(size))
    place = f"translate({x} {y})"
    if turn:
        place += f" rotate({turn})"
    if size != "1":
        place += f" scale({size} {scale:g})"
    return f'<g transform="{place}">{_drawing(name, suit, zoom * scale)}</g>'


def _step(step: str, suit: str, zoom: float) -> str:
    match step.split():
        case ["ring", count, *rest]:
            one = _step(" ".join(rest), suit, zoom)
            turns = (360 * index / int(count) for index in range(1, int(count)))
            return one + "".join(f'<g transform="rotate({turn:g})">{one}</g>' for turn in turns)
        case ["pair", "put", *rest]:
            one = _put(suit, zoom, *rest)
            return f'{one}<g transform="scale(-1 1)">{one}</g>'
        case ["put", *rest]:
            return _put(suit, zoom, *rest)
        case ["pair", pen, *rest]:
            source = " ".join(rest)
            return _stroke(pen, _path(source) + _path(source, mirrored=True), zoom)
        case _:
            pen, _, source = step.partition(" ")
            return _stroke(pen, _path(source), zoom)


def _drawing(name: str, suit: str, zoom: float) -> str:
    return "".join(_step(step, suit, zoom) for step in _drawings()[name.format(suit=suit)])


@functools.cache
def impression(name: str, x: float, y: float, suit: str = "") -> str:
    """Return a drawing as an SVG group, with its origin moved to a point."""
    return (
        f'<g transform="translate({x:g} {y:g})" fill="none" stroke="{_INK}" '
        f'stroke-linecap="round" stroke-linejoin="round">{_drawing(name, suit, 1)}</g>'
    )
