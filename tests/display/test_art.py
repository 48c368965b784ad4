"""The tarot art: safe to inline, complete and small."""

from pathlib import Path
from xml.etree import ElementTree

import pytest

from cardrites import tarot
from cardrites.display import art
from cardrites.display.art.press import impression

ORDERS = ("draw", "discard", "reveal", "return", "sacrifice", "exhume")
INKS = {"currentColor", "none"}
ATTRIBUTES = {
    "g": {"transform", "fill", "stroke", "stroke-linecap", "stroke-linejoin"},
    "path": {"d", "fill", "stroke", "stroke-width"},
}


def check(fragment: str, colours: set[str]) -> None:
    root = ElementTree.fromstring(fragment)
    assert (root.tag, root.get("stroke")) == ("g", "currentColor")
    for element in root.iter():
        assert set(element.attrib) <= ATTRIBUTES[element.tag]
        assert {element.get("fill", "none"), element.get("stroke", "none")} <= colours
        assert not element.text
        assert not element.tail
    assert not [order for order in ORDERS if order in fragment]
    assert not [card for card in tarot.DECK if str(card) in fragment]


@pytest.mark.parametrize("card", tarot.DECK, ids=str)
def test_an_emblem_is_plain_shapes_in_ink_and_paper(card: tarot.Card) -> None:
    check(art.emblem(card), INKS | {"#fffdf5"})


def test_the_marks_and_the_back_use_ink_alone() -> None:
    for fragment in (*map(art.order_mark, ORDERS), art.card_back()):
        check(fragment, INKS)


def test_no_two_pictures_are_alike() -> None:
    assert len({art.emblem(card) for card in tarot.DECK}) == 78
    assert len({art.order_mark(order) for order in ORDERS}) == 6


@pytest.mark.parametrize("card", [card for card in tarot.DECK if card.suit != "majors"], ids=str)
def test_a_number_card_shows_its_pips_and_a_court_shows_one(card: tarot.Card) -> None:
    paths = [path.get("d") for path in ElementTree.fromstring(art.emblem(card)).iter("path")]
    for suit in ("wands", "cups", "swords", "pentacles"):
        outline = ElementTree.fromstring(impression(suit, 0, 0))[0].get("d")
        pips = card.rank if card.rank <= 10 else 1
        assert paths.count(outline) == (pips if suit == card.suit else 0)


def test_an_unknown_order_is_refused() -> None:
    with pytest.raises(ValueError, match="'shuffle' is not an order"):
        art.order_mark("shuffle")


def test_the_art_is_small() -> None:
    files = [
        file for file in Path(art.__file__).parent.rglob("*") if file.suffix in (".py", ".txt")
    ]
    assert sum(file.stat().st_size for file in files) < 110_000
