"""`--browser` serves the table to whoever has its link, with the terminal's saves."""

import os
import shutil
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

from cardrites import Record, starmaker
from cardrites.cli import main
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
def test_a_save_that_was_played_on_elsewhere_is_followed_and_ctrl_c_says_how_to_go_on(
    client, tmp_path
):
    command("play starmaker --seed 1 --save s.txt", "", tmp_path)
    with in_a_browser("resume s.txt", tmp_path, preexec_fn=hear_signals) as (process, link):
        command("resume s.txt", "2\nTheirs.\n.\n", tmp_path)
        client.post(link, json={"do": "write", "value": KEY, "text": "Mine."})
        process.send_signal(signal.SIGINT)
        assert process.stdout.read().endswith("cardrites resume s.txt --browser\n")
        assert (process.wait(60), process.stderr.read()) == (130, "cardrites: interrupted\n")
    assert writing(tmp_path / "s.txt") == {"world 1 question 2": "Theirs.", KEY: "Mine."}


def test_two_commands_that_write_to_one_save_at_once_lose_no_text(tmp_path):
    def write(link, numbers):
        with httpx.Client(trust_env=False) as client:
            for number in numbers:
                request = {"do": "write", "value": f"world 1 note {number}", "text": str(number)}
                assert client.post(link, json=request).json()["text"] == str(number)

    command("play starmaker --seed 1 --save s.txt", "", tmp_path)
    with (
        in_a_browser("resume s.txt", tmp_path) as (_, one),
        in_a_browser("resume s.txt", tmp_path) as (_, other),
        ThreadPoolExecutor(2) as pool,
    ):
        list(pool.map(write, [one, other], [range(1, 61), range(61, 121)]))
    assert sorted(map(int, writing(tmp_path / "s.txt").values())) == list(range(1, 121))
    assert [path.name for path in tmp_path.iterdir()] == ["s.txt"]


SLOW_GAME = """
import pathlib, time
from cardrites import pages
from examples.hearts import Hearts, HeartsGuide

def thinker(view, actions, rng):
    pathlib.Path("thinking").touch()
    time.sleep(600)

class Guide(HeartsGuide):
    def bots(self):
        return {"thinker": thinker}

class Slow(Hearts):
    guide = property(Guide)
"""


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_while_a_bot_thinks_writing_is_taken_and_one_ctrl_c_is_enough(client, tmp_path):
    (tmp_path / "slow.py").write_text(SLOW_GAME)
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    line = "play slow:Slow --seats thinker,human,thinker,thinker --save s.txt"
    with in_a_browser(line, tmp_path, preexec_fn=hear_signals) as (process, link):
        while not (tmp_path / "thinking").exists():
            with suppress(httpx.ReadTimeout):
                client.post(link, json={"do": "advance"}, timeout=0.5)
        assert client.post(link, json={"do": "write", "value": "a", "text": "Hi."}).json()["text"]
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
    assert "> Hi." in (tmp_path / "s.txt").read_text()


@pytest.mark.skipif(os.name != "posix", reason="needs file modes")
def test_the_browser_is_given_a_private_file_in_place_of_the_link(tmp_path):
    opener = tmp_path / "opener.sh"
    opener.write_text('#!/bin/sh\necho "$1" > given.tmp; mv given.tmp given\n')
    opener.chmod(0o755)
    with in_a_browser("play dream", tmp_path, opener=str(opener)) as (_, link):
        while not (tmp_path / "given").exists():
            time.sleep(0.05)
        redirect = Path((tmp_path / "given").read_text().strip().removeprefix("file://"))
        assert (link in redirect.read_text(), redirect.stat().st_mode & 0o077) == (True, 0)


def test_a_fault_in_an_authors_guide_is_named_with_its_line(client, tmp_path):
    source = "from cardrites import pages\nfrom examples.attic import Attic\n"
    source += "class Guide(pages.Guide):\n    def page(self, situation):\n        return 1 / 0\n"
    source += "class Mine(Attic):\n    guide = property(Guide)\n"
    (tmp_path / "mine.py").write_text(source)
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    with in_a_browser("play mine:Mine", tmp_path) as (_, link):
        reply = client.post(link, json={})
    assert (reply.status_code, reply.text.endswith("mine.py, line 5)")) == (500, True)


def test_serving_does_not_look_up_the_machines_name(tmp_path, monkeypatch, capsys):
    monkeypatch.delattr("socket.getfqdn")
    monkeypatch.setattr("webbrowser.open", lambda link: True)
    monkeypatch.setattr("socketserver.BaseServer.serve_forever", lambda server: None)
    main(["play", "starmaker", "--browser", "--save", str(tmp_path / "s.txt")])
    assert "http://127.0.0.1:" in capsys.readouterr().out
