"""A picture in both its forms, and the picture of any cards."""

import textwrap
from collections.abc import Iterable
from typing import final

import attrs

from cardrites import french, tarot
from cardrites.core.cards import Face
from cardrites.core.errors import InvalidArgument
from cardrites.core.validation import each
from cardrites.core.wording import quoted, spaced
from cardrites.display import faces, svg

WIDTH = 80
_WIDEST_ROW = 700
_GAP = 6


@final
@attrs.frozen(repr=False)
class Picture:
    """Something drawn. `print` shows its `text`, and a notebook its `svg`.

    Attributes:
        text: ASCII, within 80 columns.
        svg: A whole SVG document, which reads on light and dark pages.
    """

    text: str
    svg: str

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str:
        return self.svg


def picture(cards: Face | Iterable[Face]) -> Picture:
    """Draw a card, or a pile of cards from either deck, in rows."""
    pile = (cards,) if isinstance(cards, Face) else each(cards, "the cards")
    drawn = [_face(card) for card in pile]
    width, height = max((size for _, size in drawn), default=faces.FRENCH_SIZE)
    columns = max(1, min(len(pile), _WIDEST_ROW // (width + _GAP)))
    rows = max(1, -(-len(pile) // columns))
    parts = [
        svg.moved(
            face, _GAP + at % columns * (width + _GAP), _GAP + at // columns * (height + _GAP)
        )
        for at, (face, _) in enumerate(drawn)
    ]
    size = _GAP + columns * (width + _GAP), _GAP + rows * (height + _GAP)
    title = ", ".join(card.name for card in pile) or "No cards"
    return Picture(textwrap.fill(spaced(pile) or "-", WIDTH), svg.document(parts, *size, title))


def labelled(label: str, words: str, indent: int = 11) -> str:
    """Write a row of a text picture, wrapped under itself."""
    return textwrap.fill(
        words or "-",
        WIDTH,
        initial_indent=f"  {label}".ljust(indent),
        subsequent_indent=" " * indent,
    )


def _face(card: object) -> tuple[str, tuple[int, int]]:
    if isinstance(card, french.Card):
        return faces.french_face(card), faces.FRENCH_SIZE
    if isinstance(card, tarot.Card):
        return faces.tarot_face(card), faces.TAROT_SIZE
    raise InvalidArgument(f"{quoted(card)} is not a card: look it up with french or tarot first")
