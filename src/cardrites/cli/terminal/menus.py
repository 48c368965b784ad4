"""A page's choices as a numbered list."""

from collections.abc import Iterator, Mapping, Sequence

from cardrites.cli.console import Console
from cardrites.core.cards import BaseCard, with_article
from cardrites.pages import Field, Offer, Page
from cardrites.pages.page import offered_keys, takes_several_cards

# A longer menu of cards would push the table off a screen of 24 lines, and is shortened.
_LONGEST_MENU = 13
_SHORTENED_MENU = 9


def numbered(page: Page) -> Mapping[int, Offer | Field]:
    """Number what can be chosen. A field keeps its number whether or not it still has an offer."""
    choices: list[Offer | Field] = []
    for field in page.fields:
        if not field.minor:
            its_offers = [offer for offer in page.offers if offer.field == field.key]
            if its_offers or not field.word:
                choices.append(its_offers[0] if its_offers else field)
    choices += [offer for offer in page.offers if offer not in choices]
    return dict(enumerate(choices, 1))


def warning_sign(page: Page, warning: str) -> str:
    """Return the sign that stands for a warning: "!" for the page's first, and "*" for others."""
    if not warning:
        return ""
    first = next(offer.warning for offer in page.offers if offer.warning)
    return "!" if warning == first else "*"


def show_offers(console: Console, page: Page, *, in_grid: bool) -> None:
    """Print the question, and the choices whose numbers are not already beside their cards."""
    for field in page.fields:
        if field.word and not field.minor and not field.text:
            console.say(f"{field.question} (Type {field.word} TEXT.)", "aside")
    console.say(page.question, "heading")
    choices = dict(numbered(page))
    with_cards = [number for number, choice in choices.items() if _takes_cards(choice)]
    left_out = []
    if in_grid:
        for number in with_cards:
            del choices[number]
    elif len(choices) > _LONGEST_MENU:
        left_out = [number for number in with_cards if number > _SHORTENED_MENU]
        for number in left_out:
            del choices[number]
    if choices:
        console.menu({number: _label(page, choice) for number, choice in choices.items()})
    if left_out:
        more = len(left_out)
        console.say(f"Or type the cards that you choose. look lists {more} more choices.", "aside")
    for warning in dict.fromkeys(offer.warning for offer in page.offers if offer.warning):
        console.say(f"{warning_sign(page, warning)} {warning}", "warning")


def show_in_full(console: Console, page: Page, offers: Sequence[Offer]) -> None:
    """Print some offers, each with what will follow."""
    for number, choice in numbered(page).items():
        if isinstance(choice, Offer) and choice in offers:
            told = f"{choice.label}. {choice.detail} {choice.warning}"
            console.say(" ".join(told.split()), lead=f"{number:3}  ")


def offers_meant(page: Page, line: str) -> Sequence[Offer]:
    """Find the offers that a typed line names: by a key, by an action, or by exactly its cards."""
    words = line.casefold().replace(",", " ").split()
    for offer in page.offers:
        if offer.key.casefold().split() == words:
            return [offer]
    for offer in page.offers:
        if offer.action.casefold().split() == words:
            return [offer]
    offered = offered_keys(page)
    keys = {card.name.casefold(): card.key for card in page.cards if card.key in offered}
    if words and all(word in keys for word in words):
        return page.offers_for([keys[word] for word in words])
    return []


def _takes_cards(choice: Offer | Field) -> bool:
    return isinstance(choice, Offer) and bool(choice.cards)


def _label(page: Page, choice: Offer | Field) -> str:
    if isinstance(choice, Field):
        verb = "Change" if choice.brief else "Add to"
        return f"({verb} this) {choice.question}"
    label = choice.label
    offers_of_its_field = [offer for offer in page.offers if offer.field == choice.field]
    for field in page.fields:
        if field.key == choice.field and len(offers_of_its_field) == 1:
            label = f"{field.question} (begun)" if field.text else field.question
    if takes_several_cards(page):
        # Several cards' full names would not fit on one line.
        for name, notation in _names_and_notations(page, choice):
            label = label.replace(name, notation)
    return f"{label} {warning_sign(page, choice.warning)}".strip()


def _names_and_notations(page: Page, offer: Offer) -> Iterator[tuple[str, str]]:
    for card in page.cards:
        if card.key in offer.cards and card.name:
            known = card.face.name
            if isinstance(known, BaseCard):
                yield with_article(known), card.name
                yield known.name, card.name
