import pytest

from cardrites import FormatError, dream, tarot
from tests.support.helpers import short_id

ORDERS = {card: dream.ORDERS[card.index // 13] for card in tarot.DECK}
ROWS = "".join(f"{card},{order}\n" for card, order in ORDERS.items())
CLEAN = "card,order\n" + ROWS


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "orders.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return dream.read_orders(path)

    return read


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        ROWS,
        CLEAN.upper(),
        CLEAN.rstrip(),
        "\ufeff" + ROWS,
        CLEAN.encode("utf-16"),
        ("Mon jeu à moi\n\n" + CLEAN).encode("cp1252"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n,\n"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN.replace(",", " , "),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        "My deck, marked in pen\n# a comment\n" + CLEAN + "# another\n",
        "".join(f'"{order}", "{card.name}"\n' for card, order in ORDERS.items()),
        "".join(f"{card.index},{card},{order},a remark\n" for card, order in ORDERS.items()),
    ],
    ids=short_id,
)
def test_a_file_as_people_save_it_gives_the_same_orders(read, content):
    assert dream.Rules(orders=read(content)) == dream.Rules(orders=ORDERS)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            CLEAN.replace("M2,draw", "M2,drow"),
            "line 4: 'drow' is not an order: did you mean 'draw'",
        ),
        (
            CLEAN.replace("M0,", "the fol,"),
            "line 2: 'the fol' is not a tarot card: did you mean M0",
        ),
        (CLEAN.replace("M2,draw", "drow,M2"), "line 4: 'drow' is not an order"),
        (CLEAN.replace("M2,draw", "M2"), "line 4: expected a card and an order"),
        (CLEAN.replace("M2,draw", "M2,draw,exhume"), "line 4: expected a card and an order"),
        (CLEAN + "M5,exhume\n", "line 80: M5 is given an order twice"),
        (CLEAN.replace("M2,draw\n", ""), "no order is given for 1 card: M2"),
        ("", "no order is given for 78 cards"),
        ("x" * 100_001, "at most 100,000 bytes"),
    ],
    ids=short_id,
)
def test_a_fault_is_named_with_its_file_and_line(read, content, message):
    with pytest.raises(FormatError, match=r"orders\.csv") as caught:
        read(content)
    assert message in str(caught.value)
