"""Cards as HTML, alone and in their zones."""

import re
from collections.abc import Collection, Sequence
from functools import cached_property

import attrs

from cardrites.display import card_picture
from cardrites.display.escaping import in_html
from cardrites.hosting.screens.elements import button, element, short_digest, text
from cardrites.pages import Card, Offer, Page, Zone
from cardrites.pages.page import offered_keys

_LONGEST_ROW = 7


class Art:
    """Gives each card's picture just once to a script that keeps them.

    Args:
        kept: The names of the pictures that the script has, or `None` to give every one in place.
    """

    def __init__(self, kept: Collection[str] | None) -> None:
        self._kept = None if kept is None else set(kept)

    def of(self, card: Card, description: str | None) -> str:
        """Return the element that holds a card's picture."""
        words = card.name, card.title, card.text, card.corner
        name = short_digest((card.deck, words, card.colour, card.lying, card.picture))
        is_kept = self._kept is not None and name in self._kept
        if self._kept is not None:
            self._kept.add(name)
        drawing = "" if is_kept else card_picture(card).svg
        role = None if description is None else "img"
        return element("i", drawing, data_art=name, role=role, title=description)


@attrs.frozen
class Cards:
    """Draws the cards of one page.

    Attributes:
        selected: The keys of the cards that are picked.
        passing: Whether the page is shown for just a moment, so that it needs no descriptions.
    """

    page: Page
    art: Art
    selected: Sequence[str]
    passing: bool

    def zone(self, zone: Zone) -> str:
        """Draw a zone in its shape. A click on its label shows its cards large."""
        shape, cards = zone.shape, zone.cards
        if self.is_small(zone) or (shape == "stack" and self._any_offered(cards[:-1])):
            shape = "fan"
        elif shape == "stack":
            cards = cards[-1:]
        is_blind = shape == "fan" and not any(card.name for card in cards)
        kinds = {
            "small": self.is_small(zone),
            "blind": is_blind and not self._any_offered(cards),
            "long": shape == "row" and len(cards) > _LONGEST_ROW,
            "deep": len(cards) < len(zone.cards),
        }
        places = max(zone.places if shape == "row" else 0, len(cards), 1)
        empty = [element("span", kind="place")] * (places - len(cards))
        is_counted = zone.cards and (kinds["small"] or kinds["blind"] or shape == "stack")
        count = text("span", str(len(zone.cards)), "count") if is_counted else ""
        return element(
            "div",
            element("button", in_html(zone.label), kind="label", dir="auto", title=zone.label),
            element("div", *map(self.card, cards), *empty, kind=f"cards {shape}"),
            count,
            self._target(zone),
            kind=" ".join(["zone", *filter(kinds.get, kinds)]),
            data_id=zone.key or zone.label,
            style=f"--n: {places}",
        )

    def is_small(self, zone: Zone) -> bool:
        """Say whether a zone is drawn small. It can't be if one of its cards may be picked."""
        return zone.minor and not self._any_offered(zone.cards)

    def card(self, card: Card, *, can_pick: bool = True) -> str:
        """Draw a card, which is a button if it may be picked."""
        inside = self.art.of(card, None if self.passing else card.description)
        if card.caption:
            # A line may end only after a space or a slash, so that a number keeps its sign.
            pieces = re.split("(?<=[ /])", card.caption)
            inside += element("small", *(text("span", piece) for piece in pieces), dir="auto")
        kind = {"sideways": "card sideways", "face down": "card back"}.get(card.lying, "card")
        key = card.key or None
        if not (can_pick and card.key in self._offered):
            return element("span", inside, kind=kind, data_card=key)
        pressed = "true" if card.key in self.selected else "false"
        return button(inside, "select", card.key, kind, data_card=key, aria_pressed=pressed)

    def _target(self, zone: Zone) -> str:
        """Cover a zone with the button of the offer that leads there, unless there is a doubt."""
        here = [offer for offer in self._within_reach if zone.key and offer.to == zone.key]
        here = [offer for offer in here if offer.cards] or here
        # A warning must be read, so such an offer has only its own button.
        if len(here) != 1 or here[0].warning:
            return ""
        offer = here[0]
        kind = "target lit" if offer.cards else "target"
        return button("", "move", offer.key, kind, title=offer.label, aria_label=offer.label)

    @cached_property
    def _within_reach(self) -> set[Offer]:
        return {*self.page.offers_for(self.selected), *self.page.offers_for(())}

    @cached_property
    def _offered(self) -> set[str]:
        return offered_keys(self.page)

    def _any_offered(self, cards: Sequence[Card]) -> bool:
        return any(card.key in self._offered for card in cards)
