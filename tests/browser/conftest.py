import os
import shutil
from functools import partial

import pytest
from playwright.sync_api import sync_playwright


@pytest.fixture(scope="module")
def browser():
    """Start Chromium, or else the Firefox whose path is in the variable FIREFOX."""
    with sync_playwright() as playwright:
        if path := os.environ.get("FIREFOX"):
            browser = playwright.firefox.launch(channel="moz-firefox", executable_path=path)
            # Firefox can't yet be told to pretend any of these.
            features = ("color_scheme", "reduced_motion", "forced_colors", "contrast")
            browser.new_context = partial(browser.new_context, **dict.fromkeys(features, "null"))
        else:
            path = shutil.which("chromium") or shutil.which("chromium-browser")
            assert path, "these tests need Chromium on the PATH"
            browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()
