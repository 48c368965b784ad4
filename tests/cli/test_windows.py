"""The editor and the printed commands, as Windows needs them. Other systems pretend to be it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from cardrites import Record, starmaker
from cardrites.cli.console import Console

EDIT = "1\nOne.\n.\nedit\n"
# Notepad may save with a byte-order mark, and with CRLF line ends.
EDITOR = r"""
import sys
with open(sys.argv[-1], "w", encoding="utf-8-sig", newline="\r\n") as file:
    print("Caf\xe9", *sys.argv[1:-1], sep="\n", file=file)
"""


@pytest.fixture(autouse=True)
def windows(monkeypatch):
    monkeypatch.setattr("cardrites.cli.editor._ON_WINDOWS", True)
    monkeypatch.setattr("cardrites.cli.suggestions._ON_WINDOWS", True)
    monkeypatch.delenv("VISUAL", raising=False)
    monkeypatch.delenv("EDITOR", raising=False)


def install(path, source):
    """Make a program that runs some Python, and return its path."""
    path.parent.mkdir(exist_ok=True)
    script = path.with_name("program.py")
    script.write_text(source)
    if os.name == "nt":
        path = path.with_suffix(".cmd")
        path.write_text(f'@"{sys.executable}" "{script}" %*\n')
    else:
        path.write_text(f'#!/bin/sh\nexec "{sys.executable}" "{script}" "$@"\n')
        path.chmod(0o755)
    return path


def answer_after_editing(run):
    told = run("play starmaker --seed 42 --save s.txt", EDIT)
    assert "Kept." in told
    notes = Record.load("s.txt", starmaker.Game).notes
    return next(note.text for note in notes if note.label == "question 1")


@pytest.mark.parametrize(
    ("setting", "answer"),
    [
        ('"{}"', "Café"),
        ("{}", "Café"),
        (r'"{}" --wait C:\O#Neil\it', "Café\n--wait\nC:\\O#Neil\\it"),
        ('"{}" --user=O\'Neil', "Café\n--user=O'Neil"),
    ],
)
def test_the_editors_path_may_have_spaces(run, tmp_path, monkeypatch, setting, answer):
    editor = install(tmp_path / "Program Files" / "editor", EDITOR)
    monkeypatch.setenv("EDITOR", setting.format(editor))
    assert answer_after_editing(run) == answer


@pytest.mark.parametrize("setting", [None, "", " "])
def test_notepad_is_the_default(run, tmp_path, monkeypatch, setting):
    notepad = install(tmp_path / "programs" / "notepad", EDITOR)
    monkeypatch.setenv("PATH", str(notepad.parent), prepend=os.pathsep)
    if setting is not None:
        monkeypatch.setenv("EDITOR", setting)
    assert answer_after_editing(run) == "Café"


def test_the_classic_console_has_its_escape_codes_turned_on_before_it_is_cleared(
    monkeypatch, capsys
):
    with monkeypatch.context() as patch:
        patch.setenv("TERM", "")
        patch.setattr("sys.stdout.isatty", lambda: True)
        patch.setattr("sys.platform", "win32")
        patch.setattr("os.system", lambda command: print("turned on", end=""))
        Console().clear()
    assert capsys.readouterr().out.startswith("turned on\x1b[H\x1b[2J")


def test_other_systems_have_no_default(run, monkeypatch):
    monkeypatch.setattr("cardrites.cli.editor._ON_WINDOWS", False)
    assert "variable EDITOR to your editor" in run("play starmaker --seed 42", EDIT)


def test_an_unclosed_quote_is_named(run, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setenv("EDITOR", r'"C:\Program Files\editor')
    assert "Nothing was changed (No closing quotation)" in run("play starmaker --seed 42", EDIT)


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("rêve-1.txt", "rêve-1.txt"),
        ("My Game.txt", '"My Game.txt"'),
        ("Ada's.txt", '"Ada\'s.txt"'),
        ("R&D^(1).txt", '"R&D^(1).txt"'),
        ("100%.txt", '"100%.txt"'),
        ("%OS%.txt", '"%OS"%".txt"'),
    ],
)
def test_a_printed_command_can_be_pasted_into_cmd(run, name, printed):
    play, command = f'play starmaker --save "{name}"', f"cardrites resume {printed}"
    assert run(play).endswith(command)
    assert run(play, code=1).endswith(command)
    if os.name == "nt":
        pasted = f'"{sys.executable}" -m {command}'
        resumed = subprocess.run(pasted, shell=True, input=b"title Pasted\n", capture_output=True)
        assert "Pasted" in Path(name).read_text("utf-8"), resumed.stderr
