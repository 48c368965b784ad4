"""Laying out a picture. A block is a drawing with a size, and blocks make larger blocks."""

from collections.abc import Iterable
from math import ceil
from typing import NamedTuple

from cardrites.display import svg
from cardrites.display.escaping import visible
from cardrites.display.fitting import lines_within
from cardrites.display.measuring import bold_ems, ems

WIDEST = 720
GAP = 6


class Block(NamedTuple):
    """Some SVG, which lies between the origin and its width and height."""

    drawing: str
    width: float
    height: float


def words(
    text: str, size: int = 12, fill: str = svg.PALE, *, bold: bool = False, room: float = WIDEST
) -> Block:
    """Write a paragraph, in as many lines as it needs."""
    measure = bold_ems if bold else ems
    lines = []
    for line in lines_within(visible(text), room / size, measure):
        drawing = svg.text(line, 0, size, size, fill, bold=bold)
        lines.append(Block(drawing, ceil(size * measure(line)), size + 3))
    return stacked(lines, gap=1)


def stacked(blocks: Iterable[Block], gap: int = GAP) -> Block:
    """Put blocks under one another. An empty one takes no room."""
    drawing, width, top = "", 0.0, 0.0
    for block in blocks:
        if block.drawing:
            drawing += svg.moved(block.drawing, 0, top) if top else block.drawing
            width = max(width, block.width)
            top += block.height + gap
    return Block(drawing, width, max(0, top - gap))


def flowed(blocks: Iterable[Block], gap: int = GAP) -> Block:
    """Put blocks side by side, and begin a new row when one is full."""
    rows: list[Block] = []
    for block in blocks:
        if rows and rows[-1].width + gap + block.width <= WIDEST:
            row = rows[-1]
            drawing = row.drawing + svg.moved(block.drawing, row.width + gap, 0)
            rows[-1] = Block(drawing, row.width + gap + block.width, max(row.height, block.height))
        else:
            rows.append(block)
    return stacked(rows)


def pile(label: str, cards: Iterable[Block]) -> Block:
    """Put cards in rows under a label."""
    return stacked([words(label, 11, svg.DIM), flowed(cards)], gap=3)


def framed(block: Block, fill: str, stroke: str = "none") -> Block:
    """Put a block on a panel."""
    width, height = block.width + 20, block.height + 20
    panel = svg.box(1, 1, width - 2, height - 2, fill, stroke)
    return Block(panel + svg.moved(block.drawing, 10, 10), width, height)


def document(block: Block, title: str) -> str:
    """Make a whole SVG document, on a ground of its own so that it reads on any page."""
    return svg.document(*framed(block, svg.NIGHT, svg.RULE), title)
