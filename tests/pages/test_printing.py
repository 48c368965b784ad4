"""A page prints and draws itself."""

from xml.etree import ElementTree

from cardrites import Record, french, hosting, pages
from cardrites.display import CardFace, Picture
from examples.klondike import Klondike

QUEEN = french.card("QS")


def words(page):
    return list(ElementTree.fromstring(page._repr_svg_()).itertext())


def test_a_page_shows_the_rivals_then_the_middle_and_then_its_own_seat():
    parts = [
        pages.Prose("Take no hearts.", heading="How to win"),
        pages.Prose("Folded away.", minor=True),
        pages.Zone("Hand", [CardFace("Smithy", text="Draw 3.", corner=4)], seat=0),
        pages.Zone("Trick", [pages.Card(QUEEN, caption="Ben")], places=4),
        pages.Tally("score", 3, seat=1),
        pages.Zone("Stock", [CardFace(french.card("2C"), lying="face down")], seat=1),
    ]
    page = pages.Page(parts, "Play a card.", seat=0, names=("you", "Ben"))
    assert str(page).split("\n\n") == [
        "Play a card.",
        "How to win\nTake no hearts.",
        "Seat 1, Ben: score 3\n  Stock: ?",
        "Trick: QS (Ben)",
        "You\n  Hand\n    Smithy                   4 Draw 3.",
    ]
    in_order = ["Take no hearts.", "Seat 1, Ben: score 3", "Trick", "You", "Smithy"]
    assert [text for text in words(page) if text in in_order] == in_order
    assert not {"Folded away.", "2"} & set(words(page))


def test_every_text_of_a_page_stays_text():
    text = "<b>\x1b"
    card = pages.Card(CardFace(text, text=text, corner=text), caption=text)
    parts = [
        pages.Prose(text, heading=text, card=card),
        pages.Zone(text, [card], seat=0),
        pages.Zone(text, [card], minor=True),
        pages.Tally(text, 1),
        Picture(text, ""),
        Picture(text, "<svg><script>alert(1)</script></svg>"),
    ]
    page = pages.Page(parts, text, names=(text,))
    assert "\x1b" not in str(page)
    assert "<b>\\x1b" in words(page)
    assert not any(tag in page._repr_svg_() for tag in ("<b>", "<script"))


def test_a_page_with_nothing_on_it_is_blank():
    assert (str(pages.Page([])), words(pages.Page([]))) == ("", [])


def test_zones_are_printed_and_drawn_in_their_shapes():
    back, skiff = CardFace(lying="face down"), CardFace("Skiff", text="1 coin")
    parts = [
        pages.Zone("Stock", [back] * 9, shape="stack", group="top"),
        pages.Zone("Waste", french.cards("2C 7D"), shape="stack", group="top"),
        pages.Zone("One", [back, back, QUEEN], shape="column", group="columns"),
        pages.Zone("Two", french.cards("9H 8S 7H"), shape="column", group="columns"),
        pages.Zone("Hand", [skiff] * 3, shape="fan"),
    ]
    page = pages.Page(parts)
    assert str(page).splitlines() == [
        "Stock: ? (9 cards)  Waste: 7D (2 cards)",
        "One   Two",
        "? x2  9H",
        "QS    8S",
        "      7H",
        "Hand",
        "  Skiff x3                   1 coin",
    ]
    assert {"Stock (9)", "Waste (2)", "x3"} <= set(words(page))
    assert "2" not in words(page)


def test_a_patience_fits_a_terminal_and_its_backs_are_the_size_of_its_cards():
    page = hosting.Table(Record(Klondike(), 3)).page(0)
    assert len(str(page).splitlines()) < 10
    assert {card.deck for card in page.cards} == {"french"}
