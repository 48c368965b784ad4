"""The static page, which runs cardrites on Pyodide."""

import json
import re
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from cardrites import Record, dream, hosting, starmaker
from examples.browser.build import build
from tests.browser.careless import check_every_word_is_kept, play_carelessly, two_tabs
from tests.browser.clicking import (
    MARKUP,
    NODE_MODULES,
    PHONE,
    all_kept,
    box,
    click,
    free_port,
    serious_faults,
    serving,
    settled,
    take_a_step,
    turn_up_the_world,
)
from tests.support.helpers import ROOT, SAMPLES
from tests.support.processes import command
from tests.support.secrets import leaks

pytestmark = pytest.mark.xdist_group("page")
FIRST, SECOND = "world 1 question 1", "world 1 question 2"


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    site, port = tmp_path_factory.mktemp("site"), free_port()
    build(NODE_MODULES / "pyodide", site)
    with serving(
        [sys.executable, "-m", "http.server", port, "--bind", "127.0.0.1"], port, cwd=site
    ):
        yield f"http://127.0.0.1:{port}/"


@pytest.fixture
def context(browser):
    with browser.new_context(viewport=PHONE, reduced_motion="reduce") as context:
        yield context


@pytest.fixture
def page(context, address):
    page = context.new_page()
    page.goto(address)
    return page


def to_the_shelf(page):
    page.wait_for_selector("main:not([hidden])")
    if page.is_visible("#back"):
        page.click("#back")
    expect(page.locator("#start")).to_be_visible()


def new_game(page, game="starmaker", *, seats=(), options=()):
    """Start a game. A seat is a person's name or a kind of bot, and an option "short" or "real"."""
    to_the_shelf(page)
    form = page.locator(f"#new-{game}")
    if seats:
        form.locator("[name=seats]").select_option(str(len(seats)))
    for number, seat in enumerate(seats, 1):
        is_bot = seat in ("heuristic", "expert")
        form.locator(f"[name=kind-{number}]").select_option(seat if is_bot else "human")
        if not is_bot:
            form.locator(f"[name=name-{number}]").fill(seat)
    for option in options:
        form.locator(f"[name={option}]").check()
    form.locator("button").click()
    settled(page)


def stored_save(page) -> str:
    """Return the save that the browser has stored for the game that this tab shows."""
    return page.evaluate(
        """() => new Promise((resolve) => {
          indexedDB.open("cardrites").onsuccess = ({ target: { result: database } }) => {
            const games = database.transaction("games").objectStore("games");
            games.get(location.hash.slice(1)).onsuccess = ({ target }) => {
              database.close();
              resolve(target.result?.save);
            };
          };
        })"""
    )


def kept(page, game):
    return Record.loads(stored_save(page), game)


def opened(page, path, words):
    to_the_shelf(page)
    page.set_input_files("#file", path)
    settled(page)
    expect(page.locator(".cr-table")).to_contain_text(words)


def downloaded_save(page):
    with page.expect_download() as download:
        click(page, "[data-do=save]")
    return Path(download.value.path()).read_text("utf-8")


def reload_while_python_loads(page):
    page.route("**/worker.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
    page.reload()
    expect(page.locator("#table-status")).to_contain_text("Loading Python")


def warns_before_closing(page):
    return not page.evaluate("dispatchEvent(new Event('beforeunload', { cancelable: true }))")


def play_to_the_end(page, game):
    while take_a_step(page):
        assert leaks(page.content(), kept(page, game), 0) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert kept(page, game).state.outcome is not None
    assert serious_faults(page) == []


def test_dream_from_the_command_is_played_to_its_end_by_keyboard_and_clicks(page, tmp_path):
    command("play dream --seed 3 --players 3 --seats human:Ada,heuristic,random", "", tmp_path)
    opened(page, tmp_path / "dream-1.txt", "Iris")
    assert page.evaluate("document.documentElement.scrollHeight") == PHONE["height"]
    assert page.locator(".cr-table").bounding_box()["height"] >= PHONE["height"] - 32
    assert "allow_undo" in stored_save(page)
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
    to_the_shelf(page)
    expect(page.locator("#shelf li")).to_contain_text(["The game is over"])

    # The page answers while a bot thinks.
    command("play dream --seed 3 --seats human,ismcts", "", tmp_path)
    opened(page, tmp_path / "dream-2.txt", "Nyx")
    take_a_step(page)
    page.locator("[data-do=move]").click()
    assert page.evaluate("!!document.querySelector('#table .cr-screen[aria-busy]')")
    settled(page)


def test_star_maker_survives_a_reload_goes_to_the_command_and_is_played_to_its_end(page, tmp_path):
    new_game(page, options=["short"])
    assert kept(page, starmaker.Game).state.rules == starmaker.Rules(visits=3)
    for turned in range(5):
        assert page.locator(".cr-omen").count() == turned
        click(page, "[data-value^='turn up']")
    page.fill(box(FIRST), "A draft.")
    page.fill(box(SECOND), MARKUP)
    click(page, "[data-value='answer 2']")
    assert page.input_value(box(FIRST)) == "A draft."
    assert serious_faults(page) == []

    reload_while_python_loads(page)
    expect(page.locator(box(SECOND))).to_have_value(MARKUP)
    expect(page.locator(box(SECOND))).to_be_disabled()
    assert page.locator("[data-art]").count() > page.locator("[data-art]:empty").count() == 0
    assert (page.title(), page.locator(".cr-table img, .cr-table b").count()) == ("cardrites", 0)
    page.unroute("**/worker.js")
    page.reload()
    settled(page)
    assert page.input_value(box(SECOND)) == MARKUP
    assert (page.title(), page.locator(".cr-table img, .cr-table b").count()) == ("cardrites", 0)

    page.fill(box(SECOND), "Mended.")
    save = tmp_path / "save.txt"
    save.write_text(downloaded_save(page), "utf-8")
    command("resume save.txt", "3\nFrom the terminal.\n.\n", tmp_path)
    opened(page, save, "From the terminal.")
    play_to_the_end(page, starmaker.Game)
    answers = starmaker.journal(kept(page, starmaker.Game)).chapters[0].answers
    assert [text for _, text in answers] == ["Mended.", "From the terminal.", "A draft."]


def test_the_start_screen_offers_the_recipes_of_the_study(page):
    study = (ROOT / "docs" / "study.md").read_text("utf-8")
    for recipe, players, target, deck_size in [("duel", 2, 34, 10), ("solo", 1, 38, 3)]:
        new_game(page, recipe)
        rules = dream.Rules(size=4, target=target, deck_size=deck_size, ascend_to_bridge=True)
        assert kept(page, dream.Game).game == dream.Game(players, rules)
        assert f"size=4, target={target}, deck_size={deck_size}, ascend_to_bridge=True" in study
        assert take_a_step(page)


def test_the_shelf_keeps_each_game_apart_and_a_reload_shows_nobodys_hand(page, address):
    old = hosting.Table(Record(starmaker.Game(), seed=7)).write(0, FIRST, "From long ago.")
    page.route("**/worker.js", lambda route: route.abort())
    page.evaluate(
        "save => [localStorage, sessionStorage].forEach((s) => s.setItem('cardrites', save))",
        old.dumps(),
    )
    page.reload()
    games = page.locator("#shelf li")
    expect(games).to_contain_text(["Star Maker"])
    games.locator("a").click()
    expect(page.locator("#table-status")).to_contain_text("Python could not be loaded")
    assert stored_save(page) == old.dumps()
    page.unroute("**/worker.js")
    page.reload()
    settled(page)
    assert hosting.Table.restore(stored_save(page)).writing(0) == old.writing(0)

    new_game(page, options=["real"])
    assert "cardrites real cards" in stored_save(page)
    new_game(page, "dream", seats=[MARKUP, "expert", "Ben", "heuristic", "", "heuristic"])
    table = hosting.Table.restore(stored_save(page), follow=False)
    assert [table.names()[seat] for seat in table.people] == [MARKUP, "Ben", "Player 5"]
    assert "expert" in stored_save(page)
    click(page, "[data-do=seat]")
    take_a_step(page)
    assert leaks(page.content(), table.record, None) != []
    page.dispatch_event("[data-do=move]", "click")
    settled(page)
    click(page, "[data-do=seat]")
    reload_while_python_loads(page)
    expect(page.locator("#kept-screen")).to_contain_text("The screen is for Ben")
    assert leaks(page.content(), kept(page, dream.Game), None) == []

    to_the_shelf(page)
    expect(games).to_contain_text([MARKUP, "World 1 of 10", "Last played"])
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert serious_faults(page) == []
    page.once("dialog", lambda dialog: dialog.dismiss())
    games.first.get_by_text("Delete", exact=True).click()
    page.once("dialog", lambda dialog: dialog.accept())
    games.last.get_by_text("Delete", exact=True).click()
    expect(games).to_have_count(2)
    page.goto(f"{address}#gone")
    page.reload()
    expect(page.locator("#status")).to_contain_text("not kept in this browser")
    expect(games).to_contain_text(["Dream", "Star Maker"])


def test_a_save_opens_with_its_pack_which_is_kept_with_it(page, tmp_path):
    pack, wrong = tmp_path / "mine.toml", tmp_path / "wrong.txt"
    pack.write_text('partial = true\ntitle = "Far Shores"\n')
    wrong.write_text("Dear diary")
    command("play starmaker --seed 3 --pack mine.toml", "", tmp_path)
    page.set_input_files("#file", wrong)
    expect(page.locator("#status")).to_contain_text("That could not be done")
    page.set_input_files("#file", tmp_path / "starmaker-1.txt")
    expect(page.locator("#pack-needed")).to_contain_text("the pack mine.toml")
    page.set_input_files("#pack-file", wrong)
    expect(page.locator("#status")).to_contain_text("not valid TOML")
    page.set_input_files("#pack-file", pack)
    settled(page)
    page.reload()
    settled(page)
    with page.expect_download() as download:
        click(page, "[data-do=panel][data-value=writing]")
        click(page, "[data-do=panel][data-value=book]")
        click(page, "[data-do=journal]")
    assert "Far Shores" in Path(download.value.path()).read_text("utf-8")


def test_an_older_tab_overwrites_nothing(context, page):
    new_game(page)
    turn_up_the_world(page)
    older = context.new_page()
    # Like a tab that was asleep, it hears of no change.
    older.add_init_script("BroadcastChannel = class extends BroadcastChannel { onmessage }")
    older.goto(page.url)
    settled(older)
    page.fill(box(FIRST), "Newer.")
    click(page, "[data-value='answer 1']")
    older.fill(box(FIRST), "Older.")
    all_kept(older)
    click(older, "[data-value=face]")
    expect(older.locator(".cr-notice")).to_contain_text("moved on")
    table = hosting.Table.restore(stored_save(page), follow=False)
    assert re.fullmatch(r"Newer\.\W+Older\.", table.writing(0)[FIRST])
    assert len(table.record.actions) == 1

    # The older tab's next request is held up after it has read the game.
    older.evaluate(
        """() => {
          const post = Worker.prototype.postMessage;
          Worker.prototype.postMessage = function (message) {
            Worker.prototype.postMessage = post;
            window.release = () => post.call(this, message);
          };
        }"""
    )
    older.fill(box(SECOND), "Slow.")
    older.wait_for_function("'release' in window")
    page.fill(box("world 1 question 3"), "Quick.")
    all_kept(page)
    older.evaluate("release()")
    all_kept(older)
    writing = hosting.Table.restore(stored_save(page)).writing(0)
    assert (writing[SECOND], writing["world 1 question 3"]) == ("Slow.", "Quick.")
    expect(page.locator(box(SECOND))).to_have_value("Slow.")

    # While storage is full for one tab, the other goes on. Both games are kept in the end.
    older.evaluate(
        """() => {
          window.put = IDBObjectStore.prototype.put;
          IDBObjectStore.prototype.put = function () { this.transaction.abort(); };
        }"""
    )
    older.fill(box(SECOND), "No room.")
    expect(older.locator("nav .unkept")).to_be_visible()
    page.fill(box(SECOND), "Went on.")
    all_kept(page)
    older.evaluate("() => { IDBObjectStore.prototype.put = put; }")
    older.fill(box("world 1 question 4"), "Room again.")
    all_kept(older)
    assert "Went on." in stored_save(page)
    assert "Room again." in stored_save(page)
    to_the_shelf(page)
    page.get_by_text("a copy from another tab").click()
    expect(page.locator(box(SECOND))).to_have_value("No room.")


def test_with_storage_blocked_the_page_plays_and_warns_until_it_can_store(context, address):
    page = context.new_page()
    page.add_init_script(
        """window.blocked = true;
        for (const name of ["indexedDB", "localStorage", "sessionStorage"]) {
          const storage = window[name];
          const get = () => {
            if (window.blocked) throw new DOMException("Access is denied", "SecurityError");
            return storage;
          };
          Object.defineProperty(window, name, { get });
        }"""
    )
    page.goto(address)
    new_game(page)
    turn_up_the_world(page)
    page.fill(box(FIRST), "Only here.")
    to_the_shelf(page)
    expect(page.locator("#shelf li")).to_contain_text(["Not kept"])
    page.click("#shelf a")
    settled(page)
    expect(page.locator("nav .unkept")).to_be_visible()
    assert warns_before_closing(page)
    assert "Only here." in downloaded_save(page)
    assert serious_faults(page) == []
    page.evaluate("window.blocked = false")
    page.fill(box(SECOND), "And now stored.")
    all_kept(page)
    expect(page.locator("nav .unkept")).to_be_hidden()
    assert not warns_before_closing(page)
    assert "Only here." in stored_save(page)


def test_with_storage_full_a_box_says_so_and_its_text_survives_a_reload(context, page):
    new_game(page)
    turn_up_the_world(page)
    fill_the_storage = """window.put ??= IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = function () { this.transaction.abort(); }; null"""
    page.evaluate(fill_the_storage)
    page.add_init_script(fill_the_storage)
    page.on("dialog", lambda dialog: dialog.accept())
    page.fill(box(FIRST), "No room.")
    expect(page.locator(f"[data-state='Not kept'] {box(FIRST)}")).to_be_visible()
    assert "No room." in downloaded_save(page)
    page.reload()
    settled(page)
    assert page.input_value(box(FIRST)) == "No room."
    expect(page.locator("nav .unkept")).to_be_visible()

    page.evaluate("() => { IDBObjectStore.prototype.put = put; }")
    click(page, "[data-value=rules]")
    assert "No room." in stored_save(page)
    assert not warns_before_closing(page)
    assert page.evaluate("sessionStorage.length") == 0


def test_the_games_that_released_pages_stored_are_on_the_shelf(page):
    old, later = (
        json.loads((SAMPLES / release / "static-page.jsonl").read_text("utf-8").splitlines()[1])
        for release in ("release-0.2", "release-0.3")
    )
    shelve(page, **later["stored"])
    page.evaluate("(save) => localStorage.setItem('cardrites', save)", old["stored"])
    page.reload()
    expect(page.locator("#shelf li")).to_have_count(2)
    for link in page.locator("#shelf li a[href^='#']").evaluate_all("all => all.map(a => a.hash)"):
        page.evaluate("(hash) => (location.hash = hash)", link)
        settled(page)
        assert take_a_step(page)
        assert "On stilts." in kept(page, starmaker.Game).writing(0)["title"]
        to_the_shelf(page)


def shelve(page, **more):
    """Store a game with what the page of 0.3.0 stored, and return its save."""
    save = hosting.Table(Record(dream.Game(), 7), ["Ada", "Ben"]).dumps()
    game = {"id": "a", "save": save, "title": "Dream", "progress": "Just dealt.", "screen": "<p>"}
    page.evaluate(
        """(game) => new Promise((resolve) => {
          const opening = indexedDB.open("cardrites", 1);
          opening.onupgradeneeded = () =>
            opening.result.createObjectStore("games", { keyPath: "id" });
          opening.onsuccess = () => {
            const writing = opening.result.transaction("games", "readwrite");
            writing.objectStore("games").put(game);
            writing.oncomplete = () => resolve();
          };
        })""",
        game | {"played": 1} | more,
    )
    page.reload()
    expect(page.locator("#shelf li")).to_have_count(1)
    return save


@pytest.mark.parametrize(
    ("storage", "warned"),
    [
        ("{ persist: async () => (window.asked = true) }", False),
        ("{ persist: async () => false }", True),
        ("{ persist: () => new Promise(() => {}) }", True),
        ("undefined", True),
    ],
    ids=["granted", "refused", "unanswered", "absent"],
)
def test_the_shelf_warns_unless_the_browser_promises_to_keep_it(page, storage, warned):
    page.add_init_script(f"Object.defineProperty(navigator, 'storage', {{ value: {storage} }})")
    shelve(page)
    expect(page.locator("#shelf li").get_by_text("may delete")).to_have_count(int(warned))
    assert warned or page.evaluate("asked")
    assert serious_faults(page) == []


def test_the_shelf_asks_everyone_before_it_gives_a_save_that_may_be_shared(page):
    save, downloads = shelve(page), []
    page.on("download", lambda download: downloads.append(download))
    with page.expect_download() as download:
        page.once("dialog", lambda dialog: dialog.dismiss())
        page.click("#shelf >> text=Download a save")
        page.once("dialog", lambda dialog: dialog.accept())
        page.click("#shelf >> text=Download a save")
    assert Path(download.value.path()).read_text("utf-8") == save
    page.click("#shelf a")
    settled(page)
    expect(page.locator(".cr-prompt")).to_have_text("The screen is for Ada now.")
    assert len(downloads) == 1

    to_the_shelf(page)
    shelve(page, alone="yes")
    with page.expect_download():
        page.click("#shelf >> text=Download a save")


def test_a_careless_player_with_two_tabs_loses_no_word(context, page):
    new_game(page)
    link = page.url
    page.close()
    tabs = two_tabs(context, link)
    typed = play_carelessly(tabs, seed=3, deeds=100, reloads=3)
    check_every_word_is_kept(typed, stored_save(tabs[0]))
