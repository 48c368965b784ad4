"""Our CSS, JavaScript and HTML are laid out as Biome would, and pass its lint rules."""

import subprocess
from importlib import resources

import pytest

from cardrites import hosting
from tests.browser.clicking import NODE_MODULES
from tests.support.helpers import ROOT

pytestmark = pytest.mark.slow


def biome(*arguments, folder):
    line = [NODE_MODULES / ".bin" / "biome", *arguments, "--error-on-warnings", "--colors=off"]
    return subprocess.run(line, cwd=folder, capture_output=True, text=True)


def test_every_file_is_formatted_and_passes_the_lint_rules():
    result = biome("check", folder=ROOT)
    assert result.returncode == 0, result.stderr


def test_the_joined_script_declares_every_name_that_it_uses_and_no_other(tmp_path):
    """Its files share their names, so this can't be checked one file at a time."""
    widget = (resources.files("cardrites.hosting.screens") / "widget.js").read_text("utf-8")
    (tmp_path / "table.js").write_text(hosting.script() + widget, "utf-8")
    rules = ["--only=correctness/noUndeclaredVariables", "--only=correctness/noUnusedVariables"]
    result = biome("lint", *rules, folder=tmp_path)
    assert result.returncode == 0, result.stderr
