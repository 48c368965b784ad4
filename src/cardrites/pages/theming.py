"""Putting a pack's theme on what a guide has made.

A guide mixes its `Prose` and `Field`s with a pack's prose and the player's writing, so it rewords
those itself. All else on a page is the guide's own words, apart from the players' names.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import attrs

from cardrites.core.cards import BaseCard
from cardrites.core.errors import IllegalAction
from cardrites.display.pictures import CardFace
from cardrites.packs.themes import PLAIN, Theme
from cardrites.pages.page import Page, Part
from cardrites.pages.parts import Card, Offer, Prose, Tally, Zone

# Unicode keeps this character for a program's inner use. No term is found across it.
_SHIELD = "\ufdd0"


def shielded(theme: Theme, names: Sequence[str]) -> list[str]:
    """Return the names to give a guide, so that `said` will leave them as they are."""
    return [name if theme.say(name) == name else _SHIELD.join(name) for name in names]


def said(theme: Theme, text: str) -> str:
    """Reword a guide's sentence, in which any names are `shielded`."""
    return theme.say(text).replace(_SHIELD, "")


@contextmanager
def refusing_in(theme: Theme) -> Iterator[None]:
    """Reword the rules' refusals, but not those that quote what was typed, or teach notation."""
    try:
        yield
    except IllegalAction as refusal:
        if refusal.code not in ("bad_notation", "unknown_card", "not_an_action"):
            refusal.args = refusal.code, theme.say(str(refusal))
        raise


def themed_face(theme: Theme, face: CardFace) -> CardFace:
    """Give one of our cards its name and its pictures."""
    if not isinstance(card := face.name, BaseCard):
        return face
    return attrs.evolve(
        face,
        text=theme.say(face.text),
        title=theme.title_of(card) or face.title,
        picture=theme.pictures.get(card, face.picture),
        back=theme.back or face.back,
    )


def themed_offer(theme: Theme, offer: Offer) -> Offer:
    """Reword an offer. Its action and its step keep our words."""
    label, detail, warning = (said(theme, t) for t in (offer.label, offer.detail, offer.warning))
    return attrs.evolve(offer, label=label, detail=detail, warning=warning)


def themed_page(theme: Theme, page: Page) -> Page:
    """Theme a page's title, question, offers, rules, cards and numbers."""
    if theme == PLAIN:
        return page
    return attrs.evolve(
        page,
        parts=[_part(theme, part) for part in page.parts],
        question=said(theme, page.question),
        offers=[themed_offer(theme, offer) for offer in page.offers],
        title=theme.title or page.title,
        rules=tuple(map(theme.say, page.rules)),
    )


def _part(theme: Theme, part: Part) -> Part:
    if isinstance(part, Tally):
        return attrs.evolve(part, label=said(theme, part.label))
    if isinstance(part, Zone):
        cards = [_card(theme, card) for card in part.cards]
        return attrs.evolve(part, label=said(theme, part.label), cards=cards)
    if isinstance(part, Prose):
        heading, *paragraphs = (t.replace(_SHIELD, "") for t in (part.heading, *part.paragraphs))
        card = None if part.card is None else _card(theme, part.card)
        return attrs.evolve(part, paragraphs=paragraphs, heading=heading, card=card)
    return part


def _card(theme: Theme, card: Card) -> Card:
    description, caption = said(theme, card.description), said(theme, card.caption)
    face = themed_face(theme, card.face)
    return Card(face, key=card.key, description=description, caption=caption)
