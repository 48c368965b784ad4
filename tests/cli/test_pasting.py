"""A paste is text, on a real terminal device, with each line editor and with none."""

import ctypes.util
import os
import select
import signal
import sys
import threading
import time

import pytest

from cardrites import Record, starmaker
from tests.support.processes import Terminal

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a terminal device")

PLAY = "play starmaker --seed 42 --save s.txt"
ON, OFF = "\x1b[?2004h", "\x1b[?2004l"
REFUSAL = "Several lines came at once"
WORDS = "\nCafé 海.\n\nundo\nquit\n.\n\thelp\nThe end."


class Player(Terminal):
    """Pastes as a terminal does: in brackets, if the program has asked for them."""

    def __init__(self, folder, line=PLAY, **env):
        super().__init__(line, folder, PYTHONUTF8="1", **env)
        self.folder, self.screen = folder, b""

    def wait_for(self, *texts):
        """Read until these have been shown, in this order."""
        place = len(self.screen)
        for text in map(str.encode, texts):
            while (found := self.screen.find(text, place)) < 0:
                assert select.select([self.device], [], [], 6)[0], self.screen[-2000:]
                self.screen += os.read(self.device, 65536)
            place = found + len(text)

    def enter(self, line, *texts):
        self.type(line)
        self.wait_for(*texts)

    def paste(self, text, *texts, line_end="\r"):
        text = text.replace("\n", line_end)
        if self.is_bracketing:
            text = f"\x1b[200~{text}\x1b[201~"
        # A long paste fills the device, unless its echo is read meanwhile.
        writer = threading.Thread(target=os.write, args=(self.device, text.encode()), daemon=True)
        writer.start()
        self.wait_for(*texts)
        writer.join()

    @property
    def is_bracketing(self):
        return self.screen.rfind(ON.encode()) > self.screen.rfind(OFF.encode())

    @property
    def record(self):
        return Record.load(self.folder / "s.txt", starmaker.Game)

    def finish_answer(self):
        assert self.record.actions == ()
        self.enter(".", "\n> ")
        assert len(self.record.actions) == 1
        return next(piece.text for piece in self.record.pieces if "question 1" in piece.key)


@pytest.fixture(params=["readline", "libedit"])
def player(request, tmp_path):
    env = {}
    if request.param == "libedit":
        env["LD_PRELOAD"] = ctypes.util.find_library("edit")
        if sys.platform != "linux" or not env["LD_PRELOAD"]:
            pytest.skip("needs a libedit to put in readline's place")
    with Player(tmp_path, **env) as player:
        player.wait_for("\n", "> ")
        yield player


@pytest.fixture
def writer(player):
    player.enter("1", "skip.)", "| ")
    return player


@pytest.mark.parametrize("line_end", ["\r", "\n"])
@pytest.mark.parametrize("ending", ["", "\n"])
def test_all_of_a_paste_is_kept(writer, line_end, ending):
    writer.paste(WORDS + ending, "| The end.\r\n", "| ", line_end=line_end)
    assert writer.finish_answer() == WORDS


def test_crlf_is_one_line_end(tmp_path):
    with Player(tmp_path) as player:
        player.wait_for("> ")
        player.enter("1", "skip.)", "| ")
        player.paste(WORDS, "| The end.\r\n", "| ", line_end="\r\n")
        assert player.finish_answer() == WORDS


@pytest.mark.parametrize("word", ["undo", "quit", "."])
def test_one_pasted_line_is_text(writer, word):
    writer.paste(word + "\n", "\n", "| ")
    assert writer.finish_answer() == word


def test_a_paste_goes_on_from_what_was_typed_and_enter_ends_its_last_line(writer):
    os.write(writer.device, b"They said: ")
    writer.paste("go\n.", "| .\r\n", "| ")
    writer.enter("", "\n", "| ")
    writer.enter("More.", "\n", "| ")
    assert writer.finish_answer() == "They said: go\n.\nMore."


def test_words_that_are_pasted_into_a_line_can_be_edited(writer):
    writer.paste("The seas", "seas")
    writer.enter("\x7f is wide.", "\n", "| ")
    assert writer.finish_answer() == "The sea is wide."


# Debian's libedit crashes on a line this long, in any Python program.
@pytest.mark.parametrize("player", ["readline"], indirect=True)
def test_a_long_paste_is_kept(writer):
    text = "wide " * 1500 + "\n" + "tall\n.\n" * 2000 + "long " * 3000 + "\nThe end."
    writer.paste(text, "| The end.\r\n", "| ")
    assert writer.finish_answer() == text


def test_a_paste_that_is_too_long_is_said_to_be(writer):
    writer.paste("A line.\n" * 13_000, "left out.", "| ")
    assert writer.record.actions == ()


def test_what_is_typed_ahead_is_no_paste(player):
    os.write(player.device, b"1\rOne.\rTw")
    player.wait_for("skip.)", "| One.", "| Tw")
    player.enter("o.", "\n", "| ")
    assert player.finish_answer() == "One.\nTwo."


def test_a_paste_may_follow_what_is_typed_ahead(player):
    os.write(player.device, b"1\r\x1b[200~undo\r.\r\x1b[201~")
    player.wait_for("skip.)", "| undo", "| .", "| ")
    assert player.finish_answer() == "undo\n."


def test_a_paste_at_a_menu_makes_no_move_and_stays_on_the_screen(player):
    player.paste("1\n.\n2\n.\nMy words.", "My words.", REFUSAL, "\n> ")
    assert player.record.actions == ()
    player.paste("1\n", "skip.)", "| ")


def test_a_paste_is_no_reply_to_a_confirmation(writer):
    writer.enter("One.", "\n", "| ")
    writer.enter("undo", "(y/n) ")
    writer.paste("y\nundo\ny\n", "Nothing was changed.", "| ")
    assert writer.finish_answer() == "One.\ny\nundo\ny"
    writer.enter("undo", "(y/n) ")
    writer.paste("y\n2\n.\n", REFUSAL, "(y/n) ")
    assert len(writer.record.actions) == 1


def test_a_paste_at_a_field_of_one_line_is_refused(tmp_path):
    with Player(tmp_path, PLAY + " --real-cards") as player:
        player.wait_for("name all five: ")
        before = player.record
        player.paste("2D\n8H\nquit\n", REFUSAL)
        assert player.record == before


def test_a_paste_does_not_pass_the_keyboard(tmp_path):
    with Player(tmp_path, "play dream --seed 3 --seats human:Ada,human:Ben") as player:
        player.wait_for("looking. ")
        player.enter("", "\n> ")
        player.enter("1", "pass to Ben. ")
        player.paste("One.\n\nTwo.\n", REFUSAL, "pass to Ben. ")
        assert b"It is for Ben" not in player.screen


@pytest.mark.parametrize("keys", [["1\r\r\r1\r2"], ["1\r", *"\r" * 20]], ids=["ahead", "held"])
def test_keys_from_one_persons_move_do_not_act_for_the_next(tmp_path, keys):
    with Player(tmp_path, "play dream --seed 3 --seats human:Ada,human:Ben") as player:
        player.wait_for("looking. ")
        player.enter("", "\n> ")
        for key in keys:
            os.write(player.device, key.encode())
            time.sleep(0.03)
        player.wait_for("It is for Ben", "looking. ")
        player.enter("quit", "resume dream-1.txt")
        assert b"Ada secretly picked" not in player.screen


# At a signal, libedit signals its whole process group, and so would stop the tests.
@pytest.mark.parametrize("player", ["readline"], indirect=True)
@pytest.mark.parametrize("way", ["quit\n", "\x04", "SIGINT", "SIGTERM"])
def test_the_terminal_is_left_as_it_was_found(player, way):
    import termios

    assert player.is_bracketing
    if way.startswith("SIG"):
        player.signal_at_the_prompt(getattr(signal, way))
    else:
        os.write(player.device, way.encode())
    player.wait_for("resume s.txt", OFF)
    player.process.wait(60)
    assert not player.is_bracketing
    line_by_line = termios.ICANON | termios.ECHO
    assert termios.tcgetattr(player.device)[3] & line_by_line == line_by_line
