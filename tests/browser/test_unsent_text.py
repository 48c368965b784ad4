"""Text whose write fails is kept once, whole, and for its own writer alone."""

import json

import pytest
from playwright.sync_api import expect

from cardrites import Record, dream
from cardrites.hosting import Table
from examples.attic import Attic
from tests.browser.clicking import Mounted, all_kept, box, click, settled

FIND = "find 1"
SECRET = "Ada's secret."


@pytest.fixture
def context(browser):
    with browser.new_context(reduced_motion="reduce") as context:
        context.on("dialog", lambda dialog: dialog.accept())
        yield context


def attic(context, text=""):
    return Mounted(context, Table(Record(Attic(), 1), follow=False).write(0, FIND, text))


def write(page, key, text):
    page.fill(box(key), text)
    page.evaluate("table.flush()")


@pytest.mark.parametrize("reload", [False, True])
@pytest.mark.parametrize("fault", ["request", "reply"])
def test_a_word_that_is_mended_after_a_write_was_lost_is_kept_once(context, fault, reload):
    mounted = attic(context, "She")
    page, mounted.loses = mounted.page, fault
    write(page, FIND, "She hid teh key.")
    write(page, FIND, "She hid the key.")
    if reload:
        page.reload()
        settled(page)
    mounted.loses = None
    assert page.evaluate("table.flush()")
    assert mounted.table.writing(0)[FIND] == page.input_value(box(FIND)) == "She hid the key."
    assert page.inner_text(".cr-banner") == ""


def test_typing_on_beside_another_screens_text_replaces_only_ones_own(context):
    mounted = attic(context)
    mounted.table = mounted.table.write(0, FIND, "Theirs.")
    page, mounted.loses = mounted.page, "reply"
    write(page, FIND, "Mine, at frist.")
    write(page, FIND, "Mine, at last.")
    mounted.loses = None
    assert page.evaluate("table.flush()")
    kept = mounted.table.writing(0)[FIND]
    assert [kept.count(text) for text in ("Theirs.", "Mine, at last.", "Mine")] == [1, 1, 1]
    assert page.input_value(box(FIND)) == kept
    expect(page.locator(".cr-banner")).to_contain_text("both texts are kept")


def test_a_draft_that_0_3_0_left_is_sent(context):
    mounted = attic(context, "Old")
    draft = {"seat": "0", "key": FIND, "was": "Old", "text": "Older.", "refused": ""}
    store = "drafts => sessionStorage.setItem('cardrites unsent /', drafts)"
    mounted.page.evaluate(store, json.dumps([draft]))
    mounted.page.reload()
    settled(mounted.page)
    assert mounted.table.writing(0)[FIND] == "Older."


def everything_shown(page):
    boxes = page.evaluate("[...document.querySelectorAll('textarea')].map((box) => box.value)")
    return page.content() + "".join(boxes)


def after_adas_write_failed(context):
    table = Table(Record(dream.Game(), 7), ["Ada", "Ben"], follow=False).resign(0)
    mounted = Mounted(context, table, ...)
    click(mounted.page, "[data-do=seat][data-value='0']")
    mounted.loses = "request"
    write(mounted.page, "response", SECRET)
    return mounted


def pass_the_screen(page, seat):
    click(page, "[data-do=seat][data-value='']")
    click(page, f"[data-do=seat][data-value='{seat}']")


def test_a_write_that_is_retried_after_the_screen_was_passed_on_is_kept_and_not_shown(context):
    mounted = after_adas_write_failed(context)
    page = mounted.page
    pass_the_screen(page, 1)
    assert SECRET not in everything_shown(page)
    mounted.loses = None
    assert page.evaluate("table.flush()")
    assert SECRET not in everything_shown(page)
    write(page, "response", "Ben's own.")
    kept = [mounted.table.writing(seat)["response"] for seat in (0, 1)]
    assert kept == [SECRET, "Ben's own."]
    pass_the_screen(page, 0)
    assert page.input_value(box("response")) == SECRET
    all_kept(page)


def test_a_shared_screen_that_is_reloaded_offline_shows_nobodys_text(context):
    mounted = after_adas_write_failed(context)
    page, mounted.offline = mounted.page, True
    page.reload()
    expect(page.locator(".cr-banner")).to_contain_text("not kept yet")
    assert SECRET not in everything_shown(page)
    mounted.offline, mounted.loses = False, None
    assert page.evaluate("table.flush()")
    assert mounted.table.writing(0)["response"] == SECRET
