"""One card in SVG, drawn at the origin."""

from cardrites import tarot
from cardrites.display import art, svg
from cardrites.display.french_faces import FRENCH_SIZE as FRENCH_SIZE
from cardrites.display.french_faces import french_face as french_face
from cardrites.display.wrapping import LEADING, fit

TAROT_SIZE = (78, 108)
BACK_COLOUR = "#3d4178"


def tarot_face(
    card: tarot.Card, order: str = "", face_down: bool = False, value: int | str = ""
) -> str:
    """Draw a tarot card, and any order. One that lies face down, but is known, says so."""
    width, height = TAROT_SIZE
    middle, name_size = width / 2, min(8.5, 138 / len(card.name))
    parts = [
        svg.box(0, 0, width, height, svg.PAPER, svg.INK, face_down, line=1),
        svg.inked(art.emblem(card), 14, 17 if order else 22, 0.5),
        _line(str(card.rank if value == "" else value), 4, 17, 46, (16, 12, 9)),
        svg.text(card, width - 4, 13, 9, svg.INK, "end"),
        svg.text(card.name, middle, 90.5 if order else 100, name_size, svg.INK, "middle"),
    ]
    if order:
        parts.append(svg.box(2, height - 15, width - 4, 13, svg.INK, corner=4))
        if order in art.ORDERS:
            parts.append(svg.inked(art.order_mark(order), 6, height - 13.5, 0.5, svg.PAPER))
            parts.append(
                svg.text(order, middle + 6, height - 5, 10, svg.PAPER, "middle", bold=True)
            )
        else:
            parts.append(
                _line(order, middle, height - 5, width - 8, (10, 8.5, 7), svg.PAPER, "middle")
            )
    if face_down:
        parts.append(svg.box(5, 42, width - 10, 17, svg.SHADE, svg.INK, corner=3, line=0.6))
        parts.append(svg.text("face down", middle, 54.5, 11, svg.INK, "middle", bold=True))
    return "".join(parts)


def own_face(name: str, text: str, corner: str, colour: str) -> str:
    """Draw a card of a user's game, at the size of a tarot card."""
    width, height = TAROT_SIZE
    parts = [
        svg.box(0, 0, width, height, svg.PAPER, svg.INK),
        f'<path d="M6 42H{width - 6}" stroke="{colour}" stroke-width="4"/>',
        _line(corner, 6, height - 7, width - 12, (15, 12, 9)),
    ]
    heading = fit(name, width - 6, 29, (11, 9.5, 8), bold=True)
    for row, line in enumerate(heading.lines):
        baseline = 8 + heading.size * (1 + LEADING * row)
        parts.append(
            svg.text(line, width / 2, baseline, heading.size, svg.INK, "middle", bold=True)
        )
    body = fit(text, width - 6, 38, (10, 9, 8, 7))
    for row, line in enumerate(body.lines):
        baseline = 48 + body.size * (1 + LEADING * row)
        parts.append(svg.text(line, width / 2, baseline, body.size, svg.INK, "middle"))
    return "".join(parts)


def _line(
    words: str,
    x: float,
    y: float,
    width: float,
    sizes: tuple[float, ...],
    ink: str = svg.INK,
    anchor: str = "start",
) -> str:
    """Write one bold line, made smaller or cut short to keep within a width."""
    fitted = fit(words, width, 0, sizes, bold=True)
    return svg.text("".join(fitted.lines), x, y, fitted.size, ink, anchor, bold=True)


def back(size: tuple[int, int], label: object = "") -> str:
    """Draw the back of a card."""
    width, height = size
    drawing = svg.box(0, 0, width, height, BACK_COLOUR, svg.DIM, corner=width / 13, line=1)
    drawing += svg.inked(art.card_back(), 0, (height - 1.4 * width) / 2, width / 100, svg.DIM)
    if not label:
        return drawing
    tag = svg.box(width / 2 - 22, height - 20, 44, 15, BACK_COLOUR, corner=3)
    return drawing + tag + svg.text(label, width / 2, height - 9, 11, svg.PALE, "middle")


def gap(size: tuple[int, int], label: str = "") -> str:
    """Draw the outline of a place with no card in it."""
    width, height = size
    outline = svg.box(0, 0, width, height, "none", svg.RULE, dashed=True)
    return outline + svg.text(label, width / 2, height / 2 + 4, 11, svg.DIM, "middle")
