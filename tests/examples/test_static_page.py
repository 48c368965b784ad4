"""The Python half of the static page opens the games that its releases stored."""

import json

import pytest

from cardrites import hosting, starmaker
from examples.browser.game import answer, for_the_shelf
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


def test_the_shelf_tells_journeys_apart_by_title_or_else_by_their_last_named_world():
    table = hosting.Table(starmaker.Game()).write(0, "world 1 name", "Ash")
    table = table.write(0, "world 2 name", "Brine")
    assert for_the_shelf(table)["title"] == "Star Maker: Brine"
    assert for_the_shelf(table.write(0, "title", "Far Out"))["title"] == "Star Maker: Far Out"
