"""The French cards: their pips, their indices and their figures."""

import io
import itertools
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops

from cardrites import french
from cardrites.display import Picture, card_picture

CARDS = [*french.DECK, *french.JOKERS]
NUMBERS = [card for card in french.DECK if 2 <= card.rank <= 10]
HEIGHT = 330
INK, RED = "#1c1c24", "#b3202c"
# A PNG needs a font, which the quick tests can't count on.
needs_a_font = pytest.mark.slow


def elements(card, tag):
    return ElementTree.fromstring(card_picture(card).svg).findall(f".//{{*}}{tag}")


def signs(card):
    """Count the signs of the suit that are upright, and those that are upside down."""
    halves = [group for group in elements(card, "g") if group.get("transform") == "rotate(180)"]
    turned = sum(len(half.findall("{*}path[@transform]")) for half in halves)
    every = [path for path in elements(card, "path") if "transform" in path.attrib]
    return len(every) - turned, turned


def marks_alone(card):
    """Render the pips, the two indices and any figure, each on a clear ground of its own."""
    root = ElementTree.fromstring(card_picture(card).svg)
    (paper,) = root.findall(".//{*}rect")
    marks = [
        *root.findall(".//{*}text"),
        *root.findall(".//{*}path[@transform]"),
        *root.findall(".//{*}g[@color]"),
    ]
    for mark in (paper, *marks):
        mark.set("display", "none")
    for mark in marks:
        mark.set("display", "inline")
        png = Picture("", ElementTree.tostring(root, encoding="unicode")).png(HEIGHT)
        yield Image.open(io.BytesIO(png)).getchannel("A")
        mark.set("display", "none")


def space_between(one, other):
    """Measure the clear pixels between two boxes, across or down."""
    return max(one[0] - other[2], other[0] - one[2], one[1] - other[3], other[1] - one[3])


@pytest.mark.parametrize("card", CARDS, ids=str)
def test_a_card_has_its_rank_twice_in_its_colour_and_is_small_and_safe_to_inline(card):
    rank = str(card)[:-1] if card.rank else str(card)
    ink = RED if card.is_red else INK
    assert [(text.text, text.get("fill")) for text in elements(card, "text")] == [(rank, ink)] * 2
    drawing = card_picture(card).svg
    assert len(drawing) < 6000
    assert not [word for word in (" id=", "<use", "href") if word in drawing]


@pytest.mark.parametrize("card", NUMBERS, ids=str)
def test_a_number_has_so_many_pips_beside_its_indices_and_the_lower_ones_are_turned(card):
    turned = {2: 1, 3: 1, 4: 2, 5: 2, 6: 2, 7: 2, 8: 3, 9: 4, 10: 5}[card.rank]
    assert signs(card) == (card.rank - turned + 1, turned + 1)


def test_the_ace_each_court_and_the_joker_have_a_picture_of_their_own():
    cards = [*french.cards("AS JS QS KS"), french.JOKERS[0]]
    groups = [group for card in cards for group in elements(card, "g") if "color" in group.attrib]
    assert len({ElementTree.tostring(group) for group in groups}) == 5


@needs_a_font
@pytest.mark.parametrize("card", [card for card in NUMBERS if card.suit == "clubs"], ids=str)
def test_even_the_widest_pips_keep_clear_of_each_other_and_of_the_indices(card):
    boxes = [mark.getbbox() for mark in marks_alone(card)]
    assert len(boxes) == card.rank + 4
    assert min(itertools.starmap(space_between, itertools.combinations(boxes, 2))) >= 3


@needs_a_font
@pytest.mark.parametrize("card", [*french.cards("AC TC JC QC KC"), french.JOKERS[1]], ids=str)
def test_the_indices_lie_in_opposite_corners_and_nothing_touches_them(card):
    marks = list(marks_alone(card))
    rank, turned_rank = marks[:2]
    left, top, right, bottom = rank.getbbox()
    assert 5 < left < right < 0.3 * rank.width
    assert 5 < top < bottom < 0.3 * HEIGHT
    assert turned_rank.rotate(180).getbbox() == pytest.approx(rank.getbbox(), abs=1)
    index = [mark for mark in marks if mark.getbbox()[2] < 0.3 * rank.width]
    index = [mark for mark in index if mark.getbbox()[3] < HEIGHT / 2]
    assert len(index) == 2
    for part, mark in itertools.product(index, marks):
        assert part is mark or ImageChops.multiply(part, mark).getbbox() is None
