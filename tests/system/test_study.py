"""One command regenerates the study's page, and goes on after a kill."""

import os
import re
import signal
import subprocess
import sys
import time

import pytest

from tests.support.helpers import ROOT
from tests.support.processes import run_python

PAGE = (ROOT / "docs" / "study.md").read_text("utf-8")
SCRIPT = ROOT / "examples" / "study.py"


@pytest.fixture(autouse=True)
def no_windows(monkeypatch):
    monkeypatch.setenv("MPLBACKEND", "agg")


def study_in(folder, options):
    """Copy the page without its tables, and return the arguments that fill them in."""
    folder.mkdir(exist_ok=True)
    (folder / "study.md").write_text(re.sub(r"(?m)^\|.*\n", "", PAGE), "utf-8")
    places = ["--docs", folder, "--checkpoints", folder / "kept"]
    return [SCRIPT, *places, "--jobs", "2", *options.split()]


def kill_once_it_keeps(folder, name, arguments):
    with subprocess.Popen([sys.executable, *arguments], start_new_session=True) as process:
        while not any(path.read_bytes().count(b"\n") > 1 for path in folder.rglob(name)):
            assert process.poll() is None
            time.sleep(0.01)
        os.killpg(process.pid, signal.SIGKILL)
    assert process.returncode == -signal.SIGKILL


def test_the_study_regenerates_every_table_and_plot_of_its_page(tmp_path):
    listed = run_python(SCRIPT, "--help").stdout.split("of:")[-1].split("--docs")[0]
    sections = re.findall(r"\w+", listed)
    # Building its tree takes a minute, at any scale.
    sections.remove("small_dream")
    run_python(*study_in(tmp_path, f"--scale 0.001 --only {' '.join(sections)}"), check=True)
    expected = re.sub(r"(<!-- small dream -->\n\n)(\|.*\n)*", r"\1", PAGE)

    def outline(text):
        return re.sub(r"[-+]?(\d[\d,.]*|inf|nan)%?", "#", text)

    assert outline((tmp_path / "study.md").read_text("utf-8")) == outline(expected)
    assert {path.name for path in (tmp_path / "images").iterdir()} == set(
        re.findall(r"images/([^)]+)", PAGE)
    )


def test_a_study_that_is_killed_ends_equal_to_an_unbroken_one(tmp_path):
    whole, broken = tmp_path / "whole", tmp_path / "broken"
    options = "--scale 0.004 --only winnable solo forced_cards"
    run_python(*study_in(whole, options), check=True)

    arguments = study_in(broken, options)
    kill_once_it_keeps(broken, "solo-expert.jsonl", arguments)
    run_python(*arguments, check=True)
    assert (broken / "study.md").read_bytes() == (whole / "study.md").read_bytes()
