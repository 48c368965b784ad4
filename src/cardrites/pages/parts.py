"""The parts of a page. They say what there is to see and to do, and nothing of how it looks."""

from collections.abc import Iterable
from typing import Literal, TypeAlias, final, get_args

import attrs

from cardrites import french, tarot
from cardrites.core.artwork import Artwork
from cardrites.core.cards import BaseCard
from cardrites.core.errors import InvalidArgument
from cardrites.core.validation import as_tuple, exactly_one_of
from cardrites.core.wording import quoted
from cardrites.display.pictures import CardFace, Lying, title_of

Shape: TypeAlias = Literal["row", "fan", "column", "stack"]
SHAPES: tuple[Shape, ...] = get_args(Shape)

_LONGEST_STEP = 100
# `Table.undo` takes a guide's step of this name, if one is offered.
UNDO_STEP = "undo"


@final
@attrs.frozen(init=False)
class Card:
    """A card on a page.

    A card that lies face down does not remember its face, so the page can't give that face away.

    >>> Card(french.card("QS"), caption="13 points").description
    'Queen of Spades'

    Args:
        face: A card of any deck, or a `display.CardFace`.
        key: Tells this card from the others on the page. Offers name cards by their keys, and a
            front end slides a card when its key moves. By default it is the card's `name`.
        description: The card in words, for a screen reader or a chat.
        caption: A few words to show under the card.

    Attributes:
        deck: `french`, `tarot`, or `own` for a card of your own.
        name: The notation of a French or tarot card, such as `QS`, or the name of your own card.
            It is empty if the card lies face down.
        text: Any words on the face. This and `corner`, `colour` and `lying` are as in `CardFace`.
        title: The name to show, if it is not the card's usual one.
        picture: The user's own image for the side that is up, or `None`.
    """

    key: str
    description: str
    caption: str
    deck: Literal["french", "tarot", "own"]
    name: str
    text: str
    corner: str
    colour: str
    lying: Lying
    title: str = ""
    picture: Artwork | None = None

    def __init__(
        self, face: BaseCard | CardFace, *, key: str = "", description: str = "", caption: str = ""
    ) -> None:
        if not isinstance(face, BaseCard | CardFace):
            advice = "give a card, or a display.CardFace"
            raise InvalidArgument(f"{quoted(face)} can't be drawn: {advice}")
        if isinstance(face, BaseCard):
            face = CardFace(face)
        deck = _deck_of(face)
        in_words = title_of(face)
        if face.lying == "face down":
            face, in_words = CardFace(lying="face down", picture=face.back), "A card face down"
        self.__attrs_init__(
            key=key or str(face.name),
            description=description or in_words,
            caption=caption,
            deck=deck,
            name=str(face.name),
            text=face.text,
            corner=str(face.corner),
            colour=face.colour,
            lying=face.lying,
            title=face.title,
            picture=face.picture,
        )

    @property
    def face(self) -> CardFace:
        """What to draw. A face-down card has the first card of its deck here, for the size."""
        name: str | BaseCard = self.name
        if self.deck == "french":
            name = french.card(self.name) if self.name else french.DECK[0]
        elif self.deck == "tarot":
            name = tarot.card(self.name) if self.name else tarot.DECK[0]
        if self.lying == "face down":
            return CardFace(name, lying=self.lying, back=self.picture)
        return CardFace(
            name,
            text=self.text,
            corner=self.corner,
            colour=self.colour,
            lying=self.lying,
            title=self.title,
            picture=self.picture,
        )


def _deck_of(face: CardFace) -> Literal["french", "tarot", "own"]:
    if isinstance(face.name, french.Card):
        return "french"
    if isinstance(face.name, tarot.Card):
        return "tarot"
    return "own"


def _card(card: Card | BaseCard | CardFace) -> Card:
    return card if isinstance(card, Card) else Card(card)


def _cards(cards: Iterable[Card | BaseCard | CardFace]) -> tuple[Card, ...]:
    return tuple(map(_card, as_tuple(cards, "the cards")))


def _card_or_none(card: Card | BaseCard | CardFace | None) -> Card | None:
    return None if card is None else _card(card)


def _paragraphs(passages: str | Iterable[str]) -> tuple[str, ...]:
    texts = [passages] if isinstance(passages, str) else as_tuple(passages, "the paragraphs")
    return tuple(part for text in texts for part in text.split("\n\n") if part)


def _keys(cards: Iterable[str | BaseCard]) -> tuple[str, ...]:
    if isinstance(cards, str):
        return (cards,)
    return tuple(str(card) for card in as_tuple(cards, "the cards"))


def _notation(action: object) -> str:
    return str(action)


@final
@attrs.frozen
class Prose:
    """Something to read.

    Attributes:
        paragraphs: Give one text or several. A blank line divides paragraphs.
        heading: What stands above them.
        card: A card that stands beside them.
        minor: Whether a front end may fold it away, as it is not needed for this decision.
    """

    paragraphs: tuple[str, ...] = attrs.field(default=(), converter=_paragraphs)
    heading: str = attrs.field(default="", kw_only=True)
    card: Card | None = attrs.field(default=None, kw_only=True, converter=_card_or_none)
    minor: bool = attrs.field(default=False, kw_only=True)


@final
@attrs.frozen
class Zone:
    """Some cards that lie together, such as a hand or a trick.

    Attributes:
        label: What the cards are.
        cards: Give each as a `Card`, or as anything that `Card` takes.
        seat: Whose they are, or `None` if they lie in the middle of the table.
        places: How many cards the row is meant for. A front end may mark the empty places.
        minor: Whether a front end may show it as a small stack.
        shape: How the cards lie: apart in a `"row"`, overlapping sideways in a `"fan"` or downwards
            in a `"column"`, or in a `"stack"` that shows its last card and its count.
        group: Shared zones that give the same name here stand side by side.
        key: A name by which an offer can say that its cards go here.
    """

    label: str
    cards: tuple[Card, ...] = attrs.field(converter=_cards)
    seat: int | None = attrs.field(default=None, kw_only=True)
    places: int = attrs.field(default=0, kw_only=True)
    minor: bool = attrs.field(default=False, kw_only=True)
    shape: Shape = attrs.field(default="row", kw_only=True)
    group: str = attrs.field(default="", kw_only=True)
    key: str = attrs.field(default="", kw_only=True)

    def __attrs_post_init__(self) -> None:
        exactly_one_of(self.shape, SHAPES, "a zone's shape")


@final
@attrs.frozen
class Tally:
    """A named number, such as a score.

    Attributes:
        label: What is counted.
        value: The number.
        out_of: The number that it is heading for, as in "2 of 6", or `None`.
        seat: Whose it is, or `None` if it is the whole table's.
        minor: Whether a front end may hide it until the player asks to see everything.
    """

    label: str
    value: int
    out_of: int | None = attrs.field(default=None, kw_only=True)
    seat: int | None = attrs.field(default=None, kw_only=True)
    minor: bool = attrs.field(default=False, kw_only=True)

    def __str__(self) -> str:
        goal = "" if self.out_of is None else f" of {self.out_of}"
        return f"{self.label} {self.value}{goal}"


@final
@attrs.frozen
class Field:
    """A place to write.

    Attributes:
        key: The name under which the table keeps the text. It must never change.
        question: What the writer is asked.
        text: What they have written so far. A table fills it in.
        brief: Whether it takes just one line, as a name does.
        word: A command that fills the field in a terminal. With the word `title`, the player can
            type `title Far Out`.
        minor: Whether a front end may fold it away, as it is not needed for this decision.
    """

    key: str
    question: str
    text: str = attrs.field(default="", kw_only=True)
    brief: bool = attrs.field(default=False, kw_only=True)
    word: str = attrs.field(default="", kw_only=True)
    minor: bool = attrs.field(default=False, kw_only=True)


@final
@attrs.frozen
class Offer:
    """Something that the seat may do: an action, a step of the guide's own, or both.

    Attributes:
        label: What the offer is, in words that make sense alone.
        action: The notation of the action that the offer takes. You may give the action itself.
        step: A name, if the offer is one of the guide's own steps. Such a step is something that
            the rules don't know, such as turning up cards one at a time. The table passes the
            offer to `Steward.take`. An undo takes a step that is named `undo`. If a step with no
            action and no field is the page's only offer, the terminal takes it without asking.
        detail: What will follow.
        warning: What the player would be sorry not to have known.
        cards: The keys of the cards that the player picks in order to choose the offer.
        field: The key of a `Field` that the player may write in before choosing the offer.
        to: The key of a `Zone` that the player may click, once the cards are picked, to choose the
            offer. It is usually where the cards go.

    Raises:
        InvalidArgument: If the offer has neither an action nor a step.
    """

    label: str
    action: str = attrs.field(default="", converter=_notation)
    step: str = attrs.field(default="", kw_only=True)
    detail: str = attrs.field(default="", kw_only=True)
    warning: str = attrs.field(default="", kw_only=True)
    cards: tuple[str, ...] = attrs.field(default=(), kw_only=True, converter=_keys)
    field: str = attrs.field(default="", kw_only=True)
    to: str = attrs.field(default="", kw_only=True)

    def __attrs_post_init__(self) -> None:
        if not self.key:
            raise InvalidArgument(f"the offer {quoted(self.label)} needs an action or a step")
        if self.step != " ".join(self.step.split())[:_LONGEST_STEP]:
            advice = f"at most {_LONGEST_STEP} characters, with single spaces between words"
            raise InvalidArgument(f"a step's name has {advice}, unlike {quoted(self.step)}")

    @property
    def key(self) -> str:
        """What to pass to `Table.choose`: the step if there is one, and otherwise the action."""
        return self.step or self.action
