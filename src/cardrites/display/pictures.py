"""A picture in both its forms, and the picture of any cards."""

from collections.abc import Iterable, Mapping
from typing import Literal, Protocol, TypeAlias, final, get_args, runtime_checkable

import attrs

from cardrites import decks, french, tarot
from cardrites.core.artwork import Artwork
from cardrites.core.cards import BaseCard
from cardrites.core.errors import InvalidArgument
from cardrites.core.validation import as_colour, as_instance, as_tuple, exactly_one_of
from cardrites.core.wording import quoted, spaced
from cardrites.display import blocks, faces, svg
from cardrites.display.columns import columns, padded, wrap
from cardrites.display.escaping import visible

Lying: TypeAlias = Literal["upright", "reversed", "sideways", "face down"]


@final
@attrs.frozen(repr=False)
class Picture:
    """A drawing of some cards or of a game. `print` shows its `text`, and a notebook its `svg`.

    Attributes:
        text: The drawing for a terminal. It is at most 80 columns wide, and is ASCII apart from any
            names and texts of your own.
        svg: The drawing as a whole SVG document, which is legible on light and dark pages.
    """

    text: str
    svg: str

    def png(self, height: int) -> bytes:
        """Return the picture as the bytes of a PNG file. This needs the `images` extra.

        Args:
            height: The height in pixels, from 1 to 10,000. The width follows from it.

        Raises:
            MissingExtra: If the `images` extra is not installed.
            CardritesError: If the machine has no font for the words.
        """
        from cardrites.display.raster import as_png

        return as_png(self.svg, height)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str:
        return self.svg


@final
@attrs.frozen
class CardFace:
    """How to draw a card: a card of your own design, or one of ours that is turned or labelled.

    To draw a French or tarot card upright, you need no `CardFace`: pass the card to `picture`.

    Attributes:
        name: The name of your own card, or else a card of any deck.
        text: What your own card says. On a tarot card, it is a word in a band at the foot.
        corner: A cost or a value, for the corner of your own card or of a tarot card.
        colour: The colour of the band across your own card, as `#rrggbb`.
        lying: `"upright"`, `"reversed"`, `"sideways"` or `"face down"`. A card that is face down
            shows its back, and its name is nowhere in the picture.
        title: A name to show in place of the card's usual one.
        picture: An image for the whole face, with any `corner` and `text` marked over it. On your
            own card with a `text`, it stands between the name and the text.
        back: An image for the back.

    Examples:
        >>> from cardrites import display, tarot
        >>> tower = display.CardFace(tarot.card("the tower"), lying="reversed")
        >>> display.picture([tower, display.CardFace("Smithy", text="Draw 3 cards.", corner=4)])
        M16(reversed) [Smithy]
    """

    name: str | BaseCard = ""
    text: str = attrs.field(default="", kw_only=True)
    corner: str | int = attrs.field(default="", kw_only=True)
    colour: str = attrs.field(default="#3d4178", kw_only=True)
    lying: Lying = attrs.field(default="upright", kw_only=True)
    title: str = attrs.field(default="", kw_only=True)
    picture: Artwork | None = attrs.field(default=None, kw_only=True)
    back: Artwork | None = attrs.field(default=None, kw_only=True)

    def __attrs_post_init__(self) -> None:
        if isinstance(card := self.name, decks.Card):
            own = {"text": self.text or card.text, "corner": self.corner or str(card.corner)}
            images = {"picture": self.picture or card.picture, "back": self.back or card._back}
            for name, value in {**own, **images, "name": card.name, "colour": card.colour}.items():
                object.__setattr__(self, name, value)
        exactly_one_of(self.lying, get_args(Lying), "a way to lie")
        as_instance(self.text, str, "text")
        as_instance(self.title, str, "title")
        for image in (self.picture, self.back):
            if image is not None:
                as_instance(image, Artwork, "a card's picture")
        as_colour(self.colour)

    def __str__(self) -> str:
        if self.lying == "face down":
            return "[?]"
        is_ours = isinstance(self.name, BaseCard) and not self.title
        name = str(self.name) if is_ours else f"[{title_of(self)}]"
        return name if self.lying == "upright" else f"{name}({self.lying})"


_Pile: TypeAlias = BaseCard | CardFace | Iterable[BaseCard | CardFace]


def picture(cards: _Pile | Mapping[str, _Pile]) -> Picture:
    """Draw one card, a pile of cards in rows, or several piles under their names.

    Args:
        cards: A card, a sequence of cards, or a dict from each pile's name to its cards. Each card
            is a French card, a tarot card or a `CardFace`.

    Raises:
        InvalidArgument: If an item is not a card. Look text up first, as with `french.cards`.

    Examples:
        >>> from cardrites import display, french
        >>> print(display.picture({"hand": french.cards("AS 10H"), "table": french.card("2C")}))
          hand   AS 10H
          table  2C
    """
    named = cards if isinstance(cards, Mapping) else {"": cards}
    piles = {str(name): _as_faces(pile) for name, pile in named.items()}
    return Picture(_piles_as_text(piles), _piles_as_svg(piles))


def _piles_as_text(piles: Mapping[str, list[CardFace]]) -> str:
    indent = 4 + max((columns(visible(name)) for name in piles), default=0)
    lines = []
    for name, pile in piles.items():
        lead = padded(f"  {visible(name)}", indent) if name else ""
        lines += wrap(visible(spaced(pile)) or "-", lead=lead)
    return "\n".join(lines)


def _piles_as_svg(piles: Mapping[str, list[CardFace]]) -> str:
    rows = []
    for name, pile in piles.items():
        rows.append(blocks.pile(name, map(drawn, pile) if pile else [drawn(None)]))
    title = ", ".join(title_of(card) for pile in piles.values() for card in pile)
    return blocks.document(blocks.stacked(rows), title or "No cards")


def drawn(card: CardFace | None, size: tuple[int, int] = faces.FRENCH_SIZE) -> blocks.Block:
    """Draw a card, or for `None` an empty place of this size."""
    drawing, taken = (faces.gap(size), size) if card is None else face_and_size(card)
    return blocks.Block(drawing, *taken)


@runtime_checkable
class _CardOfAPage(Protocol):
    @property
    def face(self) -> CardFace: ...


def card_picture(card: BaseCard | CardFace | _CardOfAPage) -> Picture:
    """Draw one card with no background, for use as an image in a program of your own.

    Every upright card is 80 units wide and 110 high.

    Args:
        card: A French or tarot card, a `CardFace`, or a `pages.Card`. For the back of a card, give
            `CardFace(lying="face down")`.

    Examples:
        >>> from cardrites import display, french
        >>> display.card_picture(french.card("QS")).svg[:4]
        '<svg'
    """
    if isinstance(card, _CardOfAPage) and isinstance(card.face, CardFace):
        card = card.face
    face = _as_face(card)
    if face.lying == "face down":
        face = CardFace(lying="face down", back=face.back)
    drawing, (width, height) = face_and_size(face)
    # A French card is drawn smaller, and is stretched to the one size.
    across, down = faces.TAROT_SIZE
    if face.lying == "sideways":
        across, down = down, across
    stretched = f'<g transform="scale({across / width:g} {down / height:g})">{drawing}</g>'
    document = svg.document(svg.moved(stretched, 1, 1), across + 2, down + 2, title_of(face))
    return Picture(visible(str(face)), document)


def _as_faces(pile: _Pile) -> list[CardFace]:
    cards = (pile,) if isinstance(pile, BaseCard | CardFace) else as_tuple(pile, "the cards")
    return [_as_face(card) for card in cards]


def _as_face(card: object) -> CardFace:
    if isinstance(card, CardFace):
        return card
    if isinstance(card, BaseCard):
        return CardFace(card)
    advice = "look it up with french or tarot first, or make a CardFace"
    raise InvalidArgument(f"{quoted(card)} is not a card: {advice}")


def title_of(card: CardFace) -> str:
    """Name a card in words."""
    if card.lying == "face down":
        return "a card face down"
    return card.title or (card.name.name if isinstance(card.name, BaseCard) else str(card.name))


def is_all_picture(card: CardFace) -> bool:
    """Say whether a picture is a card's whole face, and not an illustration above its text."""
    return card.picture is not None and (isinstance(card.name, BaseCard) or not card.text)


def is_cut_short(card: CardFace, tall: float = faces.TAROT_SIZE[1]) -> bool:
    """Say whether a user's own card has words that find no room on it."""
    is_written = not (isinstance(card.name, BaseCard) or is_all_picture(card))
    return is_written and _own_face(card, tall).is_cut


def _own_face(card: CardFace, tall: float) -> faces.OwnFace:
    return faces.OwnFace(
        title_of(card), card.text, str(card.corner), card.colour, card.picture, tall
    )


def face_and_size(
    card: CardFace, tall: float = faces.TAROT_SIZE[1]
) -> tuple[str, tuple[float, float]]:
    """Draw one card at the origin, and give its size. A user's own card is drawn so `tall`."""
    usual = faces.FRENCH_SIZE if isinstance(card.name, french.Card) else faces.TAROT_SIZE
    if card.lying == "face down":
        return faces.back(usual) if card.back is None else faces.pictured(card.back, usual), usual
    width, height = size = usual if isinstance(card.name, BaseCard) else (usual[0], tall)
    if card.picture is not None and is_all_picture(card):
        face = faces.pictured(card.picture, size)
        if not isinstance(card.name, french.Card):
            face += faces.marks(card.text, str(card.corner), height)
    elif isinstance(card.name, french.Card):
        face = faces.french_face(card.name)
    elif isinstance(card.name, tarot.Card):
        face = faces.tarot_face(card.name, title_of(card), card.text, str(card.corner))
    else:
        face = _own_face(card, tall).drawing()
    if card.lying == "sideways":
        return svg.moved(face, 0, width, sideways=True), (height, width)
    if card.lying == "reversed":
        return f'<g transform="rotate(180 {width / 2:g} {height / 2:g})">{face}</g>', size
    return face, size
