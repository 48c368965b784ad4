"""The reference lists the tools' names by hand, in the order of need, and must miss none."""

import re

import pytest

from cardrites import bots, lab, testing
from tests.support.helpers import ROOT

PAGE = (ROOT / "docs" / "reference" / "tools.md").read_text("utf-8")


@pytest.mark.parametrize("module", [bots, lab, testing], ids=lambda module: module.__name__)
def test_every_public_name_has_an_entry(module):
    listed = re.findall(rf"(?m)^::: {module.__name__}\.(\w+)$", PAGE)
    for members in re.findall(rf"(?m)^::: {module.__name__}\n.*members: \[(.*)\]", PAGE):
        listed += members.split(", ")
    assert set(module.__all__) <= set(listed)
