"""However carelessly one plays, every word ends up in the save, once, under its own question."""

from tests.browser.careless import check_every_word_is_kept, play_carelessly
from tests.browser.clicking import LAPTOP, settled, turn_up_the_world
from tests.support.processes import in_a_browser


def two_tabs(context, link):
    first = context.new_page()
    first.goto(link)
    settled(first)
    turn_up_the_world(first)
    second = context.new_page()
    second.goto(link)
    settled(second)
    return [first, second]


def test_with_the_command(browser, tmp_path):
    with (
        in_a_browser("play starmaker --seed 1", tmp_path) as (_, link),
        browser.new_context(viewport=LAPTOP) as context,
    ):
        typed = play_carelessly(two_tabs(context, link), seed=1, deeds=120, reloads=6)
    check_every_word_is_kept(typed, (tmp_path / "starmaker-1.txt").read_text("utf-8"))
