"""The table fits any screen, and its cards are played as on a real one."""

import pytest
from playwright.sync_api import expect

from cardrites import Record, dream, starmaker
from cardrites.hosting import Table
from examples.hearts import Hearts
from examples.klondike import COLUMNS, WASTE, Klondike, Move
from tests.browser.clicking import (
    LAPTOP,
    OUT_OF_SIGHT,
    PHONE,
    Mounted,
    box,
    click,
    serious_faults,
    settled,
    take_a_step,
    turn_up_the_world,
)
from tests.support import dream_tables

SCREENS = [(1440, 900), (390, 720), (740, 360), (320, 568)]
WINNABLE = 3
# No click is then taken for the second of two, however fast the machine is.
UNHURRIED = """() => {
  let time = 0;
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => (time += 1000) });
}"""
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


@pytest.fixture
def context(browser):
    with browser.new_context(viewport=LAPTOP, reduced_motion="reduce") as context:
        context.add_init_script(f"({UNHURRIED})()")
        yield context


def mount(context, game, seed=1, seats=None):
    return Mounted(context, Table(Record(game, seed), seats, follow=False))


def duel(context):
    own = {"hand": dream_tables.HAND, "bridge": "[?] 2W 3W", "discard": "KS 8P 9P"}
    state = dream_tables.table(own, {})
    return Mounted(context, Table(Record(dream.Game(2, state.rules), position=state), follow=False))


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate(TWO_FRAMES)


def corner(page, selector):
    """Give a point that shows even when other cards overlap this one."""
    place = page.locator(selector).bounding_box()
    return place["x"] + 12, place["y"] + 12


def press_on(page, selector):
    page.mouse.click(*corner(page, selector))
    settled(page)


def plain_choice(state, actions):
    """Send a card home, uncover one, or play the waste's. Failing that, turn the stock."""
    bottoms = [card for column in COLUMNS for card in state.cards.face_up(column)[:1]]
    freeing = [*bottoms, *state.cards[WASTE][-1:]]
    moves = [action for action in actions if isinstance(action, Move)]
    home = [move for move in moves if move.to not in COLUMNS]
    return [*home, *(move for move in moves if move.card in freeing), actions[-1]][0]


def test_klondike_is_won_by_clicking_cards_and_places_alone(context):
    mounted = mount(context, Klondike(), WINNABLE)
    page = mounted.page
    page.set_viewport_size(PHONE)
    assert serious_faults(page) == []
    while (record := mounted.table.record).state.outcome is None:
        action = plain_choice(record.state, record.game.legal_actions(record.state))
        if isinstance(action, Move):
            press_on(page, f"[data-card='{action.card}']")
        press_on(page, f".cr-zone[data-id='{getattr(action, 'to', 'stock')}']")
        assert mounted.table.record.actions == (*record.actions, action)
    assert record.state.outcome.ending == "won"
    expect(page.get_by_text("Play again")).to_be_hidden()  # This carrier can't start a game.


@pytest.mark.parametrize("game", [dream.Game(2), dream.Game(6), Hearts(), Klondike()], ids=repr)
def test_every_card_and_the_question_are_in_sight_on_any_screen(context, game):
    mounted = mount(context, game, 5)
    page, widths = mounted.page, []
    for _ in range(3):
        mounted.table = mounted.table.move(0, mounted.table.choices(0)[0].action)
        page.evaluate("table.refresh()")
    for screen in SCREENS:
        resize(page, *screen)
        assert page.evaluate(OUT_OF_SIGHT, ".cr-zone, .cr-prompt, .cr-seat h3") == [], screen
        cards = page.locator(":is(.cr-own .cr-zones .cr-fan, .cr-column) .cr-card")
        widths.append(cards.first.bounding_box()["width"])
    assert widths[0] > 100
    assert min(widths) > 30


def test_a_card_is_dragged_to_a_place_and_one_dropped_elsewhere_stays_picked(context):
    def drag(to):
        page.mouse.move(*corner(page, "[data-card='7W']"))
        page.mouse.down()
        page.mouse.move(*corner(page, to), steps=3)
        page.mouse.up()
        settled(page)

    mounted = duel(context)
    page = mounted.page
    drag(".cr-top")
    expect(page.locator("[aria-pressed=true]")).to_have_attribute("data-card", "7W")
    assert (mounted.table.record.lines, serious_faults(page)) == ((), [])
    page.keyboard.press("Escape")
    expect(page.locator("[aria-pressed=true]")).to_have_count(0)
    settled(page)
    drag("[data-id='bridge 1']")
    expect(page.locator(".cr-log")).to_contain_text("You cursed")
    assert mounted.table.record.lines[0] == "curse 1 7W"


def test_cards_are_held_up_and_escape_closes_one_thing_at_a_time(context):
    page = duel(context).page
    press_on(page, ".cr-own [data-card='2W']")
    assert page.locator(".cr-closeup svg").bounding_box()["height"] > 500
    press_on(page, ".cr-closeup")
    press_on(page, "[data-card='7W']")
    page.click(".cr-more summary")
    page.keyboard.press("Escape")
    expect(page.locator(".cr-menu")).to_be_hidden()
    page.get_by_role("button", name="Your discards").press("Enter")
    expect(page.locator(".cr-closeup figcaption")).to_contain_text(["King", "Eight", "Nine"])
    assert serious_faults(page) == []
    page.keyboard.press("Escape")
    expect(page.locator(".cr-closeup")).to_have_count(0)
    settled(page)
    assert page.locator("[aria-pressed=true]").count() == 1


def test_in_forced_colours_playable_cards_and_the_acting_seat_are_marked(context):
    def style(selector, name):
        return page.locator(selector).first.evaluate(f"node => getComputedStyle(node).{name}")

    page = duel(context).page
    page.emulate_media(forced_colors="active")
    assert [style(f"{tag}.cr-card", "outlineStyle") for tag in ("button", "span")] == [
        "solid",
        "none",
    ]
    assert style(".cr-acting", "borderTopColor") != style(".cr-rival", "borderTopColor")


def test_a_hidden_tab_says_when_the_turn_has_come(context):
    mounted = mount(context, dream.Game(), 7, ["Ada", "Ben"])
    page = mounted.page
    take_a_step(page)
    take_a_step(page)
    page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    while (waited_for := mounted.table.waiting_for) != (0,):
        assert page.title() == "cardrites"
        mounted.table = mounted.table.move(*waited_for, mounted.table.hint(1).action)
        page.evaluate("table.refresh()")
    assert page.title() == "Your turn: cardrites"
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert page.title() == "cardrites"


def test_a_lost_move_and_a_question_outlast_a_refresh(context):
    mounted = mount(context, dream.Game(3), 7, ["Ada", "Ben", "Cy"])
    page = mounted.page
    take_a_step(page)
    mounted.offline = True
    take_a_step(page)
    page.evaluate("table.refresh()")
    mounted.offline = False
    page.evaluate("table.refresh()")
    assert "did not get through" in page.inner_text(".cr-banner")
    take_a_step(page)
    assert "did not get through" not in page.inner_text(".cr-banner")
    click(page, "[data-do=resign]")
    mounted.table = mounted.table.move(1, mounted.table.hint(1).action)
    page.evaluate("table.refresh()")
    click(page, "[data-value=sure]")
    assert mounted.table.record.state.seats[0].resigned
    assert page.locator(".cr-notice").count() == 0


def test_a_bots_whole_turn_stays_in_sight_on_a_phone(context):
    page = duel(context).page
    page.set_viewport_size(PHONE)
    click(page, "[data-card='7W']")
    click(page, "[data-value='ascend 7W']")
    while "began a turn" not in page.inner_text(".cr-log"):
        take_a_step(page)
    assert page.locator(".cr-log li").count() > 5
    assert page.evaluate(OUT_OF_SIGHT, ".cr-log li") == []


def test_the_enter_that_ends_composed_text_in_safari_submits_nothing(context):
    table = Table(starmaker.with_real_cards(Record(starmaker.Game(), 1)), follow=False)
    page = Mounted(context, table).page
    page.fill(box("cards"), "2C 3C 4C 5C 6C")
    for code, omens in [(229, 0), (13, 5)]:
        key = {"key": "Enter", "keyCode": code, "bubbles": True}
        page.dispatch_event(box("cards"), "keydown", key)
        settled(page)
        assert page.locator(".cr-omen").count() == omens


def test_a_black_queens_values_stay_on_her_card(context):
    state = starmaker.position(hand="QS 2D 8H", crisis="6C", visit=1, companions_won=1, seed=1)
    page = Mounted(context, Table(Record(starmaker.Game(), position=state))).page
    assert page.text_content("[data-card=QS] small") == "-12/-6/-4/-3/-2"
    for screen in SCREENS:
        resize(page, *screen)
        card = page.locator("[data-card=QS]").bounding_box()
        for value in page.locator("[data-card=QS] small span").all():
            place = value.bounding_box()
            assert card["x"] <= place["x"] <= card["x"] + card["width"] - place["width"]
            assert card["y"] <= place["y"] <= card["y"] + card["height"] - place["height"]


def test_the_box_that_one_types_in_is_in_sight_on_a_short_screen(context):
    page, answer = mount(context, starmaker.Game()).page, box("world 1 question 2")
    turn_up_the_world(page)
    page.focus(answer)
    for screen in [*SCREENS, (320, 300)]:
        resize(page, *screen)
        assert page.evaluate(OUT_OF_SIGHT, answer) == [], screen
