"""The parts of a page as blocks of HTML: the board, which scrolls, and the seat's own cards."""

import base64
import html
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby

import attrs

from cardrites.core.game.events import Names
from cardrites.display import Picture, svg
from cardrites.display.escaping import in_html
from cardrites.display.pictures import face_and_size
from cardrites.hosting.merging import as_in_a_box
from cardrites.hosting.screens.elements import button, element, present, short_digest, text
from cardrites.pages import Card, Field, Offer, Page, Prose, Tally, Zone
from cardrites.pages.page import Part


class Art:
    """Gives each card's picture just once to a script that keeps them.

    Args:
        kept: The names of the pictures that the script has, or `None` to give every one in place.
    """

    def __init__(self, kept: Collection[str] | None) -> None:
        self._kept = None if kept is None else set(kept)

    def of(self, card: Card, **attributes: str) -> str:
        """Return the element that holds a card's picture."""
        name = short_digest((card.deck, card.name, card.text, card.corner, card.colour, card.lying))
        if self._kept is not None and name in self._kept:
            return element("i", kind="", data_art=name, **attributes)
        if self._kept is not None:
            self._kept.add(name)
        face, (width, height) = face_and_size(card.face)
        frame = {"viewBox": f"-1 -1 {width + 2} {height + 2}", "font_family": svg.SANS}
        drawing = element("svg", face, kind="", aria_hidden="true", **frame)
        return element("i", drawing, kind="", data_art=name, **attributes)


@attrs.frozen
class Drawing:
    """Draws one page.

    Attributes:
        picked: The keys of the cards that are picked.
        hinted: The offer that a hint has just advised.
        passing: Whether it is shown for just a moment, so that its cards need no descriptions.
    """

    page: Page
    art: Art
    picked: Sequence[str] = ()
    hinted: Offer | None = None
    passing: bool = False

    def board(self) -> list[str]:
        """Draw all but the seat's own cards and its minor fields, in the page's order."""
        blocks = []
        for (kind, seat), group in groupby(self._board_parts(), self._grouping):
            parts = list(group)
            if kind == "seat":
                blocks.append(self._panel(seat, parts))
            elif kind == "minor prose":
                blocks.append(self._fold([part for part in parts if isinstance(part, Prose)]))
            else:
                blocks += map(self._block, parts)
        return blocks

    def own_cards(self) -> str:
        """Draw the seat's own tallies and zones, less its minor zones."""
        parts = [part for part in self.page.parts if self._is_at_hand(part)]
        return self._panel(self.page.seat, parts, "own") if parts else ""

    def tallies(self) -> str:
        """Draw the numbers that are the whole table's."""
        parts = [part for part in self.page.parts if isinstance(part, Tally) and part.seat is None]
        return element("div", *map(_tally, parts), kind="head") if parts else ""

    def offer(self, offer: Offer, *, focus: bool = False) -> str:
        """Draw the button that takes an offer."""
        kinds = ["offer"]
        if offer.warning:
            kinds.append("warned")
        if offer == self.hinted:
            kinds.append("hinted")
        words = (
            text("strong", offer.label) + text("small", offer.detail) + text("em", offer.warning)
        )
        focused = offer == self.hinted or (focus and self.hinted is None)
        return button(words, "move", offer.key, " ".join(kinds), data_focus=present(focused))

    def field(self, field: Field, *, with_offers: bool = True) -> str:
        """Draw a place to write, with the offers that go with it."""
        # Unlike other text, this must come back exactly, so no character is spelt out.
        written = html.escape(as_in_a_box(field.text))
        rows = 1 if field.brief else 2
        asked = present(with_offers and field.brief and not field.text)
        box = element(
            "textarea", "\n", written, name=field.key, rows=rows, dir="auto", data_focus=asked
        )
        offers = [o for o in self.page.offers if o.field == field.key and self.stands_by_field(o)]
        return element(
            "div",
            element("label", text("span", field.question), box),
            *(map(self.offer, offers) if with_offers else ()),
            kind="field",
            data_id=f"field {field.key}" if with_offers else f"piece {field.key}",
            data_brief=present(field.brief),
        )

    def stands_by_field(self, offer: Offer) -> bool:
        """Say whether an offer is drawn beside its field, and not with the question.

        A long answer may push its button out of sight, so that is only where there are several.
        """
        fields = {field.key: field for field in self.page.fields if not field.minor}
        if offer.cards or offer.field not in fields:
            return False
        return len(fields) > 1 or fields[offer.field].brief

    def _board_parts(self) -> Iterator[Part]:
        """Yield the board's parts, with each rival's together, and the reader's own stacks last."""
        page, rivals_done = self.page, False
        owned = [p for p in page.parts if isinstance(p, Zone | Tally) and p.seat is not None]
        for part in page.parts:
            if part not in owned:
                if not isinstance(part, Tally) and not (isinstance(part, Field) and part.minor):
                    yield part
            elif not rivals_done:
                rivals_done = True
                yield from sorted((p for p in owned if p.seat != page.seat), key=self._turn_order)
        yield from (p for p in owned if p.seat == page.seat and not self._is_at_hand(p))

    def _turn_order(self, part: Zone | Tally) -> int:
        return ((part.seat or 0) - (self.page.seat or 0)) % len(self.page.names)

    def _is_at_hand(self, part: Part) -> bool:
        if not isinstance(part, Zone | Tally) or part.seat is None or part.seat != self.page.seat:
            return False
        return isinstance(part, Tally) or not part.minor or any(map(self._is_offered, part.cards))

    def _is_offered(self, card: Card) -> bool:
        return any(card.key in offer.cards for offer in self.page.offers)

    @staticmethod
    def _grouping(part: Part) -> tuple[str, int | None]:
        if isinstance(part, Zone | Tally):
            return "seat", part.seat
        return "minor prose" if isinstance(part, Prose) and part.minor else "alone", None

    def _block(self, part: Part) -> str:
        if isinstance(part, Field):
            return self.field(part)
        if isinstance(part, Picture):
            return _picture(part)
        return self._prose(part) if isinstance(part, Prose) else ""

    def _prose(self, prose: Prose) -> str:
        words = [text("h3", prose.heading), *(text("p", part) for part in prose.paragraphs)]
        name = short_digest(prose)
        if prose.card is None:
            return element("div", *words, kind="prose", data_id=name)
        beside = self._card(prose.card, can_pick=False) + element("div", *words)
        return element("div", beside, kind="prose omen", data_id=name)

    def _fold(self, passages: Sequence[Prose]) -> str:
        title = next((prose.heading for prose in passages if prose.heading), "More to read")
        inside = () if self.passing else map(self._prose, passages)
        return element("details", text("summary", title), *inside, kind="fold", data_id=title)

    def _panel(self, seat: int | None, parts: Sequence[Part], kind: str = "") -> str:
        page, zones = self.page, [self._zone(part) for part in parts if isinstance(part, Zone)]
        if seat is None:
            labels = " ".join(part.label for part in parts if isinstance(part, Zone))
            return element("div", *zones, kind="middle", data_id=short_digest(labels))
        if seat == page.seat and not kind:
            return element("div", *zones, kind="stacks")
        name = text("h3", Names(page.names).sentence(page.names[seat]))
        tallies = [_tally(part) for part in parts if isinstance(part, Tally)]
        plainly_ones_own = seat == page.seat and not tallies
        return element(
            "div",
            "" if plainly_ones_own else element("div", name, *tallies, kind="head"),
            element("div", *zones, kind="zones"),
            kind=f"seat {kind} {'acting' if seat == page.to_act else ''}",
            data_id=f"seat {seat}",
        )

    def _zone(self, zone: Zone) -> str:
        cards = [self._card(card) for card in zone.cards]
        if zone.minor and not any(map(self._is_offered, zone.cards)):
            # Its cards are small until it is opened.
            label = text("span", f"{zone.label} ({len(cards)})", "label")
            summary = element("summary", label, element("span", *cards, kind="row"))
            return element("details", summary, kind="stack", data_id=zone.label)
        cards += [element("span", kind="place")] * (zone.places - len(cards))
        row = element("div", *cards, kind="row")
        return element("div", text("span", zone.label, "label"), row, kind="zone")

    def _card(self, card: Card, *, can_pick: bool = True) -> str:
        described = {} if self.passing else {"role": "img", "title": card.description}
        inside = self.art.of(card, **described) + text("small", card.caption)
        kind, key = "card sideways" if card.lying == "sideways" else "card", card.key or None
        if not (can_pick and self._is_offered(card)):
            return element("span", inside, kind=kind, data_card=key)
        pressed = "true" if card.key in self.picked else "false"
        return button(inside, "select", card.key, kind, data_card=key, aria_pressed=pressed)


def _tally(tally: Tally) -> str:
    return element("span", in_html(str(tally)), kind="tally minor" if tally.minor else "tally")


def _picture(picture: Picture) -> str:
    if not picture.svg:
        return text("pre", picture.text, "view")
    # As an image, a game's own SVG can run no script.
    source = base64.b64encode(picture.svg.encode(errors="replace")).decode()
    address = f"data:image/svg+xml;base64,{source}"
    return f'<img class="cr-view" src="{address}" alt="{in_html(picture.text)}">'
