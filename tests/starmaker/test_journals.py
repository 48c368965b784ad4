import re
from html.parser import HTMLParser

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from cardrites import IllegalAction, InvalidArgument, Note, Record, dream, starmaker
from tests.support.helpers import HOSTILE, played, records, starmaker_games

START = Record(starmaker.Game(), 8)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.quoted, self._depth = set(), "", 0
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self._depth += tag == "blockquote"
        if self._depth:
            self.tags.add(tag)

    def handle_endtag(self, tag):
        self._depth -= tag == "blockquote"

    def handle_data(self, data):
        self.quoted += data * bool(self._depth)


def exports(answer):
    book = starmaker.journal(starmaker.write_answer(START, 1, answer))
    reader = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    return Page(book.html()), Page(reader.render(book.markdown()))


def test_answers_and_fates_land_in_their_chapters():
    record = starmaker.write_answer(START, 4, "They queue.").note("A margin note.")
    assert starmaker.open_questions(record) == (1, 2, 3, 5)
    record = starmaker.write_fate(record.apply("face"), "Before leaving.").apply("depart")
    record = starmaker.write_fate(record, "After leaving.")
    assert starmaker.open_questions(record) == (1, 2, 3, 4, 5)
    book = starmaker.journal(record)
    first, second = book.chapters
    assert first.answers == ((first.scene.questions[3], "They queue."),)
    assert (first.fate, first.notes) == ("Before leaving.\n\nAfter leaving.", ("A margin note.",))
    assert (len(first.results), first.departed, second.departed) == (2, True, False)
    assert book.ending is None
    assert repr(book) == "<starmaker.Journal: 2 chapters>"


def test_what_cannot_be_written_is_refused():
    with pytest.raises(IllegalAction, match="question 2 is already answered"):
        starmaker.write_answer(starmaker.write_answer(START, 2, "a"), 2, "b")
    with pytest.raises(InvalidArgument, match="from 1 to 5, not 0"):
        starmaker.write_answer(START, 0, "a")
    with pytest.raises(InvalidArgument, match="no world has a fate yet"):
        starmaker.write_fate(START, "a")
    with pytest.raises(InvalidArgument, match=r"must be of type starmaker\.State"):
        starmaker.journal(Record(dream.Game()))


def test_a_hostile_answer_comes_back_unchanged_and_stays_text():
    record = starmaker.write_answer(START, 1, HOSTILE)
    assert Record.loads(record.dumps(), starmaker.Game) == record
    for page in exports(HOSTILE):
        assert page.tags <= {"blockquote", "p", "br"}
        assert page.quoted.split() == HOSTILE.replace("\x1b", "\\x1b").split()


@given(st.text("\n\t <>&#*_-+=~`|\\[]()!:.1a", min_size=1, max_size=30).filter(str.strip))
def test_no_answer_becomes_markup(answer):
    for page in exports(answer):
        assert page.tags <= {"blockquote", "p", "br"}
        assert page.quoted.split() == answer.split()


def test_the_page_needs_no_other_file():
    html = starmaker.journal(START).html()
    assert not any(mark in html for mark in ("<script", "<link", "src=", "url("))
    assert html.count("href=") == html.count('href="#')


def test_editing_prose_never_changes_the_game():
    record = starmaker.write_answer(START, 1, "Draft.").apply("face")
    edited = Record.loads(record.dumps().replace("> Draft.", "> depart\n>\n> end"), starmaker.Game)
    assert (edited.state, edited.notes[0].text) == (record.state, "depart\n\nend")
    assert record.with_notes([attrs.evolve(record.notes[0], text="x")]).state == record.state


@given(records(starmaker_games))
def test_a_finished_journal_has_every_visit_and_every_note(record):
    places = range(0, len(record.actions) + 1, 7)
    book = starmaker.journal(record.with_notes([Note(at, f"n{at}") for at in places]))
    assert len(book.chapters) == record.state.visit + (record.state.outcome.ending != "homecoming")
    assert [note for chapter in book.chapters for note in chapter.notes] == [
        f"n{at}" for at in places
    ]
    assert book.ending.title in book.html()


def test_a_packs_passages_are_marked_with_their_direction(tmp_path):
    (tmp_path / "pack.toml").write_text('partial = true\nprologue = "שלום"', "utf-8")
    page = starmaker.journal(
        played(starmaker.Game(), 1), starmaker.load_pack(tmp_path / "pack.toml")
    ).html()
    assert '<p dir="auto">שלום</p>' in page
    assert all('dir="auto"' in tag for tag in re.findall(r"<(?:p|h1|h2|blockquote)\b[^>]*>", page))


def test_a_journal_has_its_own_title_page_names_notes_and_contents():
    state = starmaker.position(hand="8H", crisis="KS", companion="4D", seed=1)
    record = Record(starmaker.Game(), position=state)
    with pytest.raises(InvalidArgument, match="no companion to name yet"):
        starmaker.write_entry(record, "companion", "Oru")
    record = starmaker.write_entry(record, "world", "Ash").apply("spend companion 8H")
    record = starmaker.write_entry(record, "world", "<Ember>").apply("depart")
    entries = {
        "companion": "Oru",
        "title": "Far Out",
        "author": "Ada",
        "dates": "May",
        "note": "Hm.",
    }
    for entry, text in entries.items():
        record = starmaker.write_entry(record, entry, text)
    book = starmaker.journal(Record.loads(record.dumps(), starmaker.Game))
    assert (book.chapters[0].title, book.chapters[1].notes) == (
        "World 1: <Ember>, with Oru",
        ("Hm.",),
    )
    assert book.markdown().startswith(
        "# Far Out\n\n*by Ada*\n\n*May*\n\n**Contents**\n\n- The Hill\n- World 1"
    )
    links = re.findall(r'href="#([^"]*)">([^<]*)', book.html())
    assert all(f'id="{name}" dir="auto">{title}<' in book.html() for name, title in links)
    assert (len(links), "<Ember>" in book.html()) == (3, False)


def test_a_writer_can_keep_their_own_markdown():
    book = starmaker.journal(starmaker.write_answer(START, 1, "**Bold**\n\n- item\x1b"))
    assert "> **Bold**\n>\n> - item\\x1b" in book.markdown(keep_markdown=True)
    assert "**Bold**" not in book.markdown()


def test_a_draft_is_printed_under_its_question_and_leaves_the_question_open():
    record = Record(starmaker.Game(), 1).note("Not sent.", "draft world 1 question 2")
    record = record.note("For later.", "draft world 3 fate")
    (chapter,) = starmaker.journal(record).chapters
    assert chapter.answers == ((chapter.scene.questions[1], "Not sent."),)
    assert chapter.notes == ("For later.",)
    assert starmaker.open_questions(record) == (1, 2, 3, 4, 5)
    (chapter,) = starmaker.journal(starmaker.write_answer(record, 2, "Sent.")).chapters
    assert [text for _, text in chapter.answers] == ["Sent."]
