"""The static page, which runs the wheel on Pyodide."""

import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from cardrites import Record, dream, starmaker
from examples.browser.build import build
from tests.browser.clicking import (
    MARKUP,
    NODE_MODULES,
    all_kept,
    box,
    click,
    free_port,
    serious_faults,
    serving,
    settled,
    take_a_step,
)
from tests.support.processes import command
from tests.support.secrets import leaks

pytestmark = pytest.mark.xdist_group("page")


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    site, port = tmp_path_factory.mktemp("site"), free_port()
    build(NODE_MODULES / "pyodide", site)
    with serving(
        [sys.executable, "-m", "http.server", port, "--bind", "127.0.0.1"], port, cwd=site
    ):
        yield f"http://127.0.0.1:{port}/"


@pytest.fixture
def page(browser, address):
    with browser.new_context(
        viewport={"width": 360, "height": 740}, reduced_motion="reduce"
    ) as context:
        page = context.new_page()
        page.goto(address)
        settled(page)
        yield page


def kept(page, game):
    return Record.loads(page.evaluate("localStorage.getItem('cardrites')"), game)


def opened(page, path, title):
    page.set_input_files("#file", path)
    expect(page.locator(".cr-table")).to_contain_text(title)
    settled(page)


def play_to_the_end(page, game):
    while take_a_step(page):
        assert leaks(page.content(), kept(page, game), 0) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert kept(page, game).state.outcome is not None
    assert serious_faults(page) == []


def test_dream_from_the_command_is_played_to_its_end_by_keyboard_and_clicks(page, tmp_path):
    command("play dream --seed 3 --players 3 --seats human:Ada,heuristic,random", "", tmp_path)
    opened(page, tmp_path / "dream-1.txt", "Iris")
    page.locator("button.cr-card").first.focus()
    for _ in range(2):
        page.keyboard.press("Enter")
        settled(page)
    assert str(kept(page, dream.Game).actions[0]).startswith("show")
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        assert serious_faults(page) == []
    play_to_the_end(page, dream.Game)
    expect(page.locator(".cr-board")).to_contain_text("The reading for you")


def test_the_page_answers_while_a_bot_thinks(page, tmp_path):
    command("play dream --seed 3 --seats human,ismcts", "", tmp_path)
    page.evaluate("document.querySelector('.cr-table').remove()")
    opened(page, tmp_path / "dream-1.txt", "Nyx")
    take_a_step(page)
    page.locator("[data-do=move]").click()
    page.select_option("#game", "dream 6")
    assert page.evaluate("!!document.querySelector('.cr-screen[aria-busy]')")
    settled(page)


def test_star_maker_survives_a_reload_goes_to_the_command_and_is_played_to_its_end(page, tmp_path):
    page.select_option("#game", "starmaker 1")
    page.click("#new")
    expect(page.locator(".cr-table h2")).to_have_text("Star Maker")
    for turned in range(5):
        assert page.locator(".cr-omen").count() == turned
        click(page, "[data-value^='turn up']")
    page.fill(box("world 1 question 1"), "A draft.")
    page.fill(box("world 1 question 2"), MARKUP)
    click(page, "[data-value='answer 2']")
    assert page.input_value(box("world 1 question 1")) == "A draft."
    assert serious_faults(page) == []
    page.reload()
    settled(page)
    assert page.input_value(box("world 1 question 2")) == MARKUP
    assert (page.title(), page.locator(".cr-table img, .cr-table b").count()) == ("cardrites", 0)
    page.fill(box("world 1 question 2"), "Mended.")
    all_kept(page)
    with page.expect_download() as download:
        page.click("#save")
    save = tmp_path / "save.txt"
    save.write_bytes(Path(download.value.path()).read_bytes())
    command("resume save.txt", "3\nFrom the terminal.\n.\n", tmp_path)
    page.on("dialog", lambda dialog: dialog.accept())
    opened(page, save, "From the terminal.")
    play_to_the_end(page, starmaker.Game)
    answers = starmaker.journal(kept(page, starmaker.Game)).chapters[0].answers
    assert [text for _, text in answers] == ["Mended.", "From the terminal.", "A draft."]
