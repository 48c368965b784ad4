"""A player who types into any box, clicks anything, reloads, and has two tabs open."""

import random
import re

from playwright.sync_api import Error

from cardrites.hosting import Table
from tests.browser.clicking import all_kept, settled, turn_up_the_world

# Finds a place between words, and leaves the caret there.
PLACE_THE_CARET = """(area, share) => {
  const places = [0, ...[...area.value.matchAll(/\\s/g)].map((gap) => gap.index + 1)];
  const at = places[Math.floor(share * places.length)];
  area.focus();
  area.setSelectionRange(at, at);
}"""


def two_tabs(context, link):
    tabs = [context.new_page(), context.new_page()]
    for tab in tabs:
        tab.goto(link)
        settled(tab)
        if tab is tabs[0]:
            turn_up_the_world(tab)
    return tabs


def play_carelessly(tabs, seed, deeds, reloads):
    """Return each word that was typed, with the key of the box that it was typed in."""
    rng, typed, tab = random.Random(seed), {}, tabs[0]
    reload_at = rng.sample(range(deeds // 3, deeds), reloads)
    for each in tabs:
        each.on("dialog", lambda dialog: dialog.accept())
    for number in range(10 * deeds):
        # How far the clicks get depends on the machine's speed, so a slow one plays on for longer.
        if number >= deeds and len(typed) >= 15 and len(set(typed.values())) >= 6:
            break
        if rng.random() < 0.2:
            tab = rng.choice(tabs)
            tab.bring_to_front()
        if rng.random() < 0.45 or number in reload_at:
            word = f"w{number}x"
            if key := type_somewhere(tab, rng, word):
                typed[word] = key
        else:
            click_something(tab, rng)
        if number in reload_at:
            tab.reload()
            settled(tab)
    for each in tabs:
        each.bring_to_front()
        settled(each)
        # Text whose box has gone from the screen is sent after the same short pause.
        each.wait_for_function("!Object.keys(sessionStorage).some((key) => key.includes('unsent'))")
        all_kept(each)
    return typed


def type_somewhere(tab, rng, word):
    areas, choice, share = tab.query_selector_all(".cr-table textarea"), rng.random(), rng.random()
    if not areas:
        return None
    tab.evaluate(
        "window.typedIn = null; addEventListener('input', (e) => { typedIn = e.target.name }, true)"
    )
    areas[int(choice * len(areas))].evaluate(PLACE_THE_CARET, min(0.999, 1.5 * share))
    tab.keyboard.insert_text(f"{word} ")
    return tab.evaluate("typedIn")


def click_something(tab, rng):
    # Most clicks are on what plays the game, or it would hardly get anywhere.
    anything = ".cr-table :is(button, summary):visible"
    selector = rng.choice(
        [".cr-offer, .cr-target, button.cr-card, [data-id=back]"] * 3 + [anything]
    )
    found, choice, twice = tab.locator(selector).element_handles(), rng.random(), rng.random() < 0.3
    try:
        if found:
            found[int(choice * len(found))].click(click_count=2 if twice else 1, timeout=1500)
    except Error:
        return  # It went from the screen first.
    tab.wait_for_timeout(rng.choice([0, 60, 320]))
    if tab.query_selector(".cr-closeup"):
        tab.keyboard.press("Escape")


def check_every_word_is_kept(typed, save):
    writing = Table.restore(save, follow=False).writing(0)
    assert len(typed) >= 15
    assert len(set(typed.values())) >= 6
    assert set(re.findall(r"w\d+x", save)) == set(typed)
    # Where two tabs changed a piece, it holds both texts whole, with stars between them.
    for key, piece in writing.items():
        for text in piece.split("*"):
            words = re.findall(r"w\d+x", text)
            assert [typed[word] for word in words] == [key] * len(set(words))
    assert [word for word, key in typed.items() if word not in writing[key].split()] == []
