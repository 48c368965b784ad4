"""A seat's writing is its own, and is never lost."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrites import IllegalAction, InvalidArgument, Note, Record, bots, dream, starmaker
from cardrites.hosting import Table, respond
from tests.support.helpers import SAMPLES, calls_in, fewer

AND = "\n\n* * *\n\n"


def finished_dream():
    table = Table(Record(dream.Game(), 7), ["Ada", "Ben"], allow_undo=True)
    while table.waiting_for:
        mover = table.waiting_for[0]
        table = table.move(mover, table.choices(mover)[0].action)
    return table, mover


def test_an_undo_neither_shows_nor_erases_another_seats_response():
    table, mover = finished_dream()
    table = table.write(1 - mover, "response", "Private words.")
    undone = table.undo(mover)
    shown = [table.confirmation(mover, "undo"), table.journal(mover).html(), undone.page(mover)]
    assert "Private" not in str([*shown, table.page(mover), table.page(None)])
    again = Table.loads(undone.dumps(), dream.Game).move(mover, undone.choices(mover)[0].action)
    assert again.page(1 - mover).fields[-1].text == "Private words."
    assert "Private words." in again.journal(1 - mover).markdown()


@pytest.mark.parametrize(
    ("kept", "was", "text", "merged"),
    [
        ("One.", "One.", "Two.", "Two."),
        ("Theirs.", "", "Mine.", f"Theirs.{AND}Mine."),
        ("Nobody knows", "", "No", f"Nobody knows{AND}No"),
        ("No", "", "Nobody knows", f"No{AND}Nobody knows"),
        ("Teh sea. More.", "Teh sea.", "The sea.", f"Teh sea. More.{AND}The sea."),
        (f"Theirs.{AND}Teh sea.", "Teh sea.", "The sea.", f"Theirs.{AND}The sea."),
        (f"Teh sea.{AND}Theirs.", "Teh sea.", "", "Theirs."),
        ("Theirs.", "Old.", "", "Theirs."),
        ("One.", f"One.{AND}Two.", f"One.{AND}Two.{AND}Three.", f"One.{AND}Two.{AND}Three."),
        ("", "Old.", "Mine.", "Mine."),
        ("a\r\nb", "a\nb", "c", "c"),
    ],
)
def test_a_change_to_a_text_that_has_changed_keeps_both_and_may_be_repeated(
    kept, was, text, merged
):
    table = Table(Record(dream.Game(), 7)).write(0, "question", kept)
    for _ in range(2):
        table = table.write(0, "question", text, was=was)
        assert table.writing(0)["question"] == merged


@fewer(3)
@given(st.lists(st.tuples(st.sampled_from("wccu"), st.integers(0, 99)), max_size=60))
def test_whatever_is_done_in_a_journey_each_piece_keeps_its_key_and_its_text(deeds):
    rules = starmaker.Rules(visits=2, needed=0, questions=2)
    table, expected = Table(Record(starmaker.Game(rules=rules), 1), follow=False), {}
    for number, (deed, choice) in enumerate(deeds):
        page = table.page(0)
        if deed == "w":
            key = page.fields[choice % len(page.fields)].key
            expected[key] = f"word{number}."
            table = table.write(0, key, expected[key])
        elif deed == "u" and table.record.actions:
            table = table.undo(0)
        elif table.pending:
            table = table.advance()
        elif page.offers:
            table = table.choose(0, page.offers[choice % len(page.offers)].key)
    table = Table.restore(table.dumps(), follow=False)
    assert {key: text for key, text in table.writing(0).items() if text} == expected
    book = table.journal(0).markdown()
    assert [text for text in expected.values() if text not in book] == []


@pytest.mark.slow
def test_a_seat_that_fills_its_journal_is_refused_and_the_table_still_saves():
    table = Table(Record(starmaker.Game(), 1))
    for filler, unit in (("\u202b" * 99_000, "characters"), ("\n" * 10_500, "lines")):
        full = table
        for number in range(1, 10 if unit == "lines" else 11):
            full = full.write(0, f"world 1 note {number}", filler)
        with pytest.raises(InvalidArgument, match=f"your journal is full: .* {unit}"):
            full.write(0, "title", filler)
        assert Table.restore(full.dumps()) == full


def test_real_cards_are_shown_only_once_named_and_a_name_can_be_corrected():
    def name(table, cards):
        table = table.write(0, "cards", cards)
        return table.choose(0, table.page(0).offers[0].key)

    table = Table(starmaker.with_real_cards(Record(starmaker.Game(), 1)), follow=False)
    table = name(table, "2C 3C 4C 5C 6C").write(0, "world 1 question 1", "Words.")
    named = name(table.choose(0, "answer 1"), "2H")
    table = named.choose(0, "undo")
    assert (named.confirmation(0, "undo"), named.undo(0)) == ("", table)
    assert respond(named, 0, {"do": "undo", "at": named.point})[0] == table
    assert [field.text for field in table.page(0).fields if field.key == "cards"] == ["2H"]
    table = name(name(table, "8H").choose(0, "face"), "KS KC").choose(0, "travel on")
    assert [str(card) for card in table.record.state.discard] == ["8H"]
    assert table.journal(0).chapters[0].answers[0][1] == "Words."
    stand_ins = table.record.state.world
    shown = [table.page(0), table.pages(None, "0.0"), table.news(0), table.journal(0).markdown()]
    assert [card for card in stand_ins if f"world {card}" in str(shown)] == []
    assert not any(isinstance(event, starmaker.Arrived) for event in table.news(0).events)
    assert table.journal(0).chapters[1].scene.prompts == ()
    assert name(table, "AS 2S 3S 4S 5S").news(0).events[-1].world[0].name == "Ace of Spades"


def test_a_dream_whose_pack_is_missing_still_loads_and_its_page_says_so():
    record = Record(dream.Game(), 7).note("mine.toml\nquestions 1", "cardrites pack")
    assert "the pack 'mine.toml'" in str(Table.loads(record.dumps(), dream.Game).page(0).parts[0])
    given = Table.restore(record.dumps(), pack=SAMPLES / "release-0.2" / "dream-pack.toml")
    assert "the prose has changed since" in str(given.page(0).parts[0])
    again = Table.restore(given.dumps(), pack=SAMPLES / "release-0.2" / "dream-pack.toml")
    assert "the pack" not in str(again.page(0))


def test_notes_that_a_program_made_are_filed_as_a_journal_prints_them():
    record = Record(starmaker.Game(), 1).note("Old", "title").note("New", "title").apply("face")
    record = starmaker.write_fate(starmaker.write_fate(record, "One.").apply("depart"), "Two.")
    table = Table(record, follow=False).write(0, "title", "Mine").undo(0)
    (chapter,) = table.journal(0).chapters
    assert (table.journal(0).title, chapter.fate, chapter.notes) == ("Mine", "One.\n\nTwo.", ())
    assert table.writing(0)["world 1 fate"] == chapter.fate
    solo = Table(Record(dream.Game(1), 7)).move(0, "play 7W down")
    noted = solo.with_record(solo.record.note("Good.", "seat 0 comment"))
    assert noted.undo(0).writing(0) == {"comment": "Good."}


def test_an_answer_is_offered_even_if_a_program_has_noted_every_question():
    record = Record(starmaker.Game(), 1)
    for number in range(1, 6):
        record = record.note("Words.", f"question {number}")
    assert [offer.key for offer in Table(record).page(0).offers] == ["answer", "face"]


def pack_that_asks(folder, question):
    path = folder / f"{len(question)}.toml"
    path.write_text(f'partial = true\nquestions = ["{question}", "b", "c", "d", "e"]')
    return starmaker.load_pack(path)


@pytest.mark.parametrize("is_given", [False, True])
def test_an_answer_stays_under_its_question_whatever_pack_opens_the_save(tmp_path, is_given):
    mine, other = pack_that_asks(tmp_path, "Who?"), pack_that_asks(tmp_path, "Where?")
    table = Table(Record(starmaker.Game(), 8), pack=mine).write(0, "world 1 question 1", "Nobody.")
    save = (table.choose(0, "answer 1") if is_given else table).dumps()
    for pack, warning in [(None, "was not given"), (other, "has changed"), (mine, None)]:
        opened = Table.restore(save, pack=pack)
        page = opened.page(0)
        (field,) = [field for field in page.fields if field.text]
        assert field.question.endswith("Who?")
        assert opened.journal(0).chapters[0].answers == (("Who?", "Nobody."),)
        assert warning in str(page.parts[0]) if warning else "the pack" not in str(page)


def test_a_plain_note_does_not_change_the_edition():
    record = Record(starmaker.Game(), 8).note("hello")
    loaded = Record.loads(record.dumps(), starmaker.Game)
    assert starmaker.pack_of(loaded) == starmaker.pack_of(record)
    assert loaded.notes == (Note(0, "hello"),)


@pytest.mark.parametrize("game", [dream.Game(1), starmaker.Game()], ids=repr)
def test_an_undo_keeps_a_programs_notes_as_they_were_in_linear_time(game):
    def with_notes(count):
        table = Table(Record(game, 7), follow=False)
        record = table.move(0, table.choices(0)[0].action).record
        for _ in range(count):
            record = record.note("Ada hesitates.", "mood")
        return table.with_record(record)

    assert with_notes(2).undo(0).record.notes == (Note(0, "Ada hesitates.", "mood"),) * 2
    few, many = with_notes(100), with_notes(1000)
    assert calls_in(lambda: many.undo(0)) < 11 * calls_in(lambda: few.undo(0))


def test_a_save_whose_spaces_do_not_break_is_read_as_the_clean_one():
    table = Table(Record(dream.Game(), 7), ["Ada", "Ben"]).write(1, "question", "Why not me?")
    pasted = Table.restore(table.dumps().replace(" ", "\u00a0"))
    assert pasted == table
    own = table.write(0, "question", "10\u00a0km away?")
    assert Table.restore(own.dumps()) == own


@pytest.mark.parametrize("retype", [str.upper, str.title, lambda words: words.replace(" ", "  ")])
def test_a_save_whose_labels_were_retyped_is_read_as_the_clean_one(retype):
    table = Table(Record(dream.Game(), 7), ["Ada", "Ben"]).write(1, "question", "Why not me?")
    record = Record.loads(table.dumps(), dream.Game).note("Mine.", "given by seat 0: vow")
    save = record.dumps()
    for words in ("seat 1 ", "given by seat 0: ", "cardrites seats"):
        assert f"note: {words}" in save
        save = save.replace(f"note: {words}", f"note: {retype(words)}")
    assert Record.loads(save, dream.Game) == record


@pytest.mark.parametrize("label", ["Seat 1 hesitates", "seat 1  spaced", "Cardrites Seats"])
def test_a_label_that_only_looks_like_a_retyped_one_is_kept_as_it_is(label):
    record = Record(dream.Game(), 7).note("A remark.", label)
    for kept in (record, record.note("Why?", "seat 0 question")):
        assert Record.loads(kept.dumps(), dream.Game).notes[0] == Note(0, "A remark.", label)


def test_the_host_decides_whether_a_saved_table_allows_any_undo():
    table, mover = finished_dream()
    save = table.dumps()
    assert Table.restore(save).undo(1 - mover) != table
    reopened = Table(Record.loads(save, dream.Game))
    for strict in (Table.restore(save, allow_undo=False), reopened):
        with pytest.raises(IllegalAction) as refusal:
            strict.undo(1 - mover)
        assert refusal.value.code == "undo_not_allowed"


def test_real_cards_cannot_go_unnamed():
    record = starmaker.with_real_cards(Record(starmaker.Game(), 1))
    with pytest.raises(IllegalAction, match="something else comes first"):
        Table(record).move(0, "face")
    with pytest.raises(InvalidArgument, match="real cards"):
        Table(record).hand_over(0, bots.random)
    with pytest.raises(InvalidArgument, match="real cards"):
        Table(record, [bots.random])


def test_two_screens_that_type_on_in_a_box_with_both_texts_double_neither():
    key = "world 1 question 1"
    table = Table(Record(starmaker.Game(), 1), follow=False)
    table = table.write(0, key, "No", was="").write(0, key, "Nobody", was="")
    mine, theirs = "No", "Nobody"
    for word in (" one", " two", " three"):
        shown = table.writing(0)[key]
        first, second = shown.replace(mine, mine + word, 1), shown + word
        for text in (first, second, first, second):  # Each reply is lost once.
            table = table.write(0, key, text, was=shown)
        mine, theirs = mine + word, theirs + word
        assert table.writing(0)[key] == f"{mine}{AND}{theirs}"
