"""A player's writing is never lost, misplaced or overwritten."""

import shutil
import sys
from pathlib import Path

import pytest

from cardrites import InvalidArgument, Record, dream, hosting, starmaker
from tests.support.helpers import SAMPLES

PLAY = "play starmaker --seed 42 --save s.txt"
FIVE_ANSWERS = "".join(f"answer\nAnswer {n}.\n.\n" for n in range(1, 6))
# Nothing can be paid at this seed's second world, so five answers lead straight to its fate.
FIVE_ANSWERS = "answer\n.\n" * 5 + "depart\n.\n" + FIVE_ANSWERS


def written(path="s.txt"):
    notes = Record.load(path, starmaker.Game).notes
    return [(n.label, n.text) for n in notes if not n.label.startswith("cardrites ")]


def edit(old, new):
    return lambda: Path("s.txt").write_text(Path("s.txt").read_text().replace(old, new))


def test_a_typo_that_is_mended_in_an_editor_stays_mended(run):
    told = run(
        PLAY,
        ["1", "Teh sea.", ".", "2", "Frist.", edit("Teh", "The"), edit("Frist", "First"), "More."],
    )
    assert written() == [("question 1", "The sea."), ("draft world 1 question 2", "First.\nMore.")]
    assert "s.txt was changed elsewhere. The earlier writing is in s-copy-1.txt" in told


def test_an_answer_from_another_terminal_is_kept_beside_this_one(run):
    def elsewhere():
        starmaker.write_answer(Record.load("s.txt", starmaker.Game), 1, "Theirs.").save("s.txt")

    told = run(PLAY, [elsewhere, "2", "Mine.", "."])
    assert (written(), written("s-1.txt")) == (
        [("question 1", "Theirs.")],
        [("question 2", "Mine.")],
    )
    assert "s.txt was changed elsewhere, and is left as it is. This game goes on in s-1.txt" in told
    assert told.endswith("resume s-1.txt")


def test_a_file_that_is_half_edited_is_left_alone(run):
    run(PLAY, [edit("end ", "A draft\nend "), "2", "Mine."])
    assert "A draft" in Path("s.txt").read_text()
    assert written("s-1.txt") == [("draft world 1 question 2", "Mine.")]


def test_pasted_lines_are_all_kept_when_the_folder_goes_away(run):
    Path("stick").mkdir()
    before = set(Path().iterdir())
    told = run(PLAY.replace("s.txt", "stick/s.txt"), ["1", lambda: shutil.rmtree("stick"), *"abc."])
    assert set(Path().iterdir()) - before == {Path("starmaker-1.txt")}
    assert written("starmaker-1.txt") == [("question 1", "a\nb\nc")]
    assert f"Can't save to {Path('stick/s.txt')}" in told


def test_a_game_can_be_moved_to_a_new_file_but_not_onto_another(run):
    told = run(PLAY, "save dream.txt\nsave My Game.txt\n1\nWords.\n")
    assert "Can't save to dream.txt: File exists" in told
    assert (written(), written("My Game.txt")) == ([], [("draft world 1 question 1", "Words.")])


def test_undo_at_a_fate_takes_back_the_last_line_and_no_answer(run):
    told = run(PLAY, FIVE_ANSWERS + "Ice.\nFire.\nundo\ny\n")
    assert 'This erases the line "Fire."' in told
    assert written()[-2:] == [("question 5", "Answer 5."), ("draft world 2 fate", "Ice.")]
    told = run("resume s.txt", "undo\ny\nundo\nn\n")
    assert "This takes back a card that has been seen." in told
    assert written()[-2] == ("question 5", "Answer 5.")


def test_undo_after_a_fate_goes_back_to_the_fate_with_its_text(run):
    run(PLAY, FIVE_ANSWERS + "Ice.\n.\nundo\ny\nFire.\n.\n")
    assert written()[-2:] == [("question 5", "Answer 5."), ("fate", "Ice.\nFire.")]


def test_undo_in_an_answer_goes_back_by_lines_and_draws_no_card(run):
    run(PLAY, "1\nundo\n2\nOne.\nundo\ny\nTwo.\n")
    assert written() == [("draft world 1 question 2", "Two.")]
    run("resume s.txt", "undo\ny\nundo\ny\n")
    assert Record.load("s.txt", starmaker.Game).actions == ()


def test_prose_is_not_taken_as_the_reply_to_undo(run):
    run(PLAY, "1\nThey can't\nundo\nwhat they did.\n.\n")
    assert written() == [("question 1", "They can't\nwhat they did.")]


@pytest.mark.parametrize(
    ("before", "label"),
    [
        ("3\n", "question 3"),
        (FIVE_ANSWERS.rpartition("Answer")[0], "question 5"),
        (FIVE_ANSWERS, "fate"),
    ],
    ids=["answer", "last answer", "fate"],
)
def test_what_was_begun_goes_on_after_a_break(run, before, label):
    run(PLAY, before + "Begun.\nquit\n")
    assert "| Begun." in run("resume s.txt", "Ended.\n.\n")
    assert written()[-1] == (label, "Begun.\nEnded.")
    assert "unfinished" not in Path("s.txt").read_text()


def test_a_save_is_read_with_its_pack_or_says_what_is_missing(run):
    Path("mine.toml").write_text('partial = true\nquestions = ["Who?", "b", "c", "d", "e"]')
    run(f"{PLAY} --pack mine.toml", "1\nNobody.\n.\n")
    Path("moved").mkdir()
    for name in ("s.txt", "mine.toml"):
        Path(name).rename(f"moved/{name}")
    assert "*Who?* > Nobody." in run("journal moved/s.txt")
    with pytest.raises(InvalidArgument, match=r"written with the pack 'mine\.toml'"):
        starmaker.pack_of(Record.load("moved/s.txt", starmaker.Game))
    Path("moved/mine.toml").rename("mine.toml")
    assert "the pack 'mine.toml', which was not given" in run("resume moved/s.txt")
    for flag in ("", "--pack mine.toml"):
        assert "*Who?* > Nobody." in run(f"journal moved/s.txt {flag}")
    Path("moved/mine.toml").write_text("partial = true")
    assert "*Who?* > Nobody." in run("journal moved/s.txt")
    assert "the prose has changed since" in run("resume moved/s.txt")


def test_an_old_save_whose_answers_need_their_pack_says_that_it_is_missing(run):
    old = (SAMPLES / "release-0.2" / "journal.txt").read_text("utf-8")
    Path("s.txt").write_text(old.replace("answer\n", "note: cardrites pack\n> mine.toml\nanswer\n"))
    for command in ("journal", "resume"):
        assert "mine.toml, which is not there now" in run(f"{command} s.txt", code=1)


@pytest.fixture
def editor(monkeypatch, tmp_path):
    """Install an editor that runs some Python, with the draft's path as `draft`."""

    def install(source):
        Path("editor.py").write_text(f"import os, sys; draft = sys.argv[1]\n{source}")
        monkeypatch.setenv("VISUAL", f'"{sys.executable}" editor.py')

    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    return install


def test_an_editor_that_returns_at_once_keeps_its_draft_and_gets_advice(run, editor):
    editor("")
    told = run(PLAY, "1\nOne.\n.\nedit\n")
    (draft,) = Path().glob("cardrites-*.md")
    assert ("Kept." in told, "code --wait" in told, draft.name in told) == (False, True, True)


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
@pytest.mark.parametrize("code", [0, 130])
def test_ctrl_c_is_for_the_editor_and_loses_no_draft(run, editor, code):
    editor(f"open(draft, 'a').write('More.'); os.kill(os.getppid(), 2); sys.exit({code})")
    told = run(PLAY, "1\nOne.\n.\nedit\n")
    drafts = [path.read_text() for path in Path().glob("cardrites-*.md")]
    kept = "One." if code else "One.\nMore."
    assert (written(), drafts) == ([("question 1", kept)], ["One.\nMore."] if code else [])
    assert ("Your text is in" in told) == bool(code)


def test_a_line_that_an_editors_older_copy_lacks_is_kept_in_a_named_copy(run):
    opened = []
    open_it = lambda: opened.append(Path("s.txt").read_text())  # noqa: E731
    save_it = lambda: Path("s.txt").write_text(opened[0].replace("Teh", "The"))  # noqa: E731
    told = run(PLAY, ["1", "Teh sea.", open_it, "Wide.", save_it, "Deep."])
    assert written() == [("draft world 1 question 1", "The sea.\nDeep.")]
    (copy,) = Path().glob("s-copy-*.txt")
    assert (written(copy)[0][1], copy.name in told) == ("Teh sea.\nWide.", True)


@pytest.mark.parametrize(
    ("old", "new"),
    [("cardrites record", "An idea.\ncardrites record"), ("\nend ", "\n# An idea.\nend ")],
)
def test_a_line_that_is_no_part_of_the_save_is_kept_in_a_named_copy(run, old, new):
    told = run(PLAY, [edit(old, new), "1", "Words.", "More."])
    assert "An idea." in Path("s-copy-1.txt").read_text()
    assert ("s-copy-1.txt" in told, Path("s-copy-2.txt").exists()) == (True, False)


def test_an_answer_that_was_finished_elsewhere_is_not_gone_on_with(run):
    run(PLAY, "1\nBegun.\nquit\n")
    table = hosting.Table.restore(Path("s.txt").read_bytes(), follow=False)
    Path("s.txt").write_text(table.choose(0, "answer 1").dumps())
    run("resume s.txt", "2\nNew.\n.\n")
    assert written() == [("question 1", "Begun."), ("question 2", "New.")]


@pytest.mark.parametrize("command", ["replay", "journal"])
def test_anothers_writing_is_shown_only_when_a_flag_asks_for_it(run, command):
    table = hosting.Table(Record(dream.Game(), 7), ["Ada", "Ben"]).resign(0)
    table = table.write(0, "response", "Apples.").write(1, "response", "Beans.")
    Path("s.txt").write_text(table.dumps())

    def shown(flag, code=0):
        told = run(f"{command} s.txt {flag}", code=code)
        return "Apples." in told, "Beans." in told

    assert shown("", code=int(command == "journal")) == (False, False)
    assert (shown("--seat 1"), shown("--everyone")) == ((False, True), (True, True))


def test_an_old_saves_writing_stays_its_seats_when_its_label_was_retyped(run):
    record = Record(dream.Game(), 7).note("Beans.", "Seat 1 question").note("Rain.", "weather")
    save = hosting.Table(record, ["Ada", "Ben"]).dumps()
    assert save.startswith("cardrites record 1")
    Path("s.txt").write_text(save)
    told = [run(f"replay s.txt {flag}") for flag in ("", "--seat 0", "--seat 1", "--everyone")]
    assert ["Beans." in each for each in told] == [False, False, True, True]
    assert all("Rain." in each for each in told)


@pytest.mark.skipif(sys.platform == "win32", reason="needs file modes")
def test_a_new_save_is_its_owners_alone_and_an_old_one_keeps_its_mode(run):
    run(PLAY, "1\nWords.\n")
    assert Path("s.txt").stat().st_mode & 0o777 == Path("dream.txt").stat().st_mode & 0o777 == 0o600
    Path("s.txt").chmod(0o664)
    run("resume s.txt", "More.\n")
    assert Path("s.txt").stat().st_mode & 0o777 == 0o664
    assert list(Path().glob(".*")) == []


def test_earlier_writing_is_reread_and_changed_in_an_editor(run, monkeypatch):
    Path("editor.py").write_text("import sys; open(sys.argv[1], 'a').write('More.\\n')")
    monkeypatch.delenv("VISUAL", raising=False)
    monkeypatch.setenv("EDITOR", f'"{sys.executable}" editor.py')
    told = run(PLAY, "1\nOne.\n.\nworld Ash\ntitle Far Out\nread\nedit 1\nedit 9\n")
    assert "1 How has this world made these people what they are? One." in told
    assert "must be from 1 to 3, not 9" in told
    assert written() == [("question 1", "One.\nMore."), ("world", "Ash"), ("title", "Far Out")]
    monkeypatch.setenv("EDITOR", "no-such-editor")
    told = run("resume s.txt", "edit\n")
    assert "You last wrote (The journal's title): Far Out" in told
    assert "Nothing was changed" in told
    assert "## World 1: Ash" in run("journal s.txt")


def test_a_dream_has_a_question_and_a_response_and_is_exported(run):
    run("play dream --seed 1 --seats human:Ada,random --question 'Stay *here*?'")
    assert "when the game is over" in run("journal dream-1.txt", code=1)
    assert "You asked: Stay *here*?" in run("resume dream-1.txt", "resign\ny\nI go.\n.\n")
    book = run("journal dream-1.txt --keep-markdown")
    assert ("> Stay *here*?" in book, "> I go." in book, book.count("The reading for")) == (
        True,
        True,
        1,
    )
    run("print starmaker")
    assert Path("starmaker-sheets.html").read_text("utf-8") == starmaker.play_sheets()


def test_an_answer_that_an_earlier_release_left_half_written_goes_on(run):
    shutil.copy(SAMPLES / "release-0.2" / "half-written.txt", "s.txt")
    assert "| Begun." in run("resume s.txt", "Ended.\n.\n")
    assert written() == [("question 3", "Begun.\nEnded.")]
    assert Record.load("s.txt", starmaker.Game).state.answers == 1
