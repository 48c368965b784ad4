"""The example server, with two people in two browsers."""

import re
import signal
import socket
import sqlite3
import sys
import threading
from contextlib import closing

import httpx
import pytest
import uvicorn
from playwright.sync_api import expect

from examples.server import MOST_BYTES, Rooms, make_app, restore
from tests.browser.clicking import (
    MARKUP,
    PHONE,
    all_kept,
    box,
    click,
    free_port,
    serious_faults,
    serving,
    settled,
    take_a_step,
    turn_up_the_world,
)
from tests.support.helpers import ROOT
from tests.support.secrets import leaks


def fill_in_the_lobby(page, address, game, seats, clock=""):
    page.goto(address)
    page.select_option("[name=game]", game)
    for row in range(1, 7 if game == "dream" else 2):
        seat = seats[row - 1] if row <= len(seats) else ""
        if seat in ("", "heuristic", "expert"):
            page.select_option(f"[name=seat{row}]", seat)
        else:
            page.select_option(f"[name=seat{row}]", "person")
            page.fill(f"[name=name{row}]", seat)
    if clock:
        page.select_option("[name=clock]", clock)


def open_room(page, address, game, seats, clock=""):
    """Make a room in the lobby, and return its people's links.

    A seat is "heuristic", "expert" or a person's name.
    """
    fill_in_the_lobby(page, address, game, seats, clock)
    page.get_by_role("button", name="Make a room").click()
    page.wait_for_url("**/room/*")
    return page.eval_on_selector_all("li a", "all => all.map(link => link.href)")


def fits(page):
    return page.evaluate(
        "(({scrollWidth, scrollHeight}) => scrollWidth <= innerWidth"
        " && scrollHeight <= innerHeight)(document.documentElement)"
    )


@pytest.fixture
def site(tmp_path):
    """Serve from this process, so that a test can set the time."""
    rooms = Rooms(tmp_path / "rooms.sqlite", now=lambda: 0)
    server = uvicorn.Server(uvicorn.Config(make_app(rooms), log_config=None, ws="none"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/", rooms
        server.should_exit = True
        thread.join()


@pytest.fixture
def phone(browser, site):
    with browser.new_context(viewport=PHONE, reduced_motion="reduce") as context:
        yield context


def test_the_lobby_fits_a_phone_keeps_a_refused_form_and_makes_one_room(phone, site):
    (address, rooms), page = site, phone.new_page()
    fill_in_the_lobby(page, address, "dream", [MARKUP, MARKUP, "Bot", "expert", "", "heuristic"])
    assert (fits(page), serious_faults(page)) == (True, [])
    page.click("button")
    expect(page.get_by_role("alert")).to_contain_text("two people have the same name")
    expect(page.locator("[name=name1]")).to_have_value(MARKUP)
    page.fill("[name=name2]", "Ben, Jr.")
    page.click("button")
    expect(page.locator("li")).to_have_text(
        [re.compile(f"^{re.escape(start)}") for start in (MARKUP, "Ben, Jr. http", "Bot http")]
        + [re.compile("is a bot")] * 2
    )
    links = page.locator("li a").all_inner_texts()
    page.reload()
    assert page.locator("li a").all_inner_texts() == links
    assert rooms.run("SELECT count(*) FROM rooms") == [(1,)]
    assert (fits(page), serious_faults(page)) == (True, [])
    page.goto(links[0])
    settled(page)
    assert (page.title(), fits(page)) == (f"{MARKUP} · Dream into the Void", True)
    page.goto(links[0][:-1])
    expect(page.locator("main")).to_contain_text("This link leads to no seat")
    assert serious_faults(page) == []


def test_a_late_person_sees_that_a_bot_has_their_seat_and_takes_it_back(phone, site):
    (address, rooms), time = site, [0]
    rooms.now = lambda: time[0]
    ada, ben = phone.new_page(), phone.new_page()
    links = open_room(ada, address, "dream", ["Ada", MARKUP], clock="60")
    for page, link in zip((ada, ben), links, strict=True):
        page.goto(link)
        settled(page)
    assert take_a_step(ada)
    assert take_a_step(ada)
    time[0] = 45
    expect(ben.get_by_role("timer")).to_have_text("Your turn: 15 s left.")
    time[0] = 60
    expect(ada.locator("#clock-bar")).to_contain_text(f"A bot is playing for {MARKUP}.")
    expect(ben.locator("#clock-bar")).to_contain_text("a bot is playing for you")
    assert (fits(ben), serious_faults(ben)) == (True, [])
    ben.get_by_role("button", name="Take my seat back").click()
    for page in (ada, ben):
        expect(page.locator("#clock-bar [role=status]")).to_be_empty()


def test_a_text_too_long_to_send_is_held_with_the_reason(phone, site):
    page = phone.new_page()
    page.goto(*open_room(page, site[0], "starmaker", ["Ada"]))
    settled(page)
    turn_up_the_world(page)
    answer = page.locator(box("world 1 question 1"))
    # Each of these takes six bytes in JSON.
    answer.evaluate(
        """(box, length) => {
          box.value = "\\x01".repeat(length);
          box.dispatchEvent(new Event("input", { bubbles: true }));
        }""",
        MOST_BYTES // 6 + 1,
    )
    expect(page.locator(".cr-banner")).to_contain_text("at most 4,000,000 bytes")
    answer.fill("On stilts.")
    all_kept(page)
    assert "On stilts." in site[1].run("SELECT saved FROM rooms")[0][0]


class WatchedRoom:
    """Plays a room through its people's browsers, and checks all that each one is sent."""

    def __init__(self, database, pages):
        self.database, self.pages = database, pages
        self.heard = [[] for _ in pages]

    def table(self):
        with closing(sqlite3.connect(self.database)) as rooms:
            return restore(rooms.execute("SELECT saved FROM rooms").fetchone()[0])

    def record(self):
        return self.table().record

    def listen(self, seat, route):
        try:
            reply = route.fetch()
        except Exception:
            route.abort()
        else:
            self.heard[seat].append(reply.text())
            route.fulfill(response=reply)

    def play(self, steps):
        for _ in range(steps):
            # The bot moves when a page asks for that.
            while self.table().pending:
                self.pages[0].wait_for_timeout(50)
            if (seat := self.record().state.to_act) is None:
                return
            self.pages[seat].wait_for_selector("button.cr-card")
            assert take_a_step(self.pages[seat])
            for seat, page in enumerate(self.pages):
                texts = [page.content(), *self.heard[seat]]
                assert leaks("".join(texts), self.record(), seat) == []
                self.heard[seat].clear()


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
    pages = [browser.new_context(reduced_motion="reduce").new_page() for _ in range(2)]
    room = WatchedRoom(database, pages)
    record, play = room.record, room.play

    with serving(start, port):
        seats = ["Ada", "<b>Ben</b>", "heuristic"]
        links = open_room(pages[0], f"http://127.0.0.1:{port}/", "dream", seats)
        assert httpx.get(links[0][:-1] + "!", trust_env=False).status_code == 404
        for seat, (page, link) in enumerate(zip(pages, links, strict=True)):
            page.goto(link)
            page.route("**/seat/*", lambda route, _, seat=seat: room.listen(seat, route))
            settled(page)
        # Ben picks first, and only then is the server killed.
        assert take_a_step(pages[1])
        assert take_a_step(pages[1])
        expect(pages[1].locator(".cr-prompt")).to_contain_text("Waiting for Ada")
    expect(pages[1].locator(".cr-banner")).to_contain_text("The connection is lost")
    click(pages[0], "button.cr-card")
    expect(pages[0].locator(".cr-banner")).to_contain_text(
        re.compile("did not get through|is lost")
    )
    with serving(start, port) as server:
        expect(pages[1].locator(".cr-banner")).to_contain_text("The connection is back")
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
        # A server that hangs refuses no connection, so only the page's own time-out shows it.
        server.send_signal(signal.SIGSTOP)
        expect(pages[0].locator(".cr-banner")).to_contain_text("The connection is lost")
        server.send_signal(signal.SIGCONT)
        expect(pages[0].locator(".cr-banner")).to_contain_text("The connection is back")
        for page in pages:
            page.context.close()
