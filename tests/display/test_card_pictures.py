"""One card as a picture of its own."""

import io
import os
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from cardrites import InvalidArgument, Record, dream, french, hosting, tarot
from cardrites.display import CardFace, Picture, card_picture
from tests.cli.conftest import run as run
from tests.support.processes import run_python

BACK = CardFace(lying="face down")
SOME = [french.card("QS"), french.JOKERS[0], tarot.card("M3"), CardFace("<Ship> &"), BACK]
# A PNG needs a font, which the quick tests can't count on.
needs_a_font = pytest.mark.slow


def pixels(card, height=220):
    return Image.open(io.BytesIO(card_picture(card).png(height)))


def test_every_card_and_the_back_have_one_size():
    sizes = set()
    for card in [*french.DECK, *tarot.DECK, *SOME, CardFace(french.DECK[0], lying="face down")]:
        root = ElementTree.fromstring(card_picture(card).svg)
        sizes.add((root.get("width"), root.get("height")))
    assert sizes == {("80", "110")}


@needs_a_font
@pytest.mark.parametrize("card", SOME, ids=str)
def test_a_png_fills_its_frame_and_has_a_transparent_surround(card):
    image = pixels(card)
    assert (image.size, image.getpixel((0, 0))[3], image.getpixel((80, 8))[3]) == (
        (160, 220),
        0,
        255,
    )
    left, top, right, bottom = image.getchannel("A").getbbox()
    assert max(left, top, 160 - right, 220 - bottom) <= 2


@needs_a_font
def test_a_png_has_its_words():
    assert pixels(CardFace("Ship")).tobytes() != pixels(CardFace("Shed")).tobytes()
    assert pixels(CardFace(french.DECK[0], lying="sideways"), 160).size == (220, 160)


@needs_a_font
def test_a_picture_that_is_only_text_has_no_png():
    with pytest.raises(InvalidArgument, match="has no SVG"):
        Picture("text", "").png(100)


def test_a_dream_card_carries_its_order_and_value_as_a_page_does():
    rules = dream.Rules(values={"M3": 42})
    face = dream.card_face("the empress", rules)
    words = list(ElementTree.fromstring(card_picture(face).svg).itertext())
    assert {"42", "exhume", "The Empress"} <= set(words)
    page = hosting.Table(Record(dream.Game(2, rules), 7)).page(0)
    pictures = {card.key: card_picture(card) for card in page.cards}
    assert (pictures["M3"], pictures["seat 0 bridge 0"]) == (card_picture(face), card_picture(BACK))


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: card_picture("QS"), "is not a card"),
        (lambda: card_picture(french.DECK), "is not a card"),
        (lambda: pixels(BACK, 0), "from 1 to 10000"),
    ],
)
def test_a_slip_is_named(call, cause):
    with pytest.raises(InvalidArgument, match=cause):
        call()


@pytest.mark.skipif(sys.platform != "linux", reason="hides the fonts through fontconfig")
def test_a_machine_with_no_font_is_told_so_and_gets_no_files(tmp_path):
    (tmp_path / "none.conf").write_text(f"<fontconfig><dir>{tmp_path}</dir></fontconfig>")
    env = os.environ | {"FONTCONFIG_FILE": str(tmp_path / "none.conf")}
    result = run_python(
        "-m", "cardrites", "images", "dream", "--format", "png", env=env, cwd=tmp_path
    )
    assert (result.returncode, "needs a font" in result.stderr) == (1, True)
    assert not (tmp_path / "dream-cards").exists()


def test_the_command_writes_a_folder_by_notation_and_replaces_nothing_unasked(run):
    assert "Wrote 53 pictures" in run("images starmaker")
    assert {path.stem for path in Path("starmaker-cards").iterdir()} == {
        *map(str, french.DECK),
        "back",
    }
    assert "add --force" in run("images starmaker", code=1)
    assert "name a folder" in run("images dream -o dream.txt", code=1)


@needs_a_font
def test_the_command_writes_png_under_house_rules(run):
    few = "--rule size=1 --rule deck_size=1 --rule cards=M0,M1,KW --rule values=KW=10"
    run(f"images dream --format PNG --height 110 -o a/b {few}")
    expected = card_picture(dream.card_face("KW", dream.Rules(values={"KW": 10}))).png(110)
    assert (Path("a/b/KW.png").read_bytes(), len(list(Path("a/b").iterdir()))) == (expected, 4)
