"""`--browser` in a real browser: news of the save, and typing while a bot thinks."""

import shutil

import pytest
from playwright.sync_api import expect

from cardrites.hosting import Table
from tests.browser.clicking import all_kept, box, click, settled, turn_up_the_world
from tests.support.helpers import ROOT
from tests.support.processes import in_a_browser

ANSWER = box("world 1 question 1")
SLOW_GAME = """
import pathlib, time
import attrs
from cardrites import pages
from examples.hearts import Hearts, HeartsGuide

def thinker(view, actions, rng):
    while not pathlib.Path("go").exists():
        time.sleep(0.02)
    return actions[0]

class Guide(HeartsGuide):
    def bots(self):
        return {"thinker": thinker}

    def page(self, *given):
        page = super().page(*given)
        return attrs.evolve(page, parts=(*page.parts, pages.Field("plan", "Your plan?")))

class Slow(Hearts):
    guide = property(Guide)
"""


@pytest.fixture
def page(browser):
    with browser.new_context(reduced_motion="reduce") as context:
        yield context.new_page()


@pytest.mark.parametrize("found_by", ["poll", "write"])
def test_the_screen_names_the_copy_of_a_save_until_the_next_click(page, tmp_path, found_by):
    save = tmp_path / "s.txt"
    with in_a_browser("play starmaker --seed 1 --save s.txt", tmp_path) as (_, link):
        page.goto(link)
        settled(page)
        turn_up_the_world(page)
        in_an_editor = save.read_text()
        page.fill(ANSWER, "On stilts.")
        all_kept(page)
        if found_by == "poll":
            save.write_text(in_an_editor)
        else:
            save.write_text("A memo.\n" + save.read_text())
            page.fill(ANSWER, "On stilts, all day.")
        expect(page.locator(".cr-banner")).to_contain_text("s-copy-1.txt")
        lost = "On stilts." if found_by == "poll" else "A memo."
        assert lost in (tmp_path / "s-copy-1.txt").read_text()
        page.fill(box("world 1 question 2"), "More.")
        all_kept(page)
        assert "s-copy-1.txt" in page.inner_text(".cr-banner")
        click(page, "[data-do=hint]")
        assert page.inner_text(".cr-banner") == ""


@pytest.mark.parametrize("is_reply_late", [False, True])
def test_what_is_typed_while_a_bot_thinks_is_saved_at_once_and_stays(page, tmp_path, is_reply_late):
    (tmp_path / "slow.py").write_text(SLOW_GAME)
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    held = []

    def hold_the_bots_reply(route):
        if not held and '"advance"' in (route.request.post_data or ""):
            held.append((route, route.fetch()))
        else:
            route.continue_()

    line = "play slow:Slow --seed 1 --seats thinker,human,thinker,thinker --save s.txt"
    with in_a_browser(line, tmp_path) as (_, link):
        if is_reply_late:
            (tmp_path / "go").touch()
            page.route(link, hold_the_bots_reply)
        with page.expect_request(lambda request: '"advance"' in (request.post_data or "")):
            page.goto(link)
        while is_reply_late and not held:
            page.wait_for_timeout(20)
        page.fill(box("plan"), "Duck.")
        all_kept(page)
        assert "> Duck." in (tmp_path / "s.txt").read_text()
        assert page.get_attribute(".cr-screen", "aria-busy")
        (tmp_path / "go").touch()
        for route, response in held:
            route.fulfill(response=response)
        settled(page)
        assert page.input_value(box("plan")) == "Duck."
        assert page.locator("[data-do=select]").count()
        page.fill(box("plan"), "Duck, then shoot.")
        all_kept(page)
    saved = (tmp_path / "s.txt").read_text()
    assert (saved.count("Duck"), "> Duck, then shoot." in saved) == (1, True)


def test_a_finished_game_is_kept_and_played_again_and_a_tab_that_is_left_says_what_to_do(
    page, tmp_path
):
    with in_a_browser("play dream --seed 1 --seats human:Ada,random", tmp_path) as (_, link):
        page.goto(link)
        click(page, "[data-do=resign]")
        click(page, "[data-value=sure]")
        page.fill(box("response"), "Next time.")
        page.get_by_text("Play again").click()
        expect(page.locator(".cr-prompt")).to_contain_text("Which card will you show?")
        expect(page.locator(".cr-banner")).to_contain_text("dream-2.txt")
    old, new = (Table.restore((tmp_path / f"dream-{n}.txt").read_text()) for n in (1, 2))
    assert (old.writing(0)["response"], new.writing(0)) == ("Next time.", {})
    assert (new.names(), new.people, new.record.lines) == (old.names(), (0,), ())
    click(page, "button.cr-card")
    expect(page.locator(".cr-banner")).to_contain_text("run cardrites resume")
    assert "again" not in page.inner_text(".cr-banner")
