"""A spreadsheet that would give a wrong deck is refused."""

import pytest

from cardrites import FormatError, decks


class Spell(decks.Card):
    weight: float = 0


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("name,text\nSpark,Deal 1, then draw", "line 2: the row is longer than the header"),
        ("name,copies\nSpark,2\nTotal,2", "line 3: delete the row 'Total'"),
        ("```\nname,copies\nSpark,2\n```", "line 4: delete the row"),
        ("name,weight,Weight\nSpark,1,2", "two columns are called weight"),
        ("name,weight\nSpark,NaN", "line 2: weight must be a number"),
        ("name,wieght\nSpark,1", "the column 'wieght' would be ignored: is it 'weight'"),
        ("name,Color\nSpark,#112233", "is it 'colour'"),
        ("name,Qty\nSpark,3", "is it 'copies'"),
        ("name,colour\nSpark,Dark Red", "line 2: a colour is written like"),
        ("name\n" + "a" * 101, "line 2: give a code of at most 100 characters"),
        ("name,weight\n", "no cards under the header"),
    ],
)
def test_the_refusal_names_its_cause(sheet, cause, tmp_path):
    (tmp_path / "deck.csv").write_text(sheet)
    with pytest.raises(FormatError, match=cause):
        Spell.deck(tmp_path / "deck.csv")


def test_a_card_may_be_named_total(tmp_path):
    (tmp_path / "deck.csv").write_text("name,code\nTotal,T")
    assert [card.name for card in Spell.deck(tmp_path / "deck.csv")] == ["Total"]


def test_a_column_of_notes_is_ignored(tmp_path):
    (tmp_path / "deck.csv").write_text("name,copies,count,notes,artist\nSpark,2,9,too strong?,me")
    assert [card.name for card in Spell.deck(tmp_path / "deck.csv")] == ["Spark", "Spark"]
