"""Playing by clicking, in a real browser, and judging what a page holds."""

import socket
import subprocess
import time
from contextlib import contextmanager

from playwright.sync_api import expect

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
        "[data-do=write][data-value=fate]",
        "[data-do=select][data-value^=turned]",
        "[data-do=write][data-value^=answer]",
        "[data-do=move][data-value^=spend]",
        "[data-do=move]",
        "[data-do=select]",
    ]
    found = page.evaluate("all => all.find(each => document.querySelector(each))", offers)
    if found:
        click(page, found)
    return bool(found)


def serious_faults(page, within="body"):
    page.evaluate((NODE_MODULES / "axe-core" / "axe.min.js").read_text("utf-8"))
    found = page.evaluate("within => axe.run(within)", within)["violations"]
    return [
        (fault["id"], fault["nodes"][0]["html"][:200], fault["nodes"][0]["failureSummary"])
        for fault in found
        if fault["impact"] in ("serious", "critical")
    ]
