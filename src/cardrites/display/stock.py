"""Cards at their true size: one to a file for a print shop, or on sheets to cut out."""

from collections.abc import Sequence
from numbers import Real
from typing import Literal, TypeAlias

from cardrites.core.artwork import Artwork
from cardrites.core.errors import InvalidArgument
from cardrites.core.validation import as_bool, as_tuple, is_bool, one_of
from cardrites.core.wording import quoted
from cardrites.display import art, faces, svg
from cardrites.display.imposition import UNITS, Grid
from cardrites.display.paper import Paper, html_page, sheet_style
from cardrites.display.pictures import CardFace, face_and_size, is_all_picture, is_cut_short

Size: TypeAlias = Literal["poker", "tarot"]
SIZES: dict[Size, tuple[int, int]] = {"poker": (63, 88), "tarot": (70, 120)}
# Every card is drawn this wide, and then scaled to its size.
WIDE = 252
# A face keeps this far from the cut, in case the knife slips.
MARGIN = 10
_MOST_BLEED, _MOST_OFFSET = 10, 5
_MM_IN_AN_INCH = 25.4


class Stock:
    """A size of card, with so many millimetres of bleed. Its drawings are `WIDE` by `tall`."""

    def __init__(self, size: Size = "poker", bleed: float = 0) -> None:
        self.size = one_of(size, SIZES, "a size of card")
        self._bleed = _millimetres(bleed, "the bleed", 0, _MOST_BLEED)
        self._width, self._height = SIZES[self.size]
        self.tall = WIDE * self._height / self._width
        self._sides = self._width + 2 * self._bleed, self._height + 2 * self._bleed
        self._spare = WIDE * self._bleed / self._width
        self._face_height = faces.TAROT_SIZE[0] * (self.tall - 2 * MARGIN) / (WIDE - 2 * MARGIN)

    def pixels(self, dpi: int) -> list[int]:
        """Give the width and height, with the bleed."""
        return [round(dpi * side / _MM_IN_AN_INCH) for side in self._sides]

    def front(self, face: CardFace) -> str:
        """Draw an upright card."""
        width: float
        if face.picture is not None and is_all_picture(face):
            under = self._filled(face.picture)
            width, height = faces.TAROT_SIZE[0], self._face_height
            drawing = faces.marks(face.text, str(face.corner), height)
        else:
            under = ""
            drawing, (width, height) = face_and_size(face, self._face_height)
        scale = (WIDE - 2 * MARGIN) / width
        return under + on_white(svg.inked(drawing, MARGIN, (self.tall - scale * height) / 2, scale))

    def cuts_short(self, face: CardFace) -> bool:
        """Say whether some of a card's words find no room on it."""
        return is_cut_short(face, self._face_height)

    def back(self, picture: Artwork | None = None) -> str:
        """Draw the back. Ours is lines alone, to spare ink, unless there is a bleed to fill."""
        if picture is not None:
            return self._filled(picture)
        ink = svg.DIM if self._bleed else svg.INK
        lines = svg.inked(art.card_back(), 11, self.tall / 2 - 161, 2.3, ink)
        return svg.box(*self._whole, faces.BACK_COLOUR, corner=0) + lines if self._bleed else lines

    def document(self, drawing: str, title: str, dpi: int | None = None) -> str:
        """Make an SVG of one card and its bleed, sized in millimetres, or in pixels for a `dpi`."""
        paper = svg.box(*self._whole, "white", corner=0)
        placed = svg.moved(paper + drawing, self._spare, self._spare)
        width, height = (f"{side:g}mm" for side in self._sides)
        if dpi is not None:
            width, height = map(str, self.pixels(dpi))
        # Whole pixels are not quite in proportion, and must leave no bare edge.
        size = f'width="{width}" height="{height}" preserveAspectRatio="none"'
        return svg.document(placed, *self._whole[2:], title, size)

    def sheets(
        self,
        title: str,
        fronts: Sequence[str],
        paper: Paper,
        *,
        backs: bool,
        back_offset: tuple[float, float],
        back: Artwork | None = None,
    ) -> str:
        """Make a page of HTML that prints as cards to cut out."""
        right, down = _offset(back_offset)
        if not as_bool(backs, "backs") and (right or down):
            raise InvalidArgument("back_offset moves the backs, so it needs backs=True")
        grid = Grid.fullest(paper, (UNITS * self._width, UNITS * self._height), UNITS * self._bleed)
        sheets = grid.sheets(
            [self._scaled(front) for front in fronts],
            self._scaled(self.back(back)) if backs else None,
            (UNITS * right, UNITS * down),
        )
        return html_page(title, sheet_style(paper), "\n".join(sheets))

    @property
    def _whole(self) -> tuple[float, float, float, float]:
        return -self._spare, -self._spare, WIDE + 2 * self._spare, self.tall + 2 * self._spare

    def _filled(self, picture: Artwork) -> str:
        return svg.image(picture.url, *self._whole)

    def _scaled(self, drawing: str) -> str:
        return f'<g transform="scale({UNITS * self._width / WIDE:g})">{drawing}</g>'


def on_white(drawing: str) -> str:
    """Leave the paper bare wherever a drawing has the colour of a card on a screen."""
    return drawing.replace(f'"{svg.PAPER}"', '"white"')


def _millimetres(value: object, name: str, least: int, most: int) -> float:
    # A `Real` has only `<` and `<=`. NaN fails the second.
    if isinstance(value, Real) and not is_bool(value) and not value < least and value <= most:
        return float(value)
    raise InvalidArgument(f"{name} must be from {least} to {most} millimetres, not {quoted(value)}")


def _offset(given: tuple[float, float]) -> list[float]:
    pair = as_tuple(given, "back_offset")
    if len(pair) != 2:
        raise InvalidArgument(f"back_offset must be two numbers, x and y, not {quoted(given)}")
    return [_millimetres(one, "the backs' offset", -_MOST_OFFSET, _MOST_OFFSET) for one in pair]
