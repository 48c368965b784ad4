"""Files of unusual kinds and names, and writes that are cut short."""

import os
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from cardrites import Record, bots, dream, lab
from cardrites.cli import main
from tests.support.processes import run_python

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs named pipes and signals")


@pytest.mark.parametrize(
    "line", ["journal journey.txt -o pipe --force", "journal journey.txt -o pipe", None]
)
def test_a_named_pipe_is_written_to_and_stays_a_pipe(run, line):
    os.mkfifo("pipe")
    with ThreadPoolExecutor(1) as reader:
        read = reader.submit(Path("pipe").read_text)
        run(line) if line else lab.simulate(dream.Game(), bots.random, games=1).to_csv("pipe")
        assert read.result(20).startswith("# Star Maker" if line else "game,seed")
    assert Path("pipe").is_fifo()


def test_the_longest_name_can_be_saved(tmp_path):
    path = tmp_path / ("夢" * 82 + ".csv")
    lab.simulate(dream.Game(), bots.random, games=1).to_csv(path)
    assert list(tmp_path.iterdir()) == [path]


def test_what_a_kill_in_mid_save_leaves_goes_on_resume(run):
    Path(".journey.txt.mine.tmp").touch()
    before = set(Path().iterdir())
    script = (
        "import os; from cardrites import Record, starmaker\n"
        "os.fsync = lambda _: os.kill(os.getpid(), 9)\n"
        "Record(starmaker.Game()).save('journey.txt')"
    )
    assert run_python("-c", script).returncode == -9
    assert len(set(Path().iterdir()) - before) == 1
    run("resume journey.txt")
    assert set(Path().iterdir()) == before


def test_the_folder_is_synced_after_the_file_has_its_name(tmp_path, monkeypatch):
    synced = []

    def note(handle):
        synced.append((stat.S_ISDIR(os.fstat(handle).st_mode), (tmp_path / "s.txt").exists()))

    monkeypatch.setattr(os, "fsync", note)
    Record(dream.Game()).save(tmp_path / "s.txt")
    assert synced == [(False, False), (True, True)]


@pytest.mark.parametrize(
    "line", ["print -o loop", "print -o loop --force", "resume loop", "simulate dream --csv loop"]
)
def test_a_loop_of_links_is_named(run, line):
    Path("loop").symlink_to("loop")
    assert "loop: Too many levels of symbolic links" in run(line, code=1)


def test_a_closed_output_is_named(monkeypatch, capsys):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", None)
        assert main(["pack", "dream"]) == 1
    assert "standard output is closed" in capsys.readouterr().err


def test_a_save_that_moves_to_another_folder_still_finds_its_pack(run):
    Path("mine.toml").write_text('format = 2\npartial = true\nprologue = "It rains music."')
    Path("sub").mkdir()
    run("play starmaker --pack mine.toml --seed 1", "save sub/moved.txt\ntitle Far Out\n")
    assert "It rains music." in run("journal sub/moved.txt")


def test_save_explains_a_missing_name_and_an_unknown_home_folder(run):
    told = run("play dream --seed 1", "save\nsave ~no-such-user/game.txt\n")
    assert "type save FILE" in told
    assert "no-such-user" in told.partition("> save ~no-such-user/game.txt")[2]


@pytest.mark.skipif(os.name != "posix", reason="needs /dev/stdout")
def test_writing_to_standard_output_adds_to_a_log_that_it_is_redirected_to(tmp_path):
    log = tmp_path / "log"
    log.write_text("Before.\n")
    script = (
        "from cardrites import bots, dream, lab\n"
        "lab.simulate(dream.Game(), bots.random, games=2, seed=1).to_csv('/dev/stdout')\n"
        "print('After.')"
    )
    with log.open("a") as stream:
        subprocess.run([sys.executable, "-c", script], stdout=stream, check=True)
    lines = log.read_text().splitlines()
    assert (lines[0], len(lines), lines[-1]) == ("Before.", 5, "After.")
