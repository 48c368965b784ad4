"""The example server, with two people in two browsers."""

import re
import sqlite3
import sys
from contextlib import closing

import httpx
from playwright.sync_api import expect

from cardrites import Record, dream
from tests.browser.clicking import click, free_port, serious_faults, serving, settled, take_a_step
from tests.support.helpers import ROOT
from tests.support.secrets import leaks


def test_two_people_and_a_bot_play_through_a_kill_and_learn_no_secret(browser, tmp_path):
    port, database = free_port(), tmp_path / "rooms.sqlite"
    start = [
        sys.executable,
        ROOT / "examples" / "server.py",
        "--port",
        port,
        "--database",
        database,
    ]
    pages, heard = (
        [browser.new_context(reduced_motion="reduce").new_page() for _ in range(2)],
        ([], []),
    )

    def record():
        with closing(sqlite3.connect(database)) as rooms:
            return Record.loads(rooms.execute("SELECT saved FROM rooms").fetchone()[0], dream.Game)

    def listen(seat, route):
        try:
            reply = route.fetch()
        except Exception:
            route.abort()
        else:
            heard[seat].append(reply.text())
            route.fulfill(response=reply)

    def play(steps):
        for _ in range(steps):
            if (seat := record().state.to_act) is None:
                return
            pages[seat].wait_for_selector("button.cr-card")
            assert take_a_step(pages[seat])
            for seat, page in enumerate(pages):
                texts = [page.content(), *heard[seat]]
                assert leaks("".join(texts), record(), seat) == []
                heard[seat].clear()

    with serving(start, port):
        pages[0].goto(f"http://127.0.0.1:{port}/")
        pages[0].fill("[name=seats]", "Ada, <b>Ben</b>, bot")
        assert serious_faults(pages[0]) == []
        pages[0].click("button")
        pages[0].wait_for_selector("a")
        links = pages[0].eval_on_selector_all("a", "all => all.map(link => link.href)")
        assert httpx.get(links[0][:-1] + "!", trust_env=False).status_code == 404
        for seat, (page, link) in enumerate(zip(pages, links, strict=True)):
            page.goto(link)
            page.route("**/seat/*", lambda route, _, seat=seat: listen(seat, route))
            settled(page)
        # Ben picks first, and only then is the server killed.
        assert take_a_step(pages[1])
        assert take_a_step(pages[1])
        expect(pages[1].locator(".cr-prompt")).to_contain_text("Waiting for Ada")
    click(pages[0], "button.cr-card")
    expect(pages[0].locator(".cr-banner")).to_contain_text(
        re.compile("did not get through|is lost")
    )
    with serving(start, port):
        play(2)
        assert len(record().actions) >= 3
        expect(pages[0].locator(".cr-board")).to_contain_text("<b>Ben</b>")
        assert serious_faults(pages[0]) == []
        play(16)
        if record().state.outcome is None and not record().state.seats[1].imploded:
            click(pages[1], "[data-do=resign]")
            click(pages[1], "[data-value=sure]")
            expect(pages[0].locator(".cr-log")).to_contain_text("<b>Ben</b> resigned")
        play(300)
        for page in pages:
            expect(page.locator(".cr-prompt")).to_contain_text("The game is over")
            page.unroute_all(behavior="ignoreErrors")
        news = httpx.get(f"{links[1]}/news", params={"since": "0.3"}, trust_env=False)
        assert (news.json()["events"][-1]["event"], leaks(news.text, record(), 1)) == ("ended", [])
