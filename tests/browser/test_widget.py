"""The widget, in JupyterLab with a real kernel."""

import os
import sys

import nbformat
from playwright.sync_api import expect

from cardrites import Record, dream
from tests.browser.clicking import (
    MARKUP,
    box,
    click,
    free_port,
    serious_faults,
    serving,
    take_a_step,
    turn_up_the_world,
)
from tests.support.secrets import leaks

CELLS = [
    "from cardrites import dream, notebook, starmaker\n"
    "table = notebook.play(dream.Game(), seed='a long seed')\ntable",
    "table.record.save('dream.txt')\ntable.close()\n"
    "journey = notebook.play(starmaker.Game(), seed=1)\njourney",
    "print('Written:', journey.record.notes[-1].text)",
]


def test_moves_are_played_in_a_notebook(browser, tmp_path):
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)))
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, tmp_path / "play.ipynb")
    port, heard = free_port(), []
    options = (
        f"--ip 127.0.0.1 --port {port} --no-browser --allow-root --IdentityProvider.token=test"
    )
    options += " --LabApp.news_url=None --LabApp.extension_manager=readonly"
    options += " --LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"
    homes = ("JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "JUPYTERLAB_WORKSPACES_DIR")
    env = os.environ | {name: str(tmp_path / name) for name in homes}

    def hear(frame):
        text = frame if isinstance(frame, str) else frame.decode("utf-8", "replace")
        if '"reply"' in text or "_esm" in text:
            heard.append(text[text.find('"data"') :])

    def run_cell(number):
        page.locator(".jp-Notebook .jp-Cell .cm-content").nth(number).click()
        page.keyboard.press("Control+Enter")

    start = [sys.executable, "-m", "jupyterlab", *options.split()]
    with (
        serving(start, port, cwd=tmp_path, env=env),
        browser.new_context(
            viewport={"width": 1400, "height": 3000}, reduced_motion="reduce"
        ) as context,
    ):
        page = context.new_page()
        page.on("websocket", lambda socket: socket.on("framereceived", hear))
        page.goto(f"http://127.0.0.1:{port}/lab/tree/play.ipynb?token=test")
        expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle")
        run_cell(0)
        page.wait_for_selector("button.cr-card", timeout=90_000)
        for _ in range(4):
            assert take_a_step(page)
        assert serious_faults(page, ".cr-screen") == []
        shown = [page.inner_html(".cr-screen"), *heard]
        run_cell(1)
        expect(page.locator(".cr-table h2")).to_have_text("Star Maker")
        record = Record.load(tmp_path / "dream.txt", dream.Game)
        assert len(record.actions) >= 3
        assert len(shown) > 5
        assert leaks("".join(shown), record, 0) == []
        turn_up_the_world(page)
        page.locator(box("world 1 question 1")).press_sequentially(MARKUP)
        click(page, "[data-value='answer 1']")
        run_cell(2)
        expect(page.locator(".jp-OutputArea-output").last).to_have_text(f"Written: {MARKUP}")
        assert page.locator(".cr-table img, .cr-table b").count() == 0
        page.click("[data-command='notebook:restart-kernel']")
        page.locator(".jp-Dialog .jp-mod-accept").click()
        expect(page.locator("#jp-main-statusbar")).to_contain_text("Restarting")
        expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle")
        page.click("[data-do=hint]")
        expect(page.locator(".cr-banner")).to_contain_text("Run its cell again.")
