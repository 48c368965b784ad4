"""What users made for their own games and themes with release 0.4 opens."""

from cardrites import Record, decks, hosting, pages, starmaker
from examples.klondike import COLUMNS, STOCK, Klondike
from tests.support.helpers import SAMPLES, text

FOLDER = SAMPLES / "release-0.4"
PNG, JPEG, SVG = ((FOLDER / "art" / name).read_bytes() for name in ("KD.png", "AH.jpg", "back.svg"))


class Ship(decks.Card):
    cost: int
    speed: float = 1.0
    armed: bool = False


def test_a_decks_csv_opens():
    deck = Ship.deck(FOLDER / "deck.csv")
    assert text(deck) == "skiff skiff skiff tall étoile étoile"
    skiff, tall, star = dict.fromkeys(deck)
    assert [(card.name, card.cost, card.speed, card.armed) for card in (skiff, tall, star)] == [
        ("Skiff", 0, 1.5, False),
        ("Tall Ship", 5, 2.25, True),
        ("Étoile", 1200, 1.0, False),
    ]
    assert (tall.text, tall.colour) == ("Draw two, then discard one", "#2f7d5b")
    assert (skiff.picture.data, tall.picture.data, star.picture) == (JPEG, PNG, None)


def test_a_themed_pack_opens():
    pack = starmaker.load_pack(FOLDER / "themed-pack.toml")
    record = starmaker.name_cards(Record(starmaker.Game(), 1), "KD AH 4C 5C 6C")
    table = hosting.Table(record, pack=pack, follow=False)
    before, page = table.page(0), table.move(0, "answer").page(0)
    beside_prose = [part.card for part in page.parts if isinstance(part, pages.Prose) and part.card]
    cards = [*before.cards, *page.cards, *beside_prose]
    assert page.title == "Salt Road"
    assert "Harbour 1 of 10, Gales 0 of 6" in str(page)
    shown = {(card.title, card.picture.data) for card in cards if card.picture}
    assert shown == {("The Drowned King", PNG), ("Étoile", JPEG), ("", SVG)}


def test_a_save_that_starts_from_a_position_on_zones_opens():
    record = Record.load(FOLDER / "klondike-position.txt", Klondike)
    assert (record.game, record.seed) == (Klondike(draw=3), None)
    assert text(record.actions) == "turn turn move 3C column 6"
    cards = record.state.cards
    assert text(cards[STOCK]) == "5C KS 5D 2D 7H 4S"
    assert text(record.game.view(record.state, 0).state.cards[COLUMNS[5]]) == "? ? ? ? 4D 3C"
