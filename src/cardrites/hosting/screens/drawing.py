"""The parts of a page as blocks of HTML: the board, which scrolls, and the seat's own cards."""

import base64
import html
from collections.abc import Collection, Sequence
from itertools import groupby

import attrs

from cardrites.core.game.events import Names
from cardrites.display import Picture, svg
from cardrites.display.escaping import as_in_a_box, in_html
from cardrites.display.pictures import face_and_size
from cardrites.hosting.screens.elements import button, element, present, short_digest, text
from cardrites.pages import Card, Field, Offer, Page, Prose, Tally, Zone
from cardrites.pages.page import Part, offered_keys


class Art:
    """Gives each card's picture just once to a script that keeps them.

    Args:
        kept: The names of the pictures that the script has, or `None` to give every one in place.
    """

    def __init__(self, kept: Collection[str] | None) -> None:
        self._kept = None if kept is None else set(kept)

    def of(self, card: Card, description: str | None) -> str:
        """Return the element that holds a card's picture."""
        name = short_digest(
            (
                card.deck,
                card.name,
                card.text,
                card.corner,
                card.colour,
                card.lying,
                card.title,
                card.picture,
            )
        )
        is_kept = self._kept is not None and name in self._kept
        if self._kept is not None:
            self._kept.add(name)
        drawing = "" if is_kept else _svg_of(card)
        role = None if description is None else "img"
        return element("i", drawing, data_art=name, role=role, title=description)


@attrs.frozen
class Drawing:
    """Draws one page.

    Attributes:
        selected: The keys of the cards that are picked.
        hinted: The offer that a hint has just advised.
        passing: Whether it is shown for just a moment, so that its cards need no descriptions.
    """

    page: Page
    art: Art
    selected: Sequence[str] = ()
    hinted: Offer | None = None
    passing: bool = False

    def board(self) -> list[str]:
        """Draw all but the seat's own cards and its minor fields, in the page's order."""
        blocks = []
        for (kind, seat), group in groupby(self._board_parts(), _group_of):
            parts = list(group)
            if kind == "cards":
                blocks.append(self._cards_on_board(seat, parts))
            elif kind == "minor prose":
                blocks.append(self._fold([part for part in parts if isinstance(part, Prose)]))
            else:
                blocks += [self._block(part) for part in parts]
        return blocks

    def own_cards(self) -> str:
        """Draw the seat's own tallies and zones, less its minor zones."""
        parts = [part for part in self.page.parts if self._is_at_hand(part)]
        if self.page.seat is None or not parts:
            return ""
        return self._seat_box(self.page.seat, parts)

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

    def field(self, field: Field, *, on_board: bool = True) -> str:
        """Draw a place to write. On the board it has its offers, and in a panel it has none."""
        # Unlike other text, this must come back exactly, so no character is spelt out.
        written = html.escape(as_in_a_box(field.text))
        rows = 1 if field.brief else 2
        focus = present(on_board and field.brief and not field.text)
        # A browser drops the first newline in a text box, so one is put there to be dropped.
        box = element(
            "textarea", "\n", written, name=field.key, rows=rows, dir="auto", data_focus=focus
        )
        blocks = [element("label", text("span", field.question), box)]
        for offer in self.page.offers:
            if on_board and offer.field == field.key and self.stands_by_field(offer):
                blocks.append(self.offer(offer))
        return element(
            "div",
            *blocks,
            kind="field",
            data_id=f"field {field.key}" if on_board else f"piece {field.key}",
            data_brief=present(field.brief),
        )

    def stands_by_field(self, offer: Offer) -> bool:
        """Say whether an offer is drawn beside its field, and not with the question.

        A long answer may push a button beside it out of sight. So an offer stands by its field only
        if the field is brief, or if there are several fields to tell apart.
        """
        fields = {field.key: field for field in self.page.fields if not field.minor}
        if offer.cards or offer.field not in fields:
            return False
        return len(fields) > 1 or fields[offer.field].brief

    def _board_parts(self) -> list[Part]:
        """List the board's parts, with each rival's together, and the reader's own stacks last."""
        rivals: list[Zone | Tally] = []
        own_stacks: list[Part] = []
        board: list[Part] = []
        rivals_place = None
        for part in self.page.parts:
            if isinstance(part, Zone | Tally) and part.seat is not None:
                if rivals_place is None:
                    rivals_place = len(board)
                if part.seat != self.page.seat:
                    rivals.append(part)
                elif not self._is_at_hand(part):
                    own_stacks.append(part)
            elif _belongs_on_board(part):
                board.append(part)
        if rivals_place is not None:
            board[rivals_place:rivals_place] = sorted(rivals, key=self._turns_after_reader)
        return board + own_stacks

    def _turns_after_reader(self, part: Zone | Tally) -> int:
        assert part.seat is not None
        reader = 0 if self.page.seat is None else self.page.seat  # A spectator starts at seat 0.
        return (part.seat - reader) % len(self.page.names)

    def _is_at_hand(self, part: Part) -> bool:
        """Say whether a part is the reader's own, and belongs in the dock beside the question."""
        if not isinstance(part, Zone | Tally) or part.seat is None or part.seat != self.page.seat:
            return False
        return isinstance(part, Tally) or not self._is_stack(part)

    def _is_stack(self, zone: Zone) -> bool:
        """Say whether a zone is drawn small. It can't be if one of its cards may be picked."""
        return zone.minor and not any(self._is_offered(card) for card in zone.cards)

    def _is_offered(self, card: Card) -> bool:
        return card.key in offered_keys(self.page)

    def _block(self, part: Part) -> str:
        if isinstance(part, Field):
            return self.field(part)
        if isinstance(part, Picture):
            return _picture(part)
        if isinstance(part, Prose):
            return self._prose(part)
        return ""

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

    def _cards_on_board(self, seat: int | None, parts: Sequence[Part]) -> str:
        zones = [part for part in parts if isinstance(part, Zone)]
        if seat is None:
            name = short_digest(" ".join(zone.label for zone in zones))
            return element("div", *map(self._zone, zones), kind="middle", data_id=name)
        if seat == self.page.seat:
            return element("div", *map(self._zone, zones), kind="stacks")
        return self._seat_box(seat, parts)

    def _seat_box(self, seat: int, parts: Sequence[Part]) -> str:
        page, is_own = self.page, seat == self.page.seat
        zones = [self._zone(part) for part in parts if isinstance(part, Zone)]
        tallies = [_tally(part) for part in parts if isinstance(part, Tally)]
        blocks = []
        if tallies or not is_own:
            name = text("h3", Names(page.names).sentence(page.names[seat]))
            blocks.append(element("div", name, *tallies, kind="head"))
        blocks.append(element("div", *zones, kind="zones"))
        kinds = ["seat"]
        if is_own:
            kinds.append("own")
        if seat == page.to_act:
            kinds.append("acting")
        return element("div", *blocks, kind=" ".join(kinds), data_id=f"seat {seat}")

    def _zone(self, zone: Zone) -> str:
        cards = [self._card(card) for card in zone.cards]
        if self._is_stack(zone):
            # Its cards are small until it is opened.
            label = text("span", f"{zone.label} ({len(cards)})", "label")
            summary = element("summary", label, element("span", *cards, kind="row"))
            return element("details", summary, kind="stack", data_id=zone.label)
        cards += [element("span", kind="place")] * (zone.places - len(cards))
        row = element("div", *cards, kind="row")
        return element("div", text("span", zone.label, "label"), row, kind="zone")

    def _card(self, card: Card, *, can_pick: bool = True) -> str:
        description = None if self.passing else card.description
        inside = self.art.of(card, description) + text("small", card.caption)
        kind = "card sideways" if card.lying == "sideways" else "card"
        key = card.key or None
        if not (can_pick and self._is_offered(card)):
            return element("span", inside, kind=kind, data_card=key)
        pressed = "true" if card.key in self.selected else "false"
        return button(inside, "select", card.key, kind, data_card=key, aria_pressed=pressed)


def _svg_of(card: Card) -> str:
    face, (width, height) = face_and_size(card.face)
    box = f"-1 -1 {width + 2} {height + 2}"
    return element("svg", face, aria_hidden="true", viewBox=box, font_family=svg.SANS)


def _belongs_on_board(part: Part) -> bool:
    """The table's own tallies are in the dock, and the minor fields are in the journal's panel."""
    if isinstance(part, Field):
        return not part.minor
    return not isinstance(part, Tally)


def _group_of(part: Part) -> tuple[str, int | None]:
    """Neighbouring parts of one group are drawn together."""
    if isinstance(part, Zone | Tally):
        return "cards", part.seat
    if isinstance(part, Prose) and part.minor:
        return "minor prose", None
    return "alone", None


def _tally(tally: Tally) -> str:
    return element("span", in_html(str(tally)), kind="tally minor" if tally.minor else "tally")


def _picture(picture: Picture) -> str:
    if not picture.svg:
        return text("pre", picture.text, "view")
    # As an image, a game's own SVG can run no script.
    source = base64.b64encode(picture.svg.encode(errors="replace")).decode()
    address = f"data:image/svg+xml;base64,{source}"
    return f'<img class="cr-view" src="{address}" alt="{in_html(picture.text)}">'
