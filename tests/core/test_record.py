import dataclasses
import errno
import os
import pickle
from typing import NamedTuple

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardrites import (
    FormatError,
    IllegalAction,
    ImpossiblePosition,
    InvalidArgument,
    Note,
    Outcome,
    Record,
    dream,
    starmaker,
    tarot,
)
from tests.support.helpers import calls_in, played, short_id, texts

SHORT = Record(dream.Game(2, dream.Rules(chain=True)), deck=tarot.DECK).apply("show M3")
JOURNAL = Record(starmaker.Game(), 7).apply("answer").note("They sing.\n\nAll day.", "question 1")
JOURNAL = JOURNAL.apply("face").apply("depart").note("It fell.")
TEXT = JOURNAL.dumps()


def test_the_text_is_settings_start_and_one_action_a_line():
    assert TEXT.splitlines()[:-1] == [
        *("cardrites record 3", "game: starmaker", "version: 1", "players: 1", "seed: 7", ""),
        *("answer", "note: given by seat 0: world 1 question 1", "> They sing.", ">", "> All day."),
        *("face", "depart", "> It fell."),
    ]


def test_a_record_is_a_value():
    assert texts(JOURNAL.actions) == ["answer", "face", "depart"]
    assert JOURNAL.undo(2) == JOURNAL.undo().undo() != JOURNAL.undo(0) == JOURNAL
    assert JOURNAL.undo().notes == (Note(1, "They sing.\n\nAll day.", "question 1"),)
    assert JOURNAL.undo(3).state == starmaker.new_game(seed=7)
    assert repr(JOURNAL) == "<Record of starmaker: 3 actions, seat 0 to act>"
    assert JOURNAL != "a record"
    assert pickle.loads(pickle.dumps(JOURNAL)) == JOURNAL
    with pytest.raises(AttributeError):
        JOURNAL.state = None
    with pytest.raises(InvalidArgument, match="has 3 actions, so 4 can't be undone"):
        JOURNAL.undo(4)


def test_a_record_starts_from_a_seed_a_deck_or_a_position():
    unseeded = Record(dream.Game())
    assert Record(dream.Game(), unseeded.seed) == unseeded
    orders = dream.Rules(orders=dict.fromkeys(tarot.DECK, "draw"), target=30)
    puzzle = Record(dream.Game(1, orders), position=dream.position([dream.Layout()], rules=orders))
    for record in (SHORT, puzzle):
        assert record.seed is None
        assert Record.loads(record.dumps(), dream.Game) == record


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Record(dream.Game, 1), r"write Game\(\)"),
        (lambda: Record(dream, 1), r"write cardrites\.dream\.Game\(\)"),
        (lambda: Record(dream.Game(), 1, deck=tarot.DECK), "one of a seed, a deck and a position"),
        (lambda: Record(starmaker.Game(), deck="AS"), "can't start from a deck"),
        (lambda: Record(dream.Game(3), position=SHORT.state), r"is of dream\.Game\(players=2, r"),
        (lambda: Record(dream.Game(), position=JOURNAL.state), r"starmaker\.State is not dream's"),
        (
            lambda: Record(starmaker.Game(1, starmaker.Rules(needed=1)), position=JOURNAL.state),
            r"of starmaker.Game\(\), not of .*needed=1",
        ),
        (lambda: JOURNAL.note(7), "a note must be of type str"),
        (lambda: JOURNAL.note("x" * 100_001), "at most 100,000 characters"),
        (lambda: JOURNAL.note("x", "y" * 201), "at most 200 characters"),
        (lambda: JOURNAL.with_notes([Note(4, "x")]), "place must be from 0 to 3, not 4"),
        (lambda: JOURNAL.with_notes([Note(0, "x" * 100_000)] * 101).dumps(), "too long to store"),
        (lambda: Record.loads(None, dream.Game), "must be given as text"),
        (lambda: Record.load(None, dream.Game), "not the path of a file"),
    ],
)
def test_bad_arguments_are_named(call, message):
    with pytest.raises(InvalidArgument, match=message):
        call()


def test_a_state_made_impossible_cannot_start_a_record():
    with pytest.raises(ImpossiblePosition):
        Record(starmaker.Game(), position=attrs.evolve(JOURNAL.state, crises_won=1))


def test_a_host_is_told_of_a_move_out_of_turn_before_its_spelling():
    with pytest.raises(IllegalAction, match="seat 1 is to act, so seat 0 can't act") as caught:
        SHORT.step("nonsense", seat=0)
    assert caught.value.code == "not_your_turn"
    assert SHORT.step("show M16", seat=1)[1] == dream.step(SHORT.state, "show M16")[1]


ANY_TEXT = st.text(st.characters(exclude_categories=()) | st.sampled_from("\n\r\\u{}1b> #:\t"))


@given(ANY_TEXT, ANY_TEXT.map(lambda text: text[:200]), st.text(max_size=30))
def test_any_note_label_and_seed_come_back_unchanged(text, label, seed):
    record = Record(starmaker.Game(), seed).note(text, label).note(text).apply("face").note("")
    stored = record.dumps()
    assert Record.loads(stored.encode(), starmaker.Game) == record
    assert "\x1b" not in stored
    assert stored.splitlines() == [line.rstrip() for line in stored.split("\n")[:-1]]


@pytest.mark.parametrize("text", ["face\nend", "\\u{41}", "\\\\u{", " x ", "a\r\nb", "\u2028"])
def test_a_note_that_looks_like_syntax_comes_back_unchanged(text):
    assert Record.loads(JOURNAL.note(text).dumps(), starmaker.Game).notes[-1].text == text


def test_editing_prose_never_changes_the_game():
    loaded = Record.loads(TEXT.replace("They sing.", r"C:\new\users"), starmaker.Game)
    assert loaded.notes[0].text.startswith(r"C:\new\users")
    assert loaded.with_notes(JOURNAL.notes) == JOURNAL


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + TEXT,
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.replace("\n", "  \n\n  "),
        TEXT.rstrip(),
        "My journey\n==========\n" + TEXT + "# the end\n",
        TEXT.replace("game: starmaker", "Game = StarMaker").replace("face", "FACE"),
        TEXT.replace("version: 1\nplayers: 1\n", "").rpartition("end")[0] + "END",
    ],
    ids=range(10),
)
def test_a_record_as_people_save_or_type_it_is_the_same_record(text):
    assert Record.loads(text, starmaker.Game) == JOURNAL


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("record 3", "record 4", 1, "saved with format 4, newer than"),
        ("record 3", "record 0", 1, "only 1 is known"),
        ("cardrites", "hello", 1, "this is not a record"),
        ("game: starmaker\n", "", 1, "does not name its game"),
        ("starmaker", "dream", 2, "a record of 'dream', not of starmaker"),
        ("version: 1", "version: 2", 3, "rules version 2, newer than"),
        ("players: 1", "players: 7", 4, "players must be 1, not 7"),
        ("players: 1", "neded: 5", 4, "did you mean 'needed'?"),
        ("players: 1", "needed: six", 4, "needed must be a whole number"),
        ("players: 1", "seed: 8", 5, "seed was given on line 4"),
        ("players: 1", "deck: AS", 5, "this gives deck and seed"),
        ("seed: 7", "sede: 7", 5, "did you mean 'seed'?"),
        ("seed: 7", "position: {}", 5, "no field 'format'"),
        ("seed: 7", "", 4, "this gives nothing"),
        ("seed: 7", "seed: 8", 15, "not as it was saved"),
        ("depart\n", "", 14, "not as it was saved"),
        ("face", "depart", 12, "'depart': no challenge is face up yet"),
        ("face", "fase", 12, "did you mean 'face'?"),
        ("face", "needed: 5", 12, "settings come before the actions"),
        ("face", "end", 12, "the text goes on"),
        ("face", "note: empty\nface", 12, "a note's text goes on the next lines"),
        ("It fell.", "x" * 100_001, 14, "at most 100,000 characters"),
    ],
    ids=short_id,
)
def test_an_edited_record_is_refused_with_its_line(old, new, line, message):
    with pytest.raises(FormatError) as caught:
        Record.loads(TEXT.replace(old, new), starmaker.Game)
    assert caught.value.line == line
    assert message in str(caught.value)


def test_a_record_cut_off_anywhere_is_refused_or_whole():
    for length in range(len(TEXT)):
        if TEXT[:length].endswith(("\nend", "\nend ", TEXT[-9:-1])):
            assert Record.loads(TEXT[:length], starmaker.Game) == JOURNAL
        else:
            with pytest.raises(FormatError):
                Record.loads(TEXT[:length], starmaker.Game)


def test_a_record_past_the_limits_is_refused():
    with pytest.raises(FormatError, match="at most 10,000,000 bytes"):
        Record.loads("x" * 10_000_001, dream.Game)
    with pytest.raises(FormatError, match="at most 200,000 lines"):
        Record.loads("\n" * 200_001, dream.Game)


def test_given_a_game_the_record_must_have_its_settings():
    assert Record.loads(SHORT.dumps(), SHORT.game) == SHORT
    for game in (dream.Game(2), dream.Game(2, dream.Rules(chain=True, target=20))):
        with pytest.raises(FormatError, match="settings are not those of"):
            Record.loads(SHORT.dumps(), game)


class TestFiles:
    def test_a_file_is_utf8_and_errors_name_it(self, tmp_path):
        path = tmp_path / "journey.txt"
        record = JOURNAL.note("étoile 🌟")
        record.save(path)
        assert path.read_bytes() == record.dumps().encode()
        assert Record.load(path, starmaker.Game) == record
        path.write_bytes(JOURNAL.note("étoile").dumps().encode("cp1252"))
        with pytest.raises(FormatError, match=r"journey\.txt, line 16: this is not UTF-8"):
            Record.load(path, starmaker.Game)

    def test_a_failed_save_leaves_the_old_file_and_no_litter(self, tmp_path, monkeypatch):
        path = tmp_path / "game.txt"
        SHORT.save(path)

        def disk_full(_):
            raise OSError(errno.ENOSPC, "No space left on device")

        monkeypatch.setattr(os, "fsync", disk_full)
        with pytest.raises(OSError, match=r"No space left on device: '.*game\.txt'") as caught:
            JOURNAL.save(path)
        assert caught.value.errno == errno.ENOSPC
        assert Record.load(path, dream.Game) == SHORT
        assert list(tmp_path.iterdir()) == [path]

    def test_utf16_with_no_mark_is_refused(self):
        with pytest.raises(FormatError, match=r"^line 1: this is not a record"):
            Record.loads(TEXT.encode("utf-16-le"), starmaker.Game)

    @pytest.mark.parametrize("mark", [b"", b"\xef\xbb\xbf"])
    def test_a_byte_that_is_not_utf8_is_refused_on_its_line(self, mark):
        with pytest.raises(FormatError, match=r"^line 3: this is not UTF-8 text: save it again"):
            Record.loads(mark + b"cardrites record 1\r\n\r\n\xe9\r\n", starmaker.Game)

    def test_a_path_with_a_null_is_refused_by_name(self):
        with pytest.raises(InvalidArgument, match=r"'a\\x00b' is not the path of a file"):
            JOURNAL.save("a\0b")

    @pytest.mark.skipif(os.name != "posix", reason="needs links and POSIX modes")
    def test_saving_keeps_a_link_and_a_private_mode(self, tmp_path):
        path, link = tmp_path / "game.txt", tmp_path / "link.txt"
        SHORT.save(path)
        path.chmod(0o600)
        link.symlink_to(path)
        JOURNAL.save(link)
        assert (path.read_text(), path.stat().st_mode & 0o777) == (TEXT, 0o600)


class Count(NamedTuple):
    left: int
    to_act: int | None = 0
    outcome: Outcome | None = None


@dataclasses.dataclass(frozen=True)
class Countdown:
    """A game with only the required members, and actions that look like a record's syntax."""

    length: int = 5
    loud: bool = False
    motto: object = "go"
    name = "countdown"
    players = 1

    def new(self, seed):
        return Count(self.length)

    def legal_actions(self, state):
        return ("end", "note: x", "# 1", "> 2", "Go On") if state.left else ()

    def apply(self, state, action):
        return Count(state.left - 1) if state.left > 1 else Count(0, None, Outcome("done", [], [3]))

    def view(self, state, seat):
        return state


class TestAnyGame:
    def test_plain_settings_and_odd_actions_are_stored_with_no_further_code(self):
        record = played(Countdown(30, True, " a motto "), 1)
        assert len(set(record.actions)) == 5
        assert Record.loads(record.dumps(), Countdown) == record

    def test_actions_are_found_by_their_notation(self):
        record, events = Record(Countdown(), 1).step(" go  on")
        assert (record.actions, events, record.undo_reveals()) == (("Go On",), (), True)
        with pytest.raises(IllegalAction) as caught:
            record.apply("Go Un")
        assert caught.value.args == (
            "not_legal",
            "'Go Un' can't be done now: did you mean 'Go On'?",
        )
        with pytest.raises(IllegalAction, match="seat 1 can't act"):
            record.step("Go On", seat=1)

    def test_a_setting_is_never_read_back_as_another_type(self):
        with pytest.raises(InvalidArgument, match="motto is 3, but its default is 'go': give the"):
            Record(Countdown(motto=3), 1).dumps()

        @dataclasses.dataclass(frozen=True)
        class Capped(Countdown):
            cap: int | None = None

        with pytest.raises(InvalidArgument, match="cap is None, not an int, a bool or a str"):
            Record(Capped(), 1).dumps()
        typed = Record(Countdown(), 1).dumps().replace("seed:", "cap: 3\nseed:")
        with pytest.raises(FormatError, match="cap is None"):
            Record.loads(typed, Capped)

    def test_what_cannot_be_stored_is_refused_and_not_dropped(self):
        with pytest.raises(InvalidArgument, match="the setting motto is"):
            Record(Countdown(motto=(1, 2)), 1).dumps()
        with pytest.raises(InvalidArgument, match="can't store a position"):
            Record(Countdown(), position=Count(2)).dumps()

    def test_a_setting_may_not_take_a_name_that_a_record_would_misread(self):
        for name in ("note", "Loudness"):
            game = dataclasses.make_dataclass(
                "Named", [(name, int, 1)], bases=(Countdown,), frozen=True
            )
            with pytest.raises(InvalidArgument, match=f"can't hold a setting named '{name}'"):
                Record(game(), 1).dumps()

    def test_a_games_own_version_is_stored_and_a_newer_one_is_refused(self):
        class Revised(Countdown):
            version = 2

        first, second = Record(Countdown(), 1).dumps(), Record(Revised(), 1).dumps()
        assert "\nversion: 1\n" in first
        assert "\nversion: 2\n" in second
        assert Record.loads(second, Revised) == Record(Revised(), 1)
        with pytest.raises(FormatError, match=r"line 3: .*rules version 2"):
            Record.loads(second, Countdown)

    def test_a_record_starts_from_a_position_that_it_cannot_store(self):
        assert Record(Countdown(), position=Count(2)).apply("end").state == Count(1)

    def test_a_record_of_a_game_with_no_picture_has_none(self):
        assert Record(Countdown(), 1)._repr_svg_() is None

    def test_a_very_long_record_compares_pickles_and_loads(self):
        record = played(Countdown(20_000), 1)
        assert pickle.loads(pickle.dumps(record)) == Record.loads(record.dumps(), Countdown)


@pytest.mark.parametrize("line", ["seed:", "seed: 7 # lucky"])
def test_a_seed_that_may_be_a_slip_is_refused(line):
    with pytest.raises(FormatError, match="line 3: a seed is all the rest of its line"):
        Record.loads(f"cardrites record 1\ngame: dream\n{line}\nend", dream.Game)


@pytest.mark.parametrize("seed", ["", " ", "7 # lucky", "#", "\\u{}"])
def test_any_seed_comes_back(seed):
    assert Record.loads(Record(dream.Game(), seed).dumps(), dream.Game).seed == seed


def test_a_setting_left_out_has_its_default_when_a_game_is_given():
    typed = "cardrites record 1\ngame: dream\nseed: 7\nend"
    assert Record.loads(typed, dream.Game()) == Record(dream.Game(), 7)
    with pytest.raises(FormatError, match="settings are not those of") as caught:
        Record.loads(typed, dream.Game(3))
    assert caught.value.line == 2


@pytest.mark.parametrize("grown", ["notes", "lines", "notes in one place"])
def test_a_journal_ten_times_the_size_takes_no_more_than_ten_times_the_work(grown):
    """Work is counted in calls, and never in time."""
    record = played(starmaker.Game(), 1)

    def work(times):
        places = [0] * 50 if "place" in grown else range(50)
        text, copies = ("A line.\n" * times, 1) if grown == "lines" else ("A line.\n", times)
        saved = record.with_notes([Note(at, text * 4) for at in places] * copies).dumps()
        return calls_in(lambda: starmaker.journal(Record.loads(saved, starmaker.Game)).html())

    work(1)
    assert work(1) < work(10) <= 10 * work(1)


def test_a_step_is_recorded_as_apply_records_it_and_equal_records_hash_alike():
    record = Record(starmaker.Game(), 1)
    stepped, applied = record.step("answer")[0], record.apply("answer")
    assert len({stepped, applied, record}) == 2
    assert hash(record) != hash(applied)
    assert record.note("Prose.").notes == (Note(0, "Prose.", ""),)


@pytest.mark.parametrize("name", ["call_caps", "Call Caps", "call-caps"])
def test_a_settings_name_may_be_typed_with_spaces_or_hyphens(name):
    typed = f"cardrites record 1\ngame: dream\n{name}: yes\nseed: 7\nend"
    assert Record.loads(typed, dream.Game).state.rules.call_caps


def test_a_note_and_its_label_may_be_as_long_as_their_limits():
    record = SHORT.note("n" * 100_000, "l" * 200)
    assert Record.loads(record.dumps(), dream.Game) == record


@pytest.mark.parametrize("left_out", ["seed", "deck", "position"])
def test_a_record_has_only_one_start(left_out):
    starts = {"seed": 1, "deck": tarot.DECK, "position": dream.new_game(seed=1)}
    del starts[left_out]
    with pytest.raises(InvalidArgument, match=r"^a game starts from one of a seed, a deck and"):
        Record(dream.Game(), **starts)


def test_a_spectator_who_acts_is_called_one():
    with pytest.raises(IllegalAction, match=r"^seat 1 is to act, so a spectator can't act"):
        SHORT.step("show M3", seat=None)


@pytest.mark.parametrize(
    "sent",
    [
        lambda text: text + "\n-- \nAda\nSent from my hill\n",
        lambda text: f"Look:\n```\n{text}```\nGood, no?",
        lambda text: "Ada wrote:\n" + "".join(f"> {line}\n" for line in text.splitlines()) + "Yes!",
        lambda text: "".join(f">>{line}\n" for line in text.splitlines()),
        lambda text: f"> cardrites record 1\n> game: dream\n{text}",
    ],
    ids=["signature", "fence", "quoted", "quoted twice", "under a quote"],
)
def test_a_record_is_read_out_of_a_mail_or_a_chat(sent):
    record = Record(starmaker.Game(), 1).apply("answer").note("One.\n\n  > Two.", "question 1")
    assert Record.loads(sent(record.dumps()), starmaker.Game) == record


@pytest.mark.parametrize("more", ["answer", "> A thought.", "note: fate\n> Ice.", "Hi\n{text}"])
def test_more_of_a_record_after_its_end_is_never_dropped(more):
    text = Record(starmaker.Game(), 1).dumps()
    with pytest.raises(FormatError, match="line 7: the record ends here, but the text goes on"):
        Record.loads(text + more.format(text=text), starmaker.Game)
