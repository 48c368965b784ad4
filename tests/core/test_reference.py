"""The reference pages that list their names by hand leave none out."""

import inspect
import re

import pytest

import cardrites
from cardrites import display, french, piles, tarot
from tests.support.helpers import ROOT

REFERENCE = ROOT / "docs" / "reference"


def test_the_core_page_has_every_public_name_once():
    listed = re.findall(
        r"(?m)^::: cardrites\.(\w+)", (REFERENCE / "cardrites.md").read_text("utf-8")
    )
    names = [name for name in cardrites.__all__ if not inspect.ismodule(getattr(cardrites, name))]
    assert sorted(listed) == sorted(names)


@pytest.mark.parametrize("module", [french, tarot, piles, display])
def test_the_cards_page_has_every_public_name_once(module):
    page = (REFERENCE / "cards.md").read_text("utf-8")
    members = re.search(rf"::: {module.__name__}\n.*members: \[(.*)\]", page)[1]
    assert sorted(members.split(", ")) == sorted(module.__all__)
