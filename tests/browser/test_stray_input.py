"""No key press or click acts on a screen that it was not meant for."""

import pytest
from playwright.sync_api import expect

from cardrites import Record, dream
from cardrites.hosting import Table
from examples.attic import Attic
from tests.browser.clicking import Mounted, all_kept, box, click, serious_faults, settled

CURTAIN = "The screen is for Ben now."
STOP_THE_CLOCK = """at => {
  performance.now = () => at;
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => at, configurable: true });
}"""


@pytest.fixture
def context(browser):
    with browser.new_context(reduced_motion="reduce", has_touch=True) as context:
        yield context


def with_a_card_picked(context):
    """Return a shared screen on which Ada's move is one press away, and Ben is next."""
    table = Table(Record(dream.Game(), 7), ["Ada", "Ben"], follow=False)
    mounted = Mounted(context, table, ...)
    click(mounted.page, "[data-do=seat]")
    press(mounted.page, "Enter", on="button.cr-card")
    expect(mounted.page.locator("[data-do=move]")).to_be_focused()
    return mounted


def press(page, key, on=None):
    if on:
        page.locator(on).first.focus()
    page.keyboard.press(key)
    settled(page)


def hold(page, key):
    for _ in range(5):
        page.keyboard.down(key)
        settled(page)
    page.keyboard.up(key)
    settled(page)


def prompt(page):
    return page.inner_text(".cr-prompt")


@pytest.mark.parametrize("key", ["Enter", "Space"])
@pytest.mark.parametrize("again", [press, hold])
def test_a_key_that_is_pressed_again_or_held_does_not_lift_the_curtain(context, key, again):
    page = with_a_card_picked(context).page
    for _ in range(2):
        again(page, key)
        assert prompt(page) == CURTAIN
    expect(page.locator(".cr-prompt")).to_be_focused()
    assert serious_faults(page) == []

    page.keyboard.press("Tab")
    for _ in range(3):
        again(page, key)
        assert page.inner_text("h2 small") == "Ben"
        assert page.locator("[aria-pressed=true]").count() == 0


@pytest.mark.parametrize("touch", [False, True])
def test_clicks_that_follow_a_move_do_not_lift_the_curtain_until_there_is_a_pause(context, touch):
    def hit(selector, at):
        page.evaluate(STOP_THE_CLOCK, at)
        (page.tap if touch else page.click)(selector)
        settled(page)

    page = with_a_card_picked(context).page
    hit("[data-do=move]", at=1e6)
    for late in (300, 600, 900):
        hit("[data-do=seat]", at=1e6 + late)
        assert prompt(page) == CURTAIN
    hit("[data-do=seat]", at=2e6)
    assert page.inner_text("h2 small") == "Ben"


def test_a_slow_double_click_does_not_lift_the_curtain(context):
    page = with_a_card_picked(context).page
    page.evaluate(STOP_THE_CLOCK, 1e6)
    page.click("[data-do=move]")
    settled(page)
    page.evaluate(STOP_THE_CLOCK, 2e6)
    page.hover("[data-do=seat]")
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    settled(page)
    assert prompt(page) == CURTAIN


def test_a_click_that_waited_for_its_turn_is_not_sent_from_the_next_screen(context):
    page = with_a_card_picked(context).page
    page.evaluate(
        "for (const each of ['move', 'select']) document.querySelector(`[data-do=${each}]`).click()"
    )
    settled(page)
    assert (prompt(page), page.locator(".cr-notice").count()) == (CURTAIN, 0)


@pytest.mark.parametrize("tool", ["[data-value=rules]", "[data-value=choices]"])
def test_a_panel_takes_the_focus_from_a_picked_cards_move(context, tool):
    mounted = with_a_card_picked(context)
    page, before = mounted.page, mounted.table
    press(page, "Enter", on=".cr-more summary")
    press(page, "Enter", on=tool)
    expect(page.locator(".cr-panel h3")).to_be_focused()
    press(page, "Space")
    press(page, "Space", on="[data-id=back]")
    press(page, "Space")
    assert mounted.table is before


def test_saying_no_twice_makes_no_move(context):
    mounted = with_a_card_picked(context)
    page, before = mounted.page, mounted.table
    click(page, "[data-do=resign]")
    expect(page.get_by_role("button", name="No", exact=True)).to_be_focused()
    for _ in range(2):
        press(page, "Enter")
    assert mounted.table is before


@pytest.mark.parametrize("by_key", [False, True])
def test_typing_after_a_choice_goes_into_the_new_box(context, by_key):
    mounted = Mounted(context, Table(Record(Attic(), 1), follow=False))
    page = mounted.page
    if by_key:
        page.focus("[data-value=leave]")
        hold(page, "Enter")
    else:
        page.click("[data-value=leave]")
        settled(page)
    page.keyboard.type("She hid it.")
    assert page.input_value(box("find 2")) == "She hid it."
    all_kept(page)
    assert mounted.table.record.lines == ("leave",)
