"""`--browser` serves the table to whoever has its link, with the terminal's saves."""

import os
import shutil
import signal
from pathlib import Path

import httpx
import pytest

from cardrites import Record, starmaker
from cardrites.hosting import Table
from tests.support.helpers import ROOT
from tests.support.processes import command, hear_signals, in_a_browser

pytestmark = pytest.mark.slow
KEY = "world 1 question 1"


@pytest.fixture
def client():
    with httpx.Client(trust_env=False) as client:
        yield client


def writing(path):
    return dict(Table.restore(Path(path).read_bytes(), follow=False).writing(0))


def test_only_the_secret_link_is_answered_and_bad_requests_are_refused(client, tmp_path):
    with in_a_browser("play dream", tmp_path) as (_, link):
        root, secret = link.rstrip("/").rsplit("/", 1)
        assert (root.startswith("http://127.0.0.1:"), len(secret)) == (True, 32)
        assert "mount" in client.get(link).text
        for path in ("", "table.js", secret[:-1] + "!/", f"{secret}/dream-1.txt"):
            assert client.get(f"{root}/{path}").status_code == 404
        assert client.post(root, json={"do": "save"}).status_code == 404
        for body in (b"[]", b"\xff", b"[" * 100_000):
            assert client.post(link, content=body).status_code == 400
        assert len(client.post(link, json={"do": "poll"}).content) < 300


def test_typing_survives_a_kill_and_an_edit_of_the_file_is_taken_up(client, tmp_path):
    save = tmp_path / "starmaker-1.txt"
    with in_a_browser("play starmaker --seed 1", tmp_path) as (_, link):
        client.post(link, json={"do": "write", "value": KEY, "text": "Teh sea."})
        save.write_text(save.read_text("utf-8").replace("Teh", "The"), "utf-8")
        assert "The sea." in client.post(link, json={"panel": "book"}).json()["html"]
        client.post(link, json={"do": "write", "value": "title", "text": "Far"})
    assert writing(save) == {"title": "Far", KEY: "The sea."}
    command("resume starmaker-1.txt", "1\n.\n", tmp_path)
    assert Record.load(save, starmaker.Game).state.answers == 1


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_a_save_that_was_played_on_elsewhere_is_left_and_ctrl_c_says_how_to_go_on(client, tmp_path):
    command("play starmaker --seed 1 --save s.txt", "", tmp_path)
    with in_a_browser("resume s.txt", tmp_path, preexec_fn=hear_signals) as (process, link):
        command("resume s.txt", "2\nTheirs.\n.\n", tmp_path)
        client.post(link, json={"do": "write", "value": KEY, "text": "Mine."})
        process.send_signal(signal.SIGINT)
        assert process.stdout.read().endswith("cardrites resume s-1.txt --browser\n")
        assert (process.wait(60), process.stderr.read()) == (130, "cardrites: interrupted\n")
    assert writing(tmp_path / "s.txt") == {"world 1 question 2": "Theirs."}
    assert writing(tmp_path / "s-1.txt") == {KEY: "Mine."}


def test_a_fault_in_an_authors_guide_is_named_with_its_line(client, tmp_path):
    source = "from cardrites import pages\nfrom examples.attic import Attic\n"
    source += "class Guide(pages.Guide):\n    def page(self, situation):\n        return 1 / 0\n"
    source += "class Mine(Attic):\n    guide = property(Guide)\n"
    (tmp_path / "mine.py").write_text(source)
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    with in_a_browser("play mine:Mine", tmp_path) as (_, link):
        reply = client.post(link, json={})
    assert (reply.status_code, reply.text.endswith("mine.py, line 5)")) == (500, True)
