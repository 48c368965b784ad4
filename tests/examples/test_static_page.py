"""The Python half of the static page opens the games that its releases stored."""

import json

import pytest

from examples.browser.game import answer
from tests.support.helpers import SAMPLES


@pytest.mark.parametrize("release", ["release-0.2", "release-0.3"])
def test_a_stored_game_opens_with_its_writing(release):
    for line in (SAMPLES / release / "static-page.jsonl").read_text("utf-8").splitlines():
        stored = json.loads(line)["stored"]
        # The page of 0.2.0 stored a bare save.
        save = stored if isinstance(stored, str) else stored["save"]
        answered = answer(save, {"do": "panel", "value": "writing"}, is_listed=False)
        assert "Über &lt;b&gt;all" in answered["reply"]["html"]
        assert answered["changes"]["save"].splitlines()[-1] == save.splitlines()[-1]
