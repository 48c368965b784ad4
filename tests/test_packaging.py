"""The built wheel, installed with only attrs beside it, away from the checkout."""

import subprocess
import sys
import venv

import pytest

from tests.support import ROOT, run_python

pytestmark = pytest.mark.xdist_group("wheel")


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    home = tmp_path_factory.mktemp("wheel")
    run_python("-m", "pip", "wheel", "--no-deps", "-w", home, ROOT, check=True)
    venv.create(home / "env")
    python = home / "env" / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    run_python("-m", "pip", "--python", python, "install", *home.glob("*.whl"), check=True)
    return python


def test_it_plays_both_games(python, tmp_path):
    demo = [python, ROOT / "examples" / "demo.py"]
    told = subprocess.run(demo, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    assert "ended in epiphany" in told
    assert "ended in vision" in told


def test_a_users_strict_mypy_sees_real_types(python, tmp_path):
    # Each `assert_type` must hold, and under --strict each `type: ignore` must be needed.
    checked = [ROOT / "tests" / "typed_use.py", *(ROOT / "examples").glob("*.py")]
    options = ["--strict", "--python-executable", python, "--config-file", ""]
    result = run_python("-m", "mypy", *options, *checked, cwd=tmp_path)
    assert result.returncode == 0, result.stdout
