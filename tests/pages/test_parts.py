"""The parts of a page, picking cards, JSON and books."""

import json
from xml.etree import ElementTree

import jsonschema
import pytest

from cardrites import InvalidArgument, french, pages, tarot
from cardrites.display import CardFace, Picture
from cardrites.pages import Book, Card, Field, Offer, Page, Prose, Tally, Zone

HAND = Zone("Hand", french.cards("2C 3C 4C"), seat=0)


@pytest.mark.parametrize("cards", [french.cards("QS 2C"), tarot.cards("M3 KW"), ("Ship", "Shed")])
def test_a_back_keeps_nothing_of_its_face_but_its_deck(cards):
    one, other = (
        Card(CardFace(card, text=str(card), corner=len(str(card)), lying="face down"))
        for card in cards
    )
    assert one == other
    assert (one.name, one.key, one.description) == ("", "", "A card face down")
    assert type(one.face.name) is type(cards[0])


def test_a_click_replaces_the_pick_where_each_offer_takes_one_card():
    page = Page([HAND], "", [Offer(key, key, cards=[key]) for key in ("2C", "3C")])
    assert page.pick((), "2C") == ("2C",)
    assert page.pick(("2C",), "3C") == ("3C",)
    assert page.pick(("2C",), "2C") == ()
    assert page.pick(("2C",), "4C") == ("2C",)


def test_the_offers_shown_are_those_whose_cards_are_exactly_the_picked_ones():
    offers = Offer("Pair", "pair", cards=["2C", "3C"]), Offer("Pass", "pass")
    page = Page([HAND], "", offers)
    assert page.offers_for(()) == offers[1:]
    assert page.offers_for(["3C"]) == ()
    assert page.offers_for(page.pick(["3C"], "2C")) == offers[:1]


def test_a_page_with_every_kind_of_part_fits_the_schema():
    prose = Prose("One.\n\nTwo.", heading="Title", card=tarot.card("M0"))
    parts = [prose, HAND, Tally("score", 2), Field("a", "Why?"), Picture("text", "")]
    document = json.loads(json.dumps(Page(parts, "Well?", [Offer("Pass", "pass")]).to_dict()))
    jsonschema.validate(document, pages.json_schema())
    assert [part["kind"] for part in document["parts"]] == [
        "prose",
        "zone",
        "tally",
        "field",
        "picture",
    ]
    assert document["parts"][0]["paragraphs"] == ["One.", "Two."]
    del document["parts"][1]["cards"][0]["key"]
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(document, pages.json_schema())


def test_a_book_prints_chapters_cards_and_the_fields_that_have_text():
    parts = [
        Prose("It rains.", heading="Night 1"),
        Prose("A gull.", heading="Omen", card=CardFace("<Ship>")),
        Field("a", "Who came?", text="<b>Nobody</b>"),
        Field("b", "Who left?"),
    ]
    book = Book("Log", parts)
    assert book.markdown() == (
        "# Log\n\n## Night 1\n\nIt rains.\n\n**\\<Ship\\>** *Omen*  \nA gull.\n\n"
        "*Who came?*\n\n> \\<b\\>Nobody\\</b\\>\n"
    )
    assert "&lt;b&gt;Nobody" in book.html()
    assert "<Ship>" not in book.html()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: Card("QS"), "can't be drawn"),
        (lambda: Zone("Hand", ["QS"]), "can't be drawn"),
        (lambda: Page(["Hello"]), "a part of a page is Prose"),
        (lambda: Page([], "", ["pass"]), "an offer must be"),
        (lambda: Offer("Pass"), "needs an action or a step"),
        (lambda: Book("Log", [HAND]), "a part of a book"),
    ],
)
def test_a_slip_is_named(call, cause):
    with pytest.raises(InvalidArgument, match=cause):
        call()


def test_a_notebook_gets_a_book_as_html_in_a_frame():
    book = Book("Log", [Field("price", "What did it cost?", text='$5 and "$6"')])
    frame = ElementTree.fromstring(book._repr_html_())
    assert (frame.tag, frame.text, frame.get("sandbox")) == ("iframe", None, "")
    assert "$5 and &quot;$6&quot;" in frame.get("srcdoc")
    assert not hasattr(book, "_repr_markdown_")
