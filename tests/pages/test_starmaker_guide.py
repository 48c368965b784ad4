"""What Star Maker's guide says, and how it keeps writing."""

import pytest

from cardrites import InvalidArgument, Record, starmaker
from cardrites.hosting import Table

GUIDE = starmaker.Game().guide


def test_a_payment_gives_its_cards_by_name_with_their_arithmetic():
    state = starmaker.position(hand="2D 8H AS", crisis="6C", companion="6H", seed=1)
    offer = GUIDE.offer(starmaker.view(state), starmaker.Spend("companion", "2D 8H"), ["you"])
    assert offer.label == (
        "Pay the Companion: Two of Diamonds as 2 + Eight of Hearts as 4 = 6 (then the Crisis too)"
    )
    assert offer.cards == ("2D", "8H")


def test_writing_that_a_program_made_has_keys_that_later_writing_leaves_alone():
    record = starmaker.write_answer(Record(starmaker.Game(), 1), 2, "Two.")
    record = starmaker.write_entry(record, "note", "Aside.")
    record = starmaker.write_entry(record, "world", "Ash").apply("face").apply("depart")
    record = starmaker.write_entry(starmaker.write_fate(record, "Ice."), "note", "Later.")
    before = record.writing(0)
    assert before == {
        "world 1 question 2": "Two.",
        "world 1 note 1": "Aside.",
        "world 1 name": "Ash",
        "world 1 fate": "Ice.",
        "world 2 note 1": "Later.",
    }
    added = {"title": "Far", "world 1 note 2": "More.", "final question 1": "Why?"}
    table = Table(record)
    for key, text in added.items():
        table = table.write(0, key, text)
    assert table.writing(0) == before | added


@pytest.mark.parametrize("key", ["cards", "world 11 fate", "world 1 question 6", "World 1 name"])
def test_a_key_that_names_no_piece_is_refused(key):
    with pytest.raises(InvalidArgument, match="no place to write"):
        Table(Record(starmaker.Game(), 1)).write(0, key, "Words.")
