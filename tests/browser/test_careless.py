"""However carelessly one plays, every word ends up in the save, once, under its own question."""

import sqlite3
from contextlib import closing

from tests.browser.careless import check_every_word_is_kept, play_carelessly, two_tabs
from tests.browser.clicking import LAPTOP, PHONE
from tests.browser.test_server import open_room
from tests.browser.test_server import site as site
from tests.support.processes import in_a_browser


def test_with_the_command(browser, tmp_path):
    with (
        in_a_browser("play starmaker --seed 1", tmp_path) as (_, link),
        browser.new_context(viewport=LAPTOP) as context,
    ):
        typed = play_carelessly(two_tabs(context, link), seed=1, deeds=100, reloads=6)
    check_every_word_is_kept(typed, (tmp_path / "starmaker-1.txt").read_text("utf-8"))


def test_on_the_example_server(browser, site, tmp_path):
    with browser.new_context(viewport=PHONE) as context:
        (link,) = open_room(context.new_page(), site[0], "starmaker", ["Ada"])
        typed = play_carelessly(two_tabs(context, link), seed=2, deeds=100, reloads=6)
    with closing(sqlite3.connect(tmp_path / "rooms.sqlite")) as rooms:
        check_every_word_is_kept(typed, rooms.execute("SELECT saved FROM rooms").fetchone()[0])
