"""Playing by clicking, in a real browser, and judging what a page holds."""

import json
import socket
import subprocess
import time
from contextlib import contextmanager

from playwright.sync_api import expect

from cardrites import hosting
from tests.support.helpers import ROOT

NODE_MODULES = ROOT / ".venv" / "node" / "node_modules"
MARKUP = "<img src=x onerror=\"document.title='ran'\"></textarea><b>bold</b> & *so on*"
expect.set_options(timeout=90_000)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@contextmanager
def serving(command, port, **options):
    """Run a server of our own on loopback, and kill it at the end."""
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*map(str, command)], **quiet, **options) as process:
        try:
            for _ in range(900):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                assert process.poll() is None
                time.sleep(0.1)
            yield process
        finally:
            process.kill()


def settled(page):
    page.wait_for_selector(".cr-screen:not([aria-busy]) .cr-table", timeout=120_000)


def click(page, selector):
    page.locator(selector).first.dispatch_event("click")
    settled(page)


def take_a_step(page):
    """Do the first thing that the screen offers, and say whether there was any."""
    offers = [
        "[data-do=move][data-value^=answer]",
        "[data-do=move]",
        "[data-do=select][aria-pressed=false]",
    ]
    found = page.evaluate("all => all.find(each => document.querySelector(each))", offers)
    if found:
        click(page, found)
    return bool(found)


def turn_up_the_world(page):
    for _ in range(5):
        click(page, "[data-value^='turn up']")


def box(key):
    return f"textarea[name='{key}']"


def all_kept(page):
    expect(page.locator("[data-state=Keeping], [data-state='Not kept']")).to_have_count(0)


def serious_faults(page, within="body"):
    page.evaluate((NODE_MODULES / "axe-core" / "axe.min.js").read_text("utf-8"))
    found = page.evaluate("within => axe.run(within)", within)["violations"]
    return [
        (fault["id"], fault["nodes"][0]["html"][:200], fault["nodes"][0]["failureSummary"])
        for fault in found
        if fault["impact"] in ("serious", "critical")
    ]


# Lists what matches a selector, but is cut off by the window or by a box that scrolls.
OUT_OF_SIGHT = """selector => [...document.querySelectorAll(selector)].filter((each) => {
  const box = each.getBoundingClientRect();
  const frames = [{ top: 0, bottom: innerHeight, left: 0, right: innerWidth }];
  for (let up = each.parentElement; up; up = up.parentElement) {
    if (getComputedStyle(up).overflowY === "auto") frames.push(up.getBoundingClientRect());
  }
  return frames.some((frame) => box.top < frame.top - 2 || box.bottom > frame.bottom + 2
    || box.left < frame.left - 2 || box.right > frame.right + 2);
}).map((each) => each.textContent)"""
PHONE, LAPTOP = {"width": 390, "height": 720}, {"width": 1280, "height": 800}
_BARE_PAGE = """<!DOCTYPE html><html lang="en"><meta charset="utf-8"><title>cardrites</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<body style="margin: 0; --cr-height: 100dvh"><div id="table"></div>
<script type="module">
import { mount } from "/table.js";
let place = document.getElementById("table");
if (location.hash) {
  place = place.attachShadow({ mode: "open" }).appendChild(document.createElement("div"));
}
window.table = mount(place, async (request) =>
  (await fetch("/", { method: "POST", body: JSON.stringify(request) })).json());
</script>"""


class Mounted:
    """A table on a bare page, whose requests are answered in this process.

    Set `loses` to "request" or "reply", and that half of each write is lost.
    """

    def __init__(self, context, table, seat=0, shadow=False):
        self.table, self.seat, self.offline, self.loses = table, seat, False, None
        self.page = context.new_page()
        self.page.route("http://table.test/**", self._answer)
        self.page.goto("http://table.test/#shadow" if shadow else "http://table.test/")
        settled(self.page)

    def _answer(self, route):
        if route.request.url.endswith("table.js"):
            route.fulfill(body=hosting.script(), content_type="text/javascript")
        elif route.request.method == "GET":
            route.fulfill(body=_BARE_PAGE, content_type="text/html")
        elif self.offline:
            route.abort()
        else:
            request = json.loads(route.request.post_data)
            lost = self.loses if request["do"] == "write" else None
            if lost != "request":
                self.table, reply = hosting.respond(self.table, self.seat, request)
            if lost:
                route.abort()
            else:
                route.fulfill(json=reply)
