"""Journals and packs of the first edition read as they did in 0.1.0, which made these samples."""

import re

import pytest

from cardrites import FormatError, Record, dream, starmaker
from cardrites.hosting import Table
from tests.support.helpers import SAMPLES

FOLDER = SAMPLES / "edition-1"
OLD = Record.load(FOLDER / "journey.txt", starmaker.Game)


def without_contents(book):
    return re.sub(r"\*\*Contents\*\*\n\n(- .*\n)+\n", "", book.markdown())


def test_an_old_journal_exports_its_own_prompts_questions_and_answers():
    assert without_contents(starmaker.journal(OLD)) == (FOLDER / "journey.md").read_text("utf-8")


def test_an_old_journal_keeps_its_edition_when_it_is_written_on():
    half = OLD.undo(len(OLD.actions) - 1)
    table = Table.loads(half.dumps(), starmaker.Game).move(0, "answer")
    for record in (starmaker.write_answer(half, 3, "More."), table.record):
        loaded = Record.loads(record.dumps(), starmaker.Game)
        assert starmaker.pack_of(loaded) == starmaker.pack_of(OLD)
        assert "What has this world made of them" in starmaker.journal(loaded).markdown()


def test_old_partial_packs_fall_back_on_the_first_edition():
    book = starmaker.journal(
        OLD.undo(len(OLD.actions) - 9), starmaker.load_pack(FOLDER / "pack.toml")
    )
    assert without_contents(book) == (FOLDER / "with-pack.md").read_text("utf-8")
    view = dream.view(Record.load(SAMPLES / "format-1" / "dream-two.txt", dream.Game).state, None)
    reading = dream.reading(view, 0, dream.load_pack(FOLDER / "dream-pack.toml"))
    assert str(reading) == (FOLDER / "reading.txt").read_text("utf-8")


def test_a_new_journal_names_its_edition():
    fresh = Record(starmaker.Game(), 1)
    asked = starmaker.scene(starmaker.view(fresh.state)).questions[0]
    text = starmaker.write_answer(fresh, 1, "Words.").dumps()
    for saved in (text, (SAMPLES / "release-0.2" / "journal.txt").read_text("utf-8")):
        book = starmaker.journal(Record.loads(saved, starmaker.Game))
        assert book.chapters[0].answers == ((asked, "Words."),)
    with pytest.raises(FormatError, match="edition '3' of the prose"):
        starmaker.journal(Record.loads(text.replace("> 2", "> 3"), starmaker.Game))


@pytest.mark.parametrize("actions", [[], ["answer"]])
def test_a_save_with_no_writing_files_an_answer_under_the_question_that_was_shown(actions):
    fresh = Record(starmaker.Game(), 8)
    for action in actions:
        fresh = fresh.apply(action)
    loaded = Record.loads(fresh.dumps(), starmaker.Game)
    assert starmaker.journal(loaded).markdown() == starmaker.journal(fresh).markdown()
    asked = starmaker.scene(starmaker.view(loaded.state), starmaker.pack_of(loaded)).questions[0]
    written = starmaker.write_answer(loaded, 1, "Words.")
    assert starmaker.journal(written).chapters[0].answers == ((asked, "Words."),)
