"""A whole page, the rule by which cards are picked on it, and its JSON."""

from collections.abc import Collection, Iterable, Iterator
from functools import cache
from typing import TypeAlias, final, get_args

import attrs

from cardrites.core.artwork import Artwork
from cardrites.core.codec.forms import Form, Shapes
from cardrites.core.codec.objects import ObjectShape
from cardrites.core.codec.schemas import in_place
from cardrites.core.codec.shapes import Json
from cardrites.core.errors import InvalidArgument
from cardrites.core.validation import as_instance, as_tuple
from cardrites.core.wording import quoted
from cardrites.display import blocks, svg
from cardrites.display.escaping import visible
from cardrites.display.pictures import Picture
from cardrites.pages import drawing, printing
from cardrites.pages.parts import Card, Field, Offer, Prose, Tally, Zone

Part: TypeAlias = Prose | Zone | Tally | Field | Picture

_LONGEST_LIST = 100_000


def _parts(parts: Iterable[Part]) -> tuple[Part, ...]:
    given = as_tuple(parts, "the parts of a page")
    for part in given:
        if not isinstance(part, Part):
            kinds = "Prose, a Zone, a Tally, a Field or a display.Picture"
            raise InvalidArgument(f"a part of a page is {kinds}, not {quoted(part)}")
    return given


def _offers(offers: Iterable[Offer]) -> tuple[Offer, ...]:
    return tuple(as_instance(offer, Offer, "an offer") for offer in as_tuple(offers, "the offers"))


@final
@attrs.frozen
class Page:
    """All that one seat sees and may do.

    A guide gives `parts`, `question` and `offers`. The table fills in the other attributes.
    `print` shows the question, the prose that is not minor, and the cards and numbers. A notebook
    draws the same.

    Attributes:
        parts: What there is to see and to write in, in reading order.
        question: What the seat is asked, or how the game ended. If the guide leaves it empty,
            the table says who it is waiting for, or who won.
        offers: What the seat may do.
        title: The game's title.
        seat: Whose page it is, or `None` for a spectator's.
        names: A name for each seat, in which this seat is "you".
        to_act: The seat that must decide, or `None` when the game is over.
        step: How many steps of the game have led here.
        news: A sentence for each event since this seat last chose among several actions.
        rules: The rules in brief, as paragraphs.
    """

    parts: tuple[Part, ...] = attrs.field(converter=_parts)
    question: str = ""
    offers: tuple[Offer, ...] = attrs.field(default=(), converter=_offers)
    title: str = attrs.field(default="", kw_only=True)
    seat: int | None = attrs.field(default=None, kw_only=True)
    names: tuple[str, ...] = attrs.field(default=(), kw_only=True)
    to_act: int | None = attrs.field(default=None, kw_only=True)
    step: int = attrs.field(default=0, kw_only=True)
    news: tuple[str, ...] = attrs.field(default=(), kw_only=True)
    rules: tuple[str, ...] = attrs.field(default=(), kw_only=True)

    @property
    def cards(self) -> tuple[Card, ...]:
        """Every card of every zone."""
        return tuple(card for part in self.parts if isinstance(part, Zone) for card in part.cards)

    @property
    def fields(self) -> tuple[Field, ...]:
        """Every place to write."""
        return tuple(part for part in self.parts if isinstance(part, Field))

    def offers_for(self, picked: Collection[str]) -> tuple[Offer, ...]:
        """List the offers whose `cards` are exactly the `picked` keys, in any order.

        A card stands for its twin, which is a card of the same zone that differs only in its key.
        """
        firsts = _first_twins(self)

        def chosen(keys: Iterable[str]) -> list[str]:
            return sorted(firsts.get(key, key) for key in keys)

        wanted = chosen(set(picked))
        return tuple(offer for offer in self.offers if chosen(offer.cards) == wanted)

    def pick(self, picked: Collection[str], key: str) -> tuple[str, ...]:
        """Return the keys that are picked after a click on the card that has this key.

        A click picks a card, or puts a picked card back. If no offer takes several cards, the card
        replaces the one that was picked. A card that is in no offer can't be picked.
        """
        if key in picked:
            return tuple(other for other in picked if other != key)
        if key not in offered_keys(self):
            return tuple(picked)
        if takes_several_cards(self):
            return (*picked, key)
        return (key,)

    def to_dict(self) -> dict[str, Json]:
        """Return the page as JSON, in plain dicts and lists. Each part has a `kind`."""
        return _shape().write(self)

    def __str__(self) -> str:
        sections: list[Iterable[str]] = [printing.lines(self.question)]
        for part in self.parts:
            if isinstance(part, Picture):
                sections.append([visible(part.text)])
            elif isinstance(part, Prose) and not part.minor:
                sections.append(printing.prose_lines(part))
        sections += [printing.seat_lines(name, parts) for _, name, parts in by_seat(self)]
        return "\n\n".join(filter(None, map("\n".join, sections)))

    def _repr_svg_(self) -> str:
        sections = [blocks.words(self.question, 15, svg.GOLD, bold=True)]
        for part in self.parts:
            if isinstance(part, Picture):
                sections.append(drawing.picture_block(part))
            elif isinstance(part, Prose) and not part.minor:
                sections.append(drawing.prose_block(part))
        seats = {seat: drawing.seat_block(name, parts) for seat, name, parts in by_seat(self)}
        widest = max((block.width for block in seats.values()), default=0)
        for seat, block in seats.items():
            border = svg.GOLD if seat is not None and seat == self.to_act else "none"
            sections.append(blocks.framed(block._replace(width=widest), svg.PANEL, border))
        return blocks.document(blocks.stacked(sections), self.question or self.title)


def by_seat(page: Page) -> Iterator[tuple[int | None, str, list[Zone | Tally]]]:
    """Yield each seat that has zones or tallies, with its name and those parts.

    The rivals come first, then the middle of the table (`None`), and last the reader's own seat.
    """
    table = [part for part in page.parts if isinstance(part, Zone | Tally)]
    rivals = sorted({part.seat for part in table if part.seat is not None} - {page.seat})
    for seat in dict.fromkeys([*rivals, None, page.seat]):
        if parts := [part for part in table if part.seat == seat]:
            yield seat, printing.seat_name(seat, page.names, page.seat), parts


def offered_keys(page: Page) -> set[str]:
    """Return the keys of the cards that can be picked."""
    firsts = _first_twins(page)
    offered = {firsts.get(key, key) for offer in page.offers for key in offer.cards}
    return offered | {key for key, first in firsts.items() if first in offered}


def _first_twins(page: Page) -> dict[str, str]:
    """Give the key of each card that shows its face the key of the first of its twins."""
    firsts = {}
    for zone in page.parts:
        # In a column or a stack, twins have other cards on them.
        if isinstance(zone, Zone) and zone.shape in ("row", "fan"):
            met: dict[tuple[str, ...], str] = {}
            for card in zone.cards:
                if card.name:
                    look = card.name, card.description, card.caption, card.text, card.lying
                    firsts[card.key] = met.setdefault((*look, card.corner), card.key)
    return firsts


def takes_several_cards(page: Page) -> bool:
    """Say whether some offer is chosen by picking more than one card."""
    return any(len(offer.cards) > 1 for offer in page.offers)


def json_schema() -> dict[str, Json]:
    """Return a JSON Schema (2020-12) for what `Page.to_dict` gives. All games share it."""
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **_shape().schema(in_place)}


@cache
def _shape() -> ObjectShape:
    kinds = (Page, Offer, *get_args(Part))
    every_field = {kind: Form(" ".join(attrs.fields_dict(kind))) for kind in kinds}
    # A card's title and picture are written only if it has them, and a picture's bytes never are.
    forms = {
        Card: Form("key description caption deck name text corner colour lying"),
        Artwork: Form("media_type digest", derived="data"),
    }
    return Shapes({**every_field, **forms}, _LONGEST_LIST).fields(Page)
