"""The parts of a page as blocks of HTML: the board, which scrolls, and the seat's own cards."""

import base64
import html
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

import attrs

from cardrites.core.game.events import Names
from cardrites.display import Picture
from cardrites.display.escaping import as_in_a_box, in_html
from cardrites.hosting.screens.cards import Art, Cards
from cardrites.hosting.screens.elements import button, element, present, short_digest, text
from cardrites.pages import Field, Offer, Page, Prose, Tally, Zone
from cardrites.pages.page import Part

_FEWEST_AROUND = 3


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

    @cached_property
    def cards(self) -> Cards:
        """What draws the cards."""
        return Cards(self.page, self.art, self.selected, self.passing)

    def board(self) -> list[str]:
        """Draw the page in its order. The felt, with the others' cards, is where the first is."""
        parts = [part for part in self.page.parts if self._is_on_board(part)]
        on_felt = [at for at, part in enumerate(parts) if isinstance(part, Zone | Tally)]
        parts = [part for at, part in enumerate(parts) if at not in on_felt[1:]]
        blocks = []
        for is_minor, run in groupby(parts, lambda part: isinstance(part, Prose) and part.minor):
            if is_minor:
                blocks.append(self._fold([part for part in run if isinstance(part, Prose)]))
            else:
                blocks += map(self._block, run)
        return blocks

    def own_cards(self) -> str:
        """Draw the seat's own tallies and zones."""
        return "" if self.page.seat is None else self._seat(self.page.seat)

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
        is_asked_for = any(offer.field == field.key for offer in self.page.offers)
        focus = present(on_board and field.brief and is_asked_for and not field.text)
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

    def _is_on_board(self, part: Part) -> bool:
        """The dock has one's own parts and the table's tallies, and the journal minor fields."""
        if isinstance(part, Zone | Tally):
            return isinstance(part, Zone) if part.seat is None else part.seat != self.page.seat
        return not (isinstance(part, Field) and part.minor)

    def _block(self, part: Part) -> str:
        if isinstance(part, Field):
            return self.field(part)
        if isinstance(part, Picture):
            return _picture(part)
        if isinstance(part, Prose):
            return self._prose(part)
        return self._felt()

    def _prose(self, prose: Prose) -> str:
        words = [text("h3", prose.heading), *(text("p", part) for part in prose.paragraphs)]
        name = short_digest(prose)
        if prose.card is None:
            return element("div", *words, kind="prose", data_id=name)
        beside = self.cards.card(prose.card, can_pick=False) + element("div", *words)
        return element("div", beside, kind="prose omen", data_id=name)

    def _fold(self, passages: Sequence[Prose]) -> str:
        title = next((prose.heading for prose in passages if prose.heading), "More to read")
        inside = () if self.passing else map(self._prose, passages)
        return element("details", text("summary", title), *inside, kind="fold", data_id=title)

    def _felt(self) -> str:
        """Seat the rivals clockwise from the reader's left, around the zones that all share."""
        reader, count = self.page.seat, len(self.page.names)
        in_turn = [((reader or 0) + turns) % count for turns in range(count)]
        rivals = list(filter(None, (self._seat(seat) for seat in in_turn if seat != reader)))
        left = right = ""
        if len(rivals) >= _FEWEST_AROUND:
            left, *rivals, right = rivals
        groups: dict[str, list[str]] = {}
        for zone in self.page.parts:
            if isinstance(zone, Zone) and zone.seat is None:
                groups.setdefault(zone.group, []).append(self.cards.zone(zone))
        rows = (
            element("div", *zones, kind="group" if name else "loose", data_id=name)
            for name, zones in groups.items()
        )
        areas = {"left": left, "far": "".join(rivals), "right": right, "middle": "".join(rows)}
        filled = (element("div", inside, kind=area) for area, inside in areas.items() if inside)
        return element("div", *filled, kind="felt")

    def _seat(self, seat: int) -> str:
        page, is_own = self.page, seat == self.page.seat
        zones = [part for part in page.parts if isinstance(part, Zone) and part.seat == seat]
        tallies = [part for part in page.parts if isinstance(part, Tally) and part.seat == seat]
        if not zones and not tallies:
            return ""
        blocks = []
        if tallies or not is_own:
            name = text("h3", Names(page.names).sentence(page.names[seat]))
            blocks.append(element("div", name, *map(_tally, tallies), kind="head"))
        large = [zone for zone in zones if not self.cards.is_small(zone)]
        small = [zone for zone in zones if self.cards.is_small(zone)]
        for kind, some in (("zones", large), ("asides", small)):
            if some:
                blocks.append(element("div", *map(self.cards.zone, some), kind=kind))
        kind = f"seat {'own' if is_own else 'rival'} {'acting' if seat == page.to_act else ''}"
        return element("div", *blocks, kind=kind, data_id=f"seat {seat}")


def _tally(tally: Tally) -> str:
    return element("span", in_html(str(tally)), kind="tally minor" if tally.minor else "tally")


def _picture(picture: Picture) -> str:
    if not picture.svg:
        return text("pre", picture.text, "view")
    # As an image, a game's own SVG can run no script.
    source = base64.b64encode(picture.svg.encode(errors="replace")).decode()
    address = f"data:image/svg+xml;base64,{source}"
    return f'<img class="cr-view" src="{address}" alt="{in_html(picture.text)}">'
