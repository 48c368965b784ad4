"""A user's own pictures and decks, on screens and on paper."""

import io
import json
import pickle
import sys
from importlib import import_module
from pathlib import Path
from xml.etree import ElementTree

import attrs
import pytest
from PIL import Image

from cardrites import (
    FormatError,
    InvalidArgument,
    Record,
    decks,
    dream,
    french,
    hosting,
    pages,
    starmaker,
    tarot,
)
from cardrites.cli import main
from cardrites.display import Artwork, CardFace, Picture, card_picture, picture
from cardrites.hosting.screens.drawing import Art
from tests.cli.conftest import run as run

needs_a_font = pytest.mark.slow
LONG = "Draw two cards, and then discard one of them unless you hold a ship. "
GAME = """
import attrs
from cardrites import decks, zones

class Card(decks.Card):
    cost: int = 1

DECK = Card.deck("cards.csv", pictures="art")

@attrs.frozen
class Pass(zones.Action):
    pass

@attrs.frozen
class State:
    cards: zones.Spread[Card]
    to_act: int = 0
    outcome: None = None

class Game(zones.Game[State, Pass]):
    name, players = "fleet", 1
    def new(self, seed):
        return State(zones.Spread([zones.Zone("Deck", seen_by="nobody")], DECK[:-1], seed))
    def legal_actions(self, state):
        return [Pass()]
    def play(self, state, action):
        return state
"""


def raster(colour, kind="PNG", size=(63, 88), mode="RGB"):
    file = io.BytesIO()
    Image.new(mode, size, colour).save(file, kind)
    return file.getvalue()


def vector(inside, size='viewBox="0 0 63 88"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{inside}</svg>'


def pixels(drawn, height=110):
    return Image.open(io.BytesIO(drawn.png(height)))


def words(drawn):
    return [text.text for text in ElementTree.fromstring(drawn.svg).findall(".//{*}text")]


RED, BLUE = Artwork(raster("red")), Artwork(raster("blue"))
SCRIPTED = vector('<script>alert(1)</script><rect width="63" height="88" fill="red"/>').encode()


class Ship(decks.Card):
    pass


@pytest.fixture
def fleet(run, monkeypatch):
    Path("art").mkdir()
    Path("art/Tall-Ship.PNG").write_bytes(RED.data)
    Path("art/back.png").write_bytes(BLUE.data)
    rows = f'Tall Ship,3,\n../Up,1,"{LONG * 5}"\nStern,1,\nSaga,2,"{LONG * 30}"'
    Path("cards.csv").write_text(f"name,copies,text\n{rows}")
    Path("fleet.py").write_text(GAME)
    monkeypatch.syspath_prepend(Path.cwd())
    yield
    sys.modules.pop("fleet", None)


@needs_a_font
@pytest.mark.parametrize(
    "data", [RED.data, raster("red", "JPEG"), SCRIPTED], ids=["png", "jpeg", "svg"]
)
@pytest.mark.parametrize("name", ["Ship", french.card("QS"), tarot.card("M3")], ids=str)
def test_each_kind_of_image_is_a_face_or_a_back(data, name):
    for face in (
        CardFace(name, picture=Artwork(data)),
        CardFace(name, back=Artwork(data), lying="face down"),
    ):
        drawn = card_picture(pages.Card(face))
        assert pixels(drawn).getpixel((40, 55)) == pytest.approx((255, 0, 0, 255), abs=2)
        assert "script" not in drawn.svg


@needs_a_font
def test_an_svg_cannot_draw_another_file(tmp_path):
    (tmp_path / "red.png").write_bytes(RED.data)
    reaching = vector(f'<image width="63" height="88" href="{tmp_path / "red.png"}"/>')
    drawn = card_picture(CardFace(picture=Artwork(reaching.encode())))
    assert pixels(drawn).getpixel((40, 55))[1] > 200


def test_a_picture_keeps_dreams_marks_and_takes_a_name_of_its_own():
    face = attrs.evolve(dream.card_face("M3"), picture=RED, title="The Orchard")
    assert words(card_picture(face)) == [str(face.corner), "exhume"]
    assert "The Orchard" in words(card_picture(attrs.evolve(face, picture=None)))
    card = pages.Card(face)
    assert (card.key, card.description) == ("M3", "The Orchard")
    assert card_picture(card) == card_picture(face)


def test_a_card_face_down_gives_away_neither_picture_nor_title():
    face = CardFace("Ship", title="Secret", picture=RED, back=BLUE, lying="face down")
    blank = CardFace(back=BLUE, lying="face down")
    assert (pages.Card(face), picture(face)) == (pages.Card(blank), picture(blank))
    assert pages.Card(attrs.evolve(face, back=None)).picture is None


def test_a_document_or_a_screen_holds_each_picture_once():
    card = pages.Card(CardFace("Ship", picture=RED))
    page = pages.Page([pages.Zone("Hand", [attrs.evolve(card.face, title=x) for x in "abc"])])
    book = pages.Book("Log", [pages.Prose("Seen.", card=card)] * 3).html()
    art = Art([])
    screen = art.of(card, None) + art.of(card, None)
    for document in (page._repr_svg_(), book, screen, picture([card.face] * 3).svg):
        assert document.count(RED.url) == 1
    assert BLUE.url in art.of(pages.Card(CardFace("Ship", picture=BLUE)), None)
    assert "img-src data:" in book
    written = page.to_dict()["parts"][0]["cards"][0]
    assert written["picture"] == {"media_type": "image/png", "digest": RED.digest}
    assert len(json.dumps(written)) < 400


def test_a_deck_takes_pictures_from_a_column_or_by_name(fleet):
    Path("ships.csv").write_text("name,picture\nSkiff,art\\back.png\nTall Ship,")
    skiff, tall = Ship.deck("ships.csv", back="art/Tall-Ship.PNG")
    assert (skiff.picture, tall.picture, CardFace(tall).back) == (BLUE, None, RED)
    (tall,) = Ship.deck([{"name": "Tall Ship"}], pictures="art")
    assert (CardFace(tall).picture, CardFace(tall).back) == (RED, BLUE)
    assert pickle.loads(pickle.dumps(tall)) is tall
    assert RED.data not in pickle.dumps(tall)


def test_a_scan_of_no_card_is_named(tmp_path):
    (tmp_path / "skif.png").write_bytes(RED.data)
    with pytest.raises(FormatError, match=r"no card is named like the picture 'skif\.png'"):
        Ship.deck([{"name": "Skiff"}], pictures=tmp_path)
    (skiff,) = Ship.deck([{"name": "Skiff", "picture": "./skif.png"}], pictures=tmp_path)
    assert skiff.picture == RED


def test_a_hidden_card_in_a_zone_shows_its_decks_back(fleet):
    game = import_module("fleet").Game()
    drawing = game.view(game.new(1), 0)
    page = hosting.Table(Record(game, 1), follow=False).page(0)
    assert {card.picture for card in page.cards} == {BLUE}
    assert RED.url not in drawing._repr_svg_()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: RED.data[:-20], "PNG is broken"),
        (lambda: RED.data[:50] + b"?" + RED.data[51:], "PNG is broken"),
        (lambda: raster("red", "JPEG")[:-20], "JPEG is broken"),
        (lambda: raster("red", "GIF"), "not a PNG, a JPEG"),
        (lambda: b"", "not a PNG, a JPEG"),
        (lambda: b"<svg/>", "xmlns"),
        (lambda: bytes(5_000_001), "at most 5,000,000 bytes"),
        (lambda: raster(0, size=(5001, 5000), mode="1"), "at most 25,000,000 pixels"),
    ],
)
def test_a_broken_picture_is_named(tmp_path, data, cause):
    (tmp_path / "skiff.png").write_bytes(data())
    with pytest.raises(InvalidArgument, match=rf"skiff\.png.*{cause}"):
        Ship.deck([{"name": "Skiff"}], pictures=tmp_path)


@pytest.mark.skipif(sys.platform == "win32", reason="makes a link")
def test_a_picture_comes_only_from_its_folder(fleet):
    Path("out.png").write_bytes(RED.data)
    Path("art/link.png").symlink_to("../out.png")
    for name in ("../out.png", "..\\out.png", str(Path("art/back.png").resolve()), "link.png"):
        with pytest.raises(FormatError, match="must lie inside art"):
            Ship.deck([{"name": "Skiff"}], pictures="art", back=name)
    with pytest.raises(InvalidArgument, match=r"row 1: there is no picture 'gone\.png'"):
        Ship.deck([{"name": "Skiff", "picture": "gone.png"}], pictures="art")


@pytest.mark.parametrize("entry", ["back", "folder"])
@pytest.mark.parametrize("name", ["\ud800", "a\0", "a" * 5000], ids=["surrogate", "nul", "long"])
def test_a_name_that_no_file_can_have_is_a_fault_of_the_pack(entry, name, tmp_path):
    with pytest.raises(FormatError, match=f"1 fault:\n  'pictures.{entry}': "):
        starmaker.Pack.loads({"partial": True, "pictures": {entry: name}}, folder=tmp_path)


@pytest.mark.parametrize("image", [None, RED])
def test_a_long_text_is_given_room(image):
    text = (LONG * 5).strip()
    assert " ".join(words(card_picture(CardFace(text=text, picture=image)))) == text


@pytest.mark.parametrize("command", ["print", "images", "images --size tarot"])
def test_only_the_card_that_is_cut_short_is_named(fleet, capsys, command):
    assert main([*command.split(), "fleet:Game"]) == 0
    (told,) = capsys.readouterr().err.splitlines()
    assert "Saga has more words" in told


def test_every_copy_is_printed_and_has_a_file(fleet, run):
    run("print fleet:Game --backs")
    sheets = Path("fleet-deck.html").read_text("utf-8")
    assert (sheets.count(RED.url), sheets.count(BLUE.url), sheets.count("<use ")) == (1, 1, 2 + 6)
    assert sheets.count(">Saga<") == 2
    run("images fleet:Game")
    stems = "tall_ship tall_ship.2 tall_ship.3 %2E%2E%2Fup stern saga saga.2 back"
    assert {path.stem for path in Path("fleet-cards").iterdir()} == set(stems.split())


@needs_a_font
def test_a_print_shop_gets_the_size_the_bleed_and_the_dpi(fleet, run):
    run("images fleet:Game --format png --size poker --bleed 3")
    with Image.open("fleet-cards/back.png") as back:
        assert back.size == (815, 1110)
        assert back.info["dpi"] == pytest.approx((300, 300), abs=0.01)
        assert back.getpixel((400, 2)) == (0, 0, 255, 255)


def test_dreams_images_for_a_printer_are_its_printed_cards(run):
    run("images dream --size tarot --bleed 2")
    drawn = Picture("", Path("dream-cards/M3.svg").read_text("utf-8"))
    assert 'width="74mm" height="124mm"' in drawn.svg
    assert "EXHUME" in words(drawn)
    assert "use --dpi" in run("images dream --format png --size tarot --height 9", code=1)


@needs_a_font
@pytest.mark.parametrize("unit", ["mm", "pt"])
def test_a_png_takes_real_units_and_every_usual_family(unit):
    drawn = set()
    for family in (
        "",
        'font-family="serif"',
        'font-family="monospace"',
        'font-family="sans-serif"',
    ):
        svg = vector(f'<text y="20" {family}>Ship</text>', f'width="72{unit}" height="36{unit}"')
        image = pixels(Picture("", svg), 100)
        assert image.width == pytest.approx(200, abs=1)
        assert image.getbbox()
        drawn.add(image.tobytes())
    assert len(drawn) > 1
