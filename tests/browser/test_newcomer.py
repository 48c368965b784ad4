"""A newcomer can follow the game, and loses nothing that they type."""

import re

import pytest
from playwright.sync_api import expect

from cardrites import Record, dream, starmaker
from cardrites.hosting import Table
from tests.browser.clicking import (
    LAPTOP,
    OUT_OF_SIGHT,
    PHONE,
    Mounted,
    all_kept,
    box,
    click,
    serious_faults,
    settled,
    take_a_step,
    turn_up_the_world,
)
from tests.support import dream_tables

pytestmark = pytest.mark.xdist_group("newcomer")
SIZES = pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])
ANSWER = "world 1 question 1"


@pytest.fixture
def mount(browser):
    contexts = []

    def mount(record, seats=None, size=PHONE, motion="reduce", shadow=False):
        contexts.append(browser.new_context(viewport=size, reduced_motion=motion, has_touch=True))
        return Mounted(contexts[-1], Table(record, seats, follow=False), shadow=shadow)

    yield mount
    for context in contexts:
        context.close()


def journey(mount, seed=8, **options):
    mounted = mount(Record(starmaker.Game(), seed), **options)
    turn_up_the_world(mounted.page)
    return mounted


def spoken(page):
    return page.locator(".cr-voice p").all_text_contents()


@SIZES
def test_the_goal_and_the_danger_come_first(mount, size):
    for game, words in [
        (dream.Game(6), "Going over 21 with a full bridge puts you out"),
        (starmaker.Game(), "Win 6 of each to reach the Final"),
    ]:
        page = mount(Record(game, 1), size=size).page
        expect(page.locator(".cr-board > :first-child")).to_contain_text(words)
        assert page.evaluate(OUT_OF_SIGHT, ".cr-board > :first-child") == []


@SIZES
def test_with_six_seats_all_that_one_needs_is_in_view_and_holds_still(mount, size):
    needed, widest = ".cr-own .cr-card, .cr-prompt, .cr-dock .cr-offer", 0
    latest_event = """() => {
      const log = document.querySelector(".cr-log"), last = log.lastChild;
      return !last || last.getBoundingClientRect().bottom <= log.getBoundingClientRect().bottom + 2
        && log.getBoundingClientRect().top >= 0 && log.clientHeight > 12;
    }"""
    page = mount(Record(dream.Game(6), 5), size=size).page
    while cards := page.locator("button.cr-card").count():
        place = page.locator(".cr-own").bounding_box()
        for request in (f"button.cr-card >> nth={cards - 1}", "[data-do=hint]"):
            click(page, request)
            assert page.evaluate(OUT_OF_SIGHT, needed) == []
            assert page.evaluate(latest_event)
            assert page.locator(".cr-own").bounding_box() == place
            widest = max(widest, page.locator(".cr-offer").count())
        while not page.locator(".cr-offer").count():
            take_a_step(page)
        take_a_step(page)
    assert widest == 8
    expect(page.locator(".cr-prompt")).to_have_text(
        re.compile(r"game is over\. \w+ won, (with|as) ")
    )
    assert page.evaluate(OUT_OF_SIGHT, ".cr-prompt") == []
    assert page.evaluate("document.activeElement.nodeName") != "TEXTAREA"


def test_each_offer_says_what_follows_and_discards_are_cards(mount):
    own = {
        "hand": dream_tables.HAND,
        "bridge": "[?] 2W 3W",
        "deck": "5S 6S 7S",
        "discard": "KS 8P 9P",
    }
    state = dream_tables.table(own, {})
    page = mount(Record(dream.Game(2, state.rules), position=state)).page
    click(page, "[data-value='7W']")
    expect(page.locator(".cr-offer[data-value='curse 1 7W']")).to_contain_text("subtracts 7")
    expect(page.locator("[data-value='ascend 7W']")).to_contain_text("for good")
    expect(page.locator(".cr-small [title^='King of Swords'] svg")).to_be_attached()
    words = page.locator(".cr-offer, .cr-prompt, .cr-label, .cr-log").all_inner_texts()
    assert not re.search(r"(?<!\()\b(M\d+|(\d+|[APNQK])[WCSP])\b|position", " ".join(words))
    assert serious_faults(page) == []


def test_star_maker_gives_the_odds_and_explains_a_loss_before_it_goes_on(mount):
    mounted = journey(mount)
    page = mounted.page
    for _ in range(3):
        take_a_step(page)
    expect(page.locator(".cr-prompt")).to_contain_text("0% now, 22% after 1 more answer")
    click(page, "[data-value=face]")
    expect(page.locator(".cr-board")).to_contain_text(
        "Crisis costs 6, and your hand can't make that"
    )
    expect(page.locator(".cr-board")).to_contain_text("black subtract: you can make 1.")
    assert mounted.table.record.lines[-1] == "face"
    assert serious_faults(page) == []


def six_seats(mount, motion):
    """Return a table at which the next click is followed by many of the bots' moves."""
    mounted = mount(Record(dream.Game(6), 1), motion=motion)
    click(mounted.page, "button.cr-card")
    watch = """() => {
      window.logs = new Set();
      window.flights = 0;
      new MutationObserver((changes) => {
        logs.add(document.querySelector(".cr-log").textContent);
        flights += changes.filter((c) => c.addedNodes[0]?.className === "cr-flying").length;
      }).observe(document.querySelector(".cr-screen"),
        { subtree: true, childList: true, characterData: true });
    }"""
    mounted.page.evaluate(watch)
    mounted.page.locator(".cr-offer").click()
    return mounted


def test_others_moves_are_shown_one_at_a_time_with_cards_moving_and_can_be_skipped(mount):
    mounted = six_seats(mount, "no-preference")
    page = mounted.page
    page.wait_for_function("flights > 0 && logs.size > 8")
    page.locator("[data-do=skip]").dispatch_event("click")
    settled(page)
    steps = ["".join(each.news) for each in mounted.table.pages(0, "0.0")]
    shown = [log for log in page.evaluate("[...logs]") if log in steps]
    assert 6 < len(shown) < len(steps)
    assert shown == steps[: len(shown)]


def test_with_reduced_motion_nothing_moves_and_every_event_is_listed_and_announced(mount):
    mounted = six_seats(mount, "reduce")
    page = mounted.page
    settled(page)
    assert page.evaluate("[flights, logs.size <= 3]") == [0, True]
    assert page.evaluate("document.getAnimations().length") == 0
    longest, heard = 0, list(mounted.table.page(0).news)
    for _ in range(8):
        point = mounted.table.point
        take_a_step(page)
        heard += [line for each in mounted.table.pages(0, point) for line in each.news]
        news = list(mounted.table.page(0).news)
        assert page.locator(".cr-log li").all_text_contents() == news
        longest = max(longest, len(news))
    assert longest > 30
    assert len(set(heard)) < len(heard)
    assert [line for line in spoken(page) if line in heard] == heard


def test_a_forced_answer_does_not_hide_the_curse_that_caused_it(mount):
    own, rival = {"bridge": "[?] 2W 3W"}, {"hand": dream_tables.HAND}
    state = dream_tables.table(own, rival, turn=1)
    record = Record(dream.Game(2, state.rules), position=state).apply("curse 0 7W")
    log = mount(record).page.locator(".cr-log")
    expect(log).to_contain_text("Nyx cursed you with the Seven of Wands")
    expect(log).to_contain_text("You turned up")


@pytest.mark.parametrize("touch", [False, True])
def test_a_double_click_or_tap_acts_once(mount, touch):
    def twice(selector):
        page.locator(selector).scroll_into_view_if_needed()
        place = page.locator(selector).bounding_box()
        spot = place["x"] + place["width"] / 2, place["y"] + place["height"] / 2
        page.wait_for_timeout(750)
        for count in (1, 2):
            if touch:
                page.touchscreen.tap(*spot)
            else:
                page.mouse.move(*spot)
                page.mouse.down(click_count=count)
                page.mouse.up(click_count=count)
            # A quick reply puts another button under the pointer in time for the second click.
            page.wait_for_timeout(80)
        settled(page)

    state = starmaker.position(hand="2D 8H AS", crisis="6C", companion="KH", seed=1)
    mounted = mount(Record(starmaker.Game(), position=state))
    page = mounted.page
    click(page, "[data-value='2D']")
    twice("[data-value='8H']")
    twice(".cr-offer")
    assert mounted.table.record.lines == ("spend crisis 2D 8H",)
    take_a_step(page)
    turn_up_the_world(page)
    twice("[data-value='answer 1']")
    assert mounted.table.record.state.answers == 1


@pytest.mark.parametrize("shadow", [False, True])
def test_enter_plays_what_a_hint_advises_even_in_a_shadow_root(mount, shadow):
    mounted = mount(Record(dream.Game(3), 15), shadow=shadow)
    page, advised_first = mounted.page, []
    while mounted.table.waiting_for:
        advised, steps = str(mounted.table.hint(0).action), len(mounted.table.record.lines)
        page.locator("[data-do=hint]").focus()
        page.keyboard.press("Enter")
        expect(page.locator(".cr-hinted")).to_be_focused()
        advised_first.append(page.locator(".cr-offer").first.get_attribute("data-value") == advised)
        settled(page)
        page.keyboard.press("Enter")
        expect(page.locator(".cr-hinted")).to_have_count(0)
        settled(page)
        assert mounted.table.record.lines[steps] == advised
        expect(page.locator(".cr-table :focus")).to_have_count(1)
    assert False in advised_first


def test_a_finished_game_is_stepped_through_back_and_forth(mount):
    mounted = mount(Record(dream.Game(), 3))
    page = mounted.page
    while take_a_step(page):
        pass
    page.get_by_text("Step through the game").click()
    for button, step in [("Next", 1), ("Next", 2), ("Back", 1), ("Last", None), ("First", 0)]:
        settled(page)
        page.get_by_role("button", name=button, exact=True).click()
        shown = mounted.table.page(
            0, step=len(mounted.table.record.lines) if step is None else step
        )
        expect(page.locator(".cr-dock")).to_contain_text(f"Step {shown.step} of")
        assert page.locator(".cr-log li").all_text_contents() == list(shown.news)
    assert serious_faults(page) == []


def test_a_box_grows_and_its_text_stays_in_its_own_chapter_sent_or_not(mount):
    mounted = journey(mount)
    page, low = mounted.page, mounted.page.locator(box(ANSWER)).bounding_box()["height"]
    page.fill(box(ANSWER), "Sent.\n" * 6)
    assert page.locator(box(ANSWER)).bounding_box()["height"] > 2 * low
    page.fill(box("world 1 question 2"), "Not sent.")
    click(page, "[data-value='answer 1']")
    expect(page.locator(f"[data-state=Kept] {box(ANSWER)}")).to_have_value("Sent.\n" * 6)
    for offer in ("face", "travel on"):
        click(page, f"[data-value='{offer}']")
    turn_up_the_world(page)
    expect(page.locator(box("world 2 question 2"))).to_have_value("")
    click(page, "[data-value=writing]")
    page.fill(box("world 1 name"), "Ash")
    click(page, "[data-value=book]")
    book = page.frame_locator(".cr-book")
    book.get_by_role("link", name="World 1: Ash").click()
    expect(book.locator("h2:target")).to_contain_text("World 1: Ash")
    with page.expect_download() as download:
        click(page, "[data-value=markdown]")
    first_world = download.value.path().read_text("utf-8").partition("## World 2")[0]
    assert "> Not sent." in first_world


def test_text_that_cannot_be_kept_is_held_through_a_reload_and_the_tab_warns(mount):
    mounted = journey(mount)
    page, warnings = mounted.page, []
    page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
    mounted.offline = True
    page.locator(box(ANSWER)).click()
    page.keyboard.type("Precious.")
    expect(page.locator(".cr-banner")).to_contain_text("Your writing is not kept yet")
    page.reload()
    expect(page.locator(".cr-banner pre")).to_have_text("Precious.")
    mounted.offline = False
    page.evaluate("table.flush().then(table.refresh)")
    expect(page.locator(box(ANSWER))).to_have_value("Precious.")
    all_kept(page)
    assert (mounted.table.writing(0)[ANSWER], warnings) == ("Precious.", ["beforeunload"])


def test_a_writer_is_told_when_another_screen_has_changed_the_same_text(mount):
    mounted = journey(mount)
    mounted.table = mounted.table.write(0, ANSWER, "Theirs.")
    mounted.page.fill(box(ANSWER), "Mine.")
    expect(mounted.page.locator(".cr-banner")).to_contain_text("both texts are kept")
    expect(mounted.page.locator(box(ANSWER))).to_have_value(re.compile(r"^Theirs\.\W+Mine\.$"))


def test_a_reader_comes_back_to_their_place_and_names_a_real_card_with_enter(mount):
    page = mount(starmaker.with_real_cards(Record(starmaker.Game(), 1))).page
    page.fill(box("cards"), "2C 3C 4C 5C 6C")
    page.keyboard.press("Enter")
    page.locator("[data-value='answer 3']").click()
    expect(page.locator(box("cards"))).to_be_focused()
    page.keyboard.type("8H\n")
    expect(page.locator(".cr-log")).to_contain_text("drew the Eight of Hearts")
    expect(page.locator(box("world 1 question 3"))).to_be_in_viewport()
    page.fill(box("world 1 question 3"), "Words.")
    click(page, "[data-value=writing]")
    expect(page.locator(box("world 1 question 3"))).to_have_value("Words.")
    click(page, "[data-id=back]")
    expect(page.locator(box("world 1 question 3"))).to_be_in_viewport()
    page.reload()
    expect(page.locator(box("world 1 question 3"))).to_be_in_viewport()
