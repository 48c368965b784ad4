"""The widget, with no browser."""

import pytest

from cardrites import (
    FormatError,
    InvalidArgument,
    Record,
    bots,
    dream,
    notebook,
    play_out,
    starmaker,
)


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def ask(widget, **request):
    sent = []
    widget.send = sent.append
    widget._handle_custom_msg({"id": "1", "request": request}, [])
    (message,) = sent
    assert message["id"] == "1"
    return message["reply"]


def test_it_answers_messages_and_reads_well_unopened():
    widget = notebook.play(dream.Game(), seed=7)
    ask(widget, do="move", value="show M3")
    assert widget.record.lines == ("show M3",)
    assert "The Empress" in repr(widget)


def test_with_a_file_a_cell_that_is_run_again_goes_on_and_an_older_widget_erases_nothing(tmp_path):
    older = notebook.play(starmaker.Game(), file=tmp_path / "s.txt")
    ask(older, do="write", value="world 1 question 1", text="One.")
    newer = notebook.play(starmaker.Game(), file=tmp_path / "s.txt")
    ask(newer, do="move", value="answer")
    ask(older, do="write", value="title", text="Far")
    book = starmaker.journal(newer.record)
    assert (book.title, book.chapters[0].answers[0][1]) == ("Far", "One.")
    assert older.record.lines == ("answer",)


def test_a_file_of_something_else_is_refused_and_left_as_it_is(tmp_path):
    path, seats = tmp_path / "s.txt", ["Ada", lambda view, actions, rng: actions[0]]
    notebook.play(dream.Game(), seats, seed=1, file=path)
    saved = path.read_bytes()
    with pytest.raises(FormatError, match=r"s\.txt, line 2: this is a record of 'dream'"):
        notebook.play(starmaker.Game(), file=path)
    with pytest.raises(InvalidArgument, match="another seed"):
        notebook.play(dream.Game(), seats, seed=2, file=path)
    assert path.read_bytes() == saved


def test_any_record_is_stepped_through_and_never_played_on():
    record = play_out(dream.Game(), bots.random, seed=7).undo(3)
    widget = notebook.replay(record, seat=1)
    assert f"Step 0 of {len(record.lines)}" in ask(widget, do="look")["html"]
    told = ask(widget, do="panel", value="step 1")["say"]
    assert told == "Seat 0 secretly picked a card for the opening."
    assert "pending" not in ask(widget, do="advance")
    assert widget.record == record


def test_the_bots_have_moved_by_the_time_that_play_returns():
    assert notebook.play(dream.Game(), [bots.random] * 2, seed=1).record.state.outcome


def test_with_no_file_the_first_word_is_saved_and_the_table_says_where(tmp_path):
    widget = notebook.play(starmaker.Game())
    ask(widget, do="move", value="turn up 1")
    assert list(tmp_path.iterdir()) == []
    assert "starmaker-1.txt" in ask(widget, do="write", value="title", text="Far")["told"]
    ask(widget, do="move", value="answer")
    ask(notebook.play(starmaker.Game()), do="write", value="title", text="Another")
    saved = notebook.play(starmaker.Game(), file="starmaker-1.txt").record
    assert (starmaker.journal(saved).title, saved.lines) == ("Far", ("answer",))


def test_a_record_is_refused_if_its_file_holds_another_deal():
    notebook.play(Record(dream.Game(), 1), file="s.txt")
    with pytest.raises(InvalidArgument, match="another seed or deal"):
        notebook.play(Record(dream.Game(), 2), file="s.txt")


def test_a_cell_that_seats_the_usual_bot_can_be_run_twice():
    first, second = (notebook.play(dream.Game(), ["Ada", None], file="s.txt") for _ in range(2))
    assert first.record == second.record


def test_reading_the_record_does_not_bring_back_a_deleted_file(tmp_path):
    widget = notebook.play(dream.Game(), seed=1, file="s.txt")
    (tmp_path / "s.txt").unlink()
    assert widget.record.seed == "1"
    ask(widget, do="poll")
    assert list(tmp_path.iterdir()) == []


def test_an_answer_stays_under_its_question_when_the_cell_loses_its_pack(tmp_path):
    (tmp_path / "p.toml").write_text('partial = true\nquestions = ["Who?", "b", "c", "d", "e"]')
    widget = notebook.play(starmaker.Game(), pack=starmaker.load_pack("p.toml"), file="s.txt")
    ask(widget, do="write", value="world 1 question 1", text="Nobody.")
    again = notebook.play(starmaker.Game(), file="s.txt")
    assert "which was not given" in ask(again, do="look")["html"]
    assert starmaker.journal(again.record).chapters[0].answers == (("Who?", "Nobody."),)
