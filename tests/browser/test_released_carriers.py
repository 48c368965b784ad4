"""The example server and the static page of 0.2.0, unchanged, play both games on this package."""

import sys

import pytest
from playwright.sync_api import expect

from tests.browser.clicking import NODE_MODULES, box, free_port, serving, settled, take_a_step
from tests.carriers_0_2.build import build
from tests.support.helpers import ROOT

pytestmark = pytest.mark.xdist_group("released")


def play_to_the_end(page, game):
    settled(page)
    written = False
    while True:
        if not written and page.locator(box("world 1 question 1")).count():
            page.fill(box("world 1 question 1"), "On stilts.")
            written = True
        # Facing the challenges at once keeps the journey short.
        if written and page.locator("[data-value=face]").count():
            page.locator("[data-value=face]").dispatch_event("click")
            settled(page)
        elif not take_a_step(page):
            break
    ending = "The journey ended" if game == "starmaker" else "The game is over"
    expect(page.locator(".cr-prompt")).to_contain_text(ending)
    page.get_by_text("Read your journal").dispatch_event("click")
    book = page.frame_locator(".cr-book").locator("body")
    expect(book).to_contain_text("On stilts." if game == "starmaker" else "The reading for")


def test_the_server(browser, tmp_path):
    port = free_port()
    start = [sys.executable, ROOT / "tests" / "carriers_0_2" / "server.py", "--port", port]
    with (
        serving(start, port, cwd=tmp_path),
        browser.new_context(reduced_motion="reduce") as context,
    ):
        for game in ("dream", "starmaker"):
            page = context.new_page()
            page.goto(f"http://127.0.0.1:{port}/")
            page.select_option("[name=game]", game)
            page.fill("[name=seats]", "Ada, bot")
            page.click("button")
            page.click("a")
            play_to_the_end(page, game)


def test_the_static_page(browser, tmp_path):
    port = free_port()
    build(NODE_MODULES / "pyodide", tmp_path)
    start = [sys.executable, "-m", "http.server", port, "--bind", "127.0.0.1"]
    with (
        serving(start, port, cwd=tmp_path),
        browser.new_context(reduced_motion="reduce") as context,
    ):
        page = context.new_page()
        page.goto(f"http://127.0.0.1:{port}/")
        play_to_the_end(page, "dream")
        page.select_option("#game", "starmaker 1")
        page.click("#new")
        expect(page.locator(".cr-table h2")).to_have_text("Star Maker")
        play_to_the_end(page, "starmaker")
