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
        "card,order,meaning\n"
        + ROWS.replace("\n", ',"' + 'A tower; ""it falls"",\n' * 230 + '"\n'),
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
        ("x" * 1_000_001, "at most 1,000,000 bytes"),
        ("x," * 100_001, "at most 100,000 cells"),
        ('card,order\n"' + "x" * 200_000, "line 2: this is not valid CSV"),
    ],
    ids=short_id,
)
def test_a_fault_is_named_with_its_file_and_line(read, content, message):
    with pytest.raises(FormatError, match=r"orders\.csv") as caught:
        read(content)
    assert message in str(caught.value)


NUMERALS = "0 I II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI XVII XVIII XIX XX XXI"
EXTRA = {
    "numerals": lambda card: NUMERALS.split()[card.rank],
    "ticks": lambda card: "x" * (card.index % 3 > 0),
    "code": str,
    "keywords": lambda card: "hope, fear, loss, draw, change",
    "remark": lambda card: '"two\nlines"',
}


@pytest.mark.parametrize("headed", [True, False])
@pytest.mark.parametrize("extra", EXTRA)
def test_other_columns_are_passed_over(read, extra, headed):
    rows = [f"{EXTRA[extra](card)};{card.name};{order}" for card, order in ORDERS.items()]
    content = "\n".join([f"{extra};Card;Order"] * headed + rows)
    assert dream.Rules(orders=read(content)) == dream.Rules(orders=ORDERS)


def test_the_header_chooses_between_two_columns_of_orders(read):
    rows = "".join(f"{card.index},{card},exhume,{order}\n" for card, order in ORDERS.items())
    assert dream.Rules(orders=read("#,card,was,order\n" + rows)) == dream.Rules(orders=ORDERS)
    with pytest.raises(FormatError, match=r"line 1: .* head the right columns 'card' and 'order'"):
        read(rows)


def test_a_line_is_counted_past_a_cell_of_two_lines(read):
    with pytest.raises(FormatError, match="line 4: 'drow' is not an order"):
        read('card,order,remark\nM0,draw,"two\nlines"\nM1,drow\n')
