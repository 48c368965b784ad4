"""Games with guides of their own are played to their ends by clicking."""

import pytest
from playwright.sync_api import expect

from cardrites import Record
from cardrites.hosting import Table
from examples.attic import Attic
from examples.hearts import Hearts
from tests.browser.clicking import PHONE, Mounted, serious_faults, take_a_step


@pytest.mark.parametrize("game", [Hearts(target=1), Attic()], ids=repr)
def test_it_is_played_to_its_end(browser, game):
    with browser.new_context(viewport=PHONE, reduced_motion="reduce") as context:
        mounted = Mounted(context, Table(Record(game, 1), follow=False))
        page = mounted.page
        assert serious_faults(page) == []
        while take_a_step(page):
            for area in page.locator("textarea").all():
                area.fill(f"Words for {area.get_attribute('name')}.")
        expect(page.locator(".cr-prompt")).to_contain_text("The game is over")
        if isinstance(game, Attic):
            page.get_by_text("Read your journal").click()
            book = page.frame_locator(".cr-book").locator("body")
            expect(book).to_contain_text("Words for find 6.")
            expect(book).to_contain_text("Words for letter.")
