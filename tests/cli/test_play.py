"""The real command, in a process of its own."""

import os
import signal
import subprocess
import sys

import pytest

from cardrites import Record, dream, starmaker
from tests.support.helpers import HOSTILE
from tests.support.processes import Terminal, command

pytestmark = pytest.mark.slow
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs a terminal device and rlimits")


def journey(folder):
    return Record.load(folder / "starmaker-1.txt", starmaker.Game)


def written(record):
    return [(n.label, n.text) for n in record.notes if not n.label.startswith("cardrites ")]


def test_star_maker_is_played_to_its_end_with_a_break(tmp_path):
    first = command("play starmaker --seed 8", "2\nOne.\n\nTwo.\n.\nquit\n", tmp_path)
    assert "cardrites resume starmaker-1.txt" in first.stdout
    assert written(journey(tmp_path)) == [("question 2", "One.\n\nTwo.")]
    rest = command("resume starmaker-1.txt", "answer\n.\n1\n.\n" * 200, tmp_path)
    assert journey(tmp_path).state.outcome is not None
    assert "The journey ended in" in rest.stdout
    assert max(map(len, (first.stdout + rest.stdout).splitlines())) <= 80


@pytest.mark.parametrize("seats", ["human", "human,random", "random,human:Ada,random,human:Ben"])
def test_dream_is_played_to_its_end_and_read(tmp_path, seats):
    told = command(f"play dream --seed 3 --seats {seats}", "1\n" * 400, tmp_path).stdout
    assert Record.load(tmp_path / "dream-1.txt", dream.Game).state.outcome is not None
    assert told.count("The reading for") == seats.count("human")
    assert max(map(len, told.splitlines())) <= 80


def test_payments_come_with_their_arithmetic_fewest_cards_first(tmp_path):
    told = command("play starmaker --seed 8", "answer\n\n" * 5, tmp_path).stdout
    assert "  1  Pay the Crisis: 2D as 2 + 8D as 4 = 6\n  2  Pay the Crisis: AC as -1 + 8D" in told
    assert journey(tmp_path).actions[-1] == starmaker.Face(), "a forced move is made unasked"


def test_help_rules_and_slips_cost_nothing(tmp_path):
    typed = "help\nRULES\n99\n\nhlep\nshow the fol\nplay 8C\nShow Eight of Cups\n"
    told = " ".join(command("play dream --seed 3", typed, tmp_path).stdout.split())
    for part in (
        "a choice's number stands beside its card",
        "On your turn, draw.",
        "Type one of the numbers",
        "Did you mean help?",
        "did you mean M0 (The Fool)?",
        "must first show a card",
    ):
        assert part in told
    assert str(Record.load(tmp_path / "dream-1.txt", dream.Game).actions[0]) == "show 8C"


@pytest.mark.parametrize(("reply", "answers"), [("y", 0), ("n", 1)])
def test_undo_warns_of_a_seen_card_and_keeps_the_prose(tmp_path, reply, answers):
    told = command(
        "play starmaker --seed 8", f"undo\n1\nWords.\n.\nundo\n{reply}\n", tmp_path
    ).stdout
    assert "There is nothing to undo" in told
    assert "takes back a card that has been seen." in told
    assert [text for _, text in written(journey(tmp_path))] == ["Words."]
    assert journey(tmp_path).state.answers == answers


def test_a_hostile_answer_comes_back_unchanged_and_never_reaches_the_terminal_raw(tmp_path):
    told = command("play starmaker --seed 8", f"1\n{HOSTILE}\n.\n", tmp_path).stdout
    assert written(journey(tmp_path)) == [("question 1", HOSTILE)]
    assert journey(tmp_path).actions == (starmaker.Answer(),)
    for line in ("replay", "journal", "journal --format html"):
        told += command(f"{line} starmaker-1.txt", folder=tmp_path).stdout
    assert "\x1b" not in told
    assert told.count("\\x1b") == 4 * HOSTILE.count("\x1b")


def test_a_new_game_never_replaces_a_save(tmp_path):
    command("play dream --seed 1", "1\n", tmp_path)
    saved = (tmp_path / "dream-1.txt").read_bytes()
    command("play dream --seed 2", "", tmp_path)
    refused = command("play dream --save dream-1.txt", "", tmp_path, code=1)
    assert "dream-1.txt already exists" in refused.stderr
    assert (tmp_path / "dream-1.txt").read_bytes() == saved
    assert sorted(path.name for path in tmp_path.iterdir()) == ["dream-1.txt", "dream-2.txt"]


def test_a_break_changes_nothing_that_the_bots_do(tmp_path):
    start = "play dream --seed 3 --seats human,random,random --save"
    command(f"{start} whole.txt", "1\n" * 99, tmp_path)
    command(f"{start} broken.txt", "1\n" * 3, tmp_path)
    command("resume broken.txt", "1\n" * 99, tmp_path)
    assert (tmp_path / "whole.txt").read_text() == (tmp_path / "broken.txt").read_text()


@posix_only
@pytest.mark.parametrize(("name", "code"), [("SIGKILL", -9), ("SIGINT", 130), ("SIGHUP", -1)])
def test_a_kill_in_mid_answer_loses_no_line_that_was_entered(tmp_path, name, code):
    with Terminal("play starmaker --seed 8", tmp_path) as terminal:
        for prompt, line in [("> ", "3"), ("| ", "The first line."), ("| ", "The second.")]:
            terminal.until(prompt)
            terminal.type(line)
        terminal.until("| ")
        terminal.signal_at_the_prompt(getattr(signal, name))
        assert terminal.process.wait(60) == code
    assert written(journey(tmp_path)) == [
        ("draft world 1 question 3", "The first line.\nThe second.")
    ]
    assert "The second." in command("replay starmaker-1.txt", folder=tmp_path).stdout


@posix_only
def test_the_screen_is_cleared_between_people(tmp_path):
    hands = [seat.hand for seat in dream.new_game(seed=3).seats]
    with Terminal("play dream --seed 3 --seats human:Ada,human:Ben", tmp_path) as terminal:
        seen = []
        for prompt, line in [("looking. ", ""), ("> ", "1"), ("Ben. ", ""), ("looking. ", "")]:
            seen.append(terminal.until(prompt))
            terminal.type(line)
        seen.append(terminal.until("> "))
    adas, bens = "".join(seen).split("\x1b[2J\x1b[3J")
    for screen, own, other in ((adas, *hands), (bens, *reversed(hands))):
        assert all(card.name in screen for card in own)
        assert not any(card.name in screen for card in other)


@posix_only
@pytest.mark.parametrize("no_colour", ["", "1"])
def test_colour_is_for_terminals_that_want_it(tmp_path, no_colour):
    with Terminal("play starmaker", tmp_path, NO_COLOR=no_colour) as terminal:
        assert ("\x1b[1m" in terminal.until("> ")) == (not no_colour)


@posix_only
def test_on_a_full_disk_the_old_save_stands_and_the_whole_game_is_printed(tmp_path):
    import resource

    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (600, 600))

    long = "word " * 200 + "end"
    typed = f"1\nShort.\n{long}\n"
    result = command("play starmaker --seed 8", typed, tmp_path, code=1, preexec_fn=fill_the_disk)
    assert "can't save to starmaker-1.txt" in result.stderr
    assert written(journey(tmp_path)) == [("draft world 1 question 1", "Short.")]
    assert written(Record.loads(result.stdout, starmaker.Game)) == [
        ("draft world 1 question 1", f"Short.\n{long}")
    ]
    assert len(list(tmp_path.iterdir())) == 1


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
@pytest.mark.parametrize("game", ["starmaker", "dream --seats human:Žofia,human"])
def test_a_console_without_unicode_is_enough(tmp_path, encoding, game):
    env = os.environ | {"PYTHONIOENCODING": encoding}
    typed = "answer\n.\n1\n.\n" * 200
    assert command(f"play {game} --seed 8", typed, tmp_path, env=env, errors="replace").stderr == ""


def test_a_closed_pipe_ends_the_command_quietly(tmp_path):
    line = [sys.executable, "-m", "cardrites", "print", "-o", "-"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait(60)) == (b"", 141)


@posix_only
def test_the_next_person_cannot_recall_a_secret_move(tmp_path):
    with Terminal("play dream --seed 7 --seats human:Ada,human:Ben", tmp_path) as terminal:
        for prompt, line in [
            ("looking. ", ""),
            ("> ", "show M3"),
            ("Ben. ", ""),
            ("looking. ", ""),
        ]:
            terminal.until(prompt)
            terminal.type(line)
        terminal.until("> ")
        terminal.type("\x1b[A")
        seen = terminal.until("\n> ")
    assert "M3" not in seen
    assert "Type one of the numbers" in seen


def test_an_undo_is_asked_for_by_the_person_who_has_the_screen(run):
    play = "play dream --seats human:Ada,human:Bo --seed 3"
    own, others = run(play, "\n1\nundo\n"), run(play, "\n1\n\n\nundo\n")
    assert "Undone." in own
    assert "takes back a move" not in own
    assert "takes back a move by Ada" in others
