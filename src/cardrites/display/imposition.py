"""Laying cards out on sheets of paper, with cut marks, bleed and backs."""

from collections.abc import Iterator, Sequence
from typing import Self

import attrs

from cardrites.display import svg
from cardrites.display.paper import SHORTFALL, Paper, paper_size

UNITS = 4
"""A sheet is drawn at so many units to the millimetre."""

# Home printers can't reach the last few millimetres of the paper.
_MARGIN = 6 * UNITS


@attrs.frozen
class Grid:
    """The places for cards on a sheet. They are centred, so that fronts and backs line up.

    Attributes:
        sheet: The sheet's width and height. Every length here is in `UNITS`.
        card: A card's width and height, upright.
        bleed: The room to spare around each card, in case the cut is a little off.
        sideways: Whether the cards lie on their sides.
    """

    sheet: tuple[float, float]
    card: tuple[float, float]
    bleed: float
    sideways: bool

    @classmethod
    def fullest(cls, paper: Paper, card: tuple[float, float], bleed: float) -> Self:
        """Lay the cards upright, or sideways if a sheet then holds more."""
        width, height = paper_size(paper)
        grids = [cls((UNITS * width, UNITS * height), card, bleed, way) for way in (False, True)]
        return max(grids, key=lambda grid: grid._across * grid._down)

    def sheets(
        self, fronts: Sequence[str], back: str | None, back_offset: tuple[float, float]
    ) -> Iterator[str]:
        """Yield each sheet of fronts, and after it any sheet of backs."""
        per_sheet = self._across * self._down
        for first in range(0, len(fronts), per_sheet):
            placed_fronts, placed_backs = [], []
            for at, front in enumerate(fronts[first : first + per_sheet]):
                row, column = divmod(at, self._across)
                placed_fronts.append(self._placed(front, column, row))
                if back is not None:
                    # The sheet is turned on its long edge, so the backs run from right to left.
                    placed_backs.append(self._placed(back, self._across - 1 - column, row))
            yield self._sheet("".join(placed_fronts) + self._cut_marks())
            if back is not None:
                yield self._sheet("".join(placed_backs), *back_offset)

    @property
    def _cell(self) -> tuple[float, float]:
        """The room for a card and its bleed, as it lies on the sheet."""
        width, height = (side + 2 * self.bleed for side in self.card)
        return (height, width) if self.sideways else (width, height)

    @property
    def _across(self) -> int:
        return int((self.sheet[0] - 2 * _MARGIN) / self._cell[0])

    @property
    def _down(self) -> int:
        return int((self.sheet[1] - 2 * _MARGIN) / self._cell[1])

    def _placed(self, card: str, column: int, row: int) -> str:
        wide, tall = self._cell
        top = (row + 1) * tall - self.bleed if self.sideways else row * tall + self.bleed
        return svg.moved(card, column * wide + self.bleed, top, self.sideways)

    def _sheet(self, drawing: str, right: float = 0, down: float = 0) -> str:
        (width, height), (wide, tall) = self.sheet, self._cell
        left, top = (width - self._across * wide) / 2, (height - self._down * tall) / 2
        placed = svg.moved(drawing, left + right, top + down)
        # The view is as short as its element, or the browser would shrink the cards to fit.
        view = f"0 0 {width:g} {height - UNITS * SHORTFALL:g}"
        return f'<svg class="sheet" viewBox="{view}">{placed}</svg>'

    def _cut_marks(self) -> str:
        wide, tall = self._cell
        xs, ys = self._cuts(self._across, wide), self._cuts(self._down, tall)
        right, bottom = self._across * wide, self._down * tall
        marks = [f"M{x:g} -2v-20M{x:g} {bottom + 2:g}v20" for x in xs]
        marks += [f"M-2 {y:g}h-20M{right + 2:g} {y:g}h20" for y in ys]
        # Marks at the corners still guide the knife once the margins are gone.
        for column, x in enumerate(xs):
            for row, y in enumerate(ys):
                if self.bleed:
                    # These point away from their card, so that none is left on it.
                    dx = self.bleed if column % 2 else -self.bleed
                    dy = self.bleed if row % 2 else -self.bleed
                    marks.append(f"M{x:g} {y:g}h{dx:g}M{x:g} {y:g}v{dy:g}")
                else:
                    marks.append(f"M{x - 5:g} {y:g}h10m-5-5v10")
        return f'<path d="{"".join(marks)}" stroke="black" stroke-width="0.6" fill="none"/>'

    def _cuts(self, cells: int, step: float) -> list[float]:
        """List where the knife goes. With no bleed, neighbours share a cut."""
        if not self.bleed:
            return [at * step for at in range(cells + 1)]
        return [at * step + edge for at in range(cells) for edge in (self.bleed, step - self.bleed)]
