"""What Star Maker's guide says, and how it keeps writing."""

import attrs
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


def table_at(**position):
    return Table(Record(starmaker.Game(), position=starmaker.position(seed=1, **position)))


def test_facing_the_challenges_warns_of_written_answers_that_drew_no_card():
    def warning(table):
        return next(offer.warning for offer in table.page(0).offers if offer.key == "face")

    table = Table(Record(starmaker.Game(), 1))
    for number in (1, 2, 3):
        table = table.write(0, f"world 1 question {number}", "Words.")
    assert "three answers for which no card is drawn" in warning(table)
    table = table.choose(0, "answer 1")
    assert "two answers" in warning(table)
    assert warning(table.choose(0, "answer 2").choose(0, "answer 3")) == ""


def test_a_world_invites_a_name_and_then_bears_it():
    table = Table(Record(starmaker.Game(), 1).apply("answer"))
    assert [field.key for field in table.page(0).fields if not field.minor][-1] == "world 1 name"
    assert "Ashfall" in str(table.write(0, "world 1 name", "Ashfall").page(0))


def test_a_challenge_that_was_given_up_is_not_called_payable_and_no_odds_are_hinted():
    table = table_at(hand="2D 8H AS", crisis="6C", companion="6H").choose(0, "depart")
    assert "The Crisis costs 6, and you gave it up." in str(table.page(0))
    assert table.hint(0).reason == "There is nothing to weigh yet. Travel on."


def test_a_tally_that_has_passed_its_goal_drops_it():
    view = attrs.evolve(starmaker.view(starmaker.new_game(seed=1)), crises_won=8, companions_won=6)
    assert "Crises 8, Companions 6 of 6" in str(starmaker.picture(view))


def test_an_undone_companion_leaves_the_title_and_its_name_stays_in_the_book():
    table = table_at(hand="2D 8H AS", crisis="6C", companion="6H")
    table = table.move(0, starmaker.Spend("companion", "2D 8H"))
    table = table.write(0, "world 1 companion", "Moth")
    assert "Moth" in table.journal(0).chapters[0].title
    chapter = table.undo(0).journal(0).chapters[0]
    assert "Moth" not in chapter.title
    assert chapter.notes == ("Moth",)
