"""A deck of one's own, from code or from a spreadsheet."""

import pickle

import cloudpickle
import pytest

from cardrites import FormatError, InvalidArgument, UnknownCard, decks, display, pages, to_json
from examples import harbour

CSV = "Name,Cost,Copies,Rare,Text,Art notes\nSkiff,0,2,,Row.,blue\nTall Ship,5,1,yes,Sail é.,\n"


@pytest.fixture
def Ship():  # noqa: N802
    class Ship(decks.Card):
        cost: int
        rare: bool = False
        speed: float = 1.0

    return Ship


@pytest.mark.parametrize(
    "data",
    [
        CSV.encode(),
        CSV.replace("\n", "\r\n").encode("utf-8-sig"),
        CSV.replace(",", "\t").encode("utf-16"),
        ("My ships\n\n" + CSV.replace(",", "; ").replace("\nTall", "\n;;\nTall")).encode(),
    ],
    ids=["clean", "marked", "tabs", "titled"],
)
def test_a_spreadsheet_gives_the_same_deck_however_it_was_saved(Ship, data, tmp_path):  # noqa: N803
    (tmp_path / "ships.csv").write_bytes(data)
    deck = Ship.deck(tmp_path / "ships.csv")
    assert [(str(card), card.cost, card.rare, card.text) for card in deck] == [
        *[("skiff", 0, False, "Row.")] * 2,
        ("tall_ship", 5, True, "Sail é."),
    ]
    assert Ship.cards("TALL SHIP, skiff") == (deck[2], deck[0]) == tuple(sorted(set(deck)))[::-1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name,cost\nSkiff,free", "line 2: .*cost"),
        ("name,cost\n\nSkiff,", "line 3: the cost is missing"),
        ("name,cost\nSkiff,1\nskiff,2", "line 3: a code is one word, and one card's"),
        ("name,cost,speed\nSkiff,1,fast", "speed must be a number"),
        ("name,cost,copies\nSkiff,1,999999999", "at most 10,000 cards"),
        ("title,cost\nSkiff,1", "a column that is called name"),
    ],
)
def test_a_bad_spreadsheet_is_refused_with_its_line(Ship, text, cause, tmp_path):  # noqa: N803
    (tmp_path / "ships.csv").write_text(text)
    with pytest.raises(FormatError, match=cause):
        Ship.deck(tmp_path / "ships.csv")


def test_slips_in_code_are_named(Ship):  # noqa: N803
    with pytest.raises(InvalidArgument, match=r"call Ship\.deck first"):
        Ship.card("skiff")
    with pytest.raises(InvalidArgument, match=r"row 1: a Ship has no 'cots': did you mean 'cost'"):
        Ship.deck([{"name": "Skiff", "cots": 1}])
    with pytest.raises(UnknownCard, match=r"did you mean lighthouse"):
        harbour.Card.card("lighthuose")


def test_a_card_is_one_object_is_stored_by_its_code_and_draws_itself(Ship):  # noqa: N803
    assert pickle.loads(pickle.dumps(harbour.SHED)) is harbour.SHED
    (skiff,) = Ship.deck([{"name": "Skiff", "cost": 7, "text": "Row <hard>."}])
    assert pickle.loads(cloudpickle.dumps(skiff)) is skiff
    stored = to_json(harbour.Harbour(), harbour.Harbour().new(1))
    assert ('"lighthouse"' in stored, "to spend" in stored) == (True, False)
    assert all(part in skiff._repr_svg_() for part in (">Skiff<", ">7<", "Row &lt;hard&gt;."))
    assert pages.Card(skiff).face == display.CardFace(skiff)
    assert "Skiff" not in str(pages.Card(display.CardFace(skiff, lying="face down")))


def test_a_deck_needs_a_class_of_its_own_and_rows_that_are_dicts(Ship):  # noqa: N803
    with pytest.raises(InvalidArgument, match=r"make a subclass of decks\.Card"):
        decks.Card.deck([{"name": "Skiff"}])
    with pytest.raises(InvalidArgument, match="a row is a dict, not 'Skiff'"):
        Ship.deck(["Skiff"])
